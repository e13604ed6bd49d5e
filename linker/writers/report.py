"""One HTML file with a chart of the top concepts and the highlighted text. It loads nothing."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import BinaryIO

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from linker.document import LinkedDocument, Mention
from linker.writers.base import Writer
from linker.writers.tally import Tally

MOST_DOCUMENTS_SHOWN = 1_000
_MOST_CHARACTERS_SHOWN = 5_000_000
_CONCEPTS_IN_CHART = 25
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#d55e00", "#0072b2", "#d9c700")


class _Chunk(msgspec.Struct):
    tally: Tally
    documents: msgspec.Raw
    """Decoded only while there is room on the page."""


class Report(Writer):
    media_type = "text/html; charset=utf-8"
    suffix = ".html"

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return msgspec.json.encode(_Chunk(Tally.of(documents), msgspec.Raw(msgspec.json.encode(documents))))

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        tally, shown, characters = Tally(), list[LinkedDocument](), 0

        def has_room() -> bool:
            return len(shown) < MOST_DOCUMENTS_SHOWN and characters < _MOST_CHARACTERS_SHOWN

        for chunk in (msgspec.json.decode(chunk, type=_Chunk) for chunk in chunks):
            tally.add(chunk.tally)
            for document in (
                msgspec.json.decode(chunk.documents, type=list[LinkedDocument]) if has_room() else ()
            ):
                if has_room():
                    shown.append(document)
                    characters += len(document.text)
        ranked = tally.ranked()
        types = Counter[str]()
        for count in ranked:
            types.update(dict.fromkeys(count.concept.types[:1], count.mentions))
        page = _template().generate(
            tally=tally,
            mentions=sum(count.mentions for count in ranked),
            top=ranked[:_CONCEPTS_IN_CHART],
            colours=dict(zip((type for type, _ in types.most_common()), _COLOURS, strict=False)),
            documents=shown,
        )
        for piece in page:
            stream.write(piece.encode())


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"type_class": _type_class, "address": _address, "number": "{:,}".format}
    return environment.get_template("report.html", globals={"pieces": _pieces})


def _pieces(document: LinkedDocument) -> Iterable[tuple[str, Mention | None]]:
    """Each mention with the text before it, and then the rest."""
    done = 0
    for mention in document.mentions:
        yield document.text[done : mention.start], mention
        done = mention.end
    yield document.text[done:], None


def _type_class(types: Sequence[str]) -> str:
    return f"t{zlib.crc32(types[0].encode()):x}" if types else ""


def _address(url: str | None) -> str | None:
    """A knowledge base may be someone else's, so only a web address becomes a link."""
    return url if url and url.startswith(("https://", "http://")) else None
