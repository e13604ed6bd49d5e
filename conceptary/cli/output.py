"""Results go to standard output: tables on a terminal, JSON Lines otherwise."""

import re
import sys
from collections.abc import Iterable, Sequence

import msgspec

# A wiki's or a document's text must not be able to steer the terminal.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def wants_table(as_json: bool = False) -> bool:
    return sys.stdout.isatty() and not as_json


def print_json(*values: object) -> None:
    sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(values))
    sys.stdout.buffer.flush()


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Without headers, a table of labelled values."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(header, overflow="fold") for header in headers]
    labelled = [Column(style="bold", no_wrap=True), Column(overflow="fold")]
    table = Table(*(columns or labelled), box=None, show_header=bool(headers), pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_CONTROLS.sub(" ", str(cell))) for cell in row))
    console = Console()
    if title:
        console.print(Text(_CONTROLS.sub(" ", title), style="bold underline"))
    console.print(table)


def say(message: str) -> None:
    """For the user's eyes, and so to standard error."""
    print(_CONTROLS.sub(" ", message), file=sys.stderr, flush=True)
