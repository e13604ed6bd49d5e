"""The app factory."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from flask import Flask
from werkzeug.routing import PathConverter

from kb.live import LiveKB
from web import guard, problems
from web.admission import Admission
from web.limits import LIMITS
from web.pages import layout
from web.service import Service
from web.settings import ServerSettings

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

# Each module has a `blueprint`. The API's reference lists operations in this order.
_BLUEPRINT_MODULES = (
    "api.linking",
    "api.topics",
    "api.coreference",
    "api.corpora",
    "api.looking_up",
    "api.browsing",
    "api.status",
    "api.openapi",
    "pages.home",
    "pages.search",
    "pages.concept",
    "pages.browse",
    "pages.link",
    "pages.topics",
    "pages.coref",
    "pages.corpus",
    "pages.reference",
    "protocols.spotlight.routes",
    "protocols.nif",
    "protocols.reconciliation",
)
# Imported here, before any fork, so that the workers share the code.
_BLUEPRINTS = [import_module(f"web.{module}").blueprint for module in _BLUEPRINT_MODULES]


class _Name(PathConverter):
    """A title or an IRI: it may have slashes anywhere."""

    regex = ".+"
    part_isolating = False


def create_app(live: LiveKB, settings: ServerSettings) -> Flask:
    app = Flask("web")
    # One byte over, because a body of unknown length is cut here without a word.
    app.config.update(MAX_CONTENT_LENGTH=LIMITS.body_bytes + 1, MAX_FORM_MEMORY_SIZE=LIMITS.body_bytes)
    app.url_map.merge_slashes = False
    app.url_map.converters["name"] = _Name
    app.extensions["conceptary"] = service = Service(live, settings)
    admission = Admission(settings.queue, service.metrics)

    for step in (service.metrics.start, guard.admit, admission.enter):
        app.before_request(step)
    app.after_request(service.metrics.finish)
    app.after_request(guard.protect)
    app.teardown_request(admission.leave)
    app.register_error_handler(Exception, problems.reply_to)
    layout.install(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    if settings.prefix:
        app.wsgi_app = _mounted(app.wsgi_app, settings.prefix)  # type: ignore[method-assign,assignment]
    return app


def _mounted(app: "WSGIApplication", prefix: str) -> "WSGIApplication":
    """Serves under a proxy's path prefix, whether or not the proxy takes it off."""

    def under_prefix(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix) or "/"
        return app(environ | {"SCRIPT_NAME": prefix, "PATH_INFO": path}, start_response)

    return under_prefix
