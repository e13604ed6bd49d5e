"""Search, completion and concepts."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response
from msgspec import Meta

from kb.concept import Concept, ConceptDetails
from kb.neighbours import Neighbourhood, neighbourhood_of
from kb.search.query import MAX_QUERY_CHARACTERS, SearchResult
from web import searching
from web.api.operations import operation
from web.concepts import ConceptParameters, concept_data, found
from web.replies import JSON, TURTLE
from web.searching import SearchParameters, Suggestion, Types, Words
from web.service import generation, linker

blueprint = Blueprint("looking_up", __name__)


class SuggestParameters(msgspec.Struct):
    q: Words
    type: Types = []
    limit: Annotated[int, Meta(ge=1, le=100, description="How many to return.")] = 10


class Suggestions(msgspec.Struct):
    suggestions: list[Suggestion]


class NeighbourhoodParameters(msgspec.Struct):
    limit: Annotated[int, Meta(ge=1, le=50, description="How many related concepts to return.")] = 16


class SenseParameters(msgspec.Struct):
    name: Annotated[str, Meta(max_length=MAX_QUERY_CHARACTERS, description="As it is written in a text.")]


class Sense(msgspec.Struct):
    """A null concept stands for all senses outside the knowledge base."""

    concept: Concept | None
    links: int


class Senses(msgspec.Struct):
    senses: list[Sense]


@operation(blueprint, "/api/search")
def search(query: SearchParameters) -> SearchResult:
    """Search concepts by text, type, category and fact.

    A hit has one of the types, is in one of the categories, and has all of the facts.
    """
    return searching.search(query)


@operation(blueprint, "/api/suggest")
def suggest(query: SuggestParameters) -> Suggestions:
    """Complete a name as it is typed."""
    return Suggestions(searching.suggest(query.q, query.type, query.limit))


@operation(blueprint, "/api/concepts/<name:id>", replies={JSON: ConceptDetails, TURTLE: str})
def concept(id: str, query: ConceptParameters) -> Response:
    """All that is known of a concept.

    Name it by its id, a redirect, its QID or an identifier such as mesh:D007251.
    """
    return concept_data(found(id), query.media(JSON, TURTLE))


@operation(blueprint, "/api/neighbourhood/<name:id>")
def neighbourhood(id: str, query: NeighbourhoodParameters) -> Neighbourhood:
    """A concept, those most related to it, and the links among them all."""
    return neighbourhood_of(generation(), found(id), query.limit)


@operation(blueprint, "/api/senses")
def senses(query: SenseParameters) -> Senses:
    """What a name may mean, with the editors' links to each sense."""
    return Senses([Sense(*sense) for sense in linker().senses(query.name)])
