"""Writes a call as a curl command."""

import json
import shlex
from collections.abc import Sequence

from web.service import service
from web.settings import TOKEN_VARIABLE

LONGEST_TEXT = 4_000
"""A longer one is shown as a file."""


def curl(url: str, *options: tuple[str, str], body: object = None) -> str:
    """`body` is sent as JSON. The token is named by its variable, never shown."""
    if body:
        options += (("-H", "Content-Type: application/json"), ("-d", json.dumps(body, ensure_ascii=False)))
    login = [f'-H "Authorization: Bearer ${TOKEN_VARIABLE}"'] if service().settings.token else []
    return " \\\n  ".join([shlex.join(["curl", url]), *login, *map(shlex.join, options)])


def curl_with_files(url: str, names: Sequence[str]) -> str:
    return curl(url, *(("-F", f"file=@{json.dumps(name, ensure_ascii=False)}") for name in names))
