"""Tells articles from disambiguation pages and lists."""

import re
from collections.abc import Set

from kb.page import PageKind

_DISAMBIGUATION_TEMPLATE = re.compile(
    r"dab|disamb|disambig(?:-\w+)?|hndis(?:-cleanup)?|geodis|numberdis|mathdab|roaddis|schooldis|sia|"
    r"(?!italic )(?:[\w -]+ )?disambiguation(?: cleanup| page)?|set ?index(?: article)?|surname|given name|"
    r"nickname|(?:ship|mountain|lake|river|road|sport|chemistry|enzyme|molecular formula) ?index|"
    r"(?:plant|animal|fungus) common name|begriffsklärung|homonymie|desambiguación|desambiguação|"
    r"disambigua|dp|ujednoznacznienie|неоднозначность|aimai"
)
_DISAMBIGUATION_TITLE = re.compile(
    r"\((?:disambiguation|Begriffsklärung|homonymie|desambiguación|desambiguação|disambigua|значения)\)$"
)
_OFFERS_SENSES = re.compile(
    r"\b(?:(?:may|can|could|might)(?: also)? (?:refer to|stand for|mean)|refers to)"
    r"(?: (?:any |one |either )?(?:of )?(?:the following|several)[\w ]{0,30})? ?(?::|$)"
)
_LIST_TITLES = ("List of ", "Lists of ", "Index of ", "Outline of ", "Glossary of ")
_HIDDEN_CATEGORY_TEMPLATES = {"hidden category", "hiddencat", "tracking category", "maintenance category"}


def kind_of_article(title: str, description: str, templates: Set[str], switches: Set[str]) -> PageKind:
    if (
        "DISAMBIG" in switches
        or _DISAMBIGUATION_TITLE.search(title)
        or any(map(_DISAMBIGUATION_TEMPLATE.fullmatch, templates))
    ):
        return PageKind.DISAMBIGUATION
    if title.startswith(_LIST_TITLES):
        return PageKind.LIST
    return PageKind.DISAMBIGUATION if _OFFERS_SENSES.search(description) else PageKind.ARTICLE


def is_hidden_category(templates: Set[str], switches: Set[str]) -> bool:
    return "HIDDENCAT" in switches or not templates.isdisjoint(_HIDDEN_CATEGORY_TEMPLATES)
