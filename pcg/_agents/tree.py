"""The search tree, as plain arrays. A node is a sequence of actions, and holds no state.

A node's children lie side by side, in a random order, which is how ties are broken.
"""

import math
from typing import NamedTuple

import numpy as np

from pcg._games.world import Actions
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Integers
from pcg._kernels.jit import inlined, kernel

ROOT = 0
MAX_NODES = 2**23  # 64 bytes each. In a full tree the search goes on, but adds no nodes

_CLAIMED_NODES = 2**18

# What is proven, for the player who moved into a node.
UNPROVEN, LOSS, DRAWN, WIN = range(4)
PROOFS = (None, "loss", "draw", "win")

_NODE = np.dtype(
    [
        ("first", np.int32),  # its first child
        ("children", np.int32),
        ("action", np.int32),
        ("player", np.int16),  # who took that action
        ("proof", np.int16),
        ("low", np.float64),  # the range of a lone player's returns through here
        ("high", np.float64),
    ]
)


class Tree(NamedTuple):
    nodes: np.ndarray
    stats: ucb.Statistics
    notes: Floats  # (nodes, notes): numbers that the policy keeps for each node
    size: Integers  # one element: the number of nodes in use


def empty_tree(capacity: int, notes: int) -> Tree:
    """A tree with room for `capacity` nodes. Memory is committed only as the tree grows."""
    nodes, stats = np.zeros(capacity, _NODE), ucb.statistics(capacity)
    return Tree(nodes, stats, np.zeros((capacity, notes)), np.zeros(1, np.int64))


def claim_memory(tree: Tree) -> None:
    """Touch the tree's first pages now, as page faults could overrun a short time budget."""
    tree.nodes[:_CLAIMED_NODES]["first"] = tree.stats[:_CLAIMED_NODES]["visits"] = 0


def children_of(tree: Tree, node: int) -> range:
    first = int(tree.nodes[node]["first"])
    return range(first, first + int(tree.nodes[node]["children"]))


@kernel
def clear(tree: Tree) -> None:
    tree.size[0] = 0
    _add_node(tree, 0, 0)


@inlined
def add_children(tree: Tree, node: int, actions: Actions, count: int, player: int) -> bool:
    """Add children to a node, moving its old ones beside them. Returns whether there was room."""
    parent, first = tree.nodes[node], tree.size[0]
    if first + parent["children"] + count > len(tree.nodes):
        return False
    _append(tree, parent["first"], parent["children"], tree)
    for i in range(count):
        _add_node(tree, actions[i], player)
    parent["first"] = first
    parent["children"] += count
    return True


@inlined
def _add_node(tree: Tree, action: int, player: int) -> None:
    node = tree.nodes[tree.size[0]]
    node["first"] = node["children"] = 0
    node["action"], node["player"], node["proof"] = action, player, UNPROVEN
    node["low"], node["high"] = math.inf, -math.inf
    for k in range(tree.notes.shape[1]):
        tree.notes[tree.size[0], k] = 0.0
    ucb.start_untried(tree.stats, tree.size[0])
    tree.size[0] += 1


@inlined
def _append(source: Tree, start: int, count: int, target: Tree) -> None:
    for i in range(count):
        target.nodes[target.size[0] + i] = source.nodes[start + i]
        target.stats[target.size[0] + i] = source.stats[start + i]
        for k in range(source.notes.shape[1]):
            target.notes[target.size[0] + i, k] = source.notes[start + i, k]
    target.size[0] += count


@kernel
def copy_subtree(source: Tree, root: int, target: Tree) -> None:
    target.size[0] = 0
    _append(source, root, 1, target)
    node = ROOT
    while node < target.size[0]:
        start, count = target.nodes[node]["first"], target.nodes[node]["children"]
        target.nodes[node]["first"] = target.size[0]
        _append(source, start, count, target)
        node += 1
