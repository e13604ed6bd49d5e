"""A concept's page. The same address gives its data to those who ask for that."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template

from kb.concept import Concept, ConceptRecord, Name, NameSource
from kb.errors import ConceptaryError, NotFoundError
from kb.names import name_key
from kb.neighbours import concept_of_fact, neighbourhood_of
from web import searching
from web.concepts import ConceptParameters, concept_data, found
from web.pages.excerpts import lead_of, usages
from web.replies import JSON, TURTLE
from web.requests import form_parameters
from web.service import catalogue, generation, linker

blueprint = Blueprint("concept", __name__)

_HTML = "text/html"
_NAMES_COUNTED = 24
_NEIGHBOURS = 16
_USAGES = 5


class Spelling(NamedTuple):
    """The ways of writing one name, taken together."""

    text: str
    sources: list[str]
    links: int
    rivals: list[tuple[Concept | None, int]]

    @property
    def share(self) -> float | None:
        total = self.links + sum(links for _, links in self.rivals)
        return self.links / total if total else None


@blueprint.get("/concepts/<name:id>")
def page(id: str) -> Response:
    asked = form_parameters(ConceptParameters)
    media = asked.media(_HTML, JSON, TURTLE)
    if media != _HTML:
        return concept_data(found(id), media)
    store = linker().generation.store
    try:
        number = found(id)
    except NotFoundError:
        return Response(render_template("no_concept.html", name=id, **_alternatives(id)), 404)
    record, concept = store.concept(number), generation().concept(number)
    spellings, more_names = _spellings(record)
    types = [iri for iri in record.types if iri not in record.own_types] or record.types
    html = render_template(
        "concept.html",
        concept=concept,
        record=record,
        lead=lead_of(store, record),
        type_paths=[[(iri, store.types.label(iri)) for iri in catalogue().type_path(own)] for own in types],
        spellings=spellings,
        more_names=more_names,
        facts=[(fact, concept_of_fact(generation(), fact)) for fact in record.facts],
        narrower=_narrower(record),
        usages=usages(store, record, _USAGES),
        near=neighbourhood_of(generation(), number, _NEIGHBOURS),
    )
    return Response(html, headers={"Vary": "Accept"})


def _spellings(record: ConceptRecord) -> tuple[list[Spelling], list[str]]:
    """The most linked names with their senses, and the other names without."""
    by_key: dict[str, list[Name]] = {}
    for name in record.names:
        by_key.setdefault(name_key(name.text), []).append(name)
    groups = list(by_key.values())
    groups.sort(key=lambda names: (names[0].source is not NameSource.TITLE, -sum(one.links for one in names)))
    spellings = []
    for names in groups[:_NAMES_COUNTED]:
        senses = linker().senses(names[0].text)
        own = [links for concept, links in senses if concept and concept.id == record.id]
        rivals = [(other, n) for other, n in senses if (other.id != record.id if other else n)]
        sources = list(dict.fromkeys(name.source.value for name in names))
        spellings.append(
            Spelling(names[0].text, sources, own[0] if own else sum(n.links for n in names), rivals)
        )
    return spellings, [names[0].text for names in groups[_NAMES_COUNTED:]]


def _narrower(record: ConceptRecord) -> list[Concept]:
    """A vocabulary's term that has terms below it is their type."""
    below = _found_if_possible(searching.SearchParameters(type=record.own_types)) if record.own_types else []
    return [concept for concept in below if concept.id != record.id]


def _found_if_possible(asked: searching.SearchParameters) -> list[Concept]:
    """The page outlives a dead cluster, without these."""
    try:
        return [hit.concept for hit in searching.search(asked).hits]
    except ConceptaryError:
        return []


def _alternatives(name: str) -> dict[str, object]:
    name = name.replace("_", " ")[:200]
    senses = [concept for concept, _ in linker().senses(name) if concept]
    near = senses or _found_if_possible(searching.SearchParameters(q=name))
    return {"is_ambiguous": len(senses) > 1, "concepts": near}
