"""Who gets in, and what a browser may do with a reply."""

import hmac

from flask import Response, g, request

from web.problems import RequestError
from web.service import service
from web.settings import HOSTS_VARIABLE

PROBES = ("/healthz", "/readyz")
"""An orchestrator asks these by any address and without a token. They tell nothing of the content."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors "
)


def admit() -> None:
    settings = service().settings
    if request.path in PROBES:
        return
    if not settings.allows_host(request.headers.get("Host", "")):
        detail = f"The server does not go by this name. Use localhost, or add the name to {HOSTS_VARIABLE}."
        raise RequestError(detail, "Host")
    # A browser sends its preflight without credentials.
    if settings.token and request.method != "OPTIONS":
        login = request.authorization
        given = (login and (login.token or login.password)) or ""
        if not hmac.compare_digest(given.encode(), settings.token.encode()):
            detail = "Send the token as 'Authorization: Bearer TOKEN', or as the password of any user name."
            raise RequestError(detail, "Authorization", 401)
    g.admitted = True


def protect(reply: Response) -> Response:
    settings, headers = service().settings, reply.headers
    headers["Content-Security-Policy"] = _POLICY + (_framers() if "framed" in g else "'none'")
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"
    if "generation" in g:
        headers["Conceptary-Generation"] = g.generation.entry.name
    if settings.allows_any_origin:
        allowed = "*"
    else:
        reply.vary.add("Origin")
        allowed = request.origin if request.origin and settings.allows_origin(request.origin) else ""
    if allowed:
        headers["Access-Control-Allow-Origin"] = allowed
        if request.method == "OPTIONS":
            headers["Access-Control-Allow-Methods"] = "GET, POST"
            headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, X-Requested-With"
    return reply


def _framers() -> str:
    settings = service().settings
    if settings.allows_any_origin:
        return "*"
    return " ".join(["http://127.0.0.1:*", "http://localhost:*", *settings.allowed_origins])
