"""A small model-written wiki around COVID-19, and its items as Wikidata models such things.

The well-known QIDs are real. Those from Q9000 on are made up.
"""

from tests.wikis import PREFIXES

PAGES = {
    "COVID-19": (
        "'''COVID-19''', or '''corona''', is a [[disease]] caused by [[SARS-CoV-2]]. It was first seen in "
        "[[Wuhan]], [[China]] and [[Lombardy|Italy]], and named by the [[WHO]] under [[Tedros Adhanom]]. It"
        " gives [[fever]], is treated with [[remdesivir]] and [[Tylenol]], and is prevented by a [[COVID-19"
        " vaccine]]. It halted [[professional sports]] and [[Boeing]], and filled each [[hospital]] with "
        "[[patient]]s. [[Category:Viral diseases]] [[Category:Stubs]]"
    ),
    "Covid": "#REDIRECT [[COVID-19]]",
    "Long COVID": "#REDIRECT [[COVID-19#Aftermath]]",
    "SARS-CoV-2": (
        "'''SARS-CoV-2''' is the [[coronavirus]] that causes [[covid]]. It binds [[ACE2]], has an [[Omicron"
        " variant]], came from a [[bat]] near [[Osaka]], and looks like a [[crown]]. [[Category:Viruses]]"
    ),
    "Fever": (
        "'''Fever''' is a sign of [[flu]], of a [[coronavirus]] and of [[Yersinia pestis]]. It is read from"
        " [[mercury]], treated with [[paracetamol]] and [[water]], and common in [[Osaka]]."
    ),
    "Remdesivir": (
        "A drug against [[influenza]] and [[COVID-19]], taken with [[water]]. The [[CDC]] advises on it."
    ),
    "World Health Organization": (
        "An agency in [[Geneva]] that works with the [[CDC]]. See the [[list of agencies]]."
    ),
    "WHO": "#REDIRECT [[World Health Organization]]",
    "CDC": "#REDIRECT [[Centers for Disease Control and Prevention]]",
    "Paracetamol": "A drug for [[fever]].",
    "Tylenol": "#REDIRECT [[Paracetamol]]",
    "Tedros Adhanom": "He leads the [[WHO]] and comes from [[Ethiopia]].",
    "Tedros": "#REDIRECT [[Tedros Adhanom]]",
    "Wuhan": "A city on the [[Yangtze]].",
    "Influenza": "'''Influenza''' gives a [[cough]] and [[myalgia]]. [[Category:Viral diseases]]",
    "Flu": "#REDIRECT [[Influenza]]",
    "Coronavirus": (
        "A virus with a [[spike protein]] that gives a [[cough]] and [[myalgia]]. [[Category:Viruses]]"
    ),
    "Cough": "A reflex of the [[diaphragm]]. [[Category:Reflexes]]",
    "Tussis": "#REDIRECT [[Cough]]",
    "Crown": "A hat.",
    "Mercury": "'''Mercury''' may be:\n* [[Mercury (element)]]\n* [[Mercury (planet)]]\n{{disambiguation}}",
    "Corona": ("'''Corona''' may be:\n* [[COVID-19]]\n* [[Coronavirus]]\n* [[Corona (beer)]]\n{{dab}}"),
    "Ebola": "A disease for which [[remdesivir|GS-5734]] was first tried. It is found in the [[Congo]].",
    "Astronomy": "The study of [[star]]s.",
    "Category:Viral diseases": "[[Category:Diseases]]",
    "Category:Viruses": "[[Category:Microbes]]",
    "Category:Diseases": "Illnesses.",
    "Category:Reflexes": "[[Category:Physiology]]",
    "Category:Stubs": "__HIDDENCAT__",
}

_ITEMS = {
    "COVID-19": """wdt:P31 wd:Q112193867 ; wdt:P279 wd:Q9100 ; wdt:P486 "D000086382" ;
        wdt:P494 "U07.1", "U07.2" ;
        wdt:P699 "DOID:0080600" ; wdt:P2892 "C5203670" ; wdt:P780 wd:Q9002 ; rdfs:label "COVID-19"@mul ;
        skos:altLabel "2019-nCoV disease"@en, "Covid 19"@mul, "Coronavirus-Krankheit"@de""",
    "SARS-CoV-2": 'wdt:P31 wd:Q855769 ; wdt:P171 wd:Q9110 ; wdt:P685 "2697049"',
    "Fever": 'wdt:P31 wd:Q112965645 ; rdfs:label "fever"@en',
    "Influenza": "wdt:P279 wd:Q9101",
    "Cough": 'wdt:P31 wd:Q112965645 ; <http://schema.org/description> "sudden expulsion of air"@en',
    "Remdesivir": 'wdt:P31 wd:Q113145171 ; wdt:P2868 wd:Q9120 ; wdt:P715 "DB14761" ; wdt:P683 "145994"',
    "Paracetamol": "wdt:P31 wd:Q113145171 ; wdt:P2175 wd:Q9002",
    "Tylenol": "wdt:P31 wd:Q9121",
    "Water": "wdt:P31 wd:Q113145171",
    "COVID-19 vaccine": "wdt:P279 wd:Q134808",
    "Omicron variant": 'wdt:P31 wd:Q104450895 ; wdt:P2892 "C5683001"',
    "Coronavirus": "wdt:P31 wd:Q16521 ; wdt:P171 wd:Q808",
    "Yersinia pestis": 'wdt:P31 wd:Q16521 ; wdt:P685 "632"',
    "ACE2": 'wdt:P31 wd:Q8054 ; wdt:P352 "Q9BYF1"',
    "Bat": "wdt:P31 wd:Q16521",
    "World Health Organization": 'wdt:P31 wd:Q9130 ; wdt:P486 "D014944"',
    "Centers for Disease Control and Prevention": "wdt:P31 wd:Q9130",
    "Hospital": "wdt:P279 wd:Q41176, wd:Q43229",
    "Patient": "wdt:P279 wd:Q215627",
    "Boeing": "wdt:P31 wd:Q4830453",
    "Tedros Adhanom": "wdt:P31 wd:Q5",
    "Wuhan": "wdt:P31 wd:Q9140",
    "Lombardy": "wdt:P31 wd:Q56061",
    "China": 'wdt:P31 wd:Q3624078 ; wdt:P486 "D002681"',
    "Professional sports": "wdt:P279 wd:Q349",
}
_CLASSES = {
    "Q12136": ("disease", ""),
    "Q112193867": ("class of disease", ""),
    "Q9100": ("atypical pneumonia", ""),
    "Q9101": ("viral infection", "wdt:P279 wd:Q9102"),
    "Q9102": ("infection", "wdt:P279 wd:Q9101, wd:Q12136"),
    "Q112965645": ("symptom or sign", ""),
    "Q113145171": ("type of chemical entity", ""),
    "Q12140": ("medication", ""),
    "Q9120": ("antiviral drug", "wdt:P279 wd:Q12140"),
    "Q9121": ("drug brand", ""),
    "Q134808": ("vaccine", "wdt:P279 wd:Q12140"),
    "Q808": ("virus", ""),
    "Q9110": ("Betacoronavirus", "wdt:P171 wd:Q808"),
    "Q16521": ("taxon", ""),
    "Q855769": ("strain", ""),
    "Q5": ("human", "wdt:P279 wd:Q215627"),
    "Q215627": ("person", "wdt:P279 wd:Q9150"),
    "Q9150": ("organism", "wdt:P279 wd:Q4936952"),
    "Q43229": ("organization", ""),
    "Q9130": ("agency", "wdt:P279 wd:Q43229"),
    "Q4830453": ("business", "wdt:P279 wd:Q43229"),
    "Q9140": ("prefecture-level city", "wdt:P279 wd:Q515"),
    "Q515": ("city", "wdt:P279 wd:Q43229"),
    "Q3624078": ("sovereign state", "wdt:P279 wd:Q43229"),
    "Q349": ("sport", ""),
    "P780": ("symptoms and signs", ""),
}
QIDS = {title: f"Q{number}" for number, title in enumerate(_ITEMS, 9000)}


def wikidata(**changed):
    """As Turtle. `changed` gives a title other statements."""
    items = (
        f"<https://en.wikipedia.org/wiki/{title.replace(' ', '_')}>"
        f" <http://schema.org/about> wd:{QIDS[title]} . wd:{QIDS[title]} {statements} ."
        for title, statements in (_ITEMS | changed).items()
    )
    classes = (
        f'wd:{qid} rdfs:label "{label}"@en ; {parents} .' for qid, (label, parents) in _CLASSES.items()
    )
    return "\n".join([PREFIXES, *items, *classes])
