"""UCG for a set of results: its saltations leave what is kept, and walk the plateaus.

docs/search.md describes it. States are numbered as they are proposed, and told in that order.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._kernels import ucb
from pcg._kernels.bits import Words, copy_words
from pcg._kernels.genome_set import GenomeSet, genome_set, intern
from pcg._kernels.jit import inlined, kernel, subroutine
from pcg._kernels.random import below
from pcg._search.searcher import EXHAUSTED, PROPOSED, WAITING, Search, Searcher
from pcg._search.sets.distance import gene_measure
from pcg._search.sets.result_set import MAX_COUNT, NO_SLOT, ResultSet, SetSearcher, empty_set, offer
from pcg._search.spaces.space import Space
from pcg.searchers import _bandit, _moves, _walk, _walk_moves
from pcg.searchers._bandit import Bandit
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, sampler_of, starts_left

_FRESH, _LEAVE = range(2)  # the kinds of saltation: from a random state, or from a result
_ROOT = -1  # in place of a kind of move, for the state that a fresh saltation starts from

_LEAST_PATIENCE, _PATIENCE_PER_BLOCK = 100, 16
_FIRST_PATIENCE = 4  # times as much until there is a result
_RESERVE = 2  # walks that the budget must allow for each missing result
_STUCK, _EXHAUSTED = 1000, 100_000  # known states in a row
_FIRST_RIVALS = 16
_SOURCE_EXPLORATION = 0.25
_SPELL = 50  # evaluations that count as one visit to a kind of saltation

_STATUS = np.dtype(
    [
        ("told", np.int64),
        ("is_walking", np.int64),
        ("has_root_pending", np.int64),
        ("first", np.int64),  # the first state of the walk
        ("source", np.int64),  # the slot that it left, or NO_SLOT
        ("walks", np.int64),
        ("has_failed", np.int64),  # the last walk, to find a result
        ("floor", np.float64),  # what the set gave up for a new result, when the walk began
        ("top", np.float64),  # the best fitness that was kept
    ]
)


class UcgSetState(NamedTuple):
    results: ResultSet
    makes_offers: bool  # if no run does so
    homes: Words  # slot -> its result, without any locked genes
    sources: ucb.Statistics  # slot -> how well the walks that left it have paid
    slots: ucb.Nodes
    saltation_kinds: Bandit
    move_kinds: Bandit
    walk: _walk.Walk
    moves: _walk_moves.WalkMoves
    genomes: GenomeSet
    kinds: np.ndarray  # state -> the kind of move that reached it
    sampler: Sampler
    status: np.ndarray
    patience: int
    budget: int
    rng: Words


@dataclass(frozen=True, kw_only=True)
class UCGSet(SetSearcher):
    """UCG for a set of different results: its saltations lead away from those that are kept."""

    takes_batches = True
    may_repeat = False

    count: int = option(100, "the results to aim for; generate sets this itself")
    patience: float = option(1.0, "scales how long a walk goes on without a gain")
    _results: ResultSet | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        whole_number("count", self.count, 1, MAX_COUNT)
        number_within("patience", self.patience, 0.01, 1000)

    def toward(self, results: ResultSet) -> Searcher:
        return replace(self, _results=results)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        results = self._results or empty_set(space, self.count, gene_measure(space).data)
        slots, moves, states = (
            len(results.order),
            _walk_moves.walk_moves(space),
            space._at_most(budget),
        )
        sweep = min(moves.moves.actions, _PATIENCE_PER_BLOCK * len(space._genes.layout))
        patience = max(_LEAST_PATIENCE, sweep, budget // (4 * results.wanted))
        state = UcgSetState(
            results=results,
            makes_offers=self._results is None,
            homes=np.zeros((slots, space._words), np.uint64),
            sources=ucb.statistics(slots),
            slots=np.zeros(slots, np.int32),
            saltation_kinds=_bandit.new_bandit([_LEAVE, _FRESH]),
            move_kinds=_bandit.new_bandit(_walk_moves.kinds_in(moves, space)),
            walk=_walk.new_walk(space._words, slots),
            moves=moves,
            genomes=genome_set(states, states, space._words),
            kinds=np.zeros(states, np.int8),
            sampler=sampler_of(space),
            status=np.zeros(1, _STATUS),
            patience=max(1, int(self.patience * patience)),
            budget=int(budget),
            rng=rng,
        )
        return Search(ask, tell, state)


@kernel
def ask(state: UcgSetState, genome: Words) -> int:
    """Move until a new state needs its fitness. A known one costs no evaluation."""
    status, walk = state.status[0], state.walk.status[0]
    if status["has_root_pending"] and not starts_left(state.sampler):
        return WAITING
    for known in range(_EXHAUSTED):
        if status["is_walking"] and (_is_spent(state) or known == _STUCK):
            _end_walk(state)
        if not status["is_walking"] and known < _STUCK and not starts_left(state.sampler):
            _leave_result(state)
        kind = _bandit.choose(state.move_kinds) if status["is_walking"] else _ROOT
        if kind != _ROOT:
            walk["stalled"] += 1
            _move(state, kind, genome, state.walk.point)
        elif known < _STUCK and recall_start(state.sampler, genome, state.rng):
            copy_words(state.walk.point, genome)
            _move(state, _walk_moves.STEP, genome, state.walk.point)
        else:
            draw_genome(state.sampler, genome, state.rng)
        _moves.canonicalise(state.moves.moves, genome)
        number, is_new = intern(state.genomes, genome, state.genomes.size[0])
        if is_new:
            state.kinds[number] = kind
            status["has_root_pending"] += kind == _ROOT
            return PROPOSED
        if kind != _ROOT:
            _bandit.reward(state.move_kinds, kind, 0.0)
    return WAITING if state.genomes.size[0] > status["told"] else EXHAUSTED


@kernel
def tell(state: UcgSetState, genome: Words, fitness: float) -> None:
    status, results, number = state.status[0], state.results, state.status[0]["told"]
    status["told"] += 1
    if state.makes_offers:
        offer(results, genome, fitness, fitness)
    placed, kind = results.status[0]["placed"], state.kinds[number]
    if placed != NO_SLOT:
        copy_words(state.homes[placed], genome)
        state.sources[placed]["visits"] = 0  # until a walk ends with it
        status["top"] = max(status["top"], fitness)
    if kind == _ROOT:
        status["has_root_pending"] -= 1
        if status["is_walking"]:  # one start genome follows another
            _end_walk(state)
        _begin_walk(state, genome, fitness, NO_SLOT, placed)
    elif status["is_walking"] and number >= status["first"]:
        is_gain = _walk.consider(state.walk, results, genome, fitness, state.rng)
        _bandit.reward(state.move_kinds, kind, 1.0 * is_gain)
    elif placed != NO_SLOT:  # the rest of a batch, whose walk has ended
        _walk.forget_displaced(state.walk, results)


@subroutine
def _move(state: UcgSetState, kind: int, genome: Words, parent: Words) -> None:
    results, nearest = state.results, state.walk.status[0]["nearest"]
    size = results.status[0]["size"]
    donor = state.homes[results.order[below(state.rng, size)]] if size else parent
    rival = parent if nearest == NO_SLOT else state.homes[nearest]
    _walk_moves.move(state.moves, kind, genome, parent, rival, donor, state.rng)


@inlined
def _is_spent(state: UcgSetState) -> bool:
    """Whether the walk has stalled, or holds a result and should not spend more on it."""
    walk, results = state.walk.status[0], state.results
    if starts_left(state.sampler):
        return True
    if walk["own"] != NO_SLOT:
        missing = results.wanted - results.status[0]["size"]
        is_late = _RESERVE * missing * walk["length"] > state.budget - state.status[0]["told"]
        if is_late or results.slots[walk["own"]]["fitness"] == 1:
            return True
    patience = state.patience * (1 if results.status[0]["size"] else _FIRST_PATIENCE)
    return bool(walk["stalled"] >= max(patience, walk["length"] // 2))


@subroutine
def _leave_result(state: UcgSetState) -> None:
    """Begin a walk from the most promising result, unless a fresh start promises more."""
    results, count = state.results, 0
    for i in range(results.status[0]["size"]):  # the newest is first, and so wins a tie
        if state.sources[results.order[i]]["visits"]:
            state.slots[count] = results.order[i]
            count += 1
    if count and _bandit.choose(state.saltation_kinds) == _LEAVE:
        walks = state.status[0]["walks"]
        slot = ucb.select(state.sources, state.slots[:count], walks + 1, _SOURCE_EXPLORATION, -1)
        _begin_walk(state, state.homes[slot], results.slots[slot]["fitness"], slot, NO_SLOT)


@inlined
def _begin_walk(state: UcgSetState, genome: Words, fitness: float, source: int, own: int) -> None:
    status, results = state.status[0], state.results
    status["is_walking"], status["first"], status["source"] = True, state.genomes.size[0], source
    is_full = results.status[0]["size"] >= results.wanted
    status["floor"] = results.slots[results.status[0]["worst"]]["fitness"] * is_full
    _walk.begin(state.walk, genome, fitness, source, own)
    if source != NO_SLOT and status["has_failed"]:  # so room is scarce, and worth more measuring
        _walk.add_rivals(state.walk, results, _FIRST_RIVALS)


@subroutine
def _end_walk(state: UcgSetState) -> None:
    """Credit the walk's source, and its kind of saltation, with what it added to the set."""
    status, walk = state.status[0], state.walk.status[0]
    status["is_walking"] = False
    status["walks"] += 1
    status["has_failed"] = walk["own"] == NO_SLOT
    worth, source = 0.0, status["source"]
    if walk["own"] != NO_SLOT:
        gain = state.results.slots[walk["own"]]["fitness"] - status["floor"]
        worth = gain / (status["top"] - status["floor"]) if gain > 0 else 0.0
    if source != NO_SLOT and state.sources[source]["visits"]:
        ucb.back_up_mean(state.sources, source, worth)
    if walk["own"] != NO_SLOT:
        ucb.back_up_mean(state.sources, walk["own"], worth)
    if walk["length"] and state.results.status[0]["size"]:
        spells = 1 + walk["length"] // _SPELL  # so that a long walk counts for more
        for _ in range(spells):
            kind = _FRESH if source == NO_SLOT else _LEAVE
            _bandit.reward(state.saltation_kinds, kind, worth / spells)
