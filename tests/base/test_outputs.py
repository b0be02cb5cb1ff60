"""No command loses what it cannot make again."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcg._base.ledger import LEDGER
from pcg._base.outputs import write_outputs

SEARCH = "search biominoes --budget 9"


def contents(folder=Path()):
    return {path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        f"{SEARCH} -o mine.json",
        f"{SEARCH} --csv mine.csv",
        f"{SEARCH} --table mine.csv",
        "census --board 3x20 --hints 1 -o mine.census",
        "render P1-6X10-B6VCRR86E -o mine.png",
        "replay zelda --actions R --png mine.png",
        "play zelda --agent random --episodes 1 --gif mine.gif",
    ],
)
def test_a_file_that_pcg_did_not_write_is_kept_and_its_own_is_not(cli, caplog, words):
    (path := Path(words.split()[-1])).write_text("mine")
    for _ in range(2):
        assert cli(*words.split(), *["--seed", 1] * (words[0] in "sp")).exit_code == 0
    [kept] = Path().glob("*kept*")
    assert kept.read_text() == "mine" and f"kept as {kept}" in caplog.text
    assert path.read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("booklet --count 2 --board 5x6 --seed 1 -o a.pdf", f"{SEARCH} -o a.json"),
        (f"{SEARCH} --seed 1 -o a.run", f"{SEARCH} --seed 2 -o a.run"),
        (f"{SEARCH} --seed 1 -o a", f"{SEARCH} --seed 1 --csv a"),
        (
            "generate biominoes --count 2 --seed 1 -o a",
            "generate biominoes --count 1 --seed 2 -o a",
        ),
    ],
)
def test_another_commands_or_seeds_work_is_kept(cli, first, second):
    assert cli(*first.split()).exit_code == 0
    before = contents() - {path.read_bytes() for path in Path().rglob(LEDGER)}
    assert cli(*second.split()).exit_code == 0
    assert before <= contents()


STEPS = st.tuples(st.sampled_from(["one", "two", "user", "spoil"]), st.sampled_from("ab"))


@given(st.lists(STEPS, max_size=8))
def test_only_a_works_own_earlier_drafts_ever_vanish(tmp_path_factory, steps):
    folder, latest = tmp_path_factory.mktemp("outputs"), {}
    for number, (writer, name) in enumerate(steps):
        path, data = folder / name, f"{number}".encode()
        before = contents(folder) - {p.read_bytes() for p in folder.glob(LEDGER)}
        if writer == "spoil":
            (folder / LEDGER).write_text('{"files": {"a": 1}}')
            continue
        if writer == "user":
            path.write_bytes(data)
        else:
            write_outputs({path: data}, writer)
            assert before - contents(folder) <= {latest.get((writer, name))}
        latest[writer, name] = data


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_the_next_command_removes_the_drafts_of_a_killed_one_but_not_of_a_live_one(cli):
    code = "import os, pathlib, pcg._base.writing as w\n"
    code += "w.write_files({pathlib.Path('a'): lambda file: os.kill(os.getpid(), 9)})"
    subprocess.run([sys.executable, "-c", code], check=False)
    assert len(list(Path().glob(".pcg-*.tmp"))) == 1
    (live := Path(f".pcg-{os.getpid()}-0.tmp")).touch()
    cli(*SEARCH.split(), "-o", "a")
    assert list(Path().glob(".pcg-*.tmp")) == [live]
