"""A key that is the same for a puzzle in all its guises: turned, shuffled or relabelled.

It is a colour refinement (Weisfeiler and Leman) of the graph of variables and constraints, in which
the variables that share a value in the solution count as one more constraint. So no type need list
its symmetries. Two puzzles that differ may rarely share a key, which only costs a book one of them.
"""

from collections.abc import Callable
from typing import cast

import numpy as np

from pcg._kernels.bits import Integers, Words
from pcg._kernels.random import mix
from pcg._puzzles.engine.tables import Engine

_ROUNDS = 4

_mix = cast(Callable[[Words], Words], mix)  # it works on a whole array, too


def identity_of(engine: Engine, solution: Integers) -> int:
    rules, variables = engine.rules[: engine.rule_count], np.arange(len(solution))
    owners = np.repeat(np.arange(len(rules)), rules["size"])
    places = np.arange(len(owners)) - rules["start"][owners]
    from_an_end = np.minimum(places, rules["size"][owners] - 1 - places)
    labels = 1 + rules["kind"][owners] + 16 * rules["is_ordered"][owners] * (1 + from_an_end)
    is_stated = rules["is_implied"][owners] == 0
    classes = len(rules) + np.unique(solution, return_inverse=True)[1]
    ends = np.concatenate([engine.scopes[: len(owners)][is_stated], variables])
    owners = np.concatenate([owners[is_stated], classes])
    salts = _mix(np.concatenate([labels[is_stated], 0 * variables]).astype(np.uint64))
    colours = (engine.given == solution).astype(np.uint64)  # whether each is given
    for _ in range(_ROUNDS):
        groups = _summed(owners, _mix(colours[ends] + salts), int(classes.max()) + 1)
        colours = _mix(colours + _summed(ends, _mix(groups[owners] ^ salts), len(colours)))
    return int(colours.sum())


def _summed(places: Integers, words: Words, count: int) -> Words:
    sums = np.zeros(count, np.uint64)
    np.add.at(sums, places, words)
    return sums
