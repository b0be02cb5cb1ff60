"""Archives, their heatmaps, and `pcg.plot`."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import examples
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from places import STORED
from scipy.stats import binned_statistic_2d

import pcg
from pcg._experiments.comparing import trials
from pcg._experiments.reports.binning import binned
from pcg._experiments.reports.charts import Chart
from pcg._search.descriptors import Descriptors

pytestmark = pytest.mark.usefixtures("cli")


@pytest.fixture(scope="module")
def runs():
    pairs = ("mc", 1), ("mc", 2), ("hc", 1)
    return [pcg.search("biominoes", s, budget=300, seed=seed) for s, seed in pairs]


@pytest.fixture
def figures(monkeypatch):
    """Keeps each plot's figure by its title's first word, in place of encoding it."""
    kept = {}

    def keep(chart, *formats):
        chart.draw(figure := Figure())
        kept[re.match(r"[\w-]+", chart.title)[0]] = figure
        return dict.fromkeys(formats, b"plot")

    monkeypatch.setattr(Chart, "encoded", keep)
    return kept


def described(run, declared=(), **columns):
    table = np.column_stack([np.resize(v, len(run.population)) for v in columns.values()])
    saved = Descriptors(tuple(columns), table.astype(float), dict(declared))
    return replace(run, _live_domain=None, _saved_descriptors=saved)


def panels_of(figure):
    return {axes.get_title(): axes.images[0] for axes in figure.axes if axes.images}


@given(st.lists(st.tuples(st.integers(-80, 80), st.integers(0, 64)), min_size=1))
def test_an_archive_is_a_histogram_with_strays_at_its_edge(runs, points):
    a, b = np.transpose(points)
    run = described(runs[0], a=a, b=b)
    archive = binned(run, {"a": (-64, 64), "b": (0, 64)})
    values = run.descriptors["a"].clip(-64, 64), run.descriptors["b"], run.population.fitness
    for statistic, ours in (("count", archive.counts), ("max", archive.best)):
        grid = binned_statistic_2d(*values, statistic, 32, [(-64, 64), (0, 64)]).statistic.ravel()
        assert archive.cells == np.flatnonzero(grid > 0).tolist()
        assert ours == grid[archive.cells].tolist()


def test_panels_share_a_scale_and_agree_with_the_runs_figures(runs, figures):
    runs[2].save("hc.run")
    for kind in ("archive", "range"):
        pcg.plot([*runs[:2], "hc.run"], "a.svg", kind=kind, labels={"hc": "Climber"})
    best, counts = panels_of(figures["Archive"]), panels_of(figures["Expressive"])
    assert list(best) == ["mc, seed 1", "mc, seed 2", "Climber"]
    for run, name in zip(runs, best, strict=True):
        assert best[name].get_array().sum() == pytest.approx(run.summary()["qd_score"])
        assert best[name].norm.vmax == max(each.population.fitness.max() for each in runs)
        assert counts[name].get_array().sum() == len(run.population)
        assert isinstance(counts[name].norm, LogNorm)


def test_any_two_descriptors_are_the_axes(runs, figures, caplog):
    run = described(runs[0], {"Rooms": (0, 8)}, a=[0], Rooms=[6.1], c=[0.1, np.nan])
    pcg.plot(run, "a.png", x="Rooms", y="c")
    [image] = panels_of(figures["Archive"]).values()
    assert (image.axes.get_xlabel(), image.axes.get_ylabel()) == ("Rooms", "c")
    assert np.argwhere(~image.get_array().mask).tolist() == [[3, 24]]
    assert list(image.get_extent()) == [0, 8, 0, 1]
    assert f"NaN for {len(run.population) // 2} members" in caplog.text
    pcg.plot(described(run, only=[0.5]), "a.png")
    assert panels_of(figures["Archive"])["mc"].get_array().shape == (1, 32)


def test_an_empty_run_has_an_empty_panel(runs, figures):
    empty = replace(runs[2], population=runs[2].population[:0], _live_domain=None)
    pcg.plot([empty, runs[0]], "a.png", kind="range")
    panel = panels_of(figures["Expressive"])["hc"].axes
    assert (panel.texts[0].get_text(), panel.get_xlabel()) == ("Nothing typical", "filled")


def test_progress_has_a_curve_for_each_searcher(runs, figures):
    pcg.plot(runs, "a.pdf", kind="progress", y="coverage")
    figure = figures["Coverage"]
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["mc", "hc"]
    last = np.mean([run.summary()["coverage"] for run in runs[:2]])
    assert figure.axes[0].lines[0].get_xydata()[-1] == pytest.approx((300, last))


def test_the_command_writes_a_picture_with_named_axes(cli, runs):
    described(runs[0], **{"$a_$": [0.2, 0.4], "<b>\0": [0.5]}).save("a.run")
    printed = cli("plot", "a.run", "--kind", "range", "-o", "new/a.SVG", "--json").stdout
    assert json.loads(printed) == {"files": [str(Path("new/a.SVG"))]}
    svg = Path("new/a.SVG").read_text("utf-8")
    assert ">$a_$<" in svg and ">&lt;b&gt;<" in svg and "mathdefault" not in svg


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a.run -o a.gif", "Name a .png, .svg or .pdf"),
        ("a.run -o a.png --kind map", "Unknown kind"),
        ("a.run -o a.png --x nope", "no descriptor 'nope'. It has: filled"),
        ("a.run -o a.png --x filled --y filled", "Name two descriptors"),
        ("a.run -o a.png --kind progress --x filled", "Leave out x"),
        ("a.run -o a.png --kind progress --y filled", "Unknown figure"),
        ("a.run old.run -o a.png", "has no descriptors"),
        ("old.run -o a.png --kind progress --y coverage", "has no coverage"),
        ("a.run nope.run -o a.png", "nope.run"),
        ("run.png -o run.png", "one of this command's inputs"),
        ("a.run " * 61 + "-o a.png", "1 to 60 runs"),
    ],
    ids=range(11),
)
def test_bad_input_is_refused(cli, runs, words, message):
    for name in ("a.run", "run.png"):
        runs[0].save(name)
    shutil.copy(STORED / "run-1.run", "old.run")
    result = cli("plot", *words.split())
    assert result.exit_code == 2 and message in result.stderr and not Path("a.png").exists()


@pytest.mark.slow
def test_a_report_shows_the_archive_of_each_first_run_even_when_resumed(figures, monkeypatch):
    options = {"budget": 300, "runs": 2, "seed": 1, "jobs": 1, "output": "out"}
    pcg.compare("biominoes", ["mc", "hc"], **options)
    monkeypatch.setattr(trials, "result_of", None)
    pcg.compare("biominoes", ["mc", "hc"], **options)
    firsts = pd.read_csv("out/runs.csv").query("run == 1").set_index("searcher")
    sums = {name: image.get_array().sum() for name, image in panels_of(figures["Archive"]).items()}
    assert sums == pytest.approx(firsts.qd_score.to_dict())


def test_an_old_folder_says_what_it_lacks_and_takes_new_runs(no_plots):
    shutil.copytree(STORED / "comparison-1", "out")
    for count in (1, 2):
        old = pcg.compare(
            "biominoes:size=3", ["mc"], budget=8, runs=count, jobs=1, output="out", resume=True
        )
        assert re.search(rf"no archive, and no coverage .* mc \(1 of {count}\)", str(old))
        assert Path("out/coverage.png").exists() == (count == 2)
    table = pd.read_csv("out/milestones.csv")
    assert list(table)[-3:] == ["diversity", "coverage", "qd_score"]
    assert table.coverage.isna().equals(table.run == 1) and not Path("out/archive.png").exists()
    assert table.qd_score.iloc[-1] == pd.read_csv("out/runs.csv").qd_score.iloc[-1]


@pytest.mark.slow
def test_the_manuals_examples_run(no_plots):
    blocks = examples("search.md", "Figures")
    exec("\n".join(blocks).replace("seed=1", "seed=1, jobs=1"), {})
    assert Path("study/ranks.svg").exists() and Path("archive.pdf").exists()
