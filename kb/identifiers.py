"""The identifier schemes that are known by name."""

SCHEME_OF_WIKIDATA_PROPERTY = {
    "P486": "mesh",
    "P2892": "umls",
    "P494": "icd10",
    "P699": "doid",
    "P683": "chebi",
    "P715": "drugbank",
    "P352": "uniprot",
    "P685": "ncbitaxon",
    "P492": "omim",
}
WIKIDATA = "wikidata"
WIKIDATA_ENTITY = "http://www.wikidata.org/entity/"


def local_name(iri: str) -> str:
    """What follows the namespace of an IRI or a prefixed name."""
    return iri[max(map(iri.rstrip("/").rfind, "/#:")) + 1 :]
