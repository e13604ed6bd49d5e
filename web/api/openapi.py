"""The OpenAPI document, made from the declared operations and their types."""

import inspect
import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from flask import Blueprint, Response, current_app, request

from web.api.operations import Operation
from web.problems import PROBLEM_JSON, Problem
from web.replies import Json, json_reply
from web.service import catalogue, generation, service

blueprint = Blueprint("openapi", __name__)

_REFERENCE = "#/components/schemas/{name}"
_PATH_PARAMETER = re.compile(r"<\w+:(\w+)>")
_PROBLEMS = {
    400: "A field is wrong, or past a limit.",
    401: "The token is missing or wrong.",
    403: "The server is public, and corpora are private.",
    404: "There is no such thing.",
    406: "None of the accepted media types is offered.",
    413: "The body is past a limit.",
    415: "The body's media type is not read.",
    429: "The queue is full.",
    503: "The search cluster or the tagger is unavailable.",
}


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    return json_reply(document())


def document() -> Json:
    schemas: Json = {}
    paths: dict[str, Json] = {}
    examples = _examples()
    for endpoint, view in current_app.view_functions.items():
        if declared := getattr(view, "operation", None):
            rule = next(current_app.url_map.iter_rules(endpoint)).rule
            summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
            paths.setdefault(_PATH_PARAMETER.sub(r"{\1}", rule), {})[declared.method.lower()] = {
                "operationId": view.__name__,
                "summary": summary,
                "description": description,
                **_described(declared, rule, examples.get(view.__name__, {}), schemas),
            }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Conceptary", "version": _version()},
        "servers": [{"url": request.script_root or "/"}],
        "security": [{"token": []}] if service().settings.token else [],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


@cache
def _version() -> str:
    return version("conceptary")


def _examples() -> dict[str, dict[str, str]]:
    """For each operation, parameters that work on this knowledge base."""
    store = generation().store
    record = store.concept(0) if store.summary.counts.get("concepts") else None
    id_, title = (record.id, record.title) if record else ("Influenza", "Influenza")
    categories = (record and record.categories) or store.categories()
    return {
        "corpus_search": {"q": title},
        "corpus_document": {"id": "d1"},
        "search": {"q": title},
        "suggest": {"q": title[:3]},
        "senses": {"name": title},
        "concept": {"id": id_},
        "neighbourhood": {"id": id_},
        "one_type": {"id": next(map(store.types.label, catalogue().broad_types), "disease")},
        "one_category": {"id": next(iter(categories), "Diseases")},
    }


def _described(declared: Operation, rule: str, examples: Mapping[str, str], schemas: Json) -> Json:
    in_path = _PATH_PARAMETER.findall(rule)
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}
        for name in in_path
    ]
    query = msgspec.json.schema(declared.query)["$defs"][declared.query.__name__]
    for name, schema in query["properties"].items():
        # A query string has no null: such a parameter is left out.
        if schema.get("default", "") is None:
            schema = {key: value for key, value in schema.items() if key not in ("anyOf", "default")} | next(
                option for option in schema["anyOf"] if option != {"type": "null"}
            )
        said = {"name": name, "in": "query", "required": name in query["required"]}
        parameters.append(said | {"description": schema.pop("description", ""), "schema": schema})
    statuses = [
        400,
        401,
        *declared.refusals,
        *([404, 406] if in_path else []),
        *([413, 415] if declared.bodies else []),
        429,
        503,
    ]
    problem = _content({PROBLEM_JSON: Problem}, schemas)
    described: Json = {
        "parameters": [
            one | {"example": examples[one["name"]]} if one["name"] in examples else one for one in parameters
        ],
        "responses": {
            "200": {"description": "The answer.", "content": _content(declared.replies, schemas)},
            **{str(status): {"description": _PROBLEMS[status], "content": problem} for status in statuses},
        },
    }
    if declared.bodies:
        content = _content(declared.bodies, schemas)
        if declared.example:
            content["application/json"]["example"] = declared.example
        described["requestBody"] = {"required": True, "content": content}
    return described


def _content(shapes: Mapping[str, Any], schemas: Json) -> Json:
    """A shape is a type, a tuple of alternative types, or a ready schema."""
    content = {}
    for media, shape in shapes.items():
        if not isinstance(shape, dict):
            alternatives = shape if isinstance(shape, tuple) else (shape,)
            options, components = msgspec.json.schema_components(alternatives, ref_template=_REFERENCE)
            schemas.update(components)
            shape = options[0] if len(options) == 1 else {"anyOf": options}
        content[media] = {"schema": shape}
    return content
