"""Nudges, steps and spare grids say nothing false, and read in order."""

import re
from collections import Counter
from pathlib import Path

import pytest

import pcg
from pcg._drawing.svg import to_svg
from pcg._puzzles.reading.type_registry import TypeRegistry

REGISTRY = TypeRegistry()
# A Sudoku whose solve has one supposition.
CHAINED = "Q1-SUDOKU-712PDXTKEVX9PVPR3ZYY9EXJ2K3KZBXS4EK010APYP4J4J42FN"


def made(folder, kind, **options):
    book = pcg.booklet(folder / "b.pdf", type=kind, seed=2, jobs=1, **options)
    return [REGISTRY.by_id(puzzle.id) for puzzle in book.puzzles]


@pytest.fixture(scope="module")
def stars(tmp_path_factory):
    return made(tmp_path_factory.mktemp("stars"), "star-battle", count=8)


def test_no_nudge_finds_stars_in_an_empty_grid(stars):
    nudges = [one.nudge(one.kind._english).text for one in stars]
    assert any(map(re.compile("Fill in").match, nudges))
    assert not any("has all its stars" in text for text in nudges)


def test_no_step_doubles_its_commas(stars):
    words = stars[0].words(stars[0].kind._english)
    name = words.slots_for("block", [(0, 0)])["name"]
    assert name.endswith(",") and words("settles", name=name).endswith("one star.")


def test_tints_are_left_out_in_black_and_white(stars):
    coloured, grey = (to_svg(stars[0].board(), is_grey=is_grey) for is_grey in (False, True))
    assert coloured.count(b"<path") == grey.count(b"<path") + 8


def test_a_nudge_never_advises_a_wrong_value():
    one = REGISTRY.by_id(CHAINED)
    text = one.nudge(one.kind._english).text
    value, row, column = map(int, re.search(r"rule out (\d) in r(\d)c(\d)", text).groups())
    assert one.solution[row - 1][column - 1] != value and "try" not in text


def test_a_chain_is_told_in_order_and_each_link_has_its_reason():
    [step] = (step for step in pcg.solve(CHAINED).steps if step.rule == "chain")
    link = r" (In [^.]+ can take \d|Only one number [^.]+)\. That forces [^.]+\."
    order = rf"Suppose [^.]+\.({link})+ Then [^.]+ wrong\. That gives [^.]+\."
    assert re.fullmatch(order, step.text) and not step.reasons


def test_a_grid_for_working_out_has_no_clues(stars):
    assert b"<text" not in to_svg(REGISTRY.by_id(CHAINED).blank())
    assert len({to_svg(one.blank()) for one in stars}) == 1


def test_a_class_may_have_other_forms_of_one_puzzle_but_no_pupil_does(cli):
    Path("c.csv").write_text("\n".join(f"Pupil {n}" for n in range(30)))
    top = 'seed = 1\nworksheet = true\nclass_list = "c.csv"'
    Path("r.toml").write_text(f'{top}\n[[section]]\ntype = "sudoku:size=4"\npuzzles = "4 easy"')
    book = pcg.book("r.toml", jobs=1)
    assert len({puzzle.id for puzzle in book.puzzles}) == 120 and "another form" in book.notes[0]
    sheets = Counter((n // 4, REGISTRY.by_id(p.id).identity) for n, p in enumerate(book.puzzles))
    assert max(sheets.values()) == 1


def test_connected_refuses_edges():
    edges = [((0, 0), (0, 1)), ((0, 1), (0, 2))]
    with pytest.raises(pcg.InputError, match="takes cells"):
        pcg.Model(edges, (0, 1)).connected(edges, "area")
