"""A comparison's runs: their seeds, and what is kept of each."""

import base64
import logging
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from pcg._base.memory import free_bytes
from pcg._drawing.sheets import framed
from pcg._drawing.svg import to_svg
from pcg._experiments.comparing.census import GroundTruth
from pcg._experiments.reports.binning import Binned, binned
from pcg._search.adapters.searcher import searcher_from
from pcg._search.archive import Archive
from pcg._search.domain import Domain
from pcg._search.results.gallery import elite_drawings
from pcg._search.running.budget import check_budget
from pcg._search.running.loop import Loop
from pcg._search.search import SearchError, perform
from pcg._workers.plugins import Plugin
from pcg._workers.workers import Workers

_GALLERY_SIZE = 12
# The figures that a result keeps from its run's summary.
_KEPT = ("population", "best_1000_mean", "spread", "evaluations", "seconds", "coverage", "qd_score")


class Trial(NamedTuple):
    """Identifies one run of a comparison, by its searcher's label, its number and its seed."""

    label: str
    number: int  # from 1
    seed: int


class TrialResult(NamedTuple):
    """All that is kept of a run. Its population would be too large to send back from a worker."""

    trial: Trial
    figures: dict[str, Any]
    milestones: list[dict[str, Any]]
    gallery: list[tuple[float, str]]  # fitness, and SVG in base 64; for first runs only
    noise: str | None  # a warning that the fitness does not repeat; for first runs only
    archive: Binned | None  # for first runs that have a grid


class TrialTask(NamedTuple):
    domain: Plugin
    searcher: Plugin
    trial: Trial
    budget: int
    truth: GroundTruth | None
    archive: Archive


def trials_of(labels: list[str], runs: int, seed: int) -> list[Trial]:
    """List the runs. A run's seed depends only on `seed`, its searcher's label and its number."""
    return [
        Trial(label, number, _seed_of(seed, zlib.crc32(label.encode()), number))
        for number in range(1, runs + 1)
        for label in labels
    ]


def _seed_of(*keys: int) -> int:
    return int(np.random.default_rng(keys).integers(10**15))  # spreadsheets keep 15 digits


def results_of(
    tasks: Sequence[TrialTask], domain: Domain, workers: Workers
) -> Iterator[TrialResult]:
    """Yield each task's result as it finishes. Locally, only as many run as fit in memory."""
    plugins = {task.trial.label: task.searcher for task in tasks}
    if workers.scheduler is None:
        searchers = [searcher_from(plugin.source) for plugin in plugins.values()]
        needed = max(check_budget(domain.space, s, tasks[0].budget) for s in searchers)
        if (fitting := max(1, free_bytes() // needed)) < min(workers.count, len(tasks)):
            logging.getLogger("pcg").warning("Memory allows only %d runs at a time.", fitting)
            workers = Workers(fitting)
        for searcher in searchers:  # compile once, rather than in every worker
            Loop(domain, searcher, budget=1, seed=0)
    sent = {label: plugin.sent_to(workers) for label, plugin in plugins.items()}
    sent_domain = tasks[0].domain.sent_to(workers)
    tasks = [task._replace(domain=sent_domain, searcher=sent[task.trial.label]) for task in tasks]
    return workers.in_processes(result_of, tasks)


def result_of(task: TrialTask) -> TrialResult:
    trial = task.trial
    domain, searcher = task.domain.opened(), task.searcher.opened()
    try:
        run = perform(domain, searcher, task.budget, trial.seed, archive=task.archive)
    except SearchError as error:
        error.args = (f"In run {trial.number} of {trial.label}, seed {trial.seed}: {error}",)
        error.run = replace(error.run, _live_domain=None)  # it may not pickle
        raise
    summary, milestones = run.summary(), run.milestones()
    figures = {
        **summary["elite"],
        **{name: summary[name] for name in _KEPT},
        "microseconds_per_ffe": 1e6 * run.seconds / max(1, run.evaluations),
        **{name: value for name, value in milestones[-1].items() if name.startswith("raw_")},
    }
    if task.truth and run._live_domain:
        figures |= task.truth.figures(run.population, run._live_domain)
    drawings = elite_drawings(run, _GALLERY_SIZE) if trial.number == 1 else []
    gallery = [(fitness, base64.b64encode(to_svg(framed(d))).decode()) for fitness, d in drawings]
    noise = run._noise_warning() if trial.number == 1 else None
    has_archive = trial.number == 1 and figures["coverage"] is not None
    archive = binned(run, dict(islice(run.descriptor_ranges.items(), 2))) if has_archive else None
    return TrialResult(trial, figures, milestones, gallery, noise, archive)
