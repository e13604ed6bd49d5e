"""The methods that train the tagger."""

import time
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from conceptary.api.base import OpenKB, Paths, as_paths
from kb.errors import InputError
from kb.progress import Progress
from linker.tagger.requirements import require_torch
from linker.tagger.settings import BIOBERT, Architecture, TrainingSettings

if TYPE_CHECKING:
    from linker.tagging.schooling import School, TrainingReport


class Training(OpenKB):
    def train(
        self,
        encoder: str = BIOBERT,
        *,
        minutes: float = TrainingSettings.minutes,
        epochs: int = TrainingSettings.epochs,
        labelled: Paths = (),
        architecture: str = Architecture.CANDIDATES,
        layers: int | None = None,
        frozen: bool = False,
        batch_size: int | None = None,
        learning_rate: float | None = None,
        device: str = "auto",
        force: bool = False,
        progress: Progress | None = None,
    ) -> "TrainingReport":
        """Trains a tagger. It becomes the active one if it is the best on held-out text, or with `force`."""
        began = time.monotonic()
        settings = TrainingSettings(
            encoder=encoder,
            architecture=architecture,
            minutes=minutes,
            epochs=epochs,
            layers=layers,
            frozen=frozen,
            batch_size=batch_size,
            learning_rate=learning_rate,
            device=device,
        )
        require_torch()
        from linker.tagger.training import load_encoder

        progress = progress or Progress()
        loaded = load_encoder(settings, progress)
        if labelled:
            self.learn_labelled(labelled, progress=progress)
        return self._school(progress).train(loaded, settings, force, began)

    def learn_labelled(self, files: Paths, *, replace: bool = False, progress: Progress | None = None) -> int:
        """Keeps annotated documents, and makes a generation whose names and ranker have learnt from them.

        With `replace`, the documents kept before are forgotten. Gives how many are kept now.
        """
        from conceptary.generating import make_generation
        from linker.learning import labelled

        self._refuse_tag()
        folder, store = self._live.folder, self._live.generation().store
        before = [] if replace else labelled.stored_documents(folder)
        added = [document for file in as_paths(files) for document in labelled.read_labelled(file, store)]
        documents = labelled.merged([*before, *added])
        if replace or documents != before:
            make_generation(
                folder, None, labelled=documents, access=self._live.access, progress=progress or Progress()
            )
            labelled.store_documents(folder, documents)
        return len(documents)

    def export_training(self, file: str | PathLike[str], *, progress: Progress | None = None) -> None:
        """Writes what `conceptary.train_from_file` needs on another machine."""
        if Path(file).exists():
            raise InputError(f"{file} exists. Name a new file.")
        self._school(progress or Progress()).lessons().write(Path(file))

    def import_model(
        self,
        folder: str | PathLike[str],
        *,
        device: str = "auto",
        force: bool = False,
        progress: Progress | None = None,
    ) -> "TrainingReport":
        """Takes a tagger that was trained elsewhere, on the same terms as one trained here."""
        require_torch()
        return self._school(progress or Progress()).adopt(Path(folder), device, force)

    def _school(self, progress: Progress) -> "School":
        from linker.tagging.schooling import School

        self._refuse_tag()
        return School(self._live.folder, self._live.generation(), progress)

    def _refuse_tag(self) -> None:
        if self._live.at:
            raise InputError("Training is for the current generation. Open the knowledge base without a tag.")


def train_from_file(
    data: str | PathLike[str],
    output: str | PathLike[str],
    settings: TrainingSettings,
    progress: Progress | None = None,
) -> None:
    """Trains on an exported file, without a knowledge base, and writes the model to the folder `output`."""
    require_torch()
    from linker.tagger.training import train_to_folder

    train_to_folder(Path(data), Path(output), settings, progress or Progress())
