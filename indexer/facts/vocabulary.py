"""The predicates whose meaning is known. Any other is a plain fact."""

from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY

_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OWL = "http://www.w3.org/2002/07/owl#"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_FOAF = "http://xmlns.com/foaf/0.1/"
_SCHEMA = "http://schema.org/"
_DBO = "http://dbpedia.org/ontology/"
WDT = "http://www.wikidata.org/prop/direct/"

PAGE = "page:"
"""Precedes a title where a triple speaks of a page of this wiki, whichever IRI it used."""

LABEL = _RDFS + "label"
ALIAS = _SKOS + "altLabel"
DESCRIPTION = _SCHEMA + "description"
ABOUT = _SCHEMA + "about"
SAME_AS = _OWL + "sameAs"
SAME_THING = (SAME_AS, ABOUT, _FOAF + "primaryTopic", _FOAF + "isPrimaryTopicOf")
SUBCLASS = {_RDFS + "subClassOf", WDT + "P279", WDT + "P171"}  # P171 is the parent taxon
INSTANCE = {"http://www.w3.org/1999/02/22-rdf-syntax-ns#type", WDT + "P31"}
# Wikidata models a disease or a drug as a class, so its superclasses and its roles (P2868) are types too.
TYPE = {*INSTANCE, *SUBCLASS, WDT + "P2868"}
LABELS = (LABEL, _SKOS + "prefLabel", _SCHEMA + "name", _FOAF + "name")
NAMES = {*LABELS, ALIAS}
DESCRIPTIONS = (DESCRIPTION, _SKOS + "definition", _RDFS + "comment", _DBO + "abstract")
IDENTIFIERS = {WDT + property_: scheme for property_, scheme in SCHEME_OF_WIKIDATA_PROPERTY.items()} | {
    _DBO + "meshId": "mesh",
    _DBO + "icd10": "icd10",
    _DBO + "omim": "omim",
    _DBO + "drugbank": "drugbank",
    _DBO + "chEBI": "chebi",
    _DBO + "uniprot": "uniprot",
}
# They tell of the page or the record, not of the concept.
EMPTY_TYPES = {_OWL + "Thing", _SCHEMA + "Article", _FOAF + "Document", "http://wikiba.se/ontology#Item"}
BOOKKEEPING = (
    _DBO + "wikiPage",
    "http://dbpedia.org/property/wikiPage",
    "http://wikiba.se/ontology#",
    "http://www.wikidata.org/prop/P",
    "http://www.w3.org/ns/prov#",
    *(_SCHEMA + name for name in ("inLanguage", "isPartOf", "version", "dateModified")),
)
