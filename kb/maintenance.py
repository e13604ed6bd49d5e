"""Tells the categories that organise editors' work from those that say what a page is about."""

import re
from functools import lru_cache

_MAINTENANCE = re.compile(
    r"\bstubs?$|\bstub categor|\bwiki[pd]|\bwikiproject|\bcommons category\b|\bdisambiguation\b"
    r"|^(all|good|featured|spoken) articles\b|^(all )?([\w-]+ )?(articles|pages) (with|without|that|needing"
    r"|lacking|containing|using|to|in need|incorporating|prone|which|for|including)\b"
    r"|^(all )?(orphaned|accuracy disputes|npov disputes|dead-end|uncategori[sz]ed)\b"
    r"|^cs1\b|^use \w+ (dates|english)\b|^webarchive\b|^short description\b|^redirects\b"
    r"|\b(templates?|infobox(es)?)$|^(hidden|tracking|container) categories$"
    r"| from (january|february|march|april|may|june|july|august|september|october|november|december) \d{4}$",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 16)
def is_maintenance(category: str) -> bool:
    """By its English title. A category page that marks itself as hidden never reaches the store."""
    return bool(_MAINTENANCE.search(category))
