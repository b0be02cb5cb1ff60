"""Follows an assumption through the rules, on a trail that can be undone."""

from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.engine.filters import BROKEN, NARROWS, narrow
from pcg._puzzles.engine.tables import DIFFERENT, LINES, NONE, Engine

CUT_SHORT = -2
ENDLESS = 1 << 40


@inlined
def wake(engine: Engine, rule: int) -> None:
    if engine.on[rule] and not (engine.queued[rule] or engine.rules[rule]["is_implied"]):
        engine.queued[rule] = True
        if engine.rules[rule]["kind"] < LINES:
            engine.queue[engine.status[0]["tail"] & (len(engine.queue) - 1)] = rule
            engine.status[0]["tail"] += 1


@inlined
def restrict(engine: Engine, variable: int, domain: int, cause: int) -> None:
    top = engine.status[0]["trail"]
    engine.trail[top, 0], engine.trail[top, 2] = variable, cause
    engine.trail[top, 1], engine.domains[variable] = engine.domains[variable], domain
    engine.status[0]["trail"] += 1
    for watch in range(engine.first_watch[variable], engine.first_watch[variable + 1]):
        rule = engine.watches[watch]
        if rule != cause or engine.rules[rule]["kind"] == DIFFERENT:  # the others finish at once
            wake(engine, rule)


@inlined
def undo(engine: Engine, top: int) -> None:
    for i in range(engine.status[0]["trail"] - 1, top - 1, -1):
        engine.domains[engine.trail[i, 0]] = engine.trail[i, 1]
    engine.status[0]["trail"] = top


@kernel
def assume(engine: Engine, variable: int, domain: int, max_depth: int) -> int:
    """Narrow a variable, and then all that follows. Returns a broken rule, NONE or CUT_SHORT.

    The rules that one layer of results wakes are the next layer, and `depth` counts the layers.
    """
    status, result = engine.status[0], int(NONE)
    if domain != engine.domains[variable]:
        restrict(engine, variable, domain, NONE)
    status["depth"], layer_end = 0, status["head"]
    while result == NONE:
        number = _next_rule(engine)
        if number == NONE:
            break
        if status["head"] > layer_end or engine.rules[number]["kind"] >= LINES:
            status["depth"] += 1
            layer_end = status["tail"]
        rule = engine.rules[number]
        if status["depth"] > max_depth:
            result = CUT_SHORT
            break
        answer = narrow(engine, rule)
        if answer == BROKEN:
            result = number
        elif answer == NARROWS:
            for i in range(rule["size"]):
                narrowed = engine.scopes[rule["start"] + i]
                if engine.keep[i] != engine.domains[narrowed]:
                    restrict(engine, narrowed, engine.keep[i], number)
    while _next_rule(engine) != NONE:
        pass
    return result


@inlined
def _next_rule(engine: Engine) -> int:
    status, rule = engine.status[0], int(NONE)
    if status["head"] < status["tail"]:
        rule = engine.queue[status["head"] & (len(engine.queue) - 1)]
        status["head"] += 1
    else:
        for late in engine.late_rules:
            rule = late if engine.queued[late] else rule
    if rule != NONE:
        engine.queued[rule] = False
    return rule
