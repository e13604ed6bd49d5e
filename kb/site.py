"""The wiki that a knowledge base comes from."""

from contextlib import suppress
from urllib.parse import parse_qs, quote, unquote, urlsplit

import msgspec


class Site(msgspec.Struct, frozen=True):
    name: str = ""
    language: str = "en"
    article_path: str = ""
    """What precedes a title in a page's URL; empty when the wiki is not online."""
    capitalises_titles: bool = True
    namespaces: dict[str, int] = {}
    """The wiki's own namespace names, with their numbers."""

    def url(self, title: str) -> str | None:
        if not self.article_path:
            return None
        return self.article_path + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")

    def title_at(self, url: str) -> str | None:
        """The title of this wiki's page at `url`, which may be the mobile address or name a section."""
        with suppress(ValueError):
            given, own = urlsplit(url), urlsplit(self.article_path)
            is_here = own.netloc and given.netloc.replace(".m.", ".", 1) == own.netloc
            if is_here and given.path.startswith(own.path):
                if not own.query:
                    return unquote(given.path.removeprefix(own.path))
                return next(iter(parse_qs(given.query).get("title", ())), None)
        return None
