"""The process that `benchmarks.building` times: builds, and prints when each stage begins.

python -m benchmarks.staged_build KB dumps=FILE facts=FILE vocabularies=FILE
"""

import json
import sys
import time
from collections import defaultdict

import conceptary
from kb.workers import collect_seldom


class StageClock(conceptary.Progress):
    def stage(self, description: str) -> None:
        print(json.dumps([time.monotonic(), description]), flush=True)


def main() -> None:
    collect_seldom()  # as the command does
    sources, clock = defaultdict(list), StageClock()
    for kind, _, path in (argument.partition("=") for argument in sys.argv[2:]):
        sources[kind].append(path)
    conceptary.build(sys.argv[1], progress=clock, **sources)
    clock.stage("Done")


if __name__ == "__main__":
    main()
