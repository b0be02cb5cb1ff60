"""A bandit over a few kinds of action, whose rewards are small and change during a run."""

from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined

_HALVE_AT = 512  # rewards after which the counts are halved
_LEAST_SCALE = 1e-9


class Bandit(NamedTuple):
    kinds: ucb.Nodes
    stats: ucb.Statistics
    total: Integers  # one element, so that kernels can change it


def new_bandit(kinds: list[int]) -> Bandit:
    stats = ucb.statistics(max(kinds) + 1)
    for kind in kinds:
        ucb.back_up_mean(stats, kind, 1.0)
    return Bandit(np.array(kinds, np.int32), stats, np.array([len(kinds)], np.int64))


@inlined
def choose(bandit: Bandit) -> int:
    """The kind with the best UCB1. The best mean reward is the exploration constant."""
    scale = _LEAST_SCALE
    for kind in bandit.kinds:
        scale = max(scale, bandit.stats[kind]["value"])
    return ucb.select(bandit.stats, bandit.kinds, bandit.total[0], scale, -1)


@inlined
def reward(bandit: Bandit, kind: int, amount: float) -> None:
    ucb.back_up_mean(bandit.stats, kind, amount)
    bandit.total[0] += 1
    if bandit.total[0] == _HALVE_AT:
        bandit.total[0] //= 2
        for each in bandit.kinds:
            ucb.add_visits(bandit.stats, each, -(bandit.stats[each]["visits"] // 2))
