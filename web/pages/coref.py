"""The page that shows which mentions in several documents mean one thing."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, render_template, request
from werkzeug.datastructures import CombinedMultiDict

from kb.errors import ConceptaryError
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry, Method
from linker.document import Document
from web import coreference, linking
from web.pages.curl import curl
from web.problems import RequestError, problem_of
from web.replies import json_reply
from web.requests import parameters
from web.service import external_url, generation, linker

blueprint = Blueprint("coref", __name__)

_CLUSTERS_SHOWN, _DOCUMENTS_SHOWN = 200, 6
_CHARACTERS_EACH_SIDE = 70
_LONGEST_TEXT_IN_CURL = 4_000
_EXAMPLE_PAGES, _EXAMPLE_CHARACTERS = 4, 600


class _Form(msgspec.Struct):
    text: str = ""
    method: Method = "default"
    example: bool = False
    download: bool = False


class _Excerpt(NamedTuple):
    document: str
    before: str
    mention: str
    after: str


@blueprint.route("/coref", methods=["GET", "POST"])
def page() -> Response:
    form, results, problem = _Form(), None, None
    linker()
    try:
        form = parameters(_Form, CombinedMultiDict([request.args, request.form]), strict=False)
        form.text = _example() if form.example else form.text.replace("\r\n", "\n")
        files = linking.uploads()
        texts = [text.strip() for text in re.split(r"\n\s*\n", form.text) if text.strip()]
        if files or texts:
            pasted = [Document(text, str(place)) for place, text in enumerate(texts, 1)]
            entries: Sequence[Entry] = coreference.entries_of(files, "file") if files else pasted
            clusters = coreference.cluster(entries, CorefOptions(method=form.method))
            if form.download:
                reply = json_reply({"clusters": clusters})
                reply.headers["Content-Disposition"] = 'attachment; filename="clusters.json"'
                return reply
            results = _results(entries, clusters) | {"curl": _curl(form, texts, [name for name, _ in files])}
        elif request.method == "POST":
            raise RequestError("There is nothing to compare yet. Paste some texts, or choose files.", "text")
    except ConceptaryError as error:
        problem = problem_of(error)
    html = render_template("coref.html", form=form, results=results, problem=problem)
    return Response(html, problem.status if problem else 200)


def _results(entries: Sequence[Entry], clusters: Sequence[Cluster]) -> dict[str, object]:
    texts = {str(entry.id): entry.text for entry in entries if not isinstance(entry, EntityDocument)}
    shared = [cluster for cluster in clusters if cluster.documents > 1]
    return {
        "documents": len({*texts, *(one.document for cluster in clusters for one in cluster.mentions)}),
        "shared": len(shared),
        "shown": [(cluster, [*_excerpts(cluster, texts)]) for cluster in shared[:_CLUSTERS_SHOWN]],
        "alone": len(clusters) - len(shared),
        "alone_shown": clusters[len(shared) :][:_CLUSTERS_SHOWN],
    }


def _excerpts(cluster: Cluster, texts: Mapping[str, str]) -> Iterator[_Excerpt]:
    """Each document's first mention, in whole words."""
    firsts = {mention.document: mention for mention in reversed(cluster.mentions)}
    for mention in [*reversed(firsts.values())][:_DOCUMENTS_SHOWN]:
        text = texts.get(mention.document, "") if mention.end else ""
        before, after = text[: mention.start], text[mention.end :]
        if len(before) > _CHARACTERS_EACH_SIDE:
            before = "…" + re.sub(r"^\w{1,20}", "", before[-_CHARACTERS_EACH_SIDE:])
        if len(after) > _CHARACTERS_EACH_SIDE:
            after = re.sub(r"\w{1,20}$", "", after[:_CHARACTERS_EACH_SIDE]) + "…"
        yield _Excerpt(mention.document, before, mention.text, after)


def _example() -> str:
    """The openings of pages around the most linked concept, which have entities in common."""
    store = generation().store
    numbers = store.numbers_linking_to(0)[:_EXAMPLE_PAGES]
    records = map(store.concept, numbers or range(min(_EXAMPLE_PAGES, store.concept_count())))
    openings = (store.text_of(one).partition("\n")[0] or one.description or one.title for one in records)
    return "\n\n".join(text[: text.find(". ", _EXAMPLE_CHARACTERS) + 1 or None] for text in openings)


def _curl(form: _Form, texts: Sequence[str], file_names: Sequence[str]) -> str:
    url = external_url("coreference.coref") + "?method=published" * (form.method == "published")
    if file_names:
        return curl(url, *(("-F", f"file=@{json.dumps(name, ensure_ascii=False)}") for name in file_names))
    if len(form.text) > _LONGEST_TEXT_IN_CURL:
        return curl(url, ("-H", "Content-Type: application/x-ndjson"), ("--data-binary", "@documents.jsonl"))
    return curl(url, body={"documents": [{"text": text} for text in texts]})
