"""A vocabulary's term, whatever its file's format, and the identifiers that its ids stand for."""

import re

import msgspec

from kb.concept import TERM_KEY
from kb.identifiers import WIKIDATA

_SCHEME_ALIASES = {
    "msh": "mesh",
    "do": "doid",
    "umlscui": "umls",
    "cui": "umls",
    "mim": "omim",
    "icd10who": "icd10",
    "uniprotkb": "uniprot",
    "taxonomy": "ncbitaxon",
    "ncbitaxonomy": "ncbitaxon",
    "wd": WIKIDATA,
    "qid": WIKIDATA,
}
_PREFIXED = re.compile(r"(?P<scheme>[A-Za-z][\w.-]*): ?(?!//)(?P<value>\S+)")
_IRIS = [
    re.compile(pattern)
    for pattern in (
        r"https?://purl\.obolibrary\.org/obo/(?P<scheme>[A-Za-z][A-Za-z0-9]*)_(?P<value>\w+)",
        r"https?://id\.nlm\.nih\.gov/(?P<scheme>mesh)/(?:\d{4}/)?(?P<value>\w+)",
        r"https?://identifiers\.org/(?P<scheme>[\w.]+)[/:](?P<value>\S+)",
        r"https?://purl\.bioontology\.org/ontology/(?P<scheme>\w+)/(?P<value>\S+)",
        r"https?://(?:www\.)?(?P<scheme>wikidata)\.org/(?:entity|wiki)/(?P<value>Q\d+)",
        r"https?://(?:www\.)?(?P<scheme>omim)\.org/entry/(?P<value>\d+)",
        r"https?://purl\.uniprot\.org/(?P<scheme>uniprot)/(?P<value>\w+)",
    )
]
# Bare ids whose shape is one scheme's alone. Q1 may well be a question's number, so items need a prefix.
_BARE = {"mesh": re.compile(r"[CD](?:\d{6}|\d{9})"), "umls": re.compile(r"C\d{7}")}


class Term(msgspec.Struct, omit_defaults=True, gc=False):
    id: str
    name: str
    synonyms: list[str] = []
    narrower_names: list[str] = []
    """Names of things that the term includes, such as OBO's narrow synonyms."""
    description: str = ""
    types: list[str] = []
    """Labels."""
    parents: list[str] = []
    """Ids, or in a table also names."""
    other_ids: list[str] = []
    """Alternative ids and cross-references."""
    language: str = ""


def scheme_named(prefix: str) -> str:
    scheme = re.sub(r"[_ -]", "", prefix.lower())
    return _SCHEME_ALIASES.get(scheme, scheme)


def identifier(id_: str) -> tuple[str, str] | None:
    """The scheme and value, spelt as Wikidata spells them. None for an id that names no scheme."""
    if "://" in id_:
        match = next(filter(None, (pattern.fullmatch(id_) for pattern in _IRIS)), None)
    elif not (match := _PREFIXED.fullmatch(id_)):
        return next(((scheme, id_) for scheme, shape in _BARE.items() if shape.fullmatch(id_)), None)
    if not match or match["scheme"].lower() == "urn":
        return None
    scheme, value = scheme_named(match["scheme"]), match["value"]
    prefix, colon, rest = value.partition(":")
    if colon and scheme_named(prefix) == scheme:
        value = rest
    if scheme in ("mesh", "umls", WIKIDATA):
        value = value.upper()
    return scheme, f"DOID:{value}" if scheme == "doid" else value


def term_key(vocabulary: str, id_: str) -> str:
    """An id that is unique in the world keeps its key through a change of file."""
    if pair := identifier(id_):
        return f"{TERM_KEY}{pair[0]}:{pair[1]}"
    return f"{TERM_KEY}{id_}" if "://" in id_ else f"{TERM_KEY}{vocabulary}/{id_}"
