"""How soon the tagger reaches the dev F1 of the paper's per-token tagger.

    python -m benchmarks.training --data DIR --kb KB [--minutes N] [--encoder NAME]

Each row is a training of its own, whose learning rate runs down within its time.
"""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import conceptary
from benchmarks.inputs import MINILM
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row, shares
from conceptary.cli.progress import shown_progress
from linker.evaluation.wikification import PAPER_SETTINGS, Experiment, Row
from linker.pipeline import Linker
from linker.tagger.settings import Architecture, TrainingSettings

_FEWEST_LINKS = 15
_SHARES_OF_TIME = {Architecture.TOKENS: (1 / 4, 1), Architecture.CANDIDATES: (1 / 20, 1 / 5)}


def dev_rows(kb: Path, trainings: Sequence[TrainingSettings]) -> list[Row]:
    """The ranker's row, then one for each training."""
    linker = Linker(conceptary.open(kb)._live.generation(), None, None)
    with shown_progress() as progress:
        report = Experiment(linker, "ambiguous", "dev", _FEWEST_LINKS, progress).run(trainings, hybrid=False)
    return report.rows[1:]


def main() -> None:
    parser = parser_for(__doc__, quick=True)
    parser.add_argument("--minutes", type=float, default=15, help="for the paper's tagger")
    parser.add_argument("--encoder", default=MINILM)
    options = parser.parse_args()
    common = TrainingSettings(encoder=options.encoder, epochs=PAPER_SETTINGS.epochs)
    minutes = 0.2 if options.quick else options.minutes
    trainings = [
        dataclasses.replace(common, architecture=architecture, minutes=share * minutes)
        for architecture, parts in _SHARES_OF_TIME.items()
        for share in parts
    ]
    rows = dev_rows(options.kb, trainings)

    note(f"{options.encoder} on the ambiguous dataset; exact match on its dev split.")
    header("system", "minutes", "epochs", "P", "R", "F1")
    for one in rows:
        training = [f"{one.seconds / 60:.1f}", f"{one.epochs:.1f}"] if one.seconds else ["", ""]
        row(one.system, *training, *shares(one.exact.precision, one.exact.recall, one.exact.f1))


if __name__ == "__main__":
    main()
