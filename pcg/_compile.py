"""`pcg.compile`: fills the cache of compiled code, by doing a tiny job of each kind."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import pcg
from pcg._base import registry
from pcg._base.errors import InputError, PcgError
from pcg._base.progress import progress_bar, progress_to
from pcg._kernels.cache import cache_folder, is_writable
from pcg._workers.workers import Workers


def compile(*, jobs: int | None = None) -> Path:
    """Compile the code of the built-in commands now, and return the folder that holds it."""
    if not is_writable():
        raise PcgError(
            f"Cannot write in {cache_folder().parent}. Set NUMBA_CACHE_DIR to a folder of your own."
        )
    with progress_bar("Compiling") as progress:
        for done, _ in enumerate(Workers(jobs).in_processes(_run, list(JOBS)), 1):
            progress(done / len(JOBS))
    return cache_folder()


def _run(name: str) -> None:
    logger = logging.getLogger("pcg")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with TemporaryDirectory() as folder, progress_to(lambda share: None):
            (JOBS | PARTS)[name](Path(folder))
    finally:
        logger.disabled = was_disabled


def _book(folder: Path, **options: Any) -> None:
    book = pcg.booklet(folder / "b.pdf", count=4, nudges=True, seed=1, jobs=1, **options)
    pcg.site(book.manifest)


def _searches(folder: Path) -> None:
    for searcher in registry.names("searcher"):
        with suppress(InputError):  # not every searcher takes bits
            pcg.search("biominoes", searcher, budget=99, seed=1).summary()
    pcg.generate("biominoes", count=1, seed=1)


def _agents(game: str, folder: Path) -> None:
    for agent in sorted(set(registry.names("agent")) - {"human"}):
        with suppress(InputError):  # not every agent plays every game
            pcg.move(game, agent, seed=1)


def _levels(game: str, folder: Path) -> None:
    pcg.levels(game, folder, count=1, seed=1, jobs=1)


def _pentomino_search(folder: Path) -> None:
    from pcg._kernels.jit import Callback
    from pcg._kernels.random import generator
    from pcg._search.adapters.searcher import searcher_from

    search = searcher_from("ucg").start(pcg.Space([3, 3]), 1, genome := generator(0))
    Callback(search.ask, (search.state, genome)).compile()
    Callback(search.tell, (search.state, genome, 0.0)).compile()
    domain = registry.build("domain", "pentominoes:board=3x20,hints=2,encoding=tiling,grade=easy")
    scorer, data = domain.fitness()[:2]
    Callback(scorer, (data, genome)).compile()


def _deduction(folder: Path) -> None:
    """The hardest techniques come first, since the other core will need the easiest first."""
    from pcg._puzzles.engine.deduction import kernel_for
    from pcg._puzzles.engine.ladder import ladder_for

    (model := pcg.Model([(0, 0), (0, 1)], (0, 1))).all_different([(0, 0), (0, 1)], "row")
    model.random_solution(Random(0))
    model.deduced()
    for finder in ladder_for(registry.build("puzzle", "sudoku")._ladder()).finders[-2::-1]:
        kernel_for(finder)


def _techniques(folder: Path) -> None:
    from pcg._puzzles.engine.deduction import FILTERS, kernel_for
    from pcg._puzzles.engine.ladder import FINDERS

    _book(folder, type="kakuro")
    for function in (*FILTERS.values(), *FINDERS.values()):
        kernel_for(function)


def _play_testing(folder: Path) -> None:
    pcg.move("sokoban", "best:ticks=9", seed=1)


# The commonest first, since the studio works through them while its user looks round.
JOBS: dict[str, Callable[[Path], None]] = {
    "pentominoes": _book,
    "pencil puzzles": partial(_book, type="sudoku"),
    "techniques": _techniques,
    "connect4": partial(_agents, "connect4"),
    "searches": _searches,
    "video games": partial(_agents, "zelda"),
    "creatures": partial(_book, board="creatures-8"),
    "sokoban": partial(_levels, "sokoban"),
    "levels": partial(_levels, "zelda"),
}
# Halves of jobs, which a second core takes on the first time.
PARTS: dict[str, Callable[[Path], None]] = {
    "pentomino search": _pentomino_search,
    "deduction": _deduction,
    "play-testing": _play_testing,
}

if __name__ == "__main__":
    import gc

    from pcg._base.interrupts import end_with_parent

    gc.disable()  # Numba makes millions of long-lived objects, and this process soon ends
    end_with_parent(int(sys.argv[1]), is_from_main_thread=False)
    for part in sys.argv[2:]:
        _run(part)
        gc.collect()
