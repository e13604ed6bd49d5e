"""A spaCy pipeline component: `nlp.add_pipe("conceptary", config={"kb": "med"})`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

import conceptary
from linker.writers.base import main_type

_SPANS_KEY = "conceptary"


@Language.factory(
    "conceptary",
    default_config={"types": [], "fast": False, "min_score": None, "device": "auto", "link_ents": False},
    assigns=["doc.ents", "doc.spans", "token.ent_kb_id", "span._.mention"],
)
def make_component(
    nlp: Language,
    name: str,
    kb: str,
    types: list[str],
    fast: bool,
    min_score: float | None,
    device: str,
    link_ents: bool,
) -> "ConceptLinker":
    return ConceptLinker(kb, link_ents, types=types, fast=fast, min_score=min_score, device=device)


class ConceptLinker:
    """Adds mentions to `doc.spans["conceptary"]` and `doc.ents`; with `link_ents`, links those there."""

    def __init__(self, kb: str, link_ents: bool, **options: Any) -> None:
        self._path, self._link_ents, self._options = kb, link_ents, options
        self._kb.info()  # A wrong path fails when the pipe is added.

    @cached_property
    def _kb(self) -> conceptary.KnowledgeBase:
        return conceptary.open(self._path)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_kb"}

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated(doc, self._kb.link(self._document(doc), **self._options))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            # More processes are spaCy's to start, with n_process.
            linked = self._kb.link(map(self._document, batch), workers=1, **self._options)
            yield from map(self._annotated, batch, linked)

    def _document(self, doc: Doc) -> conceptary.Document:
        spans = [(entity.start_char, entity.end_char) for entity in doc.ents] if self._link_ents else None
        return conceptary.Document(doc.text, spans=spans)

    def _annotated(self, doc: Doc, linked: conceptary.LinkedDocument) -> Doc:
        entities = {(entity.start, entity.end): entity for entity in doc.ents}
        taken = {place for start, end in entities for place in range(start, end)}
        spans = []
        for mention in linked.mentions:
            # spaCy keeps "COVID-19-related" as one token, so a span may be wider than its mention.
            span = doc.char_span(mention.start, mention.end, main_type(mention), alignment_mode="expand")
            if not mention.concept or not span:
                continue
            span.kb_id_ = mention.concept.id
            # As plain values, so that the Doc can still be serialised.
            doc.user_data.setdefault(_key(span), msgspec.to_builtins(mention))
            spans.append(span)
            if known := entities.get((span.start, span.end)):
                known.kb_id_ = known.kb_id_ or span.kb_id_
            elif taken.isdisjoint(range(span.start, span.end)):
                taken.update(range(span.start, span.end))
                entities[span.start, span.end] = span
        doc.spans[_SPANS_KEY] = spans
        doc.set_ents(list(entities.values()), default="unmodified")
        return doc


def _key(span: Span) -> str:
    return f"{_SPANS_KEY}:{span.start_char}:{span.end_char}:{span.kb_id_}"


def _mention(span: Span) -> conceptary.Mention | None:
    stored = span.doc.user_data.get(_key(span))
    return msgspec.convert(stored, conceptary.Mention) if stored else None


Span.set_extension("mention", getter=_mention, force=True)
