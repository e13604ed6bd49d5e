"""Libraries that only some users need."""

from importlib.util import find_spec

from kb.errors import InputError


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise InputError(f'{purpose} needs {module}. In Conceptary\'s folder, run: pip install ".[{extra}]"')
