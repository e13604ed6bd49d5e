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
    <title>COVID-19</title><ns>0</ns><id>1</id>
    <revision><id>1001</id><text xml:space="preserve">'''Coronavirus disease 2019''' ('''COVID-19''') is a contagious respiratory disease caused by the [[coronavirus]] [[SARS-CoV-2]]. It was first recognized in [[Wuhan]] and went on to cause the [[COVID-19 pandemic]]. The virus travels in droplets and finer particles that people breathe out, some of which are caught by a [[Surgical mask|mask]].

== Symptoms ==
Common symptoms are [[fever]], [[cough]], [[fatigue]] and [[Anosmia|loss of smell]], though some infected people notice nothing. Severe illness can lead to [[pneumonia]] and [[ARDS]], and is more likely in older people and those with [[diabetes]] or [[high blood pressure]]. Symptoms that last for months are known as [[long COVID]].

[[Category:COVID-19]]
[[Category:Viral diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>COVID</title><ns>0</ns><id>2</id><redirect title="COVID-19"/>
    <revision><id>1002</id><text xml:space="preserve">#REDIRECT [[COVID-19]]</text></revision>
  </page>
  <page>
    <title>Covid-19</title><ns>0</ns><id>3</id><redirect title="COVID-19"/>
    <revision><id>1003</id><text xml:space="preserve">#REDIRECT [[COVID-19]]</text></revision>
  </page>
  <page>
    <title>Coronavirus disease 2019</title><ns>0</ns><id>4</id><redirect title="COVID-19"/>
    <revision><id>1004</id><text xml:space="preserve">#REDIRECT [[COVID-19]]</text></revision>
  </page>
  <page>
    <title>Symptoms of COVID-19</title><ns>0</ns><id>5</id><redirect title="COVID-19"/>
    <revision><id>1005</id><text xml:space="preserve">#REDIRECT [[COVID-19#Symptoms]]</text></revision>
  </page>
  <page>
    <title>Influenza</title><ns>0</ns><id>6</id>
    <revision><id>1006</id><text xml:space="preserve">'''Influenza''', or '''flu''', is an [[Infection|infectious disease]] of the nose, throat and [[lung]]s caused by influenza [[virus]]es. It tends to begin suddenly, with [[fever]], aching muscles, [[headache]] and a dry [[cough]], and it usually makes people feel much worse than a [[Common cold|cold]] does. Its best-known complication is [[pneumonia]].

The viruses change from season to season, so the [[vaccine]] is updated regularly, and a wholly new strain can start a [[pandemic]]. During winter outbreaks, clinics often hand a [[Surgical mask|mask]] to patients who are coughing.

[[Category:Viral diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Flu</title><ns>0</ns><id>7</id><redirect title="Influenza"/>
    <revision><id>1007</id><text xml:space="preserve">#REDIRECT [[Influenza]]</text></revision>
  </page>
  <page>
    <title>Common cold</title><ns>0</ns><id>8</id>
    <revision><id>1008</id><text xml:space="preserve">The '''common cold''', or simply a '''cold''', is a mild viral [[infection]] of the nose and throat. It brings sneezing, a runny nose, a sore throat and a [[cough]], sometimes with a [[headache]] or a slight [[fever]]. Most people catch one from time to time and recover without treatment.

[[Rhinovirus]]es are the usual cause, but viruses of the [[Coronavirus|corona]] and [[adenovirus]] families produce the same illness. It is milder than [[flu]], although it can set off an attack of [[asthma]]. [[Antibiotic]]s have no effect on it.

[[Category:Viral diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Head cold</title><ns>0</ns><id>9</id><redirect title="Common cold"/>
    <revision><id>1009</id><text xml:space="preserve">#REDIRECT [[Common cold]]</text></revision>
  </page>
  <page>
    <title>Pneumonia</title><ns>0</ns><id>10</id>
    <revision><id>1010</id><text xml:space="preserve">'''Pneumonia''' is [[inflammation]] of the air sacs of the [[lung]]s, usually caused by [[bacteria]] or [[virus]]es. The sacs fill with fluid, so less [[oxygen]] reaches the [[blood]]. Typical signs are a [[cough]], [[fever]], chest pain and [[shortness of breath]].

It can follow [[influenza]] or [[COVID-19]], and severe cases may lead to [[sepsis]]. A chest X-ray shows the affected area, and a [[Microbiological culture|culture]] grown in the laboratory from a sputum sample may identify the organism and show which [[antibiotic]] acts on it.

[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Hepatitis</title><ns>0</ns><id>11</id>
    <revision><id>1011</id><text xml:space="preserve">'''Hepatitis''' is [[inflammation]] of the [[liver]]. It is most often caused by one of several unrelated [[virus]]es, which are named with the letters A to E, but alcohol, some medicines and attack by the body's own [[immune system]] can also cause it. Symptoms include [[fatigue]], nausea, [[fever]] and a yellowing of the skin and eyes.

Damaged liver [[Cell (biology)|cells]] leak [[enzyme]]s that can be measured in the [[blood]]. There are [[vaccine]]s against some viral forms and [[antiviral drug]]s that act on others.

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Major depressive disorder</title><ns>0</ns><id>12</id>
    <revision><id>1012</id><text xml:space="preserve">'''Major depressive disorder''' ('''MDD'''), also called '''clinical depression''' or just '''depression''', is a mental disorder marked by lasting low mood and a loss of interest or pleasure. It often comes with poor sleep, changes in appetite, [[fatigue]] and [[headache]]s.

It has no single cause: [[gene]]s, the workings of the [[brain]] and stressful events such as [[Unemployment|losing a job]] all play a part. It is more common in people with chronic illnesses, including [[diabetes]] and [[multiple sclerosis]]. Treatments include talking therapy and [[antidepressant]]s.

[[Category:Mental health]]</text></revision>
  </page>
  <page>
    <title>Clinical depression</title><ns>0</ns><id>13</id><redirect title="Major depressive disorder"/>
    <revision><id>1013</id><text xml:space="preserve">#REDIRECT [[Major depressive disorder]]</text></revision>
  </page>
  <page>
    <title>Major depression</title><ns>0</ns><id>14</id><redirect title="Major depressive disorder"/>
    <revision><id>1014</id><text xml:space="preserve">#REDIRECT [[Major depressive disorder]]</text></revision>
  </page>
  <page>
    <title>MDD</title><ns>0</ns><id>15</id><redirect title="Major depressive disorder"/>
    <revision><id>1015</id><text xml:space="preserve">#REDIRECT [[Major depressive disorder]]</text></revision>
  </page>
  <page>
    <title>Acute respiratory distress syndrome</title><ns>0</ns><id>16</id>
    <revision><id>1016</id><text xml:space="preserve">'''Acute respiratory distress syndrome''' ('''ARDS''') is a form of respiratory failure in which widespread [[inflammation]] lets fluid leak into the [[lung]]s. It develops quickly, causing severe [[Dyspnea|breathlessness]] and a low level of [[oxygen]] in the [[blood]].

It is a complication of other conditions, such as [[sepsis]], [[pneumonia]], major injury and severe [[Covid-19]]. Much of the damage is done by the body's own defences, driven by a flood of [[cytokine]]s. Patients are cared for in a [[hospital]] intensive care unit, often on a [[ventilator]].

[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>ARDS</title><ns>0</ns><id>17</id><redirect title="Acute respiratory distress syndrome"/>
    <revision><id>1017</id><text xml:space="preserve">#REDIRECT [[Acute respiratory distress syndrome]]</text></revision>
  </page>
  <page>
    <title>Guillain–Barré syndrome</title><ns>0</ns><id>18</id>
    <revision><id>1018</id><text xml:space="preserve">'''Guillain–Barré syndrome''' ('''GBS''') is a rare disorder in which the [[immune system]] attacks the peripheral nerves. Tingling and weakness usually start in the legs and move upward. It often follows an [[infection]] with [[bacteria]] or a [[virus]], when [[Antibody|antibodies]] mistake parts of a [[neuron]] or its [[myelin]] for the invader.

Unlike [[Multiple sclerosis|MS]], a chronic disease with relapses and lesions in the [[brain]] and spinal cord, it is usually a single episode. If the breathing muscles weaken, the patient may need a [[ventilator]].

[[Category:Neurological disorders]]</text></revision>
  </page>
  <page>
    <title>Guillain-Barre syndrome</title><ns>0</ns><id>19</id><redirect title="Guillain–Barré syndrome"/>
    <revision><id>1019</id><text xml:space="preserve">#REDIRECT [[Guillain–Barré syndrome]]</text></revision>
  </page>
  <page>
    <title>GBS</title><ns>0</ns><id>20</id><redirect title="Guillain–Barré syndrome"/>
    <revision><id>1020</id><text xml:space="preserve">#REDIRECT [[Guillain–Barré syndrome]]</text></revision>
  </page>
  <page>
    <title>HIV/AIDS</title><ns>0</ns><id>21</id>
    <revision><id>1021</id><text xml:space="preserve">'''HIV/AIDS''' is the range of illness caused by [[HIV]], from early [[infection]] to its last stage, '''acquired immunodeficiency syndrome''' ('''AIDS'''). The virus passes through sexual contact, through [[blood]] and from mother to child. A brief illness like [[flu]] may be followed by years without symptoms.

Untreated, the virus slowly destroys [[T cell]]s, until the [[immune system]] can no longer hold off diseases such as [[tuberculosis]] and [[pneumonia]]. [[Antiviral drug]]s keep it in check but do not remove it. Its worldwide spread is often described as a [[pandemic]].

[[Category:Viral diseases]]</text></revision>
  </page>
  <page>
    <title>AIDS</title><ns>0</ns><id>22</id><redirect title="HIV/AIDS"/>
    <revision><id>1022</id><text xml:space="preserve">#REDIRECT [[HIV/AIDS]]</text></revision>
  </page>
  <page>
    <title>Acquired immunodeficiency syndrome</title><ns>0</ns><id>23</id><redirect title="HIV/AIDS"/>
    <revision><id>1023</id><text xml:space="preserve">#REDIRECT [[HIV/AIDS]]</text></revision>
  </page>
  <page>
    <title>Multiple sclerosis</title><ns>0</ns><id>24</id>
    <revision><id>1024</id><text xml:space="preserve">'''Multiple sclerosis''' ('''MS''') is a chronic disease in which the [[immune system]] damages [[myelin]] in the [[brain]] and spinal cord. Where a nerve fibre has lost this covering, a [[Action potential|spike]] travels slowly along the axon or fails to arrive at all.

Symptoms include blurred vision, numbness, weakness and [[fatigue]], and many patients also have anxiety or [[Major depressive disorder|depression]]. Relapses often alternate with periods of recovery. Patches of [[inflammation]] show as lesions on [[MRI]], and some treatments are [[monoclonal antibodies]]. In the peripheral nerves, similar damage occurs in [[Guillain–Barré syndrome]].

[[Category:Neurological disorders]]</text></revision>
  </page>
  <page>
    <title>SARS</title><ns>0</ns><id>25</id>
    <revision><id>1025</id><text xml:space="preserve">'''Severe acute respiratory syndrome''' ('''SARS''') is a respiratory disease caused by a [[coronavirus]] closely related to [[SARS-CoV-2]]. It begins with [[fever]] and aching muscles and can progress to [[pneumonia]]. The virus is thought to have come from [[bat]]s by way of other animals.

The disease appeared in southern [[China]] in 2002 and was carried abroad by travellers, often spreading inside [[hospital]]s. The outbreak was ended by isolation, contact tracing and [[quarantine]], coordinated by the [[WHO]]. A related disease, [[MERS]], was recognized a decade later.

[[Category:Viral diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Severe acute respiratory syndrome</title><ns>0</ns><id>26</id><redirect title="SARS"/>
    <revision><id>1026</id><text xml:space="preserve">#REDIRECT [[SARS]]</text></revision>
  </page>
  <page>
    <title>Long COVID</title><ns>0</ns><id>27</id>
    <revision><id>1027</id><text xml:space="preserve">'''Long COVID''', or '''post-COVID-19 condition''', is a group of health problems that continue or appear in the months after [[COVID-19]]. It can follow a mild [[infection]] as well as a severe one. People describe [[fatigue]], [[shortness of breath]], [[headache]], trouble concentrating and a lasting [[Anosmia|loss of smell]]. Poor sleep, anxiety and [[Major depressive disorder|depression]] are also reported.

Its causes are still being studied. Proposed explanations include traces of [[SARS-CoV-2]] that stay in the body and a disturbed [[immune system]], and possible treatments are being compared in [[clinical trial]]s.

[[Category:COVID-19]]
[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Post-COVID-19 condition</title><ns>0</ns><id>28</id><redirect title="Long COVID"/>
    <revision><id>1028</id><text xml:space="preserve">#REDIRECT [[Long COVID]]</text></revision>
  </page>
  <page>
    <title>Malaria</title><ns>0</ns><id>29</id>
    <revision><id>1029</id><text xml:space="preserve">'''Malaria''' is an [[infectious disease]] caused by ''Plasmodium'' parasites. Its [[Disease vector|vector]] is the female ''Anopheles'' [[mosquito]], which passes the parasites on when it bites. They multiply first in the [[liver]] and then inside red [[blood]] cells, causing bouts of [[fever]], chills and [[headache]]. Severe forms affect the [[brain]].

The disease is found mainly in the tropics. It is controlled with bed nets, insecticides, [[vaccine]]s and medicines, although in many regions the parasites have become resistant to older drugs such as chloroquine and [[hydroxychloroquine]].

[[Category:Infectious diseases]]</text></revision>
  </page>
  <page>
    <title>Dengue fever</title><ns>0</ns><id>30</id>
    <revision><id>1030</id><text xml:space="preserve">'''Dengue fever''', also called '''dengue''' or '''breakbone fever''', is a tropical disease caused by an [[RNA]] [[virus]]. Its main [[Disease vector|vector]] is an ''Aedes'' [[mosquito]] that bites by day and breeds in standing water near homes. Symptoms include high [[fever]], [[headache]], joint pain and a rash.

In severe cases, fluid leaks from the [[blood]] vessels. The virus has several types, and [[Antibody|antibodies]] left by one can make a later [[infection]] with another more serious. The early illness is easily confused with [[malaria]] or [[influenza]].

[[Category:Viral diseases]]</text></revision>
  </page>
  <page>
    <title>Dengue</title><ns>0</ns><id>31</id><redirect title="Dengue fever"/>
    <revision><id>1031</id><text xml:space="preserve">#REDIRECT [[Dengue fever]]</text></revision>
  </page>
  <page>
    <title>Tuberculosis</title><ns>0</ns><id>32</id>
    <revision><id>1032</id><text xml:space="preserve">'''Tuberculosis''' ('''TB''') is an infectious disease caused by slow-growing [[bacteria]] that mainly attack the [[lung]]s. Active disease brings a lasting [[cough]], [[fever]], night sweats and weight loss, and is more likely in people with [[AIDS]]. It spreads through the air, especially where inmates share a crowded [[Prison cell|cell]] in a badly ventilated jail, and infectious patients are often given a [[Surgical mask|mask]].

Diagnosis rests on [[PCR]] or on a [[Microbiological culture|culture]] of sputum, in which colonies take weeks to grow. A blood test for hidden infection measures [[interferon gamma]]. It is treated with [[antibiotic]]s.

[[Category:Infectious diseases]]
[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>TB</title><ns>0</ns><id>33</id><redirect title="Tuberculosis"/>
    <revision><id>1033</id><text xml:space="preserve">#REDIRECT [[Tuberculosis]]</text></revision>
  </page>
  <page>
    <title>Smallpox</title><ns>0</ns><id>34</id>
    <revision><id>1034</id><text xml:space="preserve">'''Smallpox''', or '''variola''', was an [[infectious disease]] caused by a large [[DNA]] [[virus]]. It produced [[fever]], [[headache]] and a rash of fluid-filled blisters. It was often fatal, and many survivors were left scarred or blind.

It was the first disease to have a [[vaccine]], introduced by [[Edward Jenner]]. A worldwide campaign led by the [[World Health Organization]], with help from the [[CDC]], combined vaccination with the search for cases and the [[quarantine]] of their contacts. The disease was declared eradicated in 1980.

[[Category:Viral diseases]]</text></revision>
  </page>
  <page>
    <title>Myocardial infarction</title><ns>0</ns><id>35</id>
    <revision><id>1035</id><text xml:space="preserve">A '''myocardial infarction''', commonly called a '''heart attack''', is the death of part of the [[heart]] muscle after its supply of [[blood]] is cut off. The usual cause is a clot in a narrowed coronary artery, which starves the muscle of [[oxygen]]. Symptoms include chest pain, sweating and [[shortness of breath]].

Smoking, [[hypertension]] and [[diabetes]] make it more likely. Dying muscle releases [[protein]]s that can be detected in a [[hospital]] laboratory. Treatment aims to reopen the artery and includes drugs that hinder clotting, such as [[aspirin]].

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Heart attack</title><ns>0</ns><id>36</id><redirect title="Myocardial infarction"/>
    <revision><id>1036</id><text xml:space="preserve">#REDIRECT [[Myocardial infarction]]</text></revision>
  </page>
  <page>
    <title>Hypertension</title><ns>0</ns><id>37</id>
    <revision><id>1037</id><text xml:space="preserve">'''Hypertension''', or '''high blood pressure''', is a long-term condition in which the pressure of the [[blood]] in the arteries stays raised. It seldom causes symptoms, although extreme rises can bring on a [[headache]]. Over the years it strains the [[heart]], the kidneys and the vessels of the [[brain]], making a stroke or a [[heart attack]] more likely.

Age, diet and [[gene]]s all contribute, and it often occurs together with [[diabetes]]. Several drugs for it act on angiotensin, a hormone made by one [[enzyme]] and broken down by another, [[ACE2]].

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>High blood pressure</title><ns>0</ns><id>38</id><redirect title="Hypertension"/>
    <revision><id>1038</id><text xml:space="preserve">#REDIRECT [[Hypertension]]</text></revision>
  </page>
  <page>
    <title>Diabetes</title><ns>0</ns><id>39</id>
    <revision><id>1039</id><text xml:space="preserve">'''Diabetes''', in full '''diabetes mellitus''', is a group of diseases in which the level of sugar in the [[blood]] stays too high. In type 1, the [[immune system]] destroys the [[Cell (biology)|cells]] of the pancreas that make insulin, a small [[protein]] hormone. In type 2, the muscles and the [[liver]] respond poorly to insulin.

Symptoms include thirst, frequent urination and [[fatigue]]. Over time the disease harms the nerves, eyes and kidneys. It often accompanies [[hypertension]], and it raises the risk of [[myocardial infarction]] and of serious [[infection]].

[[Category:Diseases and disorders]]</text></revision>
  </page>
  <page>
    <title>Diabetes mellitus</title><ns>0</ns><id>40</id><redirect title="Diabetes"/>
    <revision><id>1040</id><text xml:space="preserve">#REDIRECT [[Diabetes]]</text></revision>
  </page>
  <page>
    <title>Asthma</title><ns>0</ns><id>41</id>
    <revision><id>1041</id><text xml:space="preserve">'''Asthma''' is a long-term disease in which [[inflammation]] makes the airways of the [[lung]]s narrow easily. It causes attacks of wheezing, [[cough]]ing, chest tightness and [[shortness of breath]]. Both [[gene]]s and surroundings affect who develops it, and in many people it involves an allergic response of the [[immune system]].

Attacks can be set off by pollen, smoke, exercise, a [[rhinovirus]] infection or going out into the [[cold]] on a frosty winter day. A few patients react to [[aspirin]]. Most medicines for it are breathed in from an inhaler.

[[Category:Respiratory diseases]]</text></revision>
  </page>
  <page>
    <title>Sepsis</title><ns>0</ns><id>42</id>
    <revision><id>1042</id><text xml:space="preserve">'''Sepsis''' is a life-threatening condition in which the body's response to an [[infection]] injures its own organs. It often starts from [[pneumonia]] or from an infection of the gut, skin or urinary tract. [[Cytokine]]s spread [[inflammation]] through the body, causing [[fever]], fast breathing, confusion and a fall in blood pressure.

It can lead to kidney failure and [[acute respiratory distress syndrome]]. In [[hospital]], a sample of [[blood]] is incubated as a [[Microbiological culture|culture]] to see which [[bacteria]] grow, and the infection is treated with [[antibiotic]]s.

[[Category:Infectious diseases]]</text></revision>
  </page>
  <page>
    <title>Infection</title><ns>0</ns><id>43</id>
    <revision><id>1043</id><text xml:space="preserve">An '''infection''' is the entry and multiplication of a [[pathogen]] in the body, and an illness that results is an '''infectious disease'''. The agent may be a [[virus]], a [[bacterium]], a fungus or a parasite. The [[immune system]] responds, often with [[inflammation]] and [[fever]].

Infections are passed on through the air, by touch, in food and water, or by the bite of a [[Disease vector|vector]] such as a tick or flea. Some, like a [[Common cold|cold]] with its runny nose, clear up by themselves, while others, such as viral [[hepatitis]], can last for life. Their spread is studied in [[epidemiology]].

[[Category:Infectious diseases]]</text></revision>
  </page>
  <page>
    <title>Infectious disease</title><ns>0</ns><id>44</id><redirect title="Infection"/>
    <revision><id>1044</id><text xml:space="preserve">#REDIRECT [[Infection]]</text></revision>
  </page>
  <page>
    <title>Fever</title><ns>0</ns><id>45</id>
    <revision><id>1045</id><text xml:space="preserve">'''Fever''', or '''pyrexia''', is a rise in body [[temperature]] above its normal range. It happens when [[cytokine]]s released by the [[immune system]] reset a thermostat in the [[brain]]. While warming up, a person may shiver as though standing outside in the [[cold]] of a freezing night.

The most frequent cause is [[infection]], as in [[influenza]], [[malaria]], [[dengue]] and [[COVID-19]], but other kinds of [[inflammation]] can produce it too. It is a sign of illness and not a disease in itself. Drugs that lower it include paracetamol and [[aspirin]].

[[Category:Symptoms and signs]]</text></revision>
  </page>
  <page>
    <title>Pyrexia</title><ns>0</ns><id>46</id><redirect title="Fever"/>
    <revision><id>1046</id><text xml:space="preserve">#REDIRECT [[Fever]]</text></revision>
  </page>
  <page>
    <title>Cough</title><ns>0</ns><id>47</id>
    <revision><id>1047</id><text xml:space="preserve">A '''cough''' is a sudden, noisy release of air from the [[lung]]s that clears the airways of mucus and irritants. It may be dry or may bring up phlegm. A short-lived cough usually comes with the sore throat and sneezing of a [[Common cold|cold]], or with [[flu]], and it is one of the [[symptoms of COVID-19]]. A lasting one can be due to smoking, [[asthma]] or [[tuberculosis]].

Coughing throws out droplets that can carry [[pathogen]]s to other people. A [[Surgical mask|mask]] worn over the nose and mouth traps many of them.

[[Category:Symptoms and signs]]</text></revision>
  </page>
  <page>
    <title>Coughing</title><ns>0</ns><id>48</id><redirect title="Cough"/>
    <revision><id>1048</id><text xml:space="preserve">#REDIRECT [[Cough]]</text></revision>
  </page>
  <page>
    <title>Fatigue</title><ns>0</ns><id>49</id>
    <revision><id>1049</id><text xml:space="preserve">'''Fatigue''' is a feeling of '''tiredness''' or lack of energy. It is a normal result of hard work or lost sleep, but as a symptom it may persist in spite of rest. It accompanies many [[infection]]s, including [[influenza]] and [[hepatitis]], and is a central feature of [[long COVID]].

It is also common in [[diabetes]], in diseases of the [[heart]], and in neurological conditions such as [[Multiple sclerosis|MS]], where patients may feel it even between relapses. Together with low mood and loss of interest, it can be part of [[Major depressive disorder|depression]].

[[Category:Symptoms and signs]]</text></revision>
  </page>
  <page>
    <title>Shortness of breath</title><ns>0</ns><id>50</id>
    <revision><id>1050</id><text xml:space="preserve">'''Shortness of breath''', also called '''breathlessness''' or '''dyspnea''', is the uncomfortable feeling of not getting enough air. It is normal during hard exercise. At rest, it usually points to a problem with the [[lung]]s or the [[heart]], or to too few red cells in the [[blood]] to carry [[oxygen]].

It can come on suddenly in an [[asthma]] attack or a [[heart attack]], and more gradually in [[pneumonia]]. It is one of the [[symptoms of COVID-19]], and is extreme in [[ARDS]]. Anxiety can also bring it on.

[[Category:Symptoms and signs]]</text></revision>
  </page>
  <page>
    <title>Dyspnea</title><ns>0</ns><id>51</id><redirect title="Shortness of breath"/>
    <revision><id>1051</id><text xml:space="preserve">#REDIRECT [[Shortness of breath]]</text></revision>
  </page>
  <page>
    <title>Breathlessness</title><ns>0</ns><id>52</id><redirect title="Shortness of breath"/>
    <revision><id>1052</id><text xml:space="preserve">#REDIRECT [[Shortness of breath]]</text></revision>
  </page>
  <page>
    <title>Headache</title><ns>0</ns><id>53</id>
    <revision><id>1053</id><text xml:space="preserve">A '''headache''' is pain in any part of the head. The [[brain]] itself cannot feel pain, so the signals come from [[neuron]]s in the membranes, [[blood]] vessels and muscles around it. Tension headache and migraine are the most familiar kinds.

A headache can also be a symptom of something else, such as a head injury or an [[infection]]. It comes with [[fever]] in [[influenza]] and [[dengue fever]], and with a blocked nose during a [[Common cold|cold]]. Painkillers such as [[aspirin]] relieve many headaches, and unusual ones are sometimes investigated with [[MRI]].

[[Category:Symptoms and signs]]</text></revision>
  </page>
  <page>
    <title>Inflammation</title><ns>0</ns><id>54</id>
    <revision><id>1054</id><text xml:space="preserve">'''Inflammation''' is the response of living tissue to injury or [[infection]], marked by redness, heat, swelling and pain. Damaged [[Cell (biology)|cells]] release [[cytokine]]s, which widen the [[blood]] vessels and summon the [[immune system]]. The response normally fades as the tissue heals, but it can do harm when it lasts, as in [[asthma]].

Many diseases are named for the inflamed organ, often with the ending ''-itis'', as in [[hepatitis]] and arthritis. Drugs that damp the response include [[aspirin]], [[hydroxychloroquine]] and steroids such as [[dexamethasone]].

[[Category:Immunology]]
[[Category:Symptoms and signs]]</text></revision>
  </page>
</mediawiki>
