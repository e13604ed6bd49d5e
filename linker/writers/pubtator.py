"""PubTator. Offsets count in the title, one separator and the abstract."""

import re
from collections.abc import Iterator, Sequence

from linker.document import LinkedDocument
from linker.writers.base import Writer, main_type

# Whatever a reader would take for the end of a line or cell, or for a title's or abstract's marker.
_STRUCTURAL = re.compile(r"[\x00-\x1f\x85\u2028\u2029]|(?<=\b[ta])\|")


class PubTator(Writer):
    media_type = "text/plain; charset=utf-8"
    suffix = ".pubtator"

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return "".join(f"{line}\n" for document in documents for line in self._lines(document)).encode()

    def _lines(self, document: LinkedDocument) -> Iterator[str]:
        id = re.sub(r"[\s|]", "_", _flat(document.id or "document"))
        text = _flat(document.text)
        cut = _title_end(document, text)
        yield f"{id}|t|{text[:cut]}"
        yield f"{id}|a|{text[cut + 1 :]}"
        for mention in document.mentions:
            references = "|".join(self.references(mention.concept)) if mention.concept else "-1"
            cells = (text[mention.start : mention.end], _flat(main_type(mention)), _flat(references))
            yield "\t".join((id, str(mention.start), str(mention.end), *cells))
        yield ""


def _flat(text: str) -> str:
    """One character for another, so that no offset moves."""
    return _STRUCTURAL.sub(" ", text)


def _title_end(document: LinkedDocument, flat: str) -> int:
    """The space after the first section or line, unless a mention spans it."""
    end = document.sections[0].end if document.sections else len(document.text.partition("\n")[0])
    # Readers strip a line's end, which would move the abstract.
    cut = len(flat[:end].rstrip())
    if flat[cut : cut + 1] != " " or any(one.start <= cut < one.end for one in document.mentions):
        return len(flat)
    return cut
