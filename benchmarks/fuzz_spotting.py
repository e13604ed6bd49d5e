"""Coverage-guided fuzzing of abbreviations, normalising and spotting. Other options go to libFuzzer.

    pip install -e '.[fuzz]'
    python -m benchmarks.fuzz_spotting abbreviations|normalising|spotting -max_total_time=60

It stops at an exception, a broken invariant, a slow text or a leak, and saves the input as crash-*.
"""

import sys

import atheris

with atheris.instrument_imports(include=["kb.names", "linker.spotting"]):
    from kb.names import acronym, folded_words, name_key, stem
    from linker.spotting.abbreviations import definitions, uses
    from linker.spotting.entries import entry
    from linker.spotting.lexicon import Lexicon
    from linker.spotting.spotter import spot
    from linker.spotting.tokens import Tokens

from kb.concept import Name, NameSource

_NAMES = ("heart failure", "HF", "TNF-α", "IL-6", "Sjögren's syndrome", "tumour", "ICUs", "病毒", "type II")
_PIECES = (*_NAMES, *"İßﬁ₂½’‐–😷。（\u00ad\u0301\u200b\u2028", " (", ") ", "-\n", " and ", ", ", "ae", "ies")
_LEXICON = Lexicon.of(entry(Name(name, NameSource.TITLE), number) for number, name in enumerate(_NAMES))
_DEFAULTS = ["-max_len=200", "-timeout=5", "-rss_limit_mb=1024"]


def text_of(data: bytes) -> str:
    """A byte is an ASCII character or a whole piece, so that mutations reach names and odd letters."""
    return "".join(chr(byte) if byte < 128 else _PIECES[(byte - 128) % len(_PIECES)] for byte in data)


def abbreviations(data: bytes) -> None:
    text = text_of(data)
    for found in definitions(text):
        assert text.startswith(found.short, found.short_start)
        assert 0 <= found.long_start < found.long_end <= len(text)
        assert all(0 <= start < end <= len(text) for start, end, _ in uses(text, [found.short]))


def normalising(data: bytes) -> None:
    for text in (text_of(data), data.decode(errors="ignore")):
        assert name_key(f" {text}\t") == name_key(text)
        for word in folded_words(text):
            assert stem(word)
            assert acronym(word) != ""


def spotting(data: bytes) -> None:
    text = text_of(data)
    alone, twice = (Tokens([text] * count, _LEXICON.words) for count in (1, 2))
    names = spot(alone, _LEXICON).texts(alone)
    assert all(name and name == name.strip() and name in text for name in names)
    assert sorted(spot(twice, _LEXICON).texts(twice)) == sorted([*names, *names])


if __name__ == "__main__":
    targets = {target.__name__: target for target in (abbreviations, normalising, spotting)}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(__doc__)
    atheris.Setup([sys.argv[0], *_DEFAULTS, *sys.argv[2:]], targets[sys.argv[1]])
    atheris.Fuzz()
