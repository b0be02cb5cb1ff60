"""UCG, upper confidence bounds for graphs, as in Browne's "UCT for PCG".

Vertices are bitstrings, and an action flips a bit. docs/search.md lists where the paper is
silent and what we chose.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, one_of, whole_number
from pcg._base.options import option
from pcg._formulas import selection
from pcg._kernels import graph, ucb
from pcg._kernels.bits import (
    Integers,
    Words,
    copy_words,
    count_bits,
    flip_bit,
    nth_set_bit,
    set_first_bits,
)
from pcg._kernels.genome_set import GenomeSet, genome_set, intern
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, gaussian, random_bits, uniform
from pcg._search.searcher import EXHAUSTED, FULL, MAX_BATCH, PROPOSED, WAITING, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers import _best_cache
from pcg.searchers._sampler import Sampler, draw_genome, sampler_of, starts_left

MAX_PENALTY = 0.01

# In a space that is nearly used up, iterations meet only known states and dead ends. Each such
# iteration costs one unit of patience, a new state earns some back, and with none left a saltation
# is forced. So the search always ends, and a large space is not affected.
MAX_PATIENCE = 64
PATIENCE_EARNED = 8

# Fair draws miss some spare spellings of a choice, and those are vertices too. So a saltation that
# has met this many known states goes on with random bits, which can reach every state that is left.
_FAIR_DRAWS = 16

_DEAD_END = -1
_ROOT_CHOICES = ("tournament", "ucb", "random")

_STATUS = np.dtype(
    [
        ("numbers", np.int64),  # vertex numbers reserved so far
        ("roots", np.int64),  # saltations so far
        ("iteration", np.int64),  # doubles as the visited mark, so that no mark needs clearing
        ("start", np.int64),  # where the current path starts, after those that await a reward
        ("depth", np.int64),  # where it ends
        ("asked", np.int64),  # in this batch
        ("told", np.int64),
        ("patience", np.int64),
        ("saltated", np.bool_),  # this iteration has had its chance of a saltation
    ],
    align=True,
)
_CHILDREN = np.dtype([("count", np.int32), ("next_number", np.int32)])


class UcgState(NamedTuple):
    vertices: GenomeSet
    edges: graph.Edges
    stats: ucb.Statistics
    untried: Words  # vertex -> the bits that it has not flipped yet
    children: np.ndarray  # vertex -> how many new states it has reached, and the next one's number
    best_cache: np.ndarray
    roots: ucb.Nodes
    path: ucb.Nodes  # the vertices that rewards are backed up through, one path after another
    ends: Integers  # where each of those starts, and then where the last one ends
    status: np.ndarray
    rng: Words
    sampler: Sampler
    bits: int
    exploration: float
    tournament: int  # 1 is a random choice, and 0 stands for UCB1
    keeps_max: bool
    rule: selection.Rule


@dataclass(frozen=True, kw_only=True)
class UCG(Searcher):
    """Upper confidence bounds for graphs, as published."""

    takes_batches = True
    may_repeat = False

    c: float = option(0.125, "UCB1's exploration constant")
    root: str = option("tournament", "how a saltation is chosen: tournament, ucb or random")
    tournament: int = option(4, "saltations drawn for that tournament")
    backup: str = option("max", "what a vertex keeps of its rewards: max or mean")
    formula: str = option("", "select by this, of tree variables, in place of UCB1")

    def __post_init__(self) -> None:
        selection.rule_of(self.formula, 0, True)  # refuses a bad one
        number_within("c", self.c, 0, 1000)
        one_of("root", self.root, _ROOT_CHOICES)
        one_of("backup", self.backup, ucb.BACKUPS)
        whole_number("tournament", self.tournament, 1, 1000)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        budget = space._at_most(budget)
        numbers = 2 * budget  # see _add_child
        root = one_of("root", self.root, _ROOT_CHOICES)
        keeps_max = one_of("backup", self.backup, ucb.BACKUPS) == "max"
        state = UcgState(
            vertices=genome_set(budget, numbers, space._words),
            edges=graph.no_edges(numbers, room=4 * budget),
            stats=ucb.statistics(numbers),
            untried=np.zeros((numbers, space._words), np.uint64),
            children=np.zeros(numbers, _CHILDREN),
            best_cache=_best_cache.empty_cache(numbers),
            roots=np.zeros(budget, np.int32),
            path=np.zeros(2 * budget, np.int32),
            ends=np.zeros(MAX_BATCH + 1, np.int64),
            status=np.zeros(1, _STATUS),
            rng=rng,
            sampler=sampler_of(space),
            bits=space.bits,
            exploration=float(self.c),
            tournament={"tournament": int(self.tournament), "random": 1, "ucb": 0}[root],
            keeps_max=keeps_max,
            rule=selection.rule_of(self.formula, numbers, keeps_max),
        )
        state.status["patience"] = MAX_PATIENCE
        return Search(ask, tell, state)

    def enlarge(self, search: Search) -> Search:
        state = search.state
        return search._replace(state=state._replace(edges=graph.enlarged(state.edges)))


@kernel
def ask(state: UcgState, genome: Words) -> int:
    """Iterate until a new vertex needs its fitness. A known one costs no evaluation."""
    status = state.status[0]
    if state.bits < 62 and state.vertices.size[0] == 1 << state.bits:
        return EXHAUSTED
    if status["start"] + state.vertices.size[0] >= len(state.path):
        return WAITING
    while status["patience"] > 0 and not starts_left(state.sampler):
        if not graph.has_room(state.edges, state.bits):
            return FULL
        if not status["saltated"] and uniform(state.rng) < 1 / (state.vertices.size[0] + 1):
            break
        status["saltated"] = False
        status["patience"] -= 1
        urgent = traverse(state, choose_root(state))
        if urgent == _DEAD_END:
            penalise(state)
            continue
        reached, is_new = expand(state, urgent, genome)
        if is_new:
            status["patience"] = min(MAX_PATIENCE, status["patience"] + PATIENCE_EARNED)
            return _propose(state)
        back_up(state, status["start"], status["depth"], state.stats[reached]["value"])
    status["patience"] += 1
    saltate(state, genome)
    return _propose(state)


@kernel
def tell(state: UcgState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    back_up(state, state.ends[status["told"]], state.ends[status["told"] + 1], fitness)
    status["told"] += 1
    if status["told"] == status["asked"]:
        status["start"] = status["asked"] = status["told"] = 0


@inlined
def _propose(state: UcgState) -> int:
    """Keep the path until its reward comes. In a batch, the next starts from its own saltation."""
    status = state.status[0]
    status["asked"] += 1
    status["start"] = state.ends[status["asked"]] = status["depth"]
    return PROPOSED


@inlined
def saltate(state: UcgState, genome: Words) -> None:
    """Jump to a random unknown state, which joins the roots."""
    status = state.status[0]
    vertex, is_new, draws = 0, False, 0
    while not is_new:
        if draws < _FAIR_DRAWS:
            draw_genome(state.sampler, genome, state.rng)
        else:
            random_bits(state.rng, genome, state.bits)
        draws += 1
        vertex, is_new = _vertex_for(state, genome, status["numbers"])
    status["numbers"] += 1
    state.roots[status["roots"]] = vertex
    status["roots"] += 1
    status["saltated"] = True
    status["depth"] = status["start"]
    _step_to(state, vertex)


@inlined
def choose_root(state: UcgState) -> int:
    """The saltation to descend from: the best of a few drawn with replacement, or by UCB1."""
    if state.tournament == 0:
        status = state.status[0]
        roots, visits = state.roots[: status["roots"]], status["iteration"] + status["roots"]
        return ucb.select(state.stats, roots, visits, state.exploration, -1)
    best, best_value = 0, -math.inf
    for _ in range(state.tournament):
        root = state.roots[below(state.rng, state.status[0]["roots"])]
        if state.stats[root]["value"] > best_value:
            best, best_value = root, state.stats[root]["value"]
    return best


@inlined
def traverse(state: UcgState, root: int) -> int:
    """Follow UCB1 to the first vertex with an untried action, never revisiting one."""
    status = state.status[0]
    status["iteration"] += 1
    status["depth"] = status["start"]
    vertex = root
    while vertex != ucb.NO_CHILD:
        _step_to(state, vertex)
        if count_bits(state.untried[vertex]):
            return vertex
        vertex = _next_vertex(state, vertex)
    return _DEAD_END


@inlined
def _next_vertex(state: UcgState, vertex: int) -> int:
    status, stats, edges = state.status[0], state.stats, state.edges
    descent = status["iteration"]
    if selection.has_formula(state.rule):
        start, stop = graph.neighbour_span(edges, vertex)
        depth, around = status["depth"] - status["start"], edges.pool[start:stop]
        return selection.select(state.rule, stats, around, vertex, depth, descent)
    return _best_cache.select(state.best_cache, edges, stats, vertex, state.exploration, descent)


@inlined
def expand(state: UcgState, vertex: int, genome: Words) -> tuple[int, bool]:
    """Take some untried actions as one, and join the vertex to the state that they reach."""
    untried, origin = state.untried[vertex], state.vertices.rows[vertex]
    copy_words(genome, origin)
    left = count_bits(untried)
    for taken in range(min(left, action_count(state.rng, state.bits))):
        action = nth_set_bit(untried, below(state.rng, left - taken))
        flip_bit(untried, action)
        flip_bit(genome, action)
    reached, is_new = _add_child(state, vertex, genome)
    for w in range(len(genome)):  # remove the return action
        state.untried[reached, w] &= ~(genome[w] ^ origin[w])
    graph.connect(state.edges, vertex, reached)
    state.best_cache[reached]["vertex"] = 0  # it has a new neighbour
    if state.stats[reached]["mark"] != state.status[0]["iteration"]:
        _step_to(state, reached)
    return reached, is_new


@inlined
def action_count(rng: Words, bits: int) -> int:
    """How many actions to take at once: the paper's equation 4, with an absolute value added."""
    return int(abs(gaussian(rng)) * math.sqrt(bits) / 4) + 1


@inlined
def back_up(state: UcgState, start: int, stop: int, reward: float) -> None:
    path = state.path[start:stop]
    for i in range(len(path)):
        if reward > state.stats[path[i]]["value"]:
            _best_cache.invalidate_neighbours(state.best_cache, state.edges, path[i])
    ucb.back_up(state.stats, path, reward, state.keeps_max)
    selection.note_reward(state.rule, path, reward)


@inlined
def penalise(state: UcgState) -> None:
    """Discourage the path to a dead end: its end loses value, and each vertex gains a visit."""
    for i in range(state.status[0]["start"], state.status[0]["depth"]):
        ucb.visit(state.stats, state.path[i])
    dead_end = state.path[state.status[0]["depth"] - 1]
    state.stats[dead_end]["value"] -= MAX_PENALTY * uniform(state.rng)


@inlined
def _add_child(state: UcgState, parent: int, genome: Words) -> tuple[int, bool]:
    """Find or add a child. Siblings are numbered in doubling runs, so scans read few pages."""
    siblings, status = state.children[parent], state.status[0]
    count = siblings["count"]
    starts_run = count & (count - 1) == 0
    number = status["numbers"] if starts_run else siblings["next_number"]
    vertex, is_new = _vertex_for(state, genome, number)
    if is_new:
        status["numbers"] += max(1, count) * starts_run
        siblings["count"], siblings["next_number"] = count + 1, number + 1
    return vertex, is_new


@inlined
def _vertex_for(state: UcgState, genome: Words, free_number: int) -> tuple[int, bool]:
    vertex, is_new = intern(state.vertices, genome, free_number)
    if is_new:
        set_first_bits(state.untried[vertex], state.bits)
    return vertex, is_new


@inlined
def _step_to(state: UcgState, vertex: int) -> None:
    status = state.status[0]
    state.stats[vertex]["mark"] = status["iteration"]
    state.path[status["depth"]] = vertex
    status["depth"] += 1
