"""What the store holds beside pages and concepts."""

from typing import NamedTuple

import msgspec

from kb.site import Site

STORE_FILE = "store.sqlite"


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str
    is_literal: bool


class Summary(msgspec.Struct, frozen=True):
    """Where a generation comes from and how much it holds."""

    site: Site
    sources: list[str]
    """File names, without their folders."""
    partial: bool
    counts: dict[str, int]
    seeds: list[str] = []
    profile: str = ""
    removed: dict[str, int] = {}
    """How many titles each filter took out."""
    notes: list[str] = []
    """What a budget or a lack of types left undone."""
