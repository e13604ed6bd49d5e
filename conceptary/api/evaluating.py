"""The methods that measure the linker."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING

from conceptary.api.base import OpenKB, Paths, Strings, as_list, as_paths
from kb.progress import Progress
from linker.document import LinkOptions
from linker.tagger.requirements import require_torch
from linker.tagger.settings import BERT, BIOBERT, SCIBERT, Architecture, TrainingSettings

if TYPE_CHECKING:
    from linker.evaluation.linking import LinkingReport
    from linker.evaluation.wikification import WikificationReport

PAPERS_ENCODERS = (BERT, SCIBERT, BIOBERT)


class Evaluating(OpenKB):
    def eval_linking(
        self,
        gold: Paths,
        *,
        types: Strings = (),
        identifiers: Strings = (),
        gold_types: Strings = (),
        gold_spans: bool = False,
        fast: bool = False,
        min_score: float | None = None,
        device: str = "auto",
        progress: Progress | None = None,
    ) -> "LinkingReport":
        """Scores the linker on annotated files.

        Only the predictions with one of `types` and an identifier in one of the schemes `identifiers` count,
        and only the annotations of `gold_types`.
        """
        from linker.evaluation.linking import Scope, evaluate_linking
        from linker.pipeline import LiveLinker

        scope = Scope(as_list(types), as_list(identifiers), as_list(gold_types))
        linker, options = (
            LiveLinker(self._live, device).current(),
            LinkOptions(fast=fast, min_score=min_score),
        )
        return evaluate_linking(linker, as_paths(gold), scope, options, gold_spans, progress or Progress())

    def eval_wikification(
        self,
        encoders: str | Sequence[str] = PAPERS_ENCODERS,
        *,
        minutes: float = 10.0,
        dataset: str = "ambiguous",
        split: str = "test",
        min_links: int = 15,
        paper_settings: bool = False,
        device: str = "auto",
        progress: Progress | None = None,
    ) -> "WikificationReport":
        """Runs the published experiment. Each encoder is trained three times, for `minutes` each."""
        from linker.evaluation.wikification import PAPER_SETTINGS, Experiment
        from linker.pipeline import LiveLinker

        progress = progress or Progress()
        trainings = []
        for encoder in as_list(encoders):
            require_torch()
            from linker.tagger.training import load_encoder

            ours = TrainingSettings(
                encoder=encoder, minutes=minutes, epochs=PAPER_SETTINGS.epochs, device=device
            )
            # Loaded now, so that one that cannot be had does not fail after hours. All rows keep all of it.
            ours = dataclasses.replace(ours, layers=load_encoder(ours, progress).depth)
            theirs = (
                dataclasses.replace(PAPER_SETTINGS, encoder=encoder, minutes=minutes, device=device)
                if paper_settings
                else ours
            )
            theirs = dataclasses.replace(theirs, architecture=Architecture.TOKENS)
            trainings += [dataclasses.replace(theirs, frozen=True), theirs, ours]
        return Experiment(LiveLinker(self._live).current(), dataset, split, min_links, progress).run(
            trainings
        )
