"""A stored result is reused by itself only if it rests on pcg's own code and its options."""

import json
import random
import shutil
import sys
from pathlib import Path

import pytest
from places import ROOT, STORED
from video_games import game_text

import pcg
from pcg._experiments.comparing import trials
from pcg._experiments.playing import episodes
from pcg._experiments.storage import versions
from pcg._workers.plugins import plugin_of

pytestmark = pytest.mark.usefixtures("here", "no_plots")

FLAT = """
import pcg
import level_of

class Flat:
    space = pcg.Space.of_bits(8)

    def evaluate(self, genome):
        return 1, level_of.quality()
"""
CELL = """
import dataclasses, functools, numba, numpy as np, pcg
SCALE = np.array([1.0])

@functools.cache
def helper():
    return 0.2

@dataclasses.dataclass
class Flat:
    extra: tuple = (0.0,)
    space = pcg.Space.of_bits(8)

    @property
    def base(self):
        return 0.0 if "a" in {"a", "b", "c"} else 1.0

    def evaluate(self, genome):
        return 1, self.base + helper() * SCALE[0] + self.extra[0]
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    for name in ("level_of", "flat"):
        sys.modules.pop(name, None)


@pytest.fixture
def performed(monkeypatch):
    done, real = [], trials.result_of
    monkeypatch.setattr(trials, "result_of", lambda task: done.append(task.trial) or real(task))
    return done


def summary(domain, output="out", **options):
    options = {"budget": 8, "runs": 2, "seed": 1, "jobs": 1} | options
    return pcg.compare(domain, ["mc"], output=output, **options).summary()


def quality(domain, output="out", **options):
    return round(2 * summary(domain, output, **options)["searchers"]["mc"]["mean"] - 1, 9)


def write_flat(value, folder=Path()):
    folder.mkdir(exist_ok=True)
    (folder / "flat.py").write_text(FLAT)
    (folder / "level_of.py").write_text(f"def quality():\n    return {value}\n")


def from_cell(text):
    """The class that a notebook's cell defines, which has no source file."""
    exec(text, namespace := {"__name__": "__main__"})
    return namespace["Flat"]


WEIGHTED = """
from pathlib import Path
import pcg

class Target:
    space, DATA = pcg.Space.of_bits(8), "weight.txt"

    def __init__(self):
        self.weight = float(Path(self.DATA).read_text())

    def evaluate(self, genome):
        return 1, self.weight
"""


@pytest.fixture
def weighted():
    Path("lit.py").write_text(WEIGHTED)
    Path("weight.txt").write_text("1.0")
    assert quality("lit.py::Target", runs=3) == 1
    Path("weight.txt").write_text("0.1")
    return "lit.py::Target"


def test_a_users_runs_are_done_again_and_the_old_ones_can_still_be_resumed(
    weighted, performed, caplog
):
    assert quality(weighted) == 0.1 and len(performed) == 2
    assert f"--resume -o {Path('out/kept-1')}" in caplog.text
    assert quality(weighted, "out/kept-1", runs=3, resume=True) == 1 and len(performed) == 2


def test_resuming_never_brings_back_a_run_from_before_the_latest_start(weighted, performed):
    quality(weighted)
    assert quality(weighted, runs=3, resume=True) == 0.1 and len(performed) == 3


def test_resuming_is_refused_once_the_plugins_file_has_changed(weighted, cli):
    Path("lit.py").write_text(WEIGHTED.replace("1, self.weight", "1, 0.5"))
    words = "compare", weighted, "--searchers", "mc", "--budget", 8, "--jobs", 1, "-o", "out"
    result = cli(*words, "--resume")
    assert result.exit_code == 2 and "Leave out --resume" in result.stderr
    assert quality(weighted) == 0.5


def test_a_users_searcher_is_done_again_beside_a_built_in_one_that_is_not(performed):
    searchers = ["mc", f"{ROOT}/tests/support/plugins.py::Walker"]
    for _ in range(2):
        pcg.compare("biominoes", searchers, budget=8, runs=1, jobs=1, output="out")
    assert [trial.label for trial in performed] == [*searchers, searchers[1]]


def test_a_class_in_a_notebook_is_reused_only_on_request(performed):
    assert quality(from_cell(CELL)) == quality(from_cell(CELL), resume=True) == 0.2
    assert len(performed) == 2
    assert quality(from_cell(CELL.replace("return 0.2", "return 0.3"))) == 0.3


def test_a_users_agent_is_reused_only_on_request(monkeypatch):
    played, real = [], episodes.play_episodes
    monkeypatch.setattr(episodes, "play_episodes", lambda *a: played.append(a) or real(*a))
    Path("idle.py").write_text("class Idle:\n    def choose(self, game, state, rng): return 'N'")
    for resume, total in [(False, 2), (True, 2), (False, 3)]:
        options = {"levels": [0], "episodes": 1, "jobs": 1, "output": "out", "resume": resume}
        pcg.tournament("zelda", ["random", "idle.py::Idle"], **options)
        assert len(played) == total


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_edited_helper_is_loaded_again(jobs):
    for value in (0.1, 0.2, 0.3):
        write_flat(value)
        assert quality("flat.py::Flat", f"out{value}", jobs=jobs, runs=4) == value
    with pytest.raises(pcg.InputError, match="cannot resume"):
        quality("flat.py::Flat", "out0.1", resume=True)


def test_two_folders_may_each_have_a_helper_of_one_name():
    write_flat(0.1, Path("a"))
    write_flat(0.2, Path("b"))
    assert [quality(f"{folder}/flat.py::Flat", None) for folder in "aba"] == [0.1, 0.2, 0.1]


@pytest.mark.slow
def test_workers_follow_a_module_that_a_notebook_imports_again(tmp_path):
    sys.path.append(str(tmp_path))
    for value in (0.1, 0.25):
        write_flat(value)
        sys.modules.pop("level_of", None)
        assert quality(from_cell(FLAT), jobs=2, runs=4) == value


def test_an_edit_during_the_runs_stops_them(monkeypatch):
    write_flat(0.1)
    real = trials.result_of
    monkeypatch.setattr(trials, "result_of", lambda task: (real(task), write_flat(0.5))[0])
    with pytest.raises(pcg.PcgError, match="changed while it was running"):
        summary("flat.py::Flat")


def test_an_installed_plugin_is_a_users_too(tmp_path, performed):
    site = tmp_path / "site"
    write_flat(0.1, site)
    (info := site / "flat-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: flat\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pcg.domains]\nflat = flat:Flat\n")
    sys.path.append(str(site))
    assert quality("flat") == quality("flat") == 0.1 and len(performed) == 4


def test_a_games_levels_count():
    Path("g.txt").write_text(game_text())
    plugins = set()
    for layout in ("A", "A.", "A"):
        Path("g_lvl0.txt").write_text(layout)
        plugins.add(plugin_of("domain", "formulas:game=g.txt"))
    assert len(plugins) == 2


def test_a_file_in_a_built_in_domains_options_counts(performed):
    for rows, total in [(4, 2), (4, 2), (5, 4)]:
        Path("board.txt").write_text(".....\n" * rows)
        summary("pentominoes:board=board.txt,encoding=tiling,hints=1")
        assert len(performed) == total
    assert len(list(Path("out/kept-1/runs").iterdir())) == 2


def test_an_upgrade_does_the_runs_again_unless_asked_to_resume(performed, monkeypatch):
    summary("biominoes")
    monkeypatch.setattr(versions, "pcg_digest", lambda: "upgraded")
    assert "old runs of mc" in " ".join(summary("biominoes", resume=True)["caveats"])
    assert len(performed) == 2
    assert "old runs" not in " ".join(summary("biominoes")["caveats"]) and len(performed) == 4


def test_released_runs_open_as_old_and_are_mixed_with_new_ones_only_on_request(performed):
    for folder in ("out", "mixed"):
        shutil.copytree(STORED / "comparison-1", folder)
    caveat, _ = summary("biominoes:size=3", runs=1)["caveats"]
    assert "old runs of mc" in caveat and not performed
    assert caveat in Path("out/report.html").read_text("utf-8")
    assert caveat in summary("biominoes:size=3", "mixed", runs=3, resume=True)["caveats"]
    assert len(performed) == 2
    assert caveat not in summary("biominoes:size=3", runs=3)["caveats"] and len(performed) == 5
    [stored], [kept] = (STORED / "comparison-1/runs").iterdir(), Path("out/kept-1/runs").iterdir()
    assert kept.read_bytes() == stored.read_bytes()


def test_early_runs_with_no_settings_are_not_taken_for_another_domains():
    shutil.copytree(STORED / "comparison-1", "out")
    Path("out/experiment.json").unlink()
    assert quality(from_cell(CELL)) == 0.2


def test_runs_know_their_domain_when_the_settings_are_deleted(performed):
    summary("biominoes")
    Path("out/experiment.json").unlink()
    Path("out/summary.json").unlink()
    with pytest.raises(pcg.InputError, match="domain biominoes, not Flat"):
        summary(from_cell(CELL))
    assert summary("biominoes", seed=None)["seed"] == 1 and len(performed) == 2


def test_runs_copied_from_another_folder_are_not_used():
    domain = from_cell(CELL)
    summary(domain)
    summary("biominoes", "other")
    for folder in (Path("other"), STORED / "comparison-1"):
        shutil.copytree(folder / "runs", "out/runs", dirs_exist_ok=True)
        assert quality(domain) == 0.2


@pytest.mark.parametrize(
    "damage",
    [
        {"figures": {}},
        {"figures": {"mean": "high"}},
        {"figures": None},
        {"milestones": []},
        {"milestones": [{}]},
        {"gallery": 3},
    ],
)
def test_a_damaged_early_run_is_done_again(performed, damage):
    shutil.copytree(STORED / "comparison-1", "out")
    [path] = Path("out/runs").iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    assert not summary("biominoes:size=3", runs=1)["caveats"] and len(performed) == 1


@pytest.mark.slow
def test_no_damage_to_a_folder_changes_its_figures():
    rng, expected = random.Random(1), summary("biominoes")["searchers"]["mc"]["mean"]
    for _ in range(40):
        path = rng.choice(
            [*sorted(Path("out/runs").glob("*.json")), *Path("out").glob("*[gs].json")]
        )
        data = bytearray(path.read_bytes())
        place = rng.randrange(min(len(data), 900))
        data[place : place + rng.choice([1, 1, 9999])] = rng.choice(
            [b"7", b"\0", b"\xff", b"", b"}"]
        )
        path.write_bytes(data)
        assert summary("biominoes")["searchers"]["mc"]["mean"] == expected


def test_a_noisy_fitness_is_a_caveat_once():
    domain = f"{ROOT}/tests/support/plugins.py::Noisy"
    comparison = pcg.compare(domain, ["mc", "hc"], budget=50, runs=4, jobs=1, output="out")
    assert str(comparison).count("does not repeat") == 1
    assert Path("out/report.html").read_text("utf-8").count("does not repeat") == 1
