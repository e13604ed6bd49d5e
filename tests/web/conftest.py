import pytest

from kb.folder import KBFolder
from kb.live import LiveKB
from tests.wikis import build_kb
from web.app import create_app
from web.settings import ServerSettings

MARKUP = "<img src=x onerror=alert(1)>"
ESCAPED = MARKUP.replace("<", "&lt;").replace(">", "&gt;")
ODD_PAGES = {
    "HIV/AIDS": f"'''HIV/AIDS''' is a disease {ESCAPED} that brings [[Fever|fever]] and [[100% \"cure\"?]]. "
    '[[Category:Odd "one" & co/op]]',
    "Fever": f"'''Fever''' comes with [[HIV/AIDS]] {ESCAPED} and with the [[A/../B]].",
    '100% "cure"?': "The '''100% \"cure\"?''' is no cure for [[HIV/AIDS]].",
    "=SUM(A1)": "'''=SUM(A1)''' is a formula for [[fever]].",
    "Ménière's disease": "'''Ménière's disease''' brings no [[fever]].",
}
ODD_FACTS = f"""
t:odd rdfs:label "{MARKUP}"@en .
<https://en.wikipedia.org/wiki/HIV/AIDS> a t:odd ; t:note "{MARKUP}" ; wdt:P486 "D\\"{MARKUP}" .
"""


@pytest.fixture(scope="session")
def client_for():
    def client_for(path, access=None, **settings):
        return create_app(LiveKB(KBFolder(path), access), ServerSettings(**settings)).test_client()

    return client_for


@pytest.fixture(scope="session")
def client(client_for, starter_kb):
    return client_for(starter_kb)


@pytest.fixture(scope="session")
def odd_kb(tmp_path_factory):
    """From "Wikipedia", with markup and odd signs in its text, titles, types and facts."""
    folder = tmp_path_factory.mktemp("odd")
    build_kb(folder, ODD_PAGES, ODD_FACTS)
    return folder / "kb"


@pytest.fixture(scope="session")
def odd(client_for, odd_kb):
    return client_for(odd_kb)
