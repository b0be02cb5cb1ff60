"""What a search aims at, and how near a solve comes. docs/search.md gives the scores."""

import math
from typing import NamedTuple

from pcg._puzzles.engine.tables import PARTS

_MERIT_SHARE = 0.5  # of a puzzle's quality; the rest is its path
_WAY_IN, _MIDDLE, _FEW = 0.15, 0.45, 3  # a share of the solve, another, and a count that is enough


class Aim(NamedTuple):
    """The ratings that are wanted, and the rungs between which the hardest technique must lie."""

    low: float
    high: float
    most_effort: float = math.inf
    floor: int = 0
    ceiling: int = 1 << 30
    most_chains: int = 1 << 30
    least_shown: float = 0.0  # of the clues that may be hidden
    fewest: int = 0  # of those, in number
    most: int = 1 << 30
    is_named: bool = False  # whether the user named the floor, which may then be rare
    merit_share: float = _MERIT_SHARE


class Path(NamedTuple):
    """How a solve went. A harder step is one above level 0."""

    rating: float
    top: int  # the highest rung
    efforts: list[float]  # in each part of the solve
    opening: float = 1.0  # the share that was solved before the first harder step
    crux_at: float = 0.0  # and before the first on the top rung
    harder: int = 0  # rounds
    variety: int = 0  # of their techniques

    @property
    def interest(self) -> float:
        """From 0 to 1: steady progress, a way in, a crux midway, more after it, and variety."""
        spread = sum(self.efforts) ** 2 / (sum(part * part for part in self.efforts) or 1)
        steadiness = max(0.0, spread - 1) / (PARTS - 1)
        if not self.harder:
            return steadiness
        way_in, middle = (
            min(1, self.opening / _WAY_IN),
            1 - abs(self.crux_at - _MIDDLE) / (1 - _MIDDLE),
        )
        more, variety = min(1, (self.harder - 1) / _FEW), min(1, self.variety / _FEW)
        return (steadiness + way_in + middle + more + variety) / 5


def broken_scores(clashes: int) -> tuple[float, float]:
    return 0.1 / (2 + clashes), 0.0


def unfinished_scores(progress: float) -> tuple[float, float]:
    return 0.1 + 0.6 * progress, 0.0


def solved_scores(aim: Aim, path: Path, merit: float) -> tuple[float, float]:
    if path.rating < aim.low or path.top < aim.floor:
        nearness = min(1.0, path.rating / aim.low) if aim.low else 1.0
        nearness *= min(1.0, (path.top + 1) / (aim.floor + 1))
        return 0.75 + 0.2 * nearness, (nearness + merit) / 4
    return 1.0, (1 + aim.merit_share * merit + (1 - aim.merit_share) * path.interest) / 2
