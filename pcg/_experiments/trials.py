"""A comparison's runs: their seeds, and performing them on workers."""

import sys
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from pathlib import Path
from pickle import PicklingError
from typing import Any, NamedTuple

import joblib
import numpy as np

from pcg._drawing.canvas import Drawing
from pcg._errors import InputError, PcgError
from pcg._gallery import elite_drawings
from pcg._memory import free_bytes
from pcg._run import Loop, check_budget
from pcg._search import SearchError, perform
from pcg._user_domain import domain_from
from pcg._user_searcher import searcher_from

_GALLERY = 12
_FINAL = ("population", "best_1000_mean", "spread", "evaluations", "seconds")


class Trial(NamedTuple):
    label: str
    number: int  # from 1
    seed: int


class Result(NamedTuple):
    """All that is kept of a run. Its population would be too much to send back."""

    trial: Trial
    figures: dict[str, Any]
    milestones: list[dict[str, Any]]
    gallery: list[tuple[float, Drawing]]  # for each searcher's first run only


def trials_of(labels: list[str], runs: int, seed: int) -> list[Trial]:
    """A run's seed depends on nothing but the comparison's seed, its searcher and its number."""
    return [
        Trial(label, number, _seed_of(seed, zlib.crc32(label.encode()), number))
        for number in range(1, runs + 1)
        for label in labels
    ]


def _seed_of(*keys: int) -> int:
    return int(np.random.default_rng(keys).integers(10**15))  # spreadsheets keep 15 digits


def prepare(domain: Any, searchers: Mapping[str, Any], budget: int, jobs: int | None) -> int:
    """Refuse what cannot run, and compile once rather than in every worker.

    Returns the number of workers: as many as asked for, or as fit in memory.
    """
    live, built = domain_from(domain), [searcher_from(s) for s in searchers.values()]
    needed = max(check_budget(live.space, searcher, budget) for searcher in built)
    for searcher in built:
        Loop(live, searcher, budget=1, seed=0)
    return max(1, min(jobs or joblib.cpu_count(), free_bytes() // needed))


def perform_all(
    domain: Any,
    searchers: Mapping[str, Any],
    trials: list[Trial],
    *,
    budget: int,
    workers: int,
) -> Iterator[Result]:
    """Results as they finish."""
    job = joblib.delayed(_perform)
    pool = joblib.Parallel(min(workers, len(trials)), return_as="generator_unordered")
    try:
        yield from pool(job(domain, searchers[t.label], t, budget, Path.cwd()) for t in trials)
    except PicklingError as error:
        raise InputError(
            "A plugin cannot be sent to workers. Give it as file.py::name, or set jobs to 1."
        ) from error
    except BrokenExecutor as error:
        raise PcgError(
            "A worker died: a plugin crashed it, or memory ran out. Try again with one job."
        ) from error


def _perform(domain: Any, searcher: Any, trial: Trial, budget: int, cwd: Path) -> Result:
    # Workers outlive a comparison, and specs may hold relative paths. They also share the
    # command's standard output, where a plugin's prints would spoil the result.
    with chdir(cwd), redirect_stdout(sys.stderr):
        try:
            run = perform(domain, searcher, budget, trial.seed)
        except SearchError as error:
            error.args = (f"In run {trial.number} of {trial.label}, seed {trial.seed}: {error}",)
            error.run = replace(error.run, _live_domain=None)  # it may not pickle
            raise
        summary = run.summary()
        figures = {
            **summary["elite"],
            **{name: summary[name] for name in _FINAL},
            "microseconds_per_ffe": 1e6 * run.seconds / max(1, run.evaluations),
        }
        gallery = elite_drawings(run, _GALLERY) if trial.number == 1 else []
        return Result(trial, figures, run.milestones(), gallery)
