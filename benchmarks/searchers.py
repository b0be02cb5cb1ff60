"""Time per FFE and memory of the searchers on 8x8 biominoes, beside DEAP and pyribs.

The peers get OneMax, which is cheaper than biomino fitness, and record no population.
"""

import random
import statistics
import time

import numpy as np
from deap import algorithms, base, creator, tools
from ribs.archives import GridArchive
from ribs.emitters import GaussianEmitter
from ribs.schedulers import Scheduler

import pcg

BUDGET = 1_024_000
SEARCHERS = ("mc", "hc", "ga", "ucg", "uct", "gp", "ucg-plus", "map-elites", "anneal", "es")
ROUNDS = 5

creator.create("Fitness", base.Fitness, weights=(1.0,))
creator.create("Individual", list, fitness=creator.Fitness)


def deap_seconds_per_ffe():
    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda bits: (sum(bits),))
    toolbox.register("mate", tools.cxTwoPoint)
    toolbox.register("mutate", tools.mutFlipBit, indpb=1 / 64)
    toolbox.register("select", tools.selTournament, tournsize=2)
    population = [creator.Individual(random.choices((0, 1), k=64)) for _ in range(1000)]
    started = time.perf_counter()
    _, log = algorithms.eaSimple(population, toolbox, 0.5, 1.0, 30, verbose=False)
    return (time.perf_counter() - started) / sum(log.select("nevals"))


def pyribs_seconds_per_ffe(batches=BUDGET // 1000):
    archive = GridArchive(solution_dim=64, dims=(33, 33), ranges=[(0, 33)] * 2)
    emitter = GaussianEmitter(archive, sigma=0.3, x0=np.zeros(64), batch_size=1000)
    scheduler = Scheduler(archive, [emitter])
    started = time.perf_counter()
    for _ in range(batches):
        halves = (scheduler.ask() > 0).reshape(-1, 2, 32).sum(axis=2)
        scheduler.tell(halves.sum(axis=1), halves)
    return (time.perf_counter() - started) / (1000 * batches)


def seconds_per_ffe(domain, searcher, budget, seed):
    started = time.perf_counter()
    pcg.search(domain, searcher, budget=budget, seed=seed)
    return (time.perf_counter() - started) / budget


class Ones:
    space = pcg.Space.of_bits(64)

    def evaluate(self, genome):
        return 1.0, genome.count() / 64


def python_overhead(seed, calls=300_000):
    """All that a run costs per FFE beyond the fitness itself, the searcher and recording too."""
    evaluate, genome = Ones().evaluate, pcg.search(Ones, "mc", budget=1).population[0].genome
    started = time.perf_counter()
    for _ in range(calls):
        evaluate(genome)
    own = (time.perf_counter() - started) / calls
    return seconds_per_ffe(Ones, "ga", calls, seed) - own


def main():
    tasks = {
        "DEAP": lambda seed: deap_seconds_per_ffe(),
        "pyribs": lambda seed: pyribs_seconds_per_ffe(),
        **{s: lambda seed, s=s: seconds_per_ffe("biominoes", s, BUDGET, seed) for s in SEARCHERS},
        "Python fitness, over its own cost": python_overhead,
    }
    pyribs_seconds_per_ffe(5)  # both sides compile before they are timed
    for domain, searcher in [(Ones, "ga"), *(("biominoes", s) for s in SEARCHERS)]:
        pcg.search(domain, searcher, budget=1)
    rounds = [[task(seed) for task in tasks.values()] for seed in range(ROUNDS)]
    medians = dict(zip(tasks, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name, seconds in medians.items():
        ratios = ", ".join(f"{medians[peer] / seconds:.1f}x {peer}" for peer in ("DEAP", "pyribs"))
        print(f"{name}: {1e6 * seconds:.2f} us per FFE ({ratios})")


if __name__ == "__main__":
    main()
