"""The process that `benchmarks.linking` starts: prints the seconds that all documents but the first take.

python -m benchmarks.timed_link KB DOCUMENTS together|singly
"""

import sys
import time
from collections import deque

import conceptary


def main() -> None:
    path, documents, how = sys.argv[1:]
    kb = conceptary.open(path)
    first, *rest = (document.text for document in conceptary.read(documents))

    def link(texts: list[str]) -> None:
        singly = (kb.link(text, fast=True) for text in texts)
        deque(singly if how == "singly" else kb.link(texts, fast=True, workers=1), maxlen=0)

    link([first])
    started = time.perf_counter()
    link(rest)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
