"""`pcg.paper`: the experiments of Browne's "UCT for PCG", with its table and figures."""

from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import number_within
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.tables import csv_of
from pcg._base.writing import write_files
from pcg._experiments.compare import SEARCHERS, compare
from pcg._experiments.comparison import Comparison
from pcg._experiments.plots import plot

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


@protects_inputs
def paper(
    output: FilePath, *, scale: float = 1.0, seed: int | None = None, jobs: int | None = None
) -> dict[str, Comparison]:
    """Rerun the paper into the folder `output`, and return each domain's comparison.

    `scale` shrinks the budgets and the numbers of runs, for a quick look.
    """
    number_within("scale", scale, 0.001, 1)
    folder = Path(output)
    comparisons, table = {}, []
    for domain, (budget, runs, published) in _EXPERIMENTS.items():
        comparisons[domain] = comparison = compare(
            domain,
            list(published),
            budget=round(budget * scale),
            runs=max(3, round(runs * scale)),
            seed=seed,
            jobs=jobs,
            output=folder / domain,
        )
        seed = comparison.seed
        for searcher, theirs in published.items():
            for metric, value in zip(("max", "diversity"), theirs, strict=True):
                mean, margin = comparison._estimate(searcher, metric)
                key = {"domain": domain, "searcher": searcher, "metric": metric}
                table.append(key | {"ours": mean, "margin": margin, "paper": value})
    files = {folder / "table-3.csv": csv_of(table)}
    for numbers, (domain, labels) in _FIGURES.items():
        for number, kind in zip(numbers, ("fitness", "diversity"), strict=True):
            files[folder / f"figure-{number}.png"] = plot(comparisons[domain], kind, labels)
    write_files(files)
    return comparisons
