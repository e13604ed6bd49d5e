import pytest

import conceptary
from tests.faults.conftest import PAGES
from tests.servers.proxy import Proxy
from tests.wikis import build_kb

pytestmark = pytest.mark.servers


def test_a_cluster_that_stops_during_a_load_loses_nothing_and_is_tidied_later(tmp_path, cluster_url):
    def stop_after_a_batch(request, forward):
        reply = forward(request)
        if "/_bulk" in request.path:
            proxy.stop()
        return reply

    def indexes(method):
        return [request.path for request in proxy.requests if request.method == method]

    proxy, more = Proxy(cluster_url), {**PAGES, "Rash": "A sign."}
    try:
        build_kb(tmp_path, PAGES, elasticsearch=[proxy.url])
        proxy.hooks = [stop_after_a_batch]
        with pytest.raises(conceptary.EngineError, match="unreachable"):
            build_kb(tmp_path, more, elasticsearch=[proxy.url])
        half_loaded, proxy.hooks = indexes("PUT")[-1], []
        proxy.start()
        assert conceptary.open(tmp_path / "kb").search().total == 3
        assert indexes("DELETE") == []
        assert build_kb(tmp_path, more, elasticsearch=[proxy.url]).search().total == 4
        assert indexes("DELETE") == [half_loaded]
    finally:
        proxy.stop()
