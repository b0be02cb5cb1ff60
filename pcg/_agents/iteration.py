"""The four phases of Monte Carlo tree search, for any world.

The search is open loop: each iteration replays its actions on a fresh copy of the root's state.
"""

import math

import numpy as np

from pcg._agents.policy import (
    COPY,
    IN_ROLLOUT,
    REAL,
    TACTICAL,
    Policy,
    TreeSearch,
    back_up,
    observe,
    rollout_action,
    select_child,
)
from pcg._agents.tree import DRAWN, LOSS, ROOT, UNPROVEN, WIN, add_children
from pcg._games.world import (
    DRAW,
    PLAYING,
    World,
    advance,
    copy_state,
    list_actions,
    mover_of,
    outcome_of,
    score_of,
)
from pcg._kernels.bits import Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import shuffle

WIN_BONUS = 1e7  # to a lone player, winning or losing outweighs any score

PROGRESS = np.dtype(
    [
        ("descent", np.int64),  # the serial number of the latest iteration
        ("nodes", np.int64),  # on its path
        ("actions", np.int64),  # in its trail
        ("reward", np.float64),  # its result, for the first player
        ("ticks", np.int64),  # actions simulated for this move
        ("most_ticks", np.int64),
    ]
)


def iterate(policy: Policy, world: World, search: TreeSearch, rng: Words, count: int) -> int:
    """Run `count` iterations, or until the root is proven or ticks run out. Returns how many."""
    progress = search.progress[0]
    for done in range(count):
        ticks_left = progress["most_ticks"] - progress["ticks"]
        if search.tree.nodes[ROOT]["proof"] != UNPROVEN or ticks_left <= 0:
            return done
        copy_state(world, REAL, COPY, rng)
        most = min(search.settings.depth, ticks_left)
        leaf = descend(policy, world, search, most, rng)
        if search.settings.proves and outcome_of(world, COPY) != PLAYING:
            node = search.tree.nodes[leaf]
            node["proof"] = _proof_of(outcome_of(world, COPY), node["player"])
        is_proven = search.tree.nodes[leaf]["proof"] != UNPROVEN
        if is_proven:
            reward = _proven_reward(search, leaf)
        else:
            reward = roll_out(policy, world, search, most, rng)
        progress["reward"] = reward
        progress["ticks"] += progress["actions"]
        back_up(policy, world, search, reward)
        if is_proven:
            _back_up_proof(search)
    return count


@inlined
def descend(policy: Policy, world: World, search: TreeSearch, most: int, rng: Words) -> int:
    """Select and expand down to an unvisited or proven node, in at most `most` actions."""
    tree, progress = search.tree, search.progress[0]
    progress["descent"] += 1
    node, depth = ROOT, 0
    observe(policy, world, search, node, depth)
    while depth < most and _expand(world, search, node, rng):
        node = select_child(policy, search, node, depth, rng)
        search.trail[depth] = tree.nodes[node]["action"]
        advance(world, COPY, search.trail[depth])
        depth += 1
        search.path[depth] = node
        observe(policy, world, search, node, depth)
        if tree.stats[node]["visits"] == 0 or tree.nodes[node]["proof"] != UNPROVEN:
            break
    progress["nodes"], progress["actions"] = depth + 1, depth
    return node


@inlined
def _expand(world: World, search: TreeSearch, node: int, rng: Words) -> bool:
    """Give the node a child for each legal action. Returns whether the descent can go on."""
    if outcome_of(world, COPY) != PLAYING:
        return False
    if search.tree.nodes[node]["children"] and not search.settings.has_chance:
        return True
    count, player = list_actions(world, COPY, search.scratch), mover_of(world, COPY)
    count = _match_children(search, node, count, player)
    shuffle(rng, search.scratch, count)
    return count == 0 or add_children(search.tree, node, search.scratch, count, player)


@inlined
def _match_children(search: TreeSearch, node: int, count: int, player: int) -> int:
    """Mark the children that are illegal now, and count the legal actions that have no child.

    It leaves those in the scratch. With chance, the actions and the mover vary between visits.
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
def roll_out(policy: Policy, world: World, search: TreeSearch, most: int, rng: Words) -> float:
    """Play on from the leaf, and return the first player's reward."""
    settings, progress = search.settings, search.progress[0]
    depth = progress["actions"]
    stop = min(most, depth + settings.rollout_length)
    while depth < stop and outcome_of(world, COPY) == PLAYING:
        if settings.rollout == TACTICAL and settings.is_solo:  # it tries each action first
            progress["ticks"] += list_actions(world, COPY, search.scratch)
        action = rollout_action(policy, world, search, depth, rng)
        advance(world, COPY, action)
        search.trail[depth] = action
        depth += 1
        observe(policy, world, search, IN_ROLLOUT, depth)
    progress["actions"] = depth
    outcome = outcome_of(world, COPY)
    if settings.is_solo:
        return score_of(world, COPY) + WIN_BONUS * (int(outcome == 0) - int(outcome == 1))
    if outcome == PLAYING:
        return (score_of(world, COPY) + 1) / 2
    return 0.5 if outcome == DRAW else 1.0 - outcome


@inlined
def _proof_of(outcome: int, player: int) -> int:
    return DRAWN if outcome == DRAW else WIN if outcome == player else LOSS


@inlined
def _proven_reward(search: TreeSearch, leaf: int) -> float:
    node = search.tree.nodes[leaf]
    reward: float = (node["proof"] - LOSS) / (WIN - LOSS)
    return 1 - reward if node["player"] else reward


@inlined
def _back_up_proof(search: TreeSearch) -> None:
    """Prove each node on the path that has a won child, or whose children are all proven."""
    nodes = search.tree.nodes
    for i in range(search.progress[0]["nodes"] - 1, 0, -1):
        child, parent = nodes[search.path[i]], nodes[search.path[i - 1]]
        if child["proof"] != WIN:  # a value of -inf keeps a lost node from being selected again
            value = -math.inf if child["proof"] == LOSS else 0.5
            search.tree.stats[search.path[i]]["value"] = value
        best, is_complete = UNPROVEN, True
        for sibling in range(parent["first"], parent["first"] + parent["children"]):
            best = max(best, nodes[sibling]["proof"])
            is_complete &= nodes[sibling]["proof"] != UNPROVEN
        if best != WIN and not is_complete:
            return
        parent["proof"] = best if parent["player"] == child["player"] else WIN + LOSS - best
