import gc
import re
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import pcg
from pcg._kernels.jit import _CompileNotice
from pcg.cli import main

gc.set_threshold(200_000)  # as the command does: Numba makes millions of long-lived objects
# A shell's background job ignores Ctrl-C, which several tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The notice would go to whichever test compiles first. Its own test runs in a new process.
_CompileNotice.has_warned = True

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A file stays in one process. So do all the tests that play games, whose kernels take a minute to
# compile: the other process would otherwise compile them too, in the same minute.
GAME_TESTS = re.compile(
    r"/(games|agents|levels|formulas|maps)/|studio|tournaments|users_agent"
    r"|release/.*in_order.*(README|agents|export|games|levels|python|sokoban|watching)"
    r"|release/test_stored.*(evolution|tournament|pack|sokoban)"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        group = "games" if GAME_TESTS.search(item.nodeid) else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
        for mark in list(item.iter_markers("slow_unless")):
            if not re.search(mark.args[0], item.callspec.id):
                item.add_marker(pytest.mark.slow)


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
