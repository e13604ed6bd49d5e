"""The command line. A command parses its options, calls the method of the same name, and prints."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from conceptary.cli.help import make_plain
from kb.errors import ConceptaryError
from kb.workers import collect_seldom

# Each module adds its commands in `register`; the help lists them in this order.
_COMMAND_MODULES = (
    "building",
    "updating",
    "looking_up",
    "linking",
    "topics",
    "coreference",
    "corpora",
    "training",
    "evaluating",
    "serving",
    "curating",
    "generations",
    "sharing",
)


def make_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_conceptary)
    for module in _COMMAND_MODULES:
        import_module(f"{__name__}.{module}").register(app)
    make_plain(app)
    return app


def main() -> None:
    collect_seldom()
    try:
        make_app()(prog_name="conceptary")
    except ConceptaryError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:  # while the commands load; once one runs, Typer does the same
        sys.exit(130)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"conceptary {version('conceptary')}")
        raise typer.Exit


def _conceptary(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Build a knowledge base from Wikipedia, search it by type, and link text to its concepts.

    Start with: conceptary demo
    """
