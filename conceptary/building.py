"""Builds a knowledge base from the user's sources."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from conceptary.api.base import Paths, as_list, as_paths
from conceptary.generating import make_generation
from conceptary.knowledge_base import KnowledgeBase
from kb.errors import InputError
from kb.folder import KBFolder
from kb.progress import Progress

STARTER_WIKI = Path(__file__).with_name("starter")


def build(
    path: str | PathLike[str],
    *,
    seeds: str | Sequence[str] = (),
    dumps: Paths = (),
    facts: Paths = (),
    vocabularies: Paths = (),
    corrections: Paths = (),
    wiki: str | None = None,
    wikidata: str | PathLike[str] | None = None,
    depth: int | None = None,
    max_pages: int | None = None,
    backlink_requests: int | None = None,
    profile: str | PathLike[str] | None = None,
    min_links: int | None = None,
    contact: str | None = None,
    elasticsearch: str | Sequence[str] = (),
    partial: bool = False,
    progress: Progress | None = None,
) -> KnowledgeBase:
    """Builds a knowledge base at `path`. One that is already there answers until the new one is whole.

    With `seeds` it is harvested from `wiki` or from the dumps; without, it has all of the dumps.
    It keeps its vocabularies and corrections, and where no wiki is given, its wiki too.
    """
    from conceptary import harvesting

    dumps, facts, elasticsearch = as_paths(dumps), as_paths(facts), as_list(elasticsearch)
    folder, progress, plan = KBFolder(Path(path)), progress or Progress(), None
    limits = {"depth": depth, "max_pages": max_pages, "backlink_requests": backlink_requests}
    of_wiki = [wiki, wikidata, profile, min_links, *limits.values()]
    if seeds or dumps or facts or any(option is not None for option in of_wiki):
        plan = harvesting.staging(
            folder,
            harvesting.first_recipe(as_list(seeds), wiki, dumps),
            wiki=wiki,
            dumps=dumps,
            facts=facts,
            wikidata=wikidata,
            profile=profile,
            min_links=min_links,
            limits=limits,
            contact=contact,
            partial=partial,
        )
    elif not (vocabularies or corrections):
        raise InputError(
            "There is nothing to build from. Give --seed TITLE, --dump FILE or --vocabulary FILE."
        )
    # A small knowledge base beats none, but must never take the place of a whole one.
    if plan and plan.recipe.wiki and plan.recipe.depth > 1 and not folder.exists():
        preview = replace(plan, is_preview=True).stage
        make_generation(
            folder,
            preview,
            vocabularies=as_paths(vocabularies),
            elasticsearch=elasticsearch,
            progress=progress,
        )
        progress.note(f"{path} can be used now, while the harvest goes on.")
        vocabularies = ()
    live = make_generation(
        folder,
        plan.stage if plan else None,
        vocabularies=as_paths(vocabularies),
        corrections=as_paths(corrections),
        elasticsearch=elasticsearch,
        progress=progress,
    )
    if plan and (plan.recipe.seeds or plan.recipe.wikidata):
        plan.journal.unlink(missing_ok=True)
    return KnowledgeBase(live)


def build_starter(path: str | PathLike[str], progress: Progress | None = None) -> KnowledgeBase:
    """Builds from the small wiki that comes with the package."""
    dumps, facts = sorted(STARTER_WIKI.glob("*.xml")), [STARTER_WIKI / "facts.ttl"]
    return build(path, dumps=dumps, facts=facts, progress=progress)
