"""The policy of `best` in video games. docs/games.md says what each part is for.

A node averages only what comes from its own action onwards, so a reused tree stays meaningful.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pcg._agents import policy
from pcg._agents.agent import Candidate
from pcg._agents.policy import COPY, IN_ROLLOUT, TreeSearch
from pcg._agents.tree import ROOT
from pcg._agents.tree_player import TreeAgent, TreePlayer
from pcg._games.game import Game, Move
from pcg._games.world import (
    World,
    cell_of,
    list_actions,
    outcome_of,
    pose_of,
    score_of,
    signature_of,
)
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.pareto import scaled
from pcg._kernels.random import below, mix, uniform

_PLACES = 2**16
_DEPTH, _ACTIONS = 60, 6
_BEST, _IS_STALE = range(2)  # a node's notes


class Tuning(NamedTuple):
    c: float = 0.3
    rollout_length: int = 10
    discount: float = 0.95
    points: float = 1.0  # the most reward for one tick's rise in score
    curiosity: float = 0.2  # the most reward for reaching a new place
    win: float = 10.0
    loss: float = 10.0
    rollout_loss: float = 0.5  # a rollout's death was probably avoidable
    optimism: float = 0.25  # the weight of the best return, against the mean
    momentum: float = 0.5  # the chance that a rollout repeats its last action
    ngrams: float = 0.2  # the chance that it takes the action that has best followed the last two
    staleness: float = 0.3  # the penalty on a child that returns to a state above it
    memory: float = 0.5  # the share of a reused tree's visits that is kept


_STEP = np.dtype(
    [("gain", np.float64), ("score", np.float64), ("place", np.int64), ("pose", np.int64)]
)


class Explorer(NamedTuple):
    tuning: Tuning
    steps: np.ndarray  # a _STEP for each depth of the iteration
    visits: Floats  # in the real game, by cell
    place_visits: Floats  # in the real game, by place: a hash of the cell and the signature
    trigrams: Floats  # a running mean of the return from the last of each three actions

    def select_child(self, search: TreeSearch, node: int, depth: int, rng: Words) -> int:
        untried = policy.untried_child(search, node)
        if untried >= 0:
            return untried
        tree, tuning, weight = search.tree, self.tuning, policy.weight_at(search, node)
        parent = tree.nodes[node]
        for i in range(parent["children"]):
            child = parent["first"] + i
            worth = scaled(_worth(tuning, search, child), parent["low"], parent["high"])
            worth -= tuning.staleness * tree.notes[child, _IS_STALE]
            search.scores[i] = worth + ucb.exploration_term(tree.stats, child, weight)
        return policy.best_scored_child(search, node)

    def observe(self, world: World, search: TreeSearch, node: int, depth: int) -> None:
        step, tuning, cell = self.steps[depth], self.tuning, cell_of(world, COPY)
        place = _place(cell, signature_of(world, COPY))
        step["score"], step["pose"] = score_of(world, COPY), pose_of(world, COPY)
        step["place"] = place
        if depth == 0:
            return
        is_new, is_stale = True, False
        for i in range(depth):
            is_new &= self.steps[i]["place"] != place
            is_stale |= self.steps[i]["place"] == place and self.steps[i]["pose"] == step["pose"]
        rise, outcome = step["score"] - self.steps[depth - 1]["score"], outcome_of(world, COPY)
        gain = tuning.points * rise / (1 + abs(rise))
        if is_new:
            cell_visits, place_visits = self.visits[cell], self.place_visits[place]
            rarity = 1 / math.sqrt(1 + cell_visits) + 1 / math.sqrt(1 + place_visits)
            gain += tuning.curiosity * rarity / 2
        if outcome == 0:
            gain = tuning.win
        elif outcome > 0:
            gain = -(tuning.rollout_loss if node == IN_ROLLOUT else tuning.loss)
        step["gain"] = gain
        if node != IN_ROLLOUT:
            search.tree.notes[node, _IS_STALE] = is_stale and rise <= 0

    def rollout_action(self, world: World, search: TreeSearch, depth: int, rng: Words) -> int:
        count, draw = list_actions(world, COPY, search.scratch), uniform(rng)
        chosen: int = search.scratch[below(rng, count)]
        if depth and draw < self.tuning.momentum:
            return int(search.trail[depth - 1])
        if depth > 1 and draw < self.tuning.momentum + self.tuning.ngrams:
            row = _trigram_row(search, depth)
            for i in range(count):
                if self.trigrams[row + search.scratch[i]] > self.trigrams[row + chosen]:
                    chosen = search.scratch[i]
        return chosen

    def back_up(self, world: World, search: TreeSearch, reward: float) -> None:
        tree, progress, future = search.tree, search.progress[0], 0.0
        for depth in range(progress["actions"], 0, -1):
            future = self.steps[depth]["gain"] + self.tuning.discount * future
            if depth > 2:
                gram = _trigram_row(search, depth - 1) + search.trail[depth - 1]
                self.trigrams[gram] += 0.02 * (future - self.trigrams[gram])
            if depth < progress["nodes"]:
                node, parent = search.path[depth], tree.nodes[search.path[depth - 1]]
                if tree.stats[node]["visits"] == 0 or future > tree.notes[node, _BEST]:
                    tree.notes[node, _BEST] = future
                ucb.back_up_mean(tree.stats, node, future)
                parent["low"] = min(parent["low"], future)
                parent["high"] = max(parent["high"], future)
        ucb.back_up_mean(tree.stats, ROOT, future)


@inlined
def _worth(tuning: Tuning, search: TreeSearch, node: int) -> float:
    mean: float = search.tree.stats[node]["value"]
    return float(mean + tuning.optimism * (search.tree.notes[node, _BEST] - mean))


@inlined
def _place(cell: int, signature: int) -> int:
    return int(np.int64(mix(np.uint64(signature) + np.uint64(cell)) & np.uint64(_PLACES - 1)))


@inlined
def _trigram_row(search: TreeSearch, depth: int) -> int:
    return int((search.trail[depth - 2] * _ACTIONS + search.trail[depth - 1]) * _ACTIONS)


class ExplorerPlayer(TreePlayer):
    def __init__(self, agent: TreeAgent, game: Game, tuning: Tuning) -> None:
        explorer = Explorer(
            tuning=tuning,
            steps=np.zeros(_DEPTH + 1, _STEP),
            visits=np.zeros(game._shape[0] * game._shape[1]),
            place_visits=np.zeros(_PLACES),
            trigrams=np.zeros(_ACTIONS**3),
        )
        agent = replace(agent, c=tuning.c, depth=_DEPTH, reuse=tuning.memory > 0)
        super().__init__(agent, game, explorer, 2, rollout_length=tuning.rollout_length)
        _record_real_move(explorer, self.search, 0, 0)  # loads the kernel before any timing
        self.forget()

    def forget(self) -> None:
        super().forget()
        for memory in (self.policy.visits, self.policy.place_visits, self.policy.trigrams):
            memory[:] = 0

    def begin(self, state: Any, history: Sequence[Move]) -> None:
        super().begin(state, history)
        _record_real_move(self.policy, self.search, *self.cell_and_signature())

    def candidates(self) -> list[Candidate]:
        """The root's moves by worth, which shows a narrow way through sooner than visits do."""
        tree, tuning = self.search.tree, self.policy.tuning

        def rank(child: int) -> float:
            return _worth(tuning, self.search, child) if tree.stats[child]["visits"] else -math.inf

        return list(map(self.candidate, sorted(self.legal_children(), key=rank, reverse=True)))


@kernel
def _record_real_move(explorer: Explorer, search: TreeSearch, cell: int, signature: int) -> None:
    """Count a real visit, and discount the reused tree, as chance has acted since it grew."""
    explorer.visits[cell] += 1
    explorer.place_visits[_place(cell, signature)] += 1
    tree, memory = search.tree, explorer.tuning.memory
    for node in range(tree.size[0]):
        visits, mean = tree.stats[node]["visits"], tree.stats[node]["value"]
        if visits:
            ucb.add_visits(tree.stats, node, max(1, int(visits * memory)) - visits)
            tree.notes[node, _BEST] = mean + memory * (tree.notes[node, _BEST] - mean)
