"""Shows a run of `link`: its rate and its bad records."""

import time

from conceptary.cli.output import say
from conceptary.cli.progress import ShownProgress
from linker.readers.records import BadRecord
from linker.runs.progress import RunProgress, RunTotals


class ShownRun(ShownProgress, RunProgress):
    def __init__(self, has_terminal_to_itself: bool) -> None:
        super().__init__(has_terminal_to_itself)
        self._begin("Linking")

    def stage(self, description: str) -> None:
        """A short run leaves nothing in a log."""
        self._begin(description)

    def advance(self, fraction: float) -> None:
        """Reading past what an earlier run has linked says nothing of the rate."""
        self._begin(self._stage, fraction)
        super().advance(fraction)

    def bad_record(self, record: BadRecord) -> None:
        say(f"Skipped {record}")

    def linked(self, totals: RunTotals, fraction: float | None) -> None:
        rate = (totals.documents - totals.resumed) / max(time.monotonic() - self._began, 1e-3)
        self._show(f"{totals.documents:,} documents, {rate:,.{0 if rate >= 10 else 2}f} a second", fraction)
