"""Makes a book's puzzles of one type: shares out the grades, searches, confirms and orders."""

import time
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from itertools import count
from random import Random
from typing import Any, NamedTuple, cast

from pcg._base.errors import PcgError
from pcg._base.ledger import digest_of
from pcg._puzzles.clues import Clues
from pcg._puzzles.grades import aim_at
from pcg._puzzles.pencil import Pencil
from pcg._puzzles.puzzle_search import Effort, find_puzzle, search_draft
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.records import GRADES, Batch, Request
from pcg._search.searcher import Searcher
from pcg._workers.journal import Journal

FFES_EACH = 30_000  # the most for one puzzle, where no budget is given

_POLISHED_REPEATS, _MOST_REPEATS = 3, 100  # in a row
_WORTH_WORKERS = 25.0  # seconds of work that are left, since each worker takes 250 MB


class _Order(NamedTuple):
    """What one search is for. Its result depends on nothing else, and so not on the workers."""

    kind: PuzzleType
    searcher: Searcher
    grade: str
    budget: int
    seed: str
    effort: Effort = Effort()


class _Answer(NamedTuple):
    id: str | None
    evaluations: int
    was_deducible: bool  # whether it found any puzzle, if too easy a one


def find_batch(
    kind: PuzzleType, request: Request, used: set[Hashable], progress: Callable[[float], None]
) -> Batch:
    """The puzzles that are asked for, easiest first, of which none has an identity in `used`."""
    if kind.fixed_encodings():
        return _fixed_batch(kind, request, used)
    grades = [kind.difficulty] if kind.difficulty in GRADES else request.grades
    each, seeds = request.budget or FFES_EACH, (f"{request.seed} {kind.name} {n}" for n in count())
    orders = [
        _Order(kind, request.searcher, grades[n % len(grades)], each, next(seeds))
        for n in range(request.count)
    ]
    found: list[Pencil] = []
    spent, notes, forms = 0, [], _Forms(request, used)
    while len(found) < request.count:
        rest = orders[len(found) :]
        for order, answer in zip(rest, _answers(rest, request), strict=True):
            one, evaluations, cause = _new_puzzle(order, answer, forms, request.journal)
            spent += evaluations
            so_far = f"Found {len(found):,} of {request.count:,} puzzles of {kind.name}."
            if request.budget and (spent > request.budget or (spent == request.budget and not one)):
                raise PcgError(f"{so_far} The budget ran out. Raise --budget, or leave it out.")
            if one is None:  # the other grades make up for this one
                if not (grades := [grade for grade in grades if grade != order.grade]):
                    raise PcgError(f"{so_far} {cause}")
                notes.append(f"The book has fewer {order.grade} puzzles of {kind.name}. {cause}")
                orders[len(found) :] = [
                    later._replace(grade=grades[n % len(grades)])
                    for n, later in enumerate(orders[len(found) :])
                ]
                break
            if not found:
                request.check_printable([[one.puzzle(request.count)]])
            forms.add(one)
            found.append(one)
            request.keep(one.id)
            progress(len(found) / request.count)
    if forms.are_repeated:
        notes.append(
            f"There are too few puzzles of {kind.name} at size {kind.size}, so some pupils have "
            f"the same one in another form, turned or relabelled."
        )
    return _in_order(found, spent, notes)


class _Forms:
    """The puzzles that are used. If the request allows it, they may come again in other forms."""

    def __init__(self, request: Request, used: set[Hashable]) -> None:
        self._uses, self._ids = Counter(used), set(request.exclude)
        self._may_repeat, self.are_repeated = request.may_repeat, False

    def allow(self, one: Pencil, repeats: int) -> bool:
        """After many repeats in a row another form will do, and by choice of a seldom used one."""
        patience = _POLISHED_REPEATS if self.are_repeated else _MOST_REPEATS // 2
        most = repeats // patience if self._may_repeat else 0
        return self._uses[one.identity] <= most and one.id not in self._ids

    def add(self, one: Pencil) -> None:
        self.are_repeated |= one.identity in self._uses
        self._uses[one.identity] += 1
        self._ids.add(one.id)


def _new_puzzle(
    order: _Order, answer: _Answer, forms: _Forms, journal: Journal
) -> tuple[Pencil | None, int, str]:
    """The answer, or another if it is a repeat, with the evaluations spent or why there is none."""
    spent, wanted = 0, f"{order.grade} one of size {order.kind.size}"
    for repeats in range(_MOST_REPEATS):
        spent += answer.evaluations
        if answer.id is None:
            advice = (
                "an easier --difficulty, or a larger size"
                if answer.was_deducible
                else "another --difficulty, or more clues"
            )
            return (
                None,
                spent,
                f"No {wanted} was found in {order.budget:,} evaluations. Try {advice}.",
            )
        if forms.allow(one := _confirmed(order.kind, answer.id, order.grade), repeats):
            return one, spent, ""
        # A small grid has few puzzles of the fewest clues, so the later tries take any.
        effort = order.effort._replace(polish=0) if repeats >= _POLISHED_REPEATS else order.effort
        answer = _answer(order._replace(seed=f"{order.seed} {repeats}", effort=effort), journal)
    return None, spent, f"Each new {wanted} repeats an earlier one. Try a larger size."


def _answers(orders: list[_Order], request: Request) -> Iterator[_Answer]:
    """Search here, until it is clear that the rest is worth the time that workers take to start."""
    started = time.perf_counter()
    for done, order in enumerate(orders):
        if done == len(GRADES):  # by now all is compiled
            started = time.perf_counter()
        elapsed = time.perf_counter() - started
        is_known = (
            done >= 2 * len(GRADES) and elapsed > _WORTH_WORKERS / 5
        )  # the pace varies widely
        is_slow = (
            is_known and elapsed / (done - len(GRADES)) * (len(orders) - done) > _WORTH_WORKERS
        )
        if is_slow and request.workers.count > 1 and request.is_portable:
            yield from _from_workers(orders[done:], request)
            return
        yield _answer(order, request.journal)


def _from_workers(orders: list[_Order], request: Request) -> Iterator[_Answer]:
    journal, keys = request.journal, list(map(_key_of, orders))
    results: Any = journal.results(_search, dict(zip(keys, orders, strict=True)), request.workers)
    with warnings.catch_warnings(), closing(results):
        warnings.filterwarnings("ignore", module="joblib")  # of tasks that a shortfall leaves over
        for key in keys:
            while key not in journal:
                next(results)
            yield _Answer(*journal[key])


def _answer(order: _Order, journal: Journal) -> _Answer:
    if (key := _key_of(order)) not in journal:
        journal.add(key, _search(order))
    return _Answer(*journal[key])


def _key_of(order: _Order) -> str:
    return digest_of([repr(order.kind), *order[2:]])


def _search(order: _Order) -> _Answer:
    kind, searcher, grade, budget, seed, effort = order
    found = find_puzzle(kind, aim_at(kind, grade), searcher, budget, Random(seed), effort)
    is_found = found.typicality == 1
    text = kind._pencil(found.draft.encoding.clues(found.genes)).id if is_found else None
    return _Answer(text, found.evaluations, found.typicality >= 0.75)


def _confirmed(kind: PuzzleType, source: Clues | str, grade: str) -> Pencil:
    one = cast(Pencil, kind._examine(source))
    if one.solutions != 1 or one.rating is None or (grade in GRADES and one.difficulty != grade):
        raise PcgError(
            f"{one.id} is not the puzzle that the search saw. In the model of {kind.name}, each "
            f"clue that may be hidden must be named by clue=."
        )
    return one


def _fixed_batch(kind: PuzzleType, request: Request, used: set[Hashable]) -> Batch:
    """One puzzle from each encoding, of whatever grade it comes to, with merit all that counts."""
    found: list[Pencil] = []
    notes, spent, rng = [], 0, Random(request.seed)
    encodings = kind.fixed_encodings()
    for number, encoding in enumerate(encodings[: request.count], 1):
        aim = aim_at(kind, kind.difficulty)._replace(merit_share=1.0)
        budget, effort = request.budget or FFES_EACH, Effort(polish=24, patience=6)
        best = search_draft(kind._draft(encoding), aim, request.searcher, budget, rng, effort)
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
    found.sort(key=lambda one: one.rating or 0.0)
    return Batch([one.puzzle(number) for number, one in enumerate(found, 1)], spent, notes)
