"""Worker processes on this machine. joblib is imported late, as a small command needs none."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from pickle import PicklingError
from typing import Any, TypeVar

from pcg._base.errors import InputError, PcgError
from pcg._base.interrupts import end_with_parent

_T = TypeVar("_T")
_generation = 0


def core_count() -> int:
    """The cores that this process may use, within any container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def retire_workers() -> None:
    """Have later tasks run in new processes, since the present ones may hold stale modules."""
    global _generation
    _generation += 1


def on_cores(perform: Callable[[Any], _T], tasks: Sequence[Any], count: int) -> Iterator[_T]:
    """Yield each task's result as it finishes. With one worker, they run in this process."""
    if (count := min(count, len(tasks))) == 1:
        yield from map(perform, tasks)
        return
    from joblib import Parallel, delayed

    pool = Parallel(count, return_as="generator_unordered", batch_size=1, **_start_options())
    with _explaining_failures(PicklingError):
        yield from pool(delayed(_perform)(perform, task, Path.cwd()) for task in tasks)


@contextmanager
def prepared_pool(count: int, prepare: Callable[[Any], None], source: Any) -> Iterator[Executor]:
    """Yield a process pool for many short tasks. Each worker first calls `prepare(source)`."""
    from joblib.externals import loky

    pool = loky.ProcessPoolExecutor(count, **_start_options(partial(prepare, source)))
    try:
        with _explaining_failures(PicklingError, TypeError):
            list(pool.map(abs, range(count)))  # so that starting up is not timed as work
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _explaining_failures(*pickling_errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except pickling_errors as error:
        raise InputError(
            "A plugin cannot be sent to workers. Give it as file.py::name, or set jobs to 1."
        ) from error
    except BrokenExecutor as error:
        raise PcgError(
            "A worker died: a plugin crashed it, or memory ran out. Try again with one job."
        ) from error


def _start_options(*preparations: Callable[[], None]) -> dict[str, Any]:
    """joblib keeps its workers only while these stay the same."""
    is_main = threading.current_thread() is threading.main_thread()
    return {
        "initializer": _start,
        "initargs": (os.getpid(), is_main, _generation, *preparations),
    }


def _start(
    parent: int, is_from_main_thread: bool, _: int, *preparations: Callable[[], None]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C stops
    end_with_parent(parent, is_from_main_thread=is_from_main_thread)
    os.dup2(2, 1)  # a plugin's prints would spoil the command's result
    sys.stdout = sys.stderr
    for prepare in preparations:
        prepare()


def _perform(perform: Callable[[Any], _T], task: Any, cwd: Path) -> _T:
    with chdir(cwd):  # workers outlive a comparison, and specs may hold relative paths
        return perform(task)
