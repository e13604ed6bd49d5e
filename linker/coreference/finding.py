"""Makes entity documents: of the linker's mentions, of given spans and chains, or as they come."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from linker.coreference.codes import coded_names
from linker.coreference.entities import (
    LONGEST_MENTION,
    ChainedDocument,
    ClusterMention,
    EntityDocument,
    GivenMention,
    Kind,
)
from linker.coreference.names import (
    PERSONAL_PRONOUNS,
    PRONOUNS,
    Class,
    class_of,
    guessed_type,
    name_words,
    proper_names,
)
from linker.coreference.rarity import Rarities
from linker.coreference.texts import Text
from linker.document import Document, LinkOptions, Mention
from linker.pipeline import Linker
from linker.resolving.block import DEFAULT_MIN_SCORE
from linker.spotting.abbreviations import definitions

SURE_LINK = 0.8
_LEAST_GUESS = 0.02
_NUMBERED = re.compile(r"\S+\d")


class Entity(NamedTuple):
    described: EntityDocument
    mentions: list[ClusterMention]
    concept: int = -1
    """The linker's best guess, however weak."""
    score: float = 0.0
    class_: Class = Class.OTHER
    is_given: bool = False
    """Whether the caller has said that it is none of its document's other entities."""

    @property
    def is_linked(self) -> bool:
        return self.score >= DEFAULT_MIN_SCORE


class Finder:
    """Each document must have an id."""

    def __init__(self, linker: Linker, fast: bool) -> None:
        self._linker, self._fast = linker, fast
        self._store, self._language = linker.generation.store, linker.generation.site.language
        self._rarities = Rarities(linker.evidence)
        self._number = lru_cache(maxsize=None)(self._store.number_of_id)
        self._types = lru_cache(maxsize=None)(self._types_of)

    def in_documents(self, documents: Sequence[Document]) -> list[Entity]:
        """Found spans are linked again as given ones, so that every score means "it is this concept"."""
        free = [document for document in documents if document.spans is None]
        found = iter(self._linker.link(free, LinkOptions(fast=self._fast, unlinked=True)) if free else ())
        spanned, unlinked = [], list[set[tuple[int, int]]]()
        for document in documents:
            unlinked.append(set())
            if document.spans is None:
                mentions = next(found).mentions
                spans = self._spans(document, mentions)
                # What the linker passed over stays unlinked. An acronym, though, is surely a mention.
                unlinked[-1] = {
                    (start, end) for start, end in spans if not document.text[start:end].isupper()
                }
                unlinked[-1] -= {(one.start, one.end) for one in mentions if one.concept}
                document = msgspec.structs.replace(document, spans=spans)
            spanned.append(document)
        return [
            entity
            for document, mentions, doubts in zip(spanned, self._guesses(spanned), unlinked, strict=True)
            for entity in self._grouped(
                document, [_doubted(m) if (m.start, m.end) in doubts else m for m in mentions]
            )
        ]

    def in_given(self, entries: Iterable[ChainedDocument | EntityDocument]) -> list[Entity]:
        """Each is linked by its longest name, within its context."""
        given: list[tuple[EntityDocument, list[ClusterMention]]] = []
        for entry in entries:
            if isinstance(entry, EntityDocument):
                id_ = None if entry.id is None else str(entry.id)
                given.append((entry, [ClusterMention(str(entry.document), None, None, entry.longest, id_)]))
            else:
                text = Text(str(entry.id), entry.text)
                given += [text.entity(one.mentions, one.type, one.subtype, one.id) for one in entry.entities]
        texts = [Document(f"{one.longest}. {one.context}", spans=[(0, len(one.longest))]) for one, _ in given]
        return [
            self._entity(described, mentions, guess if described.names else _doubted(guess), is_given=True)
            for (described, mentions), [guess] in zip(given, self._guesses(texts), strict=True)
        ]

    def _guesses(self, documents: Sequence[Document]) -> list[list[Mention]]:
        options = LinkOptions(fast=self._fast, min_score=_LEAST_GUESS)
        return [linked.mentions for linked in self._linker.link(documents, options)] if documents else []

    def _spans(self, document: Document, mentions: list[Mention]) -> list[tuple[int, int]]:
        """Linked mentions; then, where there is room, defined terms, proper names and unlinked mentions.

        A name that is surely a whole beats the mentions within it: "University of Lagos", "mRNA-1273".
        """
        text, spans = document.text, []
        names = [*proper_names(text, self._language)]
        linked = [(one.start, one.end) for one in mentions if one.concept]
        is_linked = np.zeros(len(text) + 1, bool)
        for start, end in linked:
            is_linked[start + 1 : end] = True
        wholes = [
            (start, end)
            for start, end in names
            if _NUMBERED.fullmatch(text, start, end) or _guessed_type(text, start, end)
            if not is_linked[start] and not is_linked[end]
        ]
        taken = bytearray(len(text))
        for section in document.sections:
            if not section.linked:
                taken[section.start : section.end] = b"\1" * len(text[section.start : section.end])
        for start, end in [
            *wholes,
            *linked,
            *((one.long_start, one.long_end) for one in definitions(text)),
            *names,
            *((one.start, one.end) for one in mentions if not one.concept),
        ]:
            if taken.find(1, start, end) < 0 and end - start <= LONGEST_MENTION:
                taken[start:end] = b"\1" * (end - start)
                spans.append((start, end))
        return spans

    def _grouped(self, document: Document, mentions: list[Mention]) -> Iterable[Entity]:
        """Mentions are one entity by their name, by a sure link, or as a surname or pronoun of a person."""
        codes = coded_names(document.text, mentions, self._rarities, self._language)
        text = Text(str(document.id), document.text, codes)
        groups = defaultdict[object, list[tuple[GivenMention, Mention]]](list)
        group_of_name, surnames, last_person = dict[tuple[str, ...], object](), dict[str, object](), None
        key: object
        for mention in mentions:
            written = mention.text
            if not written.strip():
                continue
            if written.lower() in PRONOUNS and not written[1:].isupper():
                key = (written.lower() in PERSONAL_PRONOUNS and last_person) or mention.start
                groups[key].append(
                    (GivenMention(mention.start, mention.end, Kind.PRONOUN), _doubted(mention))
                )
                continue
            name = name_words(text.long_form(written) or written, self._language)
            concept = mention.concept if mention.score >= DEFAULT_MIN_SCORE else None
            class_ = self._types(self._number(concept.id))[2] if concept else None
            is_personal = written.istitle() and class_ in (None, Class.PERSON)
            if is_personal and len(name) == 1 and name[0] in surnames:
                key = surnames[name[0]]
            else:
                key = group_of_name.setdefault(
                    name, concept.id if concept and mention.score >= SURE_LINK else name
                )
            if is_personal and guessed_type(written, "") != "organisation":
                if 1 < len(name) <= 4:
                    surnames[name[-1]] = key
                last_person = key if name[-1] in surnames else last_person
            groups[key].append((GivenMention(mention.start, mention.end), mention))
        for group in groups.values():
            given, linked = zip(*group, strict=True)
            best = max(linked, key=lambda one: one.score if one.concept else 0)
            guessed = (_guessed_type(text.text, m.start, m.end) for m in linked)
            is_linked = best.concept and best.score >= DEFAULT_MIN_SCORE
            yield self._entity(*text.entity(given, "" if is_linked else max(guessed)), best)

    def _entity(
        self,
        described: EntityDocument,
        mentions: list[ClusterMention],
        guess: Mention,
        is_given: bool = False,
    ) -> Entity:
        class_ = class_of([described.type, described.subtype])
        number = self._number(guess.concept.id) if guess.concept else None
        if number is None:
            return Entity(described, mentions, class_=class_, is_given=is_given)
        type_, subtype, own_class = self._types(number)
        # The caller knows best: a person called Parkinson is not the disease.
        if described.type and type_ and class_ is not own_class and class_ in (Class.PERSON, Class.TIME):
            guess = _doubted(guess)
        if not described.type and guess.score >= DEFAULT_MIN_SCORE:
            described, class_ = msgspec.structs.replace(described, type=type_, subtype=subtype), own_class
        return Entity(described, mentions, number, guess.score, class_, is_given)

    def _types_of(self, number: int) -> tuple[str, str, Class]:
        """A concept's broadest type, its narrowest, and its class."""
        types, own = self._store.types, self._store.concept(number).types
        labels = types.labels(types.with_ancestors(own)) or [""]
        return [*types.labels(types.roots(own)), labels[-1]][0], labels[0], class_of(labels)


def _guessed_type(text: str, start: int, end: int) -> str:
    return guessed_type(text[start:end], text[max(0, start - 12) : start])


def _doubted(mention: Mention) -> Mention:
    """With a score too low to count as linked."""
    return msgspec.structs.replace(mention, score=min(mention.score, DEFAULT_MIN_SCORE / 2))
