"""Cuts an entity document out of a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from kb.search.analysis import WORD, words
from linker.coreference.entities import ClusterMention, EntityDocument, GivenMention, Kind
from linker.spotting.abbreviations import definitions, singular

CONTEXT_TOKENS = 15
"""On each side of each mention."""


class Text:
    def __init__(self, id_: str, text: str, coded_names: Iterable[tuple[str, str]] = ()) -> None:
        self._id, self.text = id_, text
        self._token_starts = [token.start() for token in WORD.finditer(text)]
        self._long_forms = {singular(code): name for code, name in reversed([*coded_names])} | {
            singular(one.short): text[one.long_start : one.long_end] for one in definitions(text)
        }

    def long_form(self, name: str) -> str | None:
        return self._long_forms.get(singular(name))

    def entity(
        self, mentions: Iterable[GivenMention], type_: str, subtype: str = "", id_: str | int | None = None
    ) -> tuple[EntityDocument, list[ClusterMention]]:
        spans = sorted({(one.start, one.end, one.kind) for one in mentions})
        texts: dict[Kind, dict[str, None]] = {kind: {} for kind in Kind}
        for start, end, kind in spans:
            written = self.text[start:end]
            texts[kind] |= dict.fromkeys(filter(None, [written, self.long_form(written)]))
        names, nominals, pronouns = ([*own] for own in texts.values())
        context = self._context([span[:2] for span in spans])
        return (
            EntityDocument(self._id, names, nominals, pronouns, type_, subtype, context, id_),
            [
                ClusterMention(self._id, s, e, self.text[s:e], None if id_ is None else str(id_))
                for s, e, _ in spans
            ],
        )

    def _context(self, spans: list[tuple[int, int]]) -> str:
        """A word near two mentions is there once."""
        starts, parts, done = self._token_starts, [], 0
        for place, (start, end) in enumerate(spans):
            first, after = bisect_left(starts, start), bisect_right(starts, end - 1) + CONTEXT_TOKENS
            left = starts[max(0, first - CONTEXT_TOKENS)] if starts else 0
            right = starts[after] if after < len(starts) else len(self.text)
            right = min(right, spans[place + 1][0]) if place + 1 < len(spans) else right
            parts += [self.text[max(left, done) : start], self.text[end:right]]
            done = max(done, end, right)
        return " ".join(words(" ".join(parts)))
