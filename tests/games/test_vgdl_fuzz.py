import os
import subprocess
import sys

import pytest
from places import SUPPORT

from pcg._kernels.cache import cache_folder


@pytest.mark.slow
def test_no_file_takes_the_engine_outside_its_arrays(tmp_path):
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0"}
    checked["NUMBA_CACHE_DIR"] = str((cache_folder() or tmp_path) / "bounds-checked")
    script = SUPPORT / "video_games.py"
    result = subprocess.run(
        [sys.executable, script, "100"], env=os.environ | checked, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-2000:]
    assert int(result.stdout) > 50
