"""`pcg.search`: one searcher on one domain, and the run that results."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from pcg._base.errors import PcgError
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.interrupts import deferred_interrupt
from pcg._base.ledger import digest_of
from pcg._base.outputs import write_outputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._base.writing import Content, check_distinct
from pcg._kernels.bits import Floats
from pcg._kernels.random import choose_seed
from pcg._search.adapters.domain import UserDomain, domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.archive import USUAL, Archive
from pcg._search.descriptors import Descriptors, Range
from pcg._search.domain import Domain
from pcg._search.results import metrics
from pcg._search.results.population import Population, fitness_of
from pcg._search.results.run_file import read_run, write_csv, write_run
from pcg._search.results.table import table_of, write_table
from pcg._search.running.batches import Batches, batches_for
from pcg._search.running.budget import check_budget
from pcg._search.running.loop import Outcome, Stopped, run
from pcg._search.scores import Raw
from pcg._search.starts.steering import steer

_RECHECKS, _NOISE = 3, 1e-5
_CHECKPOINT_SECONDS = 3
_CHECKPOINT_SHARE = 0.05  # of the time, at most

_warn = logging.getLogger("pcg").warning


@dataclass(frozen=True, kw_only=True, eq=False)
class Run:
    """What a search found. `ending` is "budget", "exhausted", "interrupted" or "failed"."""

    domain: str
    searcher: str
    seed: int
    budget: int
    evaluations: int
    seconds: float
    ending: str
    population: Population
    batch: int = 1
    archive: Archive = USUAL
    _live_domain: Domain | None = field(default=None, repr=False)
    _saved_grid: dict[str, Any] = field(default_factory=lambda: metrics.NO_GRID, repr=False)
    _saved_descriptors: Descriptors = field(default=Descriptors(), repr=False)
    _saved_raw: Raw | None = field(default=None, repr=False)

    @property
    def descriptors(self) -> dict[str, Floats]:
        """Each descriptor by name, with a value for each member of the population."""
        return self._described.columns()

    @property
    def descriptor_ranges(self) -> dict[str, Range]:
        """The low and the high end of each descriptor."""
        return self._described.ranges()

    def summary(self) -> dict[str, Any]:
        """The run's settings and final figures, as `pcg search --json` prints them."""
        names = ("domain", "searcher", "seed", "budget", "evaluations", "seconds", "ending")
        details = {name: getattr(self, name) for name in names}
        raw = metrics.raw_figures(self._with_raws, self._raw)
        figures = metrics.final_figures(self.population) | self._grid | raw
        return {**details, "batch": self.batch, **figures}

    @property
    def _raw(self) -> Raw | None:
        return self._live_domain.raw if self._live_domain else self._saved_raw

    @cached_property
    def _with_raws(self) -> Population:
        """The population, with raw figures worked out from its qualities if it stored none."""
        domain, population = self._live_domain, self.population
        if "raw" in population._extras or not domain or domain.raw_fitness(0.5) is None:
            return population
        raws = map(domain.raw_fitness, population._scores["quality"].tolist())
        return population._with(raw=np.fromiter(raws, float))

    def _range_warning(self) -> str | None:
        if not self._raw or not len(beyond := metrics.beyond_range(self.population, self._raw)):
            return None
        return (
            f"{len(beyond):,} of the population's raw figures, from {beyond.min():g} to "
            f"{beyond.max():g}, lie beyond {self._raw}. Each has the quality of the nearer end, "
            f"so the search cannot rank them. Widen the range."
        )

    @cached_property
    def _described(self) -> Descriptors:
        """The descriptors, computed if the domain is at hand, or else as they were saved."""
        if self._live_domain is None:
            return self._saved_descriptors
        return metrics.descriptors_of(self.population, self._live_domain, self.archive)

    @cached_property
    def _grid(self) -> dict[str, Any]:
        """Coverage and QD-score. An early file holds them without its descriptors."""
        if not self._described.names:
            return self._saved_grid
        sizes = [len(self.population)]
        return metrics.grid_figures(self.population, self._described, self.archive, sizes)[0]

    def _noise_warning(self) -> str | None:
        """Score a few of the best again, outside the budget, and say if a user's fitness varies."""
        if not isinstance(self._live_domain, UserDomain) or self._live_domain.is_noisy:
            return None
        twin = self._live_domain.twin()
        for member in self.population.best(min(_RECHECKS, 1 + self.evaluations // 100)):
            with suppress(Exception):  # only a user's Numba fitness raises
                again = fitness_of(*twin.evaluate(member.genome))
                if abs(again - member.fitness) > _NOISE:
                    return (
                        f"The fitness of {self.domain} does not repeat: one of the best genomes "
                        f"scored {member.fitness:.4g} and then {again:.4g}. So its figures are "
                        f"partly luck. Set noisy = True on the domain, and pcg will average "
                        f"several trials of the best, or else seed any chance from the genome."
                    )
        return None

    def milestones(self) -> list[dict[str, Any]]:
        """The elite's figures, coverage and QD-score at each doubling of the evaluations."""
        last = self.budget if self.ending in ("budget", "exhausted") else self.evaluations
        return metrics.milestones(
            self.population, self._described, self.archive, last, bool(self._raw)
        )

    def save(self, path: FilePath) -> None:
        """Write a file that `pcg.load_run` and `pcg render` open."""
        self._save(path, "run", partial(write_run, self))

    def save_csv(self, path: FilePath) -> None:
        """Write the population as CSV, with a row for each genome."""
        self._save(path, "csv", partial(write_csv, self.population, bool(self._raw)))

    def table(self) -> dict[str, np.ndarray]:
        """The population as named columns, which `pandas.DataFrame` takes."""
        return table_of(self._with_raws, self._described)

    def save_table(self, path: FilePath) -> None:
        """Write `table` as CSV. `bitarray(text)` turns an entry of `genome` back into bits."""
        self._save(path, "table", partial(write_table, self._with_raws, self._described))

    def _save(self, path: FilePath, kind: str, content: Content) -> None:
        search = digest_of((self.domain, self.searcher, self.seed))
        write_outputs({Path(path): content}, f"{kind} {search}")


class SearchError(PcgError):
    """A plugin went wrong in the middle of a search. `run` holds all that was found before."""

    run: Run


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `run` holds all that was found before."""

    run: Run


@protects_inputs
def search(
    domain: Any,
    searcher: Any = "ucg",
    *,
    budget: int,
    seed: int | None = None,
    output: FilePath | None = None,
    csv: FilePath | None = None,
    batch: int | None = None,
    jobs: int | None = None,
    checkpoint: FilePath | None = None,
    table: FilePath | None = None,
    start: Any = None,
    lock: Any = None,
    archive: Archive | None = None,
) -> Run:
    """Search a domain for `budget` fitness evaluations.

    Each of `domain` and `searcher` is a spec, such as "ucg:c=0.05" or "my.py::Mine", or your own
    class; a domain may be an object too. The run is saved to `output` and its population to `csv`
    or `table`, even if it ends in a SearchError or is Interrupted. For a costly fitness, `batch`
    genomes at a time go to `jobs` workers; giving either turns that on, as do `levels` and
    `formulas`. Every few seconds the run so far is saved to `checkpoint`, or else to `output`.
    `start` gives genomes or content to begin from, and `lock` the genes that must not change.
    `archive` has the cells that `map-elites` fills, and that coverage and QD-score count.
    """
    batches = batches_for(domain, searcher, batch, jobs)
    check_distinct([output, csv], "The run and the CSV")
    check_distinct([output, table], "The run and the table")
    check_distinct([csv, table], "The CSV and the table")
    keep_so_far = _checkpoints(checkpoint if checkpoint is not None else output)

    def keep(result: Run) -> None:
        with deferred_interrupt() as interrupted:  # so that one more Ctrl-C loses nothing
            if output is not None:
                result.save(output)
            if csv is not None:
                result.save_csv(csv)
            if table is not None:
                result.save_table(table)
        if interrupted.is_set() and result.ending != "interrupted":
            raise KeyboardInterrupt

    try:
        with progress_bar("Searching") as progress:
            seed = choose_seed(seed)
            result = perform(
                domain, searcher, budget, seed, progress, batches, keep_so_far, start, lock, archive
            )
    except (SearchError, Interrupted) as stop:
        keep(stop.run)
        raise
    keep(result)
    for warning in filter(None, (result._range_warning(), result._noise_warning())):
        _warn("Warning: %s", warning)
    return result


def _checkpoints(path: FilePath | None) -> Callable[[Run], None] | None:
    """A function that saves a run if a checkpoint is due. One that cannot be written is skipped."""
    if path is None or Path(path).is_fifo() or Path(path).is_char_device():
        return None
    due = time.monotonic() + _CHECKPOINT_SECONDS

    def save_if_due(so_far: Run) -> None:
        nonlocal due
        if (started := time.monotonic()) >= due:
            with suppress(PcgError):
                # Without its domain, since descriptors would cost too much.
                replace(so_far, _live_domain=None, _saved_raw=so_far._raw).save(path)
            now = time.monotonic()
            due = now + max(_CHECKPOINT_SECONDS, (now - started) / _CHECKPOINT_SHARE)

    return save_if_due


def load_run(path: FilePath) -> Run:
    """Open a run that was saved."""
    return Run(**read_run(Path(path)))


def perform(
    domain: Any,
    searcher: Any,
    budget: int,
    seed: int,
    progress: Callable[[float], None] = lambda share: None,
    batches: Batches = Batches(),  # noqa: B008
    keep_so_far: Callable[[Run], None] | None = None,
    start: Any = None,
    lock: Any = None,
    archive: Archive | None = None,
) -> Run:
    """Run a search with this seed, and save nothing."""
    live = domain_from(domain)
    built = searcher_from(searcher).filling(cells := live.archive_for(archive))
    steering = steer(live, start, lock)
    check_budget(live.space, built, budget)  # before any worker starts

    def record(outcome: Outcome, ending: str) -> Run:
        return Run(
            domain=label_of(domain),
            searcher=label_of(searcher),
            seed=seed,
            budget=int(budget),
            evaluations=outcome.evaluations,
            seconds=outcome.seconds,
            ending=ending,
            population=outcome.population,
            batch=batches.size,
            archive=cells,
            _live_domain=live,
        )

    def checkpoint(outcome: Outcome) -> None:
        if keep_so_far:
            keep_so_far(record(outcome, "interrupted"))

    try:
        with batches.evaluator(domain, live) as evaluator:
            outcome = run(
                live,
                built,
                budget=budget,
                seed=seed,
                evaluator=evaluator,
                steering=steering,
                progress=progress,
                checkpoint=checkpoint,
            )
    except Stopped as stop:
        raise error_of(stop, record) from stop.__cause__
    return record(outcome, "exhausted" if outcome.exhausted else "budget")


def error_of(stop: Stopped, record: Callable[[Outcome, str], Run]) -> SearchError | Interrupted:
    """The public error for a run that stopped. `record` makes the Run that it holds."""
    error = SearchError(stop.reason) if stop.reason else Interrupted()
    error.run = record(stop.outcome, "failed" if stop.reason else "interrupted")
    return error
