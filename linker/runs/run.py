"""One run, from its inputs to its outputs."""

import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO

import msgspec

from kb.errors import ConceptaryError, InputError
from kb.live import LiveKB
from linker.document import Document, LinkedDocument, LinkOptions
from linker.pipeline import RANKER, Linker, LiveLinker
from linker.readers.inputs import STDIN, Inputs
from linker.runs import work
from linker.runs.batches import Batch, Entry, Pipe, batches_of, entries_of
from linker.runs.cluster import Cluster
from linker.runs.estimate import BATCHES_SAMPLED, estimate
from linker.runs.journal import Journal, Terms, open_journal
from linker.runs.pinning import RunPin, open_pinned, pin_current
from linker.runs.pools import Pool, Processes
from linker.runs.progress import RunProgress, RunTotals
from linker.runs.work import Job, Outcome
from linker.writers import Writer
from linker.writers.files import OutputFile, save_together


class Run(msgspec.Struct, kw_only=True):
    live: LiveKB
    live_linker: LiveLinker
    options: LinkOptions
    device: str
    workers: int | None = None
    scheduler: str | None = None
    progress: RunProgress = msgspec.field(default_factory=RunProgress)
    totals: RunTotals = msgspec.field(default_factory=RunTotals)

    def linked(self, documents: Iterable[Document]) -> Iterator[LinkedDocument]:
        """Wrong options fail at once; `documents` is not touched until a result is asked for."""
        linker, pin = self._current()

        def results() -> Iterator[LinkedDocument]:
            with self._pool(linker, pin) as pool:
                for _, linked in pool.map(work.link, batches_of(documents, first_size=1)):
                    yield from linked

        return results()

    def to_stream(self, given: Sequence[Document], inputs: Inputs, writer: Writer, stream: BinaryIO) -> None:
        entries: Iterable[Entry] = chain(given, entries_of(inputs))
        linker, pin = self._current()
        with self._pool(linker, pin, reading=inputs.options, writers=[writer]) as pool:
            if STDIN in inputs.files:
                pipe = Pipe(entries)
                outcomes = self._outcomes(pool, batches_of(pipe), pipe.is_idle)
            else:
                batches = batches_of(entries, lambda: inputs.fraction_read)
                outcomes = self._outcomes(pool, self._announced(pool, batches, 0))
            chunks = (outcome.chunks[0] for _, outcome in outcomes)
            if not writer.is_binary:
                writer.write(_flushing(chunks, stream), stream)
            else:
                # Parquet and ZIP are closed even after a failure, and would then look whole.
                with tempfile.TemporaryFile() as whole:
                    writer.write(chunks, whole)
                    whole.seek(0)
                    shutil.copyfileobj(whole, stream)
        stream.flush()

    def to_files(
        self, given: Sequence[Document], inputs: Inputs, outputs: Sequence[OutputFile], restart: bool
    ) -> None:
        for output in outputs:
            output.check(inputs.files)
        writers = [output.writer for output in outputs]
        names = [type(writer).__name__ for writer in writers]
        terms = Terms(
            self.live.folder.manifest().uuid, self.options, inputs.options, writers[0].options, names
        )
        with open_journal(outputs[0].path) as journal:
            linker, pin = self._begun(journal, terms, restart)
            batches = batches_of(chain(given, entries_of(inputs)), lambda: inputs.fraction_read)
            done = self._skip_done(journal, batches)
            with self._pool(linker, pin, reading=inputs.options, writers=writers, packs=True) as pool:
                for batch, outcome in self._outcomes(pool, self._announced(pool, batches, done)):
                    journal.add(batch.digest(), outcome)
            journal.commit()
            if self.totals.bad_records and not self.totals.documents:
                journal.is_spent = True
                raise InputError(f"No document could be read, so {outputs[0].path} was not written.")
            self.progress.stage(f"Writing {outputs[0].path}")
            for output in outputs:
                output.remove_drafts()
            save_together([(output, journal.chunks(place)) for place, output in enumerate(outputs)])
            journal.is_spent = True

    def _current(self) -> tuple[Linker, RunPin]:
        """An unknown type is reported before any input is read or any worker starts."""
        linker, pin = pin_current(self.live_linker, self.live.folder, self.options)
        if self.options.types:
            linker.generation.store.types.resolve(self.options.types)
        return linker, pin

    def _pool(self, linker: Linker, pin: RunPin, **rest: object) -> Pool:
        job = Job(
            token=secrets.token_hex(8),
            kb=self.live.folder.path.absolute(),
            access=self.live.access,
            device=self.device,
            pin=pin,
            options=self.options,
        )
        job = msgspec.structs.replace(job, **rest)
        if self.workers is not None and self.workers < 1:
            raise InputError(f"There must be at least one worker, not {self.workers}.")
        if self.scheduler:
            return Cluster(linker, job, self.scheduler, self.progress.note)
        if self.workers == 1 or linker.runs_on_accelerator(self.options):
            return Pool(linker, job)
        return Processes(linker, job, self.workers)

    def _begun(self, journal: Journal, terms: Terms, restart: bool) -> tuple[Linker, RunPin]:
        pin = None if restart else journal.begun_with(terms)
        if pin is None:
            linker, pin = self._current()
            journal.begin(terms, pin)
            return linker, pin
        try:
            return open_pinned(pin, self.live.folder, self.live.access, self.device), pin
        except ConceptaryError:
            raise InputError(
                f"The unfinished run in {journal.path} began on generation {pin.generation} and model "
                f"{pin.model}, and one of them is gone. Add --restart to link all again."
            ) from None

    def _skip_done(self, journal: Journal, batches: Iterator[Batch]) -> float:
        """Reads past what is linked already, making sure that it is the same. Gives the fraction done."""
        if not len(journal):
            return 0
        self.progress.stage("Checking the input of the unfinished run")
        for digest, outcome in journal.batches():
            batch = next(batches, None)
            if batch is None or batch.digest() != digest:
                raise journal.refusal(
                    f"read other input, from about document {self.totals.documents + 1:,} on"
                )
            self._count(outcome)
            self.progress.advance(done := batch.fraction or 0)
        self.totals.resumed = self.totals.documents
        self.progress.note(f"Resuming after {self.totals.documents:,} documents.")
        return done

    def _announced(self, pool: Pool, batches: Iterator[Batch], done: float) -> Iterator[Batch]:
        head = list(islice(batches, BATCHES_SAMPLED))
        uses_tagger = pool.job.pin.model != RANKER
        if forecast := estimate(pool, head, done, uses_tagger):
            self.progress.note(forecast)
        return chain(head, batches)

    def _outcomes(
        self, pool: Pool, batches: Iterable[Batch], is_idle: Callable[[], bool] = bool
    ) -> Iterator[tuple[Batch, Outcome]]:
        for batch, outcome in pool.map(work.link_and_encode, batches, is_idle):
            self._count(outcome)
            self.progress.linked(self.totals, batch.fraction)
            yield batch, outcome

    def _count(self, outcome: Outcome) -> None:
        self.totals.documents += outcome.documents
        self.totals.mentions += outcome.mentions
        for record in outcome.bad_records:
            self.totals.bad_records += 1
            self.progress.bad_record(record)


def _flushing(chunks: Iterable[bytes], stream: BinaryIO) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk
        stream.flush()
