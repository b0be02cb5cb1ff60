"""The looks of a book, and how well its pages are filled."""

import numpy as np
import pytest
from pdfs import open_pdf, texts

import pcg
from pcg._booklets.printing.themes import THEMES

FONTS = {
    "modern": "SourceSans",
    "classic": "SourceSerif",
    "playful": "Fredoka",
    "clear": "Atkinson",
}


@pytest.fixture(scope="module")
def sudokus(tmp_path_factory):
    return pcg.booklet(tmp_path_factory.mktemp("themes") / "b.pdf", type="sudoku", count=6, seed=1)


def grey(page, height):
    return np.array(page.render(scale=height / page.get_height()).to_pil().convert("L"), float)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("theme", THEMES)
def test_a_title_reads_in_a_grey_thumbnail(sudokus, tmp_path, theme, colour):
    book = pcg.layout(sudokus.manifest, tmp_path / "b.pdf", theme=theme, colour=colour)
    cover = open_pdf(book.pdf)[0]
    words, scale = cover.get_textpage(), 160 / cover.get_height()
    start, _ = words.search("Sudoku").get_next()
    left, bottom, right, top = (round(scale * side) for side in words.get_charbox(start))
    letter = grey(cover, 160)[160 - top : 160 - bottom, left:right]
    assert top - bottom >= 9 and np.ptp(letter) > 150
    assert FONTS[theme].encode() in book.pdf.read_bytes()


def test_a_pencil_puzzle_has_its_id_only_on_request(sudokus, tmp_path):
    assert "Q1-" not in "".join(texts(sudokus.pdf))
    printed = "".join(texts(pcg.layout(sudokus.manifest, tmp_path / "b.pdf", ids=True).pdf))
    assert all(puzzle.id in printed.replace(" ", "") for puzzle in sudokus.puzzles)


def test_sudokus_fill_their_page(sudokus):
    number = next(n for n, text in enumerate(texts(sudokus.pdf)) if "Puzzles 1" in text)
    has_ink = (grey(open_pdf(sudokus.pdf)[number], 200) < 200).any(axis=1)
    assert has_ink.mean() > 0.75


def test_large_print_leaves_out_a_lesson_that_does_not_fit(tmp_path):
    book = pcg.booklet(
        tmp_path / "b.pdf", type="sudoku", count=12, seed=2, large_print=True, kdp=True, cover=True
    )
    assert "Hidden single" in " ".join(texts(book.pdf)) and b"Atkinson" in book.pdf.read_bytes()
