"""`pcg.compare`: seeded runs of several searchers on one domain, under one budget."""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError, whole_number
from pcg._base.files import FilePath, check_writable, write_files
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._experiments.census import Census, Truth, truth_for
from pcg._experiments.comparison import Comparison, run_tables
from pcg._experiments.report import REPORT, report_files
from pcg._experiments.store import Store, fingerprint
from pcg._experiments.trials import Result, Task, results_of, trials_of
from pcg._kernels.random import choose_seed
from pcg._search.run_file import run_bytes
from pcg._search.search import Interrupted, SearchError
from pcg._search.user_domain import domain_from
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

SEARCHERS = ("mc", "hc", "ga", "ucg", "uct", "gp", "ucg-plus", "map-elites")
MAX_RUNS = 100_000

_say = logging.getLogger("pcg").warning


def compare(
    domain: Any,
    searchers: Iterable[Any] = SEARCHERS,
    *,
    budget: int,
    runs: int = 10,
    seed: int | None = None,
    jobs: int | None = None,
    output: FilePath | None = None,
    census: Census | FilePath | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Run each searcher `runs` times, and write a report into the folder `output` if given.

    The domain and searchers are as for `search`. The folder keeps each run as it finishes, so the
    same call resumes, or adds runs or searchers. `census` adds figures against the ground truth,
    and `scheduler` is the address of a Dask cluster to run on.
    """
    labelled = _labelled([searchers] if isinstance(searchers, str) else searchers)
    runs, workers = whole_number("runs", runs, 1, MAX_RUNS), Workers(jobs, scheduler)
    budget = whole_number("budget", budget, 1, 10**18)
    folder = None if output is None else Path(output)
    if folder:
        check_writable(folder / "runs" / REPORT)
    store = Store(folder) if folder else None
    seed = choose_seed(store.seed if store and seed is None else seed)
    live = domain_from(domain)
    truth = None if census is None else truth_for(census, live)
    if store:
        settings = {"domain": label_of(domain), "budget": budget, "seed": seed}
        settings |= {"domain_code": fingerprint("domain", domain), "census": _digest(truth)}
        store.adopt(settings, {label: fingerprint("searcher", s) for label, s in labelled.items()})
    trials = trials_of(list(labelled), runs, seed)
    done = {trial: result for trial in trials if store and (result := store.load(trial))}
    tasks = [Task(domain, labelled[t.label], t, budget, truth) for t in trials if t not in done]
    if done:
        _say("%s already holds %d of the %d runs.", folder, len(done), len(trials))
    try:
        with progress_bar("Comparing") as progress:
            progress(len(done) / len(trials))
            for result in results_of(tasks, live, workers) if tasks else ():
                if store:
                    store.save(result)
                done[result.trial] = result
                progress(len(done) / len(trials))
    except (PcgError, KeyboardInterrupt) as stop:
        if folder:
            _keep(folder, list(done.values()), stop)
        raise
    comparison = Comparison(
        domain=label_of(domain),
        budget=budget,
        runs=runs,
        seed=seed,
        report=folder and folder / REPORT,
        _results={label: [done[t] for t in trials if t.label == label] for label in labelled},
    )
    if folder:
        write_files({folder / name: data for name, data in report_files(comparison).items()})
        for name in ("runs.csv", "milestones.csv"):
            (folder / f"unfinished-{name}").unlink(missing_ok=True)
    return comparison


def _digest(truth: Truth | None) -> str | None:
    return truth and hashlib.sha256(truth.top.tobytes()).hexdigest()[:16]


def _labelled(searchers: Iterable[Any]) -> dict[str, Any]:
    labelled = {}
    for searcher in searchers:
        if (label := label_of(searcher)) in labelled:
            raise InputError(f"The searcher {label} is listed twice. List each once.")
        searcher_from(searcher)  # refuses a bad one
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
        _say("Kept the work so far in %s. The same command resumes.", ", ".join(map(str, files)))
