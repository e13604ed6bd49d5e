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
    <title>COVID-19 pandemic</title><ns>0</ns><id>135</id>
    <revision><id>1135</id><text xml:space="preserve">The '''COVID-19 pandemic''' was the worldwide spread of [[COVID-19]] that began with an outbreak in [[Wuhan]], [[China]], in late 2019. The [[World Health Organization]] described it as a [[pandemic]] in March 2020, by which time [[Italy]] was badly affected. In many countries, people spoke of the virus simply as [[Coronavirus|corona]].

Governments responded with testing, [[quarantine]], [[social distancing]] and later [[COVID-19 vaccine]]s, while new forms such as the [[Omicron variant]] brought further waves. The closing of businesses caused a sharp [[recession]] and a spike in [[unemployment]], and for a time economists feared a long [[Economic depression|depression]].

[[Category:COVID-19]]
[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Coronavirus pandemic</title><ns>0</ns><id>136</id><redirect title="COVID-19 pandemic"/>
    <revision><id>1136</id><text xml:space="preserve">#REDIRECT [[COVID-19 pandemic]]</text></revision>
  </page>
  <page>
    <title>Pandemic</title><ns>0</ns><id>137</id>
    <revision><id>1137</id><text xml:space="preserve">A '''pandemic''' is an epidemic of an [[infectious disease]] that spreads across many countries or the whole world. It can begin when a new [[pathogen]], to which few people are immune, starts to pass easily between them. Examples include the plague, the [[influenza]] of 1918, [[HIV/AIDS]] and the [[COVID-19 pandemic]].

Pandemics are tracked by the methods of [[epidemiology]] and slowed by [[quarantine]] and [[vaccine]]s. By disrupting work, trade and investment, they can also push an economy into [[recession]], though seldom into a prolonged [[Economic depression|depression]].

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Epidemiology</title><ns>0</ns><id>138</id>
    <revision><id>1138</id><text xml:space="preserve">'''Epidemiology''' is the study of how often diseases occur in populations, who gets them and why. It covers both [[infection]]s and chronic conditions such as [[diabetes]] and [[hypertension]], and draws its evidence from surveys, health records and [[clinical trial]]s.

In an outbreak, epidemiologists count cases, trace contacts and work out whether the [[pathogen]] is transmitted by air, by water or by a biting insect [[Disease vector|vector]]. A sudden spike in cases may be the first sign of a [[pandemic]]. Their findings guide bodies such as the [[CDC]] and measures such as [[social distancing]].

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Surgical mask</title><ns>0</ns><id>139</id>
    <revision><id>1139</id><text xml:space="preserve">A '''surgical mask''', or '''medical mask''', is a loose-fitting disposable covering for the nose and mouth. Its layers of fabric catch droplets that the wearer gives off when speaking or [[coughing]], along with the [[bacteria]] and [[virus]]es in them. It filters fine particles less well than a tight-fitting respirator.

First used in [[hospital]] operating rooms, it is a basic item of [[personal protective equipment]]. Masks were widely worn by the public during outbreaks of [[influenza]] and [[SARS]], and in the [[COVID-19 pandemic]] they accompanied [[hand washing]] and [[social distancing]].

[[Category:Medical equipment]]
[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Medical mask</title><ns>0</ns><id>140</id><redirect title="Surgical mask"/>
    <revision><id>1140</id><text xml:space="preserve">#REDIRECT [[Surgical mask]]</text></revision>
  </page>
  <page>
    <title>Personal protective equipment</title><ns>0</ns><id>141</id>
    <revision><id>1141</id><text xml:space="preserve">'''Personal protective equipment''' ('''PPE''') is clothing and gear worn to guard against injury or [[infection]]. In industry it includes helmets, ear defenders and goggles that block [[ultraviolet]] light. In a [[hospital]] it usually means gloves, a gown, eye protection and a [[Surgical mask|mask]] or respirator, which keep [[blood]], droplets and [[pathogen]]s away from nurses and doctors.

It is used together with [[hand washing]], under guidance from bodies such as the [[Centers for Disease Control and Prevention]]. Supplies ran short in many countries early in the [[COVID-19 pandemic]].

[[Category:Medical equipment]]
[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>PPE</title><ns>0</ns><id>142</id><redirect title="Personal protective equipment"/>
    <revision><id>1142</id><text xml:space="preserve">#REDIRECT [[Personal protective equipment]]</text></revision>
  </page>
  <page>
    <title>Quarantine</title><ns>0</ns><id>143</id>
    <revision><id>1143</id><text xml:space="preserve">'''Quarantine''' is the separation of people or animals that may have been exposed to an [[infectious disease]], until it is clear whether they will fall ill. The word comes from [[Italy]], where ships arriving at Venice were held for forty days. It has been used against plague, [[smallpox]] and [[SARS]].

During the [[COVID-19 pandemic]], travellers often waited in hotels for a negative [[PCR]] test for the virus, popularly a [[Coronavirus|corona]] test. In [[prison]]s, guards kept new inmates locked in a separate [[Prison cell|cell]]. Measures for whole populations are called [[social distancing]].

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Social distancing</title><ns>0</ns><id>144</id>
    <revision><id>1144</id><text xml:space="preserve">'''Social distancing''', or '''physical distancing''', is a set of measures that slow the spread of an [[infection]] by reducing close contact between people. It includes keeping apart in public, working from home, closing schools and [[theatre]]s, and cancelling gatherings such as [[carnival]]s. Unlike [[quarantine]], it applies to everyone.

During the [[COVID-19 pandemic]] it was used to ease the load on [[hospital]]s, often with a rule to cover the nose and mouth with a [[Surgical mask|mask]] indoors. It was hard to achieve in [[prison]]s, where several inmates may share one [[Prison cell|cell]].

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Physical distancing</title><ns>0</ns><id>145</id><redirect title="Social distancing"/>
    <revision><id>1145</id><text xml:space="preserve">#REDIRECT [[Social distancing]]</text></revision>
  </page>
  <page>
    <title>Hand washing</title><ns>0</ns><id>146</id>
    <revision><id>1146</id><text xml:space="preserve">'''Hand washing''' is the cleaning of the hands with soap and water to remove dirt and [[pathogen]]s. Soap lifts [[bacteria]] from the skin and breaks up the fatty envelope of some viruses, including those of the [[Coronavirus|corona]] and [[influenza]] families. It lowers the chance of catching a [[Common cold|cold]] or a stomach [[infection]] from someone who is ill.

In [[hospital]]s it is a routine step before and after using [[personal protective equipment]], and it is promoted by the [[World Health Organization]]. In many religions, washing the hands is also a [[ritual]].

[[Category:Public health]]</text></revision>
  </page>
  <page>
    <title>Handwashing</title><ns>0</ns><id>147</id><redirect title="Hand washing"/>
    <revision><id>1147</id><text xml:space="preserve">#REDIRECT [[Hand washing]]</text></revision>
  </page>
  <page>
    <title>Disease vector</title><ns>0</ns><id>148</id>
    <revision><id>1148</id><text xml:space="preserve">A '''disease vector''' is a living thing that carries a [[pathogen]] from one host to another. Most vectors are insects or ticks that feed on [[blood]]. [[Mosquito]]es transmit [[malaria]] and [[dengue]], fleas transmit plague, and ticks transmit the [[bacteria]] of Lyme disease.

The range of a vector depends on rainfall and [[temperature]], and it sets the limits of where the [[infection]] can spread, which makes it an important subject in [[epidemiology]]. Control programmes, many supported by the [[WHO]], use nets and insecticides and drain breeding sites.

[[Category:Public health]]
[[Category:Infectious diseases]]</text></revision>
  </page>
  <page>
    <title>World Health Organization</title><ns>0</ns><id>149</id>
    <revision><id>1149</id><text xml:space="preserve">The '''World Health Organization''' ('''WHO''') is the agency of the United Nations that is responsible for international public health. Founded in 1948 and based in Geneva, it sets standards, gathers data for [[epidemiology]] and coordinates the response to outbreaks, working with national bodies such as the [[Centers for Disease Control and Prevention]].

It led the eradication of [[smallpox]], runs programmes against [[malaria]], [[tuberculosis]] and [[HIV/AIDS]], and selects the strains for each season's [[influenza]] [[vaccine]]. It gave [[COVID-19]] its name and declared the outbreak an international emergency.

[[Category:Health organizations]]</text></revision>
  </page>
  <page>
    <title>WHO</title><ns>0</ns><id>150</id><redirect title="World Health Organization"/>
    <revision><id>1150</id><text xml:space="preserve">#REDIRECT [[World Health Organization]]</text></revision>
  </page>
  <page>
    <title>World Health Organisation</title><ns>0</ns><id>151</id><redirect title="World Health Organization"/>
    <revision><id>1151</id><text xml:space="preserve">#REDIRECT [[World Health Organization]]</text></revision>
  </page>
  <page>
    <title>Centers for Disease Control and Prevention</title><ns>0</ns><id>152</id>
    <revision><id>1152</id><text xml:space="preserve">The '''Centers for Disease Control and Prevention''' ('''CDC''') is the national public health agency of the [[United States]], based in Atlanta. It grew out of a wartime programme against [[malaria]] and the [[mosquito]]es that carry it. The agency investigates outbreaks, trains people in [[epidemiology]], runs [[quarantine]] stations at ports of entry and publishes guidance on [[vaccine]]s.

It printed early reports of the illness later named [[AIDS]], and worked with the [[World Health Organization]] against [[smallpox]]. It also follows seasonal [[flu]] and chronic conditions such as [[diabetes]].

[[Category:Health organizations]]</text></revision>
  </page>
  <page>
    <title>CDC</title><ns>0</ns><id>153</id><redirect title="Centers for Disease Control and Prevention"/>
    <revision><id>1153</id><text xml:space="preserve">#REDIRECT [[Centers for Disease Control and Prevention]]</text></revision>
  </page>
  <page>
    <title>Wuhan</title><ns>0</ns><id>154</id>
    <revision><id>1154</id><text xml:space="preserve">'''Wuhan''' is the capital of Hubei province in central [[China]]. It stands where the Han River joins the Yangtze, and is a centre of transport, education and industry, including the making of steel, cars and [[integrated circuit]]s.

In December 2019, [[hospital]]s in the city reported cases of an unexplained [[pneumonia]]. The cause was a new [[coronavirus]], provisionally named [[2019-nCoV]], and the disease became known as [[COVID-19]]. The city was placed under a mass [[quarantine]] in January 2020, the first great lockdown of the [[COVID-19 pandemic]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>China</title><ns>0</ns><id>155</id>
    <revision><id>1155</id><text xml:space="preserve">'''China''', officially the '''People's Republic of China''', is a large country in East Asia. Its capital is Beijing, and its other cities include Shanghai and [[Wuhan]]. Its ancient [[culture]] is known for poetry, calligraphy, musical [[theatre]] and [[ritual]]s that honour ancestors, and its astronomers kept long records of [[solar eclipse]]s.

The country is a major producer of [[silicon]], [[Electric battery|batteries]] and many other manufactured goods. An early form of inoculation against [[smallpox]] was practised there, and both [[SARS]] and [[COVID-19]] were first recognized there.

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Italy</title><ns>0</ns><id>156</id>
    <revision><id>1156</id><text xml:space="preserve">'''Italy''', officially the '''Italian Republic''', is a country in southern Europe, with Rome as its capital. Its art, music, language and cooking have shaped the [[culture]] of much of the world. It is the home of opera, of a comic [[theatre]] in which each stock character wears a leather [[mask]], and of the [[carnival]] of Venice. Its scientists include Galileo and [[Alessandro Volta]].

Italian ports were early users of [[quarantine]]. In 2020 the country was the first in Europe to be hit hard by the [[COVID-19 pandemic]], which filled its northern [[hospital]]s and brought a deep [[recession]].

[[Category:Places]]</text></revision>
  </page>
  <page>
    <title>Edward Jenner</title><ns>0</ns><id>157</id>
    <revision><id>1157</id><text xml:space="preserve">'''Edward Jenner''' (1749–1823) was an English country doctor who introduced the first [[vaccine]]. In 1796 he showed that a deliberate [[infection]] with cowpox, a mild disease of cattle, protected a person from [[smallpox]]. He worked long before anyone knew of [[virus]]es, [[Antibody|antibodies]] or the [[immune system]], and without anything like a modern [[clinical trial]].

His method spread quickly through Europe and to the [[United States]]. [[Louis Pasteur]] later proposed that, in his honour, the word vaccination should cover protection against any [[pathogen]].

[[Category:Scientists]]</text></revision>
  </page>
  <page>
    <title>Louis Pasteur</title><ns>0</ns><id>158</id>
    <revision><id>1158</id><text xml:space="preserve">'''Louis Pasteur''' (1822–1895) was a French chemist and one of the founders of microbiology. He showed that fermentation is the work of living [[Cell (biology)|cells]], and that sterile broth in a flask grows no [[Microbiological culture|culture]] unless microbes get in. This supported the idea that [[infection]]s are caused by [[pathogen]]s.

Pasteurization, which kills [[bacteria]] by holding a drink at a raised [[temperature]], is named after him. Building on the work of [[Edward Jenner]] with [[smallpox]], he developed [[vaccine]]s against anthrax and rabies from weakened germs.

[[Category:Scientists]]
[[Category:Microbiology]]</text></revision>
  </page>
</mediawiki>
