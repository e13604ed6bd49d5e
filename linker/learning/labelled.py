"""The documents that a user has labelled. They live outside the generations, and name concepts by key."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from kb.durable import replacing
from kb.errors import InputError, StorageError
from kb.folder import KBFolder
from kb.store.reader import Store
from linker.arrays import Array
from linker.learning.texts import LinkedText, as_links, lot
from linker.readers import AnnotatedDocument, read_annotated
from linker.references import References
from linker.spotting.lexicon import RIVAL

_LEAST_SHARE_IN_SCOPE = 0.02


class LabelledDocument(msgspec.Struct, frozen=True):
    text: str
    mentions: list[tuple[int, int, str | None]]
    """Start, end and concept key. None is a mention of something that the knowledge base lacks."""
    scope: list[str] = []
    """The types of which its file marks every mention. Empty when the file's concepts have no types."""


def labelled_file(folder: KBFolder) -> Path:
    return folder.path / "labelled.json"


def stored_documents(folder: KBFolder) -> list[LabelledDocument]:
    path = labelled_file(folder)
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[LabelledDocument]) if path.exists() else []
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StorageError(f"{path} is damaged ({error}). Restore it from a copy, or delete it.") from None


def store_documents(folder: KBFolder, documents: list[LabelledDocument]) -> None:
    with replacing(labelled_file(folder)) as draft:
        draft.write_bytes(msgspec.json.encode(documents))


def read_labelled(path: Path, store: Store) -> list[LabelledDocument]:
    references = References(store)
    annotated = [(item.document.text, _mentions(item, references)) for item in read_annotated([path])]
    concepts = Counter(concept for _, mentions in annotated for _, _, concept in mentions if concept != RIVAL)
    if not concepts:
        raise InputError(f"No annotation in {path} names a concept of this knowledge base. Check their ids.")
    records = {number: store.concept(number) for number in concepts}
    roots: Counter[str] = Counter()
    for number, count in concepts.items():
        roots.update(dict.fromkeys(store.types.roots(records[number].types), count))
    scope = sorted(root for root, count in roots.items() if count >= _LEAST_SHARE_IN_SCOPE * concepts.total())
    return [
        LabelledDocument(
            text, [(start, end, None if n == RIVAL else records[n].key) for start, end, n in mentions], scope
        )
        for text, mentions in annotated
    ]


def merged(documents: Iterable[LabelledDocument]) -> list[LabelledDocument]:
    """A later labelling of a text replaces an earlier one."""
    return list({document.text: document for document in documents}.values())


def labelled_texts(documents: Iterable[LabelledDocument], store: Store) -> list[LinkedText]:
    """In an order that looks random and is always the same."""

    @cache
    def number(key: str | None) -> int:
        found = None if key is None else store.number_of_key(key)
        return RIVAL if found is None else found

    @cache
    def mask(scope: frozenset[str]) -> Array:
        inside = (
            not scope or not scope.isdisjoint(store.types.roots(record.types)) for record in store.concepts()
        )
        return np.array([*inside, True])

    texts = [
        LinkedText(
            f"labelled {lot(document.text)}",
            document.text,
            as_links([(start, end, number(key)) for start, end, key in document.mentions]),
            scope=mask(frozenset(document.scope)),
        )
        for document in documents
    ]
    return sorted(texts, key=lambda text: lot(text.title))


def _mentions(item: AnnotatedDocument, references: References) -> list[tuple[int, int, int]]:
    """Of overlapping annotations the first and longest counts."""
    mentions: list[tuple[int, int, int]] = []
    for annotation in sorted(item.annotations, key=lambda annotation: (annotation.start, -annotation.end)):
        if annotation.start < annotation.end and (not mentions or mentions[-1][1] <= annotation.start):
            concepts = [
                number for reference in annotation.references for number in references.concepts(reference)
            ]
            mentions.append((annotation.start, annotation.end, concepts[0] if concepts else RIVAL))
    return mentions
