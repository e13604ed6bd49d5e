"""A wiki that is read through its API."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import NamedTuple
from urllib.parse import urljoin

from indexer.sources.action_api import ActionApi, RefusalError, Reply
from indexer.sources.wiki import CATEGORY, MOST_LINKERS, ROWS_A_REQUEST, TITLES_A_REQUEST, Linkers, Outline
from indexer.wikitext import parse_page
from indexer.wikitext.prefixes import ARTICLE_NAMESPACE, CATEGORY_NAMESPACE
from kb.page import Page
from kb.site import Site

_BOTH_NAMESPACES = f"{ARTICLE_NAMESPACE}|{CATEGORY_NAMESPACE}"
_TITLES_A_SIEVE = 1_000
_WORTH_A_SIEVE = 2 * TITLES_A_REQUEST


class Change(NamedTuple):
    title: str
    revision_id: int
    """0 for a move, a deletion and the like."""
    may_redirect: bool


class LiveWiki:
    def __init__(self, api: ActionApi) -> None:
        self._api = api
        self.seconds_a_request = api.caller.interval
        about = api.call(action="query", meta="siteinfo", siprop="general|namespaces|namespacealiases")[
            "query"
        ]
        general = about["general"]
        self.url = api.url
        self.now = datetime.fromisoformat(general["time"])
        """By the wiki's clock, before anything was read."""
        self.site = Site(
            name=general["sitename"],
            language=general["lang"],
            article_path=urljoin(api.url, general["server"]) + general["articlepath"].partition("$1")[0],
            capitalises_titles=general["case"] != "case-sensitive",
            namespaces={space["name"]: space["id"] for space in about["namespaces"].values() if space["name"]}
            | {alias["alias"]: alias["id"] for alias in about["namespacealiases"]},
        )
        self._category_prefix = about["namespaces"][str(CATEGORY_NAMESPACE)]["name"] + ":"

    def outlines(self, titles: Sequence[str]) -> Iterator[dict[str, Outline | None]]:
        answered: set[str] = set()
        if len(titles) > _WORTH_A_SIEVE:
            for start in range(0, len(titles), _TITLES_A_SIEVE):
                missing = self._missing(titles[start : start + _TITLES_A_SIEVE])
                answered.update(missing)
                yield dict.fromkeys(missing)
        waiting = (title for title in titles if title not in answered)
        while batch := list(islice(waiting, TITLES_A_REQUEST)):
            found = self._outlines(batch)
            answered.update(found)
            yield found

    def texts(self, titles: Sequence[str]) -> Iterator[dict[str, Page | None]]:
        options = {"rvprop": "ids|content", "rvslots": "main", "ppprop": "disambiguation"}
        for start in range(0, len(titles), TITLES_A_REQUEST):
            batch = titles[start : start + TITLES_A_REQUEST]
            found: set[str] = set()
            ambiguous: set[str] = set()
            # A reply that would be too large holds only some of the texts, and only the first the properties.
            for part in self._about(batch, prop="revisions|pageprops", **options):
                ambiguous.update(page["title"] for page in _pages(part) if "pageprops" in page)
                pages = {
                    page["title"]: self._parsed(page, page["title"] in ambiguous)
                    for page in _pages(part)
                    if page.get("revisions")
                }
                found.update(pages)
                yield pages
            yield {title: None for title in batch if title not in found}

    def linkers(self, titles: Sequence[str], most_requests: int) -> Iterator[dict[str, Linkers]]:
        waiting = list(titles)
        options = {"lhprop": "pageid|title", "lhnamespace": 0, "lhshow": "!redirect", "lhlimit": "max"}
        while waiting and most_requests > 0:
            rows: dict[str, list[tuple[int, str]]] = {title: [] for title in waiting[:TITLES_A_REQUEST]}
            for part in self._about(list(rows), prop="linkshere", **options):
                most_requests -= 1
                listed = [page for page in _pages(part) if "linkshere" in page and page["title"] in rows]
                for page in listed:
                    rows[page["title"]] += [(row["pageid"], row["title"]) for row in page["linkshere"]]
                is_full = sum(len(page["linkshere"]) for page in listed) >= ROWS_A_REQUEST
                if is_full and most_requests <= 0:
                    return
                # One title fills whole replies: leave its list, and ask again for those that come after it.
                if is_full and len(listed) == 1:
                    rows = {title: found for title, found in rows.items() if found}
                    break
            waiting = [title for title in waiting if title not in rows]
            yield {
                title: Linkers(sorted(found)[:MOST_LINKERS], min(len(found), ROWS_A_REQUEST))
                for title, found in rows.items()
            }

    def members(self, categories: Sequence[str]) -> list[str]:
        options = {"list": "categorymembers", "cmnamespace": _BOTH_NAMESPACES, "cmlimit": "max"}
        return [
            self._title(member)
            for category in categories
            for part in self._api.query(cmtitle=category, **options)
            for member in part["categorymembers"]
        ]

    def titles_like(self, title: str) -> list[str]:
        # Wikipedia's prefix search tolerates typos. A plain MediaWiki's finds only what begins alike.
        namespace = CATEGORY_NAMESPACE if title.startswith(CATEGORY) else ARTICLE_NAMESPACE
        name = title.removeprefix(CATEGORY)
        options = {"list": "prefixsearch", "psnamespace": namespace, "pslimit": "max"}
        return [
            self._title(page)
            for beginning in dict.fromkeys([name, name[:4], name[:2], name[:1]])
            for page in next(self._api.query(pssearch=beginning, **options)).get("prefixsearch", ())
        ]

    def moved_to(self, title: str) -> str | None:
        events = next(self._api.query(list="logevents", letype="move", letitle=title, lelimit=1))["logevents"]
        return self._move_target(events[0].get("params", {})) if events else None

    def changes(self, since: datetime, most_requests: int) -> list[Change] | None:
        """What has happened to articles and categories. None when listing it would take more requests."""
        parts = self._api.query(
            list="recentchanges",
            rcstart=f"{since:%Y-%m-%dT%H:%M:%SZ}",
            rcdir="newer",
            rctype="edit|new|log",
            rcprop="title|ids|loginfo|redirect",
            rclimit="max",
        )
        changes = []
        # All namespaces are listed, because a draft's move to an article is logged under the draft.
        for requests, part in enumerate(parts, 1):
            for change in part["recentchanges"]:
                is_logged = change["type"] == "log"
                if title := self._title(change):
                    revision = 0 if is_logged else change["revid"]
                    changes.append(Change(title, revision, change.get("redirect", False)))
                if is_logged and (target := self._move_target(change.get("logparams") or {})):
                    changes.append(Change(target, 0, True))
            if requests >= most_requests and len(part["recentchanges"]) >= ROWS_A_REQUEST:
                return None
        return changes

    def _missing(self, titles: Sequence[str]) -> list[str]:
        """Finds red links a thousand at a time, where a query would take fifty."""
        text = " ".join(f"[[:{title}]]" for title in titles)
        with suppress(RefusalError):  # A wiki may turn parsing off.
            links = self._api.call(action="parse", text=text, contentmodel="wikitext", prop="links")
            red = {self._title(link) for link in links["parse"]["links"] if not link["exists"]}
            return [title for title in titles if title in red]
        return []

    def _outlines(self, titles: list[str]) -> dict[str, Outline | None]:
        found: dict[str, Outline | None] = dict.fromkeys(titles)
        pages: dict[str, Reply] = {}
        parts = self._about(
            titles,
            redirects=1,
            prop="info|pageprops|redirects|categories",
            ppprop="disambiguation|wikibase_item|hiddencat",
            rdprop="title|fragment",
            rdnamespace=ARTICLE_NAMESPACE,
            rdlimit="max",
            clshow="!hidden",
            cllimit="max",
        )
        hops = []
        for part in parts:
            hops += part.get("redirects", ())
            for page in _pages(part):
                known = pages.setdefault(self._title(page), {})
                for name, value in page.items():
                    known[name] = known.get(name, []) + value if isinstance(value, list) else value
        for title, page in pages.items():
            if title:
                found[title] = self._outline(page) if "pageid" in page else None
        articles = {title for title in pages if not title.startswith(CATEGORY)} | {
            hop["from"] for hop in hops
        }
        for hop in hops:
            if hop["to"] in articles and not hop["from"].startswith(self._category_prefix):
                found[hop["from"]] = Outline(redirect=hop["to"], to_section="tofragment" in hop)
        return found

    def _outline(self, page: Reply) -> Outline:
        properties = page.get("pageprops", {})
        return Outline(
            page["pageid"],
            page.get("lastrevid", 0),
            is_disambiguation="disambiguation" in properties,
            hidden="hiddencat" in properties,
            item=properties.get("wikibase_item", ""),
            redirects={redirect["title"]: "fragment" in redirect for redirect in page.get("redirects", ())},
            categories=tuple(sorted(row["title"].partition(":")[2] for row in page.get("categories", ()))),
        )

    def _parsed(self, page: Reply, is_disambiguation: bool) -> Page | None:
        revision = page["revisions"][0]
        slot = revision.get("slots", {}).get("main", {})
        if slot.get("contentmodel") != "wikitext" or "content" not in slot:
            return None
        # The wiki knows its own disambiguation templates, in any language.
        text = slot["content"] + "\n__DISAMBIG__" * is_disambiguation
        return parse_page(page["title"], page["ns"], page["pageid"], revision["revid"], text, self.site)

    def _about(self, titles: Sequence[str], **parameters: object) -> Iterator[Reply]:
        return self._api.query(titles="|".join(titles), **parameters)

    def _move_target(self, details: Reply) -> str | None:
        if "target_title" not in details:
            return None
        return self._title({"ns": details.get("target_ns"), "title": details["target_title"]}) or None

    @staticmethod
    def _title(page: Reply) -> str:
        """Empty for what is neither an article nor a category."""
        title: str = page.get("title", "")
        if page.get("ns") == CATEGORY_NAMESPACE:
            return CATEGORY + title.partition(":")[2]
        return title if page.get("ns") == ARTICLE_NAMESPACE else ""


def _pages(part: Reply) -> list[Reply]:
    return list(part.get("pages", ()))
