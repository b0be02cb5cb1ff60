"""A stored result is reused only for the very same code, options and data."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from places import ROOT, STORED
from video_games import game_text

import pcg
from pcg._experiments import sources, trials
from pcg._experiments.fingerprints import fingerprinted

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


def test_an_unchanged_class_in_a_notebook_resumes(performed):
    domain = from_cell(CELL)
    assert quality(domain) == quality(domain) == quality(from_cell(CELL)) == 0.2
    assert len(performed) == 2


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("return 0.2", "return 0.3", 0.3),
        ("[1.0]", "[2.0]", 0.4),
        ("(0.0,)", "(0.5,)", 0.7),
        ("return 0.0", "return 0.1", 0.3),
        ("+ self.extra[0]", "+ 0.4", 0.6),
    ],
)
def test_any_edit_in_a_notebook_gives_new_figures(caplog, old, new, expected):
    assert quality(from_cell(CELL)) == 0.2
    assert quality(from_cell(CELL.replace(old, new))) == expected
    assert "Doing 2 stored runs again" in caplog.text
    assert len(list(Path("out/runs/replaced").iterdir())) == 2


def test_an_objects_data_counts():
    domain = from_cell(CELL)
    assert [quality(domain([extra])) for extra in (0.0, 0.5)] == [0.2, 0.7]


@pytest.mark.parametrize(
    "more", ["import threading; helper = threading.Lock().locked", "helper = lambda: eval('0')"]
)
def test_what_cannot_be_read_is_never_reused(performed, more):
    domain = from_cell(CELL + more)
    assert quality(domain) == quality(domain) == 0 and len(performed) == 4


@pytest.mark.slow
def test_a_scripts_class_has_one_fingerprint_in_every_process():
    ending = "from pcg._experiments.fingerprints import fingerprinted as f\n"
    ending += "Flat.fast = staticmethod(numba.njit(lambda x: x))\nprint(f('domain', Flat()).code)"
    Path("script.py").write_text(CELL + ending)
    first, second = (subprocess.check_output([sys.executable, "script.py"]) for _ in range(2))
    assert first == second and b"None" not in first


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_edited_helper_is_loaded_again(jobs):
    for value in (0.1, 0.2, 0.3):
        write_flat(value)
        assert quality("flat.py::Flat", f"out{value}", jobs=jobs, runs=4) == value
    with pytest.raises(pcg.InputError, match="another version of"):
        quality("flat.py::Flat", "out0.1")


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


def test_an_edit_during_the_runs_is_reported_and_not_reused(monkeypatch):
    write_flat(0.1)
    real = trials.result_of
    with monkeypatch.context() as patch:
        patch.setattr(trials, "result_of", lambda task: (real(task), write_flat(0.5))[0])
        [caveat] = summary("flat.py::Flat")["caveats"]
    assert "may mix two versions: mc (1 of 2)" in caveat
    write_flat(0.1)
    assert quality("flat.py::Flat") == 0.1


def test_a_data_file_that_a_plugin_names_counts_but_its_log_does_not(performed):
    write_flat("float(open('level.txt').read())")
    Path("flat.py").write_text(FLAT.replace("return", "open('log.txt', 'a').close(); return"))
    for value in (0.1, 0.2, 0.2):
        Path("level.txt").write_text(str(value))
        assert quality("flat.py::Flat") == value
        Path("log.txt").write_text(str(len(performed)))
    assert len(performed) == 4


def test_an_upgraded_plugin_is_run_again(tmp_path):
    site = tmp_path / "site"
    write_flat(0.1, site)
    (info := site / "flat-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: flat\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pcg.domains]\nflat = flat:Flat\n")
    sys.path.append(str(site))
    assert quality("flat") == 0.1
    write_flat(0.2, site)
    assert quality("flat") == 0.2


def test_a_games_levels_count():
    Path("g.txt").write_text(game_text())
    codes = set()
    for layout in ("A", "A.", "A"):
        Path("g_lvl0.txt").write_text(layout)
        codes.add(fingerprinted("domain", "formulas:game=g.txt").code)
    assert len(codes) == 2


@pytest.fixture
def upgrade(monkeypatch):
    """Changes the source that pcg sees for the modules whose names start so."""

    def edit(start):
        old = sources._pcg_sources()
        new = {name: text + b"#" * name.startswith(start) for name, text in old.items()}
        assert new != old
        monkeypatch.setattr(sources, "_pcg_sources", lambda: new)
        sources.pcg_digest.cache_clear()

    yield edit
    sources.pcg_digest.cache_clear()


@pytest.mark.parametrize(
    ("kind", "spec", "module", "is_reached"),
    [
        ("searcher", "ucg", "pcg._kernels.ucb", True),
        ("searcher", "mc", "pcg._search.metrics", True),
        ("searcher", "mc", "pcg.searchers._ga", False),
        ("searcher", "mc", "pcg._drawing.pdf", False),
        ("domain", "pentominoes", "pcg.domains._pentominoes.solutions", True),
        ("domain", "pentominoes", "pcg._booklets", False),
        ("domain", "formulas", "pcg._agents.mcts", True),
        ("agent", "random", "pcg._games.vgdl.engine", True),
        ("agent", "mcts", "pcg.searchers", False),
    ],
)
def test_a_built_in_plugin_depends_on_the_source_it_reaches(
    upgrade, kind, spec, module, is_reached
):
    before = fingerprinted(kind, spec).code
    upgrade(module)
    assert before and (fingerprinted(kind, spec).code != before) == is_reached


def test_early_runs_are_used_with_a_note_until_the_next_upgrade(performed, upgrade):
    shutil.copytree(STORED / "comparison-1", "out")
    caveat, _ = summary("biominoes:size=3", runs=1)["caveats"]
    assert "mc (1 of 1)" in caveat and "mix" not in caveat and not performed
    for _ in range(2):
        caveat, _ = summary("biominoes:size=3", runs=3)["caveats"]
        assert "mc (1 of 3)" in caveat and "mix two versions" in caveat and len(performed) == 2
    assert caveat in Path("out/report.html").read_text("utf-8")
    upgrade("pcg.searchers._mc")
    assert not summary("biominoes:size=3", runs=3)["caveats"] and len(performed) == 5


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
        path = rng.choice([*sorted(Path("out/runs").glob("*.json")), Path("out/.ledger.json")])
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


@pytest.mark.parametrize("reading", ["open('w.txt').read()", "Path(DATA).read_text()"])
def test_a_plugin_that_keeps_a_log_still_depends_on_the_data_that_it_reads(reading):
    logs = f"def quality():\n    open('log.txt', 'a').close()\n    return {reading}"
    Path("level_of.py").write_text(f"from pathlib import Path\nDATA = 'w.txt'\n{logs}")
    Path("flat.py").write_text(FLAT)
    codes = []
    for weight, log in [("0.1", ""), ("0.1", "called"), ("0.9", "called")]:
        Path("w.txt").write_text(weight)
        Path("log.txt").write_text(log)
        codes.append(fingerprinted("domain", "flat.py::Flat").code)
    assert codes[0] == codes[1] != codes[2]
