"""The linker: documents in, mentions out."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import msgspec

from kb.concept import Concept
from kb.corrections import corrections_in_force
from kb.generation import Generation
from kb.live import LiveKB
from linker.document import Document, LinkedDocument, LinkOptions
from linker.models import Models
from linker.ranking.compiled import Compiled
from linker.ranking.evidence import ANY_FORM
from linker.ranking.unlisted import index_lookup
from linker.resolving.block import Means, Refiner, mentions_in
from linker.resolving.constraints import Corrections, TypeFilter

if TYPE_CHECKING:
    from linker.tagger.engine import Engine

RANKER = "ranker"
"""Stands for the model where no tagger takes part."""


class Pin(msgspec.Struct, frozen=True):
    generation: str
    model: str


class Linker:
    """One generation with one model. It may serve many threads."""

    def __init__(
        self, generation: Generation, tagger: "LazyTagger | None", corrections: Corrections | None
    ) -> None:
        self.generation = generation
        self.evidence, self.ranker = Compiled(generation.path).load()
        self._tagger, self._corrections = tagger, corrections
        concepts = len(self.evidence.traits.of_concepts) - 1
        self._type_filter = lru_cache(maxsize=32)(partial(TypeFilter, generation.store, concepts=concepts))

    def link(self, documents: Sequence[Document], options: LinkOptions) -> list[LinkedDocument]:
        mentions = mentions_in(documents, self.means(options))
        pin = self.pin(options)
        return [
            LinkedDocument(
                document.id,
                document.text,
                found,
                pin.generation,
                pin.model,
                document.sections,
                document.metadata,
            )
            for document, found in zip(documents, mentions, strict=True)
        ]

    def senses(self, name: str) -> list[tuple[Concept | None, int]]:
        """What a name may mean, with the links to each, most first. None stands for all outside senses."""
        lexicon = self.evidence.lexicon
        _, senses = lexicon.senses_of(lexicon.names_written([name]))
        links = self.evidence.counts.sense_links[senses, ANY_FORM].tolist()
        concepts = [
            self.generation.concept(n) if n >= 0 else None for n in lexicon.sense_concepts[senses].tolist()
        ]
        return sorted(zip(concepts, links, strict=True), key=lambda sense: -sense[1])

    def pin(self, options: LinkOptions) -> Pin:
        return Pin(
            self.generation.entry.name, self._tagger.name if self._tagger and not options.fast else RANKER
        )

    def runs_on_accelerator(self, options: LinkOptions) -> bool:
        return bool(self._tagger and not options.fast and self._tagger.is_accelerated)

    def means(self, options: LinkOptions) -> Means:
        generation = self.generation
        iris = generation.store.types.resolve(options.types) if options.types else frozenset()
        return Means(
            self.evidence,
            self.ranker,
            generation.concept,
            None if options.fast else index_lookup(generation, iris),
            None if options.fast else self._refiner,
            self._type_filter(iris) if iris else None,
            self._corrections,
            options,
        )

    @cached_property
    def _refiner(self) -> Refiner | None:
        if not self._tagger:
            return None
        engine = self._tagger.engine
        from linker.tagging.refining import refiner_of

        return refiner_of(engine, self.evidence, self.generation.store)


class LazyTagger:
    """Imports torch and loads its weights when first used, and outlives generations."""

    def __init__(self, models: Models, name: str, device: str) -> None:
        self.name = name
        self._models, self._device = models, device
        self._lock = threading.Lock()
        self._engine: Engine | None = None

    @property
    def engine(self) -> "Engine":
        with self._lock:
            if not self._engine:
                from linker.tagger.requirements import require_torch

                require_torch()
                from linker.tagger.engine import Engine

                self._engine = Engine.load(self._models.path(self.name), self._device)
            return self._engine

    @cached_property
    def is_accelerated(self) -> bool:
        from linker.tagger.requirements import has_accelerator

        return has_accelerator(self._device)


class LiveLinker:
    """Follows a knowledge base's generations, models and corrections."""

    def __init__(self, live: LiveKB, device: str = "auto") -> None:
        self._live = live
        self._models = Models(live.folder.models)
        self._lock = threading.Lock()
        self._tagger = lru_cache(maxsize=1)(partial(LazyTagger, self._models, device=device))
        self._linker = lru_cache(maxsize=1)(self._open)

    def current(self) -> Linker:
        generation, model = self._live.generation(), self._models.active() or RANKER
        corrections = self._live.folder.corrections
        status = corrections.stat() if corrections.exists() else None
        with self._lock:
            return self._linker(generation, model, status and (status.st_ino, status.st_mtime_ns))

    def _open(self, generation: Generation, model: str, _corrections_version: object) -> Linker:
        in_force = corrections_in_force(self._live.folder, generation.store)
        tagger = None if model == RANKER else self._tagger(model)
        return Linker(generation, tagger, Corrections(in_force) if in_force else None)
