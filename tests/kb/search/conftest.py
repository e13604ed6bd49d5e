import pytest

from tests.servers.opensearch import CLIENTS
from tests.wikis import build_kb

PAGES = {
    "Hepatitis": "'''Hepatitis''' is inflammation of the [[liver]]. It often turns the skin yellow. "
    "[[Category:Liver diseases]]",
    "Hepatitis B": "'''Hepatitis B''' is a viral [[hepatitis]]. Hepatitis B is the commonest hepatitis, and "
    "a vaccine prevents this hepatitis. [[Category:Viral hepatitis]]",
    "Liver": "The '''liver''' is an organ. Its inflammation is called [[hepatitis]]. [[Category:Organs]]",
    "Cirrhosis": "'''Cirrhosis''' is scarring of the [[liver]] after long [[hepatitis]]. It brings "
    "[[jaundice]] and feeling tired. [[Category:Liver diseases]]",
    "Hepatic fibrosis": "#REDIRECT [[Cirrhosis]]",
    "Influenza": "'''Influenza''' is a viral infection of the airways. It leaves people tired. "
    "[[Aspirin]] eases it, and [[jaundice]] is rare. [[Category:Viral diseases]]",
    "Flu": "#REDIRECT [[Influenza]]",
    "Flu season": "'''Flu season''' is when flu spreads. Flu, flu and more flu fill the wards.",
    "COVID-19": "'''COVID-19''' is a viral infection that may bring [[jaundice|sallow looks]]. "
    "[[Category:Viral diseases]]",
    "Aspirin": "'''Aspirin''' is a drug against pain and inflammation. It may harm the [[liver]].",
    "IFN-γ": "'''IFN-γ''' is a cytokine.",
    "Sjögren syndrome": "'''Sjögren syndrome''' dries the eyes. Henrik Sjögren described it in Göteborg.",
    "AIDS": "'''AIDS''' is a late stage of an infection.",
    "Aids": "'''Aids''' are a rider's signals to a horse.",
    "Tires": "'''Tires''' cover wheels.",
    "Category:Liver diseases": "[[Category:Diseases]]",
    "Category:Viral hepatitis": "[[Category:Liver diseases]]",
    "Category:Viral diseases": "[[Category:Diseases]]",
}
FACTS = """
wd:Q12136 rdfs:label "disease"@en .
t:viral rdfs:label "viral disease"@en ; rdfs:subClassOf wd:Q12136 .
t:drug rdfs:label "drug"@en .
t:organ rdfs:label "organ"@en .
:Hepatitis a wd:Q12136 ; t:affects :Liver .
:Cirrhosis a wd:Q12136 ; t:affects :Liver ; t:course "Chronic" .
:Hepatitis_B a t:viral ; t:affects :Liver .
:Influenza a t:viral ; wdt:P486 "D007251" ; owl:sameAs wd:Q2840 .
:COVID-19 a t:viral .
:Jaundice a wd:Q12136 .
:Aspirin a t:drug .
:Liver a t:organ .
"""


@pytest.fixture(scope="session")
def build_sample():
    return lambda folder, pages=(), **options: build_kb(folder, PAGES | dict(pages), FACTS, **options)


@pytest.fixture(scope="session", params=["embedded", *CLIENTS])
def nodes(request):
    """What to pass as `elasticsearch` for each of the three engines."""
    return [] if request.param == "embedded" else [request.getfixturevalue(f"{request.param}_url")]


@pytest.fixture(scope="session")
def sample_path(nodes, build_sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    build_sample(folder, elasticsearch=nodes)
    return folder / "kb"
