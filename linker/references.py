"""Finds the concepts that an annotation's references mean."""

import re
from functools import lru_cache
from urllib.parse import unquote

from kb.identifiers import WIKIDATA
from kb.store.reader import Store

_PAGE_ADDRESS = re.compile(r"https?://[^/]*(?:wikipedia\.org/wiki|dbpedia\.org/(?:resource|page))/")
_ITEM = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/)?(Q\d+)")
_BARE_MESH = re.compile(r"[CD]\d{6,9}")


class References:
    """A reference is a MeSH id, `scheme:identifier`, a QID, a title, a vocabulary id, or an address."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.concepts = lru_cache(maxsize=None)(self._concepts)

    def _concepts(self, reference: str) -> list[int]:
        """The most linked first."""
        store, reference = self._store, reference.strip()
        if item := _ITEM.fullmatch(reference):
            found = store.numbers_identified(item[1], WIKIDATA)
        elif _BARE_MESH.fullmatch(reference):
            found = store.numbers_identified(reference, "mesh")
        else:
            scheme, _, value = reference.partition(":")
            scheme = store.properties.get(scheme.lower(), scheme.lower())
            found = store.numbers_identified(value, scheme) or store.numbers_identified(reference, scheme)
        title = unquote(_PAGE_ADDRESS.sub("", reference)) if "://" in reference else reference
        found = found or store.numbers_of_term(reference) or store.numbers_titled(title)
        return sorted(found or store.numbers_titled(title.replace("_", " ")))
