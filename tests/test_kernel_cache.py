import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pcg._jit_cache import kernel_digest

ROOT = Path(__file__).parents[1]
SOURCES = {
    "pcg._jit": "",
    "pcg.solver": "from pcg._jit import kernel\nfrom pcg import (\n    other,\n    rules,\n)",
    "pcg.rules": "from pcg.constants import SIZE",
    "pcg.constants": "SIZE = 5",
    "pcg.page": "from pcg.solver import solve",
}


@pytest.mark.parametrize("module", SOURCES)
def test_the_digest_covers_all_that_a_kernel_can_see_and_no_more(module):
    edited = {**SOURCES, module: SOURCES[module] + "\n# edited"}
    assert (kernel_digest(edited) == kernel_digest(SOURCES)) == (module == "pcg.page")


def test_a_kernel_is_cached_until_its_callee_in_another_file_changes(tmp_path):
    package = shutil.copytree(ROOT / "pcg", tmp_path / "pcg")
    callee = "from pcg._jit import inlined\n@inlined\ndef number(): return {}\n"
    (package / "_caller.py").write_text(
        "from pcg._jit import kernel\nfrom pcg._callee import number\n"
        "@kernel\ndef answer(): return number()\n"
    )

    def outcome(number, cache="cache"):
        (package / "_callee.py").write_text(callee.format(number))
        done = subprocess.run(
            [sys.executable, "-B", "-c", "from pcg._caller import answer; print(answer())"],
            cwd=tmp_path,
            env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / cache)},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "compiling" in done.stderr

    assert [outcome(1), outcome(1), outcome(2)] == [(1, True), (1, False), (2, True)]
    (tmp_path / "a-file").touch()
    assert outcome(3, cache="a-file/cannot-be-written") == (3, True)
