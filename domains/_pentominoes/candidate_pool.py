"""Runs the searches of a plan on one board, and keeps what they find.

The searches and their seeds depend on the request alone, never on the workers.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._base.errors import whole_number
from pcg._kernels.bits import Integers
from pcg._puzzles.forms.records import GRADES, Request
from pcg._search.running.loop import Outcome
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.distinct import DistinctCandidates
from pcg.domains._pentominoes.domain import Pentominoes
from pcg.domains._pentominoes.grading import ON_TARGET
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.regions import Remainder, remainder
from pcg.domains._pentominoes.runs import Run, outcomes_of
from pcg.domains._pentominoes.selection import PuzzleCandidate
from pcg.domains._pentominoes.series import PriorUse
from pcg.domains._pentominoes.solutions import hint_sets, solutions_of

_HINTS_ON_A_FULL_BOARD = (6, 5, 4, 3)
_FEWEST_TO_PLACE = (3, 4, 5, 6)  # by grade; with fewer pieces to place, the grade hardly occurs
_SEARCHES_A_ROUND = 8


class _Search(NamedTuple):
    solutions: Integers
    grade: str
    budget: int
    seed: int


def usual_hints(grade: str, size: int) -> int:
    tier = GRADES.index(grade)
    scaled = _HINTS_ON_A_FULL_BOARD[tier] * size // len(LETTERS)
    return min(size - 1, max(1, min(scaled, size - _FEWEST_TO_PLACE[tier])))


def hints_for(request: Request, grade: str, board: Challenge) -> int:
    if request.hints is None:
        return usual_hints(grade, board.size)
    return whole_number("hints", request.hints, 0, board.size - 1)


class CandidatePool:
    """The puzzle candidates found so far on one board. None repeats another, or an earlier one."""

    def __init__(
        self, request: Request, board: Challenge, used: PriorUse, report: Callable[[], None]
    ) -> None:
        self._request, self._board, self._report = request, board, report
        self._rng = np.random.default_rng(request.seed)
        self._placements = placements_on(board.grid)
        solutions = solutions_of(board)
        turns = self._rng.integers(solutions.shape[1], size=len(solutions))
        self._tilings = solutions[np.arange(len(solutions)), turns]
        grades = request.grades
        self.hints = {grade: hints_for(request, grade, board) for grade in grades}
        # By grade: the solutions not yet searched in full, and those that have a candidate.
        self.unfinished = {grade: set(range(len(solutions))) for grade in grades}
        self.covered: dict[str, set[int]] = {grade: set() for grade in grades}
        self._distinct = DistinctCandidates(used.puzzles)
        self.candidates = self._distinct.kept.values()
        self.spent = 0  # FFEs

    def challenge_of(self, candidate: PuzzleCandidate) -> Challenge:
        tiling = self._tilings[candidate.solution]
        hints = tiling[candidate.shown >> self._placements.piece[tiling] & 1 == 1]
        return self._placements.challenge(hints, int(self._placements.piece_set(tiling)))

    def search(self, targets: Mapping[str, set[int]], allowance: int) -> None:
        """Share `allowance` FFEs among short searches, each of some of one grade's solutions."""
        parts = _SEARCHES_A_ROUND // len(targets)
        tasks = [
            (part, grade)
            for grade, solutions in targets.items()
            for part in np.array_split(sorted(solutions), min(len(solutions), parts))
        ]
        shares = [len(range(i, allowance, len(tasks))) for i in range(len(tasks))]
        self._run([(*task, share) for task, share in zip(tasks, shares, strict=True) if share])

    def exhaust(self, grade: str, solutions: set[int]) -> None:
        """Search each solution with enough budget to try all of its genomes."""
        budget = self.cost_of_exhausting(grade)
        self._run([(np.array([solution]), grade, budget) for solution in sorted(solutions)])

    def cost_of_exhausting(self, grade: str) -> int:
        """The budget to exhaust one solution: its genomes, plus one to learn that none is left."""
        return (1 << self._domain(np.zeros(1, np.int64), grade).space.bits) + 1

    def _run(self, tasks: Sequence[tuple[Integers, str, int]]) -> None:
        searches = [_Search(*task, seed=int(self._rng.integers(2**63))) for task in tasks]
        runs = [Run(self._domain(s.solutions, s.grade), s.budget, s.seed) for s in searches]
        with outcomes_of(runs, self._request) as results:
            for search, result in zip(searches, results, strict=True):
                self.spent += result.evaluations
                if result.exhausted:
                    self.unfinished[search.grade].difference_update(search.solutions.tolist())
                self._keep(search, result)
                self._report()
        self._distinct.spread()
        for grade in self.covered:
            self.covered[grade] = {one.solution for one in self.candidates if one.grade == grade}

    def _domain(self, solutions: Integers, grade: str) -> Pentominoes:
        return Pentominoes(
            board=self._board,
            hints=self.hints[grade],
            encoding="tiling",
            grade=grade,
            tilings=self._tilings[solutions],
            rungs=self._request.rungs,
        )

    def _keep(self, search: _Search, result: Outcome) -> None:
        sets = hint_sets(self._board.size, self.hints[search.grade])
        population = result.population
        for member in population._take(np.flatnonzero(population._scores["quality"] > ON_TARGET)):
            tiling, hint_set = population._space.decode(member.genome)
            solution = int(search.solutions[tiling])
            shown = int(self._placements.piece_set(self._tilings[solution, sets[hint_set]]))
            candidate = PuzzleCandidate(solution, shown, search.grade, member.quality)
            self._distinct.add(candidate, self.remainder_of(candidate))

    def remainder_of(self, candidate: PuzzleCandidate) -> Remainder:
        placements, tiling = self._placements, self._tilings[candidate.solution]
        hidden = tiling[candidate.shown >> placements.piece[tiling] & 1 == 0]
        cells = [placements.cells[bit] for bit in placements.bits[hidden].ravel().tolist()]
        return remainder("".join(map(placements.letter, hidden)), cells)
