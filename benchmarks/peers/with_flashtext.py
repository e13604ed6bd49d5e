"""flashtext with its defaults: the longest name in any letter case. A name means its most linked sense."""

import json
from pathlib import Path

from flashtext import KeywordProcessor
from shapes import Json, Link, most_linked_last


def build(folder: Path, lesson: Json) -> None:
    senses = {name.lower(): str(concept) for name, concept, _ in most_linked_last(lesson)}
    (folder / "names.json").write_text(json.dumps(senses), encoding="utf-8")


def load(folder: Path) -> Link:
    processor = KeywordProcessor()
    for name, concept in json.loads((folder / "names.json").read_bytes()).items():
        processor.add_keyword(name, concept)
    return lambda document: [
        (start, end, int(concept))
        for concept, start, end in processor.extract_keywords(document["text"], span_info=True)
    ]
