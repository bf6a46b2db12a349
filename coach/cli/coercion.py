"""Turning option text into numbers and choices, with our own errors."""

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import typer
from typer.core import TyperArgument, TyperOption

from coach.errors import CoachError, quoted, suggestion

_LONGEST_TIME_LIMIT = 3600


def whole(least: int | None = 1) -> Callable[..., int | None]:
    def convert(option: typer.CallbackParam, value: object) -> int | None:
        if value is None:
            return None
        if re.fullmatch(r"-?\d{1,40}", str(value)) and (least is None or int(str(value)) >= least):
            return int(str(value))
        remedy = "Give a whole number" + ("." if least is None else f", {least} or more.")
        raise _refused(option, value, remedy)

    return convert


def seconds(option: typer.CallbackParam, value: object) -> float | None:
    if value is None:
        return None
    if re.fullmatch(r"\d*\.?\d+", str(value)) and 0 < float(str(value)) <= _LONGEST_TIME_LIMIT:
        return float(str(value))
    raise _refused(option, value, f"Give seconds, above 0 and up to {_LONGEST_TIME_LIMIT}.")


def one_of(*choices: str) -> Callable[..., str | None]:
    def convert(option: typer.CallbackParam, value: str | None) -> str | None:
        if value is None or value.lower() in choices:
            return value and value.lower()
        raise _refused(option, value, suggestion(value, choices))

    return convert


def _refused(option: typer.CallbackParam, value: object, remedy: str) -> CoachError:
    return CoachError(f"{option.opts[0]} cannot be {quoted(str(value))}.", remedy)


def skip_typers_conversion() -> None:
    """It imports pydantic, which would be over a quarter of our start-up time.

    So every parameter is text, a flag, or has a callback from this module. Should typer drop the
    method replaced here, it converts as usual, and the callbacks accept that too.
    """
    as_typed = SimpleNamespace(coerce=lambda value, **_: value)
    parameter: Any
    for parameter in (TyperArgument, TyperOption):
        parameter.get_runtime_param = lambda _: as_typed
