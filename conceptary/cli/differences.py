"""Prints what changed between two generations."""

from conceptary.cli.output import print_json, print_table, say, wants_table
from kb.difference import Difference

_MOST_LISTED = 20


def print_difference(difference: Difference, as_json: bool, in_full: bool = False) -> None:
    """A line a concept. A terminal gets the first few of each kind, unless `in_full`."""
    kinds: dict[str, list[dict[str, object]]] = {
        "added": [{"id": id_} for id_ in difference.added],
        "removed": [{"id": id_} for id_ in difference.removed],
        "moved": [{"id": move.new, "from": move.old} for move in difference.moved],
        "changed": [{"id": change.id, "parts": change.parts} for change in difference.changed],
    }
    if not wants_table(as_json):
        print_json(*({"change": kind, **line} for kind, lines in kinds.items() for line in lines))
    elif difference:
        rows: list[tuple[object, ...]] = []
        for kind, lines in kinds.items():
            shown = lines if in_full else lines[:_MOST_LISTED]
            rows += [(kind, line["id"], _detail(line)) for line in shown]
            if len(lines) > len(shown):
                rows.append((kind, f"and {len(lines) - len(shown):,} more", "see diff --all"))
        print_table(["Change", "Concept", ""], rows)
    say(", ".join(f"{len(lines):,} {kind}" for kind, lines in kinds.items()))


def _detail(line: dict[str, object]) -> str:
    if isinstance(parts := line.get("parts"), list):
        return ", ".join(parts)
    return f"from {line['from']}" if "from" in line else ""
