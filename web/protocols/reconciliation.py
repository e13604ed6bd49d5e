"""The Reconciliation API 0.2, as OpenRefine speaks it: the manifest, completion, previews and extension."""

import html
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, g, render_template, request
from msgspec import Meta

from kb.concept import ConceptRecord
from kb.errors import NotFoundError
from kb.neighbours import concept_of_fact
from web import searching
from web.concepts import found
from web.limits import LIMITS
from web.problems import RequestError
from web.protocols.matching import ReconciliationQuery, is_synonym, matches, types_of
from web.replies import Json, json_reply
from web.requests import converted, form_parameters, parsed_json
from web.service import catalogue, external_url, generation, service

blueprint = Blueprint("reconciliation", __name__, url_prefix="/reconcile")

_SUGGESTED = 10
_MOST_PROPERTIES = 100
_OWN_PROPERTIES = ("description", "type", "category", "names", "url")


class _Completing(msgspec.Struct):
    prefix: Annotated[str, Meta(max_length=1000)] = ""
    cursor: Annotated[int, Meta(ge=0, le=1000)] = 0

    def page(self, ids: list[str]) -> list[str]:
        return ids[self.cursor : self.cursor + _SUGGESTED]


class _Proposing(msgspec.Struct):
    type: str = ""
    limit: Annotated[int, Meta(ge=0)] = 50


class _Property(msgspec.Struct):
    id: str


class _Extension(msgspec.Struct):
    ids: Annotated[list[str], Meta(max_length=LIMITS.extended_concepts)]
    properties: Annotated[list[_Property], Meta(max_length=_MOST_PROPERTIES)]


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/", methods=["GET", "POST"], endpoint="with_slash")
def reconcile() -> Response:
    if "queries" in request.values:
        return json_reply(_reconciled(parsed_json(request.values["queries"], "queries")))
    if "extend" in request.values:
        asked = converted(parsed_json(request.values["extend"], "extend"), _Extension, within="extend")
        return json_reply(_extended(asked))
    if request.get_data():
        raise RequestError("Send a form with the field queries or extend, which holds JSON.", "queries")
    return json_reply(_manifest())


def _manifest() -> Json:
    root, site = external_url(".reconcile"), generation().site
    concepts = external_url("concept.page", id="-").removesuffix("-")
    with service().using_engine():
        types = catalogue().largest_types()[:_SUGGESTED]
    return {
        "versions": ["0.2"],
        "name": f"Conceptary: {site.name}" if site.name else "Conceptary",
        "identifierSpace": concepts,
        "schemaSpace": external_url("browse.types"),
        "documentation": external_url("reference.page"),
        "defaultTypes": [{"id": type_.id, "name": type_.label} for type_ in types],
        "batchSize": LIMITS.reconciliation_queries,
        "view": {"url": concepts + "{{id}}"},
        "preview": {"url": root + "/preview?id={{id}}", "width": 420, "height": 140},
        "suggest": {
            kind: {
                "service_url": root,
                "service_path": f"/suggest/{kind}",
                "flyout_service_path": f"/flyout/{kind}?id=${{id}}",
            }
            for kind in ("entity", "type", "property")
        },
        "extend": {
            "propose_properties": {"service_url": root, "service_path": "/properties"},
            "property_settings": [],
        },
    }


def _reconciled(given: object) -> Json:
    queries = converted(given, dict[str, Any], within="queries")
    if len(queries) > LIMITS.reconciliation_queries:
        detail = f"A batch may have {LIMITS.reconciliation_queries} queries at most. Send smaller ones."
        raise RequestError(detail, "queries", 413)
    fields = {key: f"queries.{key}" for key in queries}
    return {
        key: {"result": matches(converted(queries[key], ReconciliationQuery, within=field), field)}
        for key, field in fields.items()
    }


@blueprint.get("/suggest/entity")
def suggest_entity() -> Response:
    asked = form_parameters(_Completing)
    return _result(
        [
            {
                "id": one.concept.id,
                "name": one.concept.title,
                "description": one.description,
                "notable": types_of(_record(one.concept.id))[:3],
            }
            for one in searching.suggest(asked.prefix, (), _SUGGESTED, asked.cursor)
        ]
    )


@blueprint.get("/suggest/type")
def suggest_type() -> Response:
    asked, label = form_parameters(_Completing), generation().store.types.label
    return _result(
        [{"id": iri, "name": label(iri)} for iri in asked.page(catalogue().types_holding(asked.prefix))]
    )


@blueprint.get("/suggest/property")
def suggest_property() -> Response:
    asked = form_parameters(_Completing)
    names = [name for name in _properties() if asked.prefix.strip().lower() in name.lower()]
    return _result([{"id": name, "name": name} for name in asked.page(names)])


def _result(suggestions: list[Json]) -> Response:
    return json_reply({"result": suggestions})


@blueprint.get("/flyout/<any(entity, type, property):kind>")
def flyout(kind: str) -> Response:
    """A line beside a suggestion. The client puts it into its own page, so it is escaped here."""
    id_, types = request.args.get("id", ""), generation().store.types
    if kind == "entity":
        line = _record(id_).description or ", ".join(types.labels(_record(id_).types))
    else:
        line = (
            " › ".join(types.labels(catalogue().type_path(min(types.resolve([id_])))))
            if kind == "type"
            else id_
        )
    return json_reply({"id": id_, "html": f"<p>{html.escape(line)}</p>"})


@blueprint.get("/preview")
def preview() -> str:
    g.framed = True
    number = found(request.args.get("id", ""))
    return render_template(
        "preview.html", concept=generation().concept(number), record=generation().store.concept(number)
    )


@blueprint.get("/properties")
def propose_properties() -> Response:
    """Those that the type's most linked concepts have."""
    asked = form_parameters(_Proposing)
    hits = searching.search(searching.SearchParameters(type=[*filter(None, [asked.type])], limit=100)).hits
    records = [_record(hit.concept.id) for hit in hits]
    used = [name for r in records for name in (*r.identifiers, *(fact.property for fact in r.facts))]
    names = list(dict.fromkeys([*used, *_OWN_PROPERTIES]))[: asked.limit]
    properties = [{"id": name, "name": name} for name in names]
    return json_reply({"type": asked.type, "limit": asked.limit, "properties": properties})


def _properties() -> list[str]:
    return list(dict.fromkeys([*_OWN_PROPERTIES, *sorted(set(generation().store.properties.values()))]))


def _extended(asked: _Extension) -> Json:
    known = {name: name for name in _OWN_PROPERTIES} | generation().store.properties
    for place, one in enumerate(asked.properties):
        if one.id.lower() not in known:
            raise RequestError(f"There is no property {one.id!r}.", f"extend.properties[{place}].id")
    names = {one.id: known[one.id.lower()] for one in asked.properties}
    rows = {}
    for id_ in asked.ids:
        try:
            record = _record(id_)
        except NotFoundError:
            record = None
        rows[id_] = {given: _values(record, name) if record else [] for given, name in names.items()}
    return {"meta": [{"id": given, "name": name} for given, name in names.items()], "rows": rows}


def _values(record: ConceptRecord, name: str) -> list[Json]:
    concept = generation().concept(record.number)
    own = {
        "description": [record.description],
        "type": concept.types,
        "category": record.categories,
        "names": list(dict.fromkeys(one.text for one in record.names if is_synonym(one))),
        "url": [concept.url or ""],
        "disambiguation": record.disambiguations,
    }
    values: list[Json] = [{"str": text} for text in record.identifiers.get(name, own.get(name, [])) if text]
    for fact in record.facts:
        if fact.property == name:
            other = concept_of_fact(generation(), fact)
            values.append({"id": other.id, "name": other.title} if other else {"str": fact.value})
    return values


def _record(id_: str) -> ConceptRecord:
    return generation().store.concept(found(id_))
