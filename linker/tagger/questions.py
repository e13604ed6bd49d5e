"""What the tagger is asked, and what it is taught: windows of text, with spans and their candidates."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from kb.durable import replacing
from kb.errors import InputError
from linker.arrays import Array, Table

_FORMAT = 1


@dataclass(frozen=True)
class Stretches(Table):
    windows: Array
    """In ascending order."""
    starts: Array
    ends: Array
    """In characters of the window."""


@dataclass(frozen=True)
class AskedSpans(Stretches):
    logits: Array
    """The ranker's, that it is a mention."""


@dataclass(frozen=True)
class AskedCandidates(Table):
    spans: Array
    """In ascending order."""
    concepts: Array
    """Numbers in a list of concept texts; -1 has none."""
    logits: Array
    """The ranker's, that it is the sense."""


@dataclass(frozen=True)
class SpanAnswers(Table):
    is_mention: Array
    mention_weights: Array
    sense_weights: Array


@dataclass(frozen=True)
class Marks(Stretches):
    """What the word pieces are tagged with."""

    concepts: Array
    weights: Array
    """0 leaves a doubtful stretch out of the loss."""


@dataclass(frozen=True)
class WindowTerms(Table):
    is_held_out: Array
    outside_weights: Array
    """The weight of a piece that no mark covers."""
    repeats: Array
    """How often an epoch shows the window."""


@dataclass(frozen=True)
class Lessons:
    """All that a training needs. It can be written to a file, and carried to another machine."""

    texts: list[str]
    concept_texts: list[str]
    concept_keys: list[str]
    terms: WindowTerms
    spans: AskedSpans
    answers: SpanAnswers
    candidates: AskedCandidates
    is_right: Array
    marks: Marks

    @property
    def has_labelled(self) -> bool:
        """Whether some are from the user's own documents, which alone are repeated."""
        return bool((self.terms.repeats > 1).any())

    def write(self, path: Path) -> None:
        words = json.dumps([_FORMAT, self.texts, self.concept_texts, self.concept_keys]).encode()
        arrays = {"words": np.frombuffer(words, np.uint8), "is_right": self.is_right}
        for name, table in vars(self).items():
            if isinstance(table, Table):
                arrays |= {f"{name}.{column}": values for column, values in vars(table).items()}
        with replacing(path) as draft, draft.open("wb") as stream:
            np.savez_compressed(stream, allow_pickle=False, **arrays)

    @classmethod
    def read(cls, path: Path) -> Self:
        tables = {
            "terms": WindowTerms,
            "spans": AskedSpans,
            "answers": SpanAnswers,
            "candidates": AskedCandidates,
            "marks": Marks,
        }
        try:
            with path.open("rb") as stream:
                arrays = np.load(stream, allow_pickle=False)
                version, texts, concept_texts, concept_keys = json.loads(arrays["words"].tobytes())
                if version != _FORMAT:
                    raise InputError(f"{path} is from another release. Export it again with this one.")
                read = {
                    name: kind(*(arrays[f"{name}.{field.name}"] for field in dataclasses.fields(kind)))
                    for name, kind in tables.items()
                }
                return cls(texts, concept_texts, concept_keys, is_right=arrays["is_right"], **read)
        except (ValueError, KeyError, IndexError, EOFError, BadZipFile):
            raise InputError(
                f"{path} is no whole training data. Make it with: conceptary train KB --export FILE"
            ) from None
