"""Progressive history, and Kang and Kim's way of retuning its two constants in play."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from pcg._agents import policy
from pcg._agents.agent import Decision
from pcg._agents.policy import COPY, REAL, TreeSearch
from pcg._agents.tree import ROOT
from pcg._agents.tree_player import TreeAgent, TreePlayer
from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._games.game import MAX_MOVES, Game, Move
from pcg._games.world import World, cell_of, mover_of, score_of
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import inlined

# The paper speaks of 11 values of each, and lists none. Its C leaves out UCB1's 2.
C_VALUES = [0.3 * i / math.sqrt(2) for i in range(11)]
W_VALUES = [0.5 * i for i in range(11)]

_SLOTS = 4096
_DECAY = 0.6  # of the history, at each real move


class History(NamedTuple):
    """The progressive history policy, which keeps each action's mean reward by player and cell."""

    totals: Floats
    counts: Floats
    contexts: Integers  # 2 * cell + mover, before each action of the iteration
    scalars: Floats  # W; and the real score, which is the baseline of a lone player's history

    def select_child(self, search: TreeSearch, node: int, depth: int, rng: Words) -> int:
        untried = policy.untried_child(search, node)
        if untried >= 0:
            return untried
        tree, weight = search.tree, policy.weight_at(search, node)
        for i in range(tree.nodes[node]["children"]):
            child = tree.nodes[node]["first"] + i
            slot = _slot(self.contexts[depth], tree.nodes[child]["action"])
            past = self.totals[slot] / max(self.counts[slot], 1e-9) + self.scalars[1]
            search.scores[i] = ucb.progressive_history(
                tree.stats,
                child,
                policy.rescaled(search, node, tree.stats[child]["value"]),
                weight,
                self.scalars[0] * min(1.0, max(0.0, policy.rescaled(search, ROOT, past))),
            )
        return policy.random_best_child(search, node, rng)

    def observe(self, world: World, search: TreeSearch, node: int, depth: int) -> None:
        self.contexts[depth] = 2 * cell_of(world, COPY) + mover_of(world, COPY)
        if node == ROOT and search.settings.is_solo:
            self.scalars[1] = score_of(world, REAL)

    def back_up(self, world: World, search: TreeSearch, reward: float) -> None:
        policy.back_up_means(search, reward, search.settings.is_solo)
        for i in range(search.progress[0]["actions"]):
            slot = _slot(self.contexts[i], search.trail[i])
            self.totals[slot] += 1 - reward if self.contexts[i] & 1 else reward - self.scalars[1]
            self.counts[slot] += 1


@inlined
def _slot(context: int, action: int) -> int:
    return (context * 1031 + action) & (_SLOTS - 1)


@dataclass(frozen=True, kw_only=True)
class ProgressiveHistory(TreeAgent):
    """MCTS that favours the actions that have done well anywhere."""

    c: float = option(round(C_VALUES[2], 3), "UCB1's exploration constant")
    w: float = option(1.0, "the weight of the history")

    def __post_init__(self) -> None:
        super().__post_init__()
        number_within("w", self.w, 0, 1000)

    def player(self, game: Game) -> "HistoryPlayer":
        return HistoryPlayer(self, game)


@dataclass(frozen=True, kw_only=True)
class DynamicHistory(ProgressiveHistory):
    """Progressive history that retunes c and w as it plays."""

    interval: int = option(50, "moves between retunings")
    preempt: int = option(35, "moves, early on, that are all retuned")
    delay: int = option(5, "moves before those")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("interval", "preempt", "delay"):
            whole_number(name, getattr(self, name), 0, MAX_MOVES)

    def player(self, game: Game) -> "HistoryPlayer":
        return _DynamicPlayer(self, game)

    def stride_at(self, tick: int) -> int:
        """The distance in the value lists to the (c, w) pairs to try now; 0 for no retuning."""
        if self.preempt and self.delay <= tick <= self.delay + self.preempt:
            return 2 if self.delay and tick <= self.delay + self.delay // 2 else 1
        is_due = self.interval and tick > self.delay + self.preempt and tick % self.interval == 0
        return 1 if is_due else 0


class HistoryPlayer(TreePlayer):
    def __init__(self, agent: ProgressiveHistory, game: Game) -> None:
        totals, counts = np.zeros((2, _SLOTS))
        contexts, scalars = np.zeros(MAX_MOVES + 1, np.int64), np.array([agent.w, 0.0])
        super().__init__(agent, game, History(totals, counts, contexts, scalars))

    def forget(self) -> None:
        super().forget()
        self.policy.totals[:] = self.policy.counts[:] = 0

    def meter(self) -> Any:
        self.policy.totals[:] *= _DECAY
        self.policy.counts[:] *= _DECAY
        return super().meter()


class _DynamicPlayer(HistoryPlayer):
    _agent: DynamicHistory

    def __init__(self, agent: DynamicHistory, game: Game) -> None:
        super().__init__(agent, game)
        self.forget()

    def forget(self) -> None:
        super().forget()
        self._tick = 0
        self._tune(self._agent.c, self._agent.w)

    def decide(self, state: Any, history: Sequence[Move], rng: Words) -> Decision:
        """Choose a move. To retune, share the budget among (c, w) pairs and follow the best."""
        stride = self._agent.stride_at(self._tick)
        self._tick += 1
        if not stride:
            return super().decide(state, history, rng)
        meter, pairs, trials = self.meter(), neighbours(*self.pair, stride), []
        for number, pair in enumerate(pairs, 1):
            self._tune(*pair)
            self._history = None  # so that each pair has a new tree
            self.begin(state, history)
            self.think(meter, rng, number / len(pairs))
            if (candidates := self.candidates()) and candidates[0].value is not None:
                trials.append((candidates[0].value, pair, candidates))
        _, pair, candidates = max(trials, key=lambda trial: trial[0])
        self._tune(*pair)
        return Decision(candidates[0].move, meter.spent, candidates)

    def _tune(self, c: float, w: float) -> None:
        self.pair, self.policy.scalars[0] = (c, w), w
        settings = self.search.settings._replace(exploration=float(c))
        self.search = self.search._replace(settings=settings)


def neighbours(c: float, w: float, stride: int) -> list[tuple[float, float]]:
    """The up to nine (c, w) pairs to try. The present one is first, so that a tie keeps it."""

    def around(value: float, values: list[float]) -> list[float]:
        at = min(range(len(values)), key=lambda i: abs(values[i] - value))
        places = (max(0, at - stride), min(len(values) - 1, at + stride))
        return [value, *(values[i] for i in places if i != at)]

    return list(product(around(c, C_VALUES), around(w, W_VALUES)))
