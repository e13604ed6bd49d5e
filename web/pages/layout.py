"""What every page has: the navigation, and the functions that templates call."""

import re
import zlib
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from flask import Flask, request, url_for
from jinja2 import StrictUndefined

from kb.sharing.attribution import licence_of
from web.pages.kinds import kind_of, kind_of_type
from web.pages.schemes import identifier_url, scheme_name
from web.service import generation, record_of

NAVIGATION = {
    "Search": "search.page",
    "Browse": "browse.types",
    "Link": "link.page",
    "Topics": "topics_page.page",
    "Coreference": "coref.page",
    "Corpus": "corpus.page",
    "API": "reference.page",
}

_STATIC = Path(__file__).parents[1] / "static"
_YEAR = 365 * 24 * 3600


def install(app: Flask) -> None:
    # An asset's address changes with its content, so a browser may keep it.
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        navigation=NAVIGATION,
        asset=asset,
        generation=generation,
        licence_of=licence_of,
        concept_url=concept_url,
        changed_url=changed_url,
        record_of=record_of,
        kind_of=kind_of,
        kind_of_type=kind_of_type,
        identifier_url=identifier_url,
    )
    app.jinja_env.filters.update(
        number="{:,}".format,
        percent="{:.0%}".format,
        scheme=scheme_name,
        web_url=lambda url: url if re.match("https?://", url or "") else None,
    )


def asset(name: str) -> str:
    return url_for("static", filename=name, v=_checksum(name))


@cache
def _checksum(name: str) -> str:
    return f"{zlib.crc32((_STATIC / name).read_bytes()):08x}"


def concept_url(id_: str) -> str:
    """A browser would fold the dots of a title such as "A/../B", unless its slashes are escaped."""
    has_dots = {".", ".."} & set(id_.split("/"))
    return f"{request.script_root}/concepts/{quote(id_, safe=':(),' if has_dots else ':(),/')}"


def changed_url(
    *, add: tuple[str, str] | None = None, drop: tuple[str, str] | None = None, **new: object
) -> str:
    """This page's address with other parameters, back on its first page unless `page` is given."""
    replaced = {"page", *new}
    pairs = [pair for pair in request.args.items(multi=True) if pair[1] and pair[0] not in replaced]
    pairs = [pair for pair in pairs if pair not in (add, drop)] + ([add] if add else [])
    query = urlencode([*pairs, *((name, value) for name, value in new.items() if value)])
    return request.script_root + quote(request.path) + (f"?{query}" if query else "")
