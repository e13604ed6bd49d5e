"""The embedded engine: a Tantivy index in a generation's or a corpus's folder."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, assert_never, cast

import msgspec
import tantivy
from tantivy import Occur, Query

from kb.errors import EngineError
from kb.search import analysis
from kb.search.clauses import (
    FACET_CANDIDATES,
    FACET_SIZE,
    AnyTerm,
    Best,
    Clause,
    Combined,
    Numbered,
    Phrase,
    Prefix,
    Request,
    Response,
    Term,
)
from kb.search.document import NUMBER, IndexDocument, Layout

_FOLDER = "index"
_LOCK = ".tantivy-meta.lock"
_ANALYZER = "prose"


def load(home: Path, language: str, documents: Iterable[IndexDocument], layout: Layout) -> None:
    builder = tantivy.SchemaBuilder().add_integer_field(NUMBER, indexed=layout.changes, fast=True)
    for field in layout.text:
        builder.add_text_field(field, tokenizer_name=_ANALYZER)
    for field in layout.keywords:
        builder.add_text_field(field, fast=field in layout.facets, tokenizer_name="raw", index_option="basic")
    (home / _FOLDER).mkdir()
    # Tantivy breaks ties by position, so the positions are those of the concept numbers.
    order = None if layout.changes else NUMBER
    _write(
        home,
        lambda folder: tantivy.Index(builder.build(), folder, sort_by_field=order),
        language,
        documents,
        (),
    )


def change(home: Path, language: str, added: Iterable[IndexDocument], removed: Sequence[int]) -> None:
    EmbeddedEngine(home, language)  # A lost index needs other advice than a full disk.
    _write(home, tantivy.Index.open, language, added, removed)


def _write(
    home: Path,
    opened: Callable[[str], tantivy.Index],
    language: str,
    added: Iterable[IndexDocument],
    removed: Sequence[int],
) -> None:
    try:
        index = opened(str(home / _FOLDER))
        index.register_tokenizer(_ANALYZER, analysis.analyzer(language))
        writer = index.writer(heap_size=256_000_000, num_threads=1)
        try:
            if removed:
                writer.delete_documents_by_query(Query.term_set_query(index.schema, NUMBER, removed))
            for document in added:
                writer.add_json(msgspec.json.encode(document).decode())
            writer.commit()
        finally:
            writer.wait_merging_threads()
    except ValueError as error:
        raise EngineError(f"Cannot write the search index ({error}). Check the free disk space.") from None
    # Tantivy makes these readable by their owner alone, and another user may serve the knowledge base.
    for path in (home / _FOLDER).glob("*.json"):
        shutil.copymode(home / _FOLDER / _LOCK, path)


@contextmanager
def _lockable(folder: Path) -> Iterator[Path]:
    """Tantivy writes a lock file even to read, so a read-only index is opened through links to its files."""
    if not folder.is_dir() or os.access(folder / _LOCK, os.W_OK):
        yield folder
        return
    with tempfile.TemporaryDirectory() as links:
        for path in folder.iterdir():
            if path.name != _LOCK:
                Path(links, path.name).symlink_to(path.resolve())
        yield Path(links)


class EmbeddedEngine:
    def __init__(self, generation: Path, language: str) -> None:
        try:
            with _lockable(generation / _FOLDER) as folder:
                index = tantivy.Index.open(str(folder))
                index.config_reader(reload_policy="manual")
                self._searcher = index.searcher()
        except ValueError as error:
            raise EngineError(
                f"Cannot open the search index in {generation} ({error}). Run `conceptary reindex`."
            ) from None
        self._schema = index.schema
        self._analyze = analysis.analyzer(language).analyze

    def search(self, requests: Sequence[Request]) -> list[Response]:
        try:
            return [self._answer(request) for request in requests]
        except ValueError as error:
            raise EngineError(f"The search index failed ({error}). Run `conceptary reindex`.") from None

    def _answer(self, request: Request) -> Response:
        query = self._compile(request.clause)
        result = self._searcher.search(query, max(1, request.limit), request.count, offset=request.offset)
        found = result.hits[: request.limit]
        numbers = cast(list[int], self._searcher.fast_field_values(NUMBER, [address for _, address in found]))
        return Response(
            [(number, score) for number, (score, _) in zip(numbers, found, strict=True)],
            cast(Any, result).count or 0,
            self._facets(query, request.facet_fields) if request.facet_fields else {},
        )

    def _facets(self, query: Query, fields: Sequence[str]) -> dict[str, list[tuple[str, int]]]:
        terms = {
            field: {"terms": {"field": field, "size": FACET_SIZE, "segment_size": FACET_CANDIDATES}}
            for field in fields
        }
        counted = self._searcher.aggregate(query, terms)
        return {field: [(b["key"], b["doc_count"]) for b in counted[field]["buckets"]] for field in fields}

    def _compile(self, clause: Clause) -> Query:
        schema = self._schema
        match clause:
            case Phrase(field, text, weight):
                words = self._analyze(text)
                if len(words) > 1:
                    return Query.boost_query(Query.phrase_query(schema, field, [*words]), weight)
                if not words:
                    return Query.empty_query()
                return Query.boost_query(Query.term_query(schema, field, words[0], "freq"), weight)
            case Term(field, value, weight):
                return Query.boost_query(Query.term_query(schema, field, value, "basic"), weight)
            case AnyTerm(field, [value], score):
                return Query.const_score_query(Query.term_query(schema, field, value, "basic"), score)
            case AnyTerm(field, values, score):
                return Query.const_score_query(Query.term_set_query(schema, field, values), score)
            case Prefix(field, start, score):
                starting = Query.fuzzy_term_query(schema, field, start, distance=0, prefix=True)
                return Query.const_score_query(starting, score)
            case Numbered(highest, without):
                in_range = Query.range_query(schema, NUMBER, tantivy.FieldType.Integer, 0, highest)
                left_out = Query.term_set_query(schema, NUMBER, without)
                within = Query.boolean_query([(Occur.Must, in_range), (Occur.MustNot, left_out)])
                return Query.const_score_query(within, 0.0)
            case Best(options, share):
                return Query.disjunction_max_query([self._compile(part) for part in options], share)
            case Combined([_, *_] as must, [_, _, *_] as should, 0):
                # Tantivy reads a union's terms 4,096 documents at a time, but skips through a lone one.
                query = self._compile(Combined(must))
                for bonus in should:
                    query = Query.boolean_query([(Occur.Must, query), (Occur.Should, self._compile(bonus))])
                return query
            case Combined(must, should, at_least):
                parts = [(Occur.Must, self._compile(part)) for part in must]
                if not must and not at_least:
                    parts.append((Occur.Must, Query.const_score_query(Query.all_query(), 0.0)))
                parts += [(Occur.Should, self._compile(part)) for part in should]
                return Query.boolean_query(parts, at_least)
            case _:
                assert_never(clause)
