"""Turns every failure into problem details (RFC 9457), a page or a line, and logs it without users' text."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import msgspec
from flask import Response, g, render_template, request
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from kb.errors import ConceptaryError, EngineError, InputError, ModelError, NotFoundError
from web.limits import LIMITS

PROBLEM_JSON = "application/problem+json"
_LONGEST_DETAIL = 600
_log = logging.getLogger("conceptary")


class Problem(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a request failed. `field` names the parameter or the part of the body that is at fault."""

    type: str
    title: str
    status: int
    detail: str
    field: str | None = None


class RequestError(InputError):
    def __init__(self, detail: str, field: str | None = None, status: int = 400) -> None:
        super().__init__(detail)
        self.field = field
        self.status = status


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Lays bad input that the block meets at this field's door."""
    try:
        yield
    except RequestError:
        raise
    except InputError as error:
        raise RequestError(str(error), field) from None


def too_large() -> RequestError:
    detail = f"A request's body may have {LIMITS.body_bytes:,} bytes at most. Send it in smaller parts."
    return RequestError(detail, "body", 413)


def problem_of(error: Exception) -> Problem:
    field = None
    match too_large() if isinstance(error, RequestEntityTooLarge) else error:
        case RequestError() as refused:
            status, detail, field = refused.status, str(refused), refused.field
        case InputError():
            status, detail = 400, str(error)
        case NotFoundError():
            status, detail = 404, str(error)
        case NotFound():
            status, detail = 404, "There is nothing at this address."
        case HTTPException() as failed:
            status, detail = failed.code or 500, failed.description or ""
        case _:
            log_failure(error)
            status, detail = _of_failure(error)
    if len(detail) > _LONGEST_DETAIL:
        detail = f"{detail[: _LONGEST_DETAIL // 2]} … {detail[-_LONGEST_DETAIL // 2 :]}"
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, field)


def _of_failure(error: Exception) -> tuple[int, str]:
    """The errors' own words name the server's folders and cluster, so those go only to the log."""
    if isinstance(error, EngineError):
        return (
            503,
            "The search engine is unavailable. Try again shortly; concepts and fast linking need none.",
        )
    if isinstance(error, ModelError):
        return 503, "The tagger is unavailable; the server's log says why. Fast linking needs none."
    if isinstance(error, ConceptaryError):
        return 503, "The knowledge base is unavailable; the server's log says why."
    return 500, "The server failed; its log says where."


def log_failure(error: Exception) -> None:
    """An exception's message, or a cluster's reason in brackets, may quote a document."""
    if isinstance(error, ConceptaryError):
        _log.error("%s", re.sub(r"(?s) \(.*\)", "", str(error)) if isinstance(error, EngineError) else error)
    else:
        _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def reply_to(error: Exception) -> Response:
    problem = problem_of(error)
    is_api = request.path.startswith(("/api/", "/reconcile"))
    if request.path.startswith("/rest/"):
        reply = Response(problem.detail + "\n", mimetype="text/plain")
    elif not is_api and "admitted" in g and "text/html" in request.accept_mimetypes.values():
        reply = Response(render_template("error.html", problem=problem))
    else:
        reply = Response(msgspec.json.encode(problem), mimetype=PROBLEM_JSON)
    reply.status_code = problem.status
    if problem.status in (429, 503):
        reply.headers["Retry-After"] = "1"
    elif problem.status == 401:
        reply.headers.add("WWW-Authenticate", 'Basic realm="Conceptary"')
        reply.headers.add("WWW-Authenticate", 'Bearer realm="Conceptary"')
    elif methods := getattr(error, "valid_methods", None):
        reply.headers["Allow"] = ", ".join(sorted(methods))
    return reply
