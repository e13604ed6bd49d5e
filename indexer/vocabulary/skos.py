"""Reads terms from RDF: the concepts of a SKOS scheme, or the named classes of an OWL ontology."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from sys import intern

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from indexer.vocabulary.term import Term, identifier
from kb.compression import decompressing
from kb.errors import InputError

RDF_SUFFIXES = (".ttl", ".nt", ".n3", ".rdf", ".rdfs", ".owl", ".skos", ".xml")

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OWL = "http://www.w3.org/2002/07/owl#"
_OBO = "http://purl.obolibrary.org/obo/"
_OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"

_TERM_CLASSES = {_SKOS + "Concept", _OWL + "Class", _RDFS + "Class"}
_ROLES = {
    predicate: role
    for role, predicates in {
        "name": [_SKOS + "prefLabel", _SKOS_XL + "prefLabel"],
        "label": [_RDFS + "label"],
        "synonym": [
            *(space + name for space in (_SKOS, _SKOS_XL) for name in ("altLabel", "hiddenLabel")),
            *(f"{_OBO_IN_OWL}has{scope}Synonym" for scope in ("", "Exact", "Related")),
            _OBO + "IAO_0000118",
        ],
        "narrower name": [_OBO_IN_OWL + "hasNarrowSynonym"],
        "definition": [_SKOS + "definition", _OBO + "IAO_0000115"],
        "comment": [_SKOS + "scopeNote", _RDFS + "comment"],
        "parent": [_SKOS + "broader", _RDFS + "subClassOf"],
        "child": [_SKOS + "narrower"],
        "other id": [
            *(_SKOS + "exactMatch", _OWL + "sameAs", _OWL + "equivalentClass"),
            *(_OBO_IN_OWL + "hasDbXref", _OBO_IN_OWL + "hasAlternativeId"),
            "http://purl.org/dc/terms/identifier",
        ],
        "namespace": [_OBO_IN_OWL + "hasOBONamespace"],
        "class": [_TYPE],
        "deprecated": [_OWL + "deprecated"],
        "form": [_SKOS_XL + "literalForm"],
    }.items()
    for predicate in predicates
}
_NAMING = ("name", "label", "synonym", "narrower name")
_OF_RESOURCE = "@"
"""In place of a language, where the value is no literal."""

_Statement = tuple[str, str, str]
"""A role, a value and its language."""


@dataclass
class _Graph:
    about: defaultdict[str, list[_Statement]] = field(default_factory=lambda: defaultdict(list))
    concepts: dict[str, None] = field(default_factory=dict)
    classes: dict[str, None] = field(default_factory=dict)

    def statements(self, node: str) -> Iterator[_Statement]:
        """With the text of each SKOS-XL label in place of its node."""
        for role, value, language in self.about.get(node, ()):
            if role in _NAMING and language == _OF_RESOURCE:
                yield from ((role, text, tag) for r, text, tag in self.about.get(value, ()) if r == "form")
            else:
                yield role, value, language


def rdf_terms(path: Path) -> Iterator[Term]:
    """A term for each language that names a concept."""
    graph = _read(path)
    # In a thesaurus, classes describe the data model, or the concepts' types.
    for node in graph.concepts or graph.classes:
        statements = list(graph.statements(node))
        if any(role == "deprecated" and value in ("true", "1") for role, value, _ in statements):
            continue
        for language in dict.fromkeys(tag for role, _, tag in statements if role in ("name", "label")):
            yield _term(node, statements, language, graph)


def _term(node: str, statements: list[_Statement], language: str, graph: _Graph) -> Term:
    values = defaultdict(list)
    for role, value, tag in statements:
        if tag in (language, "", _OF_RESOURCE) or (not language and tag == "en"):
            values[role].append(value)
    name, *other_names = values["name"] + values["label"]
    classes = (
        [text for role, text, tag in graph.statements(iri) if role == "label" and tag in (language, "")]
        for iri in values["class"]
    )
    return Term(
        _id(node),
        name,
        synonyms=other_names + values["synonym"],
        narrower_names=values["narrower name"],
        description=next(iter(values["definition"] + values["comment"]), ""),
        types=[labels[0] for labels in classes if labels]
        + [n.replace("_", " ") for n in values["namespace"]],
        parents=[*dict.fromkeys(_id(iri) for iri in values["parent"] if iri != _OWL + "Thing")],
        other_ids=values["other id"],
        language=language,
    )


def _id(iri: str) -> str:
    """An OBO ontology's term has the same id in OWL as in the flat file."""
    if iri.startswith(_OBO) and identifier(iri):
        return iri.removeprefix(_OBO).replace("_", ":", 1)
    return iri


def _read(path: Path) -> _Graph:
    graph = _Graph()
    with decompressing(path) as stream:
        if stream.peek().startswith(BOM_UTF8):
            stream.read(len(BOM_UTF8))
        # Ontology editors save both syntaxes as .owl. N-Triples is a subset of Turtle.
        is_xml = stream.peek().lstrip().startswith((b"<?xml", b"<rdf:RDF", b"<!", b"<RDF"))
        syntax = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
        try:
            for subject, predicate, value, _ in parse(stream, syntax, base_iri="urn:x:/", lenient=True):
                if role := _ROLES.get(predicate.value):
                    _add(graph, subject, role, value)
        except SyntaxError as error:
            cause = " ".join(str(error.msg).split())[:200]
            raise InputError(
                f"Cannot read {path} as {syntax.name} ({cause}). Save it as Turtle or RDF/XML."
            ) from None
    return graph


def _add(graph: _Graph, subject: object, role: str, value: object) -> None:
    node = _node(subject)
    if isinstance(value, Literal):
        language = intern((value.language or "").lower().partition("-")[0])
        if text := " ".join(value.value.split()):
            graph.about[node].append((role, text, "" if language == "mul" else language))
    elif role == "class" and (iri := _node(value)) in _TERM_CLASSES:
        if isinstance(subject, NamedNode):
            (graph.concepts if iri.startswith(_SKOS) else graph.classes)[node] = None
    elif role == "child":
        graph.about[_node(value)].append(("parent", node, _OF_RESOURCE))
    elif isinstance(value, NamedNode) or role in _NAMING:
        graph.about[node].append((role, _node(value), _OF_RESOURCE))


def _node(node: object) -> str:
    return node.value if isinstance(node, NamedNode) else str(node)
