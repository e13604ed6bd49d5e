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
    <title>Virus</title><ns>0</ns><id>55</id>
    <revision><id>1055</id><text xml:space="preserve">A '''virus''' is a tiny infectious agent that can multiply only inside a living [[Cell (biology)|cell]]. Each particle, or '''virion''', holds [[gene]]s made of [[DNA]] or [[RNA]] in a coat of [[protein]], sometimes wrapped in a fatty envelope. Viruses infect animals, plants and even [[bacteria]].

They are grouped into families, among them the pox, herpes and [[Coronavirus|corona]] viruses. Human viral diseases include [[influenza]], [[smallpox]], [[AIDS]] and the [[common cold]]. Some can be prevented by [[vaccine]]s or treated with [[antiviral drug]]s.

[[Category:Viruses]]</text></revision>
  </page>
  <page>
    <title>Coronavirus</title><ns>0</ns><id>56</id>
    <revision><id>1056</id><text xml:space="preserve">A '''coronavirus''' is any of a group of enveloped [[RNA]] [[virus]]es that infect mammals and birds. Each particle is studded with club-shaped [[Coronavirus spike protein|spikes]], which bind to a receptor on the host [[Cell (biology)|cell]]. Under the electron microscope this fringe recalls the glowing [[Stellar corona|corona]] seen around the Sun during an eclipse, which gave the group its name.

Several human coronaviruses cause no more than the runny nose and sore throat of a [[Common cold|cold]]. Others cause [[SARS]], [[MERS]] and [[COVID-19]]. Many more circulate in [[bat]]s.

[[Category:Viruses]]</text></revision>
  </page>
  <page>
    <title>Coronaviruses</title><ns>0</ns><id>57</id><redirect title="Coronavirus"/>
    <revision><id>1057</id><text xml:space="preserve">#REDIRECT [[Coronavirus]]</text></revision>
  </page>
  <page>
    <title>SARS-CoV-2</title><ns>0</ns><id>58</id>
    <revision><id>1058</id><text xml:space="preserve">'''Severe acute respiratory syndrome coronavirus 2''' ('''SARS-CoV-2'''), at first called '''2019-nCoV''', is the [[coronavirus]] that causes [[COVID-19]]. It was identified in [[Wuhan]], and is related to the virus of [[SARS]] and to viruses found in [[bat]]s. It enters a [[Cell (biology)|cell]] when its [[Coronavirus spike protein|spike]] binds to the receptor [[ACE2]]. Its [[RNA]] can be detected in a nasal swab by [[PCR]].

== Variants ==
As the virus spreads, mutations give rise to variants, some of which partly escape existing [[Antibody|antibodies]]. The [[World Health Organization]] names the most important after Greek letters, such as Alpha, Delta and Omicron.

[[Category:Viruses]]
[[Category:COVID-19]]</text></revision>
  </page>
  <page>
    <title>2019-nCoV</title><ns>0</ns><id>59</id><redirect title="SARS-CoV-2"/>
    <revision><id>1059</id><text xml:space="preserve">#REDIRECT [[SARS-CoV-2]]</text></revision>
  </page>
  <page>
    <title>Severe acute respiratory syndrome coronavirus 2</title><ns>0</ns><id>60</id><redirect title="SARS-CoV-2"/>
    <revision><id>1060</id><text xml:space="preserve">#REDIRECT [[SARS-CoV-2]]</text></revision>
  </page>
  <page>
    <title>COVID-19 virus</title><ns>0</ns><id>61</id><redirect title="SARS-CoV-2"/>
    <revision><id>1061</id><text xml:space="preserve">#REDIRECT [[SARS-CoV-2]]</text></revision>
  </page>
  <page>
    <title>2019 novel coronavirus</title><ns>0</ns><id>62</id><redirect title="2019-nCoV"/>
    <revision><id>1062</id><text xml:space="preserve">#REDIRECT [[2019-nCoV]]</text></revision>
  </page>
  <page>
    <title>Omicron variant</title><ns>0</ns><id>63</id><redirect title="SARS-CoV-2"/>
    <revision><id>1063</id><text xml:space="preserve">#REDIRECT [[SARS-CoV-2#Variants]]</text></revision>
  </page>
  <page>
    <title>Coronavirus spike protein</title><ns>0</ns><id>64</id>
    <revision><id>1064</id><text xml:space="preserve">The '''coronavirus spike protein''', also called the '''S protein''' or '''spike''', is the large [[protein]] that projects from the surface of a [[coronavirus]]. One part of it binds to a receptor, and another fuses the viral envelope with the membrane of the host [[Cell (biology)|cell]]. In the viruses of [[COVID-19]] and [[SARS]], the receptor is [[angiotensin-converting enzyme 2]].

Being exposed, it is the main target of neutralizing [[Antibody|antibodies]] and the basis of most [[COVID-19 vaccine]]s. The [[Omicron variant]] of SARS-CoV-2 carries many mutations in the [[gene]] that encodes it.

[[Category:Molecular and cell biology]]
[[Category:COVID-19]]</text></revision>
  </page>
  <page>
    <title>Spike protein</title><ns>0</ns><id>65</id><redirect title="Coronavirus spike protein"/>
    <revision><id>1065</id><text xml:space="preserve">#REDIRECT [[Coronavirus spike protein]]</text></revision>
  </page>
  <page>
    <title>Spike glycoprotein</title><ns>0</ns><id>66</id><redirect title="Coronavirus spike protein"/>
    <revision><id>1066</id><text xml:space="preserve">#REDIRECT [[Coronavirus spike protein]]</text></revision>
  </page>
  <page>
    <title>HIV</title><ns>0</ns><id>67</id>
    <revision><id>1067</id><text xml:space="preserve">The '''human immunodeficiency virus''' ('''HIV''') is the [[virus]] that causes [[HIV/AIDS]]. It infects helper [[T cell]]s and so weakens the [[immune system]]. As a retrovirus, it uses an [[enzyme]] to copy its [[RNA]] into [[DNA]], which it then inserts among the host's own genes.

Infection is detected by tests for [[Antibody|antibodies]] or by [[PCR]], and is controlled with [[antiviral drug]]s. A disabled form of the virus, engineered so that it cannot replicate, serves as a [[Viral vector|vector]] to deliver genes in [[gene therapy]].

[[Category:Viruses]]</text></revision>
  </page>
  <page>
    <title>Human immunodeficiency virus</title><ns>0</ns><id>68</id><redirect title="HIV"/>
    <revision><id>1068</id><text xml:space="preserve">#REDIRECT [[HIV]]</text></revision>
  </page>
  <page>
    <title>Rhinovirus</title><ns>0</ns><id>69</id>
    <revision><id>1069</id><text xml:space="preserve">A '''rhinovirus''' is a small [[RNA]] [[virus]] that infects the lining of the nose and throat. It is the [[pathogen]] most often responsible when someone catches a [[Common cold|cold]], with sneezing, a blocked nose and a [[cough]]. It grows best a little below body [[temperature]], and it can make [[asthma]] worse.

There are so many types that [[Antibody|antibodies]] against one give little protection from the rest, which has made a [[vaccine]] hard to develop. It spreads through the air and on fingers, from which [[hand washing]] removes it.

[[Category:Viruses]]</text></revision>
  </page>
  <page>
    <title>Adenoviridae</title><ns>0</ns><id>70</id>
    <revision><id>1070</id><text xml:space="preserve">'''''Adenoviridae''''', the '''adenoviruses''', are a family of [[DNA]] [[virus]]es that have a [[protein]] shell and no envelope. In people they cause sore eyes, diarrhoea and [[infection]]s of the airways, which range from a mild [[Common cold|cold]], like that caused by a [[rhinovirus]], to [[pneumonia]].

An adenovirus can be engineered into a [[Viral vector|vector]] by deleting the [[gene]]s that it needs to replicate and inserting another in their place. Such modified viruses are used in [[gene therapy]] and in several [[COVID-19 vaccine]]s.

[[Category:Viruses]]</text></revision>
  </page>
  <page>
    <title>Adenovirus</title><ns>0</ns><id>71</id><redirect title="Adenoviridae"/>
    <revision><id>1071</id><text xml:space="preserve">#REDIRECT [[Adenoviridae]]</text></revision>
  </page>
  <page>
    <title>Viral vector</title><ns>0</ns><id>72</id>
    <revision><id>1072</id><text xml:space="preserve">A '''viral vector''' is a [[virus]] that has been modified to deliver genetic material into [[Cell (biology)|cells]]. The [[gene]]s that let it cause disease are usually removed and replaced with a chosen piece of [[DNA]] or [[RNA]], from which the cell then makes a [[protein]]. Common vectors are derived from [[adenovirus]]es and from relatives of [[HIV]].

Vectors are used in research, in [[gene therapy]] and in [[vaccine]]s. One difficulty is that the [[immune system]] may recognize the vector and clear it before it has delivered its load.

[[Category:Viruses]]
[[Category:Medical techniques]]</text></revision>
  </page>
  <page>
    <title>Bacteria</title><ns>0</ns><id>73</id>
    <revision><id>1073</id><text xml:space="preserve">'''Bacteria''' (singular '''bacterium''') are microscopic organisms that consist of a single [[Cell (biology)|cell]] with no nucleus around its [[DNA]]. They live in soil, in water and on the bodies of animals. Most are harmless or useful, but some are [[pathogen]]s, causing [[tuberculosis]], [[pneumonia]] or [[sepsis]].

Unlike [[virus]]es, most can be grown as a [[Microbiological culture|culture]] in broth or on an agar plate, where they form visible colonies. Their part in disease was shown by [[Louis Pasteur]], Robert Koch and others. [[Antibiotic]]s kill them or stop their growth.

[[Category:Microbiology]]</text></revision>
  </page>
  <page>
    <title>Bacterium</title><ns>0</ns><id>74</id><redirect title="Bacteria"/>
    <revision><id>1074</id><text xml:space="preserve">#REDIRECT [[Bacteria]]</text></revision>
  </page>
  <page>
    <title>Pathogen</title><ns>0</ns><id>75</id>
    <revision><id>1075</id><text xml:space="preserve">A '''pathogen''', or '''infectious agent''', is an organism or particle that can cause disease, and is informally called a germ. Pathogens include [[virus]]es, [[bacteria]], fungi and parasites. They cause an [[infection]] when they get past the skin and the [[immune system]] and multiply in a host.

Some pass directly between people, while others are transmitted by an insect [[Disease vector|vector]], as the parasite of [[malaria]] is. New ones, such as the [[2019 novel coronavirus]], are often related to those of wild animals like [[bat]]s. The work of [[Louis Pasteur]] helped to establish that germs cause disease.

[[Category:Microbiology]]</text></revision>
  </page>
</mediawiki>
