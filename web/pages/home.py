"""The home page: what this knowledge base holds, with examples drawn from it."""

from flask import Blueprint, render_template

from web.pages.examples import examples
from web.service import catalogue, generation, linker, service

blueprint = Blueprint("home", __name__)

_TYPES_CHARTED = 12


@blueprint.get("/")
def page() -> str:
    model = linker().pin(service().options).model
    with service().using_engine():
        types = catalogue().largest_types()[:_TYPES_CHARTED]
    return render_template("home.html", types=types, model=model, examples=examples(generation()))
