import pytest

import conceptary
from tests.indexer.harvest import field
from tests.servers.sparql import running_sparql


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No waiting between retries, and never the developer's own contact."""
    monkeypatch.setenv("CONCEPTARY_HARVEST_RETRY_SECONDS", "0")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture(scope="session")
def field_wiki(wiki_of):
    """Only to be read."""
    with wiki_of(field.PAGES) as wiki:
        yield wiki


@pytest.fixture(scope="session")
def field_endpoint():
    with running_sparql(field.wikidata()) as url:
        yield url


@pytest.fixture(scope="session")
def harvested(tmp_path_factory, field_wiki, field_endpoint):
    """The field of COVID-19 under the defaults. Only to be read."""
    path = tmp_path_factory.mktemp("harvested") / "kb"
    return conceptary.build(path, seeds="COVID-19", wiki=field_wiki.api, wikidata=field_endpoint)


@pytest.fixture
def wiki_proxy(start_proxy, field_wiki):
    return start_proxy(field_wiki.url)


@pytest.fixture
def sparql_proxy(start_proxy, field_endpoint):
    return start_proxy(field_endpoint.removesuffix("/query"))


@pytest.fixture
def harvest(tmp_path, wiki_proxy, sparql_proxy):
    """Builds through the two proxies."""

    def build(name="kb", **options):
        online = {"wiki": f"{wiki_proxy.url}/api.php", "wikidata": f"{sparql_proxy.url}/query"}
        return conceptary.build(tmp_path / name, **{"seeds": "COVID-19", **online, **options})

    return build
