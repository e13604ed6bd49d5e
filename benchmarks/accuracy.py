"""Scores the linker on annotated abstracts beside its peers, and its abbreviations and calibration.

    python -m benchmarks.accuracy --data DIR --kb KB [--minutes N] [--only PART]...

Only development splits are scored. The peers get KB's names; their models and answers are kept in .servers/.
"""

import argparse
import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.peers.environments import spacy_model
from benchmarks.peers.models import FLASHTEXT, GILDA, MEDCAT, SCISPACY, Model, Names, names_in
from benchmarks.tables import header, note, row, shares
from linker.document import Document, LinkOptions, Mention, Method
from linker.evaluation.linking import Scope, Tally
from linker.evaluation.scores import Scores, calibration_error
from linker.learning.counting import without
from linker.learning.texts import UNKNOWN, first_of, lot, wiki_texts
from linker.pipeline import RANKER, Linker
from linker.ranking.compiled import Compiled
from linker.readers import read_annotated
from linker.resolving.block import mentions_in
from linker.spotting.abbreviations import definitions

_HELD_OUT_FROM_LOT = 0.9
_CALIBRATION_CHARACTERS = 600_000
_QUICK_DOCUMENTS, _QUICK_CONCEPTS = 10, 300
_DISEASES = ("disease", "Mental Disorders")

System = Callable[[Sequence[Document]], Sequence[Sequence[Mention]]]


class Corpus(NamedTuple):
    name: str
    path: str
    gold_types: Sequence[str]

    def file(self, data: Path, split: str) -> Path:
        return data / self.path.format(split)


_CORPORA = (
    Corpus("BC5CDR", "linking/bc5cdr-{}.pubtator.gz", ["Disease"]),
    Corpus("NCBI Disease", "linking/ncbi-disease-{}.pubtator", []),
)


def _linker(kb: conceptary.KnowledgeBase) -> Linker:
    return kb._live_linker().current()


def _modes(linker: Linker) -> Iterator[tuple[str, LinkOptions]]:
    yield "Conceptary, `--fast`", LinkOptions(fast=True)
    has_tagger = linker.pin(LinkOptions()).model != RANKER
    yield f"Conceptary, {'with its' if has_tagger else 'default, with no'} tagger", LinkOptions()


def _ours(linker: Linker, options: LinkOptions) -> System:
    return lambda documents: [linked.mentions for linked in linker.link(documents, options)]


def _theirs(linker: Linker, model: Model) -> System:
    concept = linker.generation.concept
    return lambda documents: [
        [Mention(start, end, one.text[start:end], 1, Method.MAJORITY, concept(n)) for start, end, n in found]
        for one, found in zip(documents, model.mentions(documents), strict=True)
    ]


class Accuracy:
    def __init__(self, options: argparse.Namespace) -> None:
        self._data, self._quick, self._minutes = options.data, options.quick, options.minutes
        self._linker = _linker(conceptary.open(options.kb))
        self._most = _QUICK_DOCUMENTS if options.quick else None

    def unlabelled(self) -> None:
        distinct = len({name for names in self._names for name, _ in names})
        note(
            f"With no labels. The peers have the same {distinct:,} names. A prediction counts when it is a "
            "disease or mental disorder with a MeSH id, and is right when span and id match. "
            "Every gold disease mention counts."
        )
        texts = [one.text for corpus in _CORPORA for one in conceptary.read(corpus.file(self._data, "train"))]
        training = {"texts": texts[: self._most], "vectors": str(spacy_model("en_core_web_md"))}
        peers = {str(peer): Model(peer, self._names) for peer in (FLASHTEXT, GILDA, MEDCAT)}
        peers[f"{MEDCAT}, trained unsupervised on the train splits"] = Model(MEDCAT, self._names, **training)
        self._compare(peers, gold_spans=False)

    def spans(self) -> None:
        note("The same, with the gold spans given.")
        self._compare({str(SCISPACY): Model(SCISPACY, self._names)}, gold_spans=True)

    def labelled(self) -> None:
        note("With MEDIC as the whole knowledge base. Every prediction counts.")
        header("corpus", "labels", "system", "P", "R", "F1", labels=3)
        with inputs.scratch() as folder:
            conceptary.build(folder / "medic", vocabularies=[self._data / inputs.MEDIC])
            for corpus in _CORPORA[-1:] if self._quick else _CORPORA:
                with inputs.copy_of(folder / "medic") as copy:
                    self._with_labels(conceptary.open(copy), corpus)

    def abbreviations(self) -> None:
        gold, found = set(), set()
        for number, (text, pairs) in enumerate(_ab3p(self._data / "linking/ab3p-first-half.txt")):
            gold |= {(number, short.lower(), long.lower()) for short, long in pairs}
            found |= {
                (number, one.short.lower(), text[one.long_start : one.long_end].lower())
                for one in definitions(text)
            }
        header("abbreviations", "gold pairs", "P", "R", "F1")
        row("Ab3P, first half", len(gold), *_cells(Scores.of(len(gold & found), len(found), len(gold))))

    def calibration(self) -> None:
        linker, generation = self._linker, self._linker.generation
        titles = sorted(
            (t for t in generation.store.article_titles() if lot(t) > _HELD_OUT_FROM_LOT), key=lot
        )
        # From the highest lot down, as training holds them out.
        characters = _CALIBRATION_CHARACTERS // (30 if self._quick else 1)
        texts = first_of(wiki_texts(generation.store, reversed(titles)), characters)
        evidence = without(linker.evidence, Compiled(generation.path).folder, texts).without_heirs()
        targets = [{(s, e): n for s, e, n in text.links.tolist() if n != UNKNOWN} for text in texts]
        documents = [Document(text.text, spans=[*of]) for text, of in zip(texts, targets, strict=True)]
        note(
            f"The editors' {sum(map(len, targets)):,} links on {len(texts)} held-out pages, with the spans "
            "given and those pages' counts taken out. The names that only they use stay in the lexicon."
        )
        header("system", "linked", "mean score", "right", "calibration error")
        for name, options in _modes(linker):
            means = linker.means(LinkOptions(fast=options.fast, min_score=0))
            linked = mentions_in(documents, dataclasses.replace(means, evidence=evidence))
            judged = [
                (mention.score, generation.find(mention.concept.id) == of[mention.start, mention.end])
                for mentions, of in zip(linked, targets, strict=True)
                for mention in mentions
                if mention.concept
            ]
            scores, is_right = zip(*judged, strict=True)
            averages = (sum(values) / len(judged) for values in (scores, is_right))
            row(name, f"{len(judged):,}", *shares(*averages, calibration_error(scores, is_right)))

    @cached_property
    def _names(self) -> Names:
        return names_in(self._linker.generation.store)[: _QUICK_CONCEPTS if self._quick else None]

    def _compare(self, peers: dict[str, Model], gold_spans: bool) -> None:
        linker = self._linker
        systems = {name: _theirs(linker, model) for name, model in peers.items()}
        systems |= {name: _ours(linker, options) for name, options in _modes(linker)}
        header("system", *(cell for corpus in _CORPORA for cell in (f"{corpus.name} dev P", "R", "F1")))
        scopes = [(corpus, Scope(_DISEASES, ["mesh"], corpus.gold_types)) for corpus in _CORPORA]
        for name, system in systems.items():
            row(name, *(cell for of in scopes for cell in self._scored(linker, system, *of, gold_spans)))

    def _with_labels(self, kb: conceptary.KnowledgeBase, corpus: Corpus) -> None:
        def score(labels: str, modes: slice) -> None:
            linker, scope = _linker(kb), Scope(gold_types=corpus.gold_types)
            for name, options in [*_modes(linker)][modes]:
                row(corpus.name, labels, name, *self._scored(linker, _ours(linker, options), corpus, scope))

        score("none", slice(1))
        kb.learn_labelled([corpus.file(self._data, "train")])
        score("train split", slice(2))
        if self._minutes:
            kb.train(inputs.MINILM, minutes=self._minutes, epochs=50, force=True)
            score(f"train split, MiniLM for {self._minutes:g} minutes", slice(1, 2))

    def _scored(
        self, linker: Linker, system: System, corpus: Corpus, scope: Scope, gold_spans: bool = False
    ) -> list[str]:
        items, tally = [*read_annotated([corpus.file(self._data, "dev")])][: self._most], Tally(linker, scope)
        documents = [tally.with_gold_spans(item) if gold_spans else item.document for item in items]
        for item, mentions in zip(items, system(documents), strict=True):
            tally.add(item, mentions)
        return _cells(tally.report("").mentions)


def _cells(scores: Scores) -> list[str]:
    return shares(scores.precision, scores.recall, scores.f1)


def _ab3p(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """A record is an id, lines of text, and indented lines of `short|long`."""
    for record in re.split(r"\n\n+(?=\d+\n)", path.read_text(encoding="latin-1")):
        _, *lines = (line for line in record.split("\n") if not line.startswith("//"))
        pairs = [line for line in lines if line.startswith("  ") and "|" in line]
        text = "\n".join(line for line in lines if line not in pairs)
        yield text, [[part.strip() for part in pair.split("|")[:2]] for pair in pairs]


def main() -> None:
    parts = ["unlabelled", "spans", "labelled", "abbreviations", "calibration"]
    parser = parser_for(__doc__, quick=True)
    parser.add_argument("--minutes", type=float, default=0, help="also trains MiniLM on each train split")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    accuracy = Accuracy(options)
    for part in options.only or parts:
        getattr(accuracy, part)()


if __name__ == "__main__":
    main()
