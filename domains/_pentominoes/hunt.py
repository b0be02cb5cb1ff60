"""Gathers a booklet's candidates, in rounds of short searches over the board's solutions.

The split into searches and their seeds depend on the request alone, never on the workers.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from pcg._bits import Integers
from pcg._errors import PcgError
from pcg._puzzles import GRADES, Request
from pcg._run import Outcome, Stopped, run
from pcg.domains._pentominoes.domain import Pentominoes
from pcg.domains._pentominoes.grids import Grid
from pcg.domains._pentominoes.scoring import ON_TARGET
from pcg.domains._pentominoes.solutions import hint_sets, solutions_of, unique_challenges

_SEARCHES_A_ROUND = 8
_SMALLEST_ROUND, _LARGEST_ROUND = 500, 20_000  # FFEs
_ROUNDS_AHEAD = 10  # give up on what this many more rounds would not find, at the latest rate
_LARGEST_SWEEP = 30_000  # FFEs that proving "there are no more" may cost


class Find(NamedTuple):
    """A challenge that deduction solves."""

    solution: int
    hint_set: int
    grade: str | None  # None where it missed the grade that its search aimed at
    quality: float


class _Search(NamedTuple):
    solutions: Integers
    grade: str
    budget: int
    seed: int


class Hunt:
    def __init__(self, request: Request, board: Grid, progress: Callable[[float], None]) -> None:
        self._request, self._board, self._progress = request, board, progress
        self._rng = np.random.default_rng(request.seed)
        self._grades = GRADES if request.difficulty == "mixed" else (request.difficulty,)
        self._hint_sets = hint_sets(request.hints)
        solutions = solutions_of(board)
        turns = self._rng.integers(solutions.shape[1], size=len(solutions))
        self._tilings = solutions[np.arange(len(solutions)), turns]
        unique = unique_challenges(solutions, request.hints)
        self.unique_challenges = int(unique.sum())
        self.unfinished = set(np.flatnonzero(unique).tolist())  # solutions that may yield more
        self.covered: set[int] = set()  # solutions with a find
        self.finds: dict[tuple[int, int], Find] = {}
        self.spent = 0

    def gather(self) -> None:
        count = self._request.count
        self._pursue(self._solutions_wanted, lambda: self.unfinished - self.covered)
        if self.must_share and count <= self.unique_challenges:
            self._pursue(lambda: count - len(self.finds), lambda: self.unfinished)
        # Having enough is not having good ones: a tenth of the budget is always spent.
        while self.supply >= count and self.unfinished and 10 * self.spent < self._request.budget:
            self._round(self.unfinished)

    @property
    def must_share(self) -> bool:
        """Whether the board has too few solutions to give each puzzle its own."""
        return len(self.covered | self.unfinished) < self._request.count

    @property
    def supply(self) -> int:
        return len(self.finds if self.must_share else self.covered)

    def hints_of(self, find: Find) -> Integers:
        hints: Integers = self._tilings[find.solution, self._hint_sets[find.hint_set]]
        return hints

    def _solutions_wanted(self) -> int:
        return min(self._request.count, len(self.covered | self.unfinished)) - len(self.covered)

    def _pursue(self, wanted: Callable[[], int], pool: Callable[[], set[int]]) -> None:
        while wanted() > 0 and pool() and self.spent < self._request.budget:
            before = wanted()
            self._round(pool())
            too_slow = (before - wanted()) * _ROUNDS_AHEAD < wanted()
            if too_slow or self._request.count > self.unique_challenges:
                self._sweep(pool())
                return

    def _round(self, pool: set[int]) -> None:
        budget = self._request.budget
        allowance = min(max(-(-budget // 10), _SMALLEST_ROUND), _LARGEST_ROUND, budget - self.spent)
        parts = np.array_split(sorted(pool), min(len(pool), _SEARCHES_A_ROUND // len(self._grades)))
        tasks = [(part, grade) for part in parts for grade in self._grades]
        shares = [len(range(i, allowance, len(tasks))) for i in range(len(tasks))]
        self._run([(*task, share) for task, share in zip(tasks, shares, strict=True) if share])

    def _sweep(self, pool: set[int]) -> None:
        """Give each solution the budget to try all of its genomes, to learn what it lacks."""
        genomes = 2 ** self._domain(np.zeros(1, np.int64), "any").space.bits
        cost = len(pool) * genomes
        # With enough finds in hand, the answer is sure to be a booklet, and worth a wait.
        is_worthwhile = cost <= _LARGEST_SWEEP or len(self.finds) >= self._request.count
        if is_worthwhile and cost <= self._request.budget - self.spent:
            self._run([(np.array([s]), self._grades[0], genomes) for s in sorted(pool)])

    def _run(self, tasks: Sequence[tuple[Integers, str, int]]) -> None:
        searches = [_Search(*task, seed=int(self._rng.integers(2**63))) for task in tasks]
        with ThreadPoolExecutor(self._request.jobs or os.cpu_count()) as workers:
            for search, result in zip(searches, workers.map(self._search, searches), strict=True):
                self.spent += result.evaluations
                if result.exhausted:
                    self.unfinished.difference_update(search.solutions.tolist())
                for find in self._finds_in(search, result):
                    known = self.finds.get(find[:2])
                    if known is None or known.grade is None:
                        self.finds[find[:2]] = find
                    self.covered.add(find.solution)
                tenths_spent = 10 * self.spent / self._request.budget
                self._progress(min(1, self.supply / self._request.count, tenths_spent))

    def _search(self, search: _Search) -> Outcome:
        domain = self._domain(search.solutions, search.grade)
        try:
            return run(domain, self._request.searcher, budget=search.budget, seed=search.seed)
        except Stopped as stop:
            raise PcgError(stop.reason) from stop.__cause__

    def _domain(self, solutions: Integers, grade: str) -> Pentominoes:
        return Pentominoes(
            board=self._board,
            hints=self._request.hints,
            encoding="tiling",
            difficulty=grade,
            tilings=self._tilings[solutions],
        )

    def _finds_in(self, search: _Search, result: Outcome) -> Iterator[Find]:
        for genome, typicality, quality, *_ in result.population:
            grade = search.grade if quality > ON_TARGET else None
            if typicality == 1 and (grade or len(self._grades) > 1):
                tiling, hint_set = result.population._space.decode(genome)
                yield Find(int(search.solutions[tiling]), hint_set, grade, quality)
