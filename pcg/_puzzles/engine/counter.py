"""Counts solutions by backtracking. It shares only the filters with deduction."""

from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, uniform
from pcg._puzzles.engine.propagation import ENDLESS, assume, undo, wake
from pcg._puzzles.engine.tables import NONE, Engine, is_single, size_of

UNKNOWN = -1

_FIRST_RESTART = 64  # dead ends


@kernel
def count_solutions(engine: Engine, first: Integers, most: int, patience: int, rng: Words) -> int:
    """The solutions within the present domains, up to `most`, which is 1 or 2.

    `first` gets one of them. The answer is UNKNOWN after `patience` dead ends. The search restarts
    ever less often, and branches where it has failed most, since that is where a puzzle is tight.
    """
    status, found, dead_ends, restart_at = engine.status[0], 0, 0, _FIRST_RESTART
    status["trail"] = 0
    for variable in range(len(engine.domains)):
        engine.scores[variable] = 1 + 0.01 * uniform(rng)
    for rule in range(len(engine.rules)):
        wake(engine, rule)
    variable, domain, root = 0, engine.domains[0], int(NONE)
    guesses, level = engine.notes, 0  # where each guess lies on the trail
    while True:
        failed = assume(engine, int(variable), domain, int(ENDLESS))
        root = status["trail"] if not level else root
        variable = _tightest(engine) if failed == NONE else NONE
        if variable != NONE:
            guesses[level], domain = status["trail"], _any_value(engine.domains[variable], rng)
            level += 1
            continue
        if failed == NONE:
            found += _is_new(engine, first, found)
        else:
            _blame(engine, failed)
        dead_ends += 1
        if found == most or not level or dead_ends > patience:
            undo(engine, 0)
            return found if found == most or not level else UNKNOWN
        if dead_ends == restart_at:
            undo(engine, root)
            variable, domain, level, restart_at = 0, engine.domains[0], 0, 2 * restart_at
            continue
        level -= 1
        variable = engine.trail[guesses[level], 0]
        domain = engine.trail[guesses[level], 1] & ~engine.domains[variable]
        undo(engine, guesses[level])


@inlined
def _tightest(engine: Engine) -> int:
    best, best_score = int(NONE), 0.0
    for variable in range(len(engine.domains)):
        domain = engine.domains[variable]
        if not is_single(domain) and engine.scores[variable] > best_score * size_of(domain):
            best, best_score = variable, engine.scores[variable] / size_of(domain)
    return best


@inlined
def _any_value(domain: int, rng: Words) -> int:
    for _ in range(below(rng, size_of(domain))):
        domain &= domain - 1
    return domain & -domain


@inlined
def _is_new(engine: Engine, first: Integers, found: int) -> bool:
    """A restart may come to the first solution again."""
    is_new = not found
    for variable in range(len(first)):
        if found:
            is_new |= first[variable] != engine.domains[variable]
        else:
            first[variable] = engine.domains[variable]
    return is_new


@inlined
def _blame(engine: Engine, failed: int) -> None:
    rule = engine.rules[failed]
    for i in range(rule["size"]):
        engine.scores[engine.scopes[rule["start"] + i]] += 4 / rule["size"]
