"""The steps of MCTS that a policy can override. Their defaults give plain UCT.

A policy is a named tuple that implements some of them as methods. It may keep a row of `notes` in
each node of the tree.
"""

from typing import Any, NamedTuple

from pcg._agents.tree import Tree
from pcg._games.world import Actions, World, random_action, tactical_action
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import generic, inlined
from pcg._kernels.pareto import scaled
from pcg._kernels.random import below

Policy = Any

REAL, COPY = 0, 1  # the world's slots for the real state, and for an iteration's copy of it
IN_ROLLOUT = -1  # stands for the node once an iteration has left the tree

ROLLOUTS = ("random", "tactical", "none")
RANDOM, TACTICAL, NO_ROLLOUT = range(3)


class Settings(NamedTuple):
    exploration: float
    depth: int  # the most actions in an iteration
    rollout_length: int  # the most actions in its rollout
    rollout: int  # an index into ROLLOUTS
    proves: bool  # whether to prove wins, draws and losses (MCTS-Solver)
    is_solo: bool
    has_chance: bool


class TreeSearch(NamedTuple):
    tree: Tree
    settings: Settings
    path: ucb.Nodes  # the nodes of the latest iteration, from the root
    trail: Actions  # every action of the latest iteration, the rollout's too
    scratch: Actions
    ordinals: ucb.Nodes  # 0, 1, 2, ...
    scores: Floats  # of a node's children
    progress: Any  # one record of iteration.PROGRESS


class Plain(NamedTuple):
    unused: int = 0


@generic
def select_child(policy: Policy, search: TreeSearch, node: int, depth: int, rng: Words) -> int:
    """The child to descend to from `node`, which is at `depth` and has children."""
    parent, exploration = search.tree.nodes[node], search.settings.exploration
    if search.settings.is_solo and parent["high"] > parent["low"]:
        exploration *= parent["high"] - parent["low"]  # as if the means were scaled to 0..1
    first: int = parent["first"]
    return first + ucb.select(
        search.tree.stats[first:],
        search.ordinals[: parent["children"]],
        max(1, search.tree.stats[node]["visits"]),
        exploration,
        search.progress[0]["descent"],
    )


@generic
def observe(policy: Policy, world: World, search: TreeSearch, node: int, depth: int) -> None:
    """Note that the copy has taken `depth` actions and reached `node`, which may be IN_ROLLOUT."""


@generic
def rollout_action(policy: Policy, world: World, search: TreeSearch, depth: int, rng: Words) -> int:
    if search.settings.rollout == TACTICAL:
        return tactical_action(world, COPY, search.scratch, rng)
    return random_action(world, COPY, search.scratch, rng)


@generic
def back_up(policy: Policy, world: World, search: TreeSearch, reward: float) -> None:
    back_up_means(search, reward, search.settings.is_solo)


@inlined
def back_up_means(search: TreeSearch, reward: float, keeps_range: bool) -> None:
    """Update each path node's mean reward, from the view of the player who moved into it."""
    for i in range(search.progress[0]["nodes"]):
        node = search.tree.nodes[search.path[i]]
        own = 1 - reward if node["player"] else reward
        ucb.back_up_mean(search.tree.stats, search.path[i], own)
        if keeps_range:
            node["low"], node["high"] = min(node["low"], own), max(node["high"], own)


@inlined
def untried_child(search: TreeSearch, node: int) -> int:
    parent, descent = search.tree.nodes[node], search.progress[0]["descent"]
    for child in range(parent["first"], parent["first"] + parent["children"]):
        if search.tree.stats[child]["visits"] == 0 and search.tree.stats[child]["mark"] != descent:
            return child
    return ucb.NO_CHILD


@inlined
def best_scored_child(search: TreeSearch, node: int) -> int:
    """The first child with the highest of `search.scores`, among those legal in this descent."""
    parent, descent = search.tree.nodes[node], search.progress[0]["descent"]
    first: int = parent["first"]
    scores = search.scores[: parent["children"]]
    return first + ucb.best_of(search.tree.stats[first:], scores, descent)


@inlined
def random_best_child(search: TreeSearch, node: int, rng: Words) -> int:
    """A best-scored child, with ties drawn anew so a rule that ignores visits still varies."""
    chosen, first, ties = best_scored_child(search, node), search.tree.nodes[node]["first"], 1
    best = search.scores[chosen - first]
    for child in range(chosen + 1, first + search.tree.nodes[node]["children"]):
        is_open = search.tree.stats[child]["mark"] != search.progress[0]["descent"]
        if search.scores[child - first] == best and is_open:
            ties += 1
            chosen = child if below(rng, ties) == 0 else chosen
    return chosen


@inlined
def weight_at(search: TreeSearch, node: int) -> float:
    visits = max(1, search.tree.stats[node]["visits"])
    return ucb.exploration_weight(search.settings.exploration, visits)


@inlined
def rescaled(search: TreeSearch, node: int, reward: float) -> float:
    """A reward on a scale of 0 to 1. A lone player's is scaled by the range seen at `node`."""
    if not search.settings.is_solo:
        return max(0.0, reward)
    return scaled(reward, search.tree.nodes[node]["low"], search.tree.nodes[node]["high"])
