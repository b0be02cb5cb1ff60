"""`pcg.search`: one searcher on one domain, and the run that results."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pcg import _metrics
from pcg._domain import Domain
from pcg._errors import InputError, PcgError
from pcg._files import check_writable, write_files
from pcg._population import Population
from pcg._progress import progress_bar
from pcg._random import choose_seed
from pcg._run import Outcome, Stopped, run
from pcg._run_file import csv_bytes, read_run, run_bytes
from pcg._user_domain import domain_from
from pcg._user_searcher import searcher_from

FilePath = str | os.PathLike[str]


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
    _live_domain: Domain | None = field(default=None, repr=False)

    def summary(self) -> dict[str, Any]:
        """What `pcg search --json` prints."""
        names = ("domain", "searcher", "seed", "budget", "evaluations", "seconds", "ending")
        details = {name: getattr(self, name) for name in names}
        return {**details, **_metrics.final_figures(self.population)}

    def milestones(self) -> list[dict[str, Any]]:
        """The elite's figures at each doubling of the evaluations, up to the budget."""
        is_whole = self.ending in ("budget", "exhausted")
        return _metrics.milestones(self.population, self.budget if is_whole else self.evaluations)

    def save(self, path: FilePath) -> None:
        """Write a file that `pcg.load_run` and `pcg render` open."""
        write_files({Path(path): run_bytes(self)})

    def save_csv(self, path: FilePath) -> None:
        """Write the population, a genome a row."""
        write_files({Path(path): csv_bytes(self.population)})


class SearchError(PcgError):
    """A plugin went wrong in the middle of a search. `run` holds all that was found before."""

    run: Run


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `run` holds all that was found before."""

    run: Run


def search(
    domain: Any,
    searcher: Any = "ucg",
    *,
    budget: int,
    seed: int | None = None,
    output: FilePath | None = None,
    csv: FilePath | None = None,
) -> Run:
    """Search a domain for `budget` fitness evaluations.

    Each of `domain` and `searcher` is a spec, such as "ucg:c=0.05" or "my.py::Mine", or your own
    class; a domain may be an object too. The run is saved to `output` and its population to `csv`,
    even if it ends in a SearchError or is Interrupted.
    """
    paths = [Path(path) for path in (output, csv) if path is not None]
    for path in paths:
        check_writable(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("The run and the CSV cannot share one file. Give each its own name.")

    def keep(result: Run) -> Run:
        if output is not None:
            result.save(output)
        if csv is not None:
            result.save_csv(csv)
        return result

    try:
        with progress_bar("Searching") as progress:
            result = perform(domain, searcher, budget, choose_seed(seed), progress)
    except (SearchError, Interrupted) as stop:
        keep(stop.run)
        raise
    return keep(result)


def load_run(path: FilePath) -> Run:
    """Open a run that was saved."""
    return Run(**read_run(Path(path)))


def perform(
    domain: Any,
    searcher: Any,
    budget: int,
    seed: int,
    progress: Callable[[float], None] = lambda share: None,
) -> Run:
    live = domain_from(domain)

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
            _live_domain=live,
        )

    try:
        outcome = run(live, searcher_from(searcher), budget=budget, seed=seed, progress=progress)
    except Stopped as stop:
        error = SearchError(stop.reason) if stop.reason else Interrupted()
        error.run = record(stop.outcome, "failed" if stop.reason else "interrupted")
        raise error from stop.__cause__
    return record(outcome, "exhausted" if outcome.exhausted else "budget")


def label_of(plugin: Any) -> str:
    """A spec as it was given, or else the name of the class."""
    return plugin if isinstance(plugin, str) else getattr(plugin, "__name__", type(plugin).__name__)
