"""The choices of a training."""

from dataclasses import dataclass
from enum import StrEnum

from kb.errors import InputError

BIOBERT = "dmis-lab/biobert-base-cased-v1.2"
SCIBERT = "allenai/scibert_scivocab_uncased"
BERT = "google-bert/bert-base-cased"
LAYERS_ON_A_CPU = 4


class Architecture(StrEnum):
    CANDIDATES = "candidates"
    """Scores each candidate of each span, so it links concepts that it never saw."""
    TOKENS = "tokens"
    """The published design: one softmax over all concepts for each token."""


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    encoder: str = BIOBERT
    architecture: str = Architecture.CANDIDATES
    minutes: float = 60.0
    epochs: int = 3
    """Training ends at whichever of the two limits comes first."""
    layers: int | None = None
    """Keeps only so many of the encoder's layers. By default it suits the device."""
    frozen: bool = False
    """Trains the head alone."""
    batch_size: int | None = None
    """In sentences. By default it suits the device."""
    learning_rate: float | None = None
    """One rate for all weights. By default the head learns faster than the encoder."""
    device: str = "auto"

    def __post_init__(self) -> None:
        for name in ("minutes", "epochs", "layers", "batch_size", "learning_rate"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise InputError(f"{name.replace('_', ' ').capitalize()} must be more than 0, not {value}.")
        if self.architecture not in set(Architecture):
            raise InputError(f"Unknown architecture {self.architecture!r}. Use {' or '.join(Architecture)}.")
