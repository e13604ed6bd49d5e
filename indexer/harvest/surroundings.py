"""Completes a field with what surrounds its concepts: redirects, categories and disambiguation pages."""

from collections.abc import Iterable, Iterator

from indexer.harvest.field import Field
from indexer.harvest.reading import Reader
from indexer.harvest.seeds import end_of
from indexer.sources.wiki import CATEGORY, Outline
from indexer.titles import normalise_title
from kb.names import without_qualifier
from kb.page import Page, PageKind

_DISAMBIGUATION_QUALIFIERS = {
    "de": "Begriffsklärung", "es": "desambiguación", "fr": "homonymie", "it": "disambigua",
    "ja": "曖昧さ回避", "nl": "doorverwijspagina", "pl": "ujednoznacznienie", "pt": "desambiguação",
    "ru": "значения", "sv": "olika betydelser", "zh": "消歧义",
}  # fmt: skip
_MOST_AMBIGUOUS_WORDS = 2


def add_disambiguation_pages(field: Field, reader: Reader, concepts: Iterable[str]) -> None:
    """Reads those that the field links to, and those that bear a concept's name."""
    reader.begin("Disambiguation pages")
    site = reader.wiki.site
    qualifier = _DISAMBIGUATION_QUALIFIERS.get(site.language, "disambiguation")
    names = {normalise_title(name, site) for title in concepts for name in _short_names(title, field)}
    guesses = {
        normalise_title(guess, site) for name in names if name for guess in (name, f"{name} ({qualifier})")
    }
    # A bold name with a colon might be read as a page of another namespace or wiki.
    titles = sorted(guess for guess in guesses if guess and ":" not in guess and guess not in field.outlines)
    found = reader.outlines(titles)
    for title in found:
        if (end := end_of(title, found)) and (outline := found[end]) and outline.is_disambiguation:
            field.outlines.setdefault(title, found[title])
    pages = [title for title, outline in field.outlines.items() if outline and outline.is_disambiguation]
    field.keep_text(reader.texts(sorted(set(pages) - field.stored)))


def category_pages(field: Field, reader: Reader, concepts: Iterable[str]) -> Iterator[Page]:
    """The concepts' categories, each with its parents."""
    reader.begin("Categories")
    names = {name for title in concepts if (outline := field.outlines[title]) for name in outline.categories}
    found = reader.outlines(CATEGORY + name for name in sorted(names))
    for name in sorted(names):
        if outline := found[CATEGORY + name]:
            yield _page(name, PageKind.CATEGORY, outline)


def pages_without_text(field: Field) -> Iterator[Page]:
    for title, outline in sorted(field.outlines.items()):
        if outline and title not in field.stored:
            yield _page(title, PageKind.REDIRECT if outline.redirect else PageKind.OUTLINE, outline)


def learn_redirects(field: Field, concepts: Iterable[str]) -> None:
    """A redirect to a concept may have an item of its own, and is then a concept too."""
    depths = field.scope.depths
    redirects = {
        source: depths[title]
        for title in concepts
        if (outline := field.outlines[title]) and title in depths
        for source in outline.redirects
    }
    field.learn(redirects.keys() - field.scope.typed)
    for source, depth in redirects.items():
        field.scope.depths.setdefault(source, depth)


def _short_names(title: str, field: Field) -> Iterator[str]:
    names = [title]
    if title in field.stored and (outline := field.outlines[title]):
        names += [source for source, to_section in outline.redirects.items() if not to_section]
        names += field.bold_names.get(title, ())
    for name in names:
        short = without_qualifier(name)
        if short != name or len(name.split()) <= _MOST_AMBIGUOUS_WORDS:
            yield short


def _page(title: str, kind: PageKind, outline: Outline) -> Page:
    return Page(
        title,
        kind,
        outline.page_id,
        outline.revision_id,
        categories=outline.categories,
        hidden=outline.hidden,
        redirect=outline.redirect,
        redirect_to_section=outline.to_section,
    )
