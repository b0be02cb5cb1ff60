"""The errors that pcg raises on purpose. Each message names the cause and the fix."""

import sys
import traceback
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path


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


def number_within(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be a number from {least:g} to {most:,g}, not {value!r}.")


class BadAnswerError(Exception):
    """A user's function returned something that it must not. The message starts "returned"."""


def is_ours(file: str) -> bool:
    """Whether a source file is part of pcg. In a checkout, three of its packages lie beside it."""
    names = ("pcg", "pcg.cli", "pcg.domains", "pcg.searchers")
    folders = (
        folder for name in names for folder in getattr(sys.modules.get(name), "__path__", ())
    )
    return any(map(Path(file).is_relative_to, folders))


def describe(error: BaseException) -> str:
    """Describe an exception from a user's code in one line, with its file and line number."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not is_ours(frame.filename)]
    place = f" ({Path(outside[0].filename).name}, line {outside[0].lineno})" if outside else ""
    return f"{type(error).__name__}: {error}{place}"


@contextmanager
def user_errors(action: str) -> Iterator[None]:
    """Turn whatever a user's code raises into an InputError that says what it was doing."""
    try:
        yield
    except PcgError:
        raise
    except Exception as error:
        raise InputError(f"{action} failed with {describe(error)}.") from error


def what_it_did(errors: Sequence[BaseException]) -> str:
    """Describe a plugin's first error, as in "raised KeyError: 3 (mine.py, line 9)"."""
    if not errors:
        return "was cut short"
    error = errors[0]
    return str(error) if isinstance(error, BadAnswerError) else f"raised {describe(error)}"
