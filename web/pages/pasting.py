"""What the pages that take pasted text or files have in common."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import request

from web import uploads
from web.problems import RequestError
from web.requests import form_parameters
from web.uploads import Uploads


class PastingForm(msgspec.Struct):
    text: str = ""
    example: bool = False

    @property
    def paragraphs(self) -> list[str]:
        return [text.strip() for text in re.split(r"\n\s*\n", self.text) if text.strip()]


Form = TypeVar("Form", bound=PastingForm)


def text_only(shape: type[Form]) -> Form:
    """What the page falls back on, so that a wrong option does not cost the user the text."""
    return shape(text=request.values.get("text", ""))


def submitted(shape: type[Form], example: Callable[[], str]) -> tuple[Form, Uploads]:
    form, sent = form_parameters(shape), uploads.in_form()
    # A browser sends each line end as two characters, which would shift all offsets.
    form.text = example() if form.example else form.text.replace("\r\n", "\n")
    return form, sent


def has_input(form: PastingForm, sent: Uploads, verb: str) -> bool:
    """False for the empty page; an empty form that was sent is an error."""
    if sent.files or form.text.strip():
        return True
    if request.method == "POST":
        raise RequestError(f"There is nothing to {verb} yet. Paste some text, or choose files.", "text")
    return False
