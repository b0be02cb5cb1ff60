"""Archive heatmaps and expressive-range plots: a panel for each run, on one scale."""

import math
import textwrap
from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.ticker import LogLocator

from pcg._experiments.reports.binning import Binned
from pcg._experiments.reports.charts import Chart, printable

TITLES = {
    "archive": "Archive: the best in each cell",
    "range": "Expressive range: the members in each cell",
}

_MAX_COLUMNS = 4
_KEYS = {"counts": "Members (log scale)", "best": "Best fitness", "raws": "Best raw figure"}


def heatmaps(archives: Mapping[str, Binned], kind: str) -> Chart:
    """Plot archives that have the same axes, each under its name. `kind` is a key of TITLES."""
    return Chart(TITLES[kind], partial(_draw, archives, kind == "range"))


def _draw(archives: Mapping[str, Binned], is_count: bool, figure: Any) -> None:
    rows = math.ceil(len(archives) / _MAX_COLUMNS)
    columns = math.ceil(len(archives) / rows)
    side = max(1.45, 3.6 / columns - 0.1)  # of a panel, in inches
    names = [textwrap.fill(name, int(side * 15)) for name in archives]
    panels, bar = _laid_out(figure, rows, columns, side, max(n.count("\n") for n in names) + 1)
    is_raw = all(each.raws is not None for each in archives.values())
    shown = "counts" if is_count else "raws" if is_raw else "best"
    grids = [_grid(each, getattr(each, shown)) for each in archives.values()]
    scale = _scale(np.concatenate([grid.ravel() for grid in grids]), is_count)
    if shown == "raws" and all(each.is_less_better for each in archives.values()):
        scale["cmap"] = scale["cmap"].reversed()  # so that the best is always the brightest
    # An empty population may not have learnt the descriptors' names.
    across, *up = max(archives.values(), key=lambda each: len(each.cells)).axes
    extent = (*across[1:], *(up[0][1:] if up else (0, 1)))
    for place, (name, grid) in enumerate(zip(names, grids, strict=True)):
        axes = figure.add_subplot(panels[place])
        image = axes.imshow(
            grid, origin="lower", extent=extent, aspect="auto", interpolation="nearest", **scale
        )
        axes.set_title(name, fontsize=8.5, pad=4, y=1)
        axes.grid(False)
        axes.spines[:].set(visible=True, linewidth=0.6)
        axes.locator_params(nbins=3 if columns > 1 else 5, steps=[1, 2, 2.5, 5, 10])
        axes.tick_params(labelsize=8)
        axes.xaxis.set_visible(place + columns >= len(archives))
        axes.yaxis.set_visible(bool(up) and place % columns == 0)
        for axis, (label, *_) in zip((axes.xaxis, axes.yaxis), (across, *up), strict=False):
            text = textwrap.fill(printable(label), int(side * 15), max_lines=2, placeholder="…")
            axis.set_label_text(text, fontsize=9)
        if np.isnan(grid).all():
            axes.text(0.5, 0.5, "Nothing typical", ha="center", size=8, transform=axes.transAxes)
    _draw_colour_bar(bar, image, shown)


def _laid_out(figure: Any, rows: int, columns: int, side: float, lines: int) -> tuple[Any, Any]:
    """Size the figure for square panels with so many lines above each.

    Returns their grid, and the axes of the colour bar. Automatic layout would take seconds.
    """
    left, right, bottom, gap, heading = 1.0, 0.95, 0.65, 0.3, 0.15 + 0.14 * lines
    wide, tall = columns * (side + gap) - gap, rows * (side + heading) - heading
    width, height = left + wide + right, 1.02 * (bottom + tall + heading + 0.2)
    figure.set_layout_engine(None)
    figure.set_size_inches(width, height)
    ends = {"left": left / width, "right": 1 - right / width}
    ends |= {"bottom": bottom / height, "top": (bottom + tall) / height}
    panels = figure.add_gridspec(rows, columns, wspace=gap / side, hspace=heading / side, **ends)
    bar = (ends["right"] + 0.15 / width, ends["bottom"], 0.14 / width, tall / height)
    return panels, figure.add_axes(bar)


def _grid(archive: Binned, values: Any) -> Any:
    """The values by row and column, with NaN in the empty cells. One descriptor makes one row."""
    grid = np.full(math.prod(archive.bins), np.nan)
    grid[archive.cells] = values
    return grid.reshape(archive.bins).T[: None if archive.axes[1:] else 1]


def _scale(grids: Any, is_count: bool) -> dict[str, Any]:
    """The colours of all panels. They stop short of white, which is an empty cell even in grey."""
    values = grids[~np.isnan(grids)]
    if is_count:  # a searcher that converges puts thousands in one cell, and one in the next
        colours = matplotlib.colormaps["magma"](np.linspace(0.88, 0.05, 256))
        return {"cmap": ListedColormap(colours), "norm": LogNorm(1, values.max(initial=2))}
    low, high = (values.min(), values.max()) if len(values) else (0, 1)
    colours = matplotlib.colormaps["viridis"](np.linspace(0, 0.94, 256))
    norm = Normalize(low - 0.01 * math.isclose(low, high), high)
    return {"cmap": ListedColormap(colours), "norm": norm}


def _draw_colour_bar(axes: Any, image: Any, shown: str) -> None:
    bar = axes.figure.colorbar(image, axes)
    bar.set_label(_KEYS[shown], fontsize=9)
    axes.tick_params(labelsize=8)
    if shown == "counts":  # the default labels of a logarithmic scale are mathematical text
        bar.locator = LogLocator(subs=(1, 2, 5) if image.norm.vmax < 1000 else (1,))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        bar.minorticks_off()
