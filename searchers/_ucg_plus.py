"""UCG with many saltations, each a best-first frontier, and moves that it learns to choose.

docs/search.md describes it. Vertices are numbered as they are proposed, and told in that order.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within
from pcg._base.options import option
from pcg._kernels import ucb
from pcg._kernels.bits import Words, copy_words
from pcg._kernels.genome_set import GenomeSet, genome_set, intern
from pcg._kernels.jit import inlined, kernel
from pcg._search.searcher import EXHAUSTED, PROPOSED, WAITING, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers import _frontiers, _history, _move_memory, _moves, _saltations, _sites
from pcg.searchers._frontiers import EMPTY
from pcg.searchers._move_memory import BORROW, NEXT_ACTION, NO_KIND, REDRAW, REPLAY
from pcg.searchers._saltations import FALLBACK
from pcg.searchers._sampler import Sampler, draw_genome, sampler_of, starts_left

_ELITE_SHARE = 0.1
_LEARNING, _NO_LEARNING = 1.0, 1000.0  # the exploration constant for the kinds of move
_DEMOTE_EVERY = 64  # moves from one vertex before it loses a little priority
_DEMOTION = 0.1  # the priority lost, as a share of the saltations' scale
_PLATEAU_TIES = 2 / 3  # the share of evaluations that must tie, for a domain to have plateaus
_PLATEAU_SWEEPS = 16  # the turn that a new best state earns among plateaus, in a vertex's actions
_SUGGESTIONS = 4  # from the history that may lead to known states, before the other moves take over
_DRAWN, _GIVEN = range(2)  # the kinds of saltation: random, or a start genome

_VERTEX = np.dtype(
    [
        *_frontiers.LINKS,
        ("fitness", np.float64),
        ("action", np.int64),  # the latest tried; a child carries on from its parent's
        ("untried", np.int64),
        ("moves", np.int32),  # made from it, of every kind
        ("parent", np.int32),  # EMPTY for a saltation
        ("peak", np.int32),  # itself, or the fitter ancestor that it descended from
        ("saltation", np.int32),
        ("kind", np.int32),  # of the move that reached it, or of saltation
        ("reserved", np.int32),  # visits lent to its saltation while it awaits its fitness
    ]
)
_STATUS = np.dtype(
    [
        ("told", np.int64),
        ("pending", np.int64),  # saltations that await their fitness
        ("current", np.int64),  # the saltation whose turn it is
        ("turn", np.int64),  # moves left in that turn
        ("scale", np.float64),  # the best saltation's lead over their mean
        ("ties", np.int64),  # moves that left the fitness as it was, outside the fallback
        ("best", np.float64),  # the best fitness seen
        ("worst", np.float64),  # the worst fitness seen
        ("cutoff", np.float64),  # a running estimate of the fitness that a tenth of states pass
        ("step", np.float64),  # the mean change in fitness that a move makes
    ]
)


class UcgPlusState(NamedTuple):
    genomes: GenomeSet
    vertices: np.ndarray
    saltations: _saltations.Saltations
    moves: _moves.Moves
    sampler: Sampler
    memory: _move_memory.MoveMemory
    history: _history.History | _history.NoHistory | _sites.Sites
    status: np.ndarray
    rng: Words
    has_starts: bool


@dataclass(frozen=True, kw_only=True)
class UCGPlus(Searcher):
    """UCG with many saltations, best-first frontiers and moves that it learns to choose."""

    takes_batches = True
    may_repeat = False

    saltations: float = option(1.5, "times the root of (FFEs / a vertex's actions); 0 gives one")
    c: float = option(0.5, "UCB1's exploration constant among saltations, scaled to their values")
    genes: bool = option(True, "move whole genes, not bits")
    borrow: bool = option(True, "take genes from the saltation's fit states")
    replay: bool = option(True, "repeat changes that crossed a valley")
    learn: bool = option(True, "favour the kinds of move that pay, and a map's sites")
    history: bool = option(False, "choose changes by what they did before; for short searches")

    def __post_init__(self) -> None:
        number_within("saltations", self.saltations, 0, 1000)
        number_within("c", self.c, 0, 1000)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        budget = space._at_most(budget)
        moved = space if self.genes else Space.of_bits(space.bits)
        moves = _moves.moves_in(moved)
        starts = len(space._starts)
        saltations = _saltations.no_saltations(
            self.saltations, self.c, moves.actions, budget, starts
        )
        kinds = [NEXT_ACTION, *[REDRAW] * (not moves.is_bits)]
        kinds += [BORROW] * (self.borrow and not moves.is_bits) + [REPLAY] * self.replay
        exploration = _LEARNING if self.learn else _NO_LEARNING
        history = _history.history_for(moved) if self.history else _history.NoHistory()
        state = UcgPlusState(
            genomes=genome_set(budget, budget, space._words),
            vertices=np.zeros(budget, _VERTEX),
            saltations=saltations,
            moves=moves,
            sampler=sampler_of(space),
            memory=_move_memory.new_memory(kinds, exploration, len(saltations.tops), space._words),
            history=_sites.sites_of(space) if self.learn and len(space._sites) else history,
            status=np.zeros(1, _STATUS),
            rng=rng,
            has_starts=starts > 0,
        )
        state.status["worst"] = math.inf
        return Search(ask, tell, state)


@kernel
def ask(state: UcgPlusState, genome: Words) -> int:
    """Move until a new state needs its fitness. A known one costs no evaluation."""
    status, saltations = state.status[0], state.saltations
    size = state.genomes.size[0]
    is_in_batch, tries = size > status["told"], 0
    while True:
        is_given = starts_left(state.sampler)
        is_over = status["turn"] <= 0 or saltations.tops[status["current"]] == EMPTY
        if is_in_batch or is_given or is_over:
            status["current"], status["scale"] = _saltations.choose(saltations, status["told"])
            status["turn"] = _saltations.turn_length(saltations)
            is_idle = saltations.tops[status["current"]] == EMPTY
            if is_given or is_idle or _saltations.vacancies(saltations, size) > status["pending"]:
                draw_genome(state.sampler, genome, state.rng)
                if _add_if_new(state, genome, int(EMPTY)):
                    state.vertices[size]["kind"] = _GIVEN if is_given else _DRAWN
                    status["pending"] += 1
                    # Drawing until a state is fit could starve the starts, so draw once a turn.
                    status["turn"] *= state.has_starts and not is_given
                    return PROPOSED
            if is_given:  # it spells the same genes as an earlier one
                continue
            if is_idle:  # every action of every state is tried, and actions join the whole space
                return WAITING if is_in_batch else EXHAUSTED
        status["turn"] -= 1
        tries += 1
        if _expand(state, status["current"], genome, tries <= _SUGGESTIONS):
            if is_in_batch:  # as if it had had its whole turn, so that the next goes elsewhere
                state.vertices[size]["reserved"] = status["turn"]
                ucb.add_visits(saltations.stats, status["current"], status["turn"])
            return PROPOSED


@inlined
def _expand(state: UcgPlusState, saltation: int, genome: Words, may_suggest: bool) -> bool:
    """Make one move from the top of the frontier. True if it reaches a new state."""
    moves, memory, tops = state.moves, state.memory, state.saltations.tops
    parent = tops[saltation]
    vertex = state.vertices[parent]
    copy_words(genome, state.genomes.rows[parent])
    kind = int(NO_KIND)
    if may_suggest:
        kind = _history.suggest_move(state.history, genome, state.genomes.size[0], state.rng)
    if kind == NO_KIND:
        kind = _move_memory.choose_kind(memory)
    if kind == NEXT_ACTION:
        vertex["action"] = _moves.take_next_action(moves, genome, vertex["action"])
        vertex["untried"] -= 1
    elif kind == REDRAW:
        _moves.redraw(moves, state.sampler, genome, state.rng)
    elif kind == BORROW:
        donor = state.genomes.rows[_move_memory.donor(memory, saltation, state.rng)]
        _moves.borrow(moves, genome, donor, state.rng)
    elif kind == REPLAY:
        _move_memory.replay(memory, genome, state.rng)
    vertex["moves"] += 1
    if vertex["untried"] == 0 or vertex["moves"] % _DEMOTE_EVERY == 0:
        tops[saltation] = _frontiers.pop(state.vertices, parent)
        if vertex["untried"]:
            decay = math.sqrt(_DEMOTE_EVERY / vertex["moves"])
            vertex["priority"] -= _DEMOTION * state.status[0]["scale"] * decay
            tops[saltation] = _frontiers.push(state.vertices, tops[saltation], parent)
    if _add_if_new(state, genome, parent):
        child = state.vertices[state.genomes.size[0] - 1]
        child["saltation"], child["kind"], child["action"] = saltation, kind, vertex["action"]
        return True
    if kind > NEXT_ACTION:  # a known state costs nothing, and the actions must all be tried
        _move_memory.reward(memory, kind, False)
    return False


@inlined
def _add_if_new(state: UcgPlusState, genome: Words, parent: int) -> bool:
    _moves.canonicalise(state.moves, genome)
    number, is_new = intern(state.genomes, genome, state.genomes.size[0])
    if is_new:
        vertex = state.vertices[number]
        vertex["parent"], vertex["peak"], vertex["untried"] = parent, number, state.moves.actions
    return is_new


@kernel
def tell(state: UcgPlusState, genome: Words, fitness: float) -> None:
    status, saltations = state.status[0], state.saltations
    number = status["told"]
    vertex = state.vertices[number]
    copy_words(state.genomes.rows[number], genome)  # which the fitness may have mended
    vertex["fitness"] = vertex["priority"] = fitness
    status["told"] += 1
    is_root, is_fit = vertex["parent"] == EMPTY, False
    if is_root:
        status["pending"] -= 1
        is_poor = fitness == 0 or fitness == status["worst"]
        is_fit = not is_poor and _saltations.vacancies(saltations, state.genomes.size[0]) > 0
        is_fit |= vertex["kind"] == _GIVEN
        saltations.size[0] += is_fit
        vertex["saltation"] = saltations.size[0] if is_fit else FALLBACK
    else:
        is_fit = _learn(state, vertex, genome)
        _extend_turn(state, vertex)
    saltation = vertex["saltation"]
    if is_fit:
        _move_memory.note_donor(state.memory, saltation, number, is_root, state.rng)
    passes = fitness > status["cutoff"]
    status["cutoff"] = max(0.0, status["cutoff"] + status["step"] / 10 * (passes - _ELITE_SHARE))
    status["worst"], status["best"] = min(status["worst"], fitness), max(status["best"], fitness)
    saltations.tops[saltation] = _frontiers.push(state.vertices, saltations.tops[saltation], number)
    saltations.stats[saltation]["visits"] -= vertex["reserved"]
    ucb.back_up_max(saltations.stats, saltation, fitness)


@inlined
def _extend_turn(state: UcgPlusState, vertex: np.void) -> None:
    """Where most moves tie, give a long turn to the saltation that finds a new best state.

    Drifting uncovers gains long after each action has been tried once, so UCB1 leaves too soon.
    """
    status, fitness, actions = state.status[0], vertex["fitness"], state.moves.actions
    is_tie = fitness == state.vertices[vertex["parent"]]["fitness"]
    status["ties"] += is_tie and vertex["saltation"] != FALLBACK
    if fitness > status["best"] and vertex["saltation"] == status["current"] != FALLBACK:
        has_plateaus = actions <= status["told"] < status["ties"] / _PLATEAU_TIES
        if has_plateaus:
            status["turn"] = _PLATEAU_SWEEPS * actions if fitness < 1 else 0


@inlined
def _learn(state: UcgPlusState, vertex: np.void, genome: Words) -> bool:
    """Reward the vertex's move, and return True, if it gained or reached another fit state."""
    status, parent = state.status[0], state.vertices[vertex["parent"]]
    fitness, before, peak = vertex["fitness"], parent["fitness"], parent["peak"]
    status["step"] += (abs(fitness - before) - status["step"]) / min(status["told"], 1000)
    if fitness > max(before, status["cutoff"]):
        if peak != vertex["parent"] or vertex["kind"] == REPLAY:
            _move_memory.note_crossing(state.memory, state.genomes.rows[peak], genome)
    elif fitness < state.vertices[peak]["fitness"]:
        vertex["peak"] = peak
    is_success: bool = fitness != before and fitness > min(before, status["cutoff"])
    if vertex["kind"] >= NEXT_ACTION:
        _move_memory.reward(state.memory, vertex["kind"], is_success)
    source = state.genomes.rows[vertex["parent"]]
    _history.note_move(state.history, source, genome, vertex["kind"], fitness - before)
    return is_success
