"""Makes the memo forget what has changed on the wiki since it was filled."""

from datetime import datetime, timedelta
from math import ceil

from indexer.harvest.reading import Reader
from indexer.sources.live_wiki import Change, LiveWiki
from indexer.sources.wiki import CATEGORY, MOST_LINKERS, TITLES_A_REQUEST, Linkers
from kb.page import PageKind

# Wikimedia lists changes for 30 days, and a plain MediaWiki for 90.
_CHANGES_LISTED_FOR = timedelta(days=28)
# An edit may be listed some time after its timestamp, and a replica may have lagged behind.
_OVERLAP = timedelta(minutes=5)


def catch_up(reader: Reader, wiki: LiveWiki, since: datetime, thorough: bool) -> None:
    """Goes by the wiki's recent changes, unless checking every page takes fewer requests."""
    reader.begin("Checking for changes")
    checking_all = _requests(len(reader.known_outlines.known))
    changes = None
    if not thorough and wiki.now - since < _CHANGES_LISTED_FOR:
        changes = wiki.changes(since - _OVERLAP, most_requests=checking_all // 2)
    if changes is None:
        _check_every_page(reader)
    else:
        _apply(reader, [change for change in changes if not _is_known(reader, change)])


def _check_every_page(reader: Reader) -> None:
    titles = sorted(reader.known_outlines.known | reader.known_texts.known)
    reader.known_outlines.forget(titles)
    reader.known_linkers.forget(reader.known_linkers.known)
    outlines = reader.outlines(titles)
    reader.known_texts.forget(
        [
            title
            for title in reader.known_texts.known
            if not (page := reader.known_texts.peek(title))
            or not (outline := outlines[title])
            or outline.revision_id != page.revision_id
        ]
    )


def _is_known(reader: Reader, change: Change) -> bool:
    """Whether the memo already has this edit, or a later one."""
    kinds = (reader.known_outlines, reader.known_texts)
    known = [answers.peek(change.title) for answers in kinds if change.title in answers.known]
    return bool(change.revision_id and known) and all(
        a and a.revision_id >= change.revision_id for a in known
    )


def _apply(reader: Reader, changes: list[Change]) -> None:
    outlines = reader.known_outlines
    changed = {change.title for change in changes}
    # A page's outline lists its redirects, so it changes with them.
    stale = changed & outlines.known
    stale |= {
        t for t in outlines.known if (old := outlines.peek(t)) and not changed.isdisjoint(old.redirects)
    }
    redirects = {change.title for change in changes if change.may_redirect}
    outlines.forget(stale | redirects)
    reader.known_texts.forget(changed)
    for batch in reader.wiki.outlines(sorted(stale | redirects)):
        outlines.remember(batch)
    articles = sorted(title for title in changed if not title.startswith(CATEGORY))
    if _requests(len(articles)) > _requests(len(reader.known_linkers.known)):
        reader.known_linkers.forget(reader.known_linkers.known)
    else:
        _add_new_linkers(reader, articles)


def _add_new_linkers(reader: Reader, changed: list[str]) -> None:
    """A page that has dropped a link may stay listed, since each is checked against its text."""
    known = reader.known_linkers
    for page in reader.texts(changed):
        targets = {link.target for link in page.links} if page.kind is PageKind.ARTICLE else set()
        row = (page.page_id, page.title)
        known.remember(
            {
                title: Linkers(
                    sorted([*(r for r in old.first if r[1] != page.title), row])[:MOST_LINKERS], old.count
                )
                for title in targets & known.known
                if row not in (old := known.peek(title)).first
            }
        )


def _requests(titles: int) -> int:
    return ceil(titles / TITLES_A_REQUEST)
