"""Hands out a loop's genomes by number, and takes their scores back in any order.

The searcher still hears of them in the order of asking, which every searcher may rely on.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from pcg._kernels.bits import Words
from pcg._search.running.evaluators import Scores
from pcg._search.running.loop import Batch, Loop
from pcg._search.searcher import FULL, MAX_BATCH


@dataclass(frozen=True)
class Ticket:
    """A genome that is waiting for its score. Tickets are numbered from 1."""

    number: int
    genome: Any


@dataclass(eq=False)
class _Round:
    """A batch, with the scores of those of its `wanted` genomes that are out or back."""

    batch: Batch = field(default_factory=Batch)
    scores: list[Scores | None] = field(default_factory=list)
    back: int = 0


class _Out(NamedTuple):
    round: _Round
    place: int


class Tickets:
    def __init__(
        self, loop: Loop, takes_batches: bool, attempt: Callable[[Callable[[], int]], None]
    ) -> None:
        self._loop, self._attempt = loop, attempt
        self._most = MAX_BATCH if takes_batches else 1  # genomes that the searcher is owed
        self._rounds: deque[_Round] = deque()
        self.out: dict[int, _Out] = {}
        self.genomes: list[Words] = []  # of every ticket so far

    @property
    def is_idle(self) -> bool:
        return not self._rounds

    @property
    def held(self) -> int:
        """The scores that are back, but wait for others."""
        return sum(
            each.back if each.batch.wanted else len(each.batch.genomes) for each in self._rounds
        )

    def issue(self, count: int) -> range:
        """The numbers of up to `count` new tickets."""
        first = len(self.genomes) + 1
        unissued = (each for each in self._rounds if len(each.scores) < len(each.batch.wanted))
        if each := next(unissued, None) or self._begin(count):
            for genome in each.batch.wanted[len(each.scores) :][:count]:
                self.genomes.append(genome)
                self.out[len(self.genomes)] = _Out(each, len(each.scores))
                each.scores.append(None)
        return range(first, len(self.genomes) + 1)

    def redeem(self, number: int, scores: Scores) -> None:
        each, place = self.out.pop(number)
        each.scores[place], each.back = scores, each.back + 1
        if each.back == len(each.batch.wanted):
            told, each.scores, each.back = list(filter(None, each.scores)), [], 0
            self._loop.supply(each.batch, told)
        while self._rounds and not self._rounds[0].batch.wanted:
            self._attempt(partial(self._loop.finish, self._rounds.popleft().batch))

    def _begin(self, count: int) -> _Round | None:
        room = self._most - sum(len(each.batch.genomes) for each in self._rounds)
        while room and self._loop.can_ask:
            each = _Round()
            self._attempt(partial(self._loop.begin, each.batch, min(count, room)))
            if each.batch.wanted:
                self._rounds.append(each)
                return each
            if self._rounds and each.batch.answer != FULL:
                break
            self._attempt(partial(self._loop.finish, each.batch))
        return None
