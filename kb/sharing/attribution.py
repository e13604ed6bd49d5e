"""Says whose work a knowledge base holds."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from kb.site import Site
from kb.store.reader import Store

WIKIPEDIA_LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"


def licence_of(site: Site) -> str | None:
    """The licence of the wiki's text, where it is known."""
    host = urlsplit(site.article_path).hostname or ""
    return WIKIPEDIA_LICENCE if host.endswith(".wikipedia.org") else None


def attribution(store: Store, vocabularies: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in _lines(store, vocabularies))


def _lines(store: Store, vocabularies: Sequence[str]) -> Iterator[str]:
    site, titles = store.summary.site, sorted(store.article_titles())
    yield "This knowledge base was made with Conceptary."
    if titles:
        yield f"\nIt holds text, names and links by the editors of {site.name or 'a wiki'} ({site.language})."
        yield "The text was changed: markup, tables and references were taken out."
        if licence := licence_of(site):
            yield f"It is under the Creative Commons Attribution-ShareAlike licence, {licence}"
            yield "Whoever passes it on, changed or not, must keep this notice and that licence."
        else:
            yield "That wiki's own terms apply to it."
        yield "\nSources: " + ", ".join(store.summary.sources)
        yield "Facts from Wikidata are under CC0. Other facts keep the terms of their sources."
    if vocabularies:
        yield "\nThese vocabularies keep their makers' terms: " + ", ".join(vocabularies)
    if titles:
        yield "\nThe history of each page names its authors. The pages are:\n"
        yield from (site.url(title) or title for title in titles)
