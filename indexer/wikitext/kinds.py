"""Tells articles from disambiguation pages and lists."""

import re
from collections.abc import Set

from indexer.wikitext.blocks import Block, Role
from indexer.wikitext.senses import repeats_name_in_list
from kb.page import PageKind

_DISAMBIGUATION_TEMPLATE = re.compile(
    r"dab|disamb|disambig(?:-\w+)?|hndis(?:-cleanup)?|geodis|numberdis|mathdab|roaddis|schooldis|"
    r"(?!italic )(?:[\w -]+ )?disambiguation(?: cleanup| page)?|begriffsklärung|homonymie|desambiguación|"
    r"desambiguação|disambigua|ujednoznacznienie|неоднозначность|aimai"
)
_SET_INDEX_TEMPLATE = re.compile(
    r"sia|set ?index(?: article)?|surname|given name|nickname|(?:plant|animal|fungus) common name|"
    r"(?:ship|mountain|lake|river|road|sport|chemistry|enzyme|molecular formula) ?index"
)
_MAX_SET_INDEX_PROSE = 1_000  # With more, it is an article that ends in a list.
_DISAMBIGUATION_TITLE = re.compile(
    r"\((?:disambiguation|Begriffsklärung|homonymie|desambiguación|desambiguação|disambigua|значения)\)$"
)
_OFFERS_SENSES = re.compile(
    r"\b(?:(?:may|can|could|might)(?: also)? (?:refer to|stand for|mean)|refers to)"
    r"(?: (?:any |one |either )?(?:of )?(?:the following|several)[\w ]{0,30})? ?(?::|$)"
)
_LIST_TITLES = ("List of ", "Lists of ", "Index of ", "Outline of ", "Glossary of ")
_HIDDEN_CATEGORY_TEMPLATES = {"hidden category", "hiddencat", "tracking category", "maintenance category"}


def kind_of_article(
    title: str, description: str, blocks: list[Block], templates: Set[str], switches: Set[str]
) -> PageKind:
    if (
        "DISAMBIG" in switches
        or _DISAMBIGUATION_TITLE.search(title)
        or any(map(_DISAMBIGUATION_TEMPLATE.fullmatch, templates))
    ):
        return PageKind.DISAMBIGUATION
    if title.startswith(_LIST_TITLES):
        return PageKind.LIST
    if (
        _OFFERS_SENSES.search(description)
        or repeats_name_in_list(title, blocks)
        or _is_set_index(blocks, templates)
    ):
        return PageKind.DISAMBIGUATION
    return PageKind.ARTICLE


def _is_set_index(blocks: list[Block], templates: Set[str]) -> bool:
    prose = (len(block.marked) for block in blocks if block.role is Role.PARAGRAPH)
    return any(map(_SET_INDEX_TEMPLATE.fullmatch, templates)) and sum(prose) <= _MAX_SET_INDEX_PROSE


def is_hidden_category(templates: Set[str], switches: Set[str]) -> bool:
    return "HIDDENCAT" in switches or not templates.isdisjoint(_HIDDEN_CATEGORY_TEMPLATES)
