"""The user's corrections: names that are blocked, or pinned to a concept. They outlive every generation."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from kb.durable import clear_drafts, replacing
from kb.errors import InputError, NotFoundError, StorageError
from kb.folder import KBFolder, exclusive
from kb.generation import Generation
from kb.names import name_key
from kb.store.reader import Store
from kb.tables import read_table, tidy

_COLUMNS = {
    "name": ["text", "mention", "term", "word"],
    "concept": ["concept id", "id", "target", "pin", "pin to", "link to"],
    "action": [],
}
_BLOCK, _PIN = "block", "pin"
_LONGEST_NAME = 255
_SECONDS_TO_WAIT = 10


class Wish(NamedTuple):
    """A correction as the user gave it."""

    name: str
    concept: str | None
    """Anything that `show` takes. None blocks the name."""
    place: str = ""
    """Where it was written, for messages."""


class StoredCorrection(msgspec.Struct, frozen=True):
    name: str
    key: str | None
    """None blocks the name."""
    id: str | None = None
    """The concept's id at the time, by which to call it should it leave the knowledge base."""


def corrections_in_force(folder: KBFolder, store: Store) -> dict[str, int | None]:
    """Each name as the user wrote it, with its concept's number. None blocks it.

    A pin whose concept this generation lacks blocks the name: the user has ruled out its other senses.
    """
    return {
        correction.name: None if correction.key is None else store.number_of_key(correction.key)
        for correction in stored_corrections(folder)
    }


def stored_corrections(folder: KBFolder) -> list[StoredCorrection]:
    try:
        return msgspec.json.decode(folder.corrections.read_bytes(), type=list[StoredCorrection])
    except FileNotFoundError:
        return []
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StorageError(
            f"{folder.corrections} is damaged ({error}). Restore it from a copy, or delete it."
        ) from None


def read_corrections(path: Path) -> list[Wish]:
    """A row without a concept blocks its name."""
    wishes = []
    for line, cells in read_table(path, _COLUMNS, ["name", ("concept", "action")]):
        place = f"Line {line} of {path}: "
        concept = tidy(cells.get("concept", ""))
        if concept == "-":
            concept = ""
        implied = _PIN if concept else _BLOCK
        action = tidy(cells.get("action", "")).lower() or implied
        if action not in (_BLOCK, _PIN):
            raise InputError(f"{place}the action is {action!r}. Write {_BLOCK} or {_PIN}.")
        if action != implied:
            raise InputError(f"{place}a row to pin needs a concept, and a row to block must have none.")
        wishes.append(Wish(cells["name"], concept or None, place))
    if not wishes:
        raise InputError(f"{path} has no rows below its header.")
    return wishes


def resolve_corrections(wishes: Iterable[Wish], generation: Generation) -> list[StoredCorrection]:
    resolved: dict[str, StoredCorrection] = {}
    for given, concept, place in wishes:
        name = tidy(given)
        if not name_key(name) or len(name) > _LONGEST_NAME:
            raise InputError(f"{place}Give a name of 1 to {_LONGEST_NAME} characters.")
        try:
            record = None if concept is None else generation.store.concept(generation.find(concept))
        except NotFoundError as error:
            raise NotFoundError(f"{place}{error}") from None
        correction = StoredCorrection(name, record.key, record.id) if record else StoredCorrection(name, None)
        earlier = resolved.setdefault(name_key(name), correction)
        if earlier.key != correction.key:
            raise InputError(f"{place}{name!r} contradicts the correction of {earlier.name!r}. Keep one.")
    return list(resolved.values())


def save_corrections(folder: KBFolder, corrections: Iterable[StoredCorrection]) -> None:
    """Each replaces any earlier correction of its name, however that was spelt."""
    with _changing(folder) as by_name:
        by_name.update((name_key(correction.name), correction) for correction in corrections)


def forget_corrections(folder: KBFolder, names: Iterable[str]) -> None:
    with _changing(folder) as by_name:
        for key, name in {name_key(name): name for name in names}.items():
            if not by_name.pop(key, None):
                raise InputError(
                    f"{name!r} has no correction. See them all with: conceptary corrections list"
                )


@contextmanager
def _changing(folder: KBFolder) -> Iterator[dict[str, StoredCorrection]]:
    busy = f"Another command is changing {folder.corrections}. Try again."
    with exclusive(folder.corrections.with_suffix(".lock"), busy, _SECONDS_TO_WAIT):
        clear_drafts(folder.path, folder.corrections.name)
        by_name = {name_key(correction.name): correction for correction in stored_corrections(folder)}
        yield by_name
        with replacing(folder.corrections) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(list(by_name.values()))))
