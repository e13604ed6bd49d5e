"""Shows progress on standard error: a bar on a terminal, plain lines in a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from conceptary.cli.output import say
from kb.progress import Progress
from linker.runs.progress import spoken

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 30


def shown_progress() -> "ShownProgress":
    return ShownProgress(has_terminal_to_itself=True)


class ShownProgress(Progress):
    """Short work gets no bar, and so need not import Rich."""

    def __init__(self, has_terminal_to_itself: bool) -> None:
        self._is_log = not sys.stderr.isatty()
        self._wants_bar = has_terminal_to_itself and not self._is_log
        self._bar: rich.progress.Progress | None = None
        self._drawing = threading.Lock()
        self._last_said = time.monotonic()
        self._begin("")

    def __enter__(self) -> Self:
        self._timer = threading.Timer(_QUIET_SECONDS, self._start_bar)
        if self._wants_bar:
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._wants_bar:
            self._timer.cancel()
            self._timer.join()
        if bar := self._bar:
            self._bar = None
            bar.stop()

    def stage(self, description: str) -> None:
        self._begin(description)
        if self._is_log:
            self.note(description)

    def advance(self, fraction: float) -> None:
        self._show(self._stage, fraction)

    def note(self, message: str) -> None:
        self._last_said = time.monotonic()
        say(message)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.__exit__()
        yield
        self.__enter__()

    def _begin(self, stage: str, fraction: float = 0.0) -> None:
        """The time that is left is reckoned from here."""
        self._stage, self._began, self._began_at = stage, time.monotonic(), fraction
        with self._drawing:
            self._shown: tuple[str, float | None] = (stage, None)
            if bar := self._bar:
                # Rich cannot take a task's total away again.
                bar.remove_task(bar.task_ids[0])
                bar.add_task(stage, total=None)

    def _show(self, description: str, fraction: float | None) -> None:
        now = time.monotonic()
        if fraction and self._began_at < fraction < 1:
            left = (now - self._began) * (1 - fraction) / (fraction - self._began_at)
            description += f", about {spoken(left)} left"
        self._shown = description, fraction
        if bar := self._bar:
            self._draw(bar)
        elif self._is_log and now - self._last_said > _SECONDS_BETWEEN_LINES:
            self.note(description if fraction is None else f"{fraction:.0%}: {description}")

    def _start_bar(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = BarColumn(20), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.start()
        bar.add_task("", total=None)
        with self._drawing:
            self._bar = bar
            self._draw(bar)

    def _draw(self, bar: "rich.progress.Progress") -> None:
        description, fraction = self._shown
        total = None if fraction is None else 1.0
        bar.update(bar.task_ids[0], description=description, total=total, completed=fraction)
