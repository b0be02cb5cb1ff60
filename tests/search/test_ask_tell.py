"""`AskTell` gives the runs that `search` gives."""

import json
import math
import random

import plugins
import pytest

import pcg
from pcg._experiments.comparing.compare import SEARCHERS


class Everything:
    """Its noise depends only on the genome and on how often that has been scored."""

    space, raw = pcg.Space([5] * 12), pcg.Raw(worst=0, best=50)

    def __init__(self, noisy=False):
        self.noisy, self.rngs, self.descriptor_ranges = noisy, {}, {"first": (0, 4)}

    def violations(self, genes):
        return max(0, genes[1] - 2)

    def evaluate(self, genes):
        rng = self.rngs.setdefault(str(genes), random.Random(str(genes)))
        return 0.6 + genes[2] / 10, sum(genes) + self.noisy * rng.random()

    def descriptors(self, genes):
        return {"first": genes[0], "last": genes[-1] / 4, "odd": sum(genes) % 2}


def figures(run):
    summary = {name: v for name, v in run.summary().items() if name not in ("seconds", "domain")}
    return summary, {name: column.tolist() for name, column in run.table().items()}


@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.slow_unless("^ucg$")
def test_one_at_a_time_is_the_compiled_search(searcher):
    domain = plugins.Stripes()
    search = pcg.AskTell(domain.space, searcher, budget=400, seed=1)
    while (genome := search.ask()) is not None:
        search.tell(genome, domain.evaluate(genome))
    assert figures(search.run()) == figures(pcg.search(domain, searcher, budget=400, seed=1))


@pytest.mark.parametrize("noisy", [False, True])
@pytest.mark.parametrize("searcher", ["map-elites", "ucg-plus", plugins.BatchWalker])
@pytest.mark.slow_unless("map-elites")
def test_shuffled_batches_of_every_form_give_the_same_run(searcher, noisy, tmp_path):
    domain, options = Everything(noisy), {"budget": 403, "seed": 1}
    declared = {name: getattr(domain, name) for name in ("raw", "noisy", "descriptor_ranges")}
    search = pcg.AskTell(domain.space, searcher, constrained=True, **declared, **options)
    while batch := json.loads(json.dumps(search.ask(8))):
        for genes in random.Random(0).sample(batch, len(batch)):
            if violations := domain.violations(genes):
                search.tell(genes, violations=violations)
            else:
                search.tell(genes, domain.evaluate(genes), descriptors=domain.descriptors(genes))
    search.run().save(tmp_path / "r")
    expected = pcg.search(Everything(noisy), searcher, batch=8, jobs=1, **options)
    assert figures(pcg.load_run(tmp_path / "r")) == figures(expected)


def test_misuse_is_explained_and_changes_nothing(caplog):
    domain = plugins.Stripes()
    search = pcg.AskTell(domain.space, "mc", budget=3, seed=1)
    assert not search.run().population
    first, second = search.ask(2)

    def refused(cause, *arguments, **keywords):
        with pytest.raises(pcg.InputError, match=cause):
            search.tell(*arguments, **keywords)

    for score in (None, 2, math.nan, "0.5", (1, 1, 1), {}):
        refused("A score is", first, score)
    refused("not waiting", ~first, 0.5)
    refused("not waiting", [first, second], [0.5, 0.5])
    refused("constrained=True", first, violations=1)
    refused("descriptor_ranges", first, 0.5, descriptors={"rooms": 7})
    search.tell(second.tolist(), domain.evaluate(second))
    refused("not waiting", second, 0.5)
    refused("or with none", first, 0.5, descriptors=(0, 0))
    assert search.run().ending == "interrupted" and "lacks 1 scores" in caplog.text
    search.tell(first, domain.evaluate(first))
    so_far, [last] = search.run(), search.ask(2)
    with pytest.raises(pcg.InputError, match="1 still to go"):
        search.ask()
    search.tell(last, domain.evaluate(last))
    assert search.ask() is None and search.ask(2) == [] and len(so_far.population) == 2
    assert figures(search.run()) == figures(
        pcg.search(domain, "mc", budget=3, seed=1, batch=2, jobs=1)
    )


def test_a_small_space_ends_and_a_faulty_searcher_keeps_the_run():
    search = pcg.AskTell(pcg.Space.of_bits(2), budget=99)
    while batch := search.ask(9):
        for genome in batch:
            search.tell(genome, 1)
    assert search.run().evaluations == 4 and search.ask() is None
    assert search.run().ending == "exhausted"
    search = pcg.AskTell(pcg.Space.of_bits(2), plugins.Forgetful, budget=99)
    with pytest.raises(pcg.SearchError, match="no memory"):
        search.tell(search.ask(), 1)
    assert search.ask() is None and search.run().ending == "failed" and search.run().population


def test_a_short_batch_is_reported_once(caplog):
    search = pcg.AskTell(pcg.Space.of_bits(30), "ucg-set", budget=100, seed=1)
    while genomes := search.ask(8):
        for genome in genomes:
            search.tell(genome, genome.count() / 30)
    assert caplog.text.count("a batch may be short") == 1
