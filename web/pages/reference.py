"""The API's reference page, drawn from its OpenAPI document."""

from urllib.parse import quote, urlencode

from flask import Blueprint, render_template, request

from web.api.openapi import document
from web.limits import LIMITS
from web.pages.curl import curl
from web.replies import Json
from web.service import external_url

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
    """The call that the operation's examples make."""
    query = {one["name"]: one["example"] for one in operation["parameters"] if "example" in one}
    if "{id}" in path:
        path = path.replace("{id}", quote(query.pop("id")))
    call = path + (f"?{urlencode(query)}" if query else "")
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
    return {"call": request.script_root + call, "body": body, "curl": curl(root + call, body=body)}
