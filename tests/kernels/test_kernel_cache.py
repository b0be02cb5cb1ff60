"""The kernel cache never runs stale code, and Numba's internals work as `jit` needs them to."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np
import pytest
from places import ROOT

from pcg._kernels import cache
from pcg._kernels.jit import address_of, call_at, compiled, kernel

SOURCES = {
    "pcg._kernels.jit": "",
    "pcg.solve": "from pcg._kernels.jit import bind\nfrom pcg import (\n    other,\n    rules,\n)",
    "pcg.rules": "from pcg.constants import SIZE\ntry:\n    from pcg.parts import A\nexcept: pass",
    "pcg.constants": "SIZE = 5",
    "pcg.parts.__init__": "from .inner import A",
    "pcg.parts.inner": "from ..far import A",
    "pcg.far": "A = 1",
    "pcg.indirect": "from pcg.parts import inlined\n@inlined\ndef f(): pass",
    "pcg.world": "from pcg._kernels.jit import generic\n@generic\ndef advance(world): pass",
    "pcg.game": "class Game(NamedTuple):\n    def advance(self): pass",
    "pcg.page": "from pcg.solve import solve",
}
JIT = "from pcg._kernels.jit import generic, inlined, kernel\n"
CALLER = JIT + "from {} import NUMBER, number\n@kernel\ndef answer(): return number() + NUMBER\n"
ANSWER = "from pcg._search.caller import answer\nprint(answer())"


@pytest.mark.parametrize("module", SOURCES)
def test_the_digest_covers_all_that_a_kernel_can_see_and_no_more(module):
    edited = {**SOURCES, module: SOURCES[module] + "\n# edited"}
    assert (cache.kernel_digest(edited) == cache.kernel_digest(SOURCES)) == (module == "pcg.page")


def test_every_module_of_ours_that_uses_numba_is_digested():
    sources = dict(cache._sources())
    digest = cache.kernel_digest(sources)
    users = [name for name, text in sources.items() if "numba" in text or "_kernels.jit" in text]
    assert len(users) > 50
    for name in users[::4]:
        assert cache.kernel_digest(sources | {name: sources[name] + "\n"}) != digest, name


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


@pytest.mark.slow
def test_code_that_was_edited_under_a_process_is_not_saved_as_the_old(outcome):
    edit = "open('pcg/_base/callee.py', 'a').write('NUMBER = 1')\n"
    early = "from pcg._kernels import cache\ncache.cache_folder()\n"
    assert outcome(FILES, early + edit + ANSWER) == (8, True)
    assert outcome(FILES) == (7, True)


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (home := tmp_path / "home").touch()  # a file, in which not even root can make a folder
    code = "import pcg; pcg.Space([3]).sample(1)"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(home)}
    said = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True).stderr
    assert f"cannot write in {home}. Set NUMBA_CACHE_DIR" in said.decode()
