"""Solves a model in rounds, which rate it, or in steps, which tell it. See docs/puzzles.md.

A round makes every move on offer that is about as easy as the easiest. It costs their mean effort,
times the share of the grid that is still open. So scarce moves cost more, by taking more rounds.
"""

import math

from pcg._kernels.jit import call_at, inlined, kernel
from pcg._puzzles.engine.loading import switch
from pcg._puzzles.engine.moves import (
    CHAIN,
    IMPLIED,
    ONE_RULE,
    clear_moves,
    key_for,
    make_moves,
    place,
    touch,
)
from pcg._puzzles.engine.singles import find_singles
from pcg._puzzles.engine.tables import (
    AS_EASY,
    CONNECTED,
    COUNT,
    NONE,
    PARTS,
    Engine,
    is_single,
    size_of,
)
from pcg._puzzles.forms.techniques import ARGUMENT_TRAITS, FULL, NEEDY

UNCOUNTED = -2

_LEAST_HARD_SHARE = 0.5  # so that a hard step near the end still counts
_NEXT_RUNG = 1 << 50


@kernel
def play(engine: Engine, turns: int) -> int:
    """Make the moves on offer and find the next, so many times. If `open` is NONE, start afresh.

    Returns the number of values that are still to be removed.
    """
    if engine.open == NONE:
        _begin(engine)
    for _ in range(turns):
        bar = math.inf
        if engine.move_count and engine.is_stepping:
            _keep_chosen(engine)
        elif engine.move_count:
            bar = _rate_round(engine)
        make_moves(engine, bar)
        if engine.failed != NONE or engine.rating > engine.limit:
            break
        find_singles(engine)
        if engine.failed == NONE and engine.open and not engine.move_count:
            _find_harder(engine)
        if engine.failed != NONE or not engine.open or not engine.move_count:
            clear_moves(engine)
            break
        if engine.is_stepping:
            _choose(engine)
    return _spare(engine)


@inlined
def _begin(engine: Engine) -> None:
    switch(engine)
    clear_moves(engine)
    engine.open, engine.failed, engine.solutions = engine.shown_count, NONE, UNCOUNTED
    engine.clashes = engine.due_count = engine.quiet_count = engine.has_peers = 0
    engine.chains = engine.reached = engine.latest = engine.left_at_crux = 0
    engine.top = engine.harder = engine.variety = 0
    engine.rating = engine.crux_at = 0.0
    engine.opening = 1.0
    for part in range(PARTS):
        engine.efforts[part] = 0.0
    for rung in range(engine.rung_count):
        engine.uses[rung] = 0
    for number in range(engine.rule_count):
        engine.dirty[number], engine.bounds[number] = True, 0.0
        if engine.on[number]:
            touch(engine, number)
    for variable in range(engine.variable_count):
        engine.placed[variable] = False
        is_given = engine.is_given[variable] and engine.genes[engine.gene_of_variable[variable]]
        if is_given or (engine.is_hidden[variable] and is_single(engine.start[variable])):
            place(engine, variable)
    engine.unknowns = engine.open


@inlined
def _open_share(engine: Engine) -> float:
    return min(1.0, float(engine.open / engine.grid_size))


@inlined
def _spare(engine: Engine) -> int:
    spare = 0
    for variable in range(engine.variable_count):
        spare += size_of(engine.domains[variable]) - 1
    return spare


@inlined
def _find_harder(engine: Engine) -> None:
    """Offer the moves of the lowest rung that has any, and that the limits allow."""
    share = max(_open_share(engine), _LEAST_HARD_SHARE)
    engine.allowed_effort = min(engine.most_effort, (engine.limit - engine.rating) / share)
    for number in range(engine.scan_count):
        engine.refused[engine.scans[number].search] = 0
    for number in range(engine.scan_count):
        scan = engine.scans[number]
        if scan.effort > engine.allowed_effort or engine.refused[scan.search] > scan.rung:
            continue
        if scan.effort >= engine.count_at and engine.solutions == UNCOUNTED:
            call_at(engine.counter, (engine, 2))
            if engine.solutions == 0 or engine.solutions == 2:
                return
        if not scan.finder:
            engine.missing = number
            return
        engine.scan, engine.refused[scan.search] = number, _NEXT_RUNG
        call_at(scan.finder, (engine, scan.size))
        if engine.move_count or engine.failed != NONE:
            return


@inlined
def _rate_round(engine: Engine) -> float:
    """Record the round, and return the most effort that a move in it may have."""
    ease, least = engine.scores, math.inf
    for number in range(engine.move_count):
        least = min(least, engine.moves[number].effort)
    for i in range(engine.removal_count):
        ease[engine.removals[i].variable] = 0.0
    count, total = 0, 0.0  # for the harmonic mean of each variable's easiest move
    for number in range(engine.move_count):
        move = engine.moves[number]
        if move.effort <= AS_EASY * least:
            for i in range(move.first, move.end):
                variable = engine.removals[i].variable
                count += ease[variable] == 0
                total += max(0.0, 1 / move.effort - ease[variable])
                ease[variable] = max(ease[variable], 1 / move.effort)
    effort, share = count / total, _open_share(engine)
    done = (engine.unknowns - engine.open) / (engine.unknowns + 1)
    if engine.moves[0].technique >= IMPLIED:
        share, engine.opening = max(share, _LEAST_HARD_SHARE), min(engine.opening, done)
        rung = engine.scans[engine.scan].rung
        engine.harder, engine.variety = engine.harder + 1, engine.variety + (not engine.uses[rung])
        engine.uses[rung] += 1
        engine.chains += engine.moves[0].technique == CHAIN
        if rung > engine.top:
            engine.top, engine.crux_at, engine.left_at_crux = rung, done, _spare(engine)
    engine.rating += effort * share
    engine.efforts[int(PARTS * done)] += effort
    return AS_EASY * least


@inlined
def _choose(engine: Engine) -> None:
    """The next step needs no new technique if it can help it. Then it is the easiest, a placing by
    choice, the simplest, and the nearest to the last."""
    best = 0
    for number in range(engine.move_count):
        move = engine.moves[number]
        if move.technique >= IMPLIED:
            move.rung = engine.scans[engine.scan].rung
        else:
            rule = engine.rules[max(move.rule, 0)]
            way = NONE if rule.kind != COUNT else FULL if move.other else NEEDY
            way = ARGUMENT_TRAITS[move.other] if rule.kind >= CONNECTED and move.rule >= 0 else way
            traits = rule.family, way if move.technique == ONE_RULE else NONE, int(NONE), int(NONE)
            move.rung = engine.keys[key_for(engine, move.technique, traits)].rung
        places = False
        for i in range(move.first, move.end):
            removal = engine.removals[i]
            places |= is_single(engine.domains[removal.variable] & ~removal.values)
        distance = abs(engine.removals[move.first].variable - engine.latest)
        cost = 2 * int(math.log2(move.effort) + 20.5) + (not places)
        move.cost = (cost << 32) + (move.end_note - move.first_note << 20) + distance
        cost = move.cost + _NEXT_RUNG * max(0, move.rung - engine.reached)
        if not number or cost < best:
            best, engine.chosen = cost, number


@inlined
def _keep_chosen(engine: Engine) -> None:
    move, only = engine.moves[engine.chosen], engine.moves[0]
    only.first, only.end, only.rule, engine.move_count = move.first, move.end, move.rule, 1
    engine.reached = max(engine.reached, move.rung)
    engine.latest = engine.removals[move.first].variable
    engine.uses[move.rung] += 1
