"""A puzzle as a format holds it."""

from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._puzzles.forms.clues import MAX_SIDE, Clues


class Entry(NamedTuple):
    type: str
    clues: Clues
    shape: tuple[int, int] = (0, 0)  # which a writer needs, as it may the solution
    solution: Any = None
    title: str | None = None
    author: str | None = None


def check_shape(rows: Any, columns: Any) -> None:
    if not all(type(side) is int and 0 < side <= MAX_SIDE for side in (rows, columns)):
        raise InputError(
            f"Its sides must be from 1 to {MAX_SIDE}, not {rows!r:.9} and {columns!r:.9}."
        )


def refuse_rest(entry: Entry, held: Any, name: str) -> None:
    """Refuse a puzzle that has any clue in a field that the format does not hold."""
    for field, value in entry.clues.items():
        if field not in held and has_clues(value):
            raise InputError(f"{name} cannot hold the {field} of a {entry.type}.")


def has_clues(value: Any) -> bool:
    return any(map(has_clues, value)) if isinstance(value, list) else value is not None


def text_or_none(value: Any) -> str | None:
    return (value.strip() or None) if isinstance(value, str) else None
