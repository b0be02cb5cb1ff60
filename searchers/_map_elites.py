"""MAP-Elites (Mouret and Clune): the best genome in each cell of the archive breeds."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, one_of, whole_number
from pcg._base.options import limit, option
from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, uniform
from pcg._search.archive import USUAL, Archive
from pcg._search.searcher import MAX_BATCH, PROPOSED, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers import _bandit
from pcg.searchers._bandit import Bandit
from pcg.searchers._elite_moves import draw_in, graft, reals_in, step_along
from pcg.searchers._elites import NO_SLOT, Elites, any_slot, no_elites, offer, slot_near
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, sampler_of, starts_left
from pcg.searchers._variation import Variation, cross, mutate, variation_of

_MUTATION, _CROSSOVER, _LINE, _GRAFT = _KINDS = range(4)  # the last two move only reals
_LEARN = "auto", "no", "moves", "cells", "both"
_RIVALS, _EXPLORATION = 16, 0.02  # the cells among which UCB1 chooses, and its constant
_REWARD_POWER = 0.4  # of a gain, so that new cells do not drown out better elites
_MOST_MATES = 32  # of which a graft takes the nearest
_STATUS = np.dtype([("asked", np.int64), ("told", np.int64)])


class MapElitesState(NamedTuple):
    elites: Elites
    descriptors: Floats  # of the genome being told
    origins: Integers  # a ring of the untold genomes' parents and kinds of move
    kinds: Bandit
    parents: ucb.Statistics  # slot -> how its elite's children have done
    rivals: ucb.Nodes
    variation: Variation
    reals: Integers
    sampler: Sampler
    status: np.ndarray
    rng: Words
    initial: int
    crossover: float
    learns_moves: bool
    learns_cells: bool


@dataclass(frozen=True, kw_only=True)
class MapElites(Searcher):
    """MAP-Elites: breeds from the best genome in each cell of the archive."""

    takes_batches = True

    bins: int | None = limit("cells along each descriptor; by default, those of the archive")
    initial: int = option(100, "random genomes to start from")
    crossover: float = option(0.5, "the chance that a child has two parents")
    mutation: float = option(1.0, "each bit flips with this chance, over the number of bits")
    learn: str = option("auto", f"what UCB1 chooses: {', '.join(_LEARN)}")
    _archive: Archive = field(default=USUAL, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.bins is not None:
            whole_number("bins", self.bins, 1, 1000)
        whole_number("initial", self.initial, 1, 10**9)
        number_within("crossover", self.crossover, 0, 1)
        number_within("mutation", self.mutation, 0, 100)
        one_of("value of learn", self.learn, _LEARN)

    def filling(self, archive: Archive) -> Searcher:
        return replace(self, _archive=archive)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        archive, learn = self._archive, one_of("value of learn", self.learn, _LEARN)
        archive = Archive([self.bins] * archive.descriptors) if self.bins else archive
        elites = no_elites(archive, space._words, budget)
        learn = "both" if learn == "auto" and space._has_reals else learn
        kinds = list(_KINDS[: 1 if not self.crossover else 4 if space._has_reals else 2])
        state = MapElitesState(
            elites=elites,
            descriptors=np.zeros(max(2, archive.descriptors)),
            origins=np.zeros((min(budget, MAX_BATCH), 2), np.int64),
            kinds=_bandit.new_bandit(kinds),
            parents=ucb.statistics(len(elites.fitness)),
            rivals=np.zeros(_RIVALS, np.int32),
            variation=variation_of(space, self.mutation),
            reals=reals_in(space),
            sampler=sampler_of(space),
            status=np.zeros(1, _STATUS),
            rng=rng,
            initial=int(self.initial),
            crossover=float(self.crossover),
            learns_moves=learn in ("moves", "both"),
            learns_cells=learn in ("cells", "both"),
        )
        return Search(ask, tell, state, descriptors=state.descriptors)


@kernel
def ask(state: MapElitesState, genome: Words) -> int:
    status = state.status[0]
    origin = state.origins[status["asked"] % len(state.origins)]
    status["asked"] += 1
    if status["told"] < state.initial or starts_left(state.sampler):
        origin[0] = NO_SLOT
        _found(state, genome)
    else:
        origin[0], origin[1] = _parent(state), _kind(state)
        _breed(state, origin[0], origin[1], genome)
    return PROPOSED


@kernel
def tell(state: MapElitesState, genome: Words, fitness: float) -> None:
    """Offer the genome, and reward its parent and its kind of move by what it gained."""
    status = state.status[0]
    parent, kind = state.origins[status["told"] % len(state.origins)]
    status["told"] += 1
    slot, gain = offer(state.elites, genome, fitness, state.descriptors)
    reward = gain**_REWARD_POWER if gain else 0.0
    if state.learns_moves and parent != NO_SLOT:
        _bandit.reward(state.kinds, kind, reward)
    if state.learns_cells and parent != NO_SLOT:
        ucb.back_up_mean(state.parents, parent, reward)
    if state.learns_cells and slot != NO_SLOT and (gain or not state.parents[slot]["visits"]):
        state.parents[slot]["visits"] = 0  # a new elite promises what it has itself just gained
        ucb.back_up_mean(state.parents, slot, reward)


@inlined
def _found(state: MapElitesState, genome: Words) -> None:
    if recall_start(state.sampler, genome, state.rng):
        mutate(state.variation, genome, state.rng)
        return
    is_random = not starts_left(state.sampler)
    draw_genome(state.sampler, genome, state.rng)
    if is_random and len(state.reals):
        draw_in(state.reals, genome, state.rng)


@inlined
def _parent(state: MapElitesState) -> int:
    if not state.learns_cells:
        return any_slot(state.elites, state.rng)
    visits = 0
    for i in range(_RIVALS):
        state.rivals[i] = any_slot(state.elites, state.rng)
        visits += state.parents[state.rivals[i]]["visits"]
    return ucb.select(state.parents, state.rivals, visits, _EXPLORATION, -1)


@inlined
def _kind(state: MapElitesState) -> int:
    if state.learns_moves:
        return _bandit.choose(state.kinds)
    if uniform(state.rng) >= state.crossover:
        return _MUTATION
    return _CROSSOVER + (below(state.rng, 3) if len(state.reals) else 0)


@inlined
def _breed(state: MapElitesState, parent: int, kind: int, genome: Words) -> None:
    elites, rng = state.elites, state.rng
    copy_words(genome, elites.genomes[parent])
    if kind == _CROSSOVER:
        cross(state.variation, genome, elites.genomes[any_slot(elites, rng)], rng)
    elif kind == _LINE:
        step_along(state.reals, genome, elites.genomes[any_slot(elites, rng)], rng)
    elif kind == _GRAFT:
        mate = slot_near(elites, parent, 1 + below(rng, _MOST_MATES), rng)
        graft(state.reals, genome, elites.genomes[mate], rng)
    if kind <= _CROSSOVER or equal_words(genome, elites.genomes[parent]):
        mutate(state.variation, genome, rng)
