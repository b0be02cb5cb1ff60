"""`pcg.compare`: seeded runs of several searchers on one domain, under one budget."""

import hashlib
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pcg._base.errors import InputError, PcgError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._experiments.census import Census, GroundTruth, ground_truth_for
from pcg._experiments.comparison import Comparison, run_tables
from pcg._experiments.comparison_report import comparison_files
from pcg._experiments.folder import Folder, open_folder
from pcg._experiments.report import REPORT
from pcg._experiments.store import Store
from pcg._experiments.trials import TrialResult, TrialTask, results_of, trials_of
from pcg._search.run_file import run_bytes
from pcg._search.search import Interrupted, SearchError
from pcg._search.user_domain import domain_from
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

SEARCHERS = ("mc", "hc", "ga", "ucg", "uct", "gp", "ucg-plus", "map-elites")
MAX_RUNS = 100_000

_warn = logging.getLogger("pcg").warning


@protects_inputs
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
    live = domain_from(domain)
    truth = None if census is None else ground_truth_for(census, live)
    with open_folder(output, "compare", seed) as folder:
        settings = {"domain": label_of(domain), "budget": budget, "seed": folder.seed}
        store = Store(folder, domain, settings | {"census": _digest(truth)}, labelled)
        trials = trials_of(list(labelled), runs, folder.seed)
        done = {trial: result for trial in trials if (result := store.load(trial))}
        waiting = [trial for trial in trials if trial not in done]
        tasks = [TrialTask(domain, labelled[t.label], t, budget, truth) for t in waiting]
        if done:
            _warn("%s already holds %d of the %d runs.", folder.path, len(done), len(trials))
        with _saving_unfinished(folder, done.values()), progress_bar("Comparing") as progress:
            progress(len(done) / len(trials))
            for result in results_of(tasks, live, workers) if tasks else ():
                store.save(result)
                done[result.trial] = result
                progress(len(done) / len(trials))
        comparison = Comparison(
            domain=label_of(domain),
            budget=budget,
            runs=runs,
            seed=folder.seed,
            report=folder.path and folder.path / REPORT,
            _results={label: [done[t] for t in trials if t.label == label] for label in labelled},
        )
        if folder.path:
            folder.write(comparison_files(comparison))
            for name in ("runs.csv", "milestones.csv"):
                (folder.path / f"unfinished-{name}").unlink(missing_ok=True)
    return comparison


def _digest(truth: GroundTruth | None) -> str | None:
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


@contextmanager
def _saving_unfinished(folder: Folder, results: Collection[TrialResult]) -> Iterator[None]:
    """If the runs stop early, write those that finished, and leave any earlier report whole."""
    try:
        yield
    except (PcgError, KeyboardInterrupt) as stop:
        tables = run_tables(list(results)) if results else {}
        files = {f"unfinished-{name}": data for name, data in tables.items()}
        if isinstance(stop, SearchError | Interrupted):
            files["unfinished.run"] = run_bytes(stop.run)
        if files and folder.path:
            folder.write(files)
            names = ", ".join(str(folder.path / name) for name in files)
            _warn("Kept the work so far in %s. The same command resumes.", names)
        raise
