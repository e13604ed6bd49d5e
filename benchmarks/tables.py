"""Prints Markdown, each row as soon as it is known."""


def note(text: str) -> None:
    print(f"\n{text}", flush=True)


def header(*columns: str, labels: int = 1) -> None:
    """The first `labels` columns hold words. The rest hold figures, and are set to the right."""
    print()
    row(*columns)
    print("|" + "---|" * labels + "---:|" * (len(columns) - labels))


def row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)


def shares(*values: float) -> list[str]:
    return [f"{value:.3f}" for value in values]
