"""The API's reference page, drawn from its OpenAPI document."""

from urllib.parse import quote, urlencode

from flask import Blueprint, render_template, request

from web.api.openapi import Json, document
from web.limits import LIMITS
from web.pages.curl import curl
from web.service import catalogue, external_url, generation

blueprint = Blueprint("reference", __name__)


@blueprint.get("/docs")
def page() -> str:
    described, root = document(), external_url("home.page").rstrip("/")
    operations = [
        {"method": method, "path": path, **one, **_example(root, path, one)}
        for path, methods in described["paths"].items()
        for method, one in methods.items()
    ]
    schemas = dict(sorted(described["components"]["schemas"].items()))
    return render_template("reference.html", operations=operations, schemas=schemas, limits=LIMITS, root=root)


def _example(root: str, path: str, operation: Json) -> Json:
    """A call that works on this knowledge base."""
    store = generation().store
    record = store.concept(0) if store.summary.counts.get("concepts") else None
    title = record.title if record else "flu"
    ids = {
        "one_type": next(map(store.types.label, catalogue().broad_types), "disease"),
        "one_category": next(iter(record.categories if record else ()), "")
        or next(iter(store.categories()), "-"),
    }
    values = {"search": {"q": title}, "suggest": {"q": title[:3]}, "senses": {"name": title}}
    name = operation["operationId"]
    call = path.replace("{id}", quote(ids.get(name) or (record.id if record else title)))
    call += f"?{urlencode(values[name])}" if name in values else ""
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
    return {"call": request.script_root + call, "body": body, "curl": curl(root + call, body=body)}
