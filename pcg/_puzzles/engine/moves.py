"""The moves on offer to a solver, and how one is made.

A move is a technique, the rules behind it, and the values that it removes. A placed value leaves
its neighbours' domains without saying, as do the results of a rule whose effort is 0.
"""

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.filters import BROKEN, NARROWS, narrow
from pcg._puzzles.engine.tables import DIFFERENT, NONE, Engine, is_single

# The techniques, easiest first. The first three take one rule, and the last two an assumption.
TECHNIQUES = (
    "only-place",
    "one-rule",
    "only-value",
    "implied",
    "overlap",
    "naked-subset",
    "hidden-subset",
    "counting",
    "chain",
    "trial",
)
ONLY_PLACE, ONE_RULE, ONLY_VALUE, IMPLIED, OVERLAP, NAKED, HIDDEN, COUNTING, CHAIN, TRIAL = range(
    10
)


@inlined
def strike(engine: Engine, variable: int, values: int) -> None:
    """Add to the move that is being put together, if the variable has any of these values."""
    status = engine.status[0]
    if engine.domains[variable] & values and status["removals"] < len(engine.removals):
        engine.removals[status["removals"], 0] = variable
        engine.removals[status["removals"], 1] = values & engine.domains[variable]
        status["removals"] += 1


@inlined
def offer(engine: Engine, technique: int, rule: int, other: int, value: int, effort: float) -> None:
    """Finish the move that is being put together, unless it removes nothing."""
    status = engine.status[0]
    first = engine.moves[status["moves"] - 1]["end"] if status["moves"] else 0
    if status["removals"] > first:
        move = engine.moves[status["moves"]]
        move["technique"], move["rule"], move["other"] = technique, rule, other
        move["value"], move["effort"] = value, effort
        move["first"], move["end"] = first, status["removals"]
        status["moves"] += 1


@inlined
def offer_placing(
    engine: Engine, technique: int, rule: int, variable: int, domain: int, effort: float
) -> None:
    """Offer to place a value, even where it is the only one left, so that nothing is removed."""
    top = engine.status[0]["removals"]
    if top < len(engine.removals):
        engine.removals[top, 0], engine.removals[top, 1] = variable, ~domain
        engine.status[0]["removals"] += 1
        offer(engine, technique, rule, NONE, domain, effort)


@inlined
def make_moves(engine: Engine, most_effort: float) -> None:
    """Make the moves on offer that are easy enough, and then all that goes without saying."""
    status = engine.status[0]
    count, status["moves"], status["removals"] = status["moves"], 0, 0
    for move in engine.moves[:count]:
        cause = 0 if move["technique"] == COUNTING else move["rule"]
        if move["effort"] <= most_effort:
            for i in range(move["first"], move["end"]):
                _remove(engine, engine.removals[i, 0], engine.removals[i, 1], cause)
    is_settled = False
    while not is_settled and engine.status[0]["failed"] == NONE:
        is_settled = True
        for number in range(len(engine.rules)):
            rule = engine.rules[number]
            if engine.dirty[number] and not rule["effort"]:
                engine.dirty[number] = False
                if narrow_or_fail(engine, number):
                    is_settled = False
                    for i in range(rule["size"]):
                        _remove(engine, engine.scopes[rule["start"] + i], ~engine.keep[i], number)


@inlined
def narrow_or_fail(engine: Engine, rule: int) -> bool:
    """Whether the rule has anything to remove. One that is broken is noted."""
    answer = narrow(engine, engine.rules[rule]) if engine.on[rule] else 0
    if answer == BROKEN:
        engine.status[0]["failed"] = rule
    return answer == NARROWS


@inlined
def _remove(engine: Engine, variable: int, values: int, rule: int) -> None:
    _take_away(engine, variable, values, rule)
    if is_single(engine.domains[variable]) and not engine.placed[variable]:
        place(engine, variable)


@inlined
def _take_away(engine: Engine, variable: int, values: int, rule: int) -> None:
    domain = engine.domains[variable]
    if not domain & ~values:
        engine.status[0]["failed"] = rule if rule > 0 else 0
        engine.status[0]["clashes"] += 1
    elif domain & values:
        engine.domains[variable] = domain & ~values
        for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
            engine.dirty[engine.watches[watch]] = True


@inlined
def place(engine: Engine, variable: int) -> None:
    engine.placed[variable] = True
    engine.status[0]["open"] -= 1
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        number = engine.watches[watch]
        rule = engine.rules[number]
        if rule["kind"] == DIFFERENT and engine.on[number]:
            for i in range(rule["size"]):
                other = engine.scopes[rule["start"] + i]
                if other != variable:
                    _take_away(engine, other, engine.domains[variable], number)
