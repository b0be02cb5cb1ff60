"""The UCB core: child statistics, selection and backups, for every searcher and agent.

A selection rule is a score for one child, and a backup is an update of one node. Nothing here
knows whether the nodes form a tree or a graph.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcg._kernels.jit import inlined

Nodes = NDArray[np.int32]
Statistics = np.ndarray

NO_CHILD = -1
BACKUPS = ("max", "mean")

_NODE = np.dtype(
    [
        ("value", np.float64),  # the best or the mean reward, by the backup in use
        ("inverse_root_visits", np.float64),  # stored, as it is read far more often than it changes
        ("visits", np.int64),
        ("mark", np.int64),  # the last descent that went through the node
    ]
)


def statistics(nodes: int) -> Statistics:
    return np.zeros(nodes, _NODE)


@inlined
def start_untried(stats: Statistics, node: int) -> None:
    """Reset a node to unvisited, with an infinite value so that it is selected first."""
    stats[node]["value"] = math.inf
    stats[node]["inverse_root_visits"] = 0.0
    stats[node]["visits"] = stats[node]["mark"] = 0


@inlined
def exploration_weight(exploration: float, parent_visits: int) -> float:
    """The part of UCB1's second term that all of a node's children share."""
    return exploration * math.sqrt(2.0 * math.log(parent_visits))


@inlined
def ucb1(stats: Statistics, child: int, weight: float) -> float:
    """value + C * sqrt(2 ln(parent's visits) / child's visits), for a visited child."""
    score: float = stats[child]["value"] + exploration_term(stats, child, weight)
    return score


@inlined
def exploration_term(stats: Statistics, child: int, weight: float) -> float:
    term: float = weight * stats[child]["inverse_root_visits"]
    return term


@inlined
def progressive_history(
    stats: Statistics, child: int, mean: float, weight: float, history: float
) -> float:
    """UCB1 on a mean from 0 to 1, plus a weighted history that fades with the child's losses."""
    losses: float = stats[child]["visits"] * (1 - mean)
    return mean + exploration_term(stats, child, weight) + history / (losses + 1)


@inlined
def best_of(stats: Statistics, scores: np.ndarray, descent: int) -> int:
    """The index of the first highest score among the nodes that this descent has not marked."""
    best = NO_CHILD
    for i in range(len(scores)):
        if stats[i]["mark"] != descent and (best == NO_CHILD or scores[i] > scores[best]):
            best = i
    return best


@inlined
def select(
    stats: Statistics, children: Nodes, parent_visits: int, exploration: float, descent: int
) -> int:
    """The first child with the best UCB1 among those that this descent has not marked."""
    return best_two(stats, children, exploration_weight(exploration, parent_visits), descent)[0]


@inlined
def best_two(stats: Statistics, children: Nodes, weight: float, descent: int) -> tuple[int, float]:
    """The child that `select` chooses, and the best score of all the others, marked or not."""
    best, best_score, runner_up = NO_CHILD, -math.inf, -math.inf
    for i in range(len(children)):
        child: Any = np.uint32(children[i])  # unsigned, to skip the check for a negative index
        score = ucb1(stats, child, weight)
        if score > best_score and stats[child]["mark"] != descent:
            best, best_score, score = children[i], score, best_score
        runner_up = score if score > runner_up else runner_up
    return best, runner_up


@inlined
def back_up(stats: Statistics, path: Nodes, reward: float, keeps_max: bool) -> None:
    for i in range(len(path)):
        if keeps_max:
            back_up_max(stats, path[i], reward)
        else:
            back_up_mean(stats, path[i], reward)


@inlined
def back_up_max(stats: Statistics, node: int, reward: float) -> None:
    if visit(stats, node) == 1 or reward > stats[node]["value"]:
        stats[node]["value"] = reward


@inlined
def back_up_mean(stats: Statistics, node: int, reward: float) -> None:
    visits = visit(stats, node)
    mean = stats[node]["value"] if visits > 1 else 0.0
    stats[node]["value"] = mean + (reward - mean) / visits


@inlined
def visit(stats: Statistics, node: int) -> int:
    return add_visits(stats, node, 1)


@inlined
def add_visits(stats: Statistics, node: int, count: int) -> int:
    visits: int = stats[node]["visits"] + count
    stats[node]["visits"] = visits
    stats[node]["inverse_root_visits"] = 1.0 / math.sqrt(visits)
    return visits
