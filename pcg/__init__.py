"""Procedural content generation with UCG. The names in `__all__` are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from pcg._booklet import booklet
    from pcg._census import Census, census
    from pcg._check import Finding, check
    from pcg._compare import compare
    from pcg._edition import Booklet
    from pcg._environment import environment
    from pcg._errors import InputError, PcgError
    from pcg._evolve import Evolution, evolve
    from pcg._experiments.comparison import Comparison
    from pcg._experiments.standings import Tournament
    from pcg._layout import layout
    from pcg._levels.pack import Pack, levels
    from pcg._match import Match, play
    from pcg._move import Choice, move
    from pcg._paper import paper
    from pcg._population import Member, Population
    from pcg._puzzles import Puzzle, Solved, Step
    from pcg._render import render
    from pcg._replay import Replay, replay
    from pcg._search import Interrupted, Run, SearchError, load_run, search
    from pcg._solve import solve
    from pcg._space import Dependent, Space
    from pcg._tournament import tournament

__all__ = [
    "Booklet",
    "Census",
    "Choice",
    "Comparison",
    "Dependent",
    "Evolution",
    "Finding",
    "InputError",
    "Interrupted",
    "Match",
    "Member",
    "Pack",
    "PcgError",
    "Population",
    "Puzzle",
    "Replay",
    "Run",
    "SearchError",
    "Solved",
    "Space",
    "Step",
    "Tournament",
    "booklet",
    "census",
    "check",
    "compare",
    "environment",
    "evolve",
    "layout",
    "levels",
    "load_run",
    "move",
    "paper",
    "play",
    "render",
    "replay",
    "search",
    "solve",
    "tournament",
]

# Imported on first use, so that `pcg --help` does not wait for Numba.
_HOMES = {
    "_booklet": ("booklet",),
    "_census": ("Census", "census"),
    "_check": ("Finding", "check"),
    "_compare": ("compare",),
    "_edition": ("Booklet",),
    "_environment": ("environment",),
    "_errors": ("InputError", "PcgError"),
    "_experiments.comparison": ("Comparison",),
    "_evolve": ("Evolution", "evolve"),
    "_experiments.standings": ("Tournament",),
    "_tournament": ("tournament",),
    "_layout": ("layout",),
    "_levels.pack": ("Pack", "levels"),
    "_match": ("Match", "play"),
    "_move": ("Choice", "move"),
    "_paper": ("paper",),
    "_population": ("Member", "Population"),
    "_puzzles": ("Puzzle", "Solved", "Step"),
    "_render": ("render",),
    "_replay": ("Replay", "replay"),
    "_search": ("Interrupted", "Run", "SearchError", "load_run", "search"),
    "_solve": ("solve",),
    "_space": ("Dependent", "Space"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(_import_module(f"pcg.{home}"), name)
    raise AttributeError(f"module 'pcg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
