"""Runs the wikification paper's experiment.

    python -m benchmarks.wikification --data DIR --kb KB [--minutes N] [--encoder NAME]...

Each encoder is trained three times, for --minutes each.
"""

import conceptary
from benchmarks.inputs import MINILM
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row, shares
from linker.tagger.settings import BERT


def main() -> None:
    parser = parser_for(__doc__, quick=True)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--encoder", action="append", help="by default MiniLM and bert-base-cased")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    kb = conceptary.open(options.kb)
    if options.quick:
        report = kb.eval_wikification((), split="dev", min_links=2)
    else:
        encoders = options.encoder or [MINILM, BERT]
        report = kb.eval_wikification(encoders, minutes=options.minutes, split=options.split)

    header("dataset", "concepts", "names", "mentions", "train sentences", "dev", "test")
    for name, size in report.sizes.items():
        row(name, *(f"{n:,}" for n in (size.concepts, size.names, size.mentions, *size.sentences.values())))
    note(f"The {report.split} split of the {report.dataset} dataset.")
    measures = ("weak P", "R", "F1", "strong P", "R", "F1", "exact F1")
    header("system", "encoder", *measures, "minutes", "epochs", labels=2)
    for one in report.rows:
        scores = [value for of in (one.weak, one.strong) for value in (of.precision, of.recall, of.f1)]
        training = [f"{one.seconds / 60:.1f}", f"{one.epochs:.2f}"] if one.seconds else ["", ""]
        row(one.system, one.encoder.rpartition("/")[2], *shares(*scores, one.exact.f1), *training)


if __name__ == "__main__":
    main()
