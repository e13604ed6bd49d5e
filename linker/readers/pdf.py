"""The text layer of a PDF, without running heads, and with its broken words mended."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2

from kb.errors import InputError
from linker.document import Document
from linker.readers.fields import article
from linker.readers.records import Record
from linker.readers.source import Source
from linker.readers.text import prose_sections

# PDFium puts one of these in the place of a hyphen and the line's end after it.
_HYPHEN_MARK = re.compile(r"[\x02\ufffe]|\u00ad(?=\r?\n)")
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)-\n(?=([^\W\d]+))")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LINES_IN_MARGIN = 3
_PDFIUM = threading.Lock()  # It is not thread-safe, even across documents.


def read(source: Source) -> Iterator[Record]:
    pages, about = _extract(source.read())
    if not any(pages):
        raise InputError("This PDF has no text, only images. Run OCR on it first, for example with OCRmyPDF.")
    text = "\n".join(_without_running_heads(pages))
    text = _mended(_LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text))
    fields = {"title": about.get("Title"), "authors": about.get("Author")}
    named = article(source.name, (), fields, source.options)
    sections = prose_sections(text, source.options.references)
    yield Document(text, named.id, sections=sections, metadata=named.metadata)


def _extract(data: bytes) -> tuple[list[list[str]], dict[str, str]]:
    """Each page's lines, and the document's properties."""
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            texts = []
            for page in pdf:
                with closing(page):
                    texts.append(_HYPHEN_MARK.sub("-\n", page.get_textpage().get_text_bounded()))
            about = pdf.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{error} Give a whole PDF that needs no password.") from None
    return [[line.strip() for line in text.splitlines() if line.strip()] for text in texts], about


def _without_running_heads(pages: list[list[str]]) -> Iterator[str]:
    """They would add a mention a page, and cut the names that run on to the next page."""
    shapes = [[re.sub(r"\d+", "0", line) for line in page] for page in pages]
    in_margins = Counter(
        shape for page in shapes for shape in {*page[:_LINES_IN_MARGIN], *page[-_LINES_IN_MARGIN:]}
    )
    # Left and right pages may have different heads.
    running = {shape for shape, count in in_margins.items() if count >= max(3, len(pages) / 3)}
    for number, (page, page_shapes) in enumerate(zip(pages, shapes, strict=True)):
        for place, (line, shape) in enumerate(zip(page, page_shapes, strict=True)):
            is_in_margin = min(place, len(page) - 1 - place) < _LINES_IN_MARGIN
            # On top of the first page, the head of the later ones is often the title itself.
            is_title = number == 0 and place < _LINES_IN_MARGIN
            if is_title or not (is_in_margin and shape in running):
                yield line


def _mended(text: str) -> str:
    """Joins a word that the document also has whole. The linker tries the others with and without hyphen."""
    words = set(re.findall(r"\w+", text.lower()))
    return _BROKEN_WORD.sub(
        lambda match: match[1] + ("" if (match[1] + match[2]).lower() in words else "-\n"), text
    )
