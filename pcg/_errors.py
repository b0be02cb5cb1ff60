"""The errors that pcg raises on purpose. Each message names the cause and the fix."""

from collections.abc import Collection
from difflib import get_close_matches


class PcgError(Exception):
    """The job could not be done. The command line exits with 1."""


class InputError(PcgError, ValueError):
    """An argument or a file is wrong. The command line exits with 2."""


def one_of(what: str, name: str, known: Collection[str]) -> str:
    """Return the known name that `name` spells, in any letter case."""
    spelling = str(name).strip().lower()
    if spelling in known:
        return spelling
    guess = "".join(f"Did you mean {near!r}? " for near in get_close_matches(spelling, known, 1))
    raise InputError(f"Unknown {what} {name!r}. {guess}Choose from: {', '.join(known)}.")


def whole_number(what: str, value: int, least: int, most: int) -> int:
    """Return `value` if it is an integer from `least` to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)
