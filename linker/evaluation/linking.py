"""Scores the linker on annotated documents, and sorts its errors by kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec

from kb.errors import InputError
from kb.progress import Progress
from kb.suggestions import did_you_mean
from linker.document import Document, LinkOptions, Mention
from linker.evaluation.scores import Scores
from linker.pipeline import Linker
from linker.readers import AnnotatedDocument, Annotation, read_annotated
from linker.references import References

_DOCUMENTS_A_BATCH = 50
_CONTEXT = 40


class ErrorKind(StrEnum):
    MISSED = "missed"
    SPURIOUS = "spurious"
    WRONG_SPAN = "wrong span"
    WRONG_CONCEPT = "wrong concept"
    NOT_IN_KB = "not in the KB"


class LinkingError(msgspec.Struct, frozen=True):
    kind: ErrorKind
    document: str | None
    start: int
    end: int
    text: str
    gold: Sequence[str]
    gold_concepts: list[str]
    linked: list[str]
    """What the linker made of this stretch of text, as `text=concept`."""
    context: str


class TypeRecall(msgspec.Struct, frozen=True):
    gold: int
    right: int


class LinkingReport(msgspec.Struct, frozen=True):
    generation: str
    model: str
    documents: int
    gold: int
    predicted: int
    mentions: Scores
    """Right is the same span and the same concept."""
    spans: Scores
    """Right is the same span."""
    identifiers: Scores
    """Right is the same concept anywhere in the document."""
    by_type: dict[str, TypeRecall]
    error_counts: dict[ErrorKind, int]
    errors: list[LinkingError]


class Scope(msgspec.Struct, frozen=True):
    """Which mentions are scored. The linker itself is not told."""

    types: Sequence[str] = ()
    """A prediction counts when its concept has one of these types, or a subtype."""
    schemes: Sequence[str] = ()
    """A prediction counts when its concept has an identifier in one of these schemes."""
    gold_types: Sequence[str] = ()
    """An annotation counts when its type starts with one of these."""


def evaluate_linking(
    linker: Linker,
    gold: Sequence[Path],
    scope: Scope,
    options: LinkOptions,
    gold_spans: bool,
    progress: Progress,
) -> LinkingReport:
    """With `gold_spans` the linker is given the spans, and only chooses their concepts."""
    annotated = list(read_annotated(gold))
    _check_gold_types(annotated, scope)
    tally = Tally(linker, scope)
    progress.stage("Linking")
    for start in range(0, len(annotated), _DOCUMENTS_A_BATCH):
        batch = annotated[start : start + _DOCUMENTS_A_BATCH]
        documents = [tally.with_gold_spans(item) if gold_spans else item.document for item in batch]
        for item, linked in zip(batch, linker.link(documents, options), strict=True):
            tally.add(item, linked.mentions)
        progress.advance((start + len(batch)) / len(annotated))
    return tally.report(linker.pin(options).model)


def _check_gold_types(annotated: list[AnnotatedDocument], scope: Scope) -> None:
    known = sorted({annotation.type for item in annotated for annotation in item.annotations})
    for wanted in scope.gold_types:
        if not any(type_.lower().startswith(wanted.lower()) for type_ in known):
            advice = did_you_mean(wanted, known) or f" It has {', '.join(map(repr, known[:12]))}."
            raise InputError(f"The gold has no annotation of type {wanted!r}.{advice}")


class Tally:
    """Takes any linker's mentions of this knowledge base's concepts."""

    def __init__(self, linker: Linker, scope: Scope) -> None:
        self._generation = linker.generation
        self._store = store = linker.generation.store
        self._references = References(store)
        self._types = store.types.resolve(scope.types)
        self._schemes = {store.properties.get(scheme.lower(), scheme.lower()) for scheme in scope.schemes}
        self._gold_types = tuple(type_.lower() for type_ in scope.gold_types) or ("",)
        self._is_in_scope = cache(self._look_up_scope)
        self._counts: Counter[str] = Counter()
        self._gold_by_type: Counter[str] = Counter()
        self._right_by_type: Counter[str] = Counter()
        self._errors: list[LinkingError] = []

    def with_gold_spans(self, item: AnnotatedDocument) -> Document:
        spans: list[tuple[int, int]] = []
        for annotation in self._gold(item):
            if not spans or spans[-1][1] <= annotation.start:
                spans.append((annotation.start, annotation.end))
        return msgspec.structs.replace(item.document, spans=spans)

    def add(self, item: AnnotatedDocument, mentions: Sequence[Mention]) -> None:
        gold = self._gold(item)
        predicted = {
            (m.start, m.end): m.concept.id for m in mentions if m.concept and self._is_in_scope(m.concept.id)
        }
        right = [a for a in gold if predicted.get((a.start, a.end)) in self._ids(a)]
        self._gold_by_type.update(annotation.type for annotation in gold)
        self._right_by_type.update(annotation.type for annotation in right)
        meanings = {frozenset(self._ids(annotation) or annotation.references) for annotation in gold} - {
            frozenset()
        }
        found = {meaning for meaning in meanings if not meaning.isdisjoint(predicted.values())}
        self._counts.update(
            documents=1,
            predicted=len(predicted),
            right_spans=sum((annotation.start, annotation.end) in predicted for annotation in gold),
            meanings=len(meanings),
            found_meanings=len(found),
            other_meanings=len(set(predicted.values()).difference(*meanings)),
        )
        self._errors += self._errors_in(
            item.document, [a for a in gold if a not in right], gold, predicted, mentions
        )

    def report(self, model: str) -> LinkingReport:
        counts, gold, found = self._counts, self._gold_by_type.total(), self._counts["found_meanings"]
        kinds = Counter(error.kind for error in self._errors)
        repeats = Counter((error.kind, error.text.lower()) for error in self._errors)
        order = list(ErrorKind)
        return LinkingReport(
            self._generation.entry.name,
            model,
            counts["documents"],
            gold,
            counts["predicted"],
            Scores.of(self._right_by_type.total(), counts["predicted"], gold),
            Scores.of(counts["right_spans"], counts["predicted"], gold),
            Scores.of(found, found + counts["other_meanings"], counts["meanings"]),
            {
                type_: TypeRecall(count, self._right_by_type[type_])
                for type_, count in self._gold_by_type.most_common()
            },
            {kind: kinds[kind] for kind in order},
            sorted(
                self._errors,
                key=lambda e: (order.index(e.kind), -repeats[e.kind, e.text.lower()], e.text.lower()),
            ),
        )

    def _gold(self, item: AnnotatedDocument) -> list[Annotation]:
        """One for each span."""
        wanted = (
            a for a in item.annotations if a.start < a.end and a.type.lower().startswith(self._gold_types)
        )
        return [annotation for _, annotation in sorted({(a.start, a.end): a for a in wanted}.items())]

    def _ids(self, annotation: Annotation) -> list[str]:
        numbers = (
            number for reference in annotation.references for number in self._references.concepts(reference)
        )
        return [self._generation.concept(number).id for number in numbers]

    def _look_up_scope(self, concept_id: str) -> bool:
        record = self._store.concept(self._generation.find(concept_id))
        is_typed = not self._types or not self._types.isdisjoint(
            self._store.types.with_ancestors(record.types)
        )
        return is_typed and (not self._schemes or not self._schemes.isdisjoint(record.identifiers))

    def _errors_in(
        self,
        document: Document,
        wrong: list[Annotation],
        gold: list[Annotation],
        predicted: dict[tuple[int, int], str],
        mentions: Sequence[Mention],
    ) -> Iterator[LinkingError]:
        def error(
            kind: ErrorKind, start: int, end: int, annotation: Annotation | None = None
        ) -> LinkingError:
            linked = [
                f"{m.text}={m.concept.id}" for m in mentions if m.concept and m.start < end and start < m.end
            ]
            references, ids = (annotation.references, self._ids(annotation)) if annotation else ((), [])
            context = " ".join(document.text[max(0, start - _CONTEXT) : end + _CONTEXT].split())
            return LinkingError(
                kind, document.id, start, end, document.text[start:end], references, ids, linked, context
            )

        linked_spans = {(mention.start, mention.end) for mention in mentions if mention.concept}
        for annotation in wrong:
            start, end = annotation.start, annotation.end
            if not self._ids(annotation):
                kind = ErrorKind.NOT_IN_KB
            elif (start, end) in linked_spans:
                kind = ErrorKind.WRONG_CONCEPT
            elif any(left < end and start < right for left, right in predicted):
                kind = ErrorKind.WRONG_SPAN
            else:
                kind = ErrorKind.MISSED
            yield error(kind, start, end, annotation)
        for start, end in predicted:
            if not any(annotation.start < end and start < annotation.end for annotation in gold):
                yield error(ErrorKind.SPURIOUS, start, end)
