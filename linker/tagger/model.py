"""The tagger's network, and its files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from kb.errors import ModelError
from linker.arrays import Array
from linker.tagger.checkpoints import writing_weights
from linker.tagger.encoder import Encoder
from linker.tagger.heads import CandidateHead, TokenHead
from linker.tagger.layout import Layout
from linker.tagger.questions import AskedCandidates, AskedSpans
from linker.tagger.settings import Architecture

_FORMAT = 1
_CARD, _HEAD, _ENCODER = "tagger.json", "head.safetensors", "encoder"
_CONCEPT_PIECES = 24
_CONCEPTS_A_BATCH = 40
_CONCEPTS_KEPT = 200_000


class Tagger(nn.Module):
    def __init__(
        self, encoder: Encoder, architecture: Architecture, source: str, classes: Sequence[str] = ()
    ) -> None:
        """`source` names the pretrained encoder. `classes` are the concept keys of the token architecture."""
        super().__init__()
        self.encoder, self.architecture, self.source, self.classes = (
            encoder,
            architecture,
            source,
            list(classes),
        )
        self.head: CandidateHead | TokenHead
        if architecture == Architecture.TOKENS:
            self.head = TokenHead(encoder.width, len(classes))
        else:
            self.head = CandidateHead(encoder.width)
            # Concepts are encoded by the lower half. It never changes, so their encodings never go stale.
            self.concept_encoder = encoder.lower_half().requires_grad_(False)
        self._encodings: dict[str, Tensor] = {}

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            card = json.loads((folder / _CARD).read_bytes())
            if card["format"] != _FORMAT:
                raise ModelError(f"The model in {folder} is from another release. Upgrade, or train again.")
            tagger = cls(
                Encoder.load(folder / _ENCODER),
                Architecture(card["architecture"]),
                card["encoder"],
                card["classes"],
            )
            tagger.head.load_state_dict(load_file(folder / _HEAD))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError):
            raise ModelError(
                f"{folder} holds no whole tagger. Give a folder that train wrote, or train again."
            ) from None
        return tagger.eval()

    def save(self, folder: Path) -> None:
        with writing_weights(folder):
            self.encoder.save(folder / _ENCODER)
            save_file(self.head.state_dict(), folder / _HEAD)
        card = {
            "format": _FORMAT,
            "architecture": self.architecture,
            "encoder": self.source,
            "classes": self.classes,
        }
        (folder / _CARD).write_text(json.dumps(card), encoding="utf-8")

    @property
    def device(self) -> torch.device:
        return next(self.head.parameters()).device

    def score(
        self,
        pieces: Tensor,
        layout: Layout,
        spans: AskedSpans,
        candidates: AskedCandidates,
        concept_texts: Sequence[str],
    ) -> tuple[Tensor, Tensor]:
        """The logits of the spans and of the candidates."""
        assert isinstance(self.head, CandidateHead)
        firsts, afters = layout.covering(spans)
        # A span that the tokenizer dropped is judged by the piece before it.
        firsts = np.minimum(firsts, afters - 1)
        texts = [concept_texts[number] if number >= 0 else "" for number in candidates.concepts.tolist()]
        mentions, senses = self.tensor(spans.logits), self.tensor(candidates.logits)
        owners, concepts = self.tensor(candidates.spans), self.encode_concepts(texts)
        return self.head.score(
            pieces, self.tensor(firsts), self.tensor(afters), mentions, owners, concepts, senses
        )

    def tensor(self, array: Array) -> Tensor:
        return torch.tensor(
            array, dtype=torch.float32 if array.dtype.kind == "f" else None, device=self.device
        )

    @torch.no_grad()
    def encode_concepts(self, texts: Sequence[str]) -> Tensor:
        """Each text is encoded when it is first needed, and then kept."""
        if len(self._encodings) > _CONCEPTS_KEPT:
            self._encodings = {}
        encodings = self._encodings
        new = [text for text in dict.fromkeys(texts) if text not in encodings]
        for start in range(0, len(new), _CONCEPTS_A_BATCH):
            batch = new[start : start + _CONCEPTS_A_BATCH]
            ids = [
                [*pieces.ids[:-1][: _CONCEPT_PIECES - 1], pieces.ids[-1]]
                for pieces in self.encoder.split(batch)
            ]
            states = self.concept_encoder.eval()(ids).split([*map(len, ids)])
            means = [state.mean(0).half() for state in states]
            encodings.update(zip(batch, means, strict=True))
        if not texts:
            return torch.zeros(0, self.encoder.width, device=self.device)
        return torch.stack([encodings[text] for text in texts]).float()
