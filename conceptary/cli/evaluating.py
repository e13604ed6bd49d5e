"""The `eval` group of commands."""

from importlib import import_module

import typer

# Each module adds its commands in `register_evaluations`.
_EVALUATION_MODULES = ("evaluating_links", "topics", "coreference", "corpora")


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True,
        help="Measure accuracy.\n\nExample: conceptary eval linking med gold.pubtator --type disease",
    )
    for module in _EVALUATION_MODULES:
        import_module(f"conceptary.cli.{module}").register_evaluations(group)
    app.add_typer(group, name="eval")
