"""Documents whose clusters are known: the editors' links, annotated files, and ECB+."""

import tarfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from kb.errors import InputError
from kb.store.reader import Store
from linker.coreference.entities import Chain, ChainedDocument, Entry, GivenMention, Kind
from linker.coreference.names import PERSONAL_PRONOUNS, PRONOUNS
from linker.coreference.reading import without_overlaps
from linker.document import Document
from linker.evaluation.datasets import SPLITS, split_of
from linker.learning.texts import lot
from linker.readers import read_annotated

_ECB_MENTIONS = "_Entity_gold_mentions.json"
_ECB_TYPES = {"LOC": "location", "TIM": "time", "NON": "thing"}
_OF_AN_ORGANISATION = frozenset(["it", "its", "itself", "which"])


class Gold(NamedTuple):
    entries: list[Entry]
    clusters: dict[tuple[str, int], str]
    """The cluster of each mention that is scored, by its document and start."""


def held_out_titles(store: Store, split: str, pages: int) -> list[str]:
    if split not in SPLITS:
        raise InputError(f"There is no split {split!r}. Choose from {', '.join(SPLITS)}.")
    return sorted((title for title in store.article_titles() if split_of(title) == split), key=lot)[:pages]


def wiki_gold(store: Store, titles: Sequence[str], articles_only: bool = False) -> Gold:
    """Links corefer when they lead to one page. One to a section or a disambiguation page is left out.

    A target that the wiki lacks may be a redirect to another. `articles_only` scores no link to such a one.
    """
    gold, numbers, ambiguous = Gold([], {}), store.numbers_by_title(), store.ambiguous_titles()
    for page in filter(None, map(store.page, titles)):
        links = [link for link in page.links if not link.to_section and link.target not in ambiguous]
        gold.entries.append(Document(page.text, page.title, [(link.start, link.end) for link in links]))
        for start, _, target, _ in links:
            record = store.concept(numbers[target]) if target in numbers else None
            if not articles_only or (record and record.has_page):
                gold.clusters[page.title, start] = record.id if record else target
    return gold


def file_gold(paths: Sequence[Path], split: str) -> Gold:
    """`split` chooses among ECB+'s files. Any other file is taken whole."""
    gold = Gold([], {})
    for path in paths:
        for entry, clusters in _ecb(files, split) if (files := _ecb_files(path)) else _annotated(path):
            gold.entries.append(entry)
            gold.clusters.update(clusters)
    return gold


_Labelled = tuple[Entry, dict[tuple[str, int], str]]


def _annotated(path: Path) -> Iterator[_Labelled]:
    """A mention with no id or with several is left out, and so is the shorter of two that overlap."""
    for annotated in read_annotated([path]):
        id_ = str(annotated.document.id)
        kept = without_overlaps(one for one in annotated.annotations if len(one.references) == 1)
        document = msgspec.structs.replace(annotated.document, id=id_, spans=[(o.start, o.end) for o in kept])
        yield document, {(id_, one.start): one.references[0] for one in kept}


class _EcbMention(msgspec.Struct):
    coref_chain: str
    doc_id: str
    mention_type: str
    sent_id: int
    tokens_number: list[int]


def _ecb_files(path: Path) -> dict[str, bytes]:
    """By their names in lower case; none when `path` is not ECB+."""
    if path.is_dir():
        found = {file.name: file.read_bytes() for file in path.glob("ECB_*")}
    elif path.is_file() and tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            found = {
                Path(member.name).name: file.read()
                for member in archive
                if Path(member.name).name.startswith("ECB_") and (file := archive.extractfile(member))
            }
    else:
        return {}
    return {name.lower(): data for name, data in found.items()}


def _ecb(files: Mapping[str, bytes], split: str) -> Iterator[_Labelled]:
    """Each document's own chains are given, as the paper's were by its tagger."""
    try:
        texts, places = _ecb_texts(files[f"ecb_{split}_corpus.txt"].decode())
        listed = msgspec.json.decode(files[f"ecb_{split}{_ECB_MENTIONS}".lower()], type=list[_EcbMention])
        chains = defaultdict[str, dict[str, list[tuple[int, int, str]]]](dict)
        for one in listed:
            first, last = (places[one.doc_id, one.sent_id, one.tokens_number[at]] for at in (0, -1))
            chains[one.doc_id].setdefault(one.coref_chain, []).append((first[0], last[1], one.mention_type))
    except (LookupError, ValueError):
        raise InputError(
            f"ECB+ needs a sound ECB_{split.title()}_corpus.txt and ECB_{split.title()}{_ECB_MENTIONS}. "
            "Add them, or give another --split."
        ) from None
    for id_, own in chains.items():
        given = [_ecb_chain(texts[id_], sorted(mentions)) for mentions in own.values()]
        clusters = {(id_, min(mentions)[0]): name for name, mentions in own.items()}
        yield ChainedDocument(texts[id_], given, id_), clusters


def _ecb_texts(table: str) -> tuple[dict[str, str], dict[tuple[str, int, int], tuple[int, int]]]:
    texts, places = defaultdict[str, str](str), {}
    for line in filter(str.strip, table.splitlines()):
        id_, sentence, number, word = line.split("\t")[:4]
        places[id_, int(sentence), int(number)] = len(texts[id_]), len(texts[id_]) + len(word)
        texts[id_] += word + " "
    return texts, places


def _ecb_chain(text: str, mentions: Sequence[tuple[int, int, str]]) -> Chain:
    """These files call people and organisations alike HUM, so a chain's pronouns and articles tell which."""
    written = [text[start:end] for start, end, _ in mentions]
    kinds = [
        Kind.PRONOUN if one.lower() in PRONOUNS else Kind.NOMINAL if one.islower() else Kind.NAME
        for one in written
    ]
    names = [one.split() for one, kind in zip(written, kinds, strict=True) if kind is Kind.NAME]
    said = {one.lower() for one in written}
    if mentions[0][2] in _ECB_TYPES:
        type_ = _ECB_TYPES[mentions[0][2]]
    elif said & PERSONAL_PRONOUNS:
        type_ = "person"
    elif said & _OF_AN_ORGANISATION or any(name[0].lower() == "the" or name[-1].isupper() for name in names):
        type_ = "organisation"
    else:
        type_ = "person" if any(len(name) == 2 and all(map(str.istitle, name)) for name in names) else ""
    pairs = zip(mentions, kinds, strict=True)
    return Chain([GivenMention(start, end, kind) for (start, end, _), kind in pairs], type_)
