"""Minimax with alpha-beta pruning, for any world of two players.

It keeps its own stack, a frame and a slot for each ply, so that it can stop after any step. Every
value is in points for the player at the root.
"""

from typing import NamedTuple

import numpy as np

from pcg._games.world import (
    DRAW,
    PLAYING,
    Actions,
    World,
    advance,
    copy_state,
    key_of,
    list_actions,
    mover_of,
    outcome_of,
    score_of,
)
from pcg._kernels.bits import ZERO, Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import mix

MAX_DEPTH = 128
MAX_ESTIMATE = 1000  # a value beyond it is a proven win or loss
WIN = 10_000  # a win scores this minus its plies, so that a quicker one is worth more
INFINITY = 2 * WIN

# How a node got its value.
SEARCHED, ENDED, ESTIMATED, REMEMBERED = range(4)

_NO_ACTION = -1
_EXACT, _AT_LEAST, _AT_MOST = range(3)

FRAME = np.dtype(
    [
        ("key", np.uint64),
        ("alpha", np.int64),  # the window that the node was given
        ("beta", np.int64),
        ("value", np.int64),  # the best so far
        ("best", np.int64),  # the action that gave it
        ("tried", np.int64),
        ("count", np.int64),
        ("source", np.int64),
        ("is_max", np.bool_),
        ("is_guess", np.bool_),  # some line below stopped at the horizon
    ],
    align=True,
)
ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("best", np.int32),
        ("value", np.int16),
        ("depth", np.uint8),
        ("bound", np.uint8),
    ]
)
RESULT = np.dtype(
    [("value", np.int64), ("visits", np.int64), ("is_guess", np.bool_), ("is_bound", np.bool_)],
    align=True,
)
STATUS = np.dtype([("ply", np.int64), ("horizon", np.int64), ("salt", np.uint64)])


class MinimaxSearch(NamedTuple):
    frames: np.ndarray  # the stack, with a FRAME for each ply
    actions: Actions  # (plies, branching): each frame's legal actions, in the order to try
    results: np.ndarray  # a RESULT for each of the root's actions
    table: np.ndarray  # the transposition table; empty if it is off
    killers: Actions  # (plies, 2): the latest actions to cause a cut-off; (plies, 0) if off
    status: np.ndarray
    prunes: bool


def begin(search: MinimaxSearch, actions: list[int], horizon: int) -> None:
    search.actions[0, : len(actions)] = actions
    search.results[: len(actions)] = 0
    root = (0, -INFINITY, INFINITY, -INFINITY, actions[0], 0, len(actions), SEARCHED, True, False)
    search.frames[0] = root
    search.status["ply"], search.status["horizon"] = 0, horizon


def visit(world: World, search: MinimaxSearch, rng: Words, most: int) -> int:
    """Visit `most` nodes, or fewer if the search ends, and return the number visited."""
    status, done = search.status[0], 0
    while True:
        ply = status["ply"]
        if _has_more(search, ply):
            if done == most:
                return done
            search.results[search.frames[0]["tried"]]["visits"] += 1
            _enter(world, search, ply + 1, rng)
            status["ply"] += 1
            done += 1
        elif ply == 0:
            return done
        else:
            _leave(search, ply)
            status["ply"] -= 1


@inlined
def window(search: MinimaxSearch, ply: int) -> tuple[int, int]:
    """Alpha and beta, as the node's children so far have narrowed them."""
    frame = search.frames[ply]
    if not search.prunes:
        return -INFINITY, INFINITY
    if frame["is_max"]:
        return max(frame["alpha"], frame["value"]), frame["beta"]
    return frame["alpha"], min(frame["beta"], frame["value"])


@inlined
def _has_more(search: MinimaxSearch, ply: int) -> bool:
    alpha, beta = window(search, ply)
    return alpha < beta and search.frames[ply]["tried"] < search.frames[ply]["count"]


@inlined
def _enter(world: World, search: MinimaxSearch, ply: int, rng: Words) -> None:
    frame, status, us = search.frames[ply], search.status[0], mover_of(world, 0)
    copy_state(world, ply - 1, ply, rng)
    advance(world, ply, search.actions[ply - 1, search.frames[ply - 1]["tried"]])
    frame["alpha"], frame["beta"] = window(search, ply - 1)
    frame["tried"] = frame["count"] = 0
    frame["is_guess"] = False
    outcome = outcome_of(world, ply)
    if outcome != PLAYING:
        frame["source"] = ENDED
        frame["value"] = 0 if outcome == DRAW else WIN - ply if outcome == us else ply - WIN
    elif ply == status["horizon"]:
        frame["source"], frame["is_guess"] = ESTIMATED, True
        frame["value"] = round(score_of(world, ply) * (-MAX_ESTIMATE if us else MAX_ESTIMATE))
    else:
        frame["is_max"] = mover_of(world, ply) == us
        key = key_of(world, ply) if len(search.table) else ZERO
        frame["key"] = mix(key) + status["salt"] if key else ZERO
        if not _probe_table(search, ply):
            frame["source"] = SEARCHED
            frame["value"] = -INFINITY if frame["is_max"] else INFINITY
            frame["count"] = list_actions(world, ply, search.actions[ply])
            for i in range(search.killers.shape[1] - 1, -1, -1):
                _try_first(search, ply, search.killers[ply, i])
            _try_first(search, ply, frame["best"])


@inlined
def _leave(search: MinimaxSearch, ply: int) -> None:
    frame, parent = search.frames[ply], search.frames[ply - 1]
    if frame["source"] == SEARCHED and frame["key"]:
        _store_in_table(search, ply)
    if ply == 1:
        result = search.results[parent["tried"]]
        result["value"], result["is_guess"] = frame["value"], frame["is_guess"]
        is_final = frame["source"] == ENDED or frame["source"] == ESTIMATED
        result["is_bound"] = frame["value"] <= frame["alpha"] and not is_final
    action = search.actions[ply - 1, parent["tried"]]
    if frame["value"] > parent["value"] if parent["is_max"] else frame["value"] < parent["value"]:
        parent["value"], parent["best"] = frame["value"], action
    parent["tried"] += 1
    parent["is_guess"] |= frame["is_guess"]
    alpha, beta = window(search, ply - 1)
    killers = search.killers[ply - 1]
    if alpha >= beta and len(killers) and killers[0] != action:
        killers[0], killers[1] = action, killers[0]


@inlined
def _try_first(search: MinimaxSearch, ply: int, action: int) -> None:
    actions = search.actions[ply]
    for at in range(search.frames[ply]["count"]):
        if actions[at] == action:
            for i in range(at, 0, -1):
                actions[i] = actions[i - 1]
            actions[0] = action
            return


@inlined
def _probe_table(search: MinimaxSearch, ply: int) -> bool:
    """Whether the table settles the node's value. If not, it may supply an action to try first."""
    frame = search.frames[ply]
    frame["best"] = _NO_ACTION
    if frame["key"] == ZERO:
        return False
    entry = search.table[frame["key"] & np.uint64(len(search.table) - 1)]
    if entry["key"] != frame["key"]:
        return False
    value = _rebased(entry["value"], -ply)
    frame["best"], frame["value"], frame["source"] = entry["best"], value, REMEMBERED
    is_settled: bool = entry["depth"] >= search.status[0]["horizon"] - ply and (
        entry["bound"] == _EXACT
        or (value >= frame["beta"] if entry["bound"] == _AT_LEAST else value <= frame["alpha"])
    )
    frame["is_guess"] = is_settled and entry["depth"] < MAX_DEPTH
    return is_settled


@inlined
def _store_in_table(search: MinimaxSearch, ply: int) -> None:
    frame = search.frames[ply]
    entry, value = search.table[frame["key"] & np.uint64(len(search.table) - 1)], frame["value"]
    entry["key"], entry["best"], entry["value"] = frame["key"], frame["best"], _rebased(value, ply)
    entry["depth"] = search.status[0]["horizon"] - ply if frame["is_guess"] else MAX_DEPTH
    alpha, beta = frame["alpha"], frame["beta"]
    entry["bound"] = _AT_MOST if value <= alpha else _AT_LEAST if value >= beta else _EXACT


@inlined
def _rebased(value: int, plies: int) -> int:
    """A value with any win or loss moved `plies` nearer, to store it in the table or read it."""
    # The table counts plies from the node, not the root, as a node can be met at any depth.
    return (
        value + plies if value > MAX_ESTIMATE else value - plies if value < -MAX_ESTIMATE else value
    )
