"""The arguments and options of every command that takes documents."""

import errno
import sys
from pathlib import Path
from typing import Annotated

import typer

from conceptary.cli.output import say
from kb.errors import InputError
from linker.document import Document

SOME_RECORDS_WERE_BAD = 3
"""The exit status when the rest was done."""
_PANEL = "Reading"

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE|DIR|-]...", help="Documents; by default standard input.", show_default=False
    ),
]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help="The input's format, if its name and content do not tell: text, lines, markdown, html, pdf, "
        "jsonl, json, csv, xlsx, xml, medline, ris, pubtator, brat or nif.",
        rich_help_panel=_PANEL,
    ),
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--text-column",
        metavar="NAME",
        help="The column or key with the text. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column or key with the id.", rich_help_panel=_PANEL)
]
Keep = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="Copy this column or field to the output. Repeatable.", rich_help_panel=_PANEL
    ),
]
References = Annotated[
    bool, typer.Option("--references", help="Link reference lists too.", rich_help_panel=_PANEL)
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="For input that is not Unicode, such as cp1252.", rich_help_panel=_PANEL
    ),
]


def standard_input() -> list[Path]:
    if sys.stdin.isatty():
        say("Type a text, and press Enter. Ctrl-D ends.")
    return [Path("-")]


def check_are_paths(files: list[Path]) -> None:
    """For a command that has --text, where a sentence in the place of a file is a common slip."""
    for file in files:
        try:
            file.stat()
        except OSError as error:
            if file != Path("-") and error.errno in (errno.ENOENT, errno.ENAMETOOLONG):
                raise InputError(
                    f"There is no file or folder {str(file)[:200]!r}. "
                    "Check the path, or if it is a text, put --text before it."
                ) from None


def typed_documents(texts: list[str]) -> list[Document]:
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        raise InputError("The --text is not in your terminal's encoding. Put it in a UTF-8 file.") from None
    return [Document(text, f"text#{place}") for place, text in enumerate(texts, 1)]
