"""UCT over a genome unrolled into a sequence of decisions, with random completion.

Given start genomes, it completes each from the best genome so far instead, with a few changes.
"""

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
from pcg._search.searcher import EXHAUSTED, PROPOSED, Search, Searcher
from pcg._search.spaces.genes import (
    REAL,
    REAL_BITS,
    Genes,
    choose_randomly,
    decode,
    encode,
    option_count,
)
from pcg._search.spaces.space import Space
from pcg.searchers._sampler import Sampler, draw_genome, starts_left, starts_of

_FINISHED = 1  # the mark of a node whose every genome has been tried, which selection passes over

_NODE = np.dtype(
    [
        ("choice", np.uint32),  # the decision that leads here
        ("unfinished", np.uint32),  # options not finished yet
        ("offset", np.uint32),  # the nth child takes option (offset + n * stride) % options,
        ("stride", np.uint32),  # which shuffles them without a list
    ]
)
_STATUS = np.dtype([("nodes", np.int64), ("depth", np.int64), ("best", np.float64)])


class UctState(NamedTuple):
    nodes: np.ndarray
    children: graph.Edges
    stats: ucb.Statistics
    path: ucb.Nodes
    values: Integers
    guide: Integers  # the best genome so far; empty unless there are start genomes
    genes: Genes
    starts: Sampler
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
        genes = _with_reals_halved(space._genes) if space._has_reals else space._genes
        decisions = len(genes.layout)
        keeps_max = one_of("backup", self.backup, ucb.BACKUPS) == "max"
        state = UctState(
            nodes=np.zeros(nodes, _NODE),
            children=graph.no_edges(nodes, room=4 * nodes),
            stats=ucb.statistics(nodes),
            path=np.zeros(decisions + 1, np.int32),
            values=np.zeros(decisions, np.int64),
            guide=np.zeros(decisions if len(space._starts) else 0, np.int64),
            genes=genes,
            starts=starts_of(space),
            status=np.array([(1, 0, 0)], _STATUS),
            rng=rng,
            exploration=float(self.c),
            keeps_max=keeps_max,
            rule=selection.rule_of(self.formula, nodes, keeps_max),
        )
        return Search(ask, tell, state)


def _with_reals_halved(genes: Genes) -> Genes:
    """The same genomes as other decisions: the choices, then each real's half, and so on down.

    A node with a child for each level of a real would never be left.
    """
    is_real = genes.layout["kind"] == REAL
    others, halves = genes.layout[~is_real], np.tile(genes.layout[is_real], REAL_BITS)
    others["parent"] -= np.where(others["parent"] >= 0, np.cumsum(is_real)[others["parent"]], 0)
    halves["start"] += np.arange(REAL_BITS).repeat(is_real.sum())
    halves["width"], halves["first_size"] = 1, len(genes.sizes)
    return genes._replace(layout=np.concatenate([others, halves]), sizes=np.append(genes.sizes, 2))


@kernel
def ask(state: UctState, genome: Words) -> int:
    if starts_left(state.starts):  # the path is still empty, so the tree learns nothing of them
        draw_genome(state.starts, genome, state.rng)
        return PROPOSED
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
    if len(state.guide):
        _follow_guide(state, gene)
    else:
        choose_randomly(state.genes, state.values, gene, len(state.values), state.rng)
    encode(state.genes, state.values, genome)
    return PROPOSED


@kernel
def tell(state: UctState, genome: Words, fitness: float) -> None:
    path = state.path[: state.status[0]["depth"]]
    ucb.back_up(state.stats, path, fitness, state.keeps_max)
    selection.note_reward(state.rule, path, fitness)
    if len(state.guide) and fitness >= state.status[0]["best"]:
        decode(state.genes, genome, state.guide)
        state.status[0]["best"] = fitness


@inlined
def _follow_guide(state: UctState, start: int) -> None:
    """Complete the genome as the guide does, but for about one decision that is drawn afresh."""
    count = len(state.values)
    for gene in range(start, count):
        options = option_count(state.genes, gene, state.values)
        is_drawn = below(state.rng, count - start) == 0 or state.guide[gene] >= options
        state.values[gene] = below(state.rng, options) if is_drawn else state.guide[gene]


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
