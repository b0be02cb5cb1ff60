import os
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner
from hypothesis import settings

import pcg
from pcg.cli import main

# Numba's cache is not safe for two processes that compile different forms of one kernel at once.
if worker := os.environ.get("PYTEST_XDIST_WORKER"):
    cache = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pcg")
    os.environ["NUMBA_CACHE_DIR"] = str(Path(cache, worker))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

GAME_TESTS = ("alphabeta", "connect4", "formulas", "levels", "mcts", "play", "studio", "vgdl")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays in one process. So do all the games, whose kernels then compile only once."""
    for item in items:
        topic = item.path.stem.removeprefix("test_")
        item.add_marker(pytest.mark.xdist_group("games" if topic.startswith(GAME_TESTS) else topic))


@pytest.fixture(scope="session")
def shared():
    """Reference data that the maintainers keep beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the maintainers' reference data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def reference(shared):
    return shared / "pentominoes"


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    return pcg.booklet(tmp_path_factory.mktemp("book") / "book.pdf", count=20, seed=7)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=None):
        return CliRunner().invoke(main, list(map(str, words)), typed, catch_exceptions=False)

    return run
