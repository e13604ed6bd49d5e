"""What the harvest tests share: comparing knowledge bases, and faults for the proxy."""

import json
import random
from dataclasses import replace
from urllib.parse import parse_qsl

import conceptary
from tests.servers.proxy import Reply

_LAG = {"error": {"code": "maxlag", "info": "Waiting for a replica: 7 seconds lagged."}}
_CRASH = {"error": {"code": "internal_api_error_DBQueryError", "info": "A database query error."}}
FAULTS = {
    "rate limit": lambda reply: Reply(429, b"<html>Too many requests</html>", {"retry-after": "0.01"}),
    "unavailable": lambda reply: Reply(503, b"<html>Maintenance</html>"),
    "server error": lambda reply: Reply(500, b"java.util.concurrent.TimeoutException"),
    "gateway time-out": lambda reply: Reply(504, b'{"errorType": "timeout"}'),
    "maxlag": lambda reply: Reply(200, json.dumps(_LAG).encode(), {"retry-after": "0"}),
    "error under 200": lambda reply: Reply(200, json.dumps(_CRASH).encode()),
    "cut off": lambda reply: replace(reply, body=reply.body[: len(reply.body) // 2] + b"\nTimeoutException"),
    "html": lambda reply: Reply(200, b"<html>Log in to the network</html>", {"content-type": "text/html"}),
    "hang up": lambda reply: None,
}


def faulty(share, seed):
    """A hook that spoils this share of the replies, with each fault in turn."""
    chance, faults = random.Random(seed), list(FAULTS.values())

    def hook(request, forward):
        if chance.random() >= share:
            return forward(request)
        faults.append(faults.pop(0))
        return faults[-1](forward(request))

    return hook


def form(request):
    return dict(parse_qsl(request.body.decode()))


def texts_fetched(requests):
    """Each title whose text was asked for, as often as it was."""
    forms = [fields for fields in map(form, requests) if "revisions" in fields.get("prop", "")]
    return [title for fields in forms if "continue" not in fields for title in fields["titles"].split("|")]


def store_of(kb):
    return kb._live.generation().store


def ids(kb):
    return {record.id for record in store_of(kb).concepts()}


def contents(kb):
    """All that two equal knowledge bases have in common, whatever their history."""
    store = store_of(kb)
    records = list(store.concepts())
    return {
        "concepts": {record.id for record in records},
        "names": {(record.id, name) for record in records for name in record.names},
        "links": {(records[source].id, records[target].id) for source, target in store.links()},
        "rivals": set(store.rival_names()),
        "pages": {(page.title, page.kind, page.text) for page in store.pages()},
        "details": {
            record.id: (
                record.types,
                record.identifiers,
                record.facts,
                record.categories,
                record.disambiguations,
            )
            for record in records
        },
        "categories": {title: store.subcategories(title) for title in store.categories()},
    }


class Notes(conceptary.Progress):
    def __init__(self):
        self.said = []
        self.stage = self.note = self.said.append

    def __contains__(self, words):
        return any(words in line for line in self.said)
