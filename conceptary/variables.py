"""Reads settings from the environment. An error names the variable."""

from typing import TYPE_CHECKING, Any

from kb.errors import InputError

if TYPE_CHECKING:
    from pydantic_settings import BaseSettings


def read_variables(variables: type["BaseSettings"]) -> dict[str, Any]:
    """Those that are set."""
    from pydantic import ValidationError

    try:
        return variables.model_validate({}).model_dump(exclude_none=True)
    except ValidationError as error:
        prefix = variables.model_config.get("env_prefix", "")
        problem = error.errors()[0]
        raise InputError(f"Correct {prefix}{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
