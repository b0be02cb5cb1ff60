"""Reads the PDF back, as a printer and as a reader would."""

import re

import numpy as np
import pypdfium2
import pytest
from pictures import grid_shown
from pypdf import PdfReader

import pcg

SIZES = {"a4": (595.3, 841.9), "letter": (612, 792), "a5": (419.5, 595.3), "6x9": (432, 648)}


def texts(book):
    return [" ".join(page.extract_text().split()) for page in PdfReader(book.pdf).pages]


def test_the_parts_come_in_order(book):
    cover, rules, *rest = texts(book)
    assert len(rest) + 2 == book.pages
    assert "Pentomino Puzzles 20 puzzles, from easy to expert" in cover
    assert "How to play" in rules and "F I L N P T U V W X Y Z" in rules
    assert re.findall(r"P1-6X10-\w+", " ".join(rest)) == [puzzle.id for puzzle in book.puzzles]
    heads = [
        re.search(r"(Puzzles|Answers) \d+.\d+", page)[0].replace("\u2013", "-") for page in rest
    ]
    puzzle_heads = ["Puzzles 1-6", "Puzzles 7-12", "Puzzles 13-18", "Puzzles 19-20"]
    assert heads == [*puzzle_heads, "Answers 1-18", "Answers 19-20"]


def test_it_is_all_vector_with_every_font_embedded(book):
    fonts = set()
    for page in PdfReader(book.pdf).pages:
        assert not page.images
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]
            fonts.add(font["/BaseFont"])
    assert fonts and b"Helvetica" not in book.pdf.read_bytes()


def test_every_printed_grid_equals_its_manifest_entry(book):
    document = pypdfium2.PdfDocument(book.pdf)
    pages = [document[i].render(scale=3).to_pil() for i in range(2, len(document))]
    printed = [grid for page in pages for grid in grid_shown(page, 6, 10)]
    assert printed == [p.grid for p in book.puzzles] + [p.solution for p in book.puzzles]


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("board", ["6x10", "3x20", "20x3", "8x8-corners"])
def test_pages_have_their_size_and_clear_margins(tmp_path, paper, board):
    title = (
        "The Wonderfully Wordy, Unabridged Collection of Weekend Pentomino Challenges " + "W " * 20
    )
    book = pcg.booklet(
        tmp_path / "b.pdf", count=7, board=board, paper=paper, title=title, seed=1, budget=300
    )
    for page in pypdfium2.PdfDocument(book.pdf):
        assert page.get_size() == pytest.approx(SIZES[paper], abs=0.1)
        ink = np.asarray(page.render(scale=1).to_pil().convert("L")) < 250
        assert ink.sum() == ink[32:-32, 32:-32].sum() > 0


@pytest.mark.parametrize("title", ["Ελληνικά Задачи", "<b>Tom & (Jerry)</b> \\ 100%", "Cafe\u0301"])
def test_a_title_stays_text(tmp_path, title):
    book = pcg.booklet(tmp_path / "b.pdf", count=1, title=title, seed=1, budget=100)
    printed = title.replace("e\u0301", "é")
    assert all(printed in page for page in texts(book))
    assert PdfReader(book.pdf).metadata.title == printed
