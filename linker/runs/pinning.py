"""Holds a run to the generation, model and corrections that it began with, in every worker and resume."""

from kb.corrections import corrections_in_force
from kb.folder import KBFolder
from kb.live import LiveKB
from kb.search.engines import ClusterAccess
from linker.document import LinkOptions
from linker.models import Models
from linker.pipeline import RANKER, LazyTagger, Linker, LiveLinker, Pin
from linker.resolving.constraints import Corrections


class RunPin(Pin, frozen=True):
    corrections: dict[str, int | None] | None = None
    """None where a stored run did not record them. Those in force then apply."""


def pin_current(live_linker: LiveLinker, folder: KBFolder, options: LinkOptions) -> tuple[Linker, RunPin]:
    while True:
        linker = live_linker.current()
        corrections = corrections_in_force(folder, linker.generation.store)
        if live_linker.current() is linker:  # so these are the corrections that it has
            pin = linker.pin(options)
            return linker, RunPin(pin.generation, pin.model, corrections)


def open_pinned(pin: RunPin, folder: KBFolder, access: ClusterAccess, device: str) -> Linker:
    """Fails at once if the knowledge base no longer keeps the generation or the model."""
    generation = LiveKB(folder, access, pin.generation).generation()
    tagger = None
    if pin.model != RANKER:
        models = Models(folder.models)
        models.path(pin.model)
        tagger = LazyTagger(models, pin.model, device)
    names = corrections_in_force(folder, generation.store) if pin.corrections is None else pin.corrections
    return Linker(generation, tagger, Corrections(names) if names else None)
