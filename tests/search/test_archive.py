"""The archive's cells, against a naive count, and the searcher that fills them."""

import json
import math
from pathlib import Path

import numba
import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree

import pcg

pytestmark = pytest.mark.usefixtures("cli")


class Box:
    space = pcg.Space([pcg.Real(0, 10)] * 6)
    raw = pcg.Raw(worst=10, best=-10)
    descriptor_ranges = dict.fromkeys("abcde", (0, 10))

    def evaluate(self, x):
        return x[5] - x[0]

    def descriptors(self, x):
        return x[:5]


class FastBox(Box):
    evaluate = staticmethod(numba.njit(lambda x: x[5] - x[0]))
    descriptors = staticmethod(numba.njit(lambda x: (x[0], x[1], x[2], x[3], x[4])))


ARCHIVES = [pcg.Archive([7]), pcg.Archive((5, 40)), pcg.Archive(500, descriptors=3)]
CENTROIDS = pcg.Archive(300, descriptors=5)


@pytest.mark.parametrize("archive", [*ARCHIVES, CENTROIDS], ids=repr)
def test_the_figures_are_a_naive_counts_and_survive_saving(archive):
    run = pcg.search(Box, "map-elites", budget=2000, seed=1, archive=archive, output="a.run")
    shares = np.array(list(run.descriptors.values())).T[:, : archive.descriptors] / 10
    if archive.bins:
        cells = map(tuple, np.minimum(shares * archive.bins, np.subtract(archive.bins, 1)) // 1)
    else:
        cells = KDTree(archive._cells.centroids).query(shares)[1]
    best = {}
    for cell, member in zip(cells, run.population, strict=True):
        best[cell] = max(best.get(cell, 0), member.fitness)
    for each in (run, pcg.load_run("a.run")):
        summary = each.summary()
        assert (each.archive, summary["coverage"]) == (archive, len(best) / archive.cells)
        assert summary["qd_score"] == pytest.approx(sum(best.values()))
    assert len(best) > 0.8 * archive.cells


def test_numba_descriptors_fill_the_same_cells():
    slow, fast = (
        pcg.search(domain, "map-elites", budget=900, seed=1, archive=CENTROIDS).milestones()
        for domain in (Box, FastBox)
    )
    assert slow == fast


def test_centroids_share_the_space_evenly():
    places = CENTROIDS._places(np.random.default_rng(0).random((60_000, 5)))
    counts = np.bincount(places, minlength=300)
    assert counts.min() > 5 and counts.std() < 0.4 * counts.mean()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pcg.Archive(0), "cells must be"),
        (lambda: pcg.Archive((2000, 2000)), "1,000,000"),
        (lambda: pcg.Archive(200_000, descriptors=4), "100,000"),
        (lambda: pcg.Archive((3, 3), descriptors=3), "bins for each of 3"),
        (lambda: pcg.Archive("32x32"), "cells must be"),
        (lambda: pcg.search(Box, budget=9, archive=(3, 3)), "archive must be like"),
        (lambda: pcg.search("biominoes", budget=9, archive=CENTROIDS), "more descriptors"),
    ],
)
def test_a_bad_archive_is_refused(make, message):
    with pytest.raises(pcg.InputError, match=message):
        make()


def test_too_few_descriptors_stop_the_searcher_that_needs_them():
    with pytest.raises(pcg.SearchError, match="must return 6 numbers"):
        pcg.search(Box, "map-elites", budget=9, archive=pcg.Archive(9, descriptors=6))


class Ground:
    space = pcg.Space([pcg.Real(0, 1)] * 24)
    raw = pcg.Raw(worst=1, best=0)

    def evaluate(self, heights):
        return float(np.abs(np.diff(heights, 2)).mean())

    def descriptors(self, heights):
        return sum(heights[:12]) / 12, sum(heights[12:]) / 12


def test_map_elites_passes_the_score_of_pyribs_on_reals():
    """The best of pyribs is in docs/results/searchers.md."""
    assert pcg.search(Ground, "map-elites", budget=10_000, seed=7).summary()["qd_score"] > 880


def test_a_comparison_shows_raw_figures_and_ranks_by_the_figure_asked_for():
    options = {"budget": 600, "runs": 4, "seed": 1, "jobs": 1, "output": "out"}
    archive, searchers = pcg.Archive((5, 40)), ["hc", "map-elites"]
    by_mean = pcg.compare(Box, searchers, archive=archive, **options)
    by_score = pcg.compare(Box, searchers, archive=archive, rank_by="QD-score", **options)
    assert by_mean.summary()["ranking"] == by_score.summary()["ranking"][::-1] == searchers
    assert "(raw -" in str(by_mean) and "map-elites has the highest QD-score" in str(by_score)
    row = pd.read_csv("out/runs.csv").iloc[0]
    run = pcg.search(Box, row.searcher, budget=600, seed=int(row.seed), csv="all.csv")
    assert math.isclose(
        row.raw_best, Box().evaluate(Box.space.decode(run.population.best(1)[0][0]))
    )
    assert math.isclose(row.raw_best, pd.read_csv("all.csv").raw.min())
    assert math.isclose(row.raw_mean, 10 - 20 * (2 * row["mean"] - 1))
    assert "raw_mean" in pd.read_csv("out/milestones.csv")
    assert "Best raw figure" in Path("out/raw-best.svg").read_text()
    assert "Best raw figure" in Path("out/archive.svg").read_text()
    assert "a grid of 5 by 40 cells" in Path("out/report.html").read_text()
    with pytest.raises(pcg.InputError, match=r"Archive\(\(5, 40\)\), not Archive\(\(32, 32\)\)"):
        pcg.compare(Box, searchers, **options)


def test_the_commands_take_the_archive_and_the_figure(cli):
    done = cli("search", "biominoes", "--budget", 999, "--cells", "2X1", "--json")
    assert json.loads(done.stdout)["coverage"] in (0.5, 1)
    assert cli("search", "biominoes", "--budget", 9, "--cells", "2xa").exit_code == 2
    words = "biominoes biominoes:size=9 --searchers ucg,map-elites --budget 2000 --runs 2 --jobs 1"
    done = cli("compare", *words.split(), "--cells", 400, "--rank-by", "coverage")
    assert "map-elites has the best mean rank by coverage" in done.stdout
