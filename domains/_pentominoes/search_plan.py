"""Decides what to search for on one board, round by round, until a booklet's share is found."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from pcg._kernels.bits import Integers
from pcg._puzzles.family import Request
from pcg.domains._pentominoes.candidate_pool import CandidatePool
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.selection import PuzzleCandidate, choose, even_shares
from pcg.domains._pentominoes.series import Used
from pcg.domains._pentominoes.solutions import solutions_of, unique_challenges

_SMALLEST_ROUND, _LARGEST_ROUND = 500, 20_000  # FFEs
_ROUNDS_AHEAD = 10  # give up on what this many more rounds would not find, at the latest rate
_LARGEST_SWEEP = 30_000  # FFEs that proving "there are no more" may cost

_Pool = Callable[[str], set[int]]  # from a grade, the solutions to search


class SearchPlan:
    """`graded` counts the puzzles that the booklet already has, on other boards."""

    def __init__(
        self,
        request: Request,
        board: Challenge,
        used: Used,
        graded: Counter[str],
        progress: Callable[[float], None],
    ) -> None:
        self.request, self.board, self.used, self._graded = request, board, used, graded
        self.candidates = CandidatePool(request, board, used, lambda: progress(self._share_done()))
        self._grades = list(self.candidates.hints)
        self._allowed = set(range(len(solutions_of(board)))) - used.solutions.keys()

    def gather(self) -> None:
        candidates, count = self.candidates, self.request.count
        self._cover()
        if self._must_share and self.used.solutions:
            self._allowed.update(self.used.solutions)
            self._cover()
        if self.supply >= count or self._must_share:
            self._pursue(self._grades_wanted, lambda g: self._open(g) - candidates.covered[g])
        if self._must_share:
            self._pursue(self._grades_wanted, self._open)
            self._sweep(lambda: count - len(candidates.finds), self._open)
        # Having enough is not having good ones: a tenth of the budget is always spent.
        while self.supply >= count and 10 * candidates.spent < self.request.budget:
            if not (
                pools := {grade: pool for grade in self._grades if (pool := self._open(grade))}
            ):
                break
            self._round(pools)

    def chosen(self) -> list[PuzzleCandidate]:
        finds = self.candidates.finds.values()
        return choose(finds, self.request.count, self.used.solutions, self._graded)

    @property
    def supply(self) -> int:
        return len(self.candidates.finds if self._must_share else self._covered)

    @cached_property
    def unique_challenges(self) -> dict[int, Integers]:
        """By hint count, each solution's number of them. Slow, so kept for when the going is."""
        return {
            hints: unique_challenges(self.board, hints)
            for hints in {*self.candidates.hints.values()}
        }

    @property
    def _covered(self) -> set[int]:
        return set().union(*self.candidates.covered.values())

    @property
    def _reachable(self) -> int:
        return len(self._covered.union(*map(self._open, self._grades)))

    @property
    def _must_share(self) -> bool:
        """Whether there are too few solutions to give each puzzle its own."""
        return self._reachable < self.request.count

    def _open(self, grade: str) -> set[int]:
        return self.candidates.unfinished[grade] & self._allowed

    def _cover(self) -> None:
        """PuzzleCandidate each puzzle a solution of its own, at any of the grades."""

        def wanted() -> int:
            return min(self.request.count, self._reachable) - len(self._covered)

        def uncovered(grade: str) -> set[int]:
            return self._open(grade) - self._covered

        self._pursue(lambda: dict.fromkeys(self._grades, wanted()), uncovered)
        self._sweep(wanted, uncovered)

    def _grades_wanted(self) -> Counter[str]:
        shares = even_shares(self._grades, self.request.count, self._graded)
        return shares - Counter(find.grade for find in self.chosen())

    def _pursue(self, wanted: Callable[[], Mapping[str, int]], pool: _Pool) -> None:
        hopeful, before = self._grades, wanted()
        while self.candidates.spent < self.request.budget:
            pools = {grade: pool(grade) for grade in hopeful if before[grade] > 0 and pool(grade)}
            if not pools:
                return
            self._round(pools)
            after = wanted()
            hopeful = [g for g in hopeful if g not in pools or _is_on_course(before[g], after[g])]
            before = after

    def _round(self, pools: Mapping[str, set[int]]) -> None:
        budget = self.request.budget
        allowance = min(max(-(-budget // 10), _SMALLEST_ROUND), _LARGEST_ROUND)
        self.candidates.search(pools, min(allowance, budget - self.candidates.spent))

    def _sweep(self, wanted: Callable[[], int], pool: _Pool) -> None:
        """Try every genome of the pool, to learn what the board lacks."""
        candidates = self.candidates
        for grade in self._grades:
            if wanted() <= 0:
                return
            barren = np.flatnonzero(self.unique_challenges[candidates.hints[grade]] == 0)
            candidates.unfinished[grade].difference_update(barren.tolist())
            cost = len(pool(grade)) * candidates.cost_of_exhausting(grade)
            # With enough finds in hand, the answer is sure to be a booklet, and worth a wait.
            is_worthwhile = cost <= _LARGEST_SWEEP or len(candidates.finds) >= self.request.count
            if is_worthwhile and cost <= self.request.budget - candidates.spent:
                candidates.exhaust(grade, pool(grade))

    def _share_done(self) -> float:
        tenths_spent = 10 * self.candidates.spent / self.request.budget
        return min(1, len(self._covered) / self.request.count, tenths_spent)


def _is_on_course(before: int, after: int) -> bool:
    return (before - after) * _ROUNDS_AHEAD >= after
