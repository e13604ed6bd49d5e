"""Coverage-guided fuzzing of the wikitext parser. Other options go to libFuzzer.

    pip install -e '.[fuzz]'
    python -m benchmarks.fuzz_wikitext -max_total_time=120

It stops at an exception, a broken invariant, a slow page or a leak, and saves the input as crash-*.
"""

import sys

import atheris

with atheris.instrument_imports(include=["indexer"]):
    from indexer.wikitext import parse_page

from kb.site import Site
from tests.indexer.wikitext.invariants import MARKUP, check

_SITES = (Site(), Site(language="de", capitalises_titles=False, namespaces={"Datei": 6, "Kategorie": 14}))
_DEFAULTS = ["-max_len=400", "-timeout=5", "-rss_limit_mb=1024"]


def parse_one(data: bytes) -> None:
    """A byte is an ASCII character or a piece of markup, so that mutations reach nested constructs."""
    wikitext = "".join(chr(byte) if byte < 128 else MARKUP[(byte - 128) % len(MARKUP)] for byte in data)
    site = _SITES[len(data) % len(_SITES)]
    if page := parse_page("Cell", 0, 1, 1, wikitext, site):
        check(page, site)


if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *_DEFAULTS, *sys.argv[1:]], parse_one)
    atheris.Fuzz()
