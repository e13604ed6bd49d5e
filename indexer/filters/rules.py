"""A profile: the rules of what to keep, as shipped or as the user has edited them."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec

from kb.errors import InputError
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA, WIKIDATA_ENTITY
from kb.suggestions import did_you_mean

SHIPPED = ("biomedical", "everything")


class Spared(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    identifiers: list[str] = []
    words: list[str] = []


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """biomedical.toml explains each."""

    name: str = ""
    min_links: Annotated[int, msgspec.Meta(ge=0)] = 0
    identifiers: list[str] = []
    gazetteer: bool = False
    keep: list[str] = []
    drop_other_types: bool = False
    drop: dict[str, list[str]] = {}
    drop_individuals: dict[str, list[str]] = {}
    spare: dict[str, Spared] = {}

    @property
    def dropped_types(self) -> list[str]:
        return [entry for group in (*self.drop.values(), *self.drop_individuals.values()) for entry in group]


def shipped_text(name: str) -> str:
    if name not in SHIPPED:
        raise InputError(f"There is no profile {name!r}. Name {' or '.join(SHIPPED)}.")
    return files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")


def read_rules(profile: str) -> Rules:
    """`profile` is the name of a shipped one, or a file."""
    path, name = Path(profile), profile.strip().lower()
    if name not in SHIPPED and not path.is_file():
        raise InputError(
            f"There is no profile {profile!r}.{did_you_mean(profile, SHIPPED)} "
            f"Name {', '.join(SHIPPED)} or a TOML file."
        )
    try:
        text = shipped_text(name) if name in SHIPPED else path.read_text(encoding="utf-8-sig")
        rules = msgspec.convert(tomllib.loads(text) | {"name": name if name in SHIPPED else path.name}, Rules)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, UnicodeDecodeError) as error:
        raise InputError(
            f"Cannot read the profile {path} as TOML in UTF-8: {error}. "
            "`conceptary profile biomedical` prints a sound one."
        ) from None
    if rules == Rules(name=rules.name):
        raise InputError(f"The profile {path} has no rules. To keep more, use --profile everything.")
    kept = {key for entry in rules.keep for key in type_keys(entry)}
    if both := [entry for entry in rules.dropped_types if not kept.isdisjoint(type_keys(entry))]:
        raise InputError(f"{path} both keeps and drops {both[0]!r}. Take it out of one list.")
    if unknown := rules.spare.keys() - rules.drop_individuals.keys() - rules.drop.keys():
        raise InputError(
            f"{path} spares from {min(unknown)!r}, but drops no such group. Remove one or add one."
        )
    schemes = [WIKIDATA, *SCHEME_OF_WIKIDATA_PROPERTY.values()]
    for named in (rules.identifiers, *(spared.identifiers for spared in rules.spare.values())):
        named[:] = [scheme.strip().lower() for scheme in named]
        if unknown := set(named) - set(schemes):
            advice = did_you_mean(min(unknown), schemes) or f" Use {', '.join(schemes)}."
            raise InputError(f"{path} names the unknown identifier {min(unknown)!r}.{advice}")
    return rules


def type_keys(entry: str) -> set[str]:
    """The lower-cased IRIs and labels by which an entry knows its type."""
    first, _, rest = entry.strip().lower().partition(" ")
    qid = first.removeprefix("wd:")
    if qid[:1] == "q" and qid[1:].isdigit():
        return {WIKIDATA_ENTITY + qid, rest.strip()} - {""}
    return {entry.strip().lower()}
