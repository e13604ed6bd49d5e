"""Runs a trained tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor

from linker.arrays import Array
from linker.tagger.batching import Batcher
from linker.tagger.devices import choose_device, reading_precision, reads_in_int8
from linker.tagger.encoder import Encoder
from linker.tagger.heads import BEGINS, INSIDE, OUTSIDE, tag_logs
from linker.tagger.layout import Layout
from linker.tagger.model import Tagger
from linker.tagger.quantising import quantise
from linker.tagger.questions import AskedCandidates, AskedSpans, Stretches
from linker.tagger.settings import Architecture

_TOKENS_A_BATCH = {"cpu": 1000, "mps": 4096, "cuda": 32768}


@dataclass(frozen=True)
class Found(Stretches):
    probabilities: Array
    classes: Array
    """For the token architecture, a place in the engine's `classes`."""


class Engine:
    """It may serve many threads, which then share its batches."""

    def __init__(self, tagger: Tagger, device: torch.device, precision: torch.dtype | None = None) -> None:
        """By default the precision is the fastest on the device."""
        self.tagger = tagger.eval().to(device)
        tagger.encoder.to(precision or reading_precision(device))
        if not precision and reads_in_int8(device, tagger.encoder.width):
            quantise(*(part for part in tagger.children() if isinstance(part, Encoder)))
        self.names_concepts = tagger.architecture == Architecture.TOKENS
        self.classes = tagger.classes
        self.batcher = Batcher(self._encode, _TOKENS_A_BATCH[device.type], torch.OutOfMemoryError)

    @classmethod
    def load(cls, folder: Path, device: str) -> Self:
        chosen = choose_device(device)
        return cls(Tagger.load(folder), chosen)

    def read(self, windows: Sequence[str]) -> "Reading":
        """There must be at least one window."""
        split = self.tagger.encoder.split(windows)
        return Reading(self, Layout(split), torch.cat(self.batcher.run([pieces.ids for pieces in split])))

    @torch.inference_mode()
    def _encode(self, ids: list[list[int]]) -> Sequence[Tensor]:
        pieces: Tensor = self.tagger.head(self.tagger.encoder(ids))
        return pieces.split_with_sizes([*map(len, ids)])


class Reading:
    """Windows that have been read once, and can now be asked about."""

    def __init__(self, engine: Engine, layout: Layout, pieces: Tensor) -> None:
        self._engine, self._layout, self._pieces = engine, layout, pieces

    @torch.inference_mode()
    def score(
        self, spans: AskedSpans, candidates: AskedCandidates, concept_texts: Sequence[str]
    ) -> tuple[Array, Array]:
        mentions, senses = self._engine.tagger.score(
            self._pieces, self._layout, spans, candidates, concept_texts
        )
        return mentions.cpu().numpy(), senses.cpu().numpy()

    def found(self) -> Found:
        """The stretches that are tagged as mentions."""
        layout = self._layout
        if self._engine.names_concepts:
            classes, sureness = self._pieces.cpu().numpy().T
            is_in, begins = classes > 0, classes != np.roll(classes, 1)
        else:
            tags = tag_logs(self._pieces).exp().cpu().numpy()
            is_in, begins = tags[:, OUTSIDE] < 0.5, tags[:, BEGINS] > tags[:, INSIDE]
            classes, sureness = np.ones(len(tags)), 1 - tags[:, OUTSIDE]
        is_in &= layout.is_text
        begins = is_in & (begins | ~np.roll(is_in, 1))
        firsts = np.flatnonzero(begins)
        lasts = np.flatnonzero(is_in & np.roll(begins | ~is_in, -1))
        probabilities = (
            np.minimum.reduceat(np.where(is_in, sureness, 1.0), firsts) if len(firsts) else np.zeros(0)
        )
        return Found(
            layout.windows[firsts],
            layout.starts[firsts],
            layout.ends[lasts],
            probabilities,
            classes[firsts].astype(int) - 1,
        )
