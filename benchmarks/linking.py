"""Times `link --fast` on one core beside MedCAT, Gilda and flashtext, all on the same names.

    python -m benchmarks.linking --data DIR --kb KB

The Python figures leave out loading, reading and writing. The command's take in all from start to exit.
"""

import statistics
import sys
from pathlib import Path

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.peers.models import FLASHTEXT, GILDA, MEDCAT, Model, names_in
from benchmarks.processes import CONCEPTARY, Measure, first_answer, measure
from benchmarks.tables import header, note, row
from linker.document import Document

_WORDS_FOR_SLOW_PEERS = 50_000
_WORDS_FOR_THE_COMMAND = 3_000_000
_QUICK_CONCEPTS = 300


def rate_in_python(kb: Path, texts: list[str], how: str = "together", runs: int = 3) -> float:
    """Words a second, each run in a new process on one core."""
    with inputs.scratch() as folder:
        documents, seconds = inputs.write_texts(folder / "texts.jsonl", texts), []
        for _ in range(runs):
            command = [sys.executable, "-m", "benchmarks.timed_link", kb, documents, how]
            measure(command, cores=1, output=folder / "seconds")
            seconds.append(float((folder / "seconds").read_bytes()))
    return inputs.words_in(texts[1:]) / statistics.median(seconds)


def first_link(kb: Path, runs: int = 5) -> Measure:
    return first_answer([*CONCEPTARY, "link", kb, "--fast", "--text", inputs.SENTENCE], runs)


def _rate_of_command(kb: Path, texts: list[str], words: int) -> float:
    texts = texts * max(1, round(words / inputs.words_in(texts)))
    with inputs.scratch() as folder:
        documents = inputs.write_texts(folder / "texts.jsonl", texts)
        command = [*CONCEPTARY, "link", kb, documents, "--fast", "-o", folder / "linked.jsonl"]
        return inputs.words_in(texts) / measure(command, cores=1).seconds


def _rate_of_peer(model: Model, texts: list[str], words: int | None) -> float:
    """On about so many words, or on all."""
    if words:
        texts = texts[: 1 + max(1, len(texts) * words // inputs.words_in(texts))]
    return inputs.words_in(texts[1:]) / model.timed([*map(Document, texts)]).seconds


def main() -> None:
    options = parser_for(__doc__, quick=True).parse_args()
    kb, quick = options.kb, options.quick
    abstracts, papers = inputs.abstracts(options.data), inputs.papers(options.data)
    names = names_in(conceptary.open(kb)._live.generation().store)
    if quick:
        abstracts, papers, names = abstracts[:10], sorted(papers, key=len)[:2], names[:_QUICK_CONCEPTS]
    models = {peer: Model(peer, names) for peer in (MEDCAT, GILDA, FLASHTEXT)}
    kinds, runs, words = (abstracts, papers), 1 if quick else 3, 1 if quick else _WORDS_FOR_THE_COMMAND

    rates = {
        "Conceptary, Python": [rate_in_python(kb, texts, runs=runs) for texts in kinds],
        "Conceptary, Python, one document a call": [
            rate_in_python(kb, texts, "singly", 1) for texts in kinds
        ],
        "Conceptary, command line": [_rate_of_command(kb, texts, words) for texts in kinds],
    }
    for peer, model in models.items():
        most = None if peer == FLASHTEXT else _WORDS_FOR_SLOW_PEERS
        rates[str(peer)] = [_rate_of_peer(model, texts, most) for texts in kinds]
    note(
        f"Words a second on one core, on {len(abstracts):,} abstracts ({inputs.words_in(abstracts):,} words) "
        f"and {len(papers)} full papers ({inputs.words_in(papers):,}). MedCAT and Gilda get about "
        f"{_WORDS_FOR_SLOW_PEERS:,} words of each. The command gets them repeated to about {words:,} words, "
        "and is timed from start to exit."
    )
    header("system", "abstracts", "against MedCAT", "full papers", "against MedCAT")
    for name, own in rates.items():
        pairs = zip(own, rates[str(MEDCAT)], strict=True)
        row(name, *(cell for rate, base in pairs for cell in (f"{rate:,.0f}", f"{rate / base:.1f}×")))

    header("from start to the first link", "seconds", "memory, MB")
    starts = {"Conceptary": first_link(kb, runs)}
    with inputs.scratch() as folder:
        for peer, model in models.items():
            starts[str(peer)] = first_answer(model.command([Document(inputs.SENTENCE)], folder), 1)
    for name, start in starts.items():
        row(name, f"{start.seconds:.2f}", f"{start.megabytes:,.0f}")


if __name__ == "__main__":
    main()
