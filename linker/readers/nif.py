"""NIF in Turtle: a context for each document, and a phrase for each mention."""

import logging
from collections.abc import Iterator

from rdflib import DCTERMS, RDF, Graph, Literal, Namespace
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from kb.errors import InputError
from kb.identifiers import local_name
from linker.document import Document
from linker.readers.records import AnnotatedDocument, Annotation, Record, annotation
from linker.readers.source import Source, decoded

NIF = Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITSRDF = Namespace("http://www.w3.org/2005/11/its/rdf#")
_STRUCTURES = {NIF.Context, NIF.Sentence, NIF.Paragraph, NIF.Section, NIF.Title, NIF.Word}

# rdflib logs a traceback for each odd literal or IRI; those that matter are reported here.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def read(source: Source) -> Iterator[Record]:
    yield from parse_nif(source.text(), annotations=source.options.annotations)


def parse_nif(turtle: str, *, annotations: bool = True) -> list[AnnotatedDocument]:
    """A document's id is its `dcterms:identifier`, or else its context's IRI."""
    graph = Graph(bind_namespaces="none")
    try:
        graph.parse(data=turtle, format="turtle", publicID="urn:x:/")
    except BadSyntax as error:
        raise InputError(f"The Turtle has bad syntax at line {error.lines + 1}. Correct it.") from None
    # On input that ends early, rdflib's parser fails in many ways.
    except (AssertionError, AttributeError, IndexError, ParserError, ValueError, RecursionError):
        raise InputError("The Turtle is cut off or malformed. Correct it.") from None
    documents = []
    for context, literal in graph.subject_objects(NIF.isString):
        text = decoded(str(literal))
        phrases = graph.subjects(NIF.referenceContext, context) if annotations else ()
        found = [
            _annotation(graph, phrase, context, text) for phrase in phrases if _is_mention(graph, phrase)
        ]
        found.sort(key=lambda mention: (mention.start, mention.end))
        document = Document(text, str(graph.value(context, DCTERMS.identifier) or context))
        documents.append(AnnotatedDocument(document, found))
    if not documents:
        raise InputError("The Turtle holds no NIF document. Give a nif:Context with a nif:isString.")
    return documents


def _is_mention(graph: Graph, node: Node) -> bool:
    is_structure = _STRUCTURES.intersection(graph.objects(node, RDF.type))
    return not is_structure or (node, ITSRDF.taIdentRef, None) in graph


def _annotation(graph: Graph, phrase: Node, context: Node, text: str) -> Annotation:
    try:
        start, end = (int(str(graph.value(phrase, edge))) for edge in (NIF.beginIndex, NIF.endIndex))
        shift = int(str(graph.value(context, NIF.beginIndex, default=Literal(0))))
    except ValueError:
        raise InputError(f"<{phrase}> needs whole numbers as nif:beginIndex and nif:endIndex.") from None
    # Where a context is a piece of a longer text, some corpora count from the start of that text.
    if shift and text[start:end] != str(graph.value(phrase, NIF.anchorOf)) and start >= shift:
        start, end = start - shift, end - shift
    types = sorted(local_name(str(type)) for type in graph.objects(phrase, ITSRDF.taClassRef))
    references = sorted(map(str, graph.objects(phrase, ITSRDF.taIdentRef)))
    return annotation(text, start, end, types[0] if types else "", references)
