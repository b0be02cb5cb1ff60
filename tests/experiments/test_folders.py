"""An experiment's folder has one owner, and nothing in it is lost."""

import errno
import json
import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest
from places import STORED
from samples import plugin

import pcg
from pcg._experiments.comparing import trials
from pcg._experiments.storage import folder
from pcg._experiments.storage.folder import open_folder
from pcg._workers.plugins import plugin_of

pytestmark = pytest.mark.usefixtures("cli", "no_plots")

HOLDER = """
import sys
from pcg._experiments.storage.folder import open_folder
with open_folder("out", "compare", 1):
    print(flush=True)
    sys.stdin.read()
"""
FILES = {
    "compare": ("experiment.json", {"domain": "biominoes"}, {"domain": "x", "searchers": {}}),
    "tournament": ("journal.jsonl", {"kind": "tournament"}, {"agents": {}}),
    "evolve": ("journal.jsonl", {"kind": "evolve"}, {"formula": "mean"}),
}
COMMANDS = {
    "compare": "compare biominoes --budget 9",
    "tournament": "tournament zelda",
    "evolve": "evolve zelda",
    "paper": "paper --scale 0.001",
}


@pytest.fixture
def no_runs(monkeypatch):
    monkeypatch.setattr(trials, "result_of", None)


def compared(**options):
    return pcg.compare("biominoes", ["mc"], **{"budget": 9, "runs": 1, "output": "out"} | options)


@pytest.mark.slow
def test_another_process_is_refused_until_the_owner_dies(cli):
    command, pipes = [sys.executable, "-c", HOLDER], {"stdin": -1, "stdout": -1}
    with subprocess.Popen(command, **pipes) as holder:
        holder.stdout.readline()
        for words in COMMANDS.values():
            result = cli(*words.split(), "-o", "out")
            assert result.exit_code == 2 and "Another pcg is working in out" in result.stderr
        holder.kill()
    assert compared().report.exists()


@pytest.mark.parametrize(("owner", "comer"), list(permutations(FILES, 2)))
@pytest.mark.parametrize("is_summary_alone", [False, True])
def test_one_experiment_is_refused_anothers_folder(owner, comer, is_summary_alone):
    name, header, summary = FILES[owner]
    Path("out").mkdir()
    path, fields = ("summary.json", summary) if is_summary_alone else (name, header)
    Path("out", path).write_text(json.dumps({"format": 1, "seed": 4} | fields))
    with pytest.raises(pcg.InputError, match=f"not from pcg {comer}"), open_folder("out", comer, 4):
        pass
    with open_folder("out", owner, None) as own:
        assert own.seed == 4


def test_the_paper_refuses_its_second_folder_before_any_run(no_runs):
    shutil.copytree(STORED / "comparison-1", "out/pentominoes")
    with pytest.raises(pcg.InputError, match="pentominoes has domain"):
        pcg.paper("out", scale=0.001, jobs=1)


@pytest.mark.slow
def test_the_paper_and_a_comparison_share_a_folder_without_harm():
    compared()
    before = {path: path.read_bytes() for path in Path("out").glob("[!.]*.*")}
    pcg.paper("out", scale=0.001, jobs=1)
    compared()
    assert before == {path: path.read_bytes() for path in before}
    assert Path("out/table-3.csv").exists() and not list(Path("out").glob("*edited*"))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("compare", "time.png"),
        ("tournament", "episodes.csv"),
        ("evolve", "progress.png"),
        ("paper", "figure-16.png"),
        ("paper", "pentominoes/report.html"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_the_work(cli, no_runs, command, name):
    (path := Path("out", name)).parent.mkdir(parents=True)
    path.touch(0o444)
    result = cli(*COMMANDS[command].split(), "--jobs", 1, "-o", "out")
    assert result.exit_code == 2 and "read-only" in result.stderr


def test_a_read_only_folder_is_refused(monkeypatch, no_runs):
    Path("out").mkdir()
    monkeypatch.setattr("os.access", lambda *_, **__: False)  # modes do not bind the superuser
    with pytest.raises(pcg.InputError, match="not a folder that you may write in"):
        compared()


def test_a_folder_that_cannot_be_locked_is_used_with_a_warning(monkeypatch, caplog):
    def fail(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(folder.FileLock, "acquire", fail)
    assert compared().report.exists() and "cannot be locked" in caplog.text


def test_a_report_that_pcg_did_not_write_is_kept_aside():
    Path("out").mkdir()
    Path("out/report.html").write_text("mine")
    compared()
    Path("out/runs.csv").write_text("my notes")
    compared(runs=2, jobs=1)
    assert Path("out/kept-1/report.html").read_text() == "mine"
    assert Path("out/runs-edited-1.csv").read_text() == "my notes"


def test_damaged_settings_are_recovered_from_the_runs(monkeypatch):
    seed = compared().seed
    Path("out/experiment.json").write_bytes(b'{"format": 1, "dom\0\0')
    monkeypatch.setattr(trials, "result_of", None)
    assert compared().seed == seed


def test_ctrl_c_keeps_the_finished_runs_and_says_so(monkeypatch, caplog):
    real = trials.result_of

    def second_is_stopped(task):
        stopping = plugin_of("domain", plugin("Faulty:fault=ctrl-c"))
        return real(task._replace(domain=stopping) if task.trial.number == 2 else task)

    monkeypatch.setattr(trials, "result_of", second_is_stopped)
    with pytest.raises(KeyboardInterrupt):
        pcg.paper("out", scale=0.001, jobs=1)
    assert caplog.text.count("add --resume") == 1
    assert len(list(Path("out/biominoes/runs").iterdir())) == 4
