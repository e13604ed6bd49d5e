"""The options that the benchmarks share."""

import argparse
from pathlib import Path


def existing(text: str) -> Path:
    if not (path := Path(text)).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return path.resolve()


def parser_for(description: str | None, *, kb: bool = True, quick: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=existing, required=True, help="the folder of public data")
    if kb:
        parser.add_argument("--kb", type=existing, required=True, help="built from medwiki; it is only read")
    if quick:
        parser.add_argument("--quick", action="store_true", help="tiny inputs, only to see that it runs")
    return parser
