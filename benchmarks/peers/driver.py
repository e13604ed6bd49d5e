"""Runs as a script in a peer's environment, where the project is not to be seen.

    python driver.py MODULE MODEL                  builds the model from MODEL/lesson.json
    python driver.py MODULE MODEL INPUT OUTPUT     links; the first document warms up

A peer's module has `build(folder, lesson)`, and `load(folder)`, which gives a function from a document to its
mentions. A lesson's `concepts` are lists of [name, links], the title first. A mention is [start, end, the
concept's place among them].
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path


def main() -> None:
    module, model, *files = sys.argv[1:]
    peer, folder = import_module(module), Path(model)
    if not files:
        peer.build(folder, json.loads((folder / "lesson.json").read_bytes()))
        return
    link = peer.load(folder)
    first, *rest = json.loads(Path(files[0]).read_bytes())
    mentions = [link(first)]
    started = time.perf_counter()
    mentions += map(link, rest)
    answer = {"seconds": time.perf_counter() - started, "mentions": mentions}
    Path(files[1]).write_text(json.dumps(answer), encoding="utf-8")


if __name__ == "__main__":
    main()
