"""MAP-Elites (Mouret and Clune): the best genome in each cell of the archive breeds."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, one_of, whole_number
from pcg._base.options import limit, option
from pcg._kernels.bits import Floats, Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below
from pcg._search.archive import USUAL, Archive
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers._elite_choice import CROSSOVER, GRAFT, LINE, Chooser, choose, chooser_of, learn
from pcg.searchers._elite_moves import draw_in, graft, reals_in, step_along
from pcg.searchers._elites import Elites, any_slot, no_elites, offer, slot_near
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, sampler_of, starts_left
from pcg.searchers._variation import Variation, cross, mutate, variation_of

_LEARN = "auto", "no", "moves", "cells", "both"
_MOST_MATES = 32  # of which a graft takes the nearest


class MapElitesState(NamedTuple):
    elites: Elites
    descriptors: Floats  # of the genome being told
    chooser: Chooser
    variation: Variation
    reals: Integers
    sampler: Sampler
    told: Integers  # one element, so that kernels can change it
    rng: Words
    initial: int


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
        archive, learnt = self._archive, one_of("value of learn", self.learn, _LEARN)
        archive = Archive([self.bins] * archive.descriptors) if self.bins else archive
        if learnt == "auto":
            learnt = "both" if space._has_reals else "no"
        elites = no_elites(archive, space._words, budget)
        state = MapElitesState(
            elites=elites,
            descriptors=np.zeros(max(2, archive.descriptors)),
            chooser=chooser_of(learnt, self.crossover, space._has_reals, len(elites.fitness)),
            variation=variation_of(space, self.mutation),
            reals=reals_in(space),
            sampler=sampler_of(space),
            told=np.zeros(1, np.int64),
            rng=rng,
            initial=int(self.initial),
        )
        return Search(ask, tell, state, descriptors=state.descriptors)


@kernel
def ask(state: MapElitesState, genome: Words) -> int:
    is_founder = state.told[0] < state.initial or starts_left(state.sampler)
    parent, kind = choose(state.chooser, state.elites, is_founder, state.rng)
    if is_founder:
        _found(state, genome)
    else:
        _breed(state, parent, kind, genome)
    return PROPOSED


@kernel
def tell(state: MapElitesState, genome: Words, fitness: float) -> None:
    state.told[0] += 1
    slot, gain = offer(state.elites, genome, fitness, state.descriptors)
    learn(state.chooser, slot, gain)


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
def _breed(state: MapElitesState, parent: int, kind: int, genome: Words) -> None:
    elites, rng = state.elites, state.rng
    copy_words(genome, elites.genomes[parent])
    if kind == CROSSOVER:
        cross(state.variation, genome, elites.genomes[any_slot(elites, rng)], rng)
    elif kind == LINE:
        step_along(state.reals, genome, elites.genomes[any_slot(elites, rng)], rng)
    elif kind == GRAFT:
        mate = slot_near(elites, parent, 1 + below(rng, _MOST_MATES), rng)
        graft(state.reals, genome, elites.genomes[mate], rng)
    if kind <= CROSSOVER or equal_words(genome, elites.genomes[parent]):
        mutate(state.variation, genome, rng)
