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
    <title>Cell (biology)</title><ns>0</ns><id>76</id>
    <revision><id>1076</id><text xml:space="preserve">A '''cell''' is the smallest unit of a living thing that can grow and reproduce. It is enclosed by a membrane and contains [[DNA]], [[RNA]] and the machinery for making [[protein]]s. Its chemistry is run by [[enzyme]]s. [[Bacteria]] are single cells, while animals and plants are built of many, most of them with a nucleus.

In the human body, cells are specialized and arranged in tissues. Examples are the [[neuron]]s of the [[brain]] and the [[T cell]]s of the [[immune system]]. A [[virus]] is not a cell and must enter one to multiply.

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Protein</title><ns>0</ns><id>77</id>
    <revision><id>1077</id><text xml:space="preserve">A '''protein''' is a large molecule made of one or more chains of amino acids, folded into a particular shape. The order of the amino acids is set by a [[gene]], whose message is carried by [[RNA]]. Proteins do most of the work in a [[Cell (biology)|cell]]: they include [[enzyme]]s, [[Antibody|antibodies]], [[cytokine]]s and receptors. [[Virus]]es use them too, as with the [[spike protein]].

To identify the proteins in a sample, chemists cut them into peptides, separate these by chromatography and measure their masses by [[Mass spectrometry|MS]].

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Enzyme</title><ns>0</ns><id>78</id>
    <revision><id>1078</id><text xml:space="preserve">An '''enzyme''' is a [[protein]] that speeds up a chemical reaction without being used up. Each acts on particular molecules, and works best within a narrow range of [[temperature]] and acidity. Enzymes digest food, copy [[DNA]] and break down drugs in the [[liver]]. Some, such as [[ACE2]], sit on the surface of a [[Cell (biology)|cell]].

Many medicines, including [[aspirin]] and [[remdesivir]], work by hindering an enzyme. In the laboratory, the products of a reaction can be analysed by [[Mass spectrometry|MS]], in which each compound appears as a peak in the spectrum.

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>DNA</title><ns>0</ns><id>79</id>
    <revision><id>1079</id><text xml:space="preserve">'''Deoxyribonucleic acid''' ('''DNA''') is the molecule that stores hereditary information in every living [[Cell (biology)|cell]]. It consists of two strands wound into a double helix, and the order of the bases along them spells out [[gene]]s. These are copied into [[RNA]], which directs the making of [[protein]]s.

[[Enzyme]]s duplicate DNA before a cell divides and repair it after damage, for example by [[ultraviolet]] light. Some [[virus]]es, such as the [[adenovirus]]es, also keep their genes in DNA. Tiny amounts can be multiplied by the [[polymerase chain reaction]].

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>RNA</title><ns>0</ns><id>80</id>
    <revision><id>1080</id><text xml:space="preserve">'''Ribonucleic acid''' ('''RNA''') is a molecule related to [[DNA]] that usually has a single strand. In a [[Cell (biology)|cell]], messenger RNA carries a copy of a [[gene]] to the ribosomes, where it is read to build a [[protein]]. It is fragile and is soon broken down by [[enzyme]]s.

Many [[virus]]es keep all their genes in RNA, among them [[coronaviruses]], [[rhinovirus]]es and [[HIV]]. The drug [[remdesivir]] interferes with the copying of viral RNA. A synthetic messenger is the active part of an [[mRNA vaccine]].

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Gene</title><ns>0</ns><id>81</id>
    <revision><id>1081</id><text xml:space="preserve">A '''gene''' is a unit of heredity: a stretch of [[DNA]] that holds the instructions for a [[protein]] or for a working [[RNA]] molecule. Genes pass from parents to offspring, and a change in one is called a mutation. Each kind of [[Cell (biology)|cell]] uses only some of the genes it has.

[[Bacteria]] can exchange genes, including those for resistance to [[antibiotic]]s. Researchers copy genes by [[PCR]] and can insert one into a [[Viral vector|vector]], an engineered virus that delivers it to the target tissue. This is the basis of [[gene therapy]].

[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Antibody</title><ns>0</ns><id>82</id>
    <revision><id>1082</id><text xml:space="preserve">An '''antibody''', or '''immunoglobulin''', is a Y-shaped [[protein]] that the [[immune system]] uses to recognize foreign substances. Antibodies are made by B cells and circulate in the [[blood]]. Each binds to one target, called an antigen, and may block a [[pathogen]] or mark it for destruction.

They appear after an [[infection]] or a [[vaccine]]. For instance, those that bind to the [[Coronavirus spike protein|spike]] of [[SARS-CoV-2]] can neutralize the virus by keeping it from its receptor. Identical copies made for use as a drug or in a test are called [[monoclonal antibodies]].

[[Category:Immunology]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Immunoglobulin</title><ns>0</ns><id>83</id><redirect title="Antibody"/>
    <revision><id>1083</id><text xml:space="preserve">#REDIRECT [[Antibody]]</text></revision>
  </page>
  <page>
    <title>Immune system</title><ns>0</ns><id>84</id>
    <revision><id>1084</id><text xml:space="preserve">The '''immune system''' is the network of organs, [[Cell (biology)|cells]] and molecules that defends the body against [[pathogen]]s. Its innate part acts at once, through [[inflammation]] and [[cytokine]]s such as [[interferon gamma]]. Its adaptive part is slower but remembers what it has met, by means of [[T cell]]s and [[Antibody|antibodies]]. [[Vaccine]]s rely on this memory.

The system can be weakened, as it is by [[HIV]] or by steroids like [[dexamethasone]]. It can also turn on the body's own tissues, as in [[multiple sclerosis]] and [[Guillain–Barré syndrome]].

[[Category:Immunology]]</text></revision>
  </page>
  <page>
    <title>T cell</title><ns>0</ns><id>85</id>
    <revision><id>1085</id><text xml:space="preserve">A '''T cell''', or '''T lymphocyte''', is a kind of white [[blood]] cell that matures in the thymus and belongs to the adaptive [[immune system]]. Killer T cells destroy any [[Cell (biology)|cell]] that shows signs of harbouring a [[virus]]. Helper T cells release [[cytokine]]s, including [[interferon gamma]], and support the production of [[Antibody|antibodies]].

Helper cells are the main target of [[HIV]]. In autoimmune diseases, T cells attack healthy tissue: in patients with [[Multiple sclerosis|MS]] they enter the brain and spinal cord and help to damage [[myelin]].

[[Category:Immunology]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>T lymphocyte</title><ns>0</ns><id>86</id><redirect title="T cell"/>
    <revision><id>1086</id><text xml:space="preserve">#REDIRECT [[T cell]]</text></revision>
  </page>
  <page>
    <title>Cytokine</title><ns>0</ns><id>87</id>
    <revision><id>1087</id><text xml:space="preserve">A '''cytokine''' is a small [[protein]] that one [[Cell (biology)|cell]] releases as a signal to others. Cytokines coordinate the [[immune system]], starting and ending [[inflammation]] and causing the [[fever]] and [[fatigue]] of an infection. They include the interleukins and the interferons, such as [[interferon gamma]].

An uncontrolled release, called a cytokine storm, can injure organs and plays a part in [[sepsis]] and severe [[COVID-19]]. Steroids such as [[dexamethasone]] reduce the production of many cytokines, while a [[monoclonal antibody]] can block a single one.

[[Category:Immunology]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>Interferon gamma</title><ns>0</ns><id>88</id>
    <revision><id>1088</id><text xml:space="preserve">'''Interferon gamma''' ('''IFN-γ'''), or '''type II interferon''', is a [[cytokine]] released mainly by [[T cell]]s and natural killer cells. This [[protein]] switches on many [[gene]]s in the cells that receive it. In particular, it prompts macrophages to destroy the [[bacteria]] that they have swallowed, and it helps the [[immune system]] to recognize cells infected by a [[virus]].

It also promotes [[inflammation]]. Its release in a sample of [[blood]] exposed to bacterial antigens is the basis of a test for infection with [[tuberculosis]].

[[Category:Immunology]]
[[Category:Molecular and cell biology]]</text></revision>
  </page>
  <page>
    <title>IFN-γ</title><ns>0</ns><id>89</id><redirect title="Interferon gamma"/>
    <revision><id>1089</id><text xml:space="preserve">#REDIRECT [[Interferon gamma]]</text></revision>
  </page>
  <page>
    <title>IFN-gamma</title><ns>0</ns><id>90</id><redirect title="Interferon gamma"/>
    <revision><id>1090</id><text xml:space="preserve">#REDIRECT [[Interferon gamma]]</text></revision>
  </page>
  <page>
    <title>Angiotensin-converting enzyme 2</title><ns>0</ns><id>91</id>
    <revision><id>1091</id><text xml:space="preserve">'''Angiotensin-converting enzyme 2''' ('''ACE2''') is an [[enzyme]] found on the surface of [[Cell (biology)|cells]] in the [[lung]]s, [[heart]], kidneys and intestine. It breaks down angiotensin II, a hormone that narrows [[blood]] vessels, and so helps to counter [[high blood pressure]].

It is also the receptor for some [[coronavirus]]es. The [[Coronavirus spike protein|spike]] of [[SARS-CoV-2]] binds tightly to it before the viral envelope fuses with the membrane, as does that of the [[SARS]] virus. Many neutralizing [[Antibody|antibodies]] work by getting in the way of this binding.

[[Category:Molecular and cell biology]]
[[Category:COVID-19]]</text></revision>
  </page>
  <page>
    <title>ACE2</title><ns>0</ns><id>92</id><redirect title="Angiotensin-converting enzyme 2"/>
    <revision><id>1092</id><text xml:space="preserve">#REDIRECT [[Angiotensin-converting enzyme 2]]</text></revision>
  </page>
  <page>
    <title>Liver</title><ns>0</ns><id>93</id>
    <revision><id>1093</id><text xml:space="preserve">The '''liver''' is a large organ in the upper right part of the abdomen. It processes nutrients from the gut, stores sugar, produces bile and makes many of the [[protein]]s of the [[blood]]. Its [[Cell (biology)|cells]] contain [[enzyme]]s that break down alcohol and medicines such as [[aspirin]].

The liver can regrow after injury, but long-lasting [[hepatitis]], whether from a [[virus]] or another cause, may leave it scarred. Fat often builds up in it in people with [[diabetes]], and it is where the parasites of [[malaria]] first multiply.

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Lung</title><ns>0</ns><id>94</id>
    <revision><id>1094</id><text xml:space="preserve">The '''lungs''' are the pair of organs in the chest that are used for breathing. Air flows down branching tubes into tiny sacs, where [[oxygen]] passes into the [[blood]] and carbon dioxide passes out. The blood then returns to the [[heart]].

Being open to the air, the lungs are exposed to smoke, dust and [[pathogen]]s. Their diseases include [[asthma]], [[pneumonia]] and [[tuberculosis]], which typically cause a [[cough]] or [[shortness of breath]]. When they fail, as in [[acute respiratory distress syndrome]], a [[ventilator]] can support breathing.

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Heart</title><ns>0</ns><id>95</id>
    <revision><id>1095</id><text xml:space="preserve">The '''heart''' is the muscular organ that pumps [[blood]] around the body. Its right side sends blood to the [[lung]]s to take up [[oxygen]], and its left side sends it on to the [[brain]] and the other organs. Each beat begins with an [[action potential]] that spreads from one muscle [[Cell (biology)|cell]] to the next.

The heart is fed by its own arteries, and a blockage in one causes a [[myocardial infarction]]. Years of [[hypertension]] can weaken it, leading to [[fatigue]] and [[breathlessness]].

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Brain</title><ns>0</ns><id>96</id>
    <revision><id>1096</id><text xml:space="preserve">The '''brain''' is the organ in the head that governs movement, sensation, memory and thought. It is built of [[neuron]]s, which signal to one another by firing [[Action potential|spikes]] along their axons, and of supporting cells, some of which make [[myelin]]. It depends on a steady supply of [[oxygen]] from the [[blood]].

Its disorders include stroke, epilepsy and [[Multiple sclerosis|MS]], whose lesions can be seen with [[magnetic resonance imaging]]. It is also involved in disorders of mood such as [[Major depressive disorder|depression]], and it is where [[antidepressant]]s act.

[[Category:Anatomy]]
[[Category:Neuroscience]]</text></revision>
  </page>
  <page>
    <title>Blood</title><ns>0</ns><id>97</id>
    <revision><id>1097</id><text xml:space="preserve">'''Blood''' is the red fluid that the [[heart]] pumps through the arteries and veins. It consists of [[Cell (biology)|cells]] suspended in a liquid called plasma. Red cells carry [[oxygen]] from the [[lung]]s, white cells such as [[T cell]]s fight [[infection]], and platelets form clots. Plasma holds sugar, salts and [[protein]]s, including [[Antibody|antibodies]].

Because it reaches every organ, a small sample can reveal conditions such as [[diabetes]]. Blood given for transfusion is screened for [[HIV]] and for the viruses that cause [[hepatitis]].

[[Category:Anatomy]]</text></revision>
  </page>
  <page>
    <title>Neuron</title><ns>0</ns><id>98</id>
    <revision><id>1098</id><text xml:space="preserve">A '''neuron''', or '''nerve cell''', is a [[Cell (biology)|cell]] that carries electrical signals in the [[brain]], spinal cord and nerves. It gathers input through branching dendrites. When the voltage across its membrane passes a threshold, channel [[protein]]s let [[ion]]s rush in and the neuron fires a [[Action potential|spike]], which runs down the axon to a synapse.

Many axons are insulated by [[myelin]], which is damaged in [[multiple sclerosis]] and [[Guillain–Barré syndrome]]. Neurons in the nose detect odours, and disturbing them causes [[anosmia]].

[[Category:Molecular and cell biology]]
[[Category:Neuroscience]]</text></revision>
  </page>
  <page>
    <title>Nerve cell</title><ns>0</ns><id>99</id><redirect title="Neuron"/>
    <revision><id>1099</id><text xml:space="preserve">#REDIRECT [[Neuron]]</text></revision>
  </page>
  <page>
    <title>Action potential</title><ns>0</ns><id>100</id>
    <revision><id>1100</id><text xml:space="preserve">An '''action potential''', also called a '''nerve impulse''' or '''spike''', is a brief rise and fall in the voltage across the membrane of a [[Cell (biology)|cell]]. It occurs when channel [[protein]]s open, letting sodium [[ion]]s in and then potassium ions out. Once a threshold is passed, it always fires at full size.

[[Neuron]]s use trains of spikes to carry information to and from the [[brain]], and [[myelin]] raises the [[velocity]] at which they travel. Similar impulses make skeletal muscles and the [[heart]] contract.

[[Category:Neuroscience]]</text></revision>
  </page>
  <page>
    <title>Nerve impulse</title><ns>0</ns><id>101</id><redirect title="Action potential"/>
    <revision><id>1101</id><text xml:space="preserve">#REDIRECT [[Action potential]]</text></revision>
  </page>
  <page>
    <title>Myelin</title><ns>0</ns><id>102</id>
    <revision><id>1102</id><text xml:space="preserve">'''Myelin''' is a sheath of fat and [[protein]] that is wrapped around the axons of many [[neuron]]s. It forms the white matter of the [[brain]]. By stopping [[ion]]s from leaking through the membrane, it lets a [[Action potential|spike]] jump from one gap in the sheath to the next, so that nerve signals travel much faster.

The [[immune system]] attacks myelin in the central nervous system in [[Multiple sclerosis|MS]], causing relapses of numbness and weakness and leaving scars that show on [[MRI]]. In [[Guillain–Barré syndrome]] it attacks the peripheral nerves.

[[Category:Neuroscience]]</text></revision>
  </page>
  <page>
    <title>Mosquito</title><ns>0</ns><id>103</id>
    <revision><id>1103</id><text xml:space="preserve">A '''mosquito''' is a small, slender fly whose larvae live in still water. The females of many species bite people and animals to feed on [[blood]], and their saliva causes an itchy [[inflammation]]. A mosquito that picks up a [[pathogen]] in one bite and transmits it in another acts as a [[Disease vector|vector]], as happens with [[malaria]] and [[dengue fever]].

Mosquitoes develop faster as the [[temperature]] rises, and many survive the [[cold]] and frost of winter as eggs. They are eaten by fish, birds and [[bat]]s.

[[Category:Biology]]</text></revision>
  </page>
  <page>
    <title>Bat</title><ns>0</ns><id>104</id>
    <revision><id>1104</id><text xml:space="preserve">'''Bats''', the order '''Chiroptera''', are the only mammals capable of true flight. Most are active at night, feeding on fruit or on insects such as moths and [[mosquito]]es. Many roost in caves, where they hibernate through the [[cold]] of winter, letting their body [[temperature]] fall.

Their [[immune system]] tolerates many [[virus]]es, and they are natural hosts of the [[Coronavirus|corona]] family of viruses. Relatives of [[SARS-CoV-2]] and of the agents of [[SARS]] and [[MERS]] have been found in bats in [[China]] and elsewhere.

[[Category:Biology]]</text></revision>
  </page>
</mediawiki>
