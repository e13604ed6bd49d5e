"""Trains a tagger on lessons, within a time limit."""

import dataclasses
import hashlib
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from kb.errors import InputError, ModelError
from kb.progress import Progress
from linker.arrays import Array
from linker.tagger.checkpoints import Checkpoint, Position
from linker.tagger.devices import choose_device, training_precision
from linker.tagger.encoder import Encoder
from linker.tagger.losses import Loss
from linker.tagger.model import Tagger
from linker.tagger.questions import Lessons
from linker.tagger.settings import LAYERS_ON_A_CPU, Architecture, TrainingSettings

_WINDOWS_A_BATCH = {"cpu": 16, "mps": 32, "cuda": 64}
_DEEPEST_KEPT_WHOLE = 6
_HEAD_RATE = 1.5e-3
_RATE_TIMES_WIDTH = 0.075
"""Wider encoders bear less: this gives BERT-base about 1e-4."""
_WARM_UP = 0.04
_CHECKS = 4
_SHARE_OF_TIME_A_CHECK = 0.015
_FEWEST_CHECKED, _MOST_CHECKED = 64, 4000
_SECONDS_BETWEEN_SAVES = 120.0
_STEPS_TIMED = 8


class Trained(NamedTuple):
    tagger: Tagger
    position: Position
    epochs: float


def train(
    encoder: Encoder,
    lessons: Lessons,
    settings: TrainingSettings,
    seconds: float,
    folder: Path,
    progress: Progress,
) -> Trained:
    """Gives the state that was best on the held-out lessons. `folder` keeps the checkpoint."""
    if not settings.layers and _is_too_deep(encoder, lessons, settings):
        progress.note(
            f"On a CPU only the first {LAYERS_ON_A_CPU} of the encoder's {encoder.depth} layers are kept, "
            f"which learn and link several times as fast. --layers {encoder.depth} keeps all."
        )
        settings = dataclasses.replace(settings, layers=LAYERS_ON_A_CPU)
    if settings.layers and settings.layers >= encoder.depth:
        settings = dataclasses.replace(settings, layers=None)  # so that either resumes the other's checkpoint
    encoder.keep_layers(settings.layers or encoder.depth)
    return _Training(encoder, lessons, settings, seconds, folder, progress).run()


def load_encoder(settings: TrainingSettings, progress: Progress) -> Encoder:
    choose_device(settings.device)
    progress.stage(f"Loading {settings.encoder}")
    return Encoder.pretrained(settings.encoder)


def train_to_folder(data: Path, output: Path, settings: TrainingSettings, progress: Progress) -> None:
    began, scratch = time.monotonic(), output.with_name(f"{output.name}.training")
    if output.exists():
        raise InputError(f"{output} exists. Name a new folder.")
    lessons, encoder = Lessons.read(data), load_encoder(settings, progress)
    seconds = max(1.0, 60 * settings.minutes - (time.monotonic() - began))
    train(encoder, lessons, settings, seconds, scratch, progress).tagger.save(scratch)
    scratch.rename(output)


class _Training:
    def __init__(
        self,
        encoder: Encoder,
        lessons: Lessons,
        settings: TrainingSettings,
        seconds: float,
        folder: Path,
        progress: Progress,
    ) -> None:
        self._lessons, self._seconds, self._progress = lessons, seconds, progress
        terms = lessons.terms
        self._taught = np.repeat(np.arange(len(terms)), terms.repeats * ~terms.is_held_out)
        self._held_out = np.random.default_rng(0).permutation(np.flatnonzero(terms.is_held_out))
        if not len(self._taught) or not len(self._held_out):
            raise InputError(
                "There is too little linked text to train on. Build from more pages, or add --labelled FILE."
            )
        self._all_windows = settings.epochs * len(self._taught)
        self._device = choose_device(settings.device)
        self._precision = training_precision(self._device)
        self._batch_size = settings.batch_size or _WINDOWS_A_BATCH[self._device.type]

        torch.manual_seed(0)
        self._tagger = Tagger(
            encoder,
            Architecture(settings.architecture),
            Path(settings.encoder).name,
            _classes(lessons, settings),
        ).to(self._device)
        if settings.frozen:
            encoder.requires_grad_(False)
        self._loss = Loss(self._tagger, lessons)
        lower = [weight for weight in encoder.parameters() if weight.requires_grad]
        upper = list(self._tagger.head.parameters())
        self._weights: list[torch.Tensor] = [*lower, *upper]
        self._rates = [
            settings.learning_rate or rate for rate in (_RATE_TIMES_WIDTH / encoder.width, _HEAD_RATE)
        ]
        self._optimiser = torch.optim.AdamW([{"params": lower}, {"params": upper}], fused=True)
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=self._precision == torch.float16)
        self._checkpoint = Checkpoint(folder, _fingerprint(lessons, settings), self._weights, self._optimiser)
        self._position = self._checkpoint.resume() or Position()

    def run(self) -> Trained:
        position, progress = self._position, self._progress
        if position.steps:
            progress.note(
                f"Resuming at step {position.steps:,}, after {_duration(position.seconds)} of training."
            )
        progress.stage(f"Training on {self._device}")
        first_step, began = position.steps, time.monotonic() - position.seconds
        saved_at = resumed_at = position.seconds
        for windows in islice(self._batches(), position.steps, None):
            self._step(windows)
            position.steps, position.windows = position.steps + 1, position.windows + len(windows)
            position.seconds = time.monotonic() - began
            progress.advance(min(1.0, self._done))
            if position.steps == first_step + _STEPS_TIMED:
                self._estimate(_STEPS_TIMED * self._batch_size / (position.seconds - resumed_at))
            if self._done >= 1:
                break
            is_due = self._done * _CHECKS >= position.checks + 1
            if is_due:
                self._check()
            if is_due or position.seconds - saved_at > _SECONDS_BETWEEN_SAVES:
                self._checkpoint.save(position)
                saved_at = position.seconds
        self._check()
        self._checkpoint.restore_best()
        self._checkpoint.discard()
        return Trained(self._tagger.eval(), position, position.windows / len(self._taught))

    @property
    def _done(self) -> float:
        """The share of the nearer limit that is used up. Time is left over for the last check."""
        by_time = self._position.seconds / (self._seconds * (1 - _SHARE_OF_TIME_A_CHECK))
        return max(by_time, self._position.windows / self._all_windows)

    def _batches(self) -> Iterator[Array]:
        for epoch in count():
            yield from self._batched(np.random.default_rng(epoch).permutation(self._taught))

    def _batched(self, windows: Array) -> list[Array]:
        return [
            windows[start : start + self._batch_size] for start in range(0, len(windows), self._batch_size)
        ]

    def _loss_of(self, windows: Array) -> torch.Tensor:
        split = self._tagger.encoder.split([self._lessons.texts[window] for window in windows])
        try:
            with torch.autocast(self._device.type, self._precision, self._precision != torch.float32):
                return self._loss(windows, split)
        except torch.OutOfMemoryError:
            raise ModelError(
                f"The GPU has too little memory for {self._batch_size} sentences. Lower --batch-size."
            ) from None

    def _step(self, windows: Array) -> None:
        pace = min(max(self._done, 1e-3) / _WARM_UP, max(1 - self._done, 0.02))
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * pace
        self._tagger.train()
        self._scaler.scale(self._loss_of(windows) / self._batch_size).backward()  # type: ignore[no-untyped-call]
        self._scaler.unscale_(self._optimiser)
        torch.nn.utils.clip_grad_norm_(self._weights, 2.0, foreach=self._device.type != "mps")
        self._scaler.step(self._optimiser)
        self._scaler.update()
        self._optimiser.zero_grad()

    @torch.no_grad()
    def _check(self) -> None:
        position = self._position
        if not position.checks:
            # Reading is about three times as fast as learning. All checks must see the same windows.
            affordable = 3 * _SHARE_OF_TIME_A_CHECK * position.windows / self._done
            position.checked = int(np.clip(affordable, _FEWEST_CHECKED, _MOST_CHECKED))
        checked = self._held_out[: position.checked]
        self._tagger.eval()
        loss = sum(float(self._loss_of(windows)) for windows in self._batched(checked)) / len(checked)
        position.checks += 1
        if loss < position.best_loss:
            position.best_loss, position.best_step = loss, position.steps
            self._checkpoint.remember_as_best()
        self._progress.note(
            f"Step {position.steps:,}: held-out loss {loss:.4f}, best {position.best_loss:.4f}."
        )

    def _estimate(self, windows_a_second: float) -> None:
        position = self._position
        for_all = (self._all_windows - position.windows) / windows_a_second
        left = self._seconds - position.seconds
        if for_all <= left:
            self._progress.note(f"Training will take about {_duration(for_all)} more.")
        else:
            self._progress.note(
                f"Training will take {_duration(left)} more. All {self._all_windows:,} sentences "
                f"of its epochs would need about {_duration(for_all)}."
            )


def _is_too_deep(encoder: Encoder, lessons: Lessons, settings: TrainingSettings) -> bool:
    """Only for fine-tuning on the editors' links has it been measured that the upper layers add little."""
    is_on_links = settings.architecture == Architecture.CANDIDATES and not lessons.has_labelled
    is_on_cpu = choose_device(settings.device).type == "cpu"
    return encoder.depth > _DEEPEST_KEPT_WHOLE and is_on_cpu and is_on_links and not settings.frozen


def _classes(lessons: Lessons, settings: TrainingSettings) -> list[str]:
    if settings.architecture != Architecture.TOKENS:
        return []
    marks = lessons.marks
    taught = marks.concepts[(marks.concepts >= 0) & ~lessons.terms.is_held_out[marks.windows]]
    return [lessons.concept_keys[number] for number in np.unique(taught)]


def _fingerprint(lessons: Lessons, settings: TrainingSettings) -> str:
    digest = hashlib.sha256(repr(dataclasses.replace(settings, device="auto")).encode())
    digest.update(lessons.spans.logits.tobytes() + lessons.marks.starts.tobytes())
    return digest.hexdigest()


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(0, seconds):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
