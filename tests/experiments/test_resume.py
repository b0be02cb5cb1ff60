"""A comparison's folder resumes and grows, on this machine and on a real Dask cluster."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client
from places import STORED, SUPPORT
from samples import plugin

import pcg
from pcg._experiments.comparing import trials
from pcg._experiments.storage.folder import open_folder
from pcg._workers import cluster

SLOW = {"searchers": ["ucg-plus", "mine.py::Walker:flips=2"], "budget": 150, "runs": 6, "seed": 8}
WEIGHTED = """
from pathlib import Path
import helper
from mine import Slow

class Weighted(Slow):
    def __init__(self, weights="none"):
        super().__init__()
        self.weight = helper.SCALE * float(Path(weights).read_text())

    def evaluate(self, genome):
        return 1.0, self.weight * super().evaluate(genome)[1]
"""


@pytest.fixture
def here(tmp_path, monkeypatch, no_plots):
    """A user's folder, with plugins that are named by relative paths."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.delitem(sys.modules, "mine", raising=False)  # another test may have had one
    shutil.copy(SUPPORT / "plugins.py", "mine.py")
    return tmp_path


def timeless(summary):
    for figures in summary["searchers"].values():
        del figures["microseconds_per_ffe"], figures["margins"]["microseconds_per_ffe"]
    return summary


def compared(domain="biominoes", searchers=("mc", "ga"), **options):
    options = {"budget": 300, "runs": 2} | options
    jobs = None if "scheduler" in options else 1
    return timeless(pcg.compare(domain, searchers, jobs=jobs, **options).summary())


def stored(folder="out"):
    return list(Path(folder).glob("runs/*.json"))


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_only_new_runs_and_searchers_are_performed(here, monkeypatch):
    seed, performed, real = compared(output="out")["seed"], [], trials.result_of
    monkeypatch.setattr(trials, "result_of", lambda t: performed.append(t.trial[:2]) or real(t))
    grown = compared(searchers=["mc", "ga", "hc"], runs=3, output="out")
    assert sorted(performed) == [("ga", 3), ("hc", 1), ("hc", 2), ("hc", 3), ("mc", 3)]
    page = Path("out/report.html").read_bytes()
    assert compared(searchers=["mc", "ga", "hc"], runs=3, output="out") == grown
    assert len(performed) == 5 and Path("out/report.html").read_bytes() == page
    assert grown == compared(searchers=["mc", "ga", "hc"], runs=3, seed=seed)


def test_a_damaged_run_is_done_again(here):
    whole = compared(output="out")
    first, second, *_ = stored()
    first.write_text(first.read_text()[:50])
    second.write_text(json.dumps(json.loads(second.read_text()) | {"gallery": [[1, '"><b>']]}))
    assert compared(output="out") == whole and '"><b>' not in Path("out/report.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"budget": 301}, "budget 300, not 301"),
        ({"seed": 2}, "seed 1, not 2"),
        ({"domain": "biominoes:size=9"}, "domain biominoes, not biominoes:size=9"),
    ],
)
@pytest.mark.parametrize("has_store", [True, False])
@pytest.mark.slow_unless("True")
def test_other_settings_are_refused(here, change, message, has_store):
    compared(seed=1, output="out")
    if not has_store:
        Path("out/experiment.json").unlink()
    before = {path: path.read_bytes() for path in Path("out").rglob("*.*")}
    with pytest.raises(pcg.InputError, match=message):
        compared(**{"seed": 1, "output": "out"} | change)
    assert before == {path: path.read_bytes() for path in Path("out").rglob("*.*")}


@pytest.mark.parametrize(
    "options", [{"domain": "mine.py::Stripes"}, {"searchers": ["mine.py::Walker"]}]
)
def test_an_edited_plugin_is_refused(here, options):
    compared(output="out", **options)
    Path("mine.py").write_text(Path("mine.py").read_text().replace("flips=1", "flips=3"))
    with pytest.raises(pcg.InputError, match="cannot resume"):
        compared(output="out", resume=True, **options)


def test_a_start_that_failed_binds_no_settings(here):
    with pytest.raises(pcg.SearchError):
        compared(plugin("Faulty"), output="out")
    assert compared(output="out")["runs"] == 2


def test_a_stored_format_1_folder_resumes_whole(here, monkeypatch):
    shutil.copytree(STORED / "comparison-1", "out")
    monkeypatch.setattr(trials, "result_of", None)
    [kept] = (json.loads(path.read_text()) for path in stored())
    figures = compared("biominoes:size=3", ["mc"], budget=8, runs=1, output="out")["searchers"][
        "mc"
    ]
    assert figures["mean"] == kept["figures"]["mean"] > 0


@pytest.mark.slow
def test_a_comparison_that_was_killed_resumes_to_the_same_result(here, cli):
    words = "compare mine.py::Slow --searchers ucg-plus --searcher mine.py::Walker:flips=2"
    words = [*words.split(), "--budget", "150", "--runs", "6", "-o", "out"]
    command = [sys.executable, "-c", "from pcg.cli import main; main()", *words, "--seed", "8"]
    with subprocess.Popen([*command, "--jobs", "2"], start_new_session=True) as process:
        wait_for(lambda: len(stored()) >= 3)
        os.killpg(process.pid, signal.SIGKILL)
    assert len(stored()) < 12 and not Path("out/report.html").exists()
    resumed = timeless(json.loads(cli(*words, "--resume", "--jobs", 1, "--json").stdout))
    assert resumed == compared("mine.py::Slow", **SLOW)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A scheduler's address and its two workers, on loopback and in a folder with no plugins."""
    folder = tmp_path_factory.mktemp("cluster")

    def start(role, *more):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1"]
        command += [
            "--scheduler-file",
            "s.json",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        return subprocess.Popen([*command, *more], cwd=folder, stderr=subprocess.DEVNULL)

    def address():
        with suppress(OSError, ValueError):
            return json.loads((folder / "s.json").read_text())["address"]

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        wait_for(address)
        with Client(address()) as client:
            client.wait_for_workers(2, timeout=240)
        yield address(), processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_gets_the_plugins_helpers_and_files_afresh_each_time(here, dask):
    Path("weighted.py").write_text(WEIGHTED)
    Path("w.txt").write_text("0.5")
    options = {"searchers": ["mc"], "budget": 20, "runs": 4, "seed": 1}
    plain = compared("mine.py::Stripes", **options)["searchers"]["mc"]["max"]
    for scale in (1.0, 0.25):
        Path("helper.py").write_text(f"SCALE = {scale}")
        best = compared("weighted.py::Weighted:weights=w.txt", scheduler=dask[0], **options)
        assert best["searchers"]["mc"]["max"] - 0.5 == pytest.approx((plain - 0.5) * scale / 2)


def test_a_failure_on_a_cluster_shows_its_genome(here, dask):
    with pytest.raises(pcg.SearchError, match=r"of mc, seed \d+: .* genome [01]{24}") as stop:
        compared("mine.py::Faulty", ["mc"], scheduler=dask[0])
    assert stop.value.run.evaluations == 50


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_result(here, dask):
    address, (victim, _) = dask
    with ThreadPoolExecutor() as background:
        result = background.submit(
            compared, "mine.py::Slow", scheduler=address, output="out", **SLOW
        )
        wait_for(lambda: len(stored()) >= 3 or result.done())
        victim.kill()
        assert len(stored()) < 12
    assert result.result() == compared("mine.py::Slow", **SLOW)


def test_no_scheduler_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:  # ours, and not listening
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(pcg.PcgError, match="No Dask scheduler answers"):
            compared(scheduler=f"127.0.0.1:{silent.getsockname()[1]}")
    with pytest.raises(pcg.InputError, match="not an address"):
        compared(scheduler="bogus://")


def test_one_process_at_a_time_works_in_a_folder(here):
    with open_folder("out", "compare", 1), pytest.raises(pcg.InputError, match="Another pcg"):
        compared(output="out")
    assert not Path("out").exists()  # nothing was kept in it
    assert compared(output="out")["runs"] == 2


def test_a_comparison_leaves_a_tournaments_folder_alone(here):
    Path("out").mkdir()
    shutil.copy(STORED / "journal.jsonl", "out")
    with pytest.raises(pcg.InputError, match="not from pcg compare"):
        compared(output="out")
    assert not Path("out/summary.json").exists()
