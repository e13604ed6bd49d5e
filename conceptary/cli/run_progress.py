"""Shows a run on standard error: a bar with rate and estimate on a terminal, plain lines in a log."""

import sys
import threading
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from conceptary.cli.output import say
from linker.readers.records import BadRecord
from linker.runs.progress import RunProgress, RunTotals, spoken

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 30


class ShownRun(RunProgress):
    """Shows nothing of a short run, which so need not import Rich."""

    def __init__(self, has_terminal_to_itself: bool) -> None:
        self._wants_bar = has_terminal_to_itself and sys.stderr.isatty()
        self._wants_lines = not sys.stderr.isatty()
        self._bar: rich.progress.Progress | None = None
        self._stack = ExitStack()
        self._timer = threading.Timer(_QUIET_SECONDS, self._start_bar)
        self._shown: tuple[str, float | None] = ("Linking", None)
        self._last_said = self._linking_since = time.monotonic()
        self._fraction_at_start = 0.0
        self._stage = ""

    def __enter__(self) -> Self:
        if self._wants_bar:
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._wants_bar:
            self._timer.cancel()
            self._timer.join()
        self._stack.close()

    def stage(self, description: str) -> None:
        self._stage = description
        self._show(description, None)

    def advance(self, fraction: float) -> None:
        self._fraction_at_start, self._linking_since = fraction, time.monotonic()
        self._show(self._stage, fraction)

    def note(self, message: str) -> None:
        say(message)

    def bad_record(self, record: BadRecord) -> None:
        say(f"Skipped {record}")

    def linked(self, totals: RunTotals, fraction: float | None) -> None:
        seconds = max(time.monotonic() - self._linking_since, 1e-3)
        rate = (totals.documents - totals.resumed) / seconds
        description = f"{totals.documents:,} documents, {rate:,.{0 if rate >= 10 else 2}f} a second"
        if fraction and self._fraction_at_start < fraction < 1:
            left = seconds * (1 - fraction) / (fraction - self._fraction_at_start)
            description += f", about {spoken(left)} left"
        self._show(description, fraction)

    def _show(self, description: str, fraction: float | None) -> None:
        now = time.monotonic()
        self._shown = description, fraction
        if bar := self._bar:
            bar.update(bar.task_ids[0], description=description)
            if fraction is not None:
                bar.update(bar.task_ids[0], total=1.0, completed=fraction)
        elif self._wants_lines and now - self._last_said > _SECONDS_BETWEEN_LINES:
            self._last_said = now
            say(description if fraction is None else f"{fraction:.0%}: {description}")

    def _start_bar(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = BarColumn(24), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task("", total=None)
        self._bar = self._stack.enter_context(bar)
        self._show(*self._shown)
