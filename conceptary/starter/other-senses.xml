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
    <title>Mask</title><ns>0</ns><id>159</id>
    <revision><id>1159</id><text xml:space="preserve">A '''mask''' is an object worn over the face as a disguise or as part of a costume. Masks are carved from wood or shaped from leather, cloth or paper, and often represent gods, animals or ancestors. Nearly every [[culture]] has used them in dance, [[ritual]] or [[theatre]], from the festivals of [[China]] to the [[carnival]]s of [[Italy]]. They have also hidden the faces of people committing a [[crime]].

The word is extended to other things that cover, such as the [[surgical mask]] and the [[photomask]].

[[Category:Culture]]</text></revision>
  </page>
  <page>
    <title>Photomask</title><ns>0</ns><id>160</id>
    <revision><id>1160</id><text xml:space="preserve">A '''photomask''', or '''mask''', is a plate of quartz that bears an opaque pattern of one layer of an [[integrated circuit]]. In [[photolithography]], [[ultraviolet]] light shines through the plate and projects the pattern onto a wafer of [[silicon]]. The pattern then decides where the wafer is etched or implanted with [[ion]]s.

The plate is usually written with a beam of [[electron]]s. It is kept at a steady [[temperature]] in a clean room, since a speck of dust as small as a [[bacterium]] could spoil every chip printed from it.

[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Photolithography</title><ns>0</ns><id>161</id>
    <revision><id>1161</id><text xml:space="preserve">'''Photolithography''', or '''optical lithography''', is a method of printing very fine patterns with light, used to make [[integrated circuit]]s. A wafer of [[silicon]] is coated with a light-sensitive resist and exposed to [[ultraviolet]] light through a [[Photomask|mask]]. Developing the resist uncovers areas that can be etched, coated with metal or implanted with [[ion]]s.

Leftover resist is stripped with [[oxygen]] plasma, and the steps are repeated for each layer under close control of [[temperature]]. Beams of [[electron]]s can draw finer lines, but more slowly. The method also makes chips for analysing [[DNA]].

[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Integrated circuit</title><ns>0</ns><id>162</id>
    <revision><id>1162</id><text xml:space="preserve">An '''integrated circuit''', or '''microchip''', is an electronic circuit formed on one small piece of semiconductor, usually [[silicon]]. Its transistors switch the flow of [[electron]]s. The chip is built up on a wafer by [[photolithography]], with a separate [[Photomask|mask]] to define the pattern of each layer, and its properties are adjusted by implanting [[ion]]s.

First developed in the [[United States]], chips now run computers, phones and machines such as [[ventilator]]s. Some sense [[temperature]] or a [[magnetic field]], and others watch the voltage of each [[Electrochemical cell|cell]] as a [[Electric battery|battery]] charges.

[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Microchip</title><ns>0</ns><id>163</id><redirect title="Integrated circuit"/>
    <revision><id>1163</id><text xml:space="preserve">#REDIRECT [[Integrated circuit]]</text></revision>
  </page>
  <page>
    <title>Silicon</title><ns>0</ns><id>164</id>
    <revision><id>1164</id><text xml:space="preserve">'''Silicon''' is a hard, grey chemical element that occurs, combined with [[oxygen]], in sand and most rocks. It is a semiconductor, and its pure crystals are sliced into wafers for [[integrated circuit]]s. In [[photolithography]], each wafer is patterned by exposing it through a [[Photomask|mask]]. Trace impurities in a sample are measured by [[Mass spectrometry|MS]], which sorts sputtered [[ion]]s by mass.

Silicon also turns light from the [[Sun]] into electricity, and it is added to the anode of some lithium [[Electrochemical cell|cells]] so that a [[Electric battery|battery]] can store more charge.

[[Category:Physical sciences]]
[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Ultraviolet</title><ns>0</ns><id>165</id>
    <revision><id>1165</id><text xml:space="preserve">'''Ultraviolet''' ('''UV''') is radiation with a shorter wavelength than visible light. The [[Sun]] is its main natural source, and the shortest waves come from the hot plasma of the solar [[Stellar corona|corona]]. Much of it is absorbed high in the atmosphere by [[oxygen]] and ozone, where it can create [[ion]]s.

It damages [[DNA]], which is why it causes sunburn and can kill [[bacteria]] and inactivate [[virus]]es. In [[photolithography]], it is shone through a [[Photomask|mask]] to print the pattern of a chip on a [[silicon]] wafer.

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>UV</title><ns>0</ns><id>166</id><redirect title="Ultraviolet"/>
    <revision><id>1166</id><text xml:space="preserve">#REDIRECT [[Ultraviolet]]</text></revision>
  </page>
  <page>
    <title>Ion</title><ns>0</ns><id>167</id>
    <revision><id>1167</id><text xml:space="preserve">An '''ion''' is an atom or molecule that carries an electric charge because it has lost or gained [[electron]]s. In a [[Electric battery|battery]], ions move through the electrolyte between the electrodes of each [[Electrochemical cell|cell]]. In a [[neuron]], sodium and potassium ions cross the membrane whenever it fires a [[Action potential|spike]]. Free ions make up much of the [[solar wind]].

Because a [[magnetic field]] bends their paths, ions can be sorted by mass-to-charge ratio in [[Mass spectrometry|MS]] instruments. Chip makers implant them in [[silicon]] wafers, in a pattern first printed from a [[Photomask|mask]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Electrochemical cell</title><ns>0</ns><id>168</id>
    <revision><id>1168</id><text xml:space="preserve">An '''electrochemical cell''' is a device that produces electricity from a chemical reaction, or uses electricity to drive one. It has two electrodes, the anode and the cathode, in contact with an electrolyte. [[Ion]]s move through the electrolyte while [[electron]]s flow around an outer circuit. Its voltage depends on the materials and the [[temperature]], and its output drops in the [[cold]].

One or more cells make up an [[electric battery]], as first built by [[Alessandro Volta]]. Other kinds split water into hydrogen and [[oxygen]], or measure sugar in the [[blood]] of people with [[diabetes]].

[[Category:Physical sciences]]
[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Electric battery</title><ns>0</ns><id>169</id>
    <revision><id>1169</id><text xml:space="preserve">An '''electric battery''' is a source of power that stores energy in chemical form. It is made of one or more [[Electrochemical cell|cells]], each with two electrodes and an electrolyte, and joining them in series raises the voltage. As it discharges, [[ion]]s move inside it and [[electron]]s flow through the circuit. The first was built in [[Italy]] by [[Alessandro Volta]].

Rechargeable batteries power phones and cars and store energy from the [[Sun]], often under the control of an [[integrated circuit]]. They age faster at a high [[temperature]] and give less power in the [[cold]] of freezing weather.

[[Category:Electronics]]</text></revision>
  </page>
  <page>
    <title>Alessandro Volta</title><ns>0</ns><id>170</id>
    <revision><id>1170</id><text xml:space="preserve">'''Alessandro Volta''' (1745–1827) was a physicist from Como, in northern [[Italy]], who invented the [[electric battery]]. His pile was a stack of zinc and copper discs separated by cloth soaked in brine. Each pair of electrodes formed one [[Electrochemical cell|cell]], and together they gave a steady current, now understood as a flow of [[electron]]s and [[ion]]s.

The invention grew out of a dispute over why frogs' legs twitch, which also led to the study of [[neuron]]s and the [[nerve impulse]]. Steady currents soon revealed that electricity creates a [[magnetic field]]. The volt is named after him.

[[Category:Scientists]]
[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Prison cell</title><ns>0</ns><id>171</id>
    <revision><id>1171</id><text xml:space="preserve">A '''prison cell''', or '''jail cell''', is a small locked room in a [[prison]] or police station, in which a person accused or convicted of a [[crime]] is held. It usually has a bunk, a toilet, a basin for [[hand washing]] and a heavy door. An inmate may share it with others or be kept in [[solitary confinement]].

Old stone cells let in little light from the [[Sun]] and gave poor shelter from the damp and [[cold]] of winter. Crowded ones favour the spread of [[tuberculosis]] and make [[social distancing]] impossible.

[[Category:Crime and justice]]</text></revision>
  </page>
  <page>
    <title>Prison</title><ns>0</ns><id>172</id>
    <revision><id>1172</id><text xml:space="preserve">A '''prison''', or '''jail''', is a place where people are confined while awaiting trial or serving a sentence for a [[crime]]. Inmates are locked in their [[Prison cell|cells]] at night and watched by guards, and those who break the rules may be put in [[solitary confinement]]. Many face [[unemployment]] after release.

Health is often poor behind bars. [[Tuberculosis]], [[hepatitis]] and [[HIV/AIDS]] are more common than outside, as are anxiety, [[Major depressive disorder|depression]] and other mental illness. Many prisons stopped visits during the [[COVID-19 pandemic]].

[[Category:Crime and justice]]</text></revision>
  </page>
  <page>
    <title>Jail</title><ns>0</ns><id>173</id><redirect title="Prison"/>
    <revision><id>1173</id><text xml:space="preserve">#REDIRECT [[Prison]]</text></revision>
  </page>
  <page>
    <title>Solitary confinement</title><ns>0</ns><id>174</id>
    <revision><id>1174</id><text xml:space="preserve">'''Solitary confinement''' is a form of imprisonment in which an inmate is locked alone in a [[Prison cell|cell]] for most of the day, with little contact except with guards. It is used in [[prison]]s as a punishment or for protection. Early penitentiaries in the [[United States]] imposed it in the belief that silence would make people repent of their [[crime]]s.

Long isolation is associated with anxiety, sleeplessness, [[headache]]s, [[fatigue]] and [[Major depressive disorder|depression]]. It differs in purpose from [[quarantine]], which separates people only to stop an [[infection]].

[[Category:Crime and justice]]</text></revision>
  </page>
  <page>
    <title>Crime</title><ns>0</ns><id>175</id>
    <revision><id>1175</id><text xml:space="preserve">A '''crime''' is an act that the law forbids and the state may punish, such as theft, fraud or assault. What counts as one varies with the customs and values of each [[culture]]. A suspect may be arrested and held in a police [[Prison cell|cell]] before trial, and a court may impose a fine or a sentence in [[prison]], sometimes served in [[solitary confinement]].

Investigators use evidence such as fingerprints, [[blood]] and [[DNA]]. Researchers debate how far crime follows poverty and [[unemployment]], for example when wages and trade collapse in a [[Economic depression|depression]] like the [[Great Depression]].

[[Category:Crime and justice]]</text></revision>
  </page>
  <page>
    <title>Culture</title><ns>0</ns><id>176</id>
    <revision><id>1176</id><text xml:space="preserve">'''Culture''' is the way of life that the members of a society learn and hand on, including language, beliefs, customs, art and law. Unlike traits carried by [[gene]]s, it passes by teaching and imitation. It is expressed in music, food, [[ritual]] and [[theatre]], and in the costume and [[mask]] that a dancer wears at a festival such as [[carnival]].

Cultures borrow from one another, as those of [[China]] and [[Italy]] did through trade. Each has its own ideas of good manners and of [[crime]], and its own stories about events such as a [[solar eclipse]].

[[Category:Culture]]</text></revision>
  </page>
  <page>
    <title>Theatre</title><ns>0</ns><id>177</id>
    <revision><id>1177</id><text xml:space="preserve">'''Theatre''', or '''theater''', is the art in which actors perform a story before a live audience. It may have grown out of religious [[ritual]], and almost every [[culture]] has its own tradition of drama, music and dance. On the stages of ancient Greece and Japan, an actor wore a [[mask]] and costume to show the character, while in the opera of [[China]] faces are painted.

The improvised comedy of [[Italy]] was closely tied to [[carnival]]. Playhouses have often been closed by [[pandemic]]s, from the plague to [[COVID-19]], when [[social distancing]] kept audiences at home.

[[Category:Culture]]</text></revision>
  </page>
  <page>
    <title>Carnival</title><ns>0</ns><id>178</id>
    <revision><id>1178</id><text xml:space="preserve">'''Carnival''' is a festival of parades, music and feasting that is held before the Christian season of Lent. Revellers put on a costume and a painted [[mask]], dance in the streets and mock the powerful in a kind of open-air [[theatre]]. Some of its customs resemble [[ritual]]s for driving out the [[cold]] and snow of winter and welcoming back the [[Sun]].

It is an important part of the [[culture]] and tradition of Brazil, the Caribbean, Venice in [[Italy]] and New Orleans in the [[United States]]. Many carnivals were cancelled during the [[COVID-19 pandemic]].

[[Category:Culture]]</text></revision>
  </page>
  <page>
    <title>Ritual</title><ns>0</ns><id>179</id>
    <revision><id>1179</id><text xml:space="preserve">A '''ritual''' is a sequence of words and actions performed in a set way and given a symbolic meaning. Every [[culture]] has ceremonies for birth, marriage and death, which express its beliefs and traditions. They may involve song, fasting, [[hand washing]], or a dancer who wears a carved [[mask]] to represent a spirit or an ancestor.

Many rituals follow the yearly course of the [[Sun]]. In ancient [[China]], drums were beaten during a [[solar eclipse]]. Both [[theatre]] and [[carnival]] keep traces of ritual, as does the formal trial of a [[crime]].

[[Category:Culture]]</text></revision>
  </page>
  <page>
    <title>Sun</title><ns>0</ns><id>180</id>
    <revision><id>1180</id><text xml:space="preserve">The '''Sun''' is the star at the centre of the Solar System. It is a ball of hot plasma, made of [[ion]]s and [[electron]]s, that shines by fusing hydrogen into helium. The [[force]] of its gravity holds the planets in orbit, and its light, which includes [[ultraviolet]], sets the [[temperature]] of the Earth.

Above its visible surface lies the faint [[Stellar corona|corona]], an outer atmosphere that can be seen during a total [[solar eclipse]] and that streams away as the [[solar wind]]. Sunspots and flares are caused by its [[magnetic field]].

[[Category:Astronomy]]</text></revision>
  </page>
  <page>
    <title>Stellar corona</title><ns>0</ns><id>181</id>
    <revision><id>1181</id><text xml:space="preserve">A '''stellar corona''', or simply '''corona''', is the outermost atmosphere of a star such as the [[Sun]]. It is a thin plasma of [[ion]]s and [[electron]]s, shaped into loops and streamers by the star's [[magnetic field]]. Its [[temperature]] is far higher than that of the surface below, so it shines in X-rays and [[ultraviolet]].

The solar corona appears as a pearly halo during a total [[solar eclipse]], and it is the source of the [[solar wind]]. Its name is Latin for a crown, and was later lent to the [[coronavirus]]es.

[[Category:Astronomy]]</text></revision>
  </page>
  <page>
    <title>Solar corona</title><ns>0</ns><id>182</id><redirect title="Stellar corona"/>
    <revision><id>1182</id><text xml:space="preserve">#REDIRECT [[Stellar corona]]</text></revision>
  </page>
  <page>
    <title>Solar eclipse</title><ns>0</ns><id>183</id>
    <revision><id>1183</id><text xml:space="preserve">A '''solar eclipse''' occurs when the Moon passes between the Earth and the [[Sun]] and casts its shadow on the ground. In a total eclipse the sky darkens, the [[temperature]] falls, and the white [[Stellar corona|corona]] appears around the Moon's disc, with streamers that trace the solar [[magnetic field]]. Astronomers use these minutes to study where the [[solar wind]] begins.

The shadow sweeps across the land at great [[velocity]]. Eclipses were recorded in ancient [[China]] and Babylon, and they figure in the myths and [[ritual]]s of many a [[culture]].

[[Category:Astronomy]]</text></revision>
  </page>
  <page>
    <title>Solar wind</title><ns>0</ns><id>184</id>
    <revision><id>1184</id><text xml:space="preserve">The '''solar wind''' is a stream of [[ion]]s and [[electron]]s that flows outward from the [[Sun]]. It arises in the [[Stellar corona|corona]], where the [[temperature]] of the plasma is so high that the [[force]] of gravity cannot hold it. Its beginnings can be seen as streamers in a [[solar eclipse]].

Spacecraft record its [[velocity]] as a [[Euclidean vector|vector]] with three components, giving both magnitude and direction. When gusts strike the Earth's [[magnetic field]] they cause auroras, and energetic particles can upset the [[integrated circuit]]s of satellites.

[[Category:Astronomy]]</text></revision>
  </page>
  <page>
    <title>Euclidean vector</title><ns>0</ns><id>185</id>
    <revision><id>1185</id><text xml:space="preserve">A '''Euclidean vector''', or simply a '''vector''', is a geometric object that has both magnitude and direction. It is drawn as an arrow or written as a list of components along coordinate axes. Vectors are added by placing them head to tail.

In physics they represent [[force]], [[velocity]] and the [[magnetic field]], whereas [[temperature]] needs only a single number. They can describe the path of an [[electron]] or an [[ion]], the orbit of a planet around the [[Sun]] or the flow of the [[solar wind]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Force</title><ns>0</ns><id>186</id>
    <revision><id>1186</id><text xml:space="preserve">A '''force''' is a push or pull that can change the [[velocity]] of an object. It is a [[Euclidean vector|vector]], with a magnitude and a direction, and several forces acting together are combined by adding their components. Its unit is the newton.

Gravity is the force that keeps the Earth in orbit around the [[Sun]]. Electric forces bind [[electron]]s in atoms and drive [[ion]]s through a [[Electric battery|battery]], and a [[magnetic field]] pushes sideways on a moving charge. Muscles exert force too, as when the [[heart]] pumps [[blood]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Velocity</title><ns>0</ns><id>187</id>
    <revision><id>1187</id><text xml:space="preserve">'''Velocity''' is the rate at which an object changes its position. It is a [[Euclidean vector|vector]] whose magnitude is the speed and whose direction is that of the motion, and it can be split into components along each axis. It changes only when a [[force]] acts, as when a planet circles the [[Sun]] or an [[ion]] curves in a [[magnetic field]].

The molecules of a gas move faster as its [[temperature]] rises. Velocities are measured for things as different as the [[solar wind]], flowing [[blood]] and a [[nerve impulse]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Magnetic field</title><ns>0</ns><id>188</id>
    <revision><id>1188</id><text xml:space="preserve">A '''magnetic field''' is the influence around a magnet or an electric current that exerts a [[force]] on moving charges. At each point in space it is described by a [[Euclidean vector|vector]], giving its magnitude and direction. The field of the [[Sun]] shapes the loops of plasma in the [[Stellar corona|corona]], while the Earth's deflects the [[solar wind]].

Its link to electricity was found with the battery of [[Alessandro Volta]]. Strong fields are used in [[magnetic resonance imaging]], and in [[Mass spectrometry|MS]] analysers, where [[ion]]s are separated according to their mass, charge and [[velocity]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Temperature</title><ns>0</ns><id>189</id>
    <revision><id>1189</id><text xml:space="preserve">'''Temperature''' is the physical quantity that expresses how hot something is, measured with a thermometer in degrees or kelvins. It reflects the random motion of atoms, which slows in the [[cold]], so that water freezes into ice. Unlike [[force]] or [[velocity]], it is a scalar and not a [[Euclidean vector|vector]], since it has magnitude but no direction.

It affects the rate of chemical reactions, the activity of [[enzyme]]s and the voltage between the electrodes of a [[Electrochemical cell|cell]]. The [[Sun]] warms the Earth, while the [[brain]] holds the body's temperature steady, raising it in a [[fever]].

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Cold</title><ns>0</ns><id>190</id>
    <revision><id>1190</id><text xml:space="preserve">'''Cold''' is the condition of having a low [[temperature]], or the sensation caused by losing heat. It brings frost, ice and snow in winter, when the [[Sun]] is low in the sky. [[Neuron]]s in the skin detect it, and the [[brain]] responds with shivering and by narrowing the [[blood]] vessels.

Cold slows [[enzyme]]s and the growth of [[bacteria]], so refrigerators are used to keep food and [[vaccine]]s. It also weakens an [[electric battery]]. In spite of its name, the [[common cold]] is caused by [[virus]]es and not by chilly weather.

[[Category:Physical sciences]]</text></revision>
  </page>
  <page>
    <title>Economic depression</title><ns>0</ns><id>191</id>
    <revision><id>1191</id><text xml:space="preserve">An '''economic depression''' is a severe and prolonged decline in economic activity, deeper and longer than a [[recession]]. Output, trade and investment shrink, prices often fall, banks fail and [[unemployment]] stays high for years. The best-known example is the [[Great Depression]], which began in the [[United States]].

A depression may follow a financial panic, a war or some other shock, and one was feared at the start of the [[COVID-19 pandemic]]. The hardship can affect politics, [[culture]], [[crime]] and health, including the risk of [[clinical depression]].

[[Category:Economics]]</text></revision>
  </page>
  <page>
    <title>Great Depression</title><ns>0</ns><id>192</id>
    <revision><id>1192</id><text xml:space="preserve">The '''Great Depression''' was a worldwide economic [[Economic depression|depression]] that began in 1929 and lasted through much of the following decade. After a stock market crash in the [[United States]], a [[recession]] deepened as banks failed, prices fell and trade collapsed. Mass [[unemployment]] followed, and the slump reached countries as far apart as [[Italy]] and [[China]].

Governments responded with public works and new rules for banks. The period left a mark on popular [[culture]], in songs, novels, [[theatre]] and films about poverty and [[crime]].

[[Category:Economics]]</text></revision>
  </page>
  <page>
    <title>Recession</title><ns>0</ns><id>193</id>
    <revision><id>1193</id><text xml:space="preserve">A '''recession''' is a period in which the economy of a country shrinks. Spending, production and investment fall, businesses close and [[unemployment]] rises. An unusually deep and long slump is called a [[Economic depression|depression]], as in the [[Great Depression]]. Central banks often respond by lowering interest rates.

Recessions can be set off by a banking crisis, a spike in the price of oil or a [[pandemic]]. In 2020, [[social distancing]] against [[COVID-19]] cut output sharply in [[Italy]], the [[United States]] and most other countries.

[[Category:Economics]]</text></revision>
  </page>
  <page>
    <title>Unemployment</title><ns>0</ns><id>194</id>
    <revision><id>1194</id><text xml:space="preserve">'''Unemployment''', or '''joblessness''', is the state of being without paid work while looking for it. It rises in a [[recession]], when firms cut production, and can stay high for years in a [[Economic depression|depression]], as wages, prices and trade fall. It was widespread in the [[United States]] during the [[Great Depression]], and jumped again in the [[COVID-19 pandemic]].

Finding work is especially hard for people who have been in [[prison]] or have a chronic illness such as [[long COVID]]. Being long out of work is associated with poverty and with [[major depressive disorder]], and a greater use of [[antidepressant]]s.

[[Category:Economics]]</text></revision>
  </page>
</mediawiki>
