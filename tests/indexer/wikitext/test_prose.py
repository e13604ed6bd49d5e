import pytest

from tests.indexer.wikitext.parsing import parse


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("Hot<ref>A [[book]] {{cite|p=1}}</ref> tea.<ref name=a />", "Hot tea."),
        ("Hot<REF group='n'>x</Ref > tea", "Hot tea"),
        ('Rare.<ref name="p<0.05">A trial.</ref> Mild.<ref name="p<0.05"/> Brief.', "Rare. Mild. Brief."),
        ("Hot<ref>never closed", "Hot never closed"),
        ("One <!-- [[no]] -->two\n<!-- note -->\nthree<!-- never closed", "One two three"),
        ("A\n{|\n| cell\n|\n{|\n| inner\n|}\n| more\n|}\nB", "A\n\nB"),
        ("A\n:{| class=x\n| cell\n|}\nB", "A\n\nB"),
        ("A<table><tr><td>cell</td></tr></table>B", "A\n\nB"),
        ('A\n{{table top}} style="width:9em"\n|-\n| cell\n|}\nB', "A\n\nB"),
        ("[[File:Lung.png|thumb|200px|A [[lung]] [http://a.example seen]]]Lungs.", "Lungs."),
        ("[[Image:Lung.png|left]]\n<gallery>\nFile:A.png|A [[lung]]\n</gallery>\nLungs.", "Lungs."),
        ("Lungs.__NOTOC__ __NoGallery__\n[[Category:Organs|Lung, the]]\n[[fr:Poumon]]", "Lungs."),
        ("{{Infobox drug\n| name = ''Zorbin\n| use = {{nowrap|[[pain]]}}\n}}\nA drug.", "A drug."),
        ("''Open italics\n== Uses ==\nPain.", "Open italics\n\nUses\n\nPain."),
        (r"Area <math>\pi r^{2}</math>, or <math>a+b</math>.", "Area, or a+b."),
        ("Stray ]] and }} and [[ marks", "Stray and and marks"),
    ],
)
def test_markup_leaves_no_trace(wikitext, text):
    page = parse(wikitext)
    assert (page.text, page.links) == (text, ())


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("red<br/>green<BR>blue", "red green blue"),
        ("10<sup>6</sup> cells, the 19<sup>th</sup>, H<sub>2</sub>O", "10^6 cells, the 19th, H2O"),
        ("5&nbsp;mg &amp; &#945;&#x3B2; &amp;lt; R&copy &nope;", "5 mg & αβ &lt; R&copy &nope;"),
        ("p<0.05 and n>3, List<T>, __init__", "p<0.05 and n>3, List<T>, __init__"),
        ("<nowiki>[[a]] {{b}} ''c''</nowiki>", "[[a]] {{b}} ''c''"),
        ("anti<nowiki/>body, anti&shy;gen, anti{{shy}}dote", "antibody, antigen, antidote"),
        ("'''''Both''''', the ''Lancet'''s view", "Both, the Lancet's view"),
        ("See [https://a.example the atlas] [https://b.example].", "See the atlas."),
        ("one\nline\n\n\n* two\n** three\n: four", "one line\n\ntwo\n\nthree\n\nfour"),
        ("It is fatal.<ref>x</ref>The end", "It is fatal. The end"),
        ("[[lung]]<ref>x</ref>and [[heart]]", "lung and heart"),
        ("In adults,<ref>x</ref>.", "In adults."),
        ("Zorbin ({{IPAc-en|z}}; also Zorb) helps", "Zorbin (also Zorb) helps"),
        ("Zorbin (IPA: {{IPA|[zo, bin]}}) helps", "Zorbin helps"),
        ("Zorbin (pronounced {{respell|ZOR}} or {{respell|ZAR}}), a drug", "Zorbin, a drug"),
    ],
)
def test_text_reads_as_shown(wikitext, text):
    assert parse(wikitext).text == text


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{convert|38|C|F}}", "38 °C"),
        ("{{Convert|2|to|5|km|mi|abbr=on}}", "2 to 5 km"),
        ("{{cvt|5|ft|6|in|m}}", "5 ft 6 in"),
        ("{{nowrap|1=a = b}}", "a = b"),
        ("{{lang|la|''{{nowrap|in vivo}}''}}", "in vivo"),
        ("{{lang-de|Lunge}}", "Lunge"),
        ("{{Template:No_wrap|x}}", "x"),
        ("{{val|1.5|e=3|u=m}}", "1.5×10^3 m"),
        ("{{frac|1|2}}", "1/2"),
        ("{{chem|H|2|O}}", "H2O"),
        ("{{as of|2020|3|lc=y}}", "as of March 2020"),
        ("{{formatnum:1200}}", "1200"),
        ("{{IPA|/k/}}", "/k/"),
        ("{{PAGENAME}}", "Mask"),
        ("{{{size|small}}}", "small"),
    ],
)
def test_inline_templates_keep_their_text(template, text):
    assert parse(f"It is {template} here.").text == f"It is {text} here."


def test_apparatus_is_left_out():
    page = parse(
        ":''For the film, see [[Mask (film)]].''\nA mask covers.\n== Empty ==\n{{stub}}\n"
        "== Sources ==\nCloth is one source.\n== See also ==\n* [[Veil]]\n=== More ===\nText.\n"
        "== Saites ==\n* [https://a.example A shop]\n* https://b.example"
    )
    assert (page.text, page.links) == ("A mask covers.\n\nSources\n\nCloth is one source.", ())
