"""Who runs a harvest, how fast it asks, and where its types come from."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from conceptary.variables import read_variables
from kb.errors import InputError

if TYPE_CHECKING:
    from indexer.sources.etiquette import Etiquette

WIKIDATA_ENDPOINT = "https://query.wikidata.org/sparql"

_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w|https?://\S|User:\S")


def etiquette(contact: str | None) -> "Etiquette":
    from indexer.sources.etiquette import Etiquette

    variables = _variables()
    return Etiquette(
        checked_contact(contact or known_contact()),
        **{name.removeprefix("harvest_"): value for name, value in variables.items() if "harvest_" in name},
    )


def known_contact() -> str:
    """From the environment, or as the user once answered."""
    path = _contact_file()
    return str(
        _variables().get("contact") or (path.read_text(encoding="utf-8") if path.exists() else "")
    ).strip()


def remember_contact(contact: str) -> Path:
    path = _contact_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(checked_contact(contact) + "\n", encoding="utf-8")
    return path


def checked_contact(contact: str) -> str:
    if contact and not _ADDRESS.search(contact):
        raise InputError(f"{contact!r} is no way to reach you. Give an e-mail address, a URL or User:Name.")
    return " ".join(contact.split())


def default_wikidata(wiki_url: str) -> str:
    """Only Wikipedia's titles go to Wikidata unasked: a wiki may be private, and a dump is for offline."""
    is_wikipedia = (urlsplit(wiki_url).hostname or "").endswith(".wikipedia.org")
    return str(_variables().get("wikidata") or (WIKIDATA_ENDPOINT if is_wikipedia else ""))


def _contact_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("conceptary", appauthor=False) / "contact.txt"


def _variables() -> dict[str, Any]:
    from pydantic import Field
    from pydantic_settings import BaseSettings, SettingsConfigDict

    class Variables(BaseSettings):
        model_config = SettingsConfigDict(env_prefix="CONCEPTARY_", env_ignore_empty=True)

        contact: str | None = None
        wikidata: str | None = None
        harvest_requests_per_minute: float | None = Field(None, ge=1, le=1e9)
        harvest_retry_seconds: float | None = Field(None, ge=0, le=60)
        harvest_timeout: float | None = Field(None, gt=0, le=3_600)

    return read_variables(Variables)
