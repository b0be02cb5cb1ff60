"""`pcg.compare`: seeded runs of several searchers on one domain, under one budget."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pcg._errors import InputError, PcgError, whole_number
from pcg._experiments.comparison import Comparison, run_tables
from pcg._experiments.report import REPORT, report_files
from pcg._experiments.trials import Result, perform_all, prepare, trials_of
from pcg._files import check_writable, write_files
from pcg._progress import progress_bar
from pcg._random import choose_seed
from pcg._run_file import run_bytes
from pcg._search import FilePath, Interrupted, SearchError, label_of

SEARCHERS = ("mc", "hc", "ga", "ucg", "uct", "gp")
MAX_RUNS = 100_000


def compare(
    domain: Any,
    searchers: Iterable[Any] = SEARCHERS,
    *,
    budget: int,
    runs: int = 10,
    seed: int | None = None,
    jobs: int | None = None,
    output: FilePath | None = None,
) -> Comparison:
    """Run each searcher `runs` times, and write a report into the folder `output` if given.

    The domain and searchers are as for `search`. If a run fails or Ctrl-C is pressed, the figures
    of those that finished are kept in that folder as unfinished-runs.csv.
    """
    labelled = _labelled([searchers] if isinstance(searchers, str) else searchers)
    runs, seed = whole_number("runs", runs, 1, MAX_RUNS), choose_seed(seed)
    if jobs is not None:
        whole_number("jobs", jobs, 1, 1024)
    folder = None if output is None else Path(output)
    if folder:
        check_writable(folder / REPORT)
    workers = prepare(domain, labelled, budget, jobs)
    trials = trials_of(list(labelled), runs, seed)
    results = []
    try:
        with progress_bar("Comparing") as progress:
            progress(0)
            for result in perform_all(domain, labelled, trials, budget=budget, workers=workers):
                results.append(result)
                progress(len(results) / len(trials))
    except (PcgError, KeyboardInterrupt) as stop:
        if folder:
            _keep(folder, results, stop)
        raise
    results.sort(key=lambda result: result.trial.number)
    comparison = Comparison(
        domain=label_of(domain),
        budget=int(budget),
        runs=runs,
        seed=seed,
        report=folder and folder / REPORT,
        _results={label: [r for r in results if r.trial.label == label] for label in labelled},
    )
    if folder:
        write_files({folder / name: data for name, data in report_files(comparison).items()})
    return comparison


def _labelled(searchers: Iterable[Any]) -> dict[str, Any]:
    labelled = {}
    for searcher in searchers:
        if (label := label_of(searcher)) in labelled:
            raise InputError(f"The searcher {label} is listed twice. List each once.")
        labelled[label] = searcher
    if not labelled:
        raise InputError("There is no searcher to compare. Name one or more.")
    return labelled


def _keep(folder: Path, results: list[Result], stop: BaseException) -> None:
    """Under names of their own, so that an earlier report in the folder stays whole."""
    tables = run_tables(results) if results else {}
    files = {folder / f"unfinished-{name}": data for name, data in tables.items()}
    if isinstance(stop, SearchError | Interrupted):
        files[folder / "unfinished.run"] = run_bytes(stop.run)
    write_files(files)
    if files:
        logging.getLogger("pcg").warning("Kept the work so far in %s.", ", ".join(map(str, files)))
