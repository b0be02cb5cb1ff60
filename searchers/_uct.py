"""UCT over a genome unrolled into a sequence of decisions, with random completion."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, one_of
from pcg._base.options import option
from pcg._formulas import selection
from pcg._kernels import graph, ucb
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below
from pcg._search.genes import Genes, choose_randomly, encode, option_count
from pcg._search.searcher import EXHAUSTED, PROPOSED, Search, Searcher
from pcg._search.space import Space

_FINISHED = 1  # the mark of a node whose every genome has been tried, which selection passes over

_NODE = np.dtype(
    [
        ("choice", np.uint32),  # the decision that leads here
        ("unfinished", np.uint32),  # options not finished yet
        ("offset", np.uint32),  # the nth child takes option (offset + n * stride) % options,
        ("stride", np.uint32),  # which shuffles them without a list
    ]
)
_STATUS = np.dtype([("nodes", np.int64), ("depth", np.int64)])


class UctState(NamedTuple):
    nodes: np.ndarray
    children: graph.Edges
    stats: ucb.Statistics
    path: ucb.Nodes
    values: Integers
    genes: Genes
    status: np.ndarray
    rng: Words
    exploration: float
    keeps_max: bool
    rule: selection.Rule


@dataclass(frozen=True, kw_only=True)
class UCT(Searcher):
    """UCT over the genome's decisions, completing each at random."""

    c: float = option(0.125, "UCB1's exploration constant")
    backup: str = option("mean", "what a node keeps of its rewards: mean or max")
    formula: str = option("", "select by this, of tree variables, in place of UCB1")

    def __post_init__(self) -> None:
        selection.rule_of(self.formula, 0, True)  # refuses a bad one
        number_within("c", self.c, 0, 1000)
        one_of("backup", self.backup, ucb.BACKUPS)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        nodes = 1 + min(budget, 2 * space._at_most(budget))
        decisions = len(space._genes.layout)
        keeps_max = one_of("backup", self.backup, ucb.BACKUPS) == "max"
        state = UctState(
            nodes=np.zeros(nodes, _NODE),
            children=graph.no_edges(nodes, room=4 * nodes),
            stats=ucb.statistics(nodes),
            path=np.zeros(decisions + 1, np.int32),
            values=np.zeros(decisions, np.int64),
            genes=space._genes,
            status=np.array([(1, 0)], _STATUS),
            rng=rng,
            exploration=float(self.c),
            keeps_max=keeps_max,
            rule=selection.rule_of(self.formula, nodes, keeps_max),
        )
        return Search(ask, tell, state)


@kernel
def ask(state: UctState, genome: Words) -> int:
    if state.stats[0]["mark"] == _FINISHED:
        return EXHAUSTED
    node = depth = 0
    gene = _next_decision(state, 0)
    is_new = False
    while gene < len(state.values) and not is_new:
        state.path[depth] = node
        depth += 1
        options = option_count(state.genes, gene, state.values)
        start, stop = graph.neighbour_span(state.children, node)
        is_new = stop - start < options
        if is_new:
            node = _expand(state, node, stop - start, options)
        else:
            children, visits = state.children.pool[start:stop], state.stats[node]["visits"]
            if selection.has_formula(state.rule):
                node = selection.select(state.rule, state.stats, children, node, depth, _FINISHED)
            else:
                node = ucb.select(state.stats, children, visits, state.exploration, _FINISHED)
        state.values[gene] = state.nodes[node]["choice"]
        gene = _next_decision(state, gene + 1)
    state.path[depth] = node
    state.status[0]["depth"] = depth + 1
    if gene == len(state.values):
        _finish(state, depth)
    choose_randomly(state.genes, state.values, gene, len(state.values), state.rng)
    encode(state.genes, state.values, genome)
    return PROPOSED


@kernel
def tell(state: UctState, genome: Words, fitness: float) -> None:
    path = state.path[: state.status[0]["depth"]]
    ucb.back_up(state.stats, path, fitness, state.keeps_max)
    selection.note_reward(state.rule, path, fitness)


@inlined
def _next_decision(state: UctState, gene: int) -> int:
    """The first gene from `gene` on with several options. Those passed over are set to 0."""
    while gene < len(state.values) and option_count(state.genes, gene, state.values) == 1:
        state.values[gene] = 0
        gene += 1
    return gene


@inlined
def _expand(state: UctState, parent: int, tried: int, options: int) -> int:
    entry = state.nodes[parent]
    if tried == 0:
        stride = 0
        while math.gcd(stride, options) != 1:
            stride = below(state.rng, options)
        entry["offset"], entry["stride"] = below(state.rng, options), stride
        entry["unfinished"] = options
    child: int = state.status[0]["nodes"]
    state.status[0]["nodes"] += 1
    state.nodes[child]["choice"] = (entry["offset"] + tried * entry["stride"]) % options
    graph.point_to(state.children, parent, child)
    return child


@inlined
def _finish(state: UctState, depth: int) -> None:
    """Mark the path's leaf at `depth` as finished, and each ancestor with no option left."""
    state.stats[state.path[depth]]["mark"] = _FINISHED
    for level in range(depth - 1, -1, -1):
        state.nodes[state.path[level]]["unfinished"] -= 1
        if state.nodes[state.path[level]]["unfinished"]:
            return
        state.stats[state.path[level]]["mark"] = _FINISHED
