"""The page that links pasted text or a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template
from msgspec import Meta

from kb.errors import ConceptaryError
from linker.document import Document, LinkedDocument, LinkOptions, Mention
from linker.resolving.block import DEFAULT_MIN_SCORE
from linker.writers import WriteOptions
from linker.writers.tally import Tally
from web import linking
from web.limits import LIMITS
from web.pages import pasting
from web.pages.curl import LONGEST_TEXT, curl, curl_with_files
from web.pages.examples import example_text
from web.pages.kinds import Kind, kind_of, offered_types, told_apart
from web.pages.layout import concept_url
from web.pages.marking import linked_pieces
from web.problems import problem_of
from web.replies import file_reply, json_reply, saved_as
from web.service import external_url, linker, record_of

blueprint = Blueprint("link", __name__)

_CANDIDATES_ON_CARD = 4


class _Form(pasting.PastingForm):
    type: Sequence[str] = ()
    min_score: Annotated[float, Meta(ge=0, le=1)] = DEFAULT_MIN_SCORE
    fast: bool = False
    download: Literal["json", "csv"] | None = None
    hide: Sequence[str] = ()
    """The kinds that the legend has switched off."""


class _Shown(NamedTuple):
    document: LinkedDocument
    pieces: list[tuple[str, Mention | None]]


@blueprint.route("/link", methods=["GET", "POST"])
def page() -> Response:
    form, results, problem = pasting.text_only(_Form), None, None
    linker()
    try:
        form, sent = pasting.submitted(_Form, example_text)
        if pasting.has_input(form, sent, "link"):
            documents = sent.documents() if sent.files else [Document(form.text)]
            options = LinkOptions(
                types=form.type, fast=form.fast, min_score=form.min_score, explain=not form.download
            )
            linked = linking.link(documents, options)
            if form.download:
                return _download(linked, form, is_batch=bool(sent.files))
            results = _results(linked) | {"curl": _curl(form, sent.names)}
    except ConceptaryError as error:
        problem = problem_of(error)
    html = render_template("link.html", form=form, results=results, problem=problem, types=offered_types())
    return Response(html, problem.status if problem else 200)


def _results(linked: Sequence[LinkedDocument]) -> dict[str, object]:
    counts = Tally.of(linked).ranked()
    own_kinds = {count.concept.id: kind_of(count.concept) for count in counts}
    mentions: Counter[Kind] = Counter()
    for count in counts:
        mentions[own_kinds[count.concept.id]] += count.mentions
    distinct = told_apart([kind for kind, _ in mentions.most_common()])
    shown = list(_shown(linked))
    return {
        "shown": shown,
        "is_cut": sum(len(document.text) for document in linked) > LIMITS.page_characters,
        "characters_shown": LIMITS.page_characters,
        "documents": len(linked),
        "model": linked[0].model,
        "counts": counts,
        "kinds": {id_: distinct[kind] for id_, kind in own_kinds.items()},
        "legend": [(distinct[kind], total) for kind, total in mentions.most_common()],
        "cards": _cards([mention for one in shown for _, mention in one.pieces if mention]),
    }


def _shown(linked: Sequence[LinkedDocument]) -> Iterator[_Shown]:
    room = LIMITS.page_characters
    for document in linked:
        if room <= 0:
            return
        yield _Shown(document, linked_pieces(document.text, document.mentions, room))
        room -= len(document.text)


def _cards(mentions: Sequence[Mention]) -> dict[str, object]:
    """What the cards show: each mention in the page's order, and each concept once."""
    concepts = {mention.concept.id: mention.concept for mention in mentions if mention.concept}
    return {
        "concepts": {
            id_: {"title": one.title, "types": one.types[:3], "description": record_of(one).description}
            for id_, one in concepts.items()
        },
        "mentions": [
            {
                "score": mention.score,
                "why": mention.why,
                "candidates": [
                    {"title": other.concept.title, "url": concept_url(other.concept.id), "score": other.score}
                    for other in (mention.candidates or [])[:_CANDIDATES_ON_CARD]
                ],
            }
            for mention in mentions
        ],
    }


def _download(linked: list[LinkedDocument], form: _Form, is_batch: bool) -> Response:
    for document in linked if form.hide else ():
        kept = [
            one for one in document.mentions if one.concept and kind_of(one.concept).label not in form.hide
        ]
        document.mentions[:] = kept
    if form.download == "csv":
        return file_reply(linked, "csv", WriteOptions())
    return saved_as("mentions.json", json_reply({"documents": linked} if is_batch else linked[0]))


def _curl(form: _Form, file_names: Sequence[str]) -> str:
    options = [("type", type_) for type_ in form.type] + [("fast", "true")] * form.fast
    options += [("min_score", str(form.min_score))] * (form.min_score != DEFAULT_MIN_SCORE)
    url = external_url("linking.link") + (f"?{urlencode(options)}" if options else "")
    if file_names:
        return curl_with_files(url, file_names)
    if len(form.text) > LONGEST_TEXT:
        return curl(url, ("-H", "Content-Type: text/plain"), ("--data-binary", "@text.txt"))
    return curl(url, body={"text": form.text})
