"""Counts a harvest's requests against a local MediaWiki that holds medwiki, and checks what it builds.

python -m benchmarks.harvest --data DIR

The first run imports medwiki into .servers/medwiki, which takes some minutes.
"""

import os
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import rdflib
from rdflib import OWL, RDF, RDFS
from xopen import xopen

import conceptary
from benchmarks.options import parser_for
from benchmarks.tables import header, row
from indexer.facts.vocabulary import ABOUT, WDT
from kb.identifiers import WIKIDATA_ENTITY
from kb.page import PageKind
from tests.indexer.harvest.trials import contents, faulty, store_of
from tests.servers import INSTALLED
from tests.servers.mediawiki import RunningWiki, install_wiki, running_wiki
from tests.servers.proxy import Proxy
from tests.servers.sparql import running_sparql

_FIRST_MADE_UP_QID = 900_000_000


class StepCounter(conceptary.Progress):
    """Charges the requests that the proxies see to backlinks or to the rest."""

    def __init__(self, *proxies: Proxy) -> None:
        self.requests: Counter[str] = Counter()
        self._proxies = proxies
        self._step = "field"
        for proxy in proxies:
            proxy.requests.clear()

    def stage(self, description: str) -> None:
        wiki, sparql = self._proxies
        self.requests.update({self._step: len(wiki.requests), "sparql": len(sparql.requests)})
        wiki.requests.clear()
        sparql.requests.clear()
        self._step = "backlinks" if description.startswith("Backlinks") else "field"

    def __str__(self) -> str:
        names = {"field": "to the wiki", "sparql": "to SPARQL", "backlinks": "for backlinks"}
        return ", ".join(f"{self.requests[step]} {name}" for step, name in names.items())


def as_wikidata(facts: Path) -> str:
    """medwiki's facts in Wikidata's shape. A page or type without a QID gets a made-up one."""
    source, shaped = rdflib.Graph().parse(facts), rdflib.Graph()
    numbers = count(_FIRST_MADE_UP_QID)
    items = defaultdict(lambda: rdflib.URIRef(f"{WIKIDATA_ENTITY}Q{next(numbers)}"))
    items.update(sorted(source.subject_objects(OWL.sameAs)))
    properties = {RDF.type: rdflib.URIRef(WDT + "P31"), RDFS.subClassOf: rdflib.URIRef(WDT + "P279")}
    for subject, predicate, value in sorted(source):
        if "wikipedia.org" in subject:
            shaped.add((subject, rdflib.URIRef(ABOUT), items[subject]))
        if predicate in properties:
            shaped.add((items[subject], properties[predicate], items[value]))
        elif predicate != OWL.sameAs:
            shaped.add((items[subject], predicate, value))
    return shaped.serialize(format="nt")


def imported(dump: Path) -> Path:
    folder = INSTALLED / "medwiki"
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch, xopen(dump, "rb") as packed:
            plain = Path(scratch, "medwiki.xml")
            plain.write_bytes(packed.read())
            shutil.move(install_wiki(Path(scratch, "wiki"), [plain]), folder)
    return folder


def differences(one: conceptary.KnowledgeBase, other: conceptary.KnowledgeBase) -> str:
    first, second = contents(one), contents(other)
    parts = ("concepts", "names", "links")
    return ", ".join(f"{len(first[part] ^ second[part]):,} of {len(first[part]):,} {part}" for part in parts)


def edit_ten_pages(wiki: RunningWiki, kb: conceptary.KnowledgeBase) -> None:
    """Six edits that add or remove links, a new page, a new redirect, a move and a deletion."""
    pages = [record.id for record in store_of(kb).concepts() if record.has_page][20:200:20]
    for title in pages[:4]:
        wiki.edit(title, f"It is tied to [[Benchmark fever]] and [[scurvy]].\n\n{wiki.wikitext(title)}")
    for title in pages[4:6]:
        wiki.edit(title, wiki.wikitext(title).replace("[[", "", 5).replace("]]", "", 5))
    wiki.edit("Benchmark fever", "'''Benchmark fever''' is a [[fever]] with a [[rash]]. [[Category:Fevers]]")
    wiki.edit("Benchmark synonym", f"#REDIRECT [[{pages[6]}]]")
    wiki.move(pages[7], f"{pages[7]} (moved)")
    wiki.delete(pages[8])


def measure(data: Path, seed: str, scratch: Path, stack: ExitStack) -> dict[str, object]:
    dump = data / "medwiki/medwiki.xml.bz2"
    wiki = stack.enter_context(running_wiki(shutil.copytree(imported(dump), scratch / "wiki")))
    endpoint = stack.enter_context(running_sparql(as_wikidata(data / "medwiki/medwiki-facts.ttl")))
    proxies = Proxy(wiki.url), Proxy(endpoint.removesuffix("/query"))
    for proxy in proxies:
        stack.callback(proxy.stop)
    online = {"seeds": seed, "wiki": f"{proxies[0].url}/api.php", "wikidata": f"{proxies[1].url}/query"}

    build = StepCounter(*proxies)
    kb = conceptary.build(scratch / "api", progress=build, **online)
    field = store_of(conceptary.build(scratch / "field", backlink_requests=0, **online))
    kinds = Counter(page.kind for page in field.pages())
    with_text = sum(kinds[kind] for kind in (PageKind.ARTICLE, PageKind.DISAMBIGUATION, PageKind.LIST))
    requests = build.requests["field"] + build.requests["sparql"]
    from_dump = conceptary.build(scratch / "dump", seeds=seed, dumps=[dump], wikidata=endpoint)
    rows = {
        "Concepts": f"{kb.info().counts['concepts']:,}",
        "Pages fetched, backlinks aside": f"{kinds.total():,}, of which {with_text:,} with their text",
        "Requests of the build": build,
        "Pages a request, backlinks aside": f"{kinds.total() / requests:.1f}",
        "The same, counting only pages with their text": f"{with_text / requests:.1f}",
        "Differences between API and dump": differences(kb, from_dump),
    }

    for seed_of_faults, proxy in enumerate(proxies):
        proxy.hooks = [faulty(0.2, seed_of_faults)]
    shaken = StepCounter(*proxies)
    rows["Differences with 20% of replies faulty"] = differences(
        kb, conceptary.build(scratch / "faults", progress=shaken, **online)
    )
    rows["Requests with 20% of replies faulty"] = shaken
    for proxy in proxies:
        proxy.hooks = []

    edit_ten_pages(wiki, kb)
    update = StepCounter(*proxies)
    kb.update(progress=update)
    share = update.requests.total() / build.requests.total()
    rows["Requests of an update after 10 edits"] = f"{update}: {share:.1%} of the build's"
    rows["Differences between update and fresh build"] = differences(
        kb, conceptary.build(scratch / "fresh", **online)
    )
    return rows


def main() -> None:
    parser = parser_for(__doc__, kb=False)
    parser.add_argument("--seed", default="Influenza")
    options = parser.parse_args()
    os.environ["CONCEPTARY_HARVEST_RETRY_SECONDS"] = "0"
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        rows = measure(options.data, options.seed, Path(scratch), stack)
    header(f"Harvest from {options.seed!r}, depth 2", "", labels=2)
    for name, value in rows.items():
        row(name, value)


if __name__ == "__main__":
    main()
