import base64
import ssl

import pytest
import trustme

import conceptary
from conceptary import EngineError
from tests.servers.proxy import Reply

VARIABLE = "CONCEPTARY_ELASTICSEARCH_"


def demanding(authorization):
    def hook(request, forward):
        return forward(request) if request.headers.pop("authorization", "") == authorization else Reply(401)

    return hook


def basic(login):
    return "Basic " + base64.b64encode(login.encode()).decode()


@pytest.mark.parametrize(
    ("variables", "authorization"),
    [
        ({"PASSWORD": "pä:ss"}, basic("elastic:pä:ss")),
        ({"USERNAME": "admin", "PASSWORD": "s3cret"}, basic("admin:s3cret")),
        ({"API_KEY": "aWQ6a2V5=="}, "ApiKey aWQ6a2V5=="),
    ],
)
def test_login_by_variables(
    cluster_url, start_proxy, build_sample, tmp_path, monkeypatch, variables, authorization
):
    proxy = start_proxy(cluster_url, demanding(authorization))
    with pytest.raises(EngineError, match=f"refused the login. Set {VARIABLE}USERNAME"):
        build_sample(tmp_path, elasticsearch=[proxy.url])
    for name, value in variables.items():
        monkeypatch.setenv(VARIABLE + name, value)
    build_sample(tmp_path, elasticsearch=[proxy.url])
    assert conceptary.open(tmp_path / "kb").search("flu").total


def test_a_login_in_the_url_is_used_and_not_kept(cluster_url, start_proxy, build_sample, tmp_path):
    proxy = start_proxy(cluster_url, demanding(basic("admin:s3cret@")))
    kb = build_sample(tmp_path, elasticsearch=[proxy.url.replace("//", "//admin:s3cret%40@")])
    assert kb.search("flu").total
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"s3cret" in path.read_bytes()]
    with pytest.raises(EngineError, match="refused the login"):
        conceptary.open(tmp_path / "kb").search("flu")


def test_an_account_needs_no_rights_beyond_its_indexes(cluster_url, start_proxy, build_sample, tmp_path):
    def only_indexes(request, forward):
        reply = forward(request)
        return reply if request.path.startswith("/conceptary-") else Reply(403, b"{}", reply.headers)

    proxy = start_proxy(cluster_url, only_indexes)
    assert build_sample(tmp_path, elasticsearch=[proxy.url]).search("flu").total


def test_tls_is_verified(cluster_url, start_proxy, build_sample, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    proxy = start_proxy(cluster_url, tls=tls)

    def build(url=proxy.url):
        return build_sample(tmp_path, elasticsearch=[url])

    with pytest.raises(EngineError, match=f"not trusted .*{VARIABLE}CA_CERTS"):
        build()
    monkeypatch.setenv(VARIABLE + "CA_CERTS", str(pem := tmp_path / "ca.pem"))
    pem.write_text("no certificate")
    with pytest.raises(EngineError, match="PEM file"):
        build()
    authority.cert_pem.write_to_path(pem)
    with pytest.raises(EngineError, match="Hostname mismatch"):
        build(proxy.url.replace("127.0.0.1", "localhost"))
    with pytest.raises(EngineError, match="http or https"):
        build(proxy.url.replace("https", "http"))
    assert proxy.requests == []
    assert build().search("flu").total


@pytest.mark.parametrize("redirected", ["/", "/_bulk"])
def test_a_redirect_is_not_followed(cluster_url, start_proxy, build_sample, tmp_path, redirected):
    elsewhere = start_proxy(cluster_url)

    def redirect(request, forward):
        moved = Reply(307, headers={"location": elsewhere.url + request.path})
        return moved if request.path.endswith(redirected) else forward(request)

    with pytest.raises(EngineError):
        build_sample(tmp_path, elasticsearch=[start_proxy(cluster_url, redirect).url])
    assert elsewhere.requests == []
