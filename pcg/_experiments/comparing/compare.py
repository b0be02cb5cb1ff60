"""`pcg.compare`: seeded runs of several searchers on one domain or more, under one budget."""

import hashlib
import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, overload

from pcg._base import registry
from pcg._base.errors import InputError, PcgError, one_of, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.outputs import discard, write_outputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._base.writing import Content
from pcg._experiments.comparing import ranking_report
from pcg._experiments.comparing.census import Census, GroundTruth, ground_truth_for
from pcg._experiments.comparing.comparison import Comparison, run_tables, too_few_runs
from pcg._experiments.comparing.comparison_report import FILES, comparison_files
from pcg._experiments.comparing.ranking import RANKED, Ranking
from pcg._experiments.comparing.store import Store
from pcg._experiments.comparing.trials import TrialResult, TrialTask, results_of, trials_of
from pcg._experiments.reports.report import REPORT
from pcg._experiments.reports.short_names import short_names
from pcg._experiments.storage.folder import (
    RANKING,
    RESUMING,
    RUNS,
    SETTINGS,
    Folder,
    explaining_interrupts,
    open_folder,
)
from pcg._experiments.storage.versions import old_caveats
from pcg._search.adapters.domain import domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.archive import USUAL, Archive
from pcg._search.results.run_file import write_run
from pcg._search.search import Interrupted, SearchError
from pcg._workers.plugins import Plugin, plugin_of
from pcg._workers.workers import Workers

SEARCHERS = ("mc", "hc", "ga", "ucg", "uct", "gp", "ucg-plus", "map-elites")
MAX_RUNS, MAX_DOMAINS = 100_000, 1000

_OUTPUTS = (SETTINGS, f"{RUNS}/a run", *FILES)
_UNFINISHED = ("unfinished-runs.csv", "unfinished-milestones.csv")

_warn = logging.getLogger("pcg").warning


class _Plan(NamedTuple):
    """What is the same on every domain."""

    searchers: list[Any]
    budget: int
    runs: int
    workers: Workers
    names: dict[str, str]
    resume: bool
    archive: Archive | None
    rank_by: str


@overload
def compare(
    domain: list[Any] | tuple[Any, ...],
    searchers: Iterable[Any] = ...,
    *,
    budget: int,
    runs: int = ...,
    seed: int | None = ...,
    jobs: int | None = ...,
    output: FilePath | None = ...,
    scheduler: str | None = ...,
    labels: Mapping[str, str] | None = ...,
    resume: bool = ...,
    archive: Archive | None = ...,
    rank_by: str = ...,
) -> Ranking: ...
@overload
def compare(
    domain: Any,
    searchers: Iterable[Any] = ...,
    *,
    budget: int,
    runs: int = ...,
    seed: int | None = ...,
    jobs: int | None = ...,
    output: FilePath | None = ...,
    census: Census | FilePath | None = ...,
    scheduler: str | None = ...,
    labels: Mapping[str, str] | None = ...,
    resume: bool = ...,
    archive: Archive | None = ...,
    rank_by: str = ...,
) -> Comparison: ...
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
    labels: Mapping[str, str] | None = None,
    resume: bool = False,
    archive: Archive | None = None,
    rank_by: str = "mean",
) -> Comparison | Ranking:
    """Run each searcher `runs` times, and write a report into the folder `output` if given.

    The domain and searchers are as for `search`. The folder keeps each run as it finishes, so the
    same call resumes, or adds runs or searchers. Stored runs of your own plugins are used only with
    `resume`. `census` adds figures against the ground truth,
    and `scheduler` is the address of a Dask cluster to run on. `labels` names searchers and
    domains in the plots, as in {"ga": "Genetic algorithm"}. `archive` is as for `search`, and
    `rank_by` names the figure that orders the searchers, such as "qd_score" or "coverage".

    Given a list of domains, it compares on each in a folder of its own, and returns a `Ranking`.
    """
    registry.forget_files()
    runs, workers = whole_number("runs", runs, 1, MAX_RUNS), Workers(jobs, scheduler)
    budget = whole_number("budget", budget, 1, 10**18)
    searchers = [searchers] if isinstance(searchers, str | type) else list(searchers)
    is_list = type(domain) in (list, tuple)  # a named tuple may be a domain
    domains = _by_label(domain) if is_list else {label_of(domain): domain}
    if is_list and census is not None:
        raise InputError("A census belongs to one domain. Compare on that domain by itself.")
    names = short_names(dict.fromkeys([*_labelled(searchers), *domains]), labels)
    rank_by = one_of("figure to rank by", str(rank_by).replace("-", "_"), RANKED)
    plan = _Plan(searchers, budget, runs, workers, names, resume, archive, rank_by)
    with explaining_interrupts(output):
        if is_list:
            return _on_several(domains, plan, seed, output)
        return _on_one(domain, plan, seed, output, census)


def _on_several(
    domains: dict[str, Any], plan: _Plan, seed: int | None, output: FilePath | None
) -> Ranking:
    with open_folder(output, RANKING, seed, ranking_report.FILES) as folder:
        paths = {d: folder.path and folder.path / ranking_report.subfolder_of(d) for d in domains}
        seed = folder.header.get("seed", seed)
        for label, domain in domains.items():  # so that a bad last one is refused before any run
            seed = check_folder(
                paths[label], domain, plan.searchers, plan.budget, seed, plan.resume, plan.archive
            )
        seed = folder.seed if seed is None else seed
        ranking = Ranking(
            comparisons={d: _on_one(domains[d], plan, seed, paths[d]) for d in domains},
            budget=plan.budget,
            runs=plan.runs,
            seed=seed,
            report=folder.path and folder.path / REPORT,
            _names=plan.names,
            _rank_by=plan.rank_by,
        )
        if folder.path:
            folder.publish(ranking_report.ranking_files(ranking))
    return ranking


def _on_one(
    domain: Any,
    plan: _Plan,
    seed: int | None,
    output: FilePath | None,
    census: Census | FilePath | None = None,
) -> Comparison:
    searchers, budget, runs, workers, names, resume, _, rank_by = plan
    labelled, plugin = _labelled(searchers), plugin_of("domain", domain)
    live = domain_from(domain)
    archive = live.archive_for(plan.archive)
    truth = None if census is None else ground_truth_for(census, live)
    with open_folder(output, "compare", seed, _OUTPUTS) as folder:
        store = _store(folder, plugin, labelled, budget, truth, resume, archive)
        trials = trials_of(list(labelled), runs, folder.seed)
        done = store.load(trials)
        waiting = [trial for trial in trials if trial not in done]
        tasks = [TrialTask(plugin, labelled[t.label], t, budget, truth, archive) for t in waiting]
        if tasks and (shortfall := too_few_runs(runs, len(labelled))):
            _warn("%s", shortfall)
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
            _names=names,
            _archive=archive,
            _rank_by=rank_by,
            _version_caveats=old_caveats(store.old, "runs"),
        )
        if folder.path:
            folder.publish(comparison_files(comparison))
            for name in _UNFINISHED:
                discard(folder.path / name, "unfinished")
    return comparison


def check_folder(
    output: FilePath | None,
    domain: Any,
    searchers: Iterable[Any],
    budget: int,
    seed: int | None,
    resume: bool,
    archive: Archive | None = None,
) -> int | None:
    """Refuse now a folder that `compare` would refuse. Returns its seed, or else the given one."""
    with open_folder(output, "compare", seed, _OUTPUTS) as folder:
        plugin, archive = plugin_of("domain", domain), domain_from(domain).archive_for(archive)
        _store(folder, plugin, _labelled(searchers), budget, None, resume, archive)
        return folder.seed if folder.header else seed


def _store(
    folder: Folder,
    domain: Plugin,
    searchers: dict[str, Plugin],
    budget: int,
    truth: GroundTruth | None,
    resume: bool,
    archive: Archive,
) -> Store:
    settings = {"domain": label_of(domain.source), "budget": budget, "seed": folder.seed}
    if folder.header and (earlier := folder.header.get("archive", repr(USUAL))) != repr(archive):
        raise folder.refusal(f"{earlier}, not {archive}")
    settings |= {} if archive == USUAL else {"archive": repr(archive)}
    return Store(folder, domain, settings | {"census": _digest(truth)}, searchers, resume)


def _digest(truth: GroundTruth | None) -> str | None:
    return truth and hashlib.sha256(truth.top.tobytes()).hexdigest()[:16]


def _labelled(searchers: Iterable[Any]) -> dict[str, Plugin]:
    labelled = {}
    for searcher in searchers:
        if (label := label_of(searcher)) in labelled:
            raise InputError(f"The searcher {label} is listed twice. List each once.")
        labelled[label] = plugin_of("searcher", searcher)
        searcher_from(searcher)  # refuses a bad one
    if not labelled:
        raise InputError("There is no searcher to compare. Name one or more.")
    return labelled


def _by_label(domains: Sequence[Any]) -> dict[str, Any]:
    if not 0 < len(domains) <= MAX_DOMAINS:
        raise InputError(f"Name from 1 to {MAX_DOMAINS:,} domains, not {len(domains):,}.")
    labelled = {}
    for domain in domains:
        if (label := label_of(domain)) in labelled:
            fix = "List each once" if isinstance(domain, str) else "Give each its own __name__"
            raise InputError(f"The domain {label} is listed twice. {fix}.")
        labelled[label] = domain
    return labelled


@contextmanager
def _saving_unfinished(folder: Folder, results: Collection[TrialResult]) -> Iterator[None]:
    """If the runs stop early, write those that finished, and leave any earlier report whole."""
    try:
        yield
    except (PcgError, KeyboardInterrupt) as stop:
        tables = run_tables(list(results)) if results else {}
        files: dict[str, Content] = {f"unfinished-{name}": data for name, data in tables.items()}
        if isinstance(stop, SearchError | Interrupted):
            files["unfinished.run"] = partial(write_run, stop.run)
        if files and folder.path:
            write_outputs({folder.path / name: data for name, data in files.items()}, "unfinished")
            names = ", ".join(str(folder.path / name) for name in files)
            advice = f" {RESUMING}" * isinstance(stop, PcgError)
            _warn("Kept the work so far in %s.%s", names, advice)
        raise
