"""The page that shows which mentions in several documents mean one thing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from flask import Blueprint, Response, render_template

from kb.errors import ConceptaryError
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry, Method
from linker.document import Document
from web import coreference
from web.pages import pasting
from web.pages.curl import LONGEST_TEXT, curl, curl_with_files
from web.pages.examples import related_texts
from web.problems import problem_of
from web.replies import json_reply, saved_as
from web.service import external_url, linker

blueprint = Blueprint("coref", __name__)

_CLUSTERS_SHOWN, _DOCUMENTS_SHOWN = 200, 6
_CHARACTERS_EACH_SIDE = 70


class _Form(pasting.PastingForm):
    method: Method = "default"
    download: bool = False


class _Excerpt(NamedTuple):
    document: str
    before: str
    mention: str
    after: str


@blueprint.route("/coref", methods=["GET", "POST"])
def page() -> Response:
    form, results, problem = pasting.text_only(_Form), None, None
    linker()
    try:
        form, sent = pasting.submitted(_Form, related_texts)
        if pasting.has_input(form, sent, "compare"):
            pasted = [Document(text, str(place)) for place, text in enumerate(form.paragraphs, 1)]
            entries: Sequence[Entry] = coreference.entries_of(sent) if sent.files else pasted
            clusters = coreference.cluster(entries, CorefOptions(method=form.method))
            if form.download:
                return saved_as("clusters.json", json_reply({"clusters": clusters}))
            results = _results(entries, clusters) | {"curl": _curl(form, sent.names)}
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


def _curl(form: _Form, file_names: Sequence[str]) -> str:
    url = external_url("coreference.coref") + "?method=published" * (form.method == "published")
    if file_names:
        return curl_with_files(url, file_names)
    if len(form.text) > LONGEST_TEXT:
        return curl(url, ("-H", "Content-Type: application/x-ndjson"), ("--data-binary", "@documents.jsonl"))
    return curl(url, body={"documents": [{"text": text} for text in form.paragraphs]})
