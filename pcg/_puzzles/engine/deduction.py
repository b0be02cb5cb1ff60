"""Deduces, rates and counts a model with the engine, and compiles each kernel that it needs."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from pcg._base.errors import PcgError
from pcg._kernels.bits import Integers
from pcg._kernels.jit import address_of, compiled, unchecked
from pcg._puzzles.engine import areas, filters, graphs, tables
from pcg._puzzles.engine.counter import UNKNOWN, count_solutions
from pcg._puzzles.engine.loading import link
from pcg._puzzles.engine.moves import TRIAL
from pcg._puzzles.engine.propagation import ENDLESS, assume
from pcg._puzzles.engine.rounds import play
from pcg._puzzles.engine.tables import NONE, Engine, values_in

FILTERS = {
    tables.AUTOMATON: filters.automaton,
    tables.SHAPES: filters.shapes,
    tables.LINES: filters.differing_lines,
    tables.LOOP: graphs.loop,
    tables.SIDES: graphs.sides,
    tables.CONNECTED: graphs.connected,
    tables.AREAS: areas.areas,
    tables.NUMBERING: graphs.numbering,
}
# Limits on backtracking, in dead ends: within a search, before deduction helps, and after it has.
QUICK_LIMIT, _FIRST_LIMIT, _LAST_LIMIT = 30, 200_000, 3_000_000
_MOST_TRIED = 16  # of a variable's values, since an area might have any size
_TRIAL_LIMITS = (40.0, 160.0, math.inf)  # on the rating of what follows, so short ones come first

_filter_addresses = np.zeros(1 + max(FILTERS), np.int64)
_play, _link, _assume = unchecked(play), unchecked(link), unchecked(assume)
verdict_of = unchecked(filters.verdict_of)


@cache
def kernel_for(function: Callable[[Engine, int], None]) -> Any:
    return compiled(function, Engine(1, 1, 1, 1, 1), 0)


def prepare(engine: Engine, kinds: int) -> None:
    """Make ready an engine whose rules are in place. `kinds` is a mask of theirs."""
    for kind in values_in(kinds):
        if kind in FILTERS and not _filter_addresses[kind]:
            _filter_addresses[kind] = address_of(kernel_for(FILTERS[kind]))
    if "filters" not in vars(engine):
        engine.filters = _filter_addresses
        set_limits(engine)
    _link(engine)


def set_limits(
    engine: Engine,
    rating: float = math.inf,
    effort: float = math.inf,
    chains: int = ENDLESS,
    count_at: float = math.inf,
) -> None:
    """Where deduction is to stop. Before a technique whose effort is `count_at` or more, it gives
    up if the puzzle is quickly seen to lack one solution."""
    engine.limit, engine.most_effort, engine.most_chains = rating, effort, chains
    engine.count_at, engine.patience = count_at, QUICK_LIMIT
    if count_at < math.inf:
        engine.counter = _counter_address()


@cache
def _counter_address() -> int:
    return address_of(kernel_for(count_solutions))


def advance(engine: Engine, turns: int = ENDLESS) -> int:
    """Play so many rounds or steps, and return the number of values that are still to go."""
    spare: int = _play(engine, turns)
    while (scan := engine.missing) != NONE:
        engine.scans["finder"][scan] = address_of(kernel_for(engine.ladder.finders[scan]))
        engine.missing = NONE
        spare = _play(engine, turns)
    return spare


def deduce(engine: Engine) -> int:
    """Deduce from the start all that the limits allow. Returns the values that are still to go."""
    engine.open = NONE
    spare = advance(engine)
    while engine.most_effort == math.inf and is_stuck(engine) and offer_trial(engine):
        spare = advance(engine)
    return spare


def is_stuck(engine: Engine) -> bool:
    return bool(engine.open and engine.failed == NONE and not engine.move_count)


def is_solved(engine: Engine) -> bool:
    return bool(not engine.open and engine.failed == NONE and engine.rating <= engine.limit)


def offer_trial(engine: Engine) -> bool:
    """Offer an assumption that takes more than single rules to refute, if there is any.

    No puzzle that pcg makes needs one, so this is plain Python around the engine's rounds.
    """
    domains = enumerate(engine.domains[: engine.variable_count].tolist())
    values = [
        (v, 1 << b)
        for v, domain in domains
        if domain & domain - 1
        for b in values_in(domain)[:_MOST_TRIED]
    ]
    for limit in _TRIAL_LIMITS:
        for variable, value in values:
            with supposing(engine, variable, value):
                engine.limit, engine.is_stepping = limit, False
                advance(engine)
                failed = engine.failed
            if failed != NONE:
                _offer(engine, failed, variable, value, value, engine.ladder.efforts[-1])
                return True
    return False


@contextmanager
def supposing(engine: Engine, variable: int, value: int) -> Iterator[None]:
    """Offer the move that gives a variable this value, and afterwards undo all that followed."""
    names = "domains", "placed", "dirty", "bounds", "due", "quiet", "uses", "efforts", "_cells"
    arrays = [*(getattr(engine, name) for name in names), engine.moves[:1], engine.removals[:1]]
    saved = [array.copy() for array in arrays]
    engine.rating, engine.most_chains = 0.0, 0
    _offer(engine, NONE, variable, value, ~value, 1.0)
    try:
        yield
    finally:
        stamp = engine.stamp
        for array, before in zip(arrays, saved, strict=True):
            array[:] = before
        engine.stamp = stamp


def _offer(engine: Engine, rule: int, variable: int, value: int, gone: int, effort: float) -> None:
    rung = len(engine.uses) - 1
    engine.moves[0] = TRIAL, rule, variable, value, 0, 1, 0, 0, rung, 0, effort
    engine.removals[0], engine.move_count, engine.removal_count = (variable, gone), 1, 1
    engine.chosen, engine.scan = 0, engine.scan_count - 1


def assume_that(engine: Engine, variable: int, value: int) -> int:
    """Follow an assumption, on the trail. Returns the rule that it breaks."""
    engine.trail_top = 0
    return int(_assume(engine, variable, value, ENDLESS))


def undo_all(engine: Engine) -> None:
    for variable, before, _ in engine.trail[: engine.trail_top][::-1].tolist():
        engine.domains[variable] = before


def solutions_of(engine: Engine) -> tuple[int, Integers]:
    """The number of solutions up to 2, by backtracking, and the domains of one of them."""
    engine.domains[: engine.variable_count] = engine.start
    has_areas = (engine.rules["kind"][: engine.rule_count] == tables.AREAS).any()  # a slow filter
    if (
        count(engine, 2, _FIRST_LIMIT // (100 if has_areas else 1)) == UNKNOWN
    ):  # so large a puzzle needs deduction's help
        deduce(engine)
        if engine.failed != NONE:
            engine.solutions = 0
        elif count(engine, 2, _LAST_LIMIT) == UNKNOWN:
            raise PcgError("The puzzle is too large and too open for its solutions to be counted.")
    return engine.solutions, engine.first[: engine.variable_count].copy()


def count(engine: Engine, most: int, patience: int, seed: int = 1) -> int:
    engine.patience, engine.rng[0] = patience, seed
    _counter()(engine, most)
    engine.patience = QUICK_LIMIT
    return int(engine.solutions)


@cache
def _counter() -> Any:
    [result] = kernel_for(count_solutions).overloads.values()
    return result.entry_point
