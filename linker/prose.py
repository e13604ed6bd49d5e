"""The part of a document that says what it is about."""

from collections.abc import Sequence

from linker.document import Section


def prose_of(text: str, sections: Sequence[Section]) -> str:
    """With blanks for the sections that are not linked, such as references, so that offsets stay."""
    for section in sections:
        if not section.linked:
            text = text[: section.start] + " " * len(text[section.start : section.end]) + text[section.end :]
    return text
