"""The examples in the sections on fitness and on ask and tell."""

import pytest
from manual import examples

import pcg


def names_after(heading, blocks=None):
    exec("\n".join(examples("search.md", heading)[:blocks]), names := {})
    return names


@pytest.fixture(autouse=True)
def empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_the_domains_of_the_fitness_page_find_what_they_describe():
    pytest.importorskip("pandas")
    names = names_after("Fitness")
    assert sum(names["coins"]) == 500

    def best(name):
        run = pcg.search(names[name], "ucg-plus", budget=6000, seed=1)
        return names[name].space.decode(run.population.best(1)[0].genome)

    assert (coins := best("FairLoot")) == sorted(coins)
    assert 400 < sum(best("PlayedLoot")) < 700


@pytest.mark.slow
def test_the_loops_of_the_ask_and_tell_page_finish():
    run = names_after("Ask and tell", 2)["search"].run()
    assert run.ending == "budget" and (run.descriptors["first"] <= run.descriptors["last"]).all()
    assert pcg.load_run("loot.run").summary()["raw_elite"]["min"] == 0


@pytest.mark.slow
def test_cma_me_fills_more_of_the_grid_than_chance_does():
    pytest.importorskip("ribs")
    names = names_after("Ask and tell")
    blind = pcg.search(names["Sphere"], "mc", budget=5000, seed=1)
    assert names["run"].summary()["qd_score"] > 1.2 * blind.summary()["qd_score"]
