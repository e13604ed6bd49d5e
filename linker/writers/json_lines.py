"""A line of JSON a document: ours, and ELEVANT's predictions."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

import msgspec

from kb.concept import Concept
from kb.identifiers import WIKIDATA
from linker.document import LinkedDocument, Mention
from linker.writers.base import Writer


class JsonLines(Writer):
    media_type = "application/x-ndjson"
    suffix = ".jsonl"

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return msgspec.json.Encoder().encode_lines(documents)


class JsonArray(Writer):
    media_type = "application/json"
    suffix = ".json"
    head = b"[\n"
    tail = b"\n]\n"

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return b",\n".join(msgspec.json.encode(self._value(document)) for document in documents)

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        separated = (b",\n" * (place > 0) + chunk for place, chunk in enumerate(filter(None, chunks)))
        super().write(separated, stream)

    def _value(self, document: LinkedDocument) -> object:
        return document


class Elevant(JsonLines):
    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        lines = [{"predictions": list(map(self._prediction, one.mentions))} for one in documents]
        return msgspec.json.Encoder().encode_lines(lines)

    def _prediction(self, mention: Mention) -> dict[str, object]:
        prediction: dict[str, object] = {
            "entity_reference": self._reference(mention.concept) if mention.concept else "NIL",
            "start_char": mention.start,
            "end_char": mention.end,
        }
        if mention.candidates is not None:
            concepts = [mention.concept, *(candidate.concept for candidate in mention.candidates)]
            prediction["candidates"] = [self._reference(concept) for concept in concepts if concept]
        return prediction

    def _reference(self, concept: Concept) -> str:
        return (concept.identifiers.get(self.options.identifier or WIKIDATA) or [concept.id])[0]
