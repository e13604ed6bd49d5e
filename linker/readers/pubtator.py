"""PubTator: `id|t|title`, `id|a|abstract`, then a tab-separated line for each mention or relation."""

import re
from collections.abc import Iterator

from kb.errors import InputError
from linker.document import Document, Section
from linker.readers.records import AnnotatedDocument, Record, annotation
from linker.readers.source import Source, decoded

TITLE_LINE = re.compile(r"([^|\t\n]+)\|t\|")
_TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)", re.DOTALL)
_MENTION_LINE = re.compile(r"[^\t]+\t(\d+)\t(\d+)\t[^\t]*\t([^\t]*)\t?([^\t]*)")
_PART_NAMES = {"t": "title", "a": "abstract"}


def read(source: Source) -> Iterator[Record]:
    for first, lines in source.paragraphs(TITLE_LINE):
        number = first
        try:
            opening = TITLE_LINE.match(lines[0])
            if not opening:
                raise InputError("A PubTator record begins with a line like `123|t|The title`. Add it.")
            parts, sections, mentions = list[str](), list[Section](), []
            for place, line in enumerate(lines):
                number = first + place
                if (part := _TEXT_LINE.fullmatch(decoded(line))) and part[1] == opening[1]:
                    start = sum(len(text) + 1 for text in parts)
                    parts.append(part[3])
                    if part[3]:
                        sections.append(Section(start, start + len(part[3]), _PART_NAMES[part[2]]))
                elif line.strip() and not line.startswith(opening[1] + "\t"):
                    raise InputError(f"This is no line of the PubTator record {opening[1]}. Correct it.")
                elif source.options.annotations and (found := _MENTION_LINE.match(line)):
                    start, end = int(found[1]), int(found[2])
                    mentions.append(annotation(" ".join(parts), start, end, found[3], [found[4]]))
            text = " ".join(parts if parts[-1] else parts[:-1])
            yield AnnotatedDocument(Document(text, opening[1].strip(), sections=sections), mentions)
        except InputError as error:
            yield source.bad(number, error)
