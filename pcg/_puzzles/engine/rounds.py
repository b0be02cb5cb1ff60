"""Solves a model in rounds, and rates it. docs/puzzles.md gives the method.

A round makes every move on offer that is about as easy as the easiest. It costs their mean effort,
times the share of the grid that is still open. So scarce moves cost more, by taking more rounds.
"""

import math

from pcg._kernels.bits import Floats, Integers
from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.engine.moves import IMPLIED, make_moves, place
from pcg._puzzles.engine.singles import find_singles
from pcg._puzzles.engine.tables import AS_EASY, NONE, Engine, is_single, size_of

_LEAST_HARD_SHARE = 0.5  # so that a hard step near the end still counts


@kernel
def play_rounds(
    engine: Engine, limit: float, hardest: float, efforts: Floats, rounds: int
) -> float:
    """Make the moves on offer, and go on for up to `rounds` while single rules offer more.

    If `open` is NONE, it starts afresh. `efforts` sums each part of the solve. Returns the most
    effort that `limit` and `hardest` leave for the next move, or 0 if there is no use in one.
    """
    status, unknowns, most_effort = engine.status[0], 0, 0.0
    if status["open"] == NONE:
        _begin(engine)
    for domain in engine.start:
        unknowns += not is_single(domain)
    for _ in range(rounds):
        bar = 0.0
        if status["moves"]:
            effort, bar = _round_effort(engine)
            share = status["open"] / len(engine.domains)
            is_hard = engine.moves[0]["technique"] >= IMPLIED
            status["rating"] += effort * (max(share, _LEAST_HARD_SHARE) if is_hard else share)
            efforts[len(efforts) * (unknowns - status["open"]) // (unknowns + 1)] += effort
        make_moves(engine, bar)
        share = max(status["open"] / len(engine.domains), _LEAST_HARD_SHARE)
        most_effort = min(hardest, (limit - status["rating"]) / share)
        if status["failed"] == NONE and status["rating"] <= limit:
            find_singles(engine, most_effort)
        if status["failed"] != NONE or not status["open"] or status["rating"] > limit:
            return 0.0
        if not status["moves"]:
            break
    return most_effort


@inlined
def _begin(engine: Engine) -> None:
    status = engine.status[0]
    status["open"], status["failed"], status["clashes"] = len(engine.domains), NONE, 0
    status["technique"], status["rating"], status["moves"] = NONE, 0.0, 0
    for rule in range(len(engine.rules)):
        engine.dirty[rule], engine.pending[rule] = True, 0.0
    for variable in range(len(engine.domains)):
        engine.domains[variable], engine.placed[variable] = engine.start[variable], False
    for variable in range(len(engine.domains)):
        if is_single(engine.start[variable]):
            place(engine, variable)


@inlined
def _round_effort(engine: Engine) -> tuple[float, float]:
    """The harmonic mean of each variable's easiest move, and the most effort in the round."""
    status, ease, least = engine.status[0], engine.scores, math.inf
    for move in engine.moves[: status["moves"]]:
        least = min(least, move["effort"])
    for i in range(status["removals"]):
        ease[engine.removals[i, 0]] = 0.0
    count, total = 0, 0.0
    for move in engine.moves[: status["moves"]]:
        if move["effort"] <= AS_EASY * least:
            status["technique"] = max(status["technique"], move["technique"])
            for i in range(move["first"], move["end"]):
                variable = engine.removals[i, 0]
                count += ease[variable] == 0
                total += max(0.0, 1 / move["effort"] - ease[variable])
                ease[variable] = max(ease[variable], 1 / move["effort"])
    return count / total, AS_EASY * least


@kernel
def spare_share(domains: Integers, start: Integers) -> float:
    """The values that are still to be removed, as a share of those that an empty grid has."""
    spare = most = 0
    for variable in range(len(domains)):
        spare += size_of(domains[variable]) - 1
        most = max(most, size_of(start[variable]) - 1)
    return spare / max(1, most * len(domains))
