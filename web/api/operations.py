"""Declares an operation once, for both its route and the OpenAPI document."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, get_type_hints

import msgspec
from flask import Blueprint, Response, request

from web.replies import json_reply
from web.requests import parameters

View = Callable[..., object]


class NoParameters(msgspec.Struct):
    pass


@dataclass(frozen=True)
class Operation:
    method: str
    query: type
    replies: Mapping[str, Any]
    """The type of a reply, by media type."""
    bodies: Mapping[str, Any] = field(default_factory=dict)
    example: object = None
    """A JSON body."""
    refusals: Sequence[int] = ()
    """Its statuses beside those of every operation."""


def operation(
    blueprint: Blueprint,
    rule: str,
    *,
    replies: Mapping[str, Any] | None = None,
    bodies: Mapping[str, Any] | None = None,
    example: object = None,
    refusals: Sequence[int] = (),
) -> Callable[[View], View]:
    """A POST if it has `bodies`, or else a GET.

    The view's docstring describes it, its argument `query` is a struct of the parameters, and what it returns
    is sent as JSON. One that returns a Response gives `replies`.
    """

    def declare(view: View) -> View:
        hints = get_type_hints(view)
        declared = Operation(
            "POST" if bodies else "GET",
            hints.get("query", NoParameters),
            replies or {"application/json": hints["return"]},
            bodies or {},
            example,
            refusals,
        )

        @wraps(view)
        def answer(**path: str) -> Response:
            query: object = parameters(declared.query, request.args)
            result = view(**path, **({"query": query} if "query" in hints else {}))
            return result if isinstance(result, Response) else json_reply(result)

        answer.operation = declared  # type: ignore[attr-defined]
        blueprint.add_url_rule(rule, view_func=answer, methods=[declared.method])
        return view

    return declare
