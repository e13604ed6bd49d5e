"""Pacing, waiting and naming, with a clock that never really sleeps. No request is sent."""

import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from conceptary import InputError, Progress, harvest_settings
from indexer.sources.action_api import wiki_url
from indexer.sources.etiquette import Caller, Etiquette, PassingFaultError

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"


@pytest.fixture
def clock(monkeypatch):
    now = [1_000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    return now


def gaps(url, steps):
    """The seconds between the starts of attempts. A step is how long one takes, or a fault."""
    caller, starts, steps = Caller("The wiki", url, Etiquette(), Progress()), [], list(steps)

    def attempt():
        starts.append(time.monotonic())
        if isinstance(step := steps.pop(0), Exception):
            raise step
        time.sleep(step)

    while steps:
        caller.call(attempt)
    return [round(later - earlier, 1) for earlier, later in pairwise(starts)]


def test_wikimedia_gets_under_200_requests_a_minute_and_a_rest_after_a_slow_one(clock):
    assert gaps(WIKIPEDIA, [0.1, 2, 0.1]) == [0.3, 7]
    assert gaps("http://127.0.0.1/api.php", [0.1, 2, 0.1]) == [0.1, 2]


def test_a_fault_waits_as_long_as_asked_and_longer_each_time(clock):
    faults = [PassingFaultError("busy", after) for after in (None, "nonsense", "30.5")]
    assert gaps(WIKIPEDIA, [*faults, 0]) == [5, 7.5, 30.5]
    date = format_datetime(datetime.now(UTC) + timedelta(minutes=10), usegmt=True)
    assert 500 < PassingFaultError("busy", date).seconds <= 600


def test_wikimedia_needs_the_operators_contact():
    with pytest.raises(InputError, match="--contact"):
        Etiquette().user_agent(WIKIPEDIA, "requests")
    assert " (me@example.org) requests/" in Etiquette("me@example.org").user_agent(WIKIPEDIA, "requests")


def test_the_contact_comes_from_the_option_the_environment_or_the_answer(monkeypatch):
    harvest_settings.remember_contact("User:Answer")
    assert harvest_settings.etiquette(None).contact == "User:Answer"
    monkeypatch.setenv("CONCEPTARY_CONTACT", "https://example.org/me")
    assert harvest_settings.etiquette(None).contact == "https://example.org/me"
    assert harvest_settings.etiquette("me@example.org\r\nX: y").contact == "me@example.org X: y"
    with pytest.raises(InputError, match="no way to reach you"):
        harvest_settings.etiquette("me")


def test_only_wikipedias_titles_go_to_wikidata_unasked():
    assert harvest_settings.default_wikidata(WIKIPEDIA) == harvest_settings.WIKIDATA_ENDPOINT
    assert harvest_settings.default_wikidata("http://127.0.0.1/api.php") == ""
    assert harvest_settings.default_wikidata("") == ""


@pytest.mark.parametrize("given", ["de", "DE", "de.wikipedia.org", "http://de.m.wikipedia.org/wiki/Grippe"])
def test_a_wikipedia_may_be_named_in_several_ways(given):
    assert wiki_url(given) == "https://de.wikipedia.org/w/api.php"


@pytest.mark.parametrize(
    "given", ["ftp://127.0.0.1/api.php", "http://me:secret@127.0.0.1/api.php", "my wiki"]
)
def test_a_url_that_cannot_be_used_is_refused_without_its_password(given):
    with pytest.raises(InputError, match="--wiki") as refusal:
        wiki_url(given)
    assert "secret" not in str(refusal.value)
