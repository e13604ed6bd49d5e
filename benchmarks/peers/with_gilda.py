"""Gilda with a custom grounder. Titles are names, the rest synonyms, and the most linked sense wins a tie."""

from pathlib import Path

from gilda import Grounder, Term
from gilda.ner import annotate
from gilda.process import normalize
from gilda.term import dump_terms
from shapes import Json, Link, most_linked_last

_TERMS = "terms.tsv.gz"


def build(folder: Path, lesson: Json) -> None:
    titles = [names[0][0] for names in lesson["concepts"]]
    terms = [
        Term(normalize(name), name, "KB", str(n), titles[n], "name" if is_title else "synonym", "kb")
        for name, n, is_title in reversed(most_linked_last(lesson))
        if normalize(name).strip()
    ]
    dump_terms(terms, folder / _TERMS)


def load(folder: Path) -> Link:
    grounder = Grounder(folder / _TERMS)
    # Its disambiguation models know only its own ids, and would be downloaded.
    grounder.gilda_disambiguators, grounder.adeft_disambiguators = {}, {}
    return lambda document: [
        (found.start, found.end, int(found.matches[0].term.id))
        for found in annotate(document["text"], grounder=grounder)
    ]
