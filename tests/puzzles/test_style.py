"""The house style, an editor's controls on clues, and what nonograms show."""

import json
from collections import Counter
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

import pcg
from pcg._puzzles.declaring.style import cells_drawn

pytestmark = pytest.mark.usefixtures("cli")

ROWS = ["xx..xx", "x.xx.x", ".xxxx.", ".x..x.", "x.xx.x", "xx.x.x"]
CELLS = {(r, c) for r, row in enumerate(ROWS) for c, mark in enumerate(row) if mark == "x"}


def made(spec, count=4, **options):
    return pcg.booklet(type=spec, count=count, jobs=1, **{"seed": 6} | options).puzzles


def shown(grid):
    return np.not_equal(grid, None)


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        ("half-turn", [np.flip]),
        ("quarter-turn", [np.rot90]),
        ("mirror", [np.fliplr]),
        ("two-mirrors", [np.fliplr, np.flipud]),
        ("diagonal", [np.transpose]),
    ],
)
@pytest.mark.parametrize("spec", ["binary:size=6", "sudoku:size=6,givens=14"])
def test_clues_have_the_symmetry_that_is_asked_for(spec, symmetry, images):
    for puzzle in made(f"{spec},symmetry={symmetry}", 2, difficulty="medium"):
        places = shown(puzzle.clues["givens"])
        assert all((image(places) == places).all() for image in images)


@pytest.mark.parametrize(
    ("clues", "least", "most"), [("30-32", 30, 32), ("28", 28, 28), ("-26", 0, 26)]
)
def test_the_number_of_clues_is_within_its_bounds(clues, least, most):
    for puzzle in made(f"sudoku:clues={clues}", 3, difficulty="medium"):
        assert least <= shown(puzzle.clues["givens"]).sum() <= most


@pytest.mark.parametrize(("name", "field"), [("slitherlink", "numbers"), ("suguru", "givens")])
def test_clues_lie_on_a_drawn_pattern(name, field):
    Path("mine.txt").write_text("\n".join(ROWS))
    for puzzle in made(f"{name}:size=6,pattern=mine.txt", 2, difficulty="easy"):
        assert set(map(tuple, np.argwhere(shown(puzzle.clues[field])))) == CELLS


@pytest.mark.parametrize(
    "text",
    [
        "My pattern\r\n\r\n" + "\r\n".join(ROWS).upper(),
        "".join(ROWS),
        "\n".join(" ".join(row[:3]) + " | " + " ".join(row[3:]) for row in ROWS) + "\n---+---",
        ";;;;;;;\n" + "\n".join(";" + ";".join(row).replace(".", "") + ";" for row in ROWS),
        "\n".join("\t".join(row) for row in ROWS).replace("x", "#"),
    ],
)
def test_a_pattern_is_read_as_people_draw_it(text):
    assert cells_drawn(text, "mine", 6, 6) == CELLS


@given(st.text("x.,;|\t\n 0é", max_size=40))
def test_any_pattern_is_read_within_the_grid_or_refused(text):
    with suppress(pcg.InputError):
        assert all(0 <= r < 3 and 0 <= c < 2 for r, c in cells_drawn(text, "mine", 3, 2))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("sudoku:clues=30-20", "least must come first"),
        ("sudoku:clues=few", "a range such as"),
        ("sudoku:clues=-12", "at least 19"),
        ("binary:size=6x8,symmetry=diagonal", "square grid"),
        ("binary:pattern=mine.txt", "6 rows of up to 6 cells, where the grid is 10x10"),
        ("binary:size=6,pattern=mine.txt,clues=9", "Give just one"),
        ("heyawake:size=6,symmetry=mirror", "no clues in its grid"),
        ("killer:symmetry=mirror", "Unknown killer option"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(spec, message):
    Path("mine.txt").write_text("\n".join(ROWS))
    with pytest.raises(pcg.InputError, match=message):
        made(spec, 1)


@pytest.mark.slow
def test_the_house_style_is_that_of_published_puzzles():
    for puzzle in made("killer", 8):
        cages = np.array(puzzle.clues["regions"])
        assert len(set(zip(cages.flat, np.flip(cages).flat, strict=True))) == cages.max() + 1
    for puzzle in made("star-battle", 8):
        sizes = Counter(np.ravel(puzzle.clues["regions"])).values()
        assert min(sizes) > 1 and max(sizes) < 0.3 * 64
    for puzzle in made("kakuro", 4):
        lines = [*puzzle.clues["open"], *np.transpose(puzzle.clues["open"])]
        assert max(sum(run) for line in lines for _, run in groupby(line)) >= 6
    assert np.mean([shown(p.clues["numbers"]).mean() for p in made("slitherlink", 40)]) < 0.47


@pytest.mark.slow
def test_nonograms_are_named_and_credited_and_never_repeat_in_a_series():
    first = made("nonogram", 30, difficulty="easy", output="one.pdf")
    second = made("nonogram", 30, difficulty="easy", output="two.pdf", exclude=["one.json"])
    assert len({puzzle.title for puzzle in first + second} - {None}) == 60
    text = text_of("one.pdf")
    assert "Font Awesome" in text and all(puzzle.title in text for puzzle in first)
    for cells in (np.array(puzzle.solution) for puzzle in first):
        assert cells[[0, -1]].any(axis=1).all() and cells[:, [0, -1]].any(axis=0).all()


def test_a_users_picture_is_trimmed_and_keeps_its_name_when_it_is_printed_again():
    cells = np.zeros((9, 9), np.uint8)
    cells[2:7, 1:5], cells[2:4, 3:5] = 1, 0
    Image.fromarray(255 - 255 * cells).save("Old boot.png")
    [puzzle] = made("nonogram:picture=Old boot.png", 1)
    assert (puzzle.title, puzzle.solution) == ("Old boot", cells[2:7, 1:5].tolist())
    pcg.layout("booklet.json", paper="a5")
    assert "Old boot" in text_of("booklet.pdf") and "Font Awesome" not in text_of("booklet.pdf")


def test_a_creature_has_no_title():
    [puzzle] = made("nonogram:picture=creatures", 1)
    assert puzzle.solution == np.fliplr(puzzle.solution).tolist()
    assert "title" not in json.loads(Path("booklet.json").read_text())["puzzles"][0]
