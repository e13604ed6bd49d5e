"""Stable keys: what a user's models and corrections call a concept, whatever its title becomes."""

from collections.abc import Mapping, Sequence
from itertools import count

from kb.store.reader import Store


def assign_keys(
    ids: Sequence[str], numbers_by_title: Mapping[str, int], previous: Store | None
) -> dict[str, str]:
    """The key of each id that any generation has had, `ids` among them.

    A key is the id that its concept first had. A concept whose old title now leads to a new one has moved,
    and takes its key along. The key of a concept that is gone is kept for its return.
    """
    aliases = previous.keys_by_alias() if previous else {}
    before = previous.keys_by_id() if previous else {}
    keys = {id_: before[id_] for id_ in ids if id_ in before}
    taken = set(keys.values())

    def claim(id_: str, key: str) -> None:
        if id_ not in keys and key not in taken:
            keys[id_] = key
            taken.add(key)

    for old_id, key in [*before.items(), *aliases.items()]:
        if old_id in numbers_by_title:
            claim(ids[numbers_by_title[old_id]], key)
    taken.update(aliases.values())
    for id_ in ids:
        claim(id_, id_)
        # No title has a "#", so a numbered key cannot be another concept's id.
        for suffix in count(2):
            if id_ in keys:
                break
            claim(id_, f"{id_}#{suffix}")
    return aliases | keys
