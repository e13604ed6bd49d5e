"""Finds the target of a redirect."""

import re

_REDIRECT = re.compile(r"\s*+[#＃]([^\s\[:]*+)\s*+:?\s*+\[\[([^\[\]|\n]*+)")
_LOWER_CASE_KEYWORDS = {"redirect", "weiterleitung", "redirection", "redirección", "перенаправление"}
_CASELESS_KEYWORDS = {"転送", "リダイレクト", "重定向", "넘겨주기", "تحويل", "تغییرمسیر", "הפניה", "เปลี่ยนทาง"}
_MIN_KEYWORD_LENGTH = 5


def written_redirect(wikitext: str, known_to_redirect: bool) -> str | None:
    """The target as written, with its fragment. Dumps do not list a language's word for `#REDIRECT`."""
    found = _REDIRECT.match(wikitext)
    if found is None:
        return None
    keyword = found[1]
    # Otherwise the page only opens with a numbered list.
    is_keyword = (
        keyword.lower() in _LOWER_CASE_KEYWORDS
        or keyword in _CASELESS_KEYWORDS
        or (keyword.isupper() and len(keyword) >= _MIN_KEYWORD_LENGTH)
    )
    return found[2] if is_keyword or known_to_redirect else None
