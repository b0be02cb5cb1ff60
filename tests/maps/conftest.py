from pathlib import Path

import pytest
from map_checks import CRYPT

import pcg


@pytest.fixture
def make(cli):
    Path("crypt.txt").write_text(CRYPT)

    def made(example="crypt.txt", output="out", **options):
        return pcg.maps(example, output, **{"count": 2, "seed": 1, "jobs": 1} | options).maps

    return made
