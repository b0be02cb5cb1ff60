"""Counts solutions by backtracking. It shares only the filters with deduction."""

from pcg._kernels.jit import inlined
from pcg._kernels.random import below, uniform
from pcg._puzzles.engine.propagation import ENDLESS, assume, undo, wake
from pcg._puzzles.engine.tables import CONNECTED, NONE, Engine, is_single, size_of

UNKNOWN = -1

_FIRST_RESTART = 64  # dead ends
_HELPER_SCORE = 1e-12  # so that a helper is guessed only when all else is decided


def count_solutions(engine: Engine, most: int) -> None:
    """Set `solutions` to those within the present domains, up to `most`, which is 1 or 2.

    `first` gets one of them. The answer is UNKNOWN after `patience` dead ends. The search restarts
    ever less often, and branches where it has failed most, since that is where a puzzle is tight.
    """
    found, dead_ends, restart_at, engine.trail_top = 0, 0, _FIRST_RESTART, 0
    for variable in range(engine.variable_count):
        engine.scores[variable] = 1 + 0.01 * uniform(engine.rng)
    for rule in range(engine.rule_count):
        wake(engine, rule)
    variable, domain, root = 0, engine.domains[0], int(NONE)
    guesses, level = engine.notes, 0  # where each guess lies on the trail
    while True:
        failed = assume(engine, int(variable), domain, int(ENDLESS))
        root = engine.trail_top if not level else root
        variable = _tightest(engine) if failed == NONE else NONE
        if variable != NONE:
            urged = engine.domains[engine.urgent] & engine.urgent_value
            is_urged = urged and size_of(engine.domains[engine.urgent]) > 2
            variable = engine.urgent if is_urged else variable
            guesses[level], domain = engine.trail_top, engine.domains[variable]
            for _ in range(below(engine.rng, size_of(domain))):
                domain &= domain - 1
            true = engine.truth[variable] & engine.domains[variable]  # so the second is near it
            domain, level = true or (urged if is_urged else domain & -domain), level + 1
            continue
        if failed == NONE:
            found += _is_new(engine, found)
            while level and engine.is_hidden[engine.trail[guesses[level - 1]].variable]:
                level -= 1  # other values of the helpers would give the same solution
        else:
            _blame(engine, failed)
            if (
                level and engine.rules[failed].kind >= CONNECTED
            ):  # whose scope says nothing of where
                engine.scores[engine.trail[guesses[level - 1]].variable] += 1
        dead_ends += 1
        if found == most or not level or dead_ends > engine.patience:
            undo(engine, 0)
            engine.solutions = found if found == most or not level else UNKNOWN
            return
        if dead_ends == restart_at:
            undo(engine, root)
            variable, domain, level, restart_at = 0, engine.domains[0], 0, 2 * restart_at
            continue
        level -= 1
        variable = engine.trail[guesses[level]].variable
        domain = engine.trail[guesses[level]].before & ~engine.domains[variable]
        undo(engine, guesses[level])


@inlined
def _tightest(engine: Engine) -> int:
    best, best_score = int(NONE), 0.0
    for variable in range(engine.variable_count):
        domain = engine.domains[variable]
        if not is_single(domain):
            score = _HELPER_SCORE if engine.is_hidden[variable] else engine.scores[variable]
            if score > best_score * size_of(domain):
                best, best_score = variable, score / size_of(domain)
    return best


@inlined
def _is_new(engine: Engine, found: int) -> bool:
    """A restart may come to the first solution again."""
    is_new = not found
    for variable in range(engine.variable_count):
        engine.first[variable] = engine.first[variable] if found else engine.domains[variable]
        engine.differs[variable] = engine.first[variable] != engine.domains[variable]
        is_new |= engine.differs[variable] and not engine.is_hidden[variable]
    return is_new


@inlined
def _blame(engine: Engine, failed: int) -> None:
    rule = engine.rules[failed]
    for i in range(rule.start, rule.end):
        engine.scores[engine.scopes[i]] += 4 / rule.size
