"""Makes entity documents: of the linker's mentions, of given spans and chains, or as they come."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec

from kb.search.analysis import words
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
from linker.document import Document, LinkOptions, Mention
from linker.pipeline import Linker
from linker.resolving.block import DEFAULT_MIN_SCORE
from linker.spotting.abbreviations import definitions, singular

CONTEXT_TOKENS = 15
"""On each side of each mention."""

_SURE_LINK = 0.8
_LEAST_GUESS = 0.02
_CODE = re.compile(r"(?=.*[A-Z])[A-Z\d][A-Z\d -]{1,11}")
_TOKEN = re.compile(r"[^\W_]+")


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
        self._number = lru_cache(maxsize=None)(self._store.number_of_id)
        self._types = lru_cache(maxsize=None)(self._types_of)

    def in_documents(self, documents: Sequence[Document]) -> list[Entity]:
        """Found spans are linked again as given ones, so that every score means "it is this concept"."""
        free = [document for document in documents if document.spans is None]
        found = iter(self._linker.link(free, LinkOptions(fast=self._fast, unlinked=True)) if free else ())
        spanned, unlinked = [], list[set[int]]()
        for document in documents:
            unlinked.append(set())
            if document.spans is None:
                mentions = next(found).mentions
                spans = self._spans(document, mentions)
                unlinked[-1] = {start for start, _ in spans} - {one.start for one in mentions if one.concept}
                document = msgspec.structs.replace(document, spans=spans)
            spanned.append(document)
        return [
            entity
            for document, mentions, starts in zip(spanned, self._guesses(spanned), unlinked, strict=True)
            for entity in self._grouped(document, [_doubted(m) if m.start in starts else m for m in mentions])
        ]

    def in_given(self, entries: Iterable[ChainedDocument | EntityDocument]) -> list[Entity]:
        """Each is linked by its longest name, within its context."""
        given: list[tuple[EntityDocument, list[ClusterMention]]] = []
        for entry in entries:
            if isinstance(entry, EntityDocument):
                mention = ClusterMention(str(entry.document), None, None, entry.longest, _name_of(entry.id))
                given.append((entry, [mention]))
            else:
                text = _Text(str(entry.id), entry.text)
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
        """Linked mentions; then, where there is room, defined terms, proper names and unlinked mentions."""
        text, spans = document.text, []
        taken = bytearray(len(text))
        for section in document.sections:
            if not section.linked:
                taken[section.start : section.end] = b"\1" * len(text[section.start : section.end])
        for start, end in [
            *((one.start, one.end) for one in mentions if one.concept),
            *((one.long_start, one.long_end) for one in definitions(text)),
            *proper_names(text, self._language),
            *((one.start, one.end) for one in mentions if not one.concept),
        ]:
            if taken.find(1, start, end) < 0 and end - start <= LONGEST_MENTION:
                taken[start:end] = b"\1" * (end - start)
                spans.append((start, end))
        return spans

    def _grouped(self, document: Document, mentions: list[Mention]) -> Iterable[Entity]:
        """Mentions are one entity by their name, by a sure link, or as a surname or pronoun of a person."""
        text = _Text(str(document.id), document.text)
        text.learn_codes(mentions)
        groups = defaultdict[object, list[tuple[GivenMention, Mention]]](list)
        group_of_name, surnames, last_person = dict[tuple[str, ...], object](), dict[str, object](), None
        for mention in mentions:
            written = mention.text
            if not written.strip():
                continue
            if written.lower() in PRONOUNS and not written.isupper():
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
                    name, concept.id if concept and mention.score >= _SURE_LINK else name
                )
            if is_personal and guessed_type(written, "") != "organisation":
                if 1 < len(name) <= 4:
                    surnames[name[-1]] = key
                last_person = key if name[-1] in surnames else last_person
            groups[key].append((GivenMention(mention.start, mention.end), mention))
        for group in groups.values():
            given, linked = zip(*group, strict=True)
            best = max(linked, key=lambda one: one.score if one.concept else 0)
            guessed = (guessed_type(m.text, text.text[max(0, m.start - 12) : m.start]) for m in linked)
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
        return labels[-1], labels[0], class_of(labels)


class _Text:
    def __init__(self, id_: str, text: str) -> None:
        self._id, self.text = id_, text
        self._token_starts = [token.start() for token in _TOKEN.finditer(text)]
        self._long_forms = {
            singular(one.short): text[one.long_start : one.long_end] for one in definitions(text)
        }

    def learn_codes(self, mentions: Sequence[Mention]) -> None:
        """In "tacrolimus (FK506)", the second mention names the first, though it abbreviates nothing."""
        for first, second in pairwise(mentions):
            around = self.text[first.end : second.start].lstrip() + self.text[second.end : second.end + 1]
            # After a proper name, it is more often a party or an employer.
            is_proper = first.text.istitle() and " " in first.text
            if around == "()" and _CODE.fullmatch(second.text) and not is_proper:
                self._long_forms.setdefault(singular(second.text), first.text)

    def long_form(self, name: str) -> str | None:
        return self._long_forms.get(singular(name))

    def entity(
        self, mentions: Iterable[GivenMention], type_: str, subtype: str = "", id_: str | int | None = None
    ) -> tuple[EntityDocument, list[ClusterMention]]:
        spans = sorted({(one.start, one.end, one.kind) for one in mentions})
        texts: dict[Kind, dict[str, None]] = {kind: {} for kind in Kind}
        for start, end, kind in spans:
            written = self.text[start:end]
            texts[kind] |= dict.fromkeys(filter(None, [written, self.long_form(written)]))
        names, nominals, pronouns = ([*own] for own in texts.values())
        context = self._context([span[:2] for span in spans])
        return (
            EntityDocument(self._id, names, nominals, pronouns, type_, subtype, context, id_),
            [ClusterMention(self._id, s, e, self.text[s:e], _name_of(id_)) for s, e, _ in spans],
        )

    def _context(self, spans: list[tuple[int, int]]) -> str:
        """A word near two mentions is there once."""
        starts, parts, done = self._token_starts, [], 0
        for place, (start, end) in enumerate(spans):
            first, after = bisect_left(starts, start), bisect_right(starts, end - 1) + CONTEXT_TOKENS
            left = starts[max(0, first - CONTEXT_TOKENS)] if starts else 0
            right = starts[after] if after < len(starts) else len(self.text)
            right = min(right, spans[place + 1][0]) if place + 1 < len(spans) else right
            parts += [self.text[max(left, done) : start], self.text[end:right]]
            done = max(done, end, right)
        return " ".join(words(" ".join(parts)))


def _doubted(mention: Mention) -> Mention:
    """With a score too low to count as linked."""
    return msgspec.structs.replace(mention, score=min(mention.score, DEFAULT_MIN_SCORE / 2))


def _name_of(id_: str | int | None) -> str | None:
    return None if id_ is None else str(id_)
