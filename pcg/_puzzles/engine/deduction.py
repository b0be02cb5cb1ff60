"""Deduces, rates and counts a model with the engine."""

import math
from typing import NamedTuple

import numpy as np

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg._kernels.jit import unchecked
from pcg._puzzles.engine.chains import chain_effort, find_chains
from pcg._puzzles.engine.counter import UNKNOWN, count_solutions
from pcg._puzzles.engine.pairs import OVERLAP_EFFORT, find_pairs
from pcg._puzzles.engine.propagation import ENDLESS
from pcg._puzzles.engine.rounds import play_rounds, spare_share
from pcg._puzzles.engine.tables import NONE, Engine
from pcg._puzzles.engine.trials import find_trial

PARTS = 4  # of a solve, over which effort should be spread
# Limits on backtracking, in dead ends: within a search, before deduction helps, and after it has.
_QUICK_LIMIT, _FIRST_LIMIT, _LAST_LIMIT = 30, 200_000, 3_000_000
_LEAST_CHAIN = chain_effort(1)

_play_rounds, _find_pairs = unchecked(play_rounds), unchecked(find_pairs)
_find_chains, _count_solutions = unchecked(find_chains), unchecked(count_solutions)


class Deduction(NamedTuple):
    rating: float | None  # None unless it finished
    is_broken: bool
    evenness: float  # 1 if each part of the solve takes the same effort, and 0 if one takes all


def deduce(engine: Engine, limit: float = math.inf, hardest: float = math.inf) -> Deduction:
    """Deduce all that can be, but stop before the rating passes `limit`, or at a step
    whose effort passes `hardest`.

    With a limit, no chain is sought in a puzzle that is quickly seen to lack one solution.
    """
    status, efforts = engine.status[0], np.zeros(PARTS)
    status["open"], has_counted = NONE, limit == math.inf
    while most_effort := _play_rounds(engine, float(limit), float(hardest), efforts, ENDLESS):
        if most_effort < OVERLAP_EFFORT:
            break
        if not engine.truth[0]:  # unless clues are only hidden, this is what guides a search
            _find_pairs(engine, most_effort)
        if not (has_counted or status["moves"]) and (
            engine.truth[0] or most_effort >= _LEAST_CHAIN
        ):
            has_counted, count = True, _count(engine, _QUICK_LIMIT)[0]
            if count in (0, 2):
                return Deduction(None, count == 0, 0.0)
        if engine.truth[0]:
            _find_pairs(engine, most_effort)
        if not status["moves"] and most_effort >= _LEAST_CHAIN:
            _find_chains(engine, most_effort)
        if not (status["moves"] or (most_effort == math.inf and find_trial(engine))):
            break
    is_broken, rating = bool(status["failed"] != NONE), float(status["rating"])
    if is_broken or status["open"] or rating > limit:
        return Deduction(None, is_broken, 0.0)
    return Deduction(rating, False, evenness_of(efforts.tolist()))


def evenness_of(efforts: list[float]) -> float:
    spread = sum(efforts) ** 2 / (sum(part * part for part in efforts) or 1)
    return max(0.0, spread - 1) / (PARTS - 1)


def offer_harder(engine: Engine, may_suppose: bool) -> bool:
    """Where single rules offer nothing, offer the moves of the next stage that has any."""
    status = engine.status[0]
    _find_pairs(engine, math.inf)
    if may_suppose and not status["moves"]:
        _find_chains(engine, math.inf)
    return bool(status["moves"] or (may_suppose and find_trial(engine)))


def progress_of(engine: Engine) -> float:
    """How far the latest deduction got, from 0 to 1."""
    return 1 - spare_share(engine.domains, engine.start)


def solutions_of(engine: Engine) -> tuple[int, Integers]:
    """The number of solutions up to 2, by backtracking, and the domains of one of them."""
    engine.domains[:] = engine.start
    count, first = _count(engine, _FIRST_LIMIT)
    if count == UNKNOWN:  # so large a puzzle needs deduction's help
        if deduce(engine).is_broken:
            return 0, first
        count, first = _count(engine, _LAST_LIMIT)
    if count == UNKNOWN:
        raise PcgError("The puzzle is too large and too open for its solutions to be counted.")
    return count, first


def _count(engine: Engine, patience: int) -> tuple[int, Integers]:
    first = np.zeros_like(engine.start)
    return _count_solutions(engine, first, 2, patience, np.ones(1, np.uint64)), first
