"""Trains a tagger on the first few layers of BERT-base, and on all, to see what the upper ones are worth.

    python -m benchmarks.depth --data DIR --kb KB [--layers N...] [--epochs N]

Every depth is shown the same sentences, however long that takes.
"""

from benchmarks.inputs import MINILM
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row, shares
from benchmarks.training import dev_rows
from linker.tagger.settings import BERT, TrainingSettings

_NO_LIMIT = 1e6


def main() -> None:
    parser = parser_for(__doc__, quick=True)
    parser.add_argument("--layers", type=int, nargs="+", default=[2, 3, 4, 12])
    parser.add_argument("--epochs", type=int, default=1)
    options = parser.parse_args()
    encoder, depths, minutes = (MINILM, [1], 0.1) if options.quick else (BERT, options.layers, _NO_LIMIT)
    trainings = [
        TrainingSettings(encoder=encoder, layers=depth, epochs=options.epochs, minutes=minutes)
        for depth in depths
    ]
    ranker, *taggers = dev_rows(options.kb, trainings)

    note(
        f"{encoder}, {options.epochs} × the ambiguous dataset's training split; exact match on its dev split."
    )
    header("layers", "P", "R", "F1")
    for name, one in zip(["none: the ranker", *depths], [ranker, *taggers], strict=True):
        row(name, *shares(one.exact.precision, one.exact.recall, one.exact.f1))


if __name__ == "__main__":
    main()
