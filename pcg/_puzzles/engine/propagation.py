"""Follows an assumption through the rules, on a trail that can be undone."""

from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.engine.filters import BROKEN, NARROWS, narrow
from pcg._puzzles.engine.tables import COUNT, LINES, NONE, Engine

CUT_SHORT = -2
ENDLESS = 1 << 40


@inlined
def wake(engine: Engine, rule: int) -> None:
    if engine.on[rule] and not (engine.queued[rule] or engine.rules[rule].is_implied):
        engine.queued[rule] = True
        if engine.rules[rule].kind < LINES:
            engine.queue[engine.tail & engine.queue_mask] = rule
            engine.tail += 1


@inlined
def _restrict(engine: Engine, variable: int, domain: int, cause: int) -> None:
    change = engine.trail[engine.trail_top]
    change.variable, change.before, change.cause = variable, engine.domains[variable], cause
    engine.domains[variable] = domain
    engine.trail_top += 1
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        rule = engine.watches[watch]
        if rule != cause or not COUNT <= engine.rules[rule].kind < LINES:  # those finish
            wake(engine, rule)


@inlined
def undo(engine: Engine, top: int) -> None:
    for i in range(engine.trail_top - 1, top - 1, -1):
        engine.domains[engine.trail[i].variable] = engine.trail[i].before
    engine.trail_top = top


@kernel
def assume(engine: Engine, variable: int, domain: int, max_depth: int) -> int:
    """Narrow a variable, and then all that follows. Returns a broken rule, NONE or CUT_SHORT.

    The rules that one layer of results wakes are the next layer, and `depth` counts the layers.
    """
    if domain != engine.domains[variable]:
        _restrict(engine, variable, domain, NONE)
    engine.depth, layer_end, result = 0, engine.head, int(NONE)
    while True:
        number = _next_rule(engine)
        if number == NONE:
            return result
        if result != NONE:  # so the queue is only emptied
            continue
        rule = engine.rules[number]
        if engine.head > layer_end or rule.kind >= LINES:
            engine.depth += 1
            layer_end = engine.tail
        if engine.depth > max_depth:
            result = CUT_SHORT
            continue
        verdict = narrow(engine, number)
        if verdict == BROKEN:
            result = number
        elif verdict == NARROWS:
            for i in range(rule.size):
                narrowed = engine.scopes[rule.start + i]
                if engine.keep[i] != engine.domains[narrowed]:
                    _restrict(engine, narrowed, engine.keep[i], number)


@inlined
def _next_rule(engine: Engine) -> int:
    rule = int(NONE)
    if engine.head < engine.tail:
        rule = engine.queue[engine.head & engine.queue_mask]
        engine.head += 1
    else:
        for k in range(engine.late_count):
            rule = engine.late_rules[k] if engine.queued[engine.late_rules[k]] else rule
    if rule != NONE:
        engine.queued[rule] = False
    return rule
