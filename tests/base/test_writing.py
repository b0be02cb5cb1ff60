"""Outputs are written whole, through links, with their modes, and never over an input."""

import os
import signal
import sys
from pathlib import Path

import pytest
from places import SUPPORT

import pcg
from pcg._base.writing import write_files

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links, modes and pipes")


@posix
def test_a_link_is_written_through_and_the_mode_is_kept(tmp_path):
    target, link = tmp_path / "far" / "real.txt", tmp_path / "link.txt"
    write_files({target: b"old"})
    target.chmod(0o600)
    link.symlink_to(target)
    write_files({link: b"new"})
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_refused_and_its_companion_is_not_written(tmp_path):
    (tmp_path / "b").write_text("old")
    (tmp_path / "b").chmod(0o444)
    with pytest.raises(pcg.InputError, match="b is read-only"):
        write_files({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_files({pipe: b"news"})
    assert os.read(reader, 9) == b"news" and pipe.is_fifo()
    os.close(reader)


def test_data_is_on_the_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((file.read(), path.exists())))
    write_files({(path := tmp_path / "a"): lambda file: file.write(b"all")})
    assert seen == [(b"all", False)]


def test_ctrl_c_between_two_files_lets_both_change(tmp_path, monkeypatch):
    replace = Path.replace

    def replace_and_interrupt(draft, target):
        replace(draft, target)
        if target.name == "a":
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, "replace", replace_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_files({tmp_path / "a": b"1", tmp_path / "b": b"2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


@pytest.mark.parametrize(
    "words",
    [
        "search mine.py::Stripes --budget 9 -o mine.py",
        "search mine.py::Stripes --budget 9 --csv ./same.py",
        "search biominoes --searcher mine.py::Walker --budget 9 -o mine.py",
        "search user.py::Uses --budget 9 -o aide.py",
        "search user.py::Uses:data=board.csv --budget 9 --csv board.csv",
        "search pentominoes:board=board.csv,encoding=tiling --budget 9 -o board.csv",
        "census --board board.csv --hints 1 --csv board.csv",
        "replay zelda --level level.txt --png level.txt",
        "play zelda --agent random --level level.txt --gif level.txt",
        "booklet --board words.pdf -o words.pdf",
        "render board.svg -o board.svg",
    ],
)
def test_no_command_writes_over_its_input(cli, words, monkeypatch):
    monkeypatch.delitem(sys.modules, "aide", raising=False)
    monkeypatch.setattr(sys, "path", [*sys.path])
    uses = "from aide import Stripes\ndef Uses(data=''): return Stripes()\n"
    code, board = (SUPPORT / "plugins.py").read_text(), ".....\n" * 4
    files = {"mine.py": code, "aide.py": code, "user.py": uses, "level.txt": "wwww\nwA.w\nwwww"}
    for name, text in (
        files | dict.fromkeys(["board.csv", "board.svg", "words.pdf"], board)
    ).items():
        Path(name).write_text(text)
    os.link("mine.py", "same.py")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    result = cli(*words.split())
    assert result.exit_code == 2 and "one of this command's inputs" in result.stderr
    assert before == {path: path.read_bytes() for path in Path().glob("*.*")}
