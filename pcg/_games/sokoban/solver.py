"""Solves a level exactly, and rates it.

The best solution has the fewest pushes. Of those it has the least effort, then the fewest moves.
"""

from dataclasses import dataclass, replace

import numpy as np

from pcg._games.sokoban import astar, matching
from pcg._games.sokoban.level import CRATES, GOALS, PLAYERS, STEPS, Level
from pcg._games.sokoban.rating import figures_of, goal_distance, grade_of
from pcg._kernels.bits import Integers, flip_bit, words_for
from pcg._kernels.genome_set import genome_set

MAX_CRATES, MAX_FLOOR, MAX_POSITIONS = 32, 500, 4_000_000

_FIRST_POSITIONS = 50_000  # most levels need no more, and large tables take time to clear
_TIE_POSITIONS = 1_000_000  # for choosing among the solutions with the fewest pushes
_STRIDE = 5000  # expansions between chances for Ctrl-C, which compiled code ignores

_Push = tuple[int, int]  # a crate's cell, and a direction


@dataclass(frozen=True, kw_only=True)
class SokobanSolved:
    """What `solve` found for a Sokoban level. Without a solution, its figures are None."""

    title: str
    grid: list[str]
    solvable: bool | None  # None if the level is past the solver's limits
    reason: str | None = None  # why there is no solution, as a sentence
    solution: str | None = None  # `lurd`, with a capital for each push
    pushes: int | None = None
    moves: int | None = None
    runs: int | None = None
    switches: int | None = None
    detours: int | None = None
    rating: float | None = None
    difficulty: str | None = None
    is_simplest: bool | None = None  # if false, one with as few pushes may have a lower rating


def solved(level: Level) -> SokobanSolved:
    unsolved = SokobanSolved(
        title=level.title, grid=[r.rstrip() for r in level.rows], solvable=None
    )
    inside, crates = level.inside(), level.cells(CRATES)
    if (crates ^ level.cells(GOALS)) - inside:
        return replace(unsolved, solvable=False, reason="A crate or a goal is walled off.")
    if len(inside) > MAX_FLOOR or len(crates & inside) > MAX_CRATES:
        limits = f"The solver takes up to {MAX_CRATES} crates and {MAX_FLOOR} cells of floor."
        return replace(unsolved, reason=limits)
    solution, is_simplest = "", True
    if crates != level.cells(GOALS):
        solver = _Solver(level)
        fewest = solver.search(0, MAX_POSITIONS)
        if fewest == astar.FULL:
            return replace(unsolved, reason=f"The solver stops at {MAX_POSITIONS:,} positions.")
        if isinstance(fewest, int):
            reason = "No order of pushes puts every crate on a goal."
            return replace(unsolved, solvable=False, reason=reason)
        simplest = solver.search(len(fewest), _TIE_POSITIONS)
        is_simplest = isinstance(simplest, list)
        solution = solver.moves_of(simplest if isinstance(simplest, list) else fewest)
    figures = figures_of(level, solution)
    return replace(
        unsolved,
        solvable=True,
        solution=solution,
        moves=len(solution),
        rating=figures.rating,
        difficulty=grade_of(figures.rating),
        is_simplest=is_simplest,
        **figures._asdict(),
    )


def is_lost(level: Level) -> bool:
    """Whether a short search proves that an unfinished level has no solution."""
    return _Solver(level).search(0, _FIRST_POSITIONS) == astar.UNSOLVABLE


class _Solver:
    """The tables of one level, in which floor cells are numbered from 1."""

    def __init__(self, level: Level) -> None:
        numbers = {cell: number for number, cell in enumerate(sorted(level.inside()), 1)}
        self._beside = [[0] * 4] + [
            [numbers.get((row + down, column + across), 0) for down, across in STEPS.values()]
            for row, column in numbers
        ]
        [self._player], self._crates, goals = (
            sorted(numbers[cell] for cell in level.cells(marks) if cell in numbers)
            for marks in (PLAYERS, CRATES, GOALS)
        )
        pushes, goal_cells = np.array([self._pushes_to(g) for g in goals]), level.cells(GOALS)
        self._board = astar.Board(
            np.array(self._beside, np.int64),
            np.vstack([pushes.min(axis=0), pushes]).T.copy(),
            np.array([0, *(goal_distance(cell, goal_cells) for cell in numbers)], np.int64),
        )

    def search(self, fewest: int, limit: int) -> list[_Push] | int:
        """A solution's pushes, or else the kernel's answer. `fewest` is as in `astar.Search`."""
        for capacity in sorted({_FIRST_POSITIONS, limit}):
            search = self._new_search(fewest, capacity)
            while (answer := astar.advance(search, _STRIDE)) == astar.SEARCHING:
                pass
            if answer != astar.FULL:
                break
        pushes = []
        while answer > 0:
            answer, *push = search.nodes[["parent", "player", "direction"]][answer].tolist()
            pushes.append((push[0], push[1]))
        return pushes[::-1] or answer

    def moves_of(self, pushes: list[_Push]) -> str:
        """The pushes as `lurd`, with a shortest walk before each."""
        player, crates, moves = self._player, set(self._crates), []
        for source, direction in pushes:
            walks, reached = {player: ""}, [player]
            for cell in reached:
                for letter, other in zip(STEPS, self._beside[cell], strict=True):
                    if other and other not in crates and other not in walks:
                        walks[other] = walks[cell] + letter
                        reached.append(other)
            moves += [walks[self._beside[source][direction ^ 2]], "LURD"[direction]]
            player, crates = source, crates ^ {source, self._beside[source][direction]}
        return "".join(moves)

    def _pushes_to(self, goal: int) -> Integers:
        """The pushes that a lone crate needs from each cell, if the player could go anywhere."""
        pushes, reached = np.full(len(self._beside), matching.UNREACHABLE, np.int64), [goal]
        pushes[goal] = 0
        for cell in reached:
            for direction, source in enumerate(self._beside[cell]):
                if self._beside[source][direction] and pushes[source] == matching.UNREACHABLE:
                    pushes[source] = pushes[cell] + 1
                    reached.append(source)
        return pushes

    def _new_search(self, fewest: int, capacity: int) -> astar.Search:
        cells, count = len(self._beside), len(self._crates) + 1
        words = words_for(cells) + 1
        search = astar.Search(
            board=self._board,
            fewest=fewest,
            positions=genome_set(capacity, capacity, words),
            nodes=np.zeros(capacity, astar.NODE),
            heap=np.zeros((capacity, 2), np.int64),
            key=np.zeros(words, np.uint64),
            crates=np.zeros(count, np.int64),
            occupied=np.zeros(cells, np.int64),
            walks=np.zeros((2, cells), np.int64),
            queue=np.zeros(cells, np.int64),
            matchings=np.zeros((2, matching.ROWS, count), np.int64),
        )
        # The start is node 0, and the heap's one entry. Any bound above 0 will do for it.
        for cell in self._crates:
            flip_bit(search.positions.rows[0], cell)
        search.nodes[0] = 0, 0, 1, self._player, astar.NO_PUSH, False
        search.positions.size[0] = search.heap[0, 0] = 1
        return search
