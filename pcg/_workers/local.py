"""Worker processes on this machine. joblib is imported late, as a small command needs none."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from pickle import PicklingError
from typing import Any, TypeVar

from pcg._base.errors import InputError, PcgError

_T = TypeVar("_T")


def core_count() -> int:
    """The cores that this process may use, within any container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def on_cores(perform: Callable[[Any], _T], tasks: Sequence[Any], count: int) -> Iterator[_T]:
    """Yield each task's result as it finishes. With one worker, they run in this process."""
    import joblib

    pool = joblib.Parallel(min(count, len(tasks)), return_as="generator_unordered", batch_size=1)
    with _explaining_failures(PicklingError):
        yield from pool(joblib.delayed(_perform)(perform, task, Path.cwd()) for task in tasks)


@contextmanager
def prepared_pool(count: int, prepare: Callable[[Any], None], source: Any) -> Iterator[Executor]:
    """Yield a process pool for many short tasks. Each worker first calls `prepare(source)`."""
    from joblib.externals import loky

    pool = loky.ProcessPoolExecutor(count, initializer=_start, initargs=(prepare, source))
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


def _start(prepare: Callable[[Any], None], source: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C lets the present tasks finish
    sys.stdout = sys.stderr  # a plugin's prints would spoil the command's result
    prepare(source)


def _perform(perform: Callable[[Any], _T], task: Any, cwd: Path) -> _T:
    # Workers outlive a comparison, and specs may hold relative paths. They also share the
    # command's standard output, where a plugin's prints would spoil the result.
    with chdir(cwd), redirect_stdout(sys.stderr):
        return perform(task)
