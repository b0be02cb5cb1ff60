"""Decides what to search for on one board, round by round, until a booklet's share is found."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from pcg._kernels.bits import Integers
from pcg._puzzles.forms.records import Request
from pcg.domains._pentominoes.candidate_pool import CandidatePool
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.selection import PuzzleCandidate, choose, even_shares
from pcg.domains._pentominoes.series import PriorUse
from pcg.domains._pentominoes.solutions import solutions_of, unique_challenges

_SMALLEST_ROUND, _LARGEST_ROUND = 500, 20_000  # FFEs
_SMALL_SEARCH = 4500  # FFEs
_ROUNDS_AHEAD = 10  # give up on what this many more rounds would not find, at the latest rate
_MOST_TO_EXHAUST = 30_000  # FFEs that proving "there are no more" may cost

_Targets = Callable[[str], set[int]]  # from a grade, the solutions to search


class SearchPlan:
    """The searches for one board. `graded` counts the booklet's puzzles on other boards."""

    def __init__(
        self,
        request: Request,
        board: Challenge,
        used: PriorUse,
        graded: Counter[str],
        progress: Callable[[float], None],
    ) -> None:
        self.request, self.board, self.used, self._graded = request, board, used, graded
        self.pool = CandidatePool(request, board, used, lambda: progress(self._share_done()))
        self._grades = list(self.pool.hints)
        self._allowed = set(range(len(solutions_of(board)))) - used.solutions.keys()

    def run(self) -> None:
        pool, count = self.pool, self.request.count
        hints = self.request.hints
        if hints in (0, 1) and self.unique_challenges[hints].sum() < count:  # quick to count
            return
        self._cover_solutions()
        if self._must_share and self.used.solutions:
            self._allowed.update(self.used.solutions)
            self._cover_solutions()
        if self.available >= count or self._must_share:
            self._run_rounds(self._grades_wanted, lambda g: self._searchable(g) - pool.covered[g])
        if self._must_share:
            self._run_rounds(self._grades_wanted, self._searchable)
            self._exhaust(lambda: count - len(pool.candidates), self._searchable)
        self._widen_choice()

    def _widen_choice(self) -> None:
        """The first candidates may be poor, so search on for a share of the budget."""
        budget, pool = self.request.budget, self.pool
        least = min(_SMALL_SEARCH, 3 * budget // 20)  # so few FFEs take no time to speak of
        while self.available >= self.request.count and pool.spent < max(least, budget / 10):
            by_grade = {g: targets for g in self._grades if (targets := self._searchable(g))}
            if not by_grade:
                break
            if 10 * pool.spent < budget:
                self._round(by_grade)
            else:
                pool.search(by_grade, least - pool.spent)
                break

    def chosen(self) -> list[PuzzleCandidate]:
        return choose(self.pool.candidates, self.request.count, self.used.solutions, self._graded)

    @property
    def available(self) -> int:
        """How many puzzles the candidates can supply: one per solution, unless they must share."""
        return len(self.pool.candidates if self._must_share else self._covered)

    @cached_property
    def unique_challenges(self) -> dict[int, Integers]:
        """By hint count, each solution's number of unique challenges. Lazy, as counting is slow."""
        return {n: unique_challenges(self.board, n) for n in {*self.pool.hints.values()}}

    @property
    def _covered(self) -> set[int]:
        return set().union(*self.pool.covered.values())

    @property
    def _reachable(self) -> int:
        """How many solutions have a candidate, or may yet give one."""
        return len(self._covered.union(*map(self._searchable, self._grades)))

    @property
    def _must_share(self) -> bool:
        """Whether there are too few solutions to give each puzzle its own."""
        return self._reachable < self.request.count

    def _searchable(self, grade: str) -> set[int]:
        return self.pool.unfinished[grade] & self._allowed

    def _cover_solutions(self) -> None:
        """Search until each puzzle can have a solution of its own, at any of the grades."""

        def wanted() -> int:
            return min(self.request.count, self._reachable) - len(self._covered)

        def uncovered(grade: str) -> set[int]:
            return self._searchable(grade) - self._covered

        self._run_rounds(lambda: dict.fromkeys(self._grades, wanted()), uncovered)
        self._exhaust(wanted, uncovered)

    def _grades_wanted(self) -> Counter[str]:
        shares = even_shares(self._grades, self.request.count, self._graded)
        return shares - Counter(candidate.grade for candidate in self.chosen())

    def _run_rounds(self, wanted: Callable[[], Mapping[str, int]], targets: _Targets) -> None:
        """Search for the grades still wanted, dropping any that progresses too slowly."""
        grades, before = self._grades, wanted()
        while self.pool.spent < self.request.budget:
            by_grade = {g: targets(g) for g in grades if before[g] > 0 and targets(g)}
            if not by_grade:
                return
            self._round(by_grade)
            after = wanted()
            grades = [g for g in grades if g not in by_grade or _is_on_course(before[g], after[g])]
            before = after

    def _round(self, by_grade: Mapping[str, set[int]]) -> None:
        budget = self.request.budget
        allowance = min(max(-(-budget // 10), _SMALLEST_ROUND), _LARGEST_ROUND)
        self.pool.search(by_grade, min(allowance, budget - self.pool.spent))

    def _exhaust(self, wanted: Callable[[], int], targets: _Targets) -> None:
        """Try every genome of the target solutions, if affordable, to learn what they lack."""
        pool = self.pool
        for grade in self._grades:
            if wanted() <= 0:
                return
            ambiguous = np.flatnonzero(self.unique_challenges[pool.hints[grade]] == 0)
            pool.unfinished[grade].difference_update(ambiguous.tolist())
            cost = len(targets(grade)) * pool.cost_of_exhausting(grade)
            # With enough candidates a booklet is certain, so a long search is worth the wait.
            is_worthwhile = cost <= _MOST_TO_EXHAUST or len(pool.candidates) >= self.request.count
            if is_worthwhile and cost <= self.request.budget - pool.spent:
                pool.exhaust(grade, targets(grade))

    def _share_done(self) -> float:
        tenths_spent = 10 * self.pool.spent / self.request.budget
        return min(1, len(self._covered) / self.request.count, tenths_spent)


def _is_on_course(before: int, after: int) -> bool:
    return (before - after) * _ROUNDS_AHEAD >= after
