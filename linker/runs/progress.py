"""What a run tells its caller."""

import logging

import msgspec

from kb.progress import Progress
from linker.readers.records import BadRecord


class RunTotals(msgspec.Struct):
    documents: int = 0
    mentions: int = 0
    bad_records: int = 0
    resumed: int = 0
    """The documents that an earlier, unfinished run had linked."""


class RunProgress(Progress):
    def linked(self, totals: RunTotals, fraction: float | None) -> None:
        """Another batch is done. A pipe has no `fraction`."""

    def bad_record(self, record: BadRecord) -> None:
        """The run goes on without this record."""
        logging.getLogger("conceptary").warning("Skipped %s", record)


def spoken(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"
