"""brat standoff: a text file, and its annotations in a .ann file beside it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kb.compression import compression_of, plain_name
from kb.errors import InputError
from linker.document import Document
from linker.readers.records import AnnotatedDocument, Record, annotation
from linker.readers.source import Source, decoded

_ENTITY = re.compile(r"(T[^\t]*)\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t|$)")
_NORMALISATION = re.compile(r"N[^\t]*\t\S+ (T\S*) ([^\t]+)")
OWN_SCHEME = "Conceptary:"


def partner(path: Path, suffix: str) -> Path:
    """The other file of the pair, packed as this one is."""
    packing = path.suffix if compression_of(path.name) else ""
    return path.with_name(plain_name(path.name).stem + suffix + packing)


def read(source: Source) -> Iterator[Record]:
    """`source` is the .ann file."""
    if not source.path or not (text_path := partner(source.path, ".txt")).is_file():
        raise InputError("brat annotations need their .txt file beside them. Give that file.")
    with text_path.open("rb") as file:
        text = Source(source.name, file, source.options).text()
    entities, references = [], defaultdict(list)
    for number, line in source.lines():
        if entity := _ENTITY.match(decoded(line)):
            entities.append((number, entity))
        elif line.startswith("T"):
            raise InputError("Write an entity as `T1<tab>Type 0 3<tab>Flu`.")
        elif found := _NORMALISATION.match(line):
            references[found[1]].append(found[2].removeprefix(OWN_SCHEME))
    annotations = []
    for source.line, entity in entities:
        # A mention in several pieces counts from its first character to its last.
        offsets = [int(offset) for offset in re.split("[ ;]", entity[3])]
        annotations.append(annotation(text, min(offsets), max(offsets), entity[2], references[entity[1]]))
    annotations.sort(key=lambda found: (found.start, found.end))
    yield AnnotatedDocument(Document(text, plain_name(text_path.name).stem), annotations)
