"""Links one block of text: spot, score, decide, and settle the overlaps."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kb.concept import Concept
from linker.arrays import Array, Table, places
from linker.document import Candidate, Document, LinkOptions, Mention, Method
from linker.ranking.candidates import Candidates, overriding, plausible_spans
from linker.ranking.evidence import Evidence
from linker.ranking.ranker import Ranker
from linker.ranking.unlisted import NamedLike
from linker.resolving.constraints import Corrections, TypeFilter
from linker.resolving.deciding import SOLID, decide, standing
from linker.resolving.defined import Abbreviations, Glossaries, Meaning
from linker.resolving.explaining import why
from linker.resolving.pieces import Piece, blocks
from linker.resolving.scoring import Scored, scored
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens

DEFAULT_MIN_SCORE = 0.4

_METHODS = list(Method)
_MAJORITY, _RANKER, _TAGGER, _ABBREVIATION, _CORRECTION = range(len(_METHODS))
_UNLISTED_BLOCKS = 0.5
_SAME_LONG_FORM = 0.9
_YIELDING = 1.0
"""The rank of a likely mention that cannot block. Unlikely ones rank below it, by their scores."""
_LEAST_LISTED = 0.001


class Refiner(Protocol):
    def refine(
        self, first: Scored, rescore: Callable[[Spans], Scored], is_certain: Array, is_free: Array
    ) -> Scored:
        """Adds its say to `first`. `rescore` puts further spans after those of `first`, and scores all.

        A text is free when the caller has not given its spans.
        """


@dataclass(frozen=True)
class Means:
    """What a call links with."""

    evidence: Evidence
    ranker: Ranker
    concept: Callable[[int], Concept]
    named_like: NamedLike | None
    tagger: Refiner | None
    types: TypeFilter | None
    corrections: Corrections | None
    options: LinkOptions
    reads_abbreviations: bool = True


@dataclass(frozen=True)
class _Verdicts(Table):
    """A row for each span."""

    concepts: Array
    scores: Array
    mentions: Array
    ranks: Array
    """Of two spans that overlap, that of the higher rank stands."""
    methods: Array
    winners: Array
    """The candidate that won; for an abbreviation, the number of its use."""


def mentions_in(documents: Sequence[Document], means: Means) -> list[list[Mention]]:
    mentions: list[list[Mention]] = [[] for _ in documents]
    glossaries: Glossaries = defaultdict(dict)
    for pieces in blocks(documents):
        for piece, found in _Block(pieces, means, glossaries).mentions():
            mentions[piece.document] += found
    return mentions


class _Block:
    def __init__(self, pieces: Sequence[Piece], means: Means, glossaries: Glossaries) -> None:
        self._pieces, self._means = pieces, means
        self._tokens = tokens = Tokens([piece.text for piece in pieces], means.evidence.lexicon.words)
        self._is_free = np.array([*(piece.given is None for piece in pieces), False])
        shifts = tokens.text_starts.tolist()
        self._given = self._spans_at(
            [
                (shift + start, shift + end)
                for piece, shift in zip(pieces, shifts, strict=False)
                for start, end in piece.given or ()
            ]
        )
        abbreviations = Abbreviations(pieces if means.reads_abbreviations else [], tokens)
        long_forms = self._spans_at(abbreviations.long_forms)
        self._score(long_forms)

        meanings = self._meanings(long_forms)
        self._uses = abbreviations.uses(meanings, glossaries)
        if self._uses:
            _, concepts, scores = map(np.array, zip(*(meaning for _, _, meaning in self._uses), strict=True))
            self._overrule(self._spans_at([use[:2] for use in self._uses]), concepts, scores, _ABBREVIATION)
        if means.corrections:
            self._correct(*means.corrections.find(tokens))

    def mentions(self) -> Iterator[tuple[Piece, list[Mention]]]:
        options, tokens = self._means.options, self._tokens
        least = DEFAULT_MIN_SCORE if options.min_score is None else options.min_score
        is_linked = (self._verdicts.scores.round(3) >= least) & (self._verdicts.concepts >= 0)
        is_solid = self._verdicts.mentions >= SOLID
        is_free = self._is_free[tokens.text_numbers[self._spans.firsts]]
        rows = standing(self._spans, self._verdicts.ranks, np.flatnonzero(is_free & (is_linked | is_solid)))
        rows = rows[is_linked[rows] | options.unlinked]
        spans = self._spans.take(rows)
        if len(self._given):
            spans, rows = (
                Spans.joined([spans, self._given]),
                np.concatenate([rows, self._rows_of(self._given)]),
            )
            order = np.argsort(spans.starts)
            spans, rows = spans.take(order), rows[order]

        verdicts, linked = self._verdicts.take(rows), is_linked[rows]
        pieces = tokens.text_starts.searchsorted(spans.starts, "right") - 1
        shifts = (np.array([piece.offset for piece in self._pieces]) - tokens.text_starts[:-1])[pieces]
        concept = self._means.concept
        columns = [
            (spans.starts + shifts).tolist(),
            (spans.ends + shifts).tolist(),
            spans.texts(tokens),
            np.where(linked, verdicts.scores, verdicts.mentions - verdicts.scores).round(3).tolist(),
            [_METHODS[method] for method in verdicts.methods.tolist()],
            [
                concept(number) if number >= 0 else None
                for number in np.where(linked, verdicts.concepts, -1).tolist()
            ],
        ]
        if options.explain:
            columns += zip(*map(self._explanation, rows.tolist(), linked.tolist()), strict=True)
        found = list(map(Mention, *columns))
        edges = pieces.searchsorted(np.arange(len(self._pieces) + 1)).tolist()
        return (
            (piece, found[edges[number] : edges[number + 1]]) for number, piece in enumerate(self._pieces)
        )

    def _spans_at(self, ranges: Array | list[tuple[int, int]]) -> Spans:
        starts, ends = np.array(ranges, np.int64).reshape(-1, 2).T
        return Spans.of_characters(self._tokens, starts, ends, self._means.evidence.lexicon)

    def _score(self, long_forms: Spans) -> None:
        means, tokens = self._means, self._tokens
        certain = Spans.joined([long_forms, self._given])
        spans = overriding(plausible_spans(means.evidence, tokens), certain)
        candidates = Candidates.of(means.evidence, tokens, spans, means.named_like)
        is_certain = np.arange(len(spans)) >= len(spans) - len(certain)
        # A long form that is merely like a name is unknown: DCC, "deleted in colorectal cancer", is a gene.
        is_long_form = is_certain & (np.arange(len(spans)) < len(spans) - len(self._given))
        candidates = candidates.take(
            ~is_long_form[candidates.spans] | (candidates.similarities >= _SAME_LONG_FORM)
        )
        self._scored = scored(means.evidence, means.ranker, tokens, spans, candidates)

        def rescore(more: Spans) -> Scored:
            further = Candidates.of(means.evidence, tokens, more, means.named_like)
            further.spans[:] += len(spans)
            both = Spans.joined([spans, more]), Candidates.joined([candidates, further])
            return scored(means.evidence, means.ranker, tokens, *both)

        if means.tagger:
            self._scored = means.tagger.refine(self._scored, rescore, is_certain, self._is_free)
        self._spans = self._scored.spans
        is_certain = np.pad(is_certain, (0, len(self._spans) - len(spans)))
        self._concepts = means.evidence.traits.heirs[self._scored.candidates.concepts]
        decisions = decide(self._scored, self._concepts, is_certain, self._allowed(self._concepts))
        self._probabilities = decisions.probabilities
        by_majority = np.append(self._scored.has_majority, False)[decisions.winners]
        methods = np.where(by_majority, _MAJORITY, np.where(self._scored.is_tagged, _TAGGER, _RANKER))
        can_block = self._scored.candidates.can_block(self._spans.forms(tokens)) | (
            decisions.scores >= _UNLISTED_BLOCKS
        )
        ranks = np.where(decisions.mentions >= SOLID, _YIELDING + can_block, decisions.scores)
        self._verdicts = _Verdicts(
            decisions.concepts, decisions.scores, decisions.mentions, ranks, methods, decisions.winners
        )

    def _allowed(self, concepts: Array) -> Array:
        return self._means.types.allows(concepts) if self._means.types else np.ones(len(concepts), bool)

    def _rows_of(self, spans: Spans) -> Array:
        """The row of the last span with the same characters."""
        ranges = self._spans.ranges
        order = np.argsort(ranges, kind="stable")
        rows: Array = order[ranges[order].searchsorted(spans.ranges, "right") - 1]
        return rows

    def _meanings(self, long_forms: Spans) -> list[Meaning]:
        if not len(long_forms):
            return []
        verdicts = self._verdicts.take(self._rows_of(long_forms))
        concepts, scores = verdicts.concepts, verdicts.scores
        if self._means.corrections:
            corrected, pinned = self._means.corrections.find(self._tokens)
            order = np.argsort(corrected.extents)
            found = places(corrected.extents[order], long_forms.extents)
            pinned = np.append(np.where(self._allowed(pinned), pinned, -1)[order], -1)[found]
            concepts, scores = (
                np.where(found >= 0, pinned, concepts),
                np.where(found >= 0, pinned >= 0, scores),
            )
        return list(map(Meaning, long_forms.texts(self._tokens), concepts.tolist(), scores.tolist()))

    def _correct(self, spans: Spans, concepts: Array) -> None:
        mentions = (concepts >= 0) * 1.0
        concepts = np.where(self._allowed(concepts), concepts, -1)
        self._overrule(spans, concepts, (concepts >= 0) * 1.0, _CORRECTION, mentions)

    def _overrule(
        self, spans: Spans, concepts: Array, scores: Array, method: int, mentions: Array | float = 1.0
    ) -> None:
        """These spans silence all earlier ones with the same characters."""
        silenced = np.isin(self._spans.ranges, spans.ranges)
        self._verdicts.concepts[silenced] = -1
        self._verdicts.mentions[silenced] = 0
        count = len(spans)
        added = _Verdicts(
            concepts,
            scores,
            np.broadcast_to(mentions, count),
            np.full(count, _YIELDING + 1),
            np.full(count, method),
            np.arange(count),
        )
        self._spans, self._verdicts = (
            Spans.joined([self._spans, spans]),
            _Verdicts.joined([self._verdicts, added]),
        )

    def _explanation(self, row: int, is_linked: bool) -> tuple[list[Candidate], str]:
        method, winner = _METHODS[self._verdicts.methods[row]], int(self._verdicts.winners[row])
        if method is Method.CORRECTION:
            return [], "A correction rules on this name."
        if method is Method.ABBREVIATION:
            return [], f"The document defines it as “{self._uses[winner][2].long_form}”."
        rows = slice(*self._scored.candidates.spans.searchsorted([row, row + 1]))
        scores = dict(zip(self._concepts[rows].tolist(), self._probabilities[rows].tolist(), strict=True))
        others = [
            Candidate(self._means.concept(concept), round(score, 3))
            for concept, score in sorted(scores.items(), key=lambda item: -item[1])
            if concept >= 0
            and score >= _LEAST_LISTED
            and not (is_linked and concept == self._concepts[winner])
        ]
        if not is_linked:
            return others, "No concept scores enough."
        return others, why(self._means.evidence, self._scored, winner, method, self._means.concept)
