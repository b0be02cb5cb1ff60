"""Chooses a booklet's puzzles from more finds than it needs, and puts them in order."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from pcg._puzzles.family import GRADES
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import Grid

_LOOK_AHEAD = 6  # how far a puzzle may jump the queue for having other hint pieces


class PuzzleCandidate(NamedTuple):
    solution: int
    shown: int  # the set of hint pieces
    grade: str
    quality: float


class Graded(NamedTuple):
    challenge: Challenge
    solution: Grid
    grade: str | None
    effort: int


_Entry = tuple[tuple[int, int], int, float, int, PuzzleCandidate]


def choose(
    finds: Iterable[PuzzleCandidate], count: int, earlier: Counter[int], graded: Counter[str]
) -> list[PuzzleCandidate]:
    """Up to `count`, preferring unused solutions, even grades, unused hint pieces, then quality.

    `earlier` counts the solutions of earlier volumes, and `graded` the puzzles on other boards.
    """
    solution_uses: Counter[int] = Counter()
    hint_uses: Counter[int] = Counter()
    grade_uses = graded.copy()

    def entry(order: int, find: PuzzleCandidate) -> _Entry:
        wear = solution_uses[find.solution], earlier[find.solution]
        return wear, hint_uses[find.shown], -find.quality, order, find

    queues: dict[str, list[_Entry]] = defaultdict(list)
    for order, find in enumerate(finds):
        heapq.heappush(queues[find.grade], entry(order, find))

    def best_in(grade: str) -> tuple[tuple[int, int], int, int]:
        queue = queues[grade]
        while queue[0] != (current := entry(*queue[0][3:])):  # uses only grow, so refresh lazily
            heapq.heapreplace(queue, current)
        return queue[0][0], grade_uses[grade], GRADES.index(grade)

    chosen: list[PuzzleCandidate] = []
    while len(chosen) < count and any(queues.values()):
        find = heapq.heappop(queues[min((g for g in queues if queues[g]), key=best_in)])[-1]
        solution_uses[find.solution] += 1
        hint_uses[find.shown] += 1
        grade_uses[find.grade] += 1
        chosen.append(find)
    return chosen


def even_shares(grades: Sequence[str], count: int, graded: Counter[str]) -> Counter[str]:
    """How many more of each grade would even the booklet out."""
    shares: Counter[str] = Counter()
    for _ in range(count):
        shares[min(grades, key=lambda grade: graded[grade] + shares[grade])] += 1
    return shares


def running_order(puzzles: Iterable[Graded]) -> list[Graded]:
    """Rising by grade, board size and effort, but with neighbours' hint pieces kept apart."""
    ranked = sorted(puzzles, key=lambda p: (GRADES.index(p.grade), p.challenge.size, p.effort))
    order: list[Graded] = []
    previous: set[str] = set()
    for _, run in groupby(ranked, key=lambda puzzle: puzzle.grade):
        waiting = [(set(puzzle.challenge.hints), puzzle) for puzzle in run]
        while waiting:
            others = (i for i, (shown, _) in enumerate(waiting) if shown != previous)
            near = list(islice(others, _LOOK_AHEAD)) or [0]
            overlaps = [
                (waiting[i][1].challenge.size, len(waiting[i][0] & previous), i) for i in near
            ]
            previous, puzzle = waiting.pop(min(overlaps)[-1])
            order.append(puzzle)
    return order
