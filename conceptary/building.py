"""Builds a knowledge base from the user's sources."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from conceptary.generating import make_generation
from conceptary.knowledge_base import KnowledgeBase
from kb.errors import InputError
from kb.folder import KBFolder
from kb.progress import Progress

STARTER_WIKI = Path(__file__).with_name("starter")


def build(
    path: str | PathLike[str],
    *,
    dumps: Sequence[str | PathLike[str]] = (),
    facts: Sequence[str | PathLike[str]] = (),
    vocabularies: Sequence[str | PathLike[str]] = (),
    corrections: Sequence[str | PathLike[str]] = (),
    elasticsearch: Sequence[str] = (),
    partial: bool = False,
    progress: Progress | None = None,
) -> KnowledgeBase:
    """Builds a knowledge base at `path`. One that is already there answers until the new one is whole.

    It keeps its vocabularies and corrections, and where no wiki is given, its wiki too.
    """
    from indexer.staging import Sources

    sources = Sources([*map(Path, dumps)], [*map(Path, facts)], partial) if dumps or facts else None
    if not (sources or vocabularies or corrections):
        raise InputError("There is nothing to build from. Give --dump FILE or --vocabulary FILE.")
    live = make_generation(
        KBFolder(Path(path)),
        sources.stage if sources else None,
        vocabularies=[*map(Path, vocabularies)],
        corrections=[*map(Path, corrections)],
        elasticsearch=elasticsearch,
        progress=progress or Progress(),
    )
    return KnowledgeBase(live)


def build_starter(path: str | PathLike[str], progress: Progress | None = None) -> KnowledgeBase:
    """Builds from the small wiki that comes with the package."""
    dumps, facts = sorted(STARTER_WIKI.glob("*.xml")), [STARTER_WIKI / "facts.ttl"]
    return build(path, dumps=dumps, facts=facts, progress=progress)
