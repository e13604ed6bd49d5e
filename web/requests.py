"""Reads a request's parameters and body into typed values. An error names the field."""

import re
from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from flask import request
from werkzeug.datastructures import MultiDict

from kb.suggestions import did_you_mean
from web.problems import RequestError

Shape = TypeVar("Shape")

_CHARSETS = ("utf-8", "utf8", "us-ascii", "iso-8859-1", "windows-1252", "utf-16")
_PLACE = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)
_NAMED_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)


def parameters(shape: type[Shape], given: MultiDict[str, str], *, strict: bool = True) -> Shape:
    """With `strict`, an unknown parameter is an error: a misspelt filter must not widen the result."""
    repeatable = _repeatable(cast(Hashable, shape))
    values: dict[str, object] = {}
    for name, all_given in given.lists():
        if name not in repeatable:
            if strict:
                known = f" The parameters are: {', '.join(repeatable) or 'none'}."
                advice = did_you_mean(name[:100], repeatable) or known
                raise RequestError(f"There is no parameter {name!r}.{advice}", name)
        elif repeatable[name]:
            values[name] = all_given if strict else [value for value in all_given if value.strip()]
        elif len(all_given) > 1 and strict:
            raise RequestError(f"Give {name} once.", name)
        elif all_given[-1] or strict:
            values[name] = all_given[-1]
    asked = converted(values, shape, strict=False)
    # msgspec reads the word "null" as no value.
    if nulled := next((name for name in values if getattr(asked, name) is None), None):
        raise RequestError(f"Give {nulled} a value, or leave it out.", nulled)
    return asked


def form_parameters(shape: type[Shape]) -> Shape:
    """From the query string and a form alike. Browsers and foreign clients send more than is read."""
    return parameters(shape, request.values, strict=False)


@cache
def _repeatable(shape: Any) -> Mapping[str, bool]:
    info = msgspec.inspect.type_info(shape)
    assert isinstance(info, msgspec.inspect.StructType)
    return {
        field.encode_name: isinstance(getattr(field.type, "type", field.type), msgspec.inspect.ListType)
        for field in info.fields
    }


def converted(value: object, shape: type[Shape], *, within: str = "", strict: bool = True) -> Shape:
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        complaint, place = _PLACE.fullmatch(str(error)).groups("")  # type: ignore[union-attr]
    named = _NAMED_FIELD.fullmatch(complaint)
    field = ".".join(filter(None, [within, place, named and named[2]])).replace(".[", "[") or "body"
    if not named:
        raise RequestError(f"Correct {field}: {complaint.replace('`', '')}.", field)
    if named[1] == "missing required":
        raise RequestError(f"Give {field}: it is required.", field)
    raise RequestError(f"There is no field {field}. The API's reference lists them all.", field)


def parsed_json(data: bytes | str, field: str = "body") -> Any:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = error if isinstance(error, msgspec.DecodeError) else "it is not UTF-8, or nested too deeply"
        raise RequestError(f"Correct {field}: {cause}.", field) from None


def body_text() -> str:
    charset = request.mimetype_params.get("charset", "utf-8").lower()
    if charset not in _CHARSETS:
        raise RequestError(f"The charset {charset!r} is not read here. Send UTF-8.", "Content-Type", 415)
    try:
        return request.get_data().decode(charset)
    except UnicodeError:
        detail = f"The body is not in {charset}. Name its charset in Content-Type, or send UTF-8."
        raise RequestError(detail, "body") from None
