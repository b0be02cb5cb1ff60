"""Rates a level by what a player notices in its best solution."""

from typing import NamedTuple

from pcg._games.sokoban.level import GOALS, PLAYERS, STEPS, Cell, Level

PUSH_WEIGHT = 0.25  # in a rating, where each point of effort counts 1
GRADES = {"easy": 0.0, "medium": 25.0, "hard": 45.0, "expert": 70.0}  # the least rating of each
# The ratings that a search aims at for each grade, which keep clear of its bounds.
AIMS = {"easy": (16, 23), "medium": (27, 42), "hard": (48, 66), "expert": (80, 120)}
RATING_A_MOVE = 0.5  # of a usual solution


class Figures(NamedTuple):
    pushes: int
    runs: int  # of pushes of one crate in one direction
    switches: int  # from one crate to another
    detours: int  # pushes that take a crate farther from the nearest goal, or off one

    @property
    def effort(self) -> int:
        """A point for each run, for each time that a crate is taken up, and for each detour."""
        return self.runs + self.switches + bool(self.pushes) + self.detours

    @property
    def rating(self) -> float:
        return PUSH_WEIGHT * self.pushes + self.effort


def grade_of(rating: float) -> str:
    return [grade for grade, least in GRADES.items() if rating >= least][-1]


def goal_distance(cell: Cell, goals: set[Cell]) -> int:
    """The rows and columns between a cell and the nearest goal, whatever walls lie between."""
    return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in goals)


def figures_of(level: Level, solution: str) -> Figures:
    """Count what happens in a solution, which is `lurd` with a capital for each push."""
    [(row, column)], goals = level.cells(PLAYERS), level.cells(GOALS)
    pushes = runs = switches = detours = 0
    last_crate: Cell | None = None
    last_move = ""
    for move in solution:
        down, across = STEPS[move.lower()]
        row, column = row + down, column + across
        if move.isupper():
            source, target = (row, column), (row + down, column + across)
            pushes += 1
            runs += (source, move) != (last_crate, last_move)
            switches += last_crate not in (None, source)
            detours += goal_distance(target, goals) > goal_distance(source, goals)
            last_crate, last_move = target, move
    return Figures(pushes, runs, switches, detours)
