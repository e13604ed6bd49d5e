import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kb.errors import InputError
from linker.readers import ReadOptions, read_upload
from tests.pdfs import pdf_of

PUBMED = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-Jan</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle><i>E. coli</i> and CO<sub>2</sub></ArticleTitle>
<Abstract><AbstractText Label="AIM">IFN-&beta; in
  flu.</AbstractText><AbstractText Label="RESULTS">Fever.</AbstractText></Abstract></Article>
<CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList>
</MedlineCitation><PubmedData><ReferenceList><Reference><Citation>Measles. 1980</Citation>
<ArticleIdList><ArticleId IdType="doi">10.1/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>Vaccines</BookTitle></Book></BookDocument>
</PubmedBookArticle>
<DeleteCitation><PMID>13</PMID></DeleteCitation>
</PubmedArticleSet>"""
JATS = """<article xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/"><front><article-meta>
<article-id pub-id-type="pmc">77</article-id><title-group><article-title>On flu</article-title></title-group>
<abstract><p>Short.</p></abstract></article-meta></front>
<body><sec><title>Results</title><p>It was influenza<sup><xref ref-type="bibr">12</xref></sup> [<xref
ref-type="bibr">3</xref>].<inline-formula><tex-math>\\usepackage{x}</tex-math></inline-formula></p>
<table-wrap><table><tr><td>lung</td><td>cancer</td></tr></table></table-wrap></sec></body>
<back><ref-list><ref><element-citation><article-title>Measles</article-title><year>1980</year>
</element-citation></ref></ref-list></back></article>"""
MEDLINE = """
PMID- 21
DP  - 2019 Mar
TI  - Flu in\x20
      ferrets.
LID - 10.1/x [doi]
AB  - They had fever.

PMID- 22
TI  - No abstract.
"""
RIS = """Provider: A database

TY  - JOUR
T1  - Flu in ferrets.
N2  - They had
fever.
N2  - Again.
DO  - 10.1/x
ER  -
TY  - JOUR
TI  - No abstract.
ER  -\x20
"""
PAGE = """<!doctype html><title>On flu</title><meta name="citation_doi" content="10.1/x">
<style>p {}</style><nav>Home</nav><script>virus()</script>
<h1>On flu</h1><p>β <em>inter</em>feron &amp; lung<br>cancer<sup><a href="#1">1</a></sup></p><p hidden>x</p>
<h2>References</h2><h3>Books</h3><p>Measles.</p><h2>Appendix</h2><ul><li>lung<li>cancer</ul>
<ol class="references"><li>Polio</li></ol>End<footer>Terms</footer>"""


def read(name, content, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return list(read_upload(name, content, ReadOptions(**options)))


def parts(document):
    return [(section.name, document.text[section.start : section.end]) for section in document.sections]


def unlinked(document):
    return [document.text[one.start : one.end] for one in document.sections if not one.linked]


def test_pubmed_articles_and_books():
    article, book = read("p.xml.gz", gzip.compress(PUBMED.encode()), keep=["Year", "doi"])
    assert parts(article) == [
        ("title", "E. coli and CO2"),
        ("abstract: aim", "IFN-β in flu."),
        ("abstract: results", "Fever."),
    ]
    assert (article.id, article.metadata) == ("11", {"Year": "1998", "doi": None})
    assert (book.id, book.text) == ("12", "Vaccines")
    assert parts(read("p.xml", PUBMED, references=True)[0])[-1] == ("references", "Measles. 1980")


@pytest.mark.parametrize("rest", [b"", b"</PubmedBookArticle></PubmedArticleSet>"])
def test_the_whole_records_before_a_cut_or_fault_are_kept(rest):
    bad = []
    documents = list(
        read_upload("p.xml", PUBMED.encode().partition(b"Vaccines")[0] + rest, on_bad_record=bad.append)
    )
    assert ([one.id for one in documents], [(one.file, one.line) for one in bad]) == (["11"], [("p.xml", 13)])


def test_jats_keeps_words_apart_from_citations_and_cells():
    (paper,) = read("a.nxml", JATS)
    assert paper.id == "PMC77"
    assert parts(paper) == [
        ("title", "On flu"),
        ("abstract", "Short."),
        ("Results", "Results\n\nIt was influenza 12 [3].\n\nlung\n\ncancer"),
    ]
    assert parts(read("a.nxml", JATS, references=True)[0])[-1] == ("references", "Measles 1980")
    assert len(read("set.xml", f"<pmc-articleset>{JATS}{JATS}</pmc-articleset>")) == 2


def test_xml_fetches_nothing(tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    (tmp_path / "private").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY e "private">')
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/x"
        for doctype in (
            f'[<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]',
            f'[<!ENTITY e SYSTEM "{url}">]',
            f'[<!ENTITY % p SYSTEM "{(tmp_path / "own.dtd").as_uri()}"> %p;]',
            f'SYSTEM "{(tmp_path / "own.dtd").as_uri()}"',
            f'SYSTEM "{url}"',
        ):
            with pytest.raises(InputError, match="malformed"):
                read("a.xml", f"<!DOCTYPE article {doctype}><article><body><p>&e;</p></body></article>")
        server.shutdown()
    assert asked == []


def test_entities_do_not_grow_without_bound():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    with pytest.raises(InputError, match="malformed"):
        read("a.xml", f'<!DOCTYPE article [<!ENTITY e0 "flu">{entities}]><article>&e10;</article>')


def test_an_upload_does_not_unpack_without_bound():
    with pytest.raises(InputError, match="more than 100,000 bytes"):
        list(read_upload("a.txt.gz", gzip.compress(b"flu " * 100_000), max_bytes=100_000))


@pytest.mark.parametrize("name", ["set.nbib", "pubmed-set.txt"])
def test_medline(name):
    first, second = read(name, MEDLINE.replace("\n", "\r\n"), keep=["doi", "DP"])
    assert parts(first) == [("title", "Flu in ferrets."), ("abstract", "They had fever.")]
    assert (first.id, first.metadata) == ("21", {"doi": "10.1/x", "DP": "2019 Mar"})
    assert (second.id, second.text) == ("22", "No abstract.")


@pytest.mark.parametrize("name", ["a.ris", "a.txt"])
def test_ris(name):
    first, second = read(name, "\ufeff" + RIS)
    assert (first.id, first.text) == ("10.1/x", "Flu in ferrets.\n\nThey had fever. Again.")
    assert (second.id, second.text) == (f"{name}#2", "No abstract.")


def test_a_ris_record_without_its_end_spoils_only_itself():
    bad = []
    (document,) = read_upload("a.ris", RIS.replace("ER  -\n", "").encode(), on_bad_record=bad.append)
    assert (document.text, [one.line for one in bad]) == ("No abstract.", [3])


@pytest.mark.parametrize("indent", [None, 2])
def test_cord19(indent):
    paper = {
        "paper_id": "abc",
        "metadata": {"title": "On flu"},
        "abstract": [{"text": "Short."}],
        "body_text": [{"text": "One.", "section": "Results"}, {"text": "Two.", "section": "Results"}],
        "ref_entries": {"FIGREF0": {"text": "A ferret."}},
        "bib_entries": {"BIBREF0": {"title": "Measles"}},
    }
    (document,) = read("abc.json", json.dumps(paper, indent=indent))
    assert document.id == "abc"
    assert parts(document) == [
        ("title", "On flu"),
        ("abstract", "Short."),
        ("Results", "One.\n\nTwo."),
        ("captions", "A ferret."),
    ]


def test_html_is_the_visible_text_with_its_references_set_apart():
    (page,) = read("a.html", PAGE)
    assert page.id == "10.1/x"
    assert parts(page)[0] == ("On flu", "On flu\n\nβ interferon & lung cancer 1")
    assert unlinked(page) == ["References\n\nBooks\n\nMeasles.", "Polio"]
    assert page.text.endswith("Appendix\n\nlung\n\ncancer\n\nPolio\n\nEnd")
    assert unlinked(read("a.html", PAGE, references=True)[0]) == []


def test_html_in_the_encoding_that_it_declares():
    assert read("a.html", '<meta charset="windows-1252"><p>Sjögren'.encode("cp1252"))[0].text == "Sjögren"


def test_markdown_loses_its_markup_and_addresses():
    text = "---\ntitle: 'On flu'\ntags:\n  - x\n---\n"
    text += "*E. coli* [fever](http://x.test/virus)\n\n## References\n1. Polio"
    (document,) = read("a.md", text)
    assert document.text == "On flu\n\nE. coli fever\n\nReferences\n\nPolio"
    assert unlinked(document) == ["References\n\nPolio"]


def test_text_is_kept_exactly_and_only_a_list_of_works_counts_as_references():
    text = "Flu.\r\nReferences\r\n1. Measles, 1980.\r\nAppendix A\r\nPolio"
    (document,) = read("a.txt", text)
    assert (document.text, unlinked(document)) == (text, ["References\r\n1. Measles, 1980.\r\n"])
    assert unlinked(read("a.txt", "Reference:\nnormal range of insulin")[0]) == []


def test_in_a_pdf_broken_words_link_and_running_heads_and_references_do_not(starter):
    bodies = [
        "On ferrets\nA study\nby us\nThey caught influ-\nenza and then pneu-",
        "monia, as the tuber-\nculosis ward saw. It treats\ntuberculosis.",
        "References\n1. Fever. 1980.",
    ]
    pages = [f"{body}\nJournal of Malaria, page {number}" for number, body in enumerate(bodies)]
    (document,) = read("a.pdf", pdf_of(*pages))
    assert "the tuberculosis ward" in document.text
    linked = [mention.concept.id for mention in starter.link(document, fast=True).mentions]
    assert linked == ["Influenza", "Pneumonia", "Tuberculosis", "Tuberculosis"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf_of(""), "Run OCR"),
        ("cut.pdf", b"%PDF-1.4", "whole PDF"),
        ("a.docx", b"PK\3\4\0\0\xff", "not text"),
        ("a.txt", "Sjögren".encode("cp1252"), "--encoding"),
        ("a.xml", b"<notes/>", "<notes> is not the root"),
        ("a.pdf", b"", "empty"),
        ("a.ris", RIS.replace("-\nTY  - JOUR", "-").encode(), "after this one"),
        ("a.nbib", MEDLINE.replace("PMID- 22", "").encode(), "after this one"),
        ("a.ris", b"Flu", "No line begins"),
        ("a.txt.gz", gzip.compress(b"flu " * 99, mtime=0)[:-9], "ends early"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        read(name, content)


@pytest.mark.parametrize("separator", [" - ", " \u2013 ", "\xa0\xa0-\xa0"])
def test_a_retyped_ris_tag_loses_no_text(separator):
    record = f"TY  - JOUR\nTI{separator}Flu\nAB{separator}It is\nUK - wide.\nER  - \n"
    [document] = read_upload("refs.ris", record.encode())
    assert document.text == "Flu\n\nIt is UK - wide."


@pytest.mark.parametrize("line", ["T1 - weighted scans", "N2 \u2013 stage tumours"])
def test_a_line_of_a_sound_ris_record_is_not_taken_for_a_retyped_tag(line):
    record = f"TY  - JOUR\nTI  - Flu\nAB  - We saw\n{line}\nER  - \n"
    [document] = read_upload("refs.ris", record.encode())
    assert document.text == f"Flu\n\nWe saw {line}"
