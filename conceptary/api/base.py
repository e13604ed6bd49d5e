"""What every group of methods stands on."""

from collections.abc import Iterable

from kb.live import LiveKB


class OpenKB:
    def __init__(self, live: LiveKB) -> None:
        self._live = live


def as_list(values: str | Iterable[str]) -> list[str]:
    """A lone string is one value, not a sequence of letters."""
    return [values] if isinstance(values, str) else list(values)
