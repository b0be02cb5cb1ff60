"""Performs an experiment's runs on this machine's cores."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import chdir, redirect_stdout
from pathlib import Path
from pickle import PicklingError
from typing import Any, TypeVar

import joblib

from pcg._domain import Domain
from pcg._errors import InputError, PcgError
from pcg._experiments.trials import Result, Task, result_of
from pcg._memory import free_bytes
from pcg._run import Loop, check_budget
from pcg._user_searcher import searcher_from

_T = TypeVar("_T")


def results_here(tasks: Sequence[Task], domain: Domain, jobs: int) -> Iterator[Result]:
    """As they finish, from as many workers as were asked for, or as fit in memory."""
    searchers = [searcher_from(s) for s in {t.trial.label: t.searcher for t in tasks}.values()]
    needed = max(check_budget(domain.space, searcher, tasks[0].budget) for searcher in searchers)
    for searcher in searchers:  # compile once, rather than in every worker
        Loop(domain, searcher, budget=1, seed=0)
    return on_cores(result_of, tasks, max(1, min(jobs, free_bytes() // needed)))


def on_cores(perform: Callable[[Any], _T], tasks: Sequence[Any], workers: int) -> Iterator[_T]:
    """The results, as they finish."""
    pool = joblib.Parallel(min(workers, len(tasks)), return_as="generator_unordered", batch_size=1)
    try:
        yield from pool(joblib.delayed(_perform)(perform, task, Path.cwd()) for task in tasks)
    except PicklingError as error:
        raise InputError(
            "A plugin cannot be sent to workers. Give it as file.py::name, or set jobs to 1."
        ) from error
    except BrokenExecutor as error:
        raise PcgError(
            "A worker died: a plugin crashed it, or memory ran out. Try again with one job."
        ) from error


def _perform(perform: Callable[[Any], _T], task: Any, cwd: Path) -> _T:
    # Workers outlive a comparison, and specs may hold relative paths. They also share the
    # command's standard output, where a plugin's prints would spoil the result.
    with chdir(cwd), redirect_stdout(sys.stderr):
        return perform(task)
