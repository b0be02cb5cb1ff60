"""A move's budget. It is spent in short strides, so kernels need no clock and Ctrl-C works."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from pcg._agents.agent import Agent
from pcg._base.errors import InputError, number_within, whole_number
from pcg._base.options import limit

_STRIDE_SECONDS = 0.05
_FIRST_STRIDE = 256.0  # iterations, when there is no time limit


@dataclass(frozen=True, kw_only=True)
class BudgetedAgent(Agent):
    """An agent whose search for a move ends at the first of its limits to be reached."""

    iterations: int | None = limit("iterations a move")
    ms: float | None = limit("milliseconds a move")

    def __post_init__(self) -> None:
        if self.iterations is not None:
            whole_number("iterations", self.iterations, 1, 10**10)
        if self.ms is not None:
            number_within("ms", self.ms, 0.1, 3_600_000)

    @property
    def has_budget(self) -> bool:
        return self.iterations is not None or self.ms is not None


class Meter:
    """Tracks the iterations and time spent on one move. Its clock starts when it is made."""

    def __init__(self, iterations: int | None, ms: float | None) -> None:
        self._started = time.perf_counter()
        self._iterations = iterations or math.inf
        self._seconds = ms / 1000 if ms else math.inf
        self.spent = 0

    def spend(self, work: Callable[[int], int], until: float = 1.0) -> bool:
        """Call `work(most)`, which returns how much it did, until that share of the budget is gone.

        Returns whether the work finished early, which it shows by doing less than `most`.
        """
        deadline, most = self._started + until * self._seconds, until * self._iterations
        stride, now = 1.0 if self._seconds < math.inf else _FIRST_STRIDE, time.perf_counter()
        while not self.spent or (self.spent < most and now < deadline):
            allowed = math.ceil(min(stride, most - self.spent))
            done = work(allowed)
            self.spent += done
            if done < allowed:
                return True
            before, now = now, time.perf_counter()
            # Aim at no more than a third of the time left, in case the work slows down.
            seconds = min(_STRIDE_SECONDS, (deadline - now) / 3)
            stride = max(1.0, allowed * min(8.0, seconds / max(now - before, 1e-7)))
        return False


def needs_two_players(name: str, players: int, has_chance: bool) -> None:
    if players != 2 or has_chance:
        raise InputError(f"{name} needs a game for two players without chance. Use plain mcts.")
