"""Spotlight's four calls, and its filters."""

import msgspec
from flask import Blueprint, Response

from kb.concept import Concept
from kb.errors import InputError
from kb.identifiers import local_name
from linker.document import Document, LinkedDocument
from web import linking
from web.problems import RequestError
from web.protocols.spotlight import replies
from web.protocols.spotlight.replies import class_name, support
from web.protocols.spotlight.requests import Asked, document_of, read_request
from web.service import generation, linker, record_of

blueprint = Blueprint("spotlight", __name__, url_prefix="/rest")


@blueprint.route("/annotate", methods=["GET", "POST"])
def annotate() -> Response:
    asked = read_request()
    return replies.annotated(asked, _linked(asked, document_of(asked, asked.spotter == "SpotXmlParser")))


@blueprint.route("/disambiguate", methods=["GET", "POST"])
def disambiguate() -> Response:
    asked = read_request()
    return replies.annotated(asked, _linked(asked, document_of(asked, is_xml=True)))


@blueprint.route("/candidates", methods=["GET", "POST"])
def candidates() -> Response:
    asked = read_request()
    return replies.candidates(asked, _linked(asked, document_of(asked, asked.spotter == "SpotXmlParser")))


@blueprint.route("/spot", methods=["GET", "POST"])
def spot() -> Response:
    asked = read_request()
    [linked] = linking.link([Document(asked.text)], asked.options(explain=False))
    return replies.spots(asked, linked)


def _linked(asked: Asked, document: Document) -> LinkedDocument:
    """As in Spotlight, support and types filter what has been disambiguated."""
    types = linker().generation.store.types
    wanted = _types_named([name.strip() for name in asked.types.split(",") if name.strip()])
    [linked] = linking.link([document], asked.options(explain=True))

    def is_kept(concept: Concept) -> bool:
        record = record_of(concept)
        is_listed = not wanted.isdisjoint(types.with_ancestors(record.types))
        return support(record) > asked.support and (not wanted or is_listed != (asked.policy == "blacklist"))

    kept = [mention for mention in linked.mentions if mention.concept and is_kept(mention.concept)]
    return msgspec.structs.replace(linked, mentions=kept)


def _types_named(names: list[str]) -> set[str]:
    """`DBpedia:AnatomicalStructure` names the type labelled "anatomical structure".

    A list written for DBpedia may name types that are unknown here. It is an error only if all are.
    """
    types = generation().store.types
    sought = {class_name(local_name(name)).lower() for name in names}
    found = {type_.iri for type_ in types if class_name(type_.label).lower() in sought} if names else set()
    unknown = None
    for name in names:
        try:
            found |= types.resolve([name])
        except InputError as error:
            unknown = error
    if unknown and not found:
        raise RequestError(str(unknown), "types")
    return found
