"""The command that trains the tagger."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.cli.options import AsJson, Cluster, Device
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress
from kb.errors import InputError
from linker.tagger.settings import BIOBERT, Architecture, TrainingSettings

_ELSEWHERE = "Training on another machine"


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    kb: Annotated[Path | None, typer.Argument(metavar="KB", help="The knowledge base's folder.")] = None,
    encoder: Annotated[
        str, typer.Option(metavar="NAME", help="A model of the Hugging Face hub, or a folder.")
    ] = BIOBERT,
    minutes: Annotated[float, typer.Option(help="The time limit, all told.")] = TrainingSettings.minutes,
    epochs: Annotated[int, typer.Option(help="The most passes over the text.")] = TrainingSettings.epochs,
    labelled: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Annotated documents to learn from too, now and later. Repeatable."
        ),
    ] = None,
    forget_labelled: Annotated[
        bool, typer.Option("--forget-labelled", help="Forget the labelled documents given before.")
    ] = False,
    tagger: Annotated[
        bool, typer.Option(help="With --no-tagger, only the names and the ranker learn. That needs no torch.")
    ] = True,
    architecture: Annotated[
        Architecture, typer.Option(help="tokens is the published design.")
    ] = Architecture.CANDIDATES,
    layers: Annotated[
        int | None, typer.Option(help="Keep so many of the encoder's layers. By default it suits the device.")
    ] = None,
    frozen: Annotated[bool, typer.Option("--frozen", help="Leave the encoder as it is.")] = False,
    batch_size: Annotated[int | None, typer.Option(help="Sentences a step.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="One rate for all weights.")] = None,
    device: Device = "auto",
    force: Annotated[
        bool, typer.Option("--force", help="Activate the model even if it is not the best.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Only write the training data.", rich_help_panel=_ELSEWHERE),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Train on exported data, with no KB.", rich_help_panel=_ELSEWHERE),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where --data puts its model.", rich_help_panel=_ELSEWHERE),
    ] = None,
    import_: Annotated[
        Path | None,
        typer.Option(
            "--import", metavar="DIR", help="Only take in a trained model.", rich_help_panel=_ELSEWHERE
        ),
    ] = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Train the tagger on the editors' links. A killed training resumes when it is run again.

    Example: conceptary train med --encoder sentence-transformers/all-MiniLM-L6-v2 --minutes 10
    """
    settings = TrainingSettings(
        encoder=encoder,
        architecture=architecture.value,
        minutes=minutes,
        epochs=epochs,
        layers=layers,
        frozen=frozen,
        batch_size=batch_size,
        learning_rate=learning_rate,
        device=device,
    )
    if data and output and not (kb or export or import_ or labelled):
        with shown_progress() as progress:
            conceptary.train_from_file(data, output, settings, progress)
        say(f"Take the model into a knowledge base with: conceptary train KB --import {output}")
        return
    if not kb or data or output or (export and import_):
        raise InputError("Give one of: KB; KB --export FILE; --data FILE --output DIR; KB --import DIR.")
    if not (tagger or labelled or forget_labelled):
        raise InputError("With --no-tagger there is nothing to learn. Add --labelled FILE.")
    opened = conceptary.open(kb, elasticsearch=elasticsearch or ())
    with shown_progress() as progress:
        if forget_labelled or (labelled and (export or import_ or not tagger)):
            count = opened.learn_labelled(labelled or (), replace=forget_labelled, progress=progress)
            say(f"The knowledge base has learnt from {count:,} labelled documents.")
        if export:
            opened.export_training(export, progress=progress)
            say(f"Train on it with: conceptary train --data {export} --output DIR")
        if export or not tagger:
            return
        if import_:
            report = opened.import_model(import_, device=device, force=force, progress=progress)
        else:
            report = opened.train(
                **dataclasses.asdict(settings), labelled=labelled or (), force=force, progress=progress
            )
    if wants_table(as_json):
        rows = [
            (name, f"{s.precision:.3f}", f"{s.recall:.3f}", f"{s.f1:.3f}")
            for name, s in report.held_out.items()
        ]
        print_table(["Held-out text", "Precision", "Recall", "F1"], rows)
    else:
        print_json(report)
    say(
        f"The new tagger is active, as {report.model}."
        if report.activated
        else f"The new tagger is not the best, so {report.model} stays active."
    )
