"""The kernel cache never runs stale code, and Numba's internals work as `jit` needs them to."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numba
import numpy as np
import pytest
from places import ROOT

from pcg._compile import PARTS
from pcg._kernels.jit import address_of, call_at, compiled, kernel

PCG = Path(sys.executable).with_name("pcg")
JIT = "from pcg._kernels.jit import generic, inlined, kernel\n"
CALLER = JIT + "from {} import NUMBER, number\n@kernel\ndef answer(): return number() + NUMBER\n"
ANSWER = "from pcg._search.caller import answer\nprint(answer())"


@pytest.fixture
def outcome(tmp_path):
    """Writes files into a copy of the package, and gives a script's number and if it compiled."""
    package = shutil.copytree(ROOT / "pcg", tmp_path / "pcg")

    def run(files, script=ANSWER, cache="cache"):
        for name, text in files.items():
            (package / name).parent.mkdir(exist_ok=True)
            (package / name).write_text(text)
        done = subprocess.run(
            [sys.executable, "-B", "-c", script],
            cwd=tmp_path,
            env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / cache)},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "compiling" in done.stderr

    return run


def test_a_kernel_is_cached_until_its_callee_in_another_file_changes(outcome, tmp_path):
    def files(number):
        callee = JIT + f"NUMBER = 0\n@inlined\ndef number(): return {number}\n"
        return {"_base/callee.py": callee, "_search/caller.py": CALLER.format("pcg._base.callee")}

    assert [outcome(files(n)) for n in (1, 1, 2)] == [(1, True), (1, False), (2, True)]
    (tmp_path / "a-file").touch()
    assert outcome(files(3), cache="a-file/cannot-be-written") == (3, True)


def test_an_edit_outside_compiled_code_compiles_nothing(outcome, tmp_path):
    assert outcome(FILES) == (7, True)
    edited = {name: f"# A comment.\n{text}def plain(): pass\n" for name, text in FILES.items()}
    assert outcome(edited | {"_drawing/gif.py": ""}) == (7, False)
    assert not list(tmp_path.rglob("*.lock"))


def test_no_digest_depends_on_the_process():
    script = """
import importlib, pkgutil, numba, pcg, pcg.domains, pcg.searchers
from pcg._kernels.digest import kernel_digest
for top in (pcg, pcg.domains, pcg.searchers):
    for found in pkgutil.walk_packages(top.__path__, f"{top.__name__}."):
        if ".cli" not in found.name and "__main__" not in found.name:
            for name, value in vars(importlib.import_module(found.name)).items():
                if numba.extending.is_jitted(value):
                    print(name, kernel_digest(value.py_func, ()))
"""

    def digests(seed):
        settings = {**os.environ, "PYTHONHASHSEED": seed}
        return subprocess.check_output([sys.executable, "-c", script], env=settings).splitlines()

    with ThreadPoolExecutor() as threads:
        first, second = threads.map(digests, "12")
    assert first == second
    assert len(set(first)) > 50


@pytest.mark.parametrize(
    ("exporter", "file"),
    [
        ("pcg._parts", "_parts/__init__.py"),
        pytest.param("pcg", "__init__.pyi", marks=pytest.mark.slow),
    ],
)
def test_an_edit_behind_a_re_export_is_seen(outcome, exporter, file):
    def files(callee, constant):
        inner = "." if file.startswith("_parts") else "._parts."
        return {
            "_search/caller.py": CALLER.format(exporter),
            file: f"from {inner}callee import number\nfrom {inner}constant import NUMBER\n",
            "_parts/callee.py": JIT + f"@inlined\ndef number(): return {callee}\n",
            "_parts/constant.py": f"NUMBER = {constant}\n",
        }

    assert [outcome(files(*pair))[0] for pair in ((1, 10), (2, 10), (2, 20))] == [11, 12, 22]


@pytest.mark.slow
def test_an_edit_to_a_generic_method_that_the_kernel_never_imports_is_seen(outcome):
    caller = JIT + "@generic\ndef worth(x): return 0\n@kernel\ndef answer(x): return worth(x)\n"
    owner = (
        "import typing\nclass Coin(typing.NamedTuple):\n  a: int\n  def worth(self): return {}\n"
    )
    script = "from pcg._games.coin import Coin\n" + ANSWER.replace("answer()", "answer(Coin(0))")
    for number in (1, 2):
        files = {"_search/caller.py": caller, "_games/coin.py": owner.format(number)}
        assert outcome(files, script) == (number, True)


def add_into(cells, amount):
    cells[0] += amount


def add_by_address(address, cells):
    call_at(address, (cells, 5))


def allocate():
    return np.zeros(3).sum()


def test_a_kernel_is_called_by_its_address():
    cells = np.ones(1, np.int64)
    kernel(add_by_address)(address_of(compiled(add_into, cells, 0)), cells)
    assert cells[0] == 6


def test_kernels_have_no_allocator():
    with pytest.raises(numba.TypingError, match="zeros"):
        kernel(allocate)()
    assert numba.njit(allocate)() == 0


FILES = {
    "_base/callee.py": JIT + "NUMBER = 0\n@inlined\ndef number(): return 7\n",
    "_search/caller.py": CALLER.format("pcg._base.callee"),
}


def test_kernels_are_kept_in_our_folder_alone_and_the_users_setting_stays(outcome, tmp_path):
    script = f"import numba\nnumba.config.CACHE_DIR = 'mine'\n{ANSWER}\n"
    assert outcome(FILES, script + "assert numba.config.CACHE_DIR == 'mine'") == (7, True)
    assert [path.parts[-3] for path in tmp_path.rglob("*.nb?")] == ["cache"]


@pytest.mark.slow_unless("cut")
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-99], lambda data: data[:999] + b"?" + data[1000:]],
    ids=["emptied", "cut", "altered"],
)
def test_a_damaged_cache_costs_one_compile(outcome, tmp_path, damage):
    outcome(FILES)
    [file] = tmp_path.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [outcome(FILES), outcome(FILES)] == [(7, True), (7, False)]


@pytest.mark.skipif(sys.platform == "win32", reason="it limits a file's size as POSIX does")
def test_a_full_disk_costs_a_compile_and_leaves_nothing(outcome, tmp_path):
    full = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))\n"
    assert outcome(FILES, full + ANSWER) == (7, True)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.mark.slow
def test_two_first_runs_at_once_each_get_their_own_signature(outcome):
    files = {"_search/caller.py": JIT + "@kernel\ndef answer(x): return int(x * 2)\n"}
    scripts = [ANSWER.replace("answer()", f"answer({x})") for x in (3, 2.5)]
    outcome(files, "print(0)")
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(partial(outcome, {}), scripts)) == [(6, True), (5, True)]
    assert [outcome({}, script) for script in scripts] == [(6, False), (5, False)]


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (home := tmp_path / "home").touch()  # a file, in which not even root can make a folder
    code = "import pcg; pcg.Space([3]).sample(1)"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(home)}
    said = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True).stderr
    assert f"cannot write in {home}. Set NUMBA_CACHE_DIR" in said.decode()


@pytest.mark.slow
def test_after_pcg_compile_the_common_commands_compile_nothing(tmp_path):
    cache = os.environ.get("PCG_TEST_EMPTY_CACHE", str(tmp_path))  # which later tests may then use

    def pcg(words):
        command = [PCG, *words.split()]
        settings = {**os.environ, "NUMBA_CACHE_DIR": cache}
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, check=True)
        return (done.stdout + done.stderr).decode()

    assert cache in pcg("compile")
    for words in (
        "booklet --count 8 -o a.pdf",
        "booklet --count 8 --type akari --type kakuro -o b.pdf",
        "search biominoes --searcher ga --budget 500",
        "play connect4 --agent mcts --episodes 1",
        "levels sokoban --count 1 -o pack",
    ):
        assert "compiling" not in pcg(f"{words} --seed 2"), words


@pytest.mark.parametrize("part", PARTS)
def test_each_part_that_a_second_core_compiles_runs(part, tmp_path):
    PARTS[part](tmp_path)  # its process hides any error
    assert not list(tmp_path.iterdir())


def test_pcg_compile_refuses_a_cache_that_it_cannot_write(tmp_path):
    (home := tmp_path / "home").touch()
    settings = {**os.environ, "NUMBA_CACHE_DIR": str(home)}
    command = [PCG, "compile"]
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert (done.returncode, f"Cannot write in {home}" in done.stderr) == (1, True)
