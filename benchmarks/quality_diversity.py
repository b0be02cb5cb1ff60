"""`map-elites` beside pyribs' IsoLine and CMA-MAE, at equal FFEs. See docs/results/searchers.md.

    python benchmarks/quality_diversity.py reals|biominoes [RUNS] [FIRST_SEED]

Both sides call the same compiled functions, and are scored on the same grid by the same fitness.
"""

import sys
import time
from typing import Any, NamedTuple

import numba
import numpy as np
from ribs.archives import GridArchive
from ribs.emitters import EvolutionStrategyEmitter, IsoLineEmitter
from ribs.schedulers import Scheduler

import pcg

EDGE, OPTIMUM = 5.12, 0.4 * 5.12
OURS = ["map-elites:learn=no", *(f"map-elites:learn={what}" for what in ("moves", "cells", "both"))]


@numba.njit
def smoothness(x):
    """Of a side-scroller's ground: 1 less its mean absolute second difference."""
    total = 0.0
    for i in range(1, len(x) - 1):
        total += abs(x[i - 1] - 2 * x[i] + x[i + 1])
    return max(0.0, 1 - total / (len(x) - 2))


@numba.njit
def mean_heights(x):
    return x[: len(x) // 2].mean(), x[len(x) // 2 :].mean()


@numba.njit
def evenness(x):
    """Of an arm's joints: 1 less the variance of their angles."""
    return max(0.0, 1 - x.var())


@numba.njit
def hand(x):
    across = up = angle = 0.0
    for turn in x:
        angle += turn
        across, up = across + np.cos(angle), up + np.sin(angle)
    return 0.5 + across / len(x) / 2, 0.5 + up / len(x) / 2


@numba.njit
def sphere(x):
    total = 0.0
    for value in x:
        total += (value - OPTIMUM) ** 2
    return max(0.0, 1 - total / len(x) / (EDGE + OPTIMUM) ** 2)


@numba.njit
def rastrigin(x):
    total, far = 0.0, EDGE + OPTIMUM
    for value in x:
        total += (value - OPTIMUM) ** 2 + 10 - 10 * np.cos(2 * np.pi * (value - OPTIMUM))
    return max(0.0, 1 - total / len(x) / (far**2 + 10 - 10 * np.cos(2 * np.pi * far)))


@numba.njit
def projection(x):
    """Fontaine and others' linear projection, in which a value past the edge counts for little."""
    first = second = 0.0
    for i, value in enumerate(x):
        value = value if abs(value) <= EDGE else EDGE / value
        first, second = first + value * (2 * i < len(x)), second + value * (2 * i >= len(x))
    return 0.5 + first / len(x) / EDGE, 0.5 + second / len(x) / EDGE


class Problem(NamedTuple):
    evaluate: Any
    descriptors: Any
    size: int
    low: float
    high: float
    bins: int
    budget: int
    # The settings of pyribs, which are the best of a few on a seed that is not reported.
    iso_sigma: float
    cma_sigma: float
    emitters: int
    learning_rate: float

    @property
    def space(self):
        return pcg.Space([pcg.Real(self.low, self.high)] * self.size)


WIDE = 20, -2 * EDGE, 2 * EDGE
PROBLEMS = {
    "ground": Problem(smoothness, mean_heights, 24, 0, 1, 32, 10_000, 0.03, 0.2, 15, 0.01),
    "arm": Problem(evenness, hand, 100, -np.pi, np.pi, 100, 200_000, 0.033, 0.2, 15, 0.01),
    "sphere": Problem(sphere, projection, *WIDE, 100, 200_000, 0.17, 0.5, 3, 0.1),
    "rastrigin": Problem(rastrigin, projection, *WIDE, 100, 200_000, 0.5, 0.5, 3, 0.01),
}


@numba.njit
def scored(evaluate, descriptors, batch, low, high):
    fitness, measures = np.empty(len(batch)), np.empty((len(batch), 2))
    for i, x in enumerate(np.clip(batch, low, high)):
        fitness[i] = (1 + evaluate(x)) / 2
        measures[i, 0], measures[i, 1] = descriptors(x)
    return fitness, measures


def pyribs_run(problem, method, seed):
    grid = {"solution_dim": problem.size, "dims": [problem.bins] * 2, "ranges": [(0, 1)] * 2}
    result, middle = GridArchive(**grid, seed=seed), (problem.low + problem.high) / 2
    common = {"x0": np.full(problem.size, middle)}
    if method == "IsoLine":
        steps = {"iso_sigma": problem.iso_sigma, "line_sigma": 0.2}
        bounds = [(problem.low, problem.high)] * problem.size
        size = 36 if problem.budget <= 10_000 else 540
        emitter = IsoLineEmitter(
            result, **common, **steps, bounds=bounds, batch_size=size, seed=seed
        )
        scheduler = Scheduler(result, [emitter])
    else:
        soft = GridArchive(**grid, learning_rate=problem.learning_rate, threshold_min=0, seed=seed)
        common |= {"ranker": "imp", "selection_rule": "mu", "restart_rule": "basic"}
        emitters = [
            EvolutionStrategyEmitter(
                soft, **common, sigma0=problem.cma_sigma, batch_size=36, seed=100 * seed + i
            )
            for i in range(problem.emitters)
        ]
        scheduler = Scheduler(soft, emitters, result_archive=result)
    started, spent = time.perf_counter(), 0
    while spent < problem.budget:
        spent += len(batch := scheduler.ask())
        scheduler.tell(*scored(*problem[:2], batch, float(problem.low), float(problem.high)))
    return result.stats.qd_score, result.stats.coverage, spent / (time.perf_counter() - started)


def our_run(domain, searcher, budget, seed, bins=32):
    run = pcg.search(domain, searcher, budget=budget, seed=seed, archive=pcg.Archive((bins, bins)))
    summary = run.summary()
    return summary["qd_score"], summary["coverage"], budget / run.seconds


def print_row(name, searcher, runs):
    (score, coverage, _), speed = np.mean(runs, axis=0), np.median(runs, axis=0)[2]
    spread = np.std(runs, axis=0, ddof=1)[0]
    cells = f"{score:,.1f} ± {spread:,.1f} | {coverage:.3f} | {speed / 1000:,.0f}"
    print(f"| {name} | {searcher} | {cells} |", flush=True)


def main(part, runs="5", first_seed="1001"):
    seeds = range(int(first_seed), int(first_seed) + int(runs))
    print("| Problem | Searcher | QD-score | Coverage | Thousands of FFEs a second |")
    for name, problem in PROBLEMS.items() if part == "reals" else ():
        for method in ("IsoLine", "CMA-MAE"):
            print_row(name, method, [pyribs_run(problem, method, seed) for seed in seeds])
        for searcher in OURS:
            found = [our_run(problem, searcher, problem.budget, s, problem.bins) for s in seeds]
            print_row(name, searcher, found)
    for budget in (10_000, 200_000) if part == "biominoes" else ():
        for domain in ("biominoes", "biominoes:size=16"):
            for searcher in OURS:
                found = [our_run(domain, searcher, budget, seed) for seed in seeds]
                print_row(f"{domain}, {budget:,}", searcher, found)


if __name__ == "__main__":
    main(*sys.argv[1:])
