"""Coverage-guided fuzzing of the document readers. Other options go to libFuzzer.

    pip install -e '.[fuzz]'
    python -m benchmarks.fuzz_readers -max_total_time=60

It stops at an exception, a broken invariant, a slow file or a leak, and saves the input as crash-*.
"""

import sys
from importlib import import_module
from pkgutil import iter_modules

import atheris

with atheris.instrument_imports(include=["linker.readers"]):
    from linker import readers

    for module in iter_modules(readers.__path__):
        import_module(f"{readers.__name__}.{module.name}")

# A bar parts the pieces that an edit keeps whole; a broken bar stands for a real one.
_SAMPLES = {
    "a.txt": "Fever.|\n|References|\n|1. Flu. |2020|\n|Appendix",
    "a.md": "# |Flu|\n\n|*|A|*| [|b|](c)|\n|## References|\n|- |`d`",
    "a.html": "<html>|<meta charset=|utf-8|>|<h1>|Flu|</h1>|<p>|A|<sup>|1|</sup>|<h2>|References|</h2>|B",
    "a.jsonl": '{|"id":|1|,|"text":|"Flu"|,|"spans":|[|[|0|,|3|]|]|,|"labels":|[]|,|"metadata":|{}|}|\n',
    "a.json": '{|"documents":|[|{|"id":|"1"|,|"passages":|[|{|"offset":|0|,|"infons":|{}|,|"text":|"Flu"'
    "|}|]|}|]|}",
    "cord.json": '{|"paper_id":|"1"|,|"metadata":|{|"title":|"Flu"|}|,|"body_text":|[|{|"text":|"A"|,'
    '|"section":|"B"|}|]|}',
    "a.csv": 'id|,|title|,|text|\n|1|,|Flu|,|"|A|"|\n',
    "pubmed.xml": "<PubmedArticleSet>|<PubmedArticle><MedlineCitation>|<PMID>1</PMID>|<Article>"
    "|<ArticleTitle>Flu</ArticleTitle>|<Abstract><AbstractText>|A|</AbstractText></Abstract>|</Article>"
    "|</MedlineCitation></PubmedArticle>|</PubmedArticleSet>",
    "jats.xml": "<article>|<body>|<sec>|<title>A</title>|<p>|Flu|<xref>1</xref>|</p>|</sec>|</body>"
    "|</article>",
    "bioc.xml": "<collection>|<document>|<id>1</id>|<passage>|<offset>|0|</offset>|<text>Flu</text>"
    "|</passage>|</document>|</collection>",
    "a.nbib": "PMID- |1|\n|TI  - |Flu|\n|AB  - |A|\n|      |B|\n",
    "a.ris": "TY  - |JOUR|\n|TI  - |Flu|\n|AB  - |A|\n|ER  - |\n",
    "a.pubtator": "1|¦t¦|Flu|\n|1|¦a¦|A|\n|1|\t|0|\t|3|\t|Flu|\t|Disease|\t|D1|\n",
    "a.ttl": "@prefix n: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .|\n|<urn:a>"
    '| a n:Context |;| n:isString |"Flu"| .|<urn:b>| n:referenceContext |<urn:a>|;| n:beginIndex |0|;'
    "| n:endIndex |3| .",
}
_ODD = ("null", "-1", "1e999", "9" * 30, "[]", "{}", '"\\ud800"', "²", "\r", "😷")
_DEFAULTS = ["-max_len=60", "-timeout=5", "-rss_limit_mb=1024"]


def read_one(data: bytes) -> None:
    """The first byte picks a sound file. Each further pair replaces one of its pieces, or adds to it."""
    name = [*_SAMPLES][sum(data[:1]) % len(_SAMPLES)]
    pieces = [piece.replace("¦", "|").encode() for piece in _SAMPLES[name].split("|")]
    stock = [b"", *pieces, *map(str.encode, _ODD)]
    for place, choice in zip(data[1::2], data[2::2], strict=False):
        new = bytes([choice]) if choice < 128 else stock[(choice - 128) % len(stock)]
        pieces[place % len(pieces)] = new if place < 128 else pieces[place % len(pieces)] + new
    complaints: list[readers.BadRecord] = []
    for document in readers.read_upload(name, b"".join(pieces), on_bad_record=complaints.append):
        document.text.encode()
        assert all(0 <= section.start <= section.end <= len(document.text) for section in document.sections)
    assert all("\n" not in str(complaint) for complaint in complaints)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *_DEFAULTS, *sys.argv[1:]], read_one)
    atheris.Fuzz()
