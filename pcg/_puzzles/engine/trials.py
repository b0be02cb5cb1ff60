"""The last resort of deduction: an assumption that takes the second stage, too, to refute.

No puzzle that pcg makes needs one, so this is plain Python around the engine's rounds.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from pcg._puzzles.engine.moves import TRIAL
from pcg._puzzles.engine.pairs import find_pairs
from pcg._puzzles.engine.propagation import ENDLESS
from pcg._puzzles.engine.rounds import play_rounds
from pcg._puzzles.engine.tables import NONE, Engine

TRIAL_EFFORT = 400.0

_LIMITS = (40.0, 160.0, math.inf)  # on the rating of what follows, so that short ones come first


def find_trial(engine: Engine) -> bool:
    """Offer one refutation, if there is any."""
    values = [
        (v, 1 << b)
        for v, d in enumerate(engine.domains.tolist())
        if d & (d - 1)
        for b in range(d.bit_length())
        if d >> b & 1
    ]
    for limit in _LIMITS:
        for variable, value in values:
            with supposing(engine, variable, value):
                while most_effort := play_rounds(engine, limit, math.inf, np.zeros(1), ENDLESS):
                    find_pairs(engine, most_effort)
                    if not engine.status[0]["moves"]:
                        break
                failed = int(engine.status[0]["failed"])
            if failed != NONE:
                _offer(engine, failed, variable, value, value, TRIAL_EFFORT)
                return True
    return False


@contextmanager
def supposing(engine: Engine, variable: int, value: int) -> Iterator[None]:
    """Offer the move that gives a variable this value, and afterwards undo all that followed."""
    arrays = engine.domains, engine.placed, engine.dirty, engine.pending, engine.status
    saved: list[Any] = [array.copy() for array in arrays]
    engine.status[0]["rating"] = 0.0
    _offer(engine, NONE, variable, value, ~value, 1.0)
    try:
        yield
    finally:
        saved[-1]["stamp"] = engine.status["stamp"]
        for array, before in zip(arrays, saved, strict=True):
            array[:] = before


def _offer(
    engine: Engine, rule: int, variable: int, value: int, removed: int, effort: float
) -> None:
    engine.moves[0], engine.removals[0] = (
        (TRIAL, rule, variable, value, 0, 1, effort),
        (variable, removed),
    )
    engine.status[0]["moves"] = engine.status[0]["removals"] = 1
