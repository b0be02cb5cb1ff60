"""`pcg.plot`: the archive, the expressive range or the progress of some runs."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pcg._base.errors import InputError, one_of
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.outputs import PICTURES, write_outputs
from pcg._base.writing import check_writable
from pcg._experiments.reports.binning import binned
from pcg._experiments.reports.charts import FORMATS, Chart, pens_for
from pcg._experiments.reports.curves import AXES, Milestones, Series, curves, has_figure
from pcg._experiments.reports.heatmaps import TITLES, heatmaps
from pcg._experiments.reports.short_names import short_names
from pcg._search.descriptors import Range
from pcg._search.search import Run, load_run

MAX_RUNS, MAX_DRAWN = 1000, 60  # the second counts panels or curves

_warn = logging.getLogger("pcg").warning


@protects_inputs
def plot(
    runs: Run | FilePath | Iterable[Run | FilePath],
    output: FilePath,
    *,
    kind: str = "archive",
    x: str | None = None,
    y: str | None = None,
    labels: Mapping[str, str] | None = None,
) -> Path:
    """Plot one run or several, live or saved, into a .png, .svg or .pdf file. Returns its path.

    An "archive" shows the best fitness in each cell of the descriptors `x` and `y`, by default the
    first two, and a "range" shows how many members each cell has. Both have a panel for each run.
    "progress" follows the figure `y`, by default "mean", with a curve for each searcher.
    `labels` names searchers and domains, as in {"ga": "Genetic algorithm"}.
    """
    kind, path = one_of("kind", kind, [*TITLES, "progress"]), Path(output)
    if (format := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise InputError(f"Cannot plot into {path}. Name a .png, .svg or .pdf file.")
    check_writable(path)
    opened = _opened(runs, MAX_RUNS if kind == "progress" else MAX_DRAWN)
    specs = dict.fromkeys(spec for run in opened for spec in (run.searcher, run.domain))
    names = short_names(specs, labels)
    if kind == "progress":
        chart = _progress(opened, names, x, y)
    else:
        chart = _heatmaps(opened, names, _ranges(opened, x, y), kind)
    write_outputs({path: chart.encoded(format)[format]}, PICTURES)
    return path


def _opened(runs: Run | FilePath | Iterable[Run | FilePath], most: int) -> list[Run]:
    given = [runs] if isinstance(runs, str) or not isinstance(runs, Iterable) else list(runs)
    if not 0 < len(given) <= most:
        raise InputError(f"This kind of plot takes 1 to {most:,} runs, not {len(given):,}.")
    for each in given:
        if not isinstance(each, Run | str | os.PathLike):
            raise InputError(f"Cannot plot a {type(each).__name__}. Give runs, or their files.")
    return [each if isinstance(each, Run) else load_run(each) for each in given]


def _ranges(runs: Sequence[Run], x: str | None, y: str | None) -> dict[str, Range]:
    """The descriptors to plot, each with a range that covers all the runs' ranges."""
    runs = [run for run in runs if run.population] or runs  # an empty one may lack their names
    known = [run.descriptor_ranges for run in runs]
    for run, ranges in zip(runs, known, strict=True):
        if not ranges:
            raise InputError(
                f"{_which(run)} has no descriptors: an earlier pcg saved it, it is a checkpoint, "
                f"or the domain gave none. Repeat the search, or plot its progress."
            )
    if x is not None and x == y:
        raise InputError(f"x and y are both {x!r}. Name two descriptors.")
    others = (name for name in known[0] if name not in (x, y))
    chosen = [next(others, None) if name is None else name for name in (x, y)]
    spans = {}
    for name in (name for name in chosen if name is not None):
        for run, ranges in zip(runs, known, strict=True):
            if name not in ranges:
                choices = ", ".join(ranges)
                raise InputError(f"{_which(run)} has no descriptor {name!r}. It has: {choices}.")
        spans[name] = min(each[name][0] for each in known), max(each[name][1] for each in known)
    return spans


def _heatmaps(
    runs: Sequence[Run], names: Mapping[str, str], ranges: Mapping[str, Range], kind: str
) -> Chart:
    archives = [binned(run, ranges) for run in runs]
    for run, archive in zip(runs, archives, strict=True):
        if lost := len(run.population) - sum(archive.counts):
            _warn(
                f"{_which(run)} has a descriptor of NaN for {lost:,} members, which are left out."
            )
    return heatmaps(dict(zip(_titles(runs, names), archives, strict=True)), kind)


def _progress(runs: Sequence[Run], names: Mapping[str, str], x: str | None, y: str | None) -> Chart:
    """A curve for each searcher, domain and budget, which averages over its runs."""
    if x is not None:
        raise InputError("Progress is always plotted against evaluations. Leave out x.")
    metric = one_of("figure", "mean" if y is None else y, AXES)
    groups: dict[tuple[str, str, int], dict[Run, Milestones]] = {}
    for run in runs:
        if not has_figure(rows := run.milestones(), metric):
            raise InputError(
                f"{_which(run)} has no {metric} at its milestones. Plot another figure."
            )
        group = groups.setdefault((run.searcher, run.domain, rows[-1]["evaluations"]), {})
        if any(other.seed == run.seed and group[other] == rows for other in group):
            _warn("%s is given more than once, and counts once.", _which(run))
        else:
            group[run] = rows
    if len(groups) > MAX_DRAWN:
        raise InputError(f"These runs make {len(groups)} curves. A plot holds at most {MAX_DRAWN}.")
    pens = pens_for(_titles([next(iter(group)) for group in groups.values()], names))
    pairs = zip(pens.items(), groups.values(), strict=True)
    return curves([Series(*pen, list(group.values())) for pen, group in pairs], metric)


def _titles(runs: Sequence[Run], names: Mapping[str, str]) -> list[str]:
    """Each run's searcher, with as many of its domain, length and seed as tell it from the rest."""
    titles = [names[run.searcher] for run in runs]
    for details in (
        [f" on {names[run.domain]}" for run in runs],
        [f", {run.evaluations:,} FFEs" for run in runs],
        [f", seed {run.seed}" for run in runs],
        [f" #{place + 1}" for place in range(len(runs))],
    ):
        pairs = list(zip(titles, details, strict=True))
        variants = Counter(title for title, _ in set(pairs))
        titles = [title + detail * (variants[title] > 1) for title, detail in pairs]
    return titles


def _which(run: Run) -> str:
    return f"The run of {run.searcher} on {run.domain} with seed {run.seed}"
