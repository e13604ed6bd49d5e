import io
import sys
import time

import pytest

from conceptary import RunTotals
from conceptary.cli import progress
from conceptary.cli.run_progress import ShownRun


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def test_a_log_gets_each_stage_and_a_line_now_and_then(clock, capsys):
    with progress.shown_progress() as shown:
        shown.stage("Reading")
        for clock[0], fraction in [(10, 0.1), (40, 0.4), (50, 0.5)]:
            shown.advance(fraction)
    assert capsys.readouterr().err == "Reading\n40%: Reading, about 60 seconds left\n"


def test_a_resumed_run_is_timed_from_where_it_resumes(clock, capsys):
    with ShownRun(has_terminal_to_itself=True) as shown:
        shown.stage("Checking")
        clock[0] = 20
        shown.advance(0.5)
        clock[0] = 60
        shown.linked(RunTotals(documents=3000, resumed=2000), 0.75)
    assert capsys.readouterr().err == "75%: 3,000 documents, 25 a second, about 40 seconds left\n"


def test_a_terminal_gets_a_bar_that_makes_way_for_a_question(monkeypatch):
    def wait_for(text):
        deadline = time.monotonic() + 60
        while text not in terminal.getvalue():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    with progress.shown_progress() as shown:
        shown.stage("Reading")
        shown.advance(0.4)
        wait_for("40%")
        with shown.paused():
            assert sys.stderr is terminal  # Rich takes it over while it shows a bar.
        shown.stage("Indexing")
        wait_for("Indexing")
    assert sys.stderr is terminal
