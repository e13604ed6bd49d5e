"""Asks a SPARQL endpoint that holds Wikidata, in plain SPARQL 1.1."""

import gzip
import socket
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from http.client import HTTPException
from urllib.error import HTTPError, URLError

import msgspec
from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from indexer.facts import vocabulary, wikidata
from indexer.facts.wikidata import Sitelink, Statement
from indexer.sources.etiquette import Caller, Etiquette, PassingFaultError, checked_url
from kb.errors import SourceError
from kb.identifiers import WIKIDATA_ENTITY
from kb.progress import Progress
from kb.site import Site
from kb.store.records import Triple

# The most values in one query; a query that times out halves them.
_MOST_TITLES, _MOST_ENTITIES = 5_000, 2_500
_NEVER_ALL_UNKNOWN = 50
_PREFIXES = f"PREFIX wd: <{WIKIDATA_ENTITY}>\nPREFIX wdt: <{vocabulary.WDT}>\n"
_ADVICE = "Name another with --wikidata, or build without types with --wikidata none."


class _Term(msgspec.Struct):
    type: str
    value: str
    language: str = msgspec.field(name="xml:lang", default="")


_Row = dict[str, _Term]


class _Results(msgspec.Struct):
    bindings: list[_Row]


class _Answer(msgspec.Struct):
    results: _Results


class _TooHeavyError(PassingFaultError):
    """The query may have run out of time."""


class SparqlEndpoint:
    def __init__(self, url: str, site: Site, etiquette: Etiquette, progress: Progress) -> None:
        self.name = checked_url(url, "--wikidata")
        self._site = site
        self._wikipedia = Site(article_path=f"https://{wikidata.edition(site)}.wikipedia.org/wiki/")
        self._caller = Caller("The SPARQL endpoint", url, etiquette, progress)
        self._has_answered = False
        self._share = 1.0
        self._client = SPARQLWrapper(url, returnFormat=JSON, agent=etiquette.user_agent(url, "SPARQLWrapper"))
        self._client.setMethod(POST)
        self._client.setOnlyConneg(True)
        self._client.setTimeout(max(1, round(etiquette.timeout)))
        self._client.addCustomHttpHeader("Accept-Encoding", "gzip")

    def sitelinks(self, titles: Sequence[str]) -> Iterator[dict[str, Sitelink | None]]:
        def query(batch: Sequence[str]) -> str:
            return f"""SELECT DISTINCT ?page ?item (BOUND(?id) AS ?identified) WHERE {{
                VALUES ?page {{ {" ".join(f"<{self._wikipedia.url(title)}>" for title in batch)} }}
                ?page <{vocabulary.ABOUT}> ?item .
                OPTIONAL {{ ?item {_any_of(wikidata.IDENTIFYING)} ?id }}
            }}"""

        for batch, rows in self._in_batches(titles, _MOST_TITLES, query, expects_rows=False):
            found = {
                row["page"].value: Sitelink(qid, row["identified"].value in ("true", "1"))
                for row in sorted(rows, key=lambda row: row["item"].value)
                if wikidata.QID.fullmatch(qid := row["item"].value.removeprefix(WIKIDATA_ENTITY))
            }
            yield {title: found.get(self._wikipedia.url(title) or "") for title in batch}

    def items(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        predicates = [vocabulary.LABEL, vocabulary.ALIAS, vocabulary.DESCRIPTION]
        predicates += [vocabulary.WDT + property_ for property_ in wikidata.PROPERTIES]
        return self._described(qids, lambda batch: _values("s", batch), predicates, is_class=False)

    def classes(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        def with_ancestors(batch: Sequence[str]) -> str:
            climb = f"?start ({_any_of(wikidata.PARENTS)})* ?s"
            return f"{{ SELECT DISTINCT ?s WHERE {{ {_values('start', batch)} {climb} }} }}"

        predicates = [vocabulary.LABEL, *(vocabulary.WDT + property_ for property_ in wikidata.PARENTS)]
        return self._described(qids, with_ancestors, predicates, is_class=True)

    def _described(
        self,
        qids: Sequence[str],
        subjects: Callable[[Sequence[str]], str],
        predicates: list[str],
        is_class: bool,
    ) -> Iterator[dict[str, list[Triple]]]:
        languages = ", ".join(
            msgspec.json.encode(code).decode() for code in wikidata.label_languages(self._site)
        )

        def query(batch: Sequence[str]) -> str:
            return f"""SELECT ?s ?p ?o WHERE {{
                {subjects(batch)}
                ?s ?p ?o .
                FILTER (?p IN ({", ".join(f"<{predicate}>" for predicate in predicates)}))
                FILTER (isIRI(?o) || LANG(?o) IN ("", {languages}))
            }}"""

        for batch, rows in self._in_batches(qids, _MOST_ENTITIES, query, expects_rows=True):
            statements: defaultdict[str, list[Statement]] = defaultdict(list, {qid: [] for qid in batch})
            for row in rows:
                value = row["o"]
                statements[row["s"].value.removeprefix(WIKIDATA_ENTITY)].append(
                    Statement(row["p"].value, value.value, None if value.type == "uri" else value.language)
                )
            yield {
                qid: wikidata.as_triples(qid, said, self._site, is_class) for qid, said in statements.items()
            }

    def _in_batches(
        self, values: Sequence[str], most: int, query: Callable[[Sequence[str]], str], expects_rows: bool
    ) -> Iterator[tuple[Sequence[str], list[_Row]]]:
        def attempt() -> tuple[Sequence[str], list[_Row]]:
            batch = values[: max(1, int(most * self._share))]
            try:
                rows = self._select(query(batch))
            except _TooHeavyError:
                self._share = max(len(batch) / 2, 1) / most
                raise
            if expects_rows and not rows and len(batch) >= _NEVER_ALL_UNKNOWN:
                raise PassingFaultError(f"it knows none of {len(batch):,} items")
            return batch, rows

        while values:
            batch, rows = self._caller.call(attempt)
            # A fault may have had another cause, so the batches grow again, though slowly.
            self._share = min(1.0, self._share * 1.25)
            values = values[len(batch) :]
            yield batch, rows

    def _select(self, query: str) -> list[_Row]:
        self._client.setQuery(_PREFIXES + query)
        try:
            with closing(self._client.query().response) as response:
                body = response.read()
                if response.headers.get("Content-Encoding") == "gzip":
                    body = gzip.decompress(body)
            rows = msgspec.json.decode(body, type=_Answer).results.bindings
        except EndPointInternalError:
            raise _TooHeavyError("HTTP 500") from None
        except SPARQLWrapperException as error:
            raise SourceError(f"{self._caller.name} refuses ({type(error).__name__}). {_ADVICE}") from None
        except HTTPError as error:
            error.close()
            raise self._for_status(error.code, error.headers.get("Retry-After")) from None
        # After a time-out, Wikidata ends a successful reply with a stack trace.
        except (msgspec.DecodeError, UnicodeDecodeError, EOFError, zlib.error):
            raise _TooHeavyError("the reply is cut off or no JSON") from None
        except TimeoutError:
            raise _TooHeavyError("no answer in time") from None
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else None
            if not self._has_answered and isinstance(cause, ConnectionRefusedError | socket.gaierror):
                raise SourceError(f"Cannot reach the SPARQL endpoint at {self.name}. {_ADVICE}") from None
            raise _TooHeavyError("the connection broke") from None
        self._has_answered = True
        return rows

    def _for_status(self, status: int, retry_after: str | None) -> Exception:
        # QLever answers 429, with no time to wait, to a query that ran too long.
        if status in (408, 413, 504) or (status == 429 and not retry_after):
            return _TooHeavyError(f"HTTP {status}", retry_after)
        if status == 429 or status >= 500:
            return PassingFaultError(f"HTTP {status}", retry_after)
        return SourceError(f"{self._caller.name} refuses (HTTP {status}). {_ADVICE}")


def _values(variable: str, qids: Sequence[str]) -> str:
    return f"VALUES ?{variable} {{ {' '.join(f'wd:{qid}' for qid in qids)} }}"


def _any_of(properties: Sequence[str]) -> str:
    return "|".join(f"wdt:{property_}" for property_ in properties)
