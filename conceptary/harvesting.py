"""Turns what the user asked for into a recipe and its files, for `build` and `update` alike."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import msgspec

from conceptary import harvest_settings
from indexer.filters.rules import Rules, read_rules
from indexer.recipe import Recipe
from indexer.sources.action_api import wiki_url
from indexer.sources.etiquette import Etiquette
from indexer.staging import Files, Staging
from kb.errors import InputError
from kb.folder import KBFolder

File = str | PathLike[str]


def staging(
    folder: KBFolder,
    recipe: Recipe,
    *,
    wiki: str | None,
    dumps: Sequence[File],
    facts: Sequence[File],
    wikidata: File | None,
    profile: File | None,
    min_links: int | None,
    limits: dict[str, int | None],
    contact: str | None,
    partial: bool = False,
) -> Staging:
    """What was given overrides `recipe`."""
    limits = {name: value for name, value in limits.items() if value is not None}
    if not recipe.seeds and (unused := [*(["wiki"] if wiki else []), *limits]):
        raise InputError(
            f"--{unused[0].replace('_', '-')} is for a harvest. Name its start with --seed TITLE."
        )
    if wiki and dumps:
        raise InputError("Pages come from --wiki or from --dump. Leave one of them out.")
    url = "" if dumps else wiki_url(wiki) if wiki else recipe.wiki
    if not (url or dumps):
        old = (
            f"This knowledge base was built from {', '.join(recipe.dumps)}. Give the new"
            if recipe.dumps
            else ""
        )
        raise InputError(
            f"{old or 'There is no wiki to build from. Give --seed TITLE, or a'} dump with --dump FILE."
        )

    source, entities = _wikidata(recipe, wikidata)
    files = Files([*map(Path, dumps)], [*map(Path, facts)], entities, partial)
    recipe = msgspec.structs.replace(
        recipe,
        wiki=url,
        dumps=[dump.path.name for dump in files.dumps],
        facts=[file.path.name for file in files.facts] or recipe.facts,
        wikidata=source,
        rules=rules(recipe.rules, profile, min_links),
        **limits,
    )
    recipe.check()
    is_online = url or (source and not entities)
    return Staging(
        recipe, files, harvest_settings.etiquette(contact) if is_online else Etiquette(), folder.journal
    )


def first_recipe(seeds: list[str], wiki: str | None, dumps: Sequence[File]) -> Recipe:
    """The defaults of a build."""
    if not seeds:
        return Recipe()
    url = "" if dumps else wiki_url(wiki or "en")
    wikidata = harvest_settings.default_wikidata(url)
    return Recipe(seeds=seeds, wiki=url, wikidata=wikidata, rules=read_rules("biomedical"))


def rules(current: Rules, profile: File | None, min_links: int | None) -> Rules:
    chosen = current if profile is None else read_rules(str(profile))
    if min_links is not None and min_links < 0:
        raise InputError(f"--min-links is {min_links}. Give 0 or more.")
    return chosen if min_links is None else msgspec.structs.replace(chosen, min_links=min_links)


def _wikidata(recipe: Recipe, given: File | None) -> tuple[str, Path | None]:
    """What the recipe records, and the JSON dump if it is one."""
    source = recipe.wikidata if given is None else str(given)
    if source.lower() in ("", "none"):
        return "", None
    if "://" in source:
        return source, None
    if given is None and not Path(source).is_file():
        raise InputError(f"The types come from {source}. Give it, or a newer dump, with --wikidata FILE.")
    return Path(source).name, Path(source)
