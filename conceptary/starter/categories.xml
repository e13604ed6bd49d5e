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
    <title>Category:Main topics</title><ns>14</ns><id>204</id>
    <revision><id>1204</id><text xml:space="preserve">The broadest subjects of this wiki.</text></revision>
  </page>
  <page>
    <title>Category:Health</title><ns>14</ns><id>205</id>
    <revision><id>1205</id><text xml:space="preserve">Health, illness and their care.

[[Category:Main topics]]</text></revision>
  </page>
  <page>
    <title>Category:Science</title><ns>14</ns><id>206</id>
    <revision><id>1206</id><text xml:space="preserve">The study of the natural world.

[[Category:Main topics]]</text></revision>
  </page>
  <page>
    <title>Category:Society</title><ns>14</ns><id>207</id>
    <revision><id>1207</id><text xml:space="preserve">How people live together.

[[Category:Main topics]]</text></revision>
  </page>
  <page>
    <title>Category:Places</title><ns>14</ns><id>208</id>
    <revision><id>1208</id><text xml:space="preserve">Countries and cities.

[[Category:Main topics]]</text></revision>
  </page>
  <page>
    <title>Category:Medicine</title><ns>14</ns><id>209</id>
    <revision><id>1209</id><text xml:space="preserve">The diagnosis, treatment and prevention of disease.

[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Public health</title><ns>14</ns><id>210</id>
    <revision><id>1210</id><text xml:space="preserve">The protection of the health of populations.

[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Health organizations</title><ns>14</ns><id>211</id>
    <revision><id>1211</id><text xml:space="preserve">Agencies responsible for public health.

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Category:Diseases and disorders</title><ns>14</ns><id>212</id>
    <revision><id>1212</id><text xml:space="preserve">Illnesses of the body and mind.

[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Infectious diseases</title><ns>14</ns><id>213</id>
    <revision><id>1213</id><text xml:space="preserve">Diseases caused by pathogens, and how they spread.

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Category:Viral diseases</title><ns>14</ns><id>214</id>
    <revision><id>1214</id><text xml:space="preserve">Diseases caused by viruses.

[[Category:Infectious diseases]]</text></revision>
  </page>
  <page>
    <title>Category:COVID-19</title><ns>14</ns><id>215</id>
    <revision><id>1215</id><text xml:space="preserve">The disease, its virus and the pandemic.

[[Category:Viral diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Category:Respiratory diseases</title><ns>14</ns><id>216</id>
    <revision><id>1216</id><text xml:space="preserve">Diseases of the airways and lungs.

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Category:Neurological disorders</title><ns>14</ns><id>217</id>
    <revision><id>1217</id><text xml:space="preserve">Disorders of the brain, spinal cord and nerves.

[[Category:Diseases and disorders]]
[[Category:Neuroscience]]</text></revision>
  </page>
  <page>
    <title>Category:Mental health</title><ns>14</ns><id>218</id>
    <revision><id>1218</id><text xml:space="preserve">Mental disorders and their treatment.

[[Category:Health]]</text></revision>
  </page>
  <page>
    <title>Category:Symptoms and signs</title><ns>14</ns><id>219</id>
    <revision><id>1219</id><text xml:space="preserve">What patients feel and clinicians observe.

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Category:Medications</title><ns>14</ns><id>220</id>
    <revision><id>1220</id><text xml:space="preserve">Drugs that treat or prevent disease.

[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Vaccines</title><ns>14</ns><id>221</id>
    <revision><id>1221</id><text xml:space="preserve">Preparations that train the immune system.

[[Category:Medications]]
[[Category:Immunology]]</text></revision>
  </page>
  <page>
    <title>Category:Medical equipment</title><ns>14</ns><id>222</id>
    <revision><id>1222</id><text xml:space="preserve">Devices and protective gear used in health care.

[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Medical techniques</title><ns>14</ns><id>223</id>
    <revision><id>1223</id><text xml:space="preserve">Methods of the clinic and the laboratory.

[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Biology</title><ns>14</ns><id>224</id>
    <revision><id>1224</id><text xml:space="preserve">The study of living things.

[[Category:Science]]</text></revision>
  </page>
  <page>
    <title>Category:Microbiology</title><ns>14</ns><id>225</id>
    <revision><id>1225</id><text xml:space="preserve">Microbes and their study.

[[Category:Biology]]</text></revision>
  </page>
  <page>
    <title>Category:Viruses</title><ns>14</ns><id>226</id>
    <revision><id>1226</id><text xml:space="preserve">Viruses and their uses.

[[Category:Microbiology]]</text></revision>
  </page>
  <page>
    <title>Category:Immunology</title><ns>14</ns><id>227</id>
    <revision><id>1227</id><text xml:space="preserve">The immune system.

[[Category:Biology]]
[[Category:Medicine]]</text></revision>
  </page>
  <page>
    <title>Category:Molecular and cell biology</title><ns>14</ns><id>228</id>
    <revision><id>1228</id><text xml:space="preserve">Cells, genes and the molecules of life.

[[Category:Biology]]</text></revision>
  </page>
  <page>
    <title>Category:Anatomy</title><ns>14</ns><id>229</id>
    <revision><id>1229</id><text xml:space="preserve">Organs and tissues.

[[Category:Biology]]</text></revision>
  </page>
  <page>
    <title>Category:Neuroscience</title><ns>14</ns><id>230</id>
    <revision><id>1230</id><text xml:space="preserve">The nervous system.

[[Category:Biology]]</text></revision>
  </page>
  <page>
    <title>Category:Physical sciences</title><ns>14</ns><id>231</id>
    <revision><id>1231</id><text xml:space="preserve">Physics, chemistry and their applications.

[[Category:Science]]</text></revision>
  </page>
  <page>
    <title>Category:Astronomy</title><ns>14</ns><id>232</id>
    <revision><id>1232</id><text xml:space="preserve">The Sun and other stars.

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Category:Electronics</title><ns>14</ns><id>233</id>
    <revision><id>1233</id><text xml:space="preserve">Circuits, batteries and how they are made.

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Category:Scientists</title><ns>14</ns><id>234</id>
    <revision><id>1234</id><text xml:space="preserve">People known for their work in science.

[[Category:Science]]</text></revision>
  </page>
  <page>
    <title>Category:Culture</title><ns>14</ns><id>235</id>
    <revision><id>1235</id><text xml:space="preserve">Customs, ceremonies and the arts.

[[Category:Society]]</text></revision>
  </page>
  <page>
    <title>Category:Crime and justice</title><ns>14</ns><id>236</id>
    <revision><id>1236</id><text xml:space="preserve">Crime and its punishment.

[[Category:Society]]</text></revision>
  </page>
  <page>
    <title>Category:Economics</title><ns>14</ns><id>237</id>
    <revision><id>1237</id><text xml:space="preserve">Production, trade and work.

[[Category:Society]]</text></revision>
  </page>
</mediawiki>
