import subprocess
import sys

import pytest

from conceptary import InputError
from conceptary.settings import cluster_access, cluster_settings, default_nodes

FOREIGN = "https://search.example:9200"


@pytest.fixture
def variables(monkeypatch):
    def set_(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"CONCEPTARY_ELASTICSEARCH_{name}", value)

    return set_


@pytest.mark.parametrize(
    ("urls", "nodes"),
    [
        (["HTTP://LocalHost:9200/ "], ("http://localhost:9200",)),
        (["https://a.example/search/"], ("https://a.example:443/search",)),
        (["http://[::1]:9200"], ("http://[::1]:9200",)),
        (["http://a:1, http://b:2", "http://a:1"], ("http://a:1", "http://b:2")),
    ],
)
def test_a_node_has_one_spelling(urls, nodes):
    assert cluster_settings(urls).nodes == nodes


@pytest.mark.parametrize(
    "url",
    [
        "localhost:9200",
        "ftp://a:21",
        "http://",
        "http://a:port",
        "http://a:1,b:2",
        "http://a/?x=1",
        "me:s3cret@a:9200",
        "http://me:s3cret/x@a:9200",
        "http://me:s3cret@a:99999",
    ],
)
def test_a_bad_url_is_refused_without_its_password(url):
    with pytest.raises(InputError, match="is no cluster URL") as caught:
        cluster_settings([url])
    assert "s3cret" not in str(caught.value)


def test_a_login_in_the_url_beats_the_variables(variables):
    variables(API_KEY="a2V5", PASSWORD="other")
    settings = cluster_settings(["https://me:s3cret%2F,x@search.example:9200"])
    assert (settings.username, settings.password, settings.api_key) == ("me", "s3cret/,x", None)
    assert settings.nodes == (FOREIGN,)
    assert "s3cret" not in repr(settings)


def test_a_login_in_the_url_variable_is_for_that_cluster_alone(variables):
    assert default_nodes() == []
    variables(URL="https://me:s3cret@search.example:9200")
    assert default_nodes() == [FOREIGN]
    assert cluster_settings(default_nodes()).password == "s3cret"
    assert cluster_settings(["https://other.example"]).password is None


def test_variables_are_read_and_an_empty_one_is_unset(variables):
    variables(SHARDS="3", REPLICAS="1", TIMEOUT="2.5", CA_CERTS=__file__, USERNAME="")
    settings = cluster_settings([FOREIGN])
    assert (settings.shards, settings.replicas, settings.timeout, settings.username) == (3, 1, 2.5, "elastic")
    assert str(settings.ca_certs) == __file__


@pytest.mark.parametrize(
    ("name", "value"),
    [("SHARDS", "0"), ("REPLICAS", "two"), ("TIMEOUT", "nan"), ("CA_CERTS", "none.pem"), ("API_KEY", "a\nb")],
)
def test_a_bad_variable_is_named(variables, name, value):
    variables(**{name: value})
    with pytest.raises(InputError, match=f"Correct CONCEPTARY_ELASTICSEARCH_{name}: "):
        cluster_settings([FOREIGN])


@pytest.mark.parametrize("secret", ["PASSWORD", "API_KEY"])
@pytest.mark.parametrize(
    "recorded",
    [
        [FOREIGN],
        ["http://127.0.0.1:9200", FOREIGN],
        [f"http://127.0.0.1:9200,{FOREIGN}"],
        ["http://127.0.0.1@search.example"],
        ["http://localhost.search.example"],
    ],
)
def test_a_manifest_alone_gets_no_credentials(variables, secret, recorded):
    variables(**{secret: "s3cret"})
    with pytest.raises(InputError, match=r"search\.example.*go only to a cluster that you name"):
        cluster_access()(recorded)


@pytest.mark.parametrize("node", ["http://127.0.0.1:9200", "http://localhost:9200", "http://[::1]:9200"])
def test_loopback_gets_credentials(variables, node):
    variables(PASSWORD="s3cret")
    assert cluster_access()([node]).password == "s3cret"


def test_without_credentials_the_recorded_cluster_is_used():
    assert cluster_access()([FOREIGN]).nodes == (FOREIGN,)


def test_the_option_beats_the_variable_which_beats_the_manifest(variables):
    variables(PASSWORD="s3cret", URL="http://variable:1")
    by_variable, by_option = cluster_access()([FOREIGN]), cluster_access(["http://option:1"])([FOREIGN])
    assert (by_variable.nodes, by_variable.password) == (("http://variable:1",), "s3cret")
    assert (by_option.nodes, by_option.password) == (("http://option:1",), "s3cret")


def test_the_embedded_engine_imports_nothing_of_the_clusters(starter_kb):
    script = "import sys, conceptary; conceptary.open(sys.argv[1]).search('virus'); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script, starter_kb], text=True).split()
    assert {"tantivy", "pydantic", "elasticsearch", "opensearchpy", "urllib3"} & {*imported} == {"tantivy"}
