"""Finds the pages that the user named."""

from collections.abc import Sequence
from urllib.parse import parse_qs, unquote, urlsplit

from indexer.harvest.reading import Reader
from indexer.sources.wiki import CATEGORY, Outline
from indexer.titles import normalise_title
from indexer.wikitext.prefixes import Destination, Prefixes
from kb.errors import InputError
from kb.page import PageKind
from kb.site import Site
from kb.suggestions import did_you_mean

_MOST_SENSES = 20
_MOST_MOVES = 5


def find_seeds(seeds: Sequence[str], reader: Reader) -> list[str]:
    """Their titles, after redirects and moves. A category is passed on as it is."""
    titles = [_title(seed, reader.wiki.site) for seed in seeds]
    reader.outlines(title for title in titles if not title.startswith(CATEGORY))
    found = [title if title.startswith(CATEGORY) else _page(title, reader) for title in titles]
    for page in reader.texts(title for title in found if not title.startswith(CATEGORY)):
        if page.kind is PageKind.DISAMBIGUATION:
            senses = page.senses or [link.target for link in page.links]
            listed = ", ".join(map(repr, senses[:_MOST_SENSES])) or "see the page"
            more = f" and {len(senses) - _MOST_SENSES} more" if len(senses) > _MOST_SENSES else ""
            raise InputError(
                f"The seed {page.title!r} is a disambiguation page. Name a sense: {listed}{more}."
            )
    return list(dict.fromkeys(found))


def no_such_seed(title: str, reader: Reader) -> InputError:
    # A page that is made later must be found then.
    reader.known_outlines.forget([title])
    advice = did_you_mean(title, set(reader.wiki.titles_like(title)) - {title}) or " Check its spelling."
    what = "pages in" if title.startswith(CATEGORY) else "page"
    return InputError(f"The wiki has no {what} {title!r} to use as a seed.{advice}")


def end_of(title: str, outlines: dict[str, Outline | None]) -> str | None:
    """Where its redirects lead, as far as they are known; None in a loop."""
    passed = set()
    while (outline := outlines.get(title)) and outline.redirect:
        if title in passed:
            return None
        passed.add(title)
        title = outline.redirect
    return title


def _page(seed: str, reader: Reader) -> str:
    title: str | None = seed
    for _ in range(_MOST_MOVES):
        outlines = reader.outlines([title]) if title else {}
        end = end_of(title, outlines) if title else None
        if end and outlines[end]:
            return end
        title = end and reader.wiki.moved_to(end)
    raise no_such_seed(seed, reader)


def _title(seed: str, site: Site) -> str:
    """A seed may be pasted as its URL."""
    written = seed.strip()
    if written.startswith(("http://", "https://")):
        url, own = urlsplit(written), urlsplit(site.article_path)
        if (url.hostname or "").replace(".m.", ".") != own.hostname:
            raise InputError(
                f"The seed {seed} is on another wiki. Name that one with --wiki, or give a title."
            )
        written = parse_qs(url.query).get("title", [unquote(url.path.removeprefix(own.path))])[0]
    destination, name = Prefixes(site).split(written)
    title = normalise_title(name, site)
    if title is None or destination not in (Destination.ARTICLE, Destination.CATEGORY):
        raise InputError(
            f"The seed {seed!r} is no title of an article or a category. Give one such as COVID-19."
        )
    return CATEGORY + title if destination is Destination.CATEGORY else title
