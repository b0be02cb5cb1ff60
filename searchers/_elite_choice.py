"""How MAP-Elites chooses a parent and a kind of move: by chance, or by UCB1 on what they gain.

Each way has a class of its own, since carrying the statistics would slow a search that has no use
for them.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import generic
from pcg._kernels.random import below, uniform
from pcg._search.searcher import MAX_BATCH
from pcg.searchers import _bandit
from pcg.searchers._bandit import Bandit
from pcg.searchers._elites import NO_SLOT, Elites, any_slot

MUTATION, CROSSOVER, LINE, GRAFT = range(4)  # the last two move only reals

_RIVALS, _EXPLORATION = 16, 0.02  # the cells among which UCB1 chooses, and its constant
_REWARD_POWER = 0.4  # of a gain, so that new cells do not drown out better elites


class ByChance(NamedTuple):
    crossover: float
    crossings: int  # the kinds of move that take two parents

    def choose(self, elites: Elites, is_founder: bool, rng: Words) -> tuple[int, int]:
        if is_founder:
            return NO_SLOT, MUTATION
        parent, is_crossed = any_slot(elites, rng), uniform(rng) < self.crossover
        extra = below(rng, self.crossings) if is_crossed and self.crossings > 1 else 0
        return parent, CROSSOVER + extra if is_crossed else MUTATION


class ByUcb(NamedTuple):
    chance: ByChance
    kinds: Bandit
    parents: ucb.Statistics  # slot -> how its elite's children have done
    rivals: ucb.Nodes
    origins: Integers  # a ring of the untold genomes' parents and kinds of move
    counts: Integers  # of the genomes asked for, and of those told
    learns_moves: bool
    learns_cells: bool

    def choose(self, elites: Elites, is_founder: bool, rng: Words) -> tuple[int, int]:
        parent, kind = choose(self.chance, elites, is_founder, rng)
        if self.learns_moves:
            kind = _bandit.choose(self.kinds)
        if self.learns_cells and not is_founder:
            visits = 0
            for i in range(_RIVALS):
                self.rivals[i] = any_slot(elites, rng)
                visits += self.parents[self.rivals[i]]["visits"]
            parent = ucb.select(self.parents, self.rivals, visits, _EXPLORATION, -1)
        origin = self.origins[self.counts[0] % MAX_BATCH]
        origin[0], origin[1] = parent, kind
        self.counts[0] += 1
        return parent, kind

    def learn(self, slot: int, gain: float) -> None:
        parent, kind = self.origins[self.counts[1] % MAX_BATCH]
        self.counts[1] += 1
        reward = gain**_REWARD_POWER if gain else 0.0
        if parent != NO_SLOT:
            _bandit.reward(self.kinds, kind, reward)
            ucb.back_up_mean(self.parents, parent, reward)
        if slot != NO_SLOT and (gain or not self.parents[slot]["visits"]):
            self.parents[slot]["visits"] = 0  # a new elite promises what it has itself just gained
            ucb.back_up_mean(self.parents, slot, reward)


Chooser = ByChance | ByUcb


def chooser_of(learn: str, crossover: float, has_reals: bool, slots: int) -> Chooser:
    chance = ByChance(float(crossover), 0 if not crossover else 3 if has_reals else 1)
    if learn == "no":
        return chance
    return ByUcb(
        chance=chance,
        kinds=_bandit.new_bandit(list(range(1 + chance.crossings))),
        parents=ucb.statistics(slots),
        rivals=np.zeros(_RIVALS, np.int32),
        origins=np.zeros((MAX_BATCH, 2), np.int64),
        counts=np.zeros(2, np.int64),
        learns_moves=learn != "cells",
        learns_cells=learn != "moves",
    )


@generic
def choose(chooser: Chooser, elites: Elites, is_founder: bool, rng: Words) -> tuple[int, int]:
    """The next genome's parent, which is NO_SLOT for a founder, and its kind of move."""
    return NO_SLOT, MUTATION


@generic
def learn(chooser: Chooser, slot: int, gain: float) -> None:
    """Note the slot that the oldest untold genome took, and what it added to the QD-score."""
