"""Measures corpus search on MED and SciFact, on each half of their queries.

    python -m benchmarks.retrieval --data DIR --kb KB

The knowledge base is only read. Settings were chosen on the development halves.
"""

import ast
import csv
import io
import re
import statistics
import tarfile
import zipfile
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import conceptary
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row, shares
from conceptary import Document

HALVES = ("development", "held-out")


class Collection(NamedTuple):
    documents: list[Document]
    queries: list[Document]
    judgements: dict[str, dict[str, int]]

    def half(self, name: str) -> dict[str, dict[str, int]]:
        """A claim and its negation cite the same document, so they stay in one half."""
        first = {query: min(map(int, relevant)) for query, relevant in self.judgements.items()}
        chosen = set(sorted(set(first.values()))[HALVES.index(name) :: 2])
        return {query: relevant for query, relevant in self.judgements.items() if first[query] in chosen}


def med(data: Path) -> Collection:
    with tarfile.open(data / "retrieval/med.tar.gz") as archive:
        files = {member.name: archive.extractfile(member).read().decode() for member in archive}

    def records(name: str) -> list[Document]:
        found = re.findall(r"^\.I (\d+)\s+\.W(.*?)(?=^\.I |\Z)", files[name], re.DOTALL | re.MULTILINE)
        return [Document(" ".join(text.split()), id_) for id_, text in found]

    judgements: dict[str, dict[str, int]] = {}
    for query, _, document, _ in map(str.split, files["MED.REL"].splitlines()):
        judgements.setdefault(query, {})[document] = 1
    return Collection(records("MED.ALL"), records("MED.QRY"), judgements)


def scifact(data: Path) -> Collection:
    with zipfile.ZipFile(data / "retrieval/scifact.zip") as archive:
        papers, train, validation = (
            list(csv.DictReader(io.StringIO(archive.read(f"{name}.csv").decode())))
            for name in ("corpus_train", "claims_train", "claims_validation")
        )
    claims = {claim["id"]: claim for claim in train + validation}
    return Collection(
        [Document(f"{one['title']}\n\n{_sentences(one['abstract'])}", one["doc_id"]) for one in papers],
        [Document(claim["claim"], id_) for id_, claim in claims.items()],
        {id_: dict.fromkeys(re.findall(r"\d+", claim["cited_doc_ids"]), 1) for id_, claim in claims.items()},
    )


def _sentences(array: str) -> str:
    """From the way NumPy prints an array of strings."""
    quoted = re.findall(r"'(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\"", array)
    return " ".join(" ".join(map(ast.literal_eval, quoted)).split())


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    kb, reports = conceptary.open(arguments.kb), {}
    for name, collection in {"MED": med(arguments.data), "SciFact": scifact(arguments.data)}.items():
        report = kb.eval_retrieval(collection.documents, collection.queries, collection.judgements)
        reports[name] = collection, report
    for half in HALVES:
        sizes = " and ".join(f"{len(one.half(half))} of {name}" for name, (one, _) in reports.items())
        note(f"The {half} queries: {sizes}.")
        header("Method", *(one for name in reports for one in (f"{name} MAP", "P@10", "nDCG@10")), "Mean MAP")
        for place, method in enumerate(run.method for run in report.runs):
            means = [_means(one.runs[place].by_query, of.half(half)) for of, one in reports.values()]
            row(method, *shares(*chain(*means), statistics.mean(own[0] for own in means)))


def _means(by_query: dict, queries: dict) -> list[float]:
    return [statistics.mean(values) for values in zip(*(by_query[query] for query in queries), strict=True)]


if __name__ == "__main__":
    main()
