"""Records UCG on biominoes by asking and telling its kernels, and reading their state."""

from typing import Any

import numpy as np

from pcg._kernels import graph
from pcg._kernels.random import generator
from pcg._search.population import MIN_TYPICALITY, SCORES, Population, fitness_of
from pcg._search.searcher import FULL, PROPOSED
from pcg.cli._web.terms import terms
from pcg.domains._biominoes import Biominoes
from pcg.searchers._ucg import UCG, State

_RIVALS_SHOWN = 7


def record(*, size: int, evaluations: int, c: float, seed: int) -> dict[str, Any]:
    domain, searcher = Biominoes(size=str(size)), UCG(c=c)
    space, fitness = domain.space, domain.fitness()
    search = searcher.start(space, evaluations, generator(seed))
    genome, steps = np.zeros(space._words, np.uint64), list[dict[str, Any]]()
    scores, rows = np.zeros(evaluations, SCORES), np.zeros((evaluations, space._words), np.uint64)
    while len(steps) < evaluations:
        while (answer := search.ask(search.state, genome)) == FULL:
            search = searcher.enlarge(search)
        if answer != PROPOSED:
            break
        state, number = search.state, len(steps)
        path = state.path[: state.status[0]["depth"]].tolist()
        choices = [_choice(state, path[:i], vertex) for i, vertex in enumerate(path[:-2])]
        typicality, quality = fitness.evaluate(fitness.data, genome)
        search.tell(state, genome, fitness_of(typicality, quality))
        scores[number], rows[number] = (typicality, quality, number), genome
        typical = scores["typicality"] >= MIN_TYPICALITY
        population = Population(space, rows[typical], scores[typical])
        steps.append(
            {
                "path": path,
                "choices": choices,
                "cells": space._unpack(genome).to01(),
                "typicality": typicality,
                "quality": quality,
                "fitness": fitness_of(typicality, quality),
                "visits": state.stats["visits"][path].tolist(),
                "values": state.stats["value"][path].tolist(),
                "population": len(population),
                "elite": population.elite()._scores["found_at"].tolist(),  # numbers of steps
            }
        )
    return {"size": size, "steps": steps}


def _choice(state: State, above: list[int], vertex: int) -> dict[str, Any]:
    start, stop = graph.neighbour_span(state.edges, vertex)
    open_to_it = [n for n in state.edges.pool[start:stop].tolist() if n not in above]
    rivals = [terms(state.stats, vertex, n, state.exploration) for n in open_to_it]
    rivals.sort(key=lambda rival: -rival["total"])
    visits = int(state.stats[vertex]["visits"])
    return {"visits": visits, "count": len(rivals), "children": rivals[:_RIVALS_SHOWN]}
