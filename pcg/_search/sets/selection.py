"""Fills a set with one search for each place, and searches again for whatever is rejected."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from random import Random
from typing import Any, Generic, TypeVar

from pcg._workers.journal import Journal
from pcg._workers.workers import Workers

Task = TypeVar("Task")
Found = TypeVar("Found")


class Selection(ABC, Generic[Task, Found]):
    """A book's puzzles or a pack's levels. Results are taken in order, whatever the workers do."""

    retries_at_once = False  # or else in rounds, which keep the workers busy

    def __init__(
        self,
        search: Callable[[Task], Sequence[Any]],
        count: int,
        journal: Journal,
        workers: Workers,
        progress: Callable[[float], None],
    ) -> None:
        self._search, self._count, self._journal = search, count, journal
        self._workers, self._progress = workers, progress
        self.rng = Random(journal.seed)  # for the searches' seeds
        self.chosen: list[Found] = []
        self._rejects: list[Found] = []
        self._unfilled: list[Task] = []

    @abstractmethod
    def key(self, task: Task) -> str:
        """The search's name in the journal."""

    @abstractmethod
    def candidates(self, task: Task, result: list[Any]) -> Iterable[Found]:
        """What a search found, best first."""

    @abstractmethod
    def accepts(self, task: Task, found: Found) -> bool:
        """Whether it is as asked, and differs enough from those that are chosen."""

    @abstractmethod
    def retry(self, task: Task, result: list[Any]) -> Task | None:
        """The next search for this place, or None to give it up."""

    def merit(self, task: Task, reject: Found) -> Any:
        """How well a reject would fill a place that was given up, or None if it must not."""
        return None

    def add(self, found: Found) -> None:
        self.chosen.append(found)

    def fill(self, tasks: Sequence[Task]) -> list[Found]:
        """All that is chosen, once the best rejects have made up what they can of a shortfall."""
        self._try(tasks)
        while self._unfilled:
            task = self._unfilled.pop()
            merits = [(self.merit(task, reject), reject) for reject in self._rejects]
            if usable := [pair for pair in merits if pair[0] is not None]:
                self.add(max(usable, key=lambda pair: pair[0])[1])
        return self.chosen

    def results(self, tasks: Sequence[Task]) -> Iterator[list[Any]]:
        keyed = {self.key(task): task for task in tasks}
        coming: Any = self._journal.results(self._search, keyed, self._workers)
        done = len(self.chosen)
        with warnings.catch_warnings(), closing(coming):
            warnings.filterwarnings("ignore", module="joblib")  # of tasks that a shortfall leaves
            for key in map(self.key, tasks):
                while key not in self._journal:
                    next(coming)
                    self._progress((done := done + 1) / self._count)
                yield self._journal[key]

    def _try(self, tasks: Sequence[Task]) -> None:
        later = []
        for task, result in zip(tasks, self.results(tasks), strict=True):
            if self._takes(task, result):
                continue
            if (retry := self.retry(task, result)) is None:
                self._unfilled.append(task)
            elif self.retries_at_once:
                self._try([retry])
            else:
                later.append(retry)
        if later:
            self._try(later)

    def _takes(self, task: Task, result: list[Any]) -> bool:
        for found in self.candidates(task, result):
            if self.accepts(task, found):
                self.add(found)
                return True
            self._rejects.append(found)
        return False
