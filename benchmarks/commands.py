"""Times once each command that has no benchmark of its own, and `link` with each reader and writer.

    python -m benchmarks.commands --data DIR --kb KB

It works on copies of KB and of the starter knowledge base. Each time runs from process start to exit.
"""

import shlex
import shutil
from pathlib import Path

from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.processes import CONCEPTARY, FailedError, measure
from benchmarks.tables import header, note, row
from conceptary.building import build_starter
from linker.writers import FORMATS

_ABSTRACTS = 500
_FAILED = "failed"
# In an order in which each finds what it needs. A word in capitals stands for what `_stand_ins` gives.
_COMMANDS = """
--version
profile biomedical
info KB
show KB Influenza
search KB liver --type disease --facets
link KB --fast --text Influenza
topics KB --text Influenza
topics KB ABSTRACTS
coref KB ABSTRACTS --fast
corpus add KB ABSTRACTS --fast
corpus search KB fever --facets
corpus show KB 1
corpus list KB
corpus remove KB 1
corrections block KB lead
corrections pin KB flu Influenza
corrections add KB CORRECTIONS
corrections list KB
corrections remove KB lead
corpus relink KB --fast
corpus delete KB default --yes
eval linking KB GOLD --fast
export KB -o TURTLE
pack KB ARCHIVE
unpack ARCHIVE UNPACKED
tag KB first
reindex KB
vocabulary add KB TERMS
vocabulary list KB
vocabulary remove KB terms
update KB SOURCES
refilter KB --min-links 2
diff KB first current
rollback KB first
"""
_READ = {
    "CORD-19 JSON": "documents/cord19/*.json",
    "CSV": "documents/cord19/metadata.csv",
    "JATS": "documents/jats/*",
    "PubMed XML": "documents/pubmed/*",
    "BioC XML": "documents/bioc/*.xml",
    "BioC JSON": "documents/bioc/*.json",
    "MEDLINE": "documents/citations/*.nbib",
    "RIS": "documents/citations/*.ris",
    "PDF": "documents/pdf/*",
    "PubTator": "linking/ncbi-disease-dev.pubtator",
}


def _stand_ins(kb: Path, wiki: inputs.Wiki, data: Path, abstracts: Path) -> dict[str, list[object]]:
    folder = kb.parent
    (folder / "terms.csv").write_text("id,name\nX:1,long COVID\n", encoding="utf-8")
    (folder / "corrections.csv").write_text("name,concept\ngrippe,Influenza\n", encoding="utf-8")
    return {
        "KB": [kb],
        "SOURCES": [*wiki.options()],
        "ABSTRACTS": [abstracts],
        "GOLD": [data / _READ["PubTator"]],
        "TERMS": [folder / "terms.csv"],
        "CORRECTIONS": [folder / "corrections.csv"],
        "TURTLE": [folder / "kb.ttl"],
        "ARCHIVE": [folder / "kb.zip"],
        "UNPACKED": [folder / "unpacked"],
    }


class Timer:
    """A command that fails does not stop the others."""

    def __init__(self) -> None:
        self.failures: list[str] = []

    def seconds(self, *arguments: object) -> str:
        try:
            return f"{measure([*CONCEPTARY, *arguments]).seconds:.2f}"
        except FailedError as error:
            self.failures.append(str(error))
            return _FAILED


def main() -> None:
    options, timer = parser_for(__doc__, quick=True).parse_args(), Timer()
    texts = inputs.abstracts(options.data)[: 5 if options.quick else _ABSTRACTS]
    with inputs.scratch() as folder:
        abstracts = inputs.write_texts(folder / "abstracts.jsonl", texts)
        build_starter(starter := folder / "starter/kb")
        kbs = {starter: inputs.STARTER}
        if not options.quick:
            kbs[shutil.copytree(options.kb, folder / "medwiki/kb")] = inputs.medwiki(options.data)
        stand_ins = [_stand_ins(kb, wiki, options.data, abstracts) for kb, wiki in kbs.items()]

        note(f"Seconds from start to exit, one run each. ABSTRACTS are {len(texts)}, and TERMS is one row.")
        header("command", *(wiki.name for wiki in kbs.values()))
        for line in _COMMANDS.strip().splitlines():
            commands = [[a for word in shlex.split(line) for a in of.get(word, [word])] for of in stand_ins]
            row(f"`{line}`", *(timer.seconds(*command) for command in commands))

        link = ["link", starter if options.quick else options.kb, "--fast"]
        header("`link --fast` reads", "kB", "seconds")
        for name, pattern in _READ.items():
            files = sorted(options.data.glob(pattern))
            row(
                name, f"{sum(file.stat().st_size for file in files) / 1e3:,.0f}", timer.seconds(*link, *files)
            )
        header(f"`link --fast` writes {len(texts)} abstracts as", "seconds")
        for format in FORMATS:
            row(format, timer.seconds(*link, abstracts, "--format", format, "-o", folder / f"{format}.out"))
    if timer.failures:
        raise SystemExit("\n".join(timer.failures))


if __name__ == "__main__":
    main()
