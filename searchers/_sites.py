"""The moves of `ucg-plus` in a space whose genes lie in sites, as a map's cells do.

UCB1 chooses the site to change. Its reward is a gain anywhere that the move reached.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.bits import Integers, Words, flip_bit, lowest_bit
from pcg._kernels.random import below
from pcg._search.spaces.space import Space
from pcg.searchers._move_memory import FRESH

_EXPLORATION = 0.1
_MEMORY = 8  # visits that a site's record is worth, once a gain has changed it


class Sites(NamedTuple):
    site_of_bit: Integers
    bits: Integers  # in order of their sites
    firsts: Integers  # site -> where its bits begin
    numbers: ucb.Nodes
    stats: ucb.Statistics
    gains: Integers  # one element, which marks the sites that a gain has rewarded

    def suggest_move(self, genome: Words, spent: int, rng: Words) -> int:
        site = ucb.select(self.stats, self.numbers, spent + 1, _EXPLORATION, -1)
        ucb.back_up_mean(self.stats, site, 0.0)
        first, end = self.firsts[site], self.firsts[site + 1]
        flip_bit(genome, self.bits[first + below(rng, end - first)])
        return FRESH

    def note_move(self, parent: Words, child: Words, kind: int, gain: float) -> None:
        self.gains[0] += gain > 0
        for w in range(len(parent) * (gain > 0)):
            changed = parent[w] ^ child[w]
            while changed:
                site = self.site_of_bit[64 * w + lowest_bit(changed)]
                changed &= changed - np.uint64(1)
                record = self.stats[site]
                if record["visits"] and record["mark"] != self.gains[0]:
                    record["mark"] = self.gains[0]
                    ucb.add_visits(self.stats, site, min(0, _MEMORY - record["visits"]))
                    ucb.back_up_mean(self.stats, site, 1.0)


def sites_of(space: Space) -> Sites:
    site_of_bit = np.repeat(space._sites, space._genes.layout["width"])
    firsts = np.concatenate([[0], np.cumsum(np.bincount(site_of_bit))])
    stats = ucb.statistics(len(firsts) - 1)
    stats["value"] = np.inf  # so that each is tried first
    numbers = np.arange(len(stats), dtype=np.int32)
    bits = np.argsort(site_of_bit, kind="stable")
    return Sites(site_of_bit, bits, firsts, numbers, stats, np.zeros(1, np.int64))
