"""Every searcher tries a space's start genomes first, and builds on them."""

import numpy as np
import pytest

import pcg
from pcg._base import registry

SEARCHERS = registry.names("searcher")
BUILDERS = [name for name in SEARCHERS if name != "mc"]
TREES = pcg.Space.of_trees({"x": 0, "y": 0, "z": 0, "neg": 1, "+": 2}, max_nodes=15)


class Needle:
    """Scores nothing unless nearly every choice is right, which no search finds by chance."""

    def __init__(self, space, starts=()):
        self.space, self.seen = space._with_starts(map(space.encode, starts)), []

    def evaluate(self, genome):
        self.seen.append(genome)
        return 1.0, max(0.0, 1 - np.abs(np.array(genome) - 2).clip(0, 1).sum() / 6)


@pytest.mark.parametrize(
    ("searcher", "choice"),
    [
        *((s, 5) for s in BUILDERS),
        *((s, pcg.Real(0, 4)) for s in ("map-elites:bins=3", "cma", "es")),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_search_improves_on_its_best_start(searcher, choice):
    starts = [[0] * 24, [2] * 10 + [3] * 3 + [2] * 11, [4] * 24]
    domain = Needle(pcg.Space([choice] * 24), starts)
    run = pcg.search(domain, searcher, budget=3000 if choice == 5 else 15_000, seed=1, jobs=1)
    assert max(member.quality for member in run.population) > 0.6  # the start has 0.5


@pytest.mark.parametrize(
    "searcher", [*SEARCHERS, "ga:population=2", "gp:population=2", "map-elites:initial=1"]
)
@pytest.mark.slow_unless("^(mc|cma)")
def test_the_starts_come_first_and_in_order(searcher):
    starts = np.random.default_rng(0).integers(5, size=(9, 24)).tolist()
    domain = Needle(pcg.Space([5] * 24), starts)
    pcg.search(domain, searcher, budget=30, seed=1, jobs=1)
    assert domain.seen[:9] == starts
    assert any(genome not in starts for genome in domain.seen)


@pytest.mark.slow
def test_a_first_generation_of_trees_descends_from_the_start():
    branch = ("+", ("neg", "x"), ("+", "y", "z"))

    class Trees(Needle):
        def evaluate(self, genome):
            self.seen.append(genome)
            return 1.0, 0.5

    domain = Trees(TREES, [start := ("+", branch, branch)])
    pcg.search(domain, "gp:scheme=generations,population=50", budget=50, seed=1, jobs=1)
    assert domain.seen[0] == start
    assert sum(str(branch) in str(tree) for tree in domain.seen) > 35
