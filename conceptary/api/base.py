"""What every group of methods stands on."""

from collections.abc import Iterable
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import TypeVar

from kb.errors import InputError
from kb.live import LiveKB

Choice = TypeVar("Choice", bound=StrEnum)
Strings = str | Iterable[str] | None
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class OpenKB:
    def __init__(self, live: LiveKB) -> None:
        self._live = live


def as_list(values: Strings) -> list[str]:
    """A lone string is one value, not a sequence of letters."""
    if values is None:
        return []
    return [values] if isinstance(values, str) else list(values)


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [*map(Path, paths)]


def as_choice(value: str, choices: type[Choice], what: str) -> Choice:
    try:
        return choices(str(value).strip().lower().replace("_", "-"))
    except ValueError:
        raise InputError(f"Unknown {what} {value!r}. Use one of: {', '.join(choices)}.") from None
