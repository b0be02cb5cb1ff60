"""The plots' names, curves and files."""

import io
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader
from samples import plugin
from scipy import stats

import pcg
from pcg._experiments.reports import plots
from pcg._experiments.reports.charts import pens_for
from pcg._experiments.reports.curves import Series, curves
from pcg._experiments.reports.short_names import MAX_SHORT, short_names


def drawn(chart):
    chart.draw(figure := Figure())
    return figure


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def series_with(name, *means):
    runs = [[{"evaluations": 2**n, "mean": m} for n, m in enumerate(run)] for run in means]
    return Series(name, pens_for([name])[name], runs)


@pytest.mark.parametrize(
    "names",
    [
        {"ucg": "ucg", "ucg:c=0.02": "ucg:c=0.02", "C:\\my\\a.py::Mine": "Mine"},
        {"path/to/file.py::Annealer:temperature=0.005": "Annealer:temperature=0.005"},
        {"a.py::Mine": "a.Mine", "b.py::Mine": "b.Mine"},
        {"old/a.py::Mine": "Mine #1", "new/a.py::Mine": "Mine #2"},
        {f"a.py::Mine:temperature=0.005,flips={n}": f"Mine:flips={n}" for n in (1, 2)},
        {"levels:game=some/long/path/maze.txt": "levels:game=maze.txt"},
    ],
)
def test_a_short_name_keeps_what_tells_specs_apart(names):
    assert short_names(names) == names


@given(st.sets(st.lists(st.sampled_from([*"a:/,=\0 ", "::", " #1", "b" * 15])).map("".join)))
def test_short_names_are_short_and_differ(specs):
    names = list(short_names(specs).values())
    assert len(set(names)) == len(specs)
    assert all(len(name) <= MAX_SHORT and name.isprintable() for name in names)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["mc"], "takes SPEC=NAME"),
        (["mc="], "1 to 40 characters"),
        (["mc=A", "mc=B"], "two labels"),
        (["mc=ucg:c=1"], "no 'mc=ucg:c' to label"),
        (["ucg:c=1=mc"], "would name two things"),
    ],
)
def test_a_bad_label_is_refused(cli, labels, message):
    words = "compare biominoes --searchers mc --searcher ucg:c=1 --budget 9"
    result = cli(*words.split(), *(f"--label={label}" for label in labels))
    assert result.exit_code == 2 and message in result.stderr


def test_a_band_is_students_interval_across_the_runs():
    means = np.array([[0.5, 0.60], [0.52, 0.66], [0.51, 0.61]])
    [axes] = drawn(curves([series_with("a", *means.tolist())], "mean")).axes
    corners = axes.collections[0].get_paths()[0].vertices
    for evaluations, sample in zip((1, 2), means.T, strict=True):
        ends = sorted(set(corners[corners[:, 0] == evaluations, 1]))
        assert ends == pytest.approx(stats.ttest_1samp(sample, 0).confidence_interval())
    assert axes.lines[0].get_ydata() == pytest.approx(means.mean(axis=0))


def test_many_searchers_differ_without_colour():
    assert len({(pen["marker"], pen["linestyle"]) for pen in pens_for(range(60)).values()}) == 60


def test_a_name_stays_text_and_the_bytes_repeat_under_any_settings():
    name = "_$\\bad{$ <b>&"
    chart = curves([series_with(name, [0.1, 0.2], [0.2, 0.4])], "mean")
    files = chart.files("a")
    assert name in texts_in(files["a.svg"])
    assert name in PdfReader(io.BytesIO(files["a.pdf"])).pages[0].extract_text()
    assert b"/Type3" not in files["a.pdf"] and b"CreationDate" not in files["a.pdf"]
    with matplotlib.rc_context({"text.usetex": True, "lines.markeredgewidth": 9}):
        assert chart.files("a") == files


def test_letters_that_the_font_lacks_are_reported_once(caplog):
    files = curves([series_with("探索", [0.1])], "mean").encoded("svg")
    assert "探索" in texts_in(files["svg"]) and caplog.text.count("lacks some letters") == 1


@pytest.mark.slow
def test_every_plot_of_a_report_is_written_in_every_format(cli):
    walker, domains = plugin("Walker:flips=2"), ["biominoes", plugin("Barren")]
    options = {"budget": 200, "runs": 2, "jobs": 1, "labels": {"Walker:flips=2": "$Mine$"}}
    pcg.compare(domains, ["mc", walker], output="out", **options)
    for stem in ["ranks", *(f"biominoes/{stem}" for stem in plots.STEMS if "raw" not in stem)]:
        assert {"mc", "$Mine$"} <= set(texts_in(Path(f"out/{stem}.svg").read_bytes()))
        assert "$Mine$" in PdfReader(f"out/{stem}.pdf").pages[0].extract_text()
        assert Image.open(f"out/{stem}.png").width > 500
