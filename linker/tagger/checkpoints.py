"""Keeps a training's state on disk, so that a kill loses little of it."""

import dataclasses
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from kb.durable import clear_drafts, replacing
from kb.errors import StorageError


@contextmanager
def writing_weights(path: Path) -> Iterator[None]:
    """safetensors has an error of its own for a full disk."""
    try:
        yield
    except SafetensorError as error:
        raise StorageError(f"Cannot write {path} ({error}). Check the free disk space.") from None


@dataclass
class Position:
    steps: int = 0
    windows: int = 0
    seconds: float = 0.0
    checks: int = 0
    checked: int = 0
    """How many held-out windows each check reads."""
    best_loss: float = float("inf")
    best_step: int = 0


class Checkpoint:
    """One file, so that weights, optimiser and position always belong together."""

    def __init__(
        self, folder: Path, fingerprint: str, weights: list[Tensor], optimiser: torch.optim.Optimizer
    ) -> None:
        """One with another `fingerprint` is of another training, and is not resumed."""
        self._path = folder / "checkpoint.safetensors"
        self._fingerprint, self._weights, self._optimiser = fingerprint, weights, optimiser
        self._best: list[Tensor] = []
        folder.mkdir(parents=True, exist_ok=True)
        clear_drafts(folder)

    def remember_as_best(self) -> None:
        self._best = [weight.detach().to("cpu", copy=True) for weight in self._weights]

    @torch.no_grad()
    def restore_best(self) -> None:
        for weight, best in zip(self._weights, self._best, strict=False):
            weight.copy_(best)

    def save(self, position: Position) -> None:
        tensors = {f"weight {number}": weight.detach() for number, weight in enumerate(self._weights)}
        tensors |= {f"best {number}": weight for number, weight in enumerate(self._best)}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{name} {number}": value for name, value in state.items()}
        notes = {"fingerprint": self._fingerprint, "position": json.dumps(dataclasses.asdict(position))}
        with writing_weights(self._path), replacing(self._path) as draft:
            save_file(tensors, draft, notes)

    @torch.no_grad()
    def resume(self) -> Position | None:
        try:
            with safe_open(self._path, "pt") as file:
                if file.metadata()["fingerprint"] != self._fingerprint:
                    return None
                position = Position(**json.loads(file.metadata()["position"]))
                names = file.keys()
                tensors = {name: file.get_tensor(name).clone() for name in names}
        except (FileNotFoundError, SafetensorError):
            return None
        states: dict[int, dict[str, Tensor]] = {}
        for name, tensor in tensors.items():
            kind, number = name.split()
            states.setdefault(int(number), {})[kind] = tensor
        for place, weight in enumerate(self._weights):
            weight.copy_(states[place].pop("weight"))
        self._best = [state.pop("best") for _, state in sorted(states.items()) if "best" in state]
        stepped = {number: state for number, state in states.items() if state}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": stepped})
        return position

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
