"""What earlier volumes and boards have used, counting turns and flips as one."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from pcg.domains._pentominoes.assessment import Assessment
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import images
from pcg.domains._pentominoes.regions import Remainder
from pcg.domains._pentominoes.solutions import solutions_of


class Earlier(NamedTuple):
    challenges: Sequence[Challenge]  # of earlier volumes, and of this booklet's other boards
    remainders: Set[Remainder]  # theirs, and those of the worked examples
    graded: Counter[str]  # this booklet's puzzles so far


class Share(NamedTuple):
    """What one board gives to a booklet."""

    puzzles: list[Assessment]
    evaluations: int
    notes: list[str]


class PriorUse(NamedTuple):
    solutions: Counter[int]  # solution -> how many earlier puzzles have it
    puzzles: Set[Remainder]  # those of every board


def used_on(board: Challenge, earlier: Iterable[Challenge], remainders: Set[Remainder]) -> PriorUse:
    used = PriorUse(Counter(), remainders)
    turned = [image for puzzle in earlier if (image := _turned_to_fit(puzzle, board))]
    every = enumerate(solutions_of(board).tolist() if turned else [])
    number_of = {tuple(tiling): number for number, mirrors in every for tiling in mirrors}
    for puzzle in turned:
        found = tilings(puzzle).tolist()
        if len(found) == 1 and (number := number_of.get(tuple(found[0]))) is not None:
            used.solutions[number] += 1
    return used


def _turned_to_fit(puzzle: Challenge, board: Challenge) -> Challenge | None:
    for grid, shape in zip(images(puzzle.grid), images(puzzle.board), strict=True):
        if shape == board.grid:
            return Challenge(grid, puzzle.pieces)
    return None
