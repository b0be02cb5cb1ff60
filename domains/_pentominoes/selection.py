"""Chooses a booklet's puzzles from the candidates."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pcg._puzzles.forms.records import GRADES


class PuzzleCandidate(NamedTuple):
    solution: int  # an index into `solutions_of(board)`
    shown: int  # the bit set of hint pieces
    grade: str
    quality: float


_Entry = tuple[tuple[int, int], int, float, int, PuzzleCandidate]


def choose(
    candidates: Iterable[PuzzleCandidate], count: int, earlier: Counter[int], graded: Counter[str]
) -> list[PuzzleCandidate]:
    """Pick up to `count`, favouring unused solutions, even grades, unused hint sets, then quality.

    `earlier` counts the solutions of earlier volumes, and `graded` the puzzles on other boards.
    """
    solution_uses: Counter[int] = Counter()
    hint_uses: Counter[int] = Counter()
    grade_uses = graded.copy()

    def entry(order: int, candidate: PuzzleCandidate) -> _Entry:
        uses = solution_uses[candidate.solution], earlier[candidate.solution]
        return uses, hint_uses[candidate.shown], -candidate.quality, order, candidate

    queues: dict[str, list[_Entry]] = defaultdict(list)
    for order, candidate in enumerate(candidates):
        heapq.heappush(queues[candidate.grade], entry(order, candidate))

    def best_in(grade: str) -> tuple[tuple[int, int], int, int]:
        queue = queues[grade]
        while queue[0] != (current := entry(*queue[0][3:])):  # uses only grow, so refresh lazily
            heapq.heapreplace(queue, current)
        return queue[0][0], grade_uses[grade], GRADES.index(grade)

    chosen: list[PuzzleCandidate] = []
    while len(chosen) < count and any(queues.values()):
        candidate = heapq.heappop(queues[min((g for g in queues if queues[g]), key=best_in)])[-1]
        solution_uses[candidate.solution] += 1
        hint_uses[candidate.shown] += 1
        grade_uses[candidate.grade] += 1
        chosen.append(candidate)
    return chosen


def even_shares(grades: Sequence[str], count: int, graded: Counter[str]) -> Counter[str]:
    """Split `count` more puzzles among the grades, so that the booklet's mix is most even."""
    shares: Counter[str] = Counter()
    for _ in range(count):
        shares[min(grades, key=lambda grade: graded[grade] + shares[grade])] += 1
    return shares
