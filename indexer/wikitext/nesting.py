"""Finds the outermost of nested constructs in one pass, however badly they are balanced."""

import re
from collections.abc import Callable


def outermost_spans(text: str, delimiters: re.Pattern[str]) -> list[tuple[int, int]]:
    """`delimiters` has the groups `open` and `close`, and may have `whole` for a construct without nesting.

    A delimiter without a partner is passed over.
    """
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for delimiter in delimiters.finditer(text):
        role = delimiter.lastgroup
        if role == "whole":
            spans.append(delimiter.span())
        elif role == "open":
            opened.append(delimiter.start())
        elif role == "close" and opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, delimiter.end()))
    return spans


def replace_outermost(text: str, delimiters: re.Pattern[str], replacement: Callable[[str], str]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in outermost_spans(text, delimiters):
        pieces += text[position:start], replacement(text[start:end])
        position = end
    pieces.append(text[position:])
    return "".join(pieces)
