<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <!-- This text is model-written. It is not from Wikipedia, and it is not medical advice. -->
  <siteinfo>
    <sitename>Conceptary starter wiki (model-written)</sitename>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter"/>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Mask (disambiguation)</title><ns>0</ns><id>195</id>
    <revision><id>1195</id><text xml:space="preserve">'''Mask''' may refer to:

* [[Mask]], a covering for the face, worn as a costume or disguise
* [[Surgical mask]], a medical covering for the nose and mouth
* [[Photomask]], a patterned plate used in making chips

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Spike</title><ns>0</ns><id>196</id>
    <revision><id>1196</id><text xml:space="preserve">'''Spike''' may refer to:

* [[Coronavirus spike protein]], the protein with which a coronavirus enters cells
* [[Action potential]], the electrical impulse of a nerve cell

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Cell</title><ns>0</ns><id>197</id>
    <revision><id>1197</id><text xml:space="preserve">'''Cell''' may refer to:

* [[Cell (biology)]], the smallest unit of a living thing
* [[Electrochemical cell]], a device that makes electricity from a chemical reaction
* [[Prison cell]], a room in which a prisoner is held

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Vector</title><ns>0</ns><id>198</id>
    <revision><id>1198</id><text xml:space="preserve">'''Vector''' may refer to:

* [[Disease vector]], a living thing that carries a pathogen between hosts
* [[Viral vector]], a virus modified to deliver genes
* [[Euclidean vector]], a quantity with magnitude and direction

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Culture (disambiguation)</title><ns>0</ns><id>199</id>
    <revision><id>1199</id><text xml:space="preserve">'''Culture''' may refer to:

* [[Culture]], the way of life of a society
* [[Microbiological culture]], microbes grown in a laboratory

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>MS</title><ns>0</ns><id>200</id>
    <revision><id>1200</id><text xml:space="preserve">'''MS''' may refer to:

* [[Multiple sclerosis]], a disease of the brain and spinal cord
* [[Mass spectrometry]], a method of identifying molecules by their mass

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Corona</title><ns>0</ns><id>201</id>
    <revision><id>1201</id><text xml:space="preserve">'''Corona''' may refer to:

* [[Coronavirus]], a group of viruses, informally
* [[Stellar corona]], the outer atmosphere of a star

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Cold (disambiguation)</title><ns>0</ns><id>202</id>
    <revision><id>1202</id><text xml:space="preserve">'''Cold''' may refer to:

* [[Cold]], low temperature
* [[Common cold]], a mild infection of the nose and throat

{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Depression</title><ns>0</ns><id>203</id>
    <revision><id>1203</id><text xml:space="preserve">'''Depression''' may refer to:

* [[Major depressive disorder]], a mental disorder of lasting low mood
* [[Economic depression]], a long and severe decline of an economy

{{disambiguation}}</text></revision>
  </page>
</mediawiki>
