"""The page that links pasted text or a file."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Meta
from werkzeug.datastructures import CombinedMultiDict

from kb.errors import ConceptaryError
from linker.document import Document, LinkedDocument, LinkOptions, Mention
from linker.writers import WriteOptions
from linker.writers.tally import Tally
from web import linking
from web.limits import LIMITS
from web.pages.curl import curl
from web.pages.home import examples
from web.pages.layout import COLOURS, Kind, concept_url, kind_of
from web.problems import RequestError, problem_of
from web.replies import file_reply, json_reply
from web.requests import parameters
from web.service import catalogue, external_url, generation, linker, record_of

blueprint = Blueprint("link", __name__)

_LONGEST_TEXT_IN_CURL = 4_000
_CANDIDATES_ON_CARD = 4
_TYPES_OFFERED = 40
_RESTING_SCORE = 0.35
"""Here the slider leaves it to the linker, whose own rule is more than one threshold."""


class _Form(msgspec.Struct):
    text: str = ""
    type: list[str] = []
    min_score: Annotated[float, Meta(ge=0, le=1)] = _RESTING_SCORE
    fast: bool = False
    example: bool = False
    download: Literal["json", "csv"] | None = None
    hide: list[str] = []
    """The kinds that the legend has switched off."""

    @property
    def chosen_score(self) -> float | None:
        return None if self.min_score == _RESTING_SCORE else self.min_score


class _Shown(NamedTuple):
    document: LinkedDocument
    pieces: list[tuple[str, Mention | None]]


@blueprint.route("/link", methods=["GET", "POST"])
def page() -> Response:
    form, results, problem = _Form(request.values.get("text", "")), None, None
    linker()
    try:
        form = parameters(_Form, CombinedMultiDict([request.args, request.form]), strict=False)
        # A browser sends each line end as two characters, which would shift all offsets.
        form.text = examples(generation()).text if form.example else form.text.replace("\r\n", "\n")
        files = linking.uploads()
        if files or form.text.strip():
            documents = linking.documents_in(files, "file") if files else [Document(form.text)]
            options = LinkOptions(
                types=form.type, fast=form.fast, min_score=form.chosen_score, explain=not form.download
            )
            linked = linking.link(documents, options)
            if form.download:
                return _download(linked, form, is_batch=bool(files))
            results = _results(linked) | {"curl": _curl(form, [name for name, _ in files])}
        elif request.method == "POST":
            raise RequestError("There is nothing to link yet. Paste some text, or choose a file.", "text")
    except ConceptaryError as error:
        problem = problem_of(error)
    types = [generation().store.types.label(iri) for iri in list(catalogue().broad_types)[:_TYPES_OFFERED]]
    html = render_template(
        "link.html", form=form, results=results, problem=problem, types=sorted(types), resting=_RESTING_SCORE
    )
    return Response(html, problem.status if problem else 200)


def _results(linked: Sequence[LinkedDocument]) -> dict[str, object]:
    counts = Tally.of(linked).ranked()
    own_kinds = {count.concept.id: kind_of(count.concept) for count in counts}
    mentions: Counter[Kind] = Counter()
    for count in counts:
        mentions[own_kinds[count.concept.id]] += count.mentions
    distinct = _told_apart([kind for kind, _ in mentions.most_common()])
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


def _told_apart(kinds: Sequence[Kind]) -> dict[Kind, Kind]:
    """There may be more kinds than colours. Within one result, two share a colour only when all are used."""
    free = [colour for colour in range(COLOURS) if all(kind.colour != colour for kind in kinds)]
    taken, distinct = set(), {}
    for kind in kinds:
        clashes = kind.colour is not None and kind.colour in taken
        distinct[kind] = kind._replace(colour=free.pop(0)) if clashes and free else kind
        taken.add(kind.colour)
    return distinct


def _shown(linked: Sequence[LinkedDocument]) -> Iterator[_Shown]:
    room = LIMITS.page_characters
    for document in linked:
        if room <= 0:
            return
        pieces: list[tuple[str, Mention | None]] = []
        done = 0
        for mention in document.mentions:
            if mention.concept and mention.end <= room:
                pieces.append((document.text[done : mention.start], mention))
                done = mention.end
        yield _Shown(document, [*pieces, (document.text[done:room], None)])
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
    reply = json_reply({"documents": linked} if is_batch else linked[0])
    reply.headers["Content-Disposition"] = 'attachment; filename="mentions.json"'
    return reply


def _curl(form: _Form, file_names: Sequence[str]) -> str:
    options = [("type", type_) for type_ in form.type] + [("fast", "true")] * form.fast
    options += [("min_score", str(form.min_score))] * (form.chosen_score is not None)
    url = external_url("linking.link") + (f"?{urlencode(options)}" if options else "")
    if file_names:
        return curl(url, *(("-F", f"file=@{json.dumps(name, ensure_ascii=False)}") for name in file_names))
    if len(form.text) > _LONGEST_TEXT_IN_CURL:
        return curl(url, ("-H", "Content-Type: text/plain"), ("--data-binary", "@text.txt"))
    return curl(url, body={"text": form.text})
