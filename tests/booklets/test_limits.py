"""What cannot be printed is refused before the search, and nothing else is."""

import random

import pytest

import pcg
from pcg._booklets.printing import kdp
from pcg._booklets.printing.printer import Printer
from pcg.domains._pentominoes.search_plan import SearchPlan


class SearchedError(Exception):
    pass


@pytest.fixture
def unsearched(tmp_path, monkeypatch):
    def search(plan):
        raise SearchedError

    monkeypatch.setattr(SearchPlan, "run", search)
    return lambda **options: pcg.booklet(tmp_path / "b.pdf", **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kdp": True, "per_page": 1, "count": 600}, "at most 590 on letter"),
        ({"kdp": True, "per_page": 1, "count": 600, "colour": True}, "at most 600 on letter"),
        ({"kdp": True, "paper": "6x9", "count": 10_000}, "at most 828 on 6x9"),
        ({"cell_size": "3in", "count": 600}, "cells need 76.2 mm"),
        ({"cell_size": "1mm"}, "do not fit their letters"),
        ({"board": "5x5,3x20", "paper": "a5", "large_print": True}, "does not fit"),
        ({"board": "5x5,2x30"}, "2x30: The pentominoes cannot fill"),
    ],
)
def test_it_is_refused_before_the_search(unsearched, options, message):
    with pytest.raises(pcg.InputError, match=message):
        unsearched(**options)


def test_the_longest_book_is_searched_for_and_one_more_puzzle_is_not(unsearched):
    options = {"kdp": True, "per_page": 1, "answers": "none"}  # three pages come before the puzzles
    with pytest.raises(SearchedError):
        unsearched(count=587, **options)
    with pytest.raises(pcg.InputError, match="at least 591 pages"):
        unsearched(count=588, **options)


@pytest.mark.parametrize(
    ("size", "is_grey", "pages", "ink"),
    [
        ("letter", True, 550, None),
        ("letter", True, 552, "cream"),
        ("6x9", True, 778, "cream"),
        ("letter", False, 70, "standard"),
        ("letter", False, 592, "premium"),
        ("6x9", False, 602, "standard"),
    ],
)
def test_an_ink_that_cannot_take_the_book_is_named(size, is_grey, pages, ink):
    inks = kdp.GREY_INKS if is_grey else kdp.COLOUR_INKS
    notes = kdp.ink_notes(*kdp.trim_of(size)[:2], inks, pages)
    assert [ink in note for note in notes] == [True] * bool(ink)


@pytest.mark.parametrize("seed", [*range(6), 22, 31, 35, 36])
@pytest.mark.slow_unless("^2$")
def test_a_book_that_just_fits_is_never_refused(tmp_path, monkeypatch, seed):
    pick = random.Random(seed).choice
    options = {
        "board": pick(["5x5", "5x6,5x7", "6x10", "cross", "20x3", "3x20,5x6", "pyramid,5x5"]),
        "paper": pick(["letter", "6x9"]),
        "per_page": pick([None, None, 1, 2, 4, 6]),
        "cell_size": pick([None, None, "8mm", "12mm"]),
        "large_print": pick([False, False, True]),
        "cut_outs": pick([False, True]),
        "nudges": pick([False, True]),
    }
    monkeypatch.setattr(kdp, "FEWEST_PAGES", 0)
    checks, check = [], Printer.check
    monkeypatch.setattr(Printer, "check", lambda *given, **named: checks.append((given, named)))
    try:
        book = pcg.booklet(tmp_path / "b.pdf", count=24, budget=5000, seed=1, kdp=True, **options)
    except pcg.InputError:
        return
    monkeypatch.setattr(kdp, "page_range", lambda *_: range(book.pages + 1))
    [(given, named)] = checks
    check(*given, **named)
