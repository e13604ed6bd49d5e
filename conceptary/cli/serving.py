"""The commands that serve a knowledge base."""

import threading
from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.api.serving import announce
from conceptary.building import build_starter
from conceptary.cli.options import At, Cluster, Device, KBPath
from conceptary.cli.output import say
from conceptary.cli.progress import shown_progress
from kb.folder import KBFolder

Host = Annotated[str, typer.Option(help="Any address but loopback needs CONCEPTARY_TOKEN or --public.")]
Port = Annotated[int, typer.Option(help="0 takes a free one.")]
Public = Annotated[bool, typer.Option("--public", help="Let in anyone who reaches the address.")]


def register(app: typer.Typer) -> None:
    for command in (serve, demo):
        app.command()(command)


def serve(
    kb: KBPath,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    public: Public = False,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="Where a proxy shows the server, as in https://example.org/kb.")
    ] = "",
    workers: Annotated[
        int | None, typer.Option(help="Processes. By default one a core, up to 8, and one with a GPU.")
    ] = None,
    queue: Annotated[int, typer.Option(help="How many requests of a kind may wait in a worker.")] = 192,
    access_log: Annotated[
        bool, typer.Option("--access-log", help="Log each request's route, status and time.")
    ] = False,
    fast: Annotated[
        bool, typer.Option("--fast", help="Link without the tagger and the search index.")
    ] = False,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
) -> None:
    """Serve the web pages and the HTTP API. CONCEPTARY_TOKEN sets a token that callers must give.

    Example: conceptary serve med --port 8080
    """
    conceptary.open(kb, at=at, elasticsearch=elasticsearch).serve(
        host,
        port,
        public=public,
        base_url=base_url,
        workers=workers,
        device=device,
        fast=fast,
        queue=queue,
        access_log=access_log,
    )


def demo(
    kb: Annotated[Path, typer.Argument(metavar="[KB]", help="The folder to build in.")] = Path("starter-kb"),
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    public: Public = False,
) -> None:
    """Build the small starter knowledge base, serve it, and open the browser.

    Example: conceptary demo
    """
    if KBFolder(kb).exists():
        say(f"{kb} already holds a knowledge base, so it is served as it is.")
    else:
        with shown_progress() as progress:
            build_starter(kb, progress)

    def show(url: str) -> None:
        import webbrowser

        announce(url)
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    conceptary.open(kb).serve(host, port, public=public, workers=1, on_listening=show)
