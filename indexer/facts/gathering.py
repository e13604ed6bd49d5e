"""Brings what Wikidata knows of titles into the store."""

from collections.abc import Iterable, Mapping

from indexer.facts import vocabulary
from indexer.facts.wikidata import QID, Sitelink, Wikidata, entities_in
from indexer.harvest.memo import Answers, Memo
from kb.errors import SourceError
from kb.identifiers import WIKIDATA_ENTITY
from kb.progress import Progress
from kb.store.records import Triple
from kb.store.writer import StoreWriter

_WORTH_TELLING = 1_000


class Gatherer:
    def __init__(self, source: Wikidata, memo: Memo, store: StoreWriter, progress: Progress) -> None:
        self._source = source
        self._store = store
        self._progress = progress
        self._sitelinks = Answers[Sitelink | None](memo, "sitelink", Sitelink | None)
        self._items = Answers[list[Triple]](memo, "item", list[Triple])
        self._classes = Answers[list[Triple]](memo, "class", list[Triple])
        self._stored_classes: set[str] = set()
        self._has_types = False

    def forget(self) -> None:
        for answers in (self._sitelinks, self._items, self._classes):
            answers.forget(answers.known)

    def refresh(self) -> None:
        """Asks again all that was asked before, in fewer and fuller queries than a harvest would."""
        titles, items, classes = (sorted(a.known) for a in (self._sitelinks, self._items, self._classes))
        self.forget()
        self._progress.stage(f"Refreshing the facts of {len(items):,} items")
        for links in self._source.sitelinks(titles):
            self._sitelinks.remember(links)
        for batch in self._source.items(items):
            self._items.remember(batch)
            self._progress.advance(len(self._items.known) / max(len(items), 1))
        for batch in self._source.classes(classes):
            self._classes.remember(batch)

    def identified(self, titles: Iterable[str]) -> set[str]:
        """Those whose item has a biomedical identifier. This costs far less than `learn`."""
        links = self._sitelinks.each(titles, self._source.sitelinks)
        return {title for title, link in links if link and link.is_identified}

    def learn(self, titles: Iterable[str], items: Mapping[str, str]) -> None:
        """`items` has the QIDs that the wiki itself gives; a new page's sitelink may lag behind."""
        links = dict(self._sitelinks.each(titles, self._source.sitelinks))
        qids = {title: link.item if link else items.get(title, "") for title, link in links.items()}
        qids = {title: qid for title, qid in qids.items() if QID.fullmatch(qid)}
        if len(qids) >= _WORTH_TELLING:
            self._progress.stage(f"Asking Wikidata about {len(qids):,} items")
        mentioned: set[str] = set()

        def triples() -> Iterable[Triple]:
            for title, qid in qids.items():
                yield Triple(vocabulary.PAGE + title, vocabulary.SAME_AS, WIKIDATA_ENTITY + qid, False)
            for done, (_, said) in enumerate(self._items.each(qids.values(), self._source.items), 1):
                self._progress.advance(done / len(qids))
                self._has_types |= any(triple.predicate in vocabulary.TYPE for triple in said)
                mentioned.update(entities_in(said))
                yield from said

        self._store.add_triples(triples(), fetched=True)
        while new := sorted(mentioned - self._stored_classes):
            self._stored_classes.update(new)
            found = [triple for _, said in self._classes.each(new, self._source.classes) for triple in said]
            self._store.add_triples(found, fetched=True)
            mentioned = entities_in(found)

    def check(self) -> None:
        """A wrong or empty endpoint answers every query, with nothing."""
        if not self._has_types:
            self.forget()
            raise SourceError(
                f"{self._source.name} has no type for any of these pages, so nothing could be filtered. "
                "Check --wikidata, or build without types with --wikidata none."
            )
