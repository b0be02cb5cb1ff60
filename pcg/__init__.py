"""Procedural content generation with UCG. The names in `__all__` are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from pcg._booklet import Booklet, booklet
    from pcg._errors import InputError, PcgError
    from pcg._puzzles import Puzzle, Solved, Step
    from pcg._render import render
    from pcg._solve import solve

__all__ = [
    "Booklet",
    "InputError",
    "PcgError",
    "Puzzle",
    "Solved",
    "Step",
    "booklet",
    "render",
    "solve",
]

# Imported on first use, so that `pcg --help` does not wait for Numba.
_HOMES = {
    "_booklet": ("Booklet", "booklet"),
    "_errors": ("InputError", "PcgError"),
    "_puzzles": ("Puzzle", "Solved", "Step"),
    "_render": ("render",),
    "_solve": ("solve",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(_import_module(f"pcg.{home}"), name)
    raise AttributeError(f"module 'pcg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
