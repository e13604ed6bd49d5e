"""How the pages name an identifier's scheme, and where they link it."""

import re
from urllib.parse import quote

from kb.identifiers import WIKIDATA

_NAME_AND_PAGE = {
    WIKIDATA: ("Wikidata", "https://www.wikidata.org/wiki/"),
    "mesh": ("MeSH", "https://meshb.nlm.nih.gov/record/ui?ui="),
    "umls": ("UMLS", "https://uts.nlm.nih.gov/uts/umls/concept/"),
    "icd10": ("ICD-10", "https://icd.who.int/browse10/2019/en#/"),
    "doid": ("DOID", "https://disease-ontology.org/?id=DOID:"),
    "chebi": ("ChEBI", "https://www.ebi.ac.uk/chebi/searchId.do?chebiId=CHEBI:"),
    "drugbank": ("DrugBank", "https://go.drugbank.com/drugs/DB"),
    "uniprot": ("UniProt", "https://www.uniprot.org/uniprotkb/"),
    "ncbitaxon": ("NCBI Taxon", "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id="),
    "omim": ("OMIM", "https://omim.org/entry/"),
}


def scheme_name(scheme: str) -> str:
    return _NAME_AND_PAGE[scheme][0] if scheme in _NAME_AND_PAGE else scheme


def identifier_url(scheme: str, value: str) -> str | None:
    if scheme not in _NAME_AND_PAGE:
        return None
    # Some sources write a value with its scheme, and some without.
    prefix = "^drugbank:|^DB" if scheme == "drugbank" else f"^{scheme}:"
    return _NAME_AND_PAGE[scheme][1] + quote(re.sub(prefix, "", value, flags=re.IGNORECASE), safe="")
