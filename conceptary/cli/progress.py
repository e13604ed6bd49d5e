"""Shows progress on standard error: a bar on a terminal, plain lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from conceptary.cli.output import say
from kb.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def shown_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress
    from rich.console import Console

    columns = [
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
    ]
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield _Bar(bar)


class _Lines(Progress):
    def __init__(self) -> None:
        self._description = ""
        self._last_said = time.monotonic()

    def stage(self, description: str) -> None:
        self._description = description
        self.note(description)

    def advance(self, fraction: float) -> None:
        if time.monotonic() - self._last_said > _SECONDS_BETWEEN_LINES:
            self.note(f"{self._description}: {fraction:.0%}")

    def note(self, message: str) -> None:
        self._last_said = time.monotonic()
        say(message)


class _Bar(Progress):
    def __init__(self, bar: "rich.progress.Progress") -> None:
        self._bar = bar
        self._task = bar.add_task("", visible=False)

    def stage(self, description: str) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(description, total=None)

    def advance(self, fraction: float) -> None:
        self._bar.update(self._task, total=1.0, completed=fraction)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._bar.stop()
        yield
        self._bar.start()

    def note(self, message: str) -> None:
        say(message)
