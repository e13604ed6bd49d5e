"""The page that finds the topics of pasted text or of files."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template
from msgspec import Meta

from kb.errors import ConceptaryError
from linker.document import Document
from linker.topics.query import TopicMethod, TopicOptions
from web import topics
from web.pages import pasting
from web.pages.curl import LONGEST_TEXT, curl, curl_with_files
from web.pages.examples import example_text
from web.problems import problem_of
from web.service import external_url, generation, linker

blueprint = Blueprint("topics_page", __name__)

_METHODS = {
    TopicMethod.DEFAULT: "Default",
    TopicMethod.VECTORS: "Matching articles",
    TopicMethod.CATEGORY_GRAPH: "Category graph",
    TopicMethod.LINK_GRAPH: "Link graph",
}


class _Form(pasting.PastingForm):
    method: TopicMethod = TopicMethod.DEFAULT
    limit: Annotated[int, Meta(ge=1, le=100)] = 10
    together: bool = False


@blueprint.route("/topics", methods=["GET", "POST"])
def page() -> Response:
    form, results, call, problem = pasting.text_only(_Form), [], "", None
    linker()
    try:
        form, sent = pasting.submitted(_Form, example_text)
        if pasting.has_input(form, sent, "read"):
            texts = form.paragraphs if form.together else [form.text]
            documents = sent.documents() if sent.files else [*map(Document, texts)]
            options = TopicOptions(method=form.method, limit=form.limit, suggest=True)
            results = topics.find_topics(documents, options, form.together)
            call = _curl(form, sent.names)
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


def _curl(form: _Form, file_names: Sequence[str]) -> str:
    options = [("method", form.method.value), ("limit", str(form.limit)), ("suggest", "true")]
    url = f"{external_url('topics.topics')}?{urlencode(options + [('together', 'true')] * form.together)}"
    if file_names or len(form.text) > LONGEST_TEXT:
        return curl_with_files(url, file_names or ["text.txt"])
    return curl(
        url, body=[{"text": text} for text in form.paragraphs] if form.together else {"text": form.text}
    )
