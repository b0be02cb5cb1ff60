import csv
import json
import math
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from places import STORED, SUPPORT
from samples import plugin

import pcg


@pytest.fixture(scope="module")
def run():
    return pcg.search("biominoes", "hc", budget=20_480, seed=1)


def test_each_milestone_equals_a_run_that_stopped_there(run):
    rows = run.milestones()
    assert [row["evaluations"] for row in rows] == [20 * 2**n for n in range(11)]
    for row in rows:
        shorter = pcg.search("biominoes", "hc", budget=row["evaluations"], seed=1).summary()
        names = ("evaluations", "population", "coverage", "qd_score")
        assert row == {name: shorter[name] for name in names} | shorter["elite"]


def test_the_final_figures_equal_their_definitions(run):
    ranked = sorted(run.population, key=lambda member: -member.fitness)
    elite, kept = ranked[: math.ceil(len(ranked) / 10)], []
    for member in elite:
        if all((member.genome ^ other).count() >= 8 for other in kept):
            kept.append(member.genome)
    summary = run.summary()
    assert summary["spread"] == len(kept) > 1
    assert summary["best_1000_mean"] == pytest.approx(np.mean([m.fitness for m in ranked[:1000]]))
    assert list(run.population.elite()) == elite
    assert list(run.population.elite()[2:5]) == elite[2:5]
    assert (summary["elite"]["min"], summary["elite"]["max"]) == (
        elite[-1].fitness,
        elite[0].fitness,
    )


def test_spread_stops_at_a_thousand():
    assert pcg.search(plugin("Stripes:length=80"), "mc", budget=12_000).summary()["spread"] == 1000


def test_the_command_saves_a_run_and_a_csv_that_agree_with_its_json(cli):
    words = "search biominoes:size=9 --searcher ga --budget 3000 -o r --csv p.csv --json"
    printed = json.loads(cli(*words.split()).stdout)
    loaded = pcg.load_run("r")
    assert loaded.summary() == printed and printed["evaluations"] == 3000
    again = pcg.search("biominoes:size=9", "ga", budget=3000, seed=printed["seed"])
    assert list(loaded.population) == list(again.population)
    header, *rows = csv.reader(Path("p.csv").read_text().splitlines())
    assert header == ["genome", "typicality", "quality", "fitness"]
    expected = [[member.genome.to01(), *member[1:4]] for member in loaded.population]
    assert [[row[0], *map(float, row[1:])] for row in rows] == expected


def test_an_empty_population_is_an_answer(cli):
    result = cli("search", plugin("Barren"), "--budget", 5, "--json", "-o", "r", "--csv", "p.csv")
    nulls = dict.fromkeys(["min", "mean", "max", "diversity"])
    assert (result.exit_code, json.loads(result.stdout)["elite"]) == (0, {"size": 0, **nulls})
    assert len(pcg.load_run("r").population) == 0
    assert "empty" in cli("search", plugin("Barren"), "--budget", 5).stdout
    assert "nothing to draw" in cli("render", "r", "-o", "a.png").stderr


@pytest.mark.parametrize("domain", ["biominoes:size=5x7", "pentominoes:encoding=tiling"])
def test_a_saved_run_is_drawn_singly_and_as_a_sheet(cli, domain):
    assert "The best:" in cli("search", domain, "--budget", 400, "--seed", 1, "-o", "r").stdout
    assert cli("render", "r", "-o", "sheet.png").exit_code == 0
    assert cli("render", "r", "-o", "each", "--format", "svg", "--count", 3).exit_code == 0
    assert sorted(p.name for p in Path("each").glob("*.svg")) == [
        f"elite-00{n}.svg" for n in (1, 2, 3)
    ]
    assert len({path.read_text() for path in Path("each").glob("*.svg")}) == 3


def test_a_picture_shows_its_genome(run, tmp_path):
    [file] = pcg.render(run, tmp_path / "best.png", count=1)
    pixels = np.asarray(Image.open(file).convert("L"))
    centres = ((12 + (np.arange(8) + 1) * 190 / 9) * 300 / 72).astype(int)
    shown = pixels[np.ix_(centres, centres)] < 128
    assert shown.ravel().tolist() == run.population.best(1)[0].genome.tolist()


def test_a_saved_run_never_makes_pcg_load_a_file(cli, caplog):
    Path("mine.py").write_text((SUPPORT / "plugins.py").read_text())
    cli("search", "mine.py::Stripes", "--budget", 50, "-o", "r")
    cli("render", "r", "-o", "own.svg", "--domain", "mine.py::Stripes")
    Path("mine.py").write_text("open('loaded', 'w')")
    assert cli("render", "r", "-o", "bits.svg").exit_code == 0
    assert "--domain" in caplog.text and not Path("loaded").exists()
    assert Path("own.svg").read_text() != Path("bits.svg").read_text()
    assert "24 bits" in cli("render", "r", "-o", "x.svg", "--domain", "biominoes").stderr


def test_a_stored_format_1_run_opens_whole():
    run = pcg.load_run(STORED / "run-1.run")
    _, *rows = csv.reader((STORED / "run-1.csv").read_text().splitlines())
    assert (run.domain, run.searcher, run.seed, run.evaluations) == (
        "biominoes:size=9",
        "mc",
        1,
        40,
    )
    assert [[m.genome.to01(), *map(repr, m[1:4])] for m in run.population] == rows != []


def test_a_damaged_foreign_or_later_run_gets_its_cause(tmp_path):
    whole = (STORED / "run-1.run").read_bytes()
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    with zipfile.ZipFile(tmp_path / "foreign", "w") as archive:
        archive.writestr("notes.txt", "hello")
    np.savez(tmp_path / "pickled.npz", header=np.array([{"format": 1}], object))
    np.savez(tmp_path / "later.npz", header=np.array('{"format": 2}'))
    for name in ("cut", "foreign", "pickled.npz", "later.npz"):
        with pytest.raises(
            pcg.InputError, match="Upgrade" if "later" in name else "not a whole run"
        ):
            pcg.render(tmp_path / name, tmp_path / "out")


def test_a_large_budget_is_fine_where_the_space_is_small():
    run = pcg.search("biominoes:size=2", "ucg", budget=10**9)
    assert (run.ending, run.evaluations) == ("exhausted", 16)
