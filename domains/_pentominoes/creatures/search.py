"""Finds a booklet's creatures: for each, a search for an outline, and then for its hints."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from pcg._base.errors import PcgError, whole_number
from pcg._puzzles.forms.records import GRADES, Request
from pcg._search.results.population import Population
from pcg._search.running.loop import Outcome
from pcg.domains._pentominoes.assessment import Assessment, confirmed
from pcg.domains._pentominoes.boards import Creatures
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.creatures.likeness import DuplicateFilter
from pcg.domains._pentominoes.creatures.outlines import Outlines
from pcg.domains._pentominoes.domain import Pentominoes
from pcg.domains._pentominoes.grading import ON_TARGET
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.regions import remainder_of
from pcg.domains._pentominoes.runs import Run, outcome_of, outcomes_of
from pcg.domains._pentominoes.selection import even_shares
from pcg.domains._pentominoes.series import Earlier, Share
from pcg.domains._pentominoes.shortfalls import too_few
from pcg.domains._pentominoes.trays import empty_puzzles

_OUTLINE_FFES = 1000  # for each search, in the default budget
_MOST_HINTS = (3, 3, 2, 2)  # by grade, on a board of twelve pieces
_ROUND = 16  # searches for outlines at a time
_OUTLINES_TRIED = 8  # of each search
_HINT_FFES = 48  # for each outline and number of hints
_PATIENCE = 8  # failed searches, beyond the successes, after which a grade gives way to the others


def creatures(
    request: Request,
    kind: Creatures,
    name: str,
    earlier: Earlier,
    progress: Callable[[float], None],
) -> Share:
    search = _Search(request, kind.size, earlier)
    while len(search.found) < request.count and search.grades and search.spent < request.budget:
        search.run_round()
        progress(len(search.found) / request.count)
    if len(search.found) < request.count:
        remedies = {"budget": "a larger --budget"}
        if request.hints is not None:
            remedies["hints"] = "other --hints"
        board, effort = f"{name}, no two alike", f", in {search.spent:,} evaluations"
        raise PcgError(too_few(request, len(search.found), board, remedies, effort=effort))
    return Share(search.found, search.spent, [])


def creature_budget(count: int) -> int:
    return _OUTLINE_FFES * _searches_for(count)


def _searches_for(count: int) -> int:
    """How many searches a budget is cut into. The spare ones pay for hints, and for failures."""
    return 3 * (count + 10)


def hint_counts(request: Request, grade: str, size: int) -> range:
    """The numbers of hints to try, fewest first."""
    if request.hints is None:
        return range(1, 1 - (-_MOST_HINTS[GRADES.index(grade)] * size // len(LETTERS)))
    hints = whole_number("hints", request.hints, 0, size - 1)
    return range(hints, hints + 1)


class _Search:
    def __init__(self, request: Request, size: int, earlier: Earlier) -> None:
        self._request, self._size = request, size
        self._rng = np.random.default_rng(request.seed)
        self._boards = DuplicateFilter(puzzle.board for puzzle in earlier.challenges)
        self._barred, self._graded = set(earlier.remainders), earlier.graded.copy()
        self._failures: Counter[str] = Counter()  # by grade, less the successes
        self.grades = list(request.grades)  # those still searched for
        self.found: list[Assessment] = []
        self.spent = 0

    def run_round(self) -> None:
        request, missing = self._request, self._request.count - len(self.found)
        left = request.budget - self.spent
        grades = list(even_shares(self.grades, min(missing, _ROUND, left), self._graded).elements())
        budget = max(1, min(request.budget // _searches_for(request.count), left // (2 * missing)))
        domains = [Outlines(size=self._size, grade=grade) for grade in grades]
        with outcomes_of([Run(d, budget, self._seed()) for d in domains], request) as results:
            outcomes = list(results)
        self.spent += sum(outcome.evaluations for outcome in outcomes)
        for domain, outcome in zip(domains, outcomes, strict=True):
            self._failures[domain.grade] += -1 if self._take_one(domain, outcome) else 1
        hopeful = [grade for grade in self.grades if self._failures[grade] < _PATIENCE]
        if 3 * self.spent > 2 * request.budget:  # keep the rest for the surest grade
            hopeful = sorted(hopeful, key=self._failures.__getitem__)[:1]
        self.grades = hopeful or [g for g in self.grades if self._failures[g] < 4 * _PATIENCE]

    def _take_one(self, domain: Outlines, outcome: Outcome) -> bool:
        """Keep a puzzle on the best outline that is new and has one of the grade."""
        boards = domain.boards(_best_first(outcome.population))
        for board in islice(filter(self._boards.is_new, boards), _OUTLINES_TRIED):
            for challenge in self._challenges(Challenge(board), domain.grade):
                if (left := remainder_of(challenge)) not in self._barred:
                    self.found.append(confirmed(challenge, domain.grade))
                    self._request.keep(id_of(challenge))
                    self._barred.add(left)
                    self._boards.add(board)
                    self._graded[domain.grade] += 1
                    return True
        return False

    def _challenges(self, board: Challenge, grade: str) -> Iterator[Challenge]:
        for hints in hint_counts(self._request, grade, self._size):
            if not hints:
                yield from (one.challenge for one in empty_puzzles(board) if one.grade == grade)
            elif budget := min(_HINT_FFES, self._request.budget - self.spent):
                domain = Pentominoes(
                    board=board,
                    hints=hints,
                    encoding="tiling",
                    grade=grade,
                    rungs=self._request.rungs,
                )
                outcome = outcome_of(Run(domain, budget, self._seed()), self._request.searcher)
                self.spent += outcome.evaluations
                for member in _best_first(outcome.population):
                    if member.quality > ON_TARGET and (found := domain.challenge(member.genome)):
                        yield found

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))


def _best_first(population: Population) -> Population:
    return population._take(np.argsort(-population.fitness, kind="stable"))
