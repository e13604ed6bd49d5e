import pytest

from tests.servers.opensearch import CLIENTS
from tests.wikis import build_kb

PAGES = {
    "Myocardial infarction": "A '''myocardial infarction''' harms the [[heart]]. [[Aspirin]] helps.",
    "Heart attack": "#REDIRECT [[Myocardial infarction]]",
    "Heart": "The '''heart''' pumps. It stops in a [[heart attack]] or [[myocardial infarction]].",
    "Aspirin": "'''Aspirin''' is given after a [[heart attack]] or [[myocardial infarction]].",
    "Influenza": "'''Influenza''' brings a [[heart attack]] or [[myocardial infarction]]. Try [[aspirin]].",
    "Fever": "'''Fever''' comes with [[influenza]]. [[Aspirin]] lowers it.",
    "Cough": "'''Cough''' comes with [[influenza]].",
    "Chill": "'''Chill''' comes with [[influenza]].",
}
FACTS = """
t:disease rdfs:label "disease"@en .
t:viral rdfs:label "viral disease"@en ; rdfs:subClassOf t:disease .
t:drug rdfs:label "drug"@en .
:Myocardial_infarction a t:disease .
:Influenza a t:viral .
:Aspirin a t:drug .
"""
TEXTS = {
    "mi": "Survival after myocardial infarction improved with aspirin.",
    "lay": "He had a heart attack last winter.",
    "flu": "Influenza spread in winter, and influenza closed schools.",
    "both": "Aspirin did not shorten influenza.",
    "rust": "Iron bridges rust in salty air.",
}


@pytest.fixture(scope="session", params=["embedded", *CLIENTS])
def nodes(request):
    return [] if request.param == "embedded" else [request.getfixturevalue(f"{request.param}_url")]


@pytest.fixture(scope="session")
def build():
    def build(folder, pages=(), **options):
        chosen = {title: text for title, text in (PAGES | dict(pages)).items() if text}
        return build_kb(folder, chosen, options.pop("facts", FACTS), **options)

    return build


@pytest.fixture(scope="session")
def documents():
    return [{"id": id_, "text": text} for id_, text in TEXTS.items()]


@pytest.fixture
def kb(build, nodes, documents, tmp_path):
    """At tmp_path/kb, with the documents in its default corpus."""
    built = build(tmp_path, elasticsearch=nodes)
    built.corpus().add(documents)
    return built
