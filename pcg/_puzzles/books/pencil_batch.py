"""Makes a book's puzzles of one type: shares out the grades, searches, confirms and orders."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple

from pcg._base.errors import PcgError
from pcg._base.ledger import digest_of
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.examining.choice import pencil_of
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.forms.records import GRADES, UNGRADED, Batch, Request
from pcg._puzzles.making.drafts import draft_for
from pcg._puzzles.making.grades import aim_at, grades_for, keeps_to
from pcg._puzzles.making.puzzle_search import Effort, compile_loop, find_puzzle, search_draft
from pcg._search.searcher import Searcher
from pcg._search.sets.selection import Selection

FFES_EACH = 30_000  # the most for one puzzle, where no budget is given

_RARE = 10  # times as many, for a technique that is asked for by name
_RETOUCHING = 2.0  # evaluations for each gene, to undo the changes that a picture does not need
_POLISHED_REPEATS, _MOST_REPEATS = 3, 100  # in a row
_WORTH_WORKERS = 25.0  # seconds of work that are left, since each worker takes 250 MB


class _Order(NamedTuple):
    """What one search is for. Its result depends on nothing else, and so not on the workers."""

    kind: Declaration
    searcher: Searcher
    grade: str
    budget: int
    seed: str
    repeats: int = 0  # how many searches before it, in a row, found an earlier puzzle


class _Answer(NamedTuple):
    id: str | None
    evaluations: int
    was_deducible: bool  # whether it found any puzzle, if too easy a one


def find_batch(
    kind: Declaration, request: Request, used: set[Hashable], progress: Callable[[float], None]
) -> Batch:
    """The puzzles that are asked for, easiest first, of which none has an identity in `used`."""
    if kind.fixed_encodings():
        return _fixed_batch(kind, request, used)
    grades = grades_for(kind, request.grades)
    compile_loop(request.searcher)
    each, seeds = (
        request.budget or FFES_EACH * (_RARE if kind.needs else 1 + kind._is_rare),
        (f"{request.seed} {kind.name} {n}" for n in count()),
    )
    orders = [
        _Order(kind, request.searcher, grades[n % len(grades)], each, next(seeds))
        for n in range(request.count)
    ]
    book = _Book(request, used, progress)
    notes = [kind._why_easy] * bool(kind._why_easy and request.grades[1:])
    while len(book.chosen) < request.count:
        try:
            book.fill(orders[len(book.chosen) :])
        except _GradeRanOutError as failure:  # the other grades make up for this one
            grade, cause = failure.args
            if not (grades := [other for other in grades if other != grade]):
                raise book.shortfall(kind, cause) from None
            notes.append(f"The book has fewer {grade} puzzles of {kind.name}. {cause}")
            orders[len(book.chosen) :] = [
                later._replace(grade=grades[n % len(grades)])
                for n, later in enumerate(orders[len(book.chosen) :])
            ]
    if book.has_repeats:
        notes.append(
            f"There are too few puzzles of {kind.name} at size {kind.size}, so some pupils have "
            f"the same one in another form, turned or relabelled."
        )
    return _in_order(book.chosen, book.spent, notes)


class _GradeRanOutError(Exception):
    """Holds the grade, and the cause."""


class _Book(Selection[_Order, Pencil]):
    """If the request allows it, a puzzle may come again in another form."""

    retries_at_once = True  # so that a grade that has run out is soon noticed

    def __init__(
        self, request: Request, used: set[Hashable], progress: Callable[[float], None]
    ) -> None:
        super().__init__(_search, request.count, request.journal, request.workers, progress)
        self._request, self._uses, self._ids = request, Counter(used), set(request.exclude)
        self.spent, self.has_repeats = 0, False

    def key(self, task: _Order) -> str:
        return digest_of([repr(task.kind), *task[2:]])

    def candidates(self, task: _Order, result: list[Any]) -> list[Pencil]:
        answer, budget = _Answer(*result), self._request.budget
        self.spent += answer.evaluations
        if budget and (self.spent > budget or (self.spent == budget and not answer.id)):
            raise self.shortfall(task.kind, "The budget ran out. Raise --budget, or leave it out.")
        return [_confirmed(task.kind, answer.id, task.grade)] if answer.id else []

    def accepts(self, task: _Order, found: Pencil) -> bool:
        """After many repeats in a row another form will do, and by choice of a seldom used one."""
        patience = _POLISHED_REPEATS if self.has_repeats else _MOST_REPEATS // 2
        most = task.repeats // patience if self._request.may_repeat else 0
        is_new = self._uses[found.identity] <= most and found.id not in self._ids
        return is_new and keeps_to(task.kind, task.grade, found.techniques)

    def retry(self, task: _Order, result: list[Any]) -> _Order:
        answer, grade = _Answer(*result), f"{task.grade} " * (task.grade in GRADES)
        wanted = f"{grade}one of size {task.kind.size}"
        if answer.id and task.repeats + 1 < _MOST_REPEATS:
            return task._replace(repeats=task.repeats + 1)
        cause = f"Each new {wanted} repeats an earlier one. Try a larger size."
        if answer.id and pencil_of(task.kind, answer.id).subject:
            cause = f"No more of its pictures make a {grade}one. Give it others, or creatures."
        if not answer.id:
            other = "fewer clues" if task.kind.pattern else "a larger size"
            cause = f"No {wanted} was found in {task.budget:,} evaluations. Try " + (
                f"an easier --difficulty, or {other}."
                if answer.was_deducible
                else "another --difficulty, or more clues."
            )
        raise _GradeRanOutError(task.grade, cause)

    def add(self, found: Pencil) -> None:
        if not self.chosen:
            self._request.check_printable([[found.puzzle(self._count)]])
        self.has_repeats |= found.identity in self._uses
        self._uses[found.identity] += 1
        self._ids.add(found.id)
        self.chosen.append(found)
        self._request.keep(found.id)
        self._progress(len(self.chosen) / self._count)

    def results(self, tasks: Sequence[_Order]) -> Iterator[list[Any]]:
        """Search here, until the rest is clearly worth the time that workers take to start."""
        started, warm_up = time.perf_counter(), len(GRADES)
        for done, task in enumerate(tasks):
            if done == warm_up:  # by now all is compiled
                started = time.perf_counter()
            elapsed = time.perf_counter() - started
            is_known = done >= 2 * warm_up and elapsed > _WORTH_WORKERS / 5  # the pace varies
            is_slow = is_known and elapsed / (done - warm_up) * (len(tasks) - done) > _WORTH_WORKERS
            if is_slow and self._workers.count > 1 and self._request.is_portable:
                yield from super().results(tasks[done:])
                return
            if (key := self.key(task)) not in self._journal:
                self._journal.add(key, _search(task))
            yield self._journal[key]

    def shortfall(self, kind: Declaration, cause: str) -> PcgError:
        so_far = f"Found {len(self.chosen):,} of {self._count:,} puzzles of {kind.name}."
        return PcgError(f"{so_far} {cause}")


def _search(order: _Order) -> _Answer:
    kind, searcher, grade, budget, seed, repeats = order
    # A small grid has few puzzles of the fewest clues, so the later tries take any.
    effort = Effort(polish=0) if repeats > _POLISHED_REPEATS else Effort()
    effort = Effort(polish=_RETOUCHING) if kind._has("subject") else effort
    rng = Random(f"{seed} {repeats - 1}" if repeats else seed)
    found = find_puzzle(kind, aim_at(kind, grade), searcher, budget, rng, effort)
    is_found = found.typicality == 1
    text = pencil_of(kind, found.draft.encoding.clues(found.genes)).id if is_found else None
    return _Answer(text, found.evaluations, found.typicality >= 0.75)


def _confirmed(kind: Declaration, source: Clues | str, grade: str) -> Pencil:
    one = pencil_of(kind, source)
    if one.solutions != 1 or one.rating is None or (grade in GRADES and one.difficulty != grade):
        raise PcgError(
            f"{one.id} is not the puzzle that the search saw. In the model of {kind.name}, each "
            f"clue that may be hidden must be named by clue=."
        )
    return one


def _fixed_batch(kind: Declaration, request: Request, used: set[Hashable]) -> Batch:
    """One puzzle from each encoding, of whatever grade it comes to, with merit all that counts."""
    found: list[Pencil] = []
    notes, spent, rng = [], 0, Random(request.seed)
    encodings = kind.fixed_encodings()
    for number, encoding in enumerate(encodings[: request.count], 1):
        aim = aim_at(kind, kind.difficulty)._replace(merit_share=1.0)
        budget, effort = request.budget or FFES_EACH, Effort(polish=12, patience=6)
        best = search_draft(draft_for(kind, encoding), aim, request.searcher, budget, rng, effort)
        if best.typicality < 1:
            raise PcgError(
                f"Picture {number} could not be made deducible. Try a bolder or smaller one."
            )
        spent += best.evaluations
        one = _confirmed(kind, encoding.clues(best.genes), kind.difficulty)
        if one.identity in used:
            notes.append(f"Picture {number} is left out, since it repeats an earlier puzzle.")
        else:
            used.add(one.identity)
            found.append(one)
            request.keep(one.id)
            notes += filter(None, [encoding.note(best.genes)])
    if not found:
        raise PcgError(notes[0])
    if len(encodings) != request.count:
        notes.append(
            f"Each picture makes one puzzle, so the book has {len(found):,} of {kind.name}."
        )
    return _in_order(found, spent, notes)


def _in_order(found: list[Pencil], spent: int, notes: list[str]) -> Batch:
    """Easiest first. The forms of one puzzle stay together, so that they go to different pupils."""
    firsts = {one.identity: (one.rating or 0.0, n) for n, one in reversed([*enumerate(found)])}
    found.sort(key=lambda one: ((*GRADES, UNGRADED).index(one.difficulty), firsts[one.identity]))
    return Batch([one.puzzle(number) for number, one in enumerate(found, 1)], spent, notes)
