"""The four phases of Monte Carlo tree search, for any world.

The search is open loop: each iteration replays its actions on a fresh copy of the root's state.
"""

import math
from typing import NamedTuple

import numpy as np

from pcg import _ucb
from pcg._agents.tree import DRAWN, LOSS, ROOT, UNPROVEN, WIN, Tree, add_children
from pcg._bits import Words
from pcg._games.world import (
    DRAW,
    PLAYING,
    Actions,
    World,
    advance,
    copy_state,
    list_actions,
    mover_of,
    outcome_of,
    random_action,
    score_of,
    tactical_action,
)
from pcg._jit import inlined
from pcg._random import shuffle

REAL, COPY = 0, 1  # slots
ROLLOUTS = ("random", "tactical", "none")
_RANDOM, _TACTICAL, _NONE = range(3)
WIN_BONUS = 1e7  # to a lone player, winning or losing outweighs any score

PROGRESS = np.dtype(
    [
        ("descent", np.int64),
        ("nodes", np.int64),  # on the path of the latest iteration
        ("actions", np.int64),  # in its trail
        ("reward", np.float64),  # its result, for the first player
    ]
)


class Settings(NamedTuple):
    exploration: float
    depth: int  # the most actions in an iteration
    rollout: int  # one of ROLLOUTS
    proves: bool
    is_solo: bool
    has_chance: bool


class Search(NamedTuple):
    tree: Tree
    settings: Settings
    path: _ucb.Nodes
    trail: Actions  # every action of the latest iteration, the rollout's too
    scratch: Actions
    ordinals: _ucb.Nodes  # 0, 1, 2, ...
    progress: np.ndarray


def iterate(world: World, search: Search, rng: Words, count: int) -> int:
    """Do `count` iterations, or fewer if the root is proven. Returns how many."""
    for done in range(count):
        if search.tree.nodes[ROOT]["proof"] != UNPROVEN:
            return done
        copy_state(world, REAL, COPY, rng)
        leaf = descend(world, search, rng)
        if search.settings.proves and outcome_of(world, COPY) != PLAYING:
            node = search.tree.nodes[leaf]
            node["proof"] = _proof_of(outcome_of(world, COPY), node["player"])
        is_proven = search.tree.nodes[leaf]["proof"] != UNPROVEN
        back_up(search, _proven_reward(search, leaf) if is_proven else roll_out(world, search, rng))
        if is_proven:
            _spread_proof(search)
    return count


@inlined
def descend(world: World, search: Search, rng: Words) -> int:
    """Selection and expansion: follow UCB1 down to a node that has had no visit."""
    tree, progress = search.tree, search.progress[0]
    progress["descent"] += 1
    node, depth = ROOT, 0
    while depth < search.settings.depth and _can_go_below(world, search, node, rng):
        node = _select(search, node)
        search.trail[depth] = tree.nodes[node]["action"]
        advance(world, COPY, search.trail[depth])
        depth += 1
        search.path[depth] = node
        if tree.stats[node]["visits"] == 0 or tree.nodes[node]["proof"] != UNPROVEN:
            break
    progress["nodes"], progress["actions"] = depth + 1, depth
    return node


@inlined
def _can_go_below(world: World, search: Search, node: int, rng: Words) -> bool:
    if outcome_of(world, COPY) != PLAYING:
        return False
    if search.tree.nodes[node]["children"] and not search.settings.has_chance:
        return True
    count, player = list_actions(world, COPY, search.scratch), mover_of(world, COPY)
    count = _match_children(search, node, count, player)
    shuffle(rng, search.scratch, count)
    return count == 0 or add_children(search.tree, node, search.scratch, count, player)


@inlined
def _match_children(search: Search, node: int, count: int, player: int) -> int:
    """With chance, the legal actions and the mover differ from visit to visit.

    Marks the children that are not legal now, and leaves in the scratch the actions without one.
    """
    tree, legal = search.tree, search.scratch
    first = tree.nodes[node]["first"]
    for child in range(first, first + tree.nodes[node]["children"]):
        at = 0 if tree.nodes[child]["player"] == player else count
        while at < count and legal[at] != tree.nodes[child]["action"]:
            at += 1
        if at < count:
            count -= 1
            legal[at] = legal[count]
        else:
            tree.stats[child]["mark"] = search.progress[0]["descent"]
    return count


@inlined
def _select(search: Search, node: int) -> int:
    tree, parent = search.tree, search.tree.nodes[node]
    exploration = search.settings.exploration
    if search.settings.is_solo and parent["high"] > parent["low"]:
        exploration *= parent["high"] - parent["low"]  # as if the means were scaled to 0..1
    first: int = parent["first"]
    return first + _ucb.select(
        tree.stats[first:],
        search.ordinals[: parent["children"]],
        max(1, tree.stats[node]["visits"]),
        exploration,
        search.progress[0]["descent"],
    )


@inlined
def roll_out(world: World, search: Search, rng: Words) -> float:
    """Play on, and return the first player's reward."""
    settings, depth = search.settings, search.progress[0]["actions"]
    while (
        depth < settings.depth * (settings.rollout != _NONE) and outcome_of(world, COPY) == PLAYING
    ):
        if settings.rollout == _TACTICAL:
            action = tactical_action(world, COPY, search.scratch, rng)
        else:
            action = random_action(world, COPY, search.scratch, rng)
        advance(world, COPY, action)
        search.trail[depth] = action
        depth += 1
    search.progress[0]["actions"] = depth
    outcome = outcome_of(world, COPY)
    if settings.is_solo:
        return score_of(world, COPY) + WIN_BONUS * (int(outcome == 0) - int(outcome == 1))
    if outcome == PLAYING:
        return (score_of(world, COPY) + 1) / 2
    return 0.5 if outcome == DRAW else 1.0 - outcome


@inlined
def back_up(search: Search, reward: float) -> None:
    """Each node averages the rewards of the player who moved into it."""
    search.progress[0]["reward"] = reward
    for i in range(search.progress[0]["nodes"]):
        node = search.tree.nodes[search.path[i]]
        own_reward = 1 - reward if node["player"] else reward
        _ucb.back_up_mean(search.tree.stats, search.path[i], own_reward)
        if search.settings.is_solo:
            node["low"], node["high"] = min(node["low"], reward), max(node["high"], reward)


@inlined
def _proof_of(outcome: int, player: int) -> int:
    return DRAWN if outcome == DRAW else WIN if outcome == player else LOSS


@inlined
def _proven_reward(search: Search, leaf: int) -> float:
    node = search.tree.nodes[leaf]
    reward: float = (node["proof"] - LOSS) / (WIN - LOSS)
    return 1 - reward if node["player"] else reward


@inlined
def _spread_proof(search: Search) -> None:
    """A node is proven once a child is won, or all are proven. A lost one is not selected again."""
    nodes = search.tree.nodes
    for i in range(search.progress[0]["nodes"] - 1, 0, -1):
        child, parent = nodes[search.path[i]], nodes[search.path[i - 1]]
        if child["proof"] != WIN:
            search.tree.stats[search.path[i]]["value"] = (
                -math.inf if child["proof"] == LOSS else 0.5
            )
        best, is_complete = UNPROVEN, True
        for sibling in range(parent["first"], parent["first"] + parent["children"]):
            best = max(best, nodes[sibling]["proof"])
            is_complete &= nodes[sibling]["proof"] != UNPROVEN
        if best != WIN and not is_complete:
            return
        parent["proof"] = best if parent["player"] == child["player"] else WIN + LOSS - best
