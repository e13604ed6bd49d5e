"""The type hierarchy and the category graph."""

from typing import Annotated

import msgspec
from flask import Blueprint
from msgspec import Meta

from kb.browsing import Listing, Node
from web.api.operations import operation
from web.limits import LIMITS
from web.service import catalogue, service

blueprint = Blueprint("browsing", __name__)


class Paging(msgspec.Struct):
    limit: Annotated[int, Meta(ge=0, le=LIMITS.page_size, description="How many to list.")] = 100
    offset: Annotated[int, Meta(ge=0, description="How many to skip.")] = 0


class Finding(Paging):
    q: Annotated[str, Meta(max_length=200, description="Only those whose label holds this.")] = ""


@operation(blueprint, "/api/types")
def types(query: Finding) -> Listing:
    """The types that have no parent, or with q all that match."""
    with service().using_engine():
        return catalogue().types(query.q, query.limit, query.offset)


@operation(blueprint, "/api/types/<name:id>")
def one_type(id: str, query: Paging) -> Node:
    """A type with its parents and subtypes.

    Name it by its label, QID or IRI. A count takes in the subtypes' concepts.
    """
    with service().using_engine():
        return catalogue().type(id, query.limit, query.offset)


@operation(blueprint, "/api/categories")
def categories(query: Finding) -> Listing:
    """The categories, those with most subcategories first."""
    with service().using_engine():
        return catalogue().categories(query.q, query.limit, query.offset)


@operation(blueprint, "/api/categories/<name:id>")
def one_category(id: str, query: Paging) -> Node:
    """A category with its parents and subcategories.

    A count is of the category's own members.
    """
    with service().using_engine():
        return catalogue().category(id, query.limit, query.offset)
