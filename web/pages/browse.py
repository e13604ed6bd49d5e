"""The pages of the type hierarchy and the category graph."""

import math
from typing import Annotated

import msgspec
from flask import Blueprint, render_template
from msgspec import Meta

from kb.browsing import Listing, Node
from web import searching
from web.requests import form_parameters
from web.searching import SearchParameters
from web.service import catalogue, generation, service

blueprint = Blueprint("browse", __name__)

_ROWS_A_PAGE = 60
_MEMBERS_SHOWN = 12
_ROOTS_OPENED, _SUBTYPES_SHOWN = 36, 6


class _Asked(msgspec.Struct):
    q: Annotated[str, Meta(max_length=200)] = ""
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1

    @property
    def window(self) -> tuple[int, int]:
        return _ROWS_A_PAGE, (self.page - 1) * _ROWS_A_PAGE


@blueprint.get("/types")
def types() -> str:
    asked = form_parameters(_Asked)
    with service().using_engine():
        listing = catalogue().types(asked.q, *asked.window)
        opened = [] if asked.q else _opened(listing)
        # A lone root says little, so its subtypes are opened beside it.
        opened += _opened(opened[0].children) if len(opened) == 1 else []
    return _page("browse.html", "type", asked, listing, opened=opened, most_subtypes=_SUBTYPES_SHOWN)


@blueprint.get("/categories")
def categories() -> str:
    asked = form_parameters(_Asked)
    with service().using_engine():
        listing = catalogue().categories(asked.q, *asked.window)
    facets = searching.search(SearchParameters(facets=True, limit=0)).facets or {}
    return _page("browse.html", "category", asked, listing, largest=facets.get("categories", []))


@blueprint.get("/types/<name:id>")
def one_type(id: str) -> str:
    asked = form_parameters(_Asked)
    with service().using_engine():
        node = catalogue().type(id, *asked.window)
    path = [(iri, generation().store.types.label(iri)) for iri in catalogue().type_path(node.id)[:-1]]
    return _node_page("type", asked, node, SearchParameters(type=[node.id]), path)


@blueprint.get("/categories/<name:id>")
def one_category(id: str) -> str:
    asked = form_parameters(_Asked)
    with service().using_engine():
        node = catalogue().category(id, *asked.window)
    return _node_page("category", asked, node, SearchParameters(category=[node.id]), [])


def _opened(listing: Listing) -> list[Node]:
    branches = listing.items if listing.total <= _ROOTS_OPENED else []
    return [catalogue().type(branch.id, _ROWS_A_PAGE, 0) for branch in branches]


def _node_page(
    kind: str, asked: _Asked, node: Node, members: SearchParameters, path: list[tuple[str, str]]
) -> str:
    found = searching.search(msgspec.structs.replace(members, facets=True, limit=_MEMBERS_SHOWN))
    # A slice of a wiki has few category pages, so shared members are most of what joins its categories.
    overlaps = [one for one in (found.facets or {}).get("categories", []) if one.id != node.id]
    return _page(
        "node.html", kind, asked, node.children, node=node, hits=found.hits, path=path, overlaps=overlaps
    )


def _page(template: str, kind: str, asked: _Asked, listing: Listing, **more: object) -> str:
    pages = math.ceil(listing.total / _ROWS_A_PAGE)
    return render_template(template, kind=kind, asked=asked, listing=listing, pages=pages, **more)
