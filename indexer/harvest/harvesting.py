"""The steps of one harvest."""

from collections.abc import Iterator

from indexer.facts.gathering import Gatherer
from indexer.harvest import surroundings
from indexer.harvest.backlinks import ENOUGH_LINKS, add_backlinks
from indexer.harvest.field import Field
from indexer.harvest.reading import Reader
from indexer.harvest.scope import Scope
from indexer.recipe import Recipe
from kb.store.writer import StoreWriter

_MOST_NAMED = 5


def harvest(
    recipe: Recipe, reader: Reader, facts: Gatherer | None, store: StoreWriter
) -> tuple[Scope, list[str]]:
    """Fills the store with pages and facts. Gives how far it reached, and what the budgets left out."""
    field = Field(reader, facts, store, recipe.rules)
    field.grow(recipe.seeds, recipe.depth, recipe.max_pages)
    concepts = field.concepts()
    notes = list(_left_out(field, recipe))
    surroundings.learn_redirects(field, concepts)
    if facts:
        facts.check()
    surroundings.add_disambiguation_pages(field, reader, concepts)
    store.add_pages(surroundings.category_pages(field, reader, concepts))
    if recipe.backlink_requests:
        articles = {
            title: links
            for title, links in concepts.items()
            if not ((outline := field.outlines[title]) and outline.is_disambiguation)
        }
        if short := add_backlinks(field, reader, articles, recipe.backlink_requests):
            notes.append(_short_of_backlinks(short, recipe))
    store.add_pages(surroundings.pages_without_text(field))
    return field.scope, notes


def _short_of_backlinks(concepts: int, recipe: Recipe) -> str:
    needy = f"{concepts:,} concepts with under {ENOUGH_LINKS} linking pages"
    if recipe.wiki:
        return f"The backlink budget ran out before {needy}. Raise --backlink-requests for more sentences."
    return (
        f"The backlink budget ran out before {needy}. A dump costs no requests, but --backlink-requests "
        f"(now {recipe.backlink_requests:,}) also limits how many of its pages give sentences. "
        "Raise it for more."
    )


def _left_out(field: Field, recipe: Recipe) -> Iterator[str]:
    for titles, fate in (
        (field.unread(), "within the depth unread"),
        (field.scope.past_budget, "out altogether"),
    ):
        if titles:
            best = ", ".join(map(repr, field.best_linked_first(titles)[:_MOST_NAMED]))
            yield (
                f"The budget of {recipe.max_pages:,} pages left {len(titles):,} of the linked titles {fate}, "
                f"first of all {best}. Raise --max-pages to take them in."
            )
