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
    <title>Vaccine</title><ns>0</ns><id>105</id>
    <revision><id>1105</id><text xml:space="preserve">A '''vaccine''' is a preparation that teaches the [[immune system]] to recognize a [[pathogen]] before meeting it, so that [[Antibody|antibodies]] and [[T cell]]s are ready. It may contain a weakened or killed germ or one of its [[protein]]s. Newer kinds deliver genetic instructions, either in an engineered virus used as a [[Viral vector|vector]] or as an [[mRNA vaccine]].

The first, against [[smallpox]], was introduced by [[Edward Jenner]], and [[Louis Pasteur]] extended the idea to other diseases. New vaccines are tested in [[clinical trial]]s.

[[Category:Vaccines]]</text></revision>
  </page>
  <page>
    <title>COVID-19 vaccine</title><ns>0</ns><id>106</id>
    <revision><id>1106</id><text xml:space="preserve">A '''COVID-19 vaccine''' is a [[vaccine]] that prepares the body to fight [[SARS-CoV-2]], lowering the risk of severe [[COVID-19]]. Most work by raising neutralizing [[Antibody|antibodies]] and [[T cell]]s against the [[Coronavirus spike protein|spike]] on the surface of the virus. Some are [[mRNA vaccine]]s, some deliver the gene in an [[adenovirus]] engineered as a [[Viral vector|vector]], and others contain purified protein or inactivated virus.

They were developed and tested in [[clinical trial]]s during the [[COVID-19 pandemic]], and several were later updated to match the Omicron variant.

[[Category:Vaccines]]
[[Category:COVID-19]]</text></revision>
  </page>
  <page>
    <title>COVID vaccine</title><ns>0</ns><id>107</id><redirect title="COVID-19 vaccine"/>
    <revision><id>1107</id><text xml:space="preserve">#REDIRECT [[COVID-19 vaccine]]</text></revision>
  </page>
  <page>
    <title>MRNA vaccine</title><ns>0</ns><id>108</id>
    <revision><id>1108</id><text xml:space="preserve">An '''mRNA vaccine''' is a [[vaccine]] that contains messenger [[RNA]] packed in tiny particles of fat. [[Cell (biology)|Cells]] take up the message and for a short time make the [[protein]] that it encodes, which the [[immune system]] learns to recognize. The message does not alter the cell's [[DNA]].

The first to be widely used were [[COVID-19 vaccine]]s, which encode the viral [[Coronavirus spike protein|spike]] as their antigen. Because the molecule is fragile, such vaccines are shipped in freezers or on dry ice, where the deep [[cold]] keeps them stable.

[[Category:Vaccines]]</text></revision>
  </page>
  <page>
    <title>RNA vaccine</title><ns>0</ns><id>109</id><redirect title="MRNA vaccine"/>
    <revision><id>1109</id><text xml:space="preserve">#REDIRECT [[MRNA vaccine]]</text></revision>
  </page>
  <page>
    <title>Aspirin</title><ns>0</ns><id>110</id>
    <revision><id>1110</id><text xml:space="preserve">'''Aspirin''', or '''acetylsalicylic acid''', is a medicine that reduces pain, [[fever]] and [[inflammation]]. It was developed from a substance found in willow bark, and works by blocking an [[enzyme]] that makes prostaglandins. It eases a [[headache]] or the aches and sore throat of a [[Common cold|cold]], but does not shorten the [[infection]].

It also makes the platelets of the [[blood]] less sticky, and so has a role in the treatment of [[myocardial infarction]]. Its side effects include bleeding in the stomach and, in some people, attacks of [[asthma]].

[[Category:Medications]]</text></revision>
  </page>
  <page>
    <title>Acetylsalicylic acid</title><ns>0</ns><id>111</id><redirect title="Aspirin"/>
    <revision><id>1111</id><text xml:space="preserve">#REDIRECT [[Aspirin]]</text></revision>
  </page>
  <page>
    <title>Remdesivir</title><ns>0</ns><id>112</id>
    <revision><id>1112</id><text xml:space="preserve">'''Remdesivir''', sold as '''Veklury''', is an [[antiviral drug]] used to treat [[COVID-19]]. Inside a [[Cell (biology)|cell]] it is converted into a molecule that resembles a building block of [[RNA]], and this stalls the [[enzyme]] with which [[SARS-CoV-2]] copies its genes. It is given into a vein, often in [[hospital]].

The drug was first studied against other [[virus]]es, including those of Ebola and [[MERS]]. It was tested in large [[clinical trial]]s early in the [[COVID-19 pandemic]] and was then approved in the [[United States]] and elsewhere.

[[Category:Medications]]
[[Category:COVID-19]]</text></revision>
  </page>
  <page>
    <title>Veklury</title><ns>0</ns><id>113</id><redirect title="Remdesivir"/>
    <revision><id>1113</id><text xml:space="preserve">#REDIRECT [[Remdesivir]]</text></revision>
  </page>
  <page>
    <title>Dexamethasone</title><ns>0</ns><id>114</id>
    <revision><id>1114</id><text xml:space="preserve">'''Dexamethasone''' is a synthetic corticosteroid, a medicine that suppresses [[inflammation]] and the activity of the [[immune system]]. It changes which [[gene]]s a cell uses, lowering the output of [[cytokine]]s. It is used for severe allergies, attacks of [[asthma]] and swelling of the [[brain]].

A large [[clinical trial]] found that it reduced deaths among patients with [[COVID-19]] who needed [[oxygen]] or a [[ventilator]]. Unlike [[remdesivir]], it does not act on the virus itself. Its side effects include raised blood sugar, as in [[diabetes]], and a greater risk of [[infection]].

[[Category:Medications]]</text></revision>
  </page>
  <page>
    <title>Hydroxychloroquine</title><ns>0</ns><id>115</id>
    <revision><id>1115</id><text xml:space="preserve">'''Hydroxychloroquine''' ('''HCQ'''), sold as '''Plaquenil''', is a medicine that was developed against [[malaria]]. Because it calms the [[immune system]] and reduces [[inflammation]], it is also used for lupus and rheumatoid arthritis. Its side effects can include damage to the retina and a disturbed rhythm of the [[heart]].

Early in the [[COVID-19 pandemic]] it was proposed as an [[antiviral drug]], after it hindered [[SARS-CoV-2]] in the laboratory. Large [[clinical trial]]s, including one run by the [[World Health Organization]], found that it did not help patients with [[COVID-19]].

[[Category:Medications]]</text></revision>
  </page>
  <page>
    <title>Plaquenil</title><ns>0</ns><id>116</id><redirect title="Hydroxychloroquine"/>
    <revision><id>1116</id><text xml:space="preserve">#REDIRECT [[Hydroxychloroquine]]</text></revision>
  </page>
  <page>
    <title>HCQ</title><ns>0</ns><id>117</id><redirect title="Hydroxychloroquine"/>
    <revision><id>1117</id><text xml:space="preserve">#REDIRECT [[Hydroxychloroquine]]</text></revision>
  </page>
  <page>
    <title>Monoclonal antibody</title><ns>0</ns><id>118</id>
    <revision><id>1118</id><text xml:space="preserve">A '''monoclonal antibody''' ('''mAb''') is an [[antibody]] made by identical copies of a single [[Cell (biology)|cell]], so that every molecule binds to the same target. These [[protein]]s are used in diagnostic tests and as drugs for cancer, [[asthma]] and [[multiple sclerosis]]. Some reduce [[inflammation]] by blocking a [[cytokine]].

Several were designed to neutralize [[SARS-CoV-2]] by binding to the part of its [[Coronavirus spike protein|spike]] that attaches to the receptor. Many of them stopped working against the Omicron variant, in which mutations had changed that site.

[[Category:Medications]]
[[Category:Immunology]]</text></revision>
  </page>
  <page>
    <title>Monoclonal antibodies</title><ns>0</ns><id>119</id><redirect title="Monoclonal antibody"/>
    <revision><id>1119</id><text xml:space="preserve">#REDIRECT [[Monoclonal antibody]]</text></revision>
  </page>
  <page>
    <title>Antiviral drug</title><ns>0</ns><id>120</id>
    <revision><id>1120</id><text xml:space="preserve">An '''antiviral drug''', or '''antiviral''', is a medicine that treats an [[infection]] by hindering the multiplication of a [[virus]]. Since viruses rely on the machinery of the host [[Cell (biology)|cell]], such a drug must aim at one of the few steps that are their own, often a viral [[enzyme]]. Most therefore work against only a few viruses.

There are antivirals for [[HIV/AIDS]], [[influenza]], herpes and some forms of [[hepatitis]], and [[remdesivir]] is used for [[COVID]]. They are distinct from [[antibiotic]]s, which act on [[bacteria]].

[[Category:Medications]]</text></revision>
  </page>
  <page>
    <title>Antiviral</title><ns>0</ns><id>121</id><redirect title="Antiviral drug"/>
    <revision><id>1121</id><text xml:space="preserve">#REDIRECT [[Antiviral drug]]</text></revision>
  </page>
  <page>
    <title>Antibiotic</title><ns>0</ns><id>122</id>
    <revision><id>1122</id><text xml:space="preserve">An '''antibiotic''', or '''antibacterial''', is a medicine that kills [[bacteria]] or stops them from growing. Antibiotics are used against [[tuberculosis]], [[sepsis]] and bacterial [[pneumonia]]. They do nothing to [[virus]]es, and so cannot cure [[flu]] or the sneezing and sore throat of a [[Common cold|cold]].

Penicillin was discovered when a mould contaminated a [[Microbiological culture|culture]] in a Petri dish and killed the colonies around it. Bacteria can acquire [[gene]]s that make them resistant, a problem that is tracked by the [[WHO]] and the [[Centers for Disease Control and Prevention]].

[[Category:Medications]]</text></revision>
  </page>
  <page>
    <title>Antidepressant</title><ns>0</ns><id>123</id>
    <revision><id>1123</id><text xml:space="preserve">An '''antidepressant''' is a medicine used to treat the persistent low mood of [[Major depressive disorder|depression]], and also anxiety and some kinds of chronic pain and [[headache]]. Most alter the levels of serotonin or other chemicals with which [[neuron]]s signal in the [[brain]], by blocking a transport [[protein]] or an [[enzyme]].

Their effect builds up over weeks, and is measured against a placebo in [[clinical trial]]s. Side effects can include nausea and [[fatigue]]. One of the first was found by chance among drugs for [[tuberculosis]].

[[Category:Medications]]
[[Category:Mental health]]</text></revision>
  </page>
  <page>
    <title>Ventilator</title><ns>0</ns><id>124</id>
    <revision><id>1124</id><text xml:space="preserve">A '''ventilator''' is a machine that moves air into and out of the [[lung]]s of a patient who cannot breathe well enough unaided. It delivers air enriched with [[oxygen]], usually through a tube in the windpipe. Portable models run on a [[Electric battery|battery]].

Ventilators are used during surgery and in [[hospital]] intensive care, for conditions such as [[ARDS]], severe [[pneumonia]] and the paralysis of [[Guillain–Barré syndrome]]. Demand for them rose sharply in [[Italy]] and many other countries in the first months of the [[COVID-19 pandemic]].

[[Category:Medical equipment]]</text></revision>
  </page>
  <page>
    <title>Polymerase chain reaction</title><ns>0</ns><id>125</id>
    <revision><id>1125</id><text xml:space="preserve">The '''polymerase chain reaction''' ('''PCR''') is a laboratory method for making many copies of a chosen stretch of [[DNA]]. The sample is taken through repeated cycles of high and lower [[temperature]], and in each cycle an [[enzyme]] from heat-loving [[bacteria]] doubles the target. [[RNA]] can be detected too, if it is first copied into DNA.

The method is used to study [[gene]]s, to examine traces left at the scene of a [[crime]] and to detect [[pathogen]]s such as [[SARS-CoV-2]]. It gives an answer sooner than growing the organism in a [[Microbiological culture|culture]].

[[Category:Medical techniques]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>PCR</title><ns>0</ns><id>126</id><redirect title="Polymerase chain reaction"/>
    <revision><id>1126</id><text xml:space="preserve">#REDIRECT [[Polymerase chain reaction]]</text></revision>
  </page>
  <page>
    <title>Microbiological culture</title><ns>0</ns><id>127</id>
    <revision><id>1127</id><text xml:space="preserve">A '''microbiological culture''', or simply a '''culture''', is a population of microbes grown in the laboratory. A sample of [[blood]], sputum or other material is put in broth or spread on agar and kept at a steady [[temperature]] until [[bacteria]] or fungi form colonies. [[Virus]]es can be grown only in living [[Cell (biology)|cells]].

The method goes back to [[Louis Pasteur]] and Robert Koch. It is used to find the [[pathogen]] behind an [[infection]] and to test [[antibiotic]]s. Many laboratories identify a colony by [[Mass spectrometry|MS]], matching its spectrum of peaks against a library.

[[Category:Microbiology]]
[[Category:Medical techniques]]</text></revision>
  </page>
  <page>
    <title>Bacterial culture</title><ns>0</ns><id>128</id><redirect title="Microbiological culture"/>
    <revision><id>1128</id><text xml:space="preserve">#REDIRECT [[Microbiological culture]]</text></revision>
  </page>
  <page>
    <title>Mass spectrometry</title><ns>0</ns><id>129</id>
    <revision><id>1129</id><text xml:space="preserve">'''Mass spectrometry''' ('''MS''') is a method of analysis that identifies molecules by their mass. The instrument turns a sample into [[ion]]s, for example by striking it with [[electron]]s or an [[ultraviolet]] laser. It then sorts them by mass-to-charge ratio, using the [[force]] of an electric or [[magnetic field]] or differences in their [[velocity]]. The result is a spectrum of peaks.

Often coupled to chromatography, it is used to identify [[protein]]s and [[bacteria]], to measure drugs in [[blood]] and to examine evidence of a [[crime]].

[[Category:Physical sciences]]
[[Category:Medical techniques]]</text></revision>
  </page>
  <page>
    <title>Gene therapy</title><ns>0</ns><id>130</id>
    <revision><id>1130</id><text xml:space="preserve">'''Gene therapy''' is the treatment of disease by adding, replacing or editing [[gene]]s in a patient's [[Cell (biology)|cells]]. The new [[DNA]] is usually delivered by a [[Viral vector|vector]], an engineered virus that cannot replicate, such as a modified [[adenovirus]] or lentivirus. The treated cells then make a [[protein]] that was missing or faulty.

It has been used for inherited disorders of the [[blood]], the eye and the [[immune system]], and to direct [[T cell]]s against cancer. Many other uses are being studied in [[clinical trial]]s.

[[Category:Medical techniques]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Clinical trial</title><ns>0</ns><id>131</id>
    <revision><id>1131</id><text xml:space="preserve">A '''clinical trial''' is a study in which volunteers receive a treatment so that its benefits and harms can be measured. In a randomized trial, chance decides who gets the new treatment and who gets a placebo or the usual care. Trials are used to test [[vaccine]]s, [[antidepressant]]s, [[gene therapy]] and much else, and they share many methods with [[epidemiology]].

During the [[COVID-19 pandemic]], trials spanning many [[hospital]]s studied [[remdesivir]] and showed that [[dexamethasone]] helped severely ill patients while [[hydroxychloroquine]] did not.

[[Category:Medical techniques]]</text></revision>
  </page>
  <page>
    <title>Magnetic resonance imaging</title><ns>0</ns><id>132</id>
    <revision><id>1132</id><text xml:space="preserve">'''Magnetic resonance imaging''' ('''MRI''') is a method of making pictures of the inside of the body with a strong [[magnetic field]] and radio waves. It uses no X-rays. The scanner's magnet is kept at a very low [[temperature]] by liquid helium.

Found in most large [[hospital]]s, it shows soft tissues such as the [[brain]], [[heart]] and [[liver]] in detail, and can follow the flow of [[blood]]. Neurologists use it to diagnose [[Multiple sclerosis|MS]], in which patients have lesions where [[myelin]] has been lost from the brain and spinal cord.

[[Category:Medical techniques]]</text></revision>
  </page>
  <page>
    <title>MRI</title><ns>0</ns><id>133</id><redirect title="Magnetic resonance imaging"/>
    <revision><id>1133</id><text xml:space="preserve">#REDIRECT [[Magnetic resonance imaging]]</text></revision>
  </page>
  <page>
    <title>Hospital</title><ns>0</ns><id>134</id>
    <revision><id>1134</id><text xml:space="preserve">A '''hospital''' is an institution where doctors, nurses and other staff care for sick and injured people. A general hospital has wards, operating rooms, laboratories and scanners for X-rays and [[MRI]]. Its emergency department receives patients with conditions such as a [[heart attack]] or [[sepsis]], and its intensive care unit has [[ventilator]]s.

To limit the spread of [[infection]], hospitals rely on [[hand washing]], isolation rooms and [[PPE]]. A surgeon wears a gown, gloves and a [[Surgical mask|mask]] throughout an operation, to keep [[bacteria]] out of the wound.

[[Category:Medicine]]</text></revision>
  </page>
</mediawiki>
