"""Page titles in the one form that MediaWiki stores them in."""

import html
import html.entities
import re
import unicodedata

from kb.site import Site

_MAX_BYTES = 255
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\x7f\ufffd\ud800-\udfff]|%[0-9A-Fa-f]{2}|~~~|&[A-Za-z0-9]+;")
_PLAIN = re.compile(r"[A-Za-z0-9,'()-]++(?: [A-Za-z0-9,'()-]++)*+")
_DOTTED_I_LANGUAGES = {"az", "kaa", "kk", "tr"}
_RELATIVE_PATH = re.compile(r"(?:^|/)\.\.?(?:/|$)")


def decode_entities(text: str) -> str:
    """Unlike a browser, MediaWiki needs the semicolon, so "R&copy" stays as it is."""
    return _ENTITY.sub(_decode_entity, text) if "&" in text else text


def _decode_entity(entity: re.Match[str]) -> str:
    written = entity[0]
    return html.unescape(written) if written[1] == "#" else html.entities.html5.get(written[1:], written)


def normalise_title(raw: str, site: Site) -> str | None:
    """The title that `raw` names, without any `#fragment`; None when it is illegal or empty."""
    title = raw if len(raw) <= _MAX_BYTES and _PLAIN.fullmatch(raw) else _folded(raw)
    if title is None or not site.capitalises_titles:
        return title
    if title[0] == "i" and site.language in _DOTTED_I_LANGUAGES:
        return "İ" + title[1:]
    # Title case spares Georgian, and the length check spares "ß" and ligatures.
    capital = title[0].title()
    if capital == title[0] or len(capital) > 1:
        return title
    # The capital may take more bytes, or join an accent that the small letter did not.
    return capital + title[1:] if title.isascii() else _folded(capital + title[1:])


def _folded(raw: str) -> str | None:
    title = _DIRECTION_MARKS.sub("", decode_entities(raw).partition("#")[0])
    title = _SPACES.sub(" ", title).strip(" ").removeprefix(":").lstrip(" ")
    if len(title) > _MAX_BYTES * 2:  # NFC takes quadratic time on a run of accents.
        return None
    title = unicodedata.normalize("NFC", title)
    if not title or title[0] == ":" or _ILLEGAL.search(title) or len(title.encode()) > _MAX_BYTES:
        return None
    return None if "." in title and _RELATIVE_PATH.search(title) else title
