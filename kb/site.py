"""The wiki that a knowledge base comes from."""

from urllib.parse import quote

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
