"""The command as a real process: signals, crashes, workers and standard output."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from samples import plugin

import pcg

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's signals")

LAUNCH = [sys.executable, "-c", "from pcg.cli import main; main()"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "errors": "replace"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finished(*words, **options):
    return subprocess.run([*LAUNCH, *words], **PIPES | options, timeout=240, check=False)


@contextmanager
def started(command, domain, *words, callers=1):
    """Yields the process once its fitness is being called. None of its descendants may live on."""
    words = [*LAUNCH, *command.split(), plugin(domain), "--budget", "99999", *words]
    with subprocess.Popen(words, **PIPES, start_new_session=True) as process:
        try:
            wait_for(lambda: len(list(Path().glob("called-*"))) >= callers)
            descendants = psutil.Process(process.pid).children(recursive=True)
            yield process
            wait_for(lambda: not any(map(is_alive, descendants)))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow_unless("SIGTERM-kill$")
@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["kill", "killpg"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_to_the_process_or_its_group_keeps_the_run(name, send):
    with started("search", "Patient", "-o", "t.run") as process:
        send(process.pid, getattr(signal, name))
        assert "The run so far is in t.run" in process.communicate()[1]
    run = pcg.load_run("t.run")
    assert (process.returncode, run.ending) == (1, "interrupted")
    assert run.evaluations == len(run.population) > 0  # no call of the fitness was broken into


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"),
    [("search", "SIGINT"), ("search", "SIGKILL"), ("compare --searchers mc,ga", "SIGTERM")],
)
def test_workers_end_with_their_parent(command, name):
    with started(command, "Patient", "--jobs", "2", "-o", "out", callers=2) as process:
        process.send_signal(getattr(signal, name))
        assert "Traceback" not in process.communicate()[1]


@pytest.mark.slow
def test_workers_that_are_stuck_end_with_their_parent_too():
    with started("compare --searchers mc", "Stuck", "--jobs", "2", callers=2) as process:
        process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("names", [["SIGINT", "SIGINT"], ["SIGTERM"]])
def test_a_plugin_that_never_returns_is_stopped(names):
    with started("search", "Stuck") as process:
        for name in names:
            time.sleep(0.5)
            process.send_signal(getattr(signal, name))
        assert "endless loop" in process.communicate()[1] and process.returncode == 1


@pytest.mark.slow
def test_ctrl_c_inside_the_compiler_is_heard_and_prints_no_traceback(tmp_path):
    script = (
        "import signal\nfrom numba.core.codegen import JITCodeLibrary as Library\n"
        "hook, left = Library._object_compiled_hook, [signal.SIGINT]\n"
        "def interrupted(*given): left and signal.raise_signal(left.pop()); hook(*given)\n"
        "Library._object_compiled_hook = interrupted\n"
    )
    words = [*LAUNCH[:2], script + LAUNCH[2], "search", "biominoes", "--budget", "99"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(words, **PIPES, env=env, check=False)
    assert done.returncode == 1 and "Aborted" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("output", [["-o", "t.run"], []])
def test_a_crash_is_explained_and_leaves_a_checkpoint(output):
    done = finished("search", plugin("Crashes"), "--budget", "99999", *output)
    assert done.returncode == 1 and "A plugin crashed at plugins.py, line" in done.stderr
    [checkpoint] = Path().glob("t.run" if output else "unfinished-*.run")
    assert pcg.load_run(checkpoint).evaluations == len(pcg.load_run(checkpoint).population) > 0


@pytest.mark.slow
def test_a_search_that_ends_leaves_no_checkpoint():
    assert finished("search", plugin("Patient"), "--budget", "400").returncode == 0
    assert not list(Path().glob("*.run"))


@pytest.mark.slow_unless("^search$")
@pytest.mark.parametrize("command", ["search", "compare --searchers mc --runs 2 --jobs 2"])
def test_a_subprocess_stays_out_of_the_json(command):
    done = finished(*command.split(), plugin("Loud"), "--budget", "3", "--json")
    assert json.loads(done.stdout)["budget"] == 3 and "simulator ready" in done.stderr


@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "ascii"])
@pytest.mark.slow_unless("cp932")
def test_any_terminal_takes_any_name(encoding):
    done = finished("phrases", "-o", "łµ.txt", env=os.environ | {"PYTHONIOENCODING": encoding})
    assert done.returncode == 0 and done.stdout.startswith("Wrote") and Path("łµ.txt").exists()


@pytest.mark.slow_unless("help")
@pytest.mark.parametrize("words", ["--help", "phrases", "list --json"])
def test_output_to_a_full_disk_is_one_message(words):
    with Path("/dev/full").open("w") as full:
        done = finished(*words.split(), stdout=full)
    assert done.returncode == 1
    assert done.stderr == "Error: Cannot write the output: No space left on device.\n"


def test_an_option_that_is_given_twice_is_refused(cli):
    result = cli("search", "biominoes", "--budget", 9, "--seed", 1, "--seed=2", "--json")
    assert result.exit_code == 2 and "--seed was given 2 times" in result.stderr
    assert "given" not in cli("search", "biominoes", "--budget", 9).stderr
