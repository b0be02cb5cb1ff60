"""The searchers on four small domains, each written as a user would write it, as Markdown.

    python benchmarks/spaces.py [dungeon] [sphere] [ellipsoid] [tour]

The figures are in docs/results/searchers.md.
"""

import sys
from collections import deque
from functools import partial

import numpy as np
from scipy.stats import mannwhitneyu, sem, t

import pcg

FIRST_SEED = 2_026_000  # no searcher was tuned on these seeds
WALL = 0
CELLS = [x + y * 1j for y in range(10) for x in range(10)]
NEIGHBOURS = [[n for n, other in enumerate(CELLS) if abs(cell - other) == 1] for cell in CELLS]
CENTRE = np.random.default_rng(0).uniform(-4, 4, 20)
ROTATION = np.linalg.qr(np.random.default_rng(2).normal(size=(20, 20)))[0]
STRETCH = np.logspace(0, 1, 20)
TOWNS = np.random.default_rng(1).permutation([x + y * 1j for x in range(6) for y in range(6)])


class Dungeon:
    """Walls, floors, monsters and treasure. A longer way from corner to corner is better."""

    space = pcg.Space([4] * len(CELLS))

    def evaluate(self, tiles):
        steps = {} if tiles[0] == WALL else {0: 0}
        waiting = deque(steps)
        while waiting:
            here = waiting.popleft()
            for there in NEIGHBOURS[here]:
                if there not in steps and tiles[there] != WALL:
                    steps[there] = steps[here] + 1
                    waiting.append(there)
        path = steps.get(len(CELLS) - 1)
        return (1.0, min(1.0, path / 60)) if path else (0.0, 0.0)


class Sphere:
    space = pcg.Space([pcg.Real(-5, 5)] * len(CENTRE))

    def cost(self, point):
        return ((point - CENTRE) ** 2).sum()

    def evaluate(self, point):
        return 1 / (1 + self.cost(point))


class Ellipsoid(Sphere):
    """The sphere, stretched along axes that are not the genes, so that the genes interact."""

    def cost(self, point):
        return ((STRETCH * (ROTATION @ (point - CENTRE))) ** 2).sum()


class Tour:
    """A round trip of a 6x6 grid. No leg is shorter than 1, and a tour of 36 such legs exists."""

    space = pcg.Space([pcg.Permutation(len(TOWNS))])

    def cost(self, genome):
        towns = TOWNS[genome[0]]
        return abs(towns - np.roll(towns, 1)).sum()

    def evaluate(self, genome):
        return len(TOWNS) / self.cost(genome)


class Annealer:
    """The ten-line annealer of docs/search.md, which flips one bit at a fixed temperature."""

    def __init__(self, space, rng, temperature=0.005):
        self.rng, self.temperature = rng, temperature
        self.current, self.fitness = rng.integers(2, size=space.bits).tolist(), 0.0

    def ask(self):
        genome = self.current.copy()
        genome[self.rng.integers(len(genome))] ^= 1
        return genome

    def tell(self, genome, fitness):
        if fitness > self.fitness - self.rng.exponential(self.temperature):
            self.current, self.fitness = genome, fitness


def populations(domain, searcher, budget, runs):
    for seed in range(FIRST_SEED, FIRST_SEED + runs):
        yield pcg.search(domain, searcher, budget=budget, seed=seed).population


def least_costs(domain, searcher, budget):
    best = (found.best(1)[0].genome for found in populations(domain, searcher, budget, 30))
    return np.array([domain.cost(domain.space.decode(genome)) for genome in best])


def interval(values, digits):
    margin = t.ppf(0.975, len(values) - 1) * sem(values)
    return f"{np.mean(values):.{digits}f} ± {margin:.{digits}f}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def dungeon():
    row("Searcher", "Elite mean", "Diversity", "p against `ucg-plus`")
    others = ["anneal", "anneal:heat=0", Annealer, "es", "ga", "mc"]
    ours = None
    for searcher in ["ucg-plus", *others]:
        elites = [found.elite() for found in populations(Dungeon(), searcher, 4000, 100)]
        means = [elite.fitness.mean() if len(elite) else 0 for elite in elites]
        ours = ours or means
        diversity = interval([elite.diversity() or 0 for elite in elites], 3)
        name = getattr(searcher, "__name__", f"`{searcher}`")
        row(name, interval(means, 3), diversity, f"{mannwhitneyu(ours, means).pvalue:.2g}")


def reals(domain):
    row(type(domain).__name__, "Median error", "Least", "Greatest")
    for searcher in ("cma", "es", "anneal", "ucg-plus", "hc", "ga", "ucg", "mc"):
        errors = least_costs(domain, searcher, 3000)
        row(f"`{searcher}`", *(f"{error:.1e}" for error in np.quantile(errors, [0.5, 0, 1])))


def tour():
    row("Searcher", "Shortest tour", "Runs that reach 36")
    for searcher in ("ucg-plus", "anneal", "es", "hc", "ga", "mc"):
        lengths = least_costs(Tour(), searcher, 20_000)
        row(f"`{searcher}`", interval(lengths, 2), np.isclose(lengths, len(TOWNS)).sum())


PARTS = {
    "dungeon": dungeon,
    "sphere": partial(reals, Sphere()),
    "ellipsoid": partial(reals, Ellipsoid()),
    "tour": tour,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
