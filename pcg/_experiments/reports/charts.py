"""The style that all plots share, and their files: PNG, SVG and PDF."""

import io
import logging
import math
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

# Each format, with the metadata to leave out so that the same plot has the same bytes.
FORMATS: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}

# Mostly Okabe and Ito's colours. With a marker and dashes each, no curve rests on colour alone.
COLOURS = ["#555555", "#e69f00", "#009e73", "#0072b2", "#cc79a7", "#d55e00", "#56b4e9", "#6a3d9a"]
COLOURS += ["#000000", "#999933", "#882255", "#44aa99", "#a6761d"]
_MARKERS = "osD^vPX*<>ph"
_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)), (0, (2.5, 2.5)))

# A small figure has large lettering, which can still be read in one column or on a phone.
_WIDTH, _HEIGHT, _LEGEND_ROW = 5.2, 3.9, 0.21  # inches
_LETTERS_AN_INCH = 11
_STYLE: Any = {
    "text.parse_math": False,  # a searcher's name is text, dollar signs and all
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ef",
    "font.size": 10,
    "pdf.fonttype": 42,  # many publishers refuse the default, Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "pcg",
}

Pen = dict[str, Any]


class Chart(NamedTuple):
    """A plot that is yet to be drawn. `draw` draws it on an empty Matplotlib figure."""

    title: str
    draw: Callable[[Any], object]

    def files(self, stem: str) -> dict[str, bytes]:
        """The plot in every format, by file name."""
        return {f"{stem}.{format}": data for format, data in self.encoded(*FORMATS).items()}

    def encoded(self, *formats: str) -> dict[str, bytes]:
        """The plot by format. Only a PNG has the title, since a paper supplies its own caption."""
        with matplotlib.style.context(["default", _STYLE]), _reporting_missing_letters():
            figure: Any = Figure(figsize=(_WIDTH, _HEIGHT), dpi=200, layout="constrained")
            self.draw(figure)
            width, height = figure.get_size_inches()
            text = textwrap.fill(self.title, int(width * _LETTERS_AN_INCH))
            title = figure.suptitle(text, x=0.01, ha="left", fontsize=11)
            if layout := figure.get_layout_engine():  # once for all formats, as it is slow
                layout.execute(figure)
                figure.set_layout_engine(None)
            below_title = Bbox([[0, 0], [width, min(height, title.get_window_extent().y0 / 200)]])
            encoded = {}
            for format in formats:
                title.set_visible(format == "png")
                file, box = io.BytesIO(), None if format == "png" else below_title
                figure.savefig(file, format=format, metadata=FORMATS[format], bbox_inches=box)
                encoded[format] = file.getvalue()
        return encoded


def file_names(stems: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{stem}.{format}" for stem in stems for format in FORMATS)


def pens_for(labels: Iterable[str]) -> dict[str, Pen]:
    """A colour, a marker and dashes for each label, by its place."""
    pens = zip(labels, cycle(COLOURS), cycle(_MARKERS), cycle(_DASHES), strict=False)
    return {label: {"color": c, "marker": m, "linestyle": d} for label, c, m, d in pens}


def add_legend(figure: Any, handles: Mapping[str, Any]) -> None:
    """Name each handle below the plot. The figure grows, so that the plot keeps its size."""
    columns = max(1, min(4, 66 // (8 + max(map(len, handles)))))
    figure.set_figheight(_HEIGHT + _LEGEND_ROW * math.ceil(len(handles) / columns))
    legend = figure.legend(
        handles.values(),
        ["x"] * len(handles),
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        fontsize=9,
        handlelength=3.2,
        columnspacing=1.2,
    )
    for text, name in zip(legend.get_texts(), handles, strict=True):
        text.set_text(name)  # given directly, a leading underscore would hide it


def name_rows(axes: Any, names: Sequence[str]) -> None:
    """Give the plot a row for each name, from the top down."""
    axes.figure.set_figheight(max(2.6, 1.1 + 0.3 * len(names)))
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(False, axis="y")


def printable(text: str) -> str:
    """The text without the control characters that an SVG may not hold."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


@contextmanager
def _reporting_missing_letters() -> Iterator[None]:
    """Give one warning in place of Matplotlib's, which has one for each letter and format."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    if any("missing from" in str(warning.message) for warning in caught):
        logging.getLogger("pcg").warning(
            "A plot's font lacks some letters of a name, so only an SVG shows them."
        )
