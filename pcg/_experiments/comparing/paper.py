"""`pcg.paper`: the experiments of Browne's "UCT for PCG", with its table and figures."""

from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import number_within
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.tables import csv_of
from pcg._experiments.comparing.compare import SEARCHERS, check_folder, compare
from pcg._experiments.comparing.comparison import Comparison
from pcg._experiments.reports.charts import file_names
from pcg._experiments.reports.curves import curves, whiskers
from pcg._experiments.reports.plots import series_of
from pcg._experiments.storage.folder import explaining_interrupts, open_folder

_BIT_SEARCHERS = SEARCHERS[:4]


class _Experiment(NamedTuple):
    budget: int
    runs: int
    published: dict[str, tuple[float, float]]  # Table III's quality and diversity, by searcher


_EXPERIMENTS = {
    "biominoes": _Experiment(
        1_024_000,
        100,
        {"mc": (0.821, 0.240), "hc": (0.812, 0.170), "ga": (0.915, 0.052), "ucg": (0.935, 0.123)},
    ),
    "pentominoes": _Experiment(
        10_240,
        10,
        {
            "mc": (0.821, 0.199),
            "hc": (0.829, 0.197),
            "ga": (0.789, 0.127),
            "ucg": (0.834, 0.192),
            "uct": (0.846, 0.221),
            "gp": (0.817, 0.146),
        },
    ),
}

# The paper's numbers for a fitness and a diversity figure -> their domain and searchers.
_FIGURES = {
    (8, 9): ("biominoes", _BIT_SEARCHERS),
    (12, 13): ("pentominoes", _BIT_SEARCHERS),
    (15, 16): ("pentominoes", ("mc", "uct", "gp")),
}
_TABLE = "table-3.csv"
_OUTPUTS = (_TABLE, *file_names(f"figure-{number}" for pair in _FIGURES for number in pair))


@protects_inputs
def paper(
    output: FilePath,
    *,
    scale: float = 1.0,
    seed: int | None = None,
    jobs: int | None = None,
    resume: bool = False,
) -> dict[str, Comparison]:
    """Rerun the paper into the folder `output`, and return each domain's comparison.

    `scale` shrinks the budgets and the numbers of runs, for a quick look. `resume` is as for
    `compare`.
    """
    number_within("scale", scale, 0.001, 1)
    path = Path(output)
    budgets = {name: round(experiment.budget * scale) for name, experiment in _EXPERIMENTS.items()}
    with explaining_interrupts(output), open_folder(output, "paper", seed, _OUTPUTS) as folder:
        for domain, experiment in _EXPERIMENTS.items():
            seed = check_folder(
                path / domain, domain, experiment.published, budgets[domain], seed, resume
            )
        comparisons = {
            domain: compare(
                domain,
                list(experiment.published),
                budget=budgets[domain],
                runs=max(3, round(experiment.runs * scale)),
                seed=folder.seed if seed is None else seed,
                jobs=jobs,
                output=path / domain,
                resume=resume,
            )
            for domain, experiment in _EXPERIMENTS.items()
        }
        folder._replace(seed=folder.seed if seed is None else seed).publish(_files(comparisons))
    return comparisons


def _files(comparisons: dict[str, Comparison]) -> dict[str, bytes]:
    table = []
    for domain, comparison in comparisons.items():
        for searcher, theirs in _EXPERIMENTS[domain].published.items():
            for metric, value in zip(("max", "diversity"), theirs, strict=True):
                mean, margin = comparison._estimate(searcher, metric)
                key = {"domain": domain, "searcher": searcher, "metric": metric}
                table.append(key | {"ours": mean, "margin": margin, "paper": value})
    files = {_TABLE: csv_of(table)}
    for numbers, (domain, labels) in _FIGURES.items():
        series = series_of(comparisons[domain], labels)
        charts = whiskers(series), curves(series, "diversity")
        for number, chart in zip(numbers, charts, strict=True):
            files |= chart.files(f"figure-{number}")
    return files
