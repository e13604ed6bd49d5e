"""The page that finds the topics of pasted text or of files."""

import json
from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Meta
from werkzeug.datastructures import CombinedMultiDict

from kb.errors import ConceptaryError
from linker.document import Document
from linker.topics.query import TopicMethod, TopicOptions
from web import linking, topics
from web.pages.curl import curl
from web.pages.home import examples
from web.problems import RequestError, problem_of
from web.requests import parameters
from web.service import external_url, generation, linker

blueprint = Blueprint("topics_page", __name__)

_METHODS = {
    TopicMethod.DEFAULT: "Default",
    TopicMethod.VECTORS: "Matching articles",
    TopicMethod.CATEGORY_GRAPH: "Category graph",
    TopicMethod.LINK_GRAPH: "Link graph",
}
_LONGEST_TEXT_IN_CURL = 4_000


class _Form(msgspec.Struct):
    text: str = ""
    method: TopicMethod = TopicMethod.DEFAULT
    limit: Annotated[int, Meta(ge=1, le=100)] = 10
    together: bool = False
    example: bool = False


@blueprint.route("/topics", methods=["GET", "POST"])
def page() -> Response:
    form, results, call, problem = _Form(), [], "", None
    linker()
    try:
        form = parameters(_Form, CombinedMultiDict([request.args, request.form]), strict=False)
        form.text = examples(generation()).text if form.example else form.text.replace("\r\n", "\n")
        files = linking.uploads()
        if files or form.text.strip():
            documents = linking.documents_in(files, "file") if files else [*map(Document, _texts(form))]
            options = TopicOptions(method=form.method, limit=form.limit, suggest=True)
            results = topics.find_topics(documents, options, form.together)
            call = _curl(form, [name for name, _ in files])
        elif request.method == "POST":
            raise RequestError("There is no text yet. Paste some, or choose a file.", "text")
    except ConceptaryError as error:
        problem = problem_of(error)
    html = render_template(
        "topics.html",
        form=form,
        methods=_METHODS,
        results=results,
        curl=call,
        problem=problem,
        concept_of=lambda id_: generation().concept(generation().find(id_)),
    )
    return Response(html, problem.status if problem else 200)


def _texts(form: _Form) -> list[str]:
    return [part for part in form.text.split("\n\n") if part.strip()] if form.together else [form.text]


def _curl(form: _Form, file_names: Sequence[str]) -> str:
    options = [("method", form.method.value), ("limit", str(form.limit)), ("suggest", "true")]
    url = f"{external_url('topics.topics')}?{urlencode(options + [('together', 'true')] * form.together)}"
    if file_names or len(form.text) > _LONGEST_TEXT_IN_CURL:
        names = file_names or ["text.txt"]
        return curl(url, *(("-F", f"file=@{json.dumps(name, ensure_ascii=False)}") for name in names))
    return curl(url, body=[{"text": text} for text in _texts(form)] if form.together else {"text": form.text})
