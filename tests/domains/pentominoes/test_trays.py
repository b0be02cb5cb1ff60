"""The ladder of empty trays."""

from itertools import combinations

import oracle
import pytest
from pdfs import boards_on, marks_by_page, texts

import pcg


@pytest.fixture
def make(tmp_path):
    return lambda name="b", **options: pcg.booklet(
        tmp_path / f"{name}.pdf", **{"board": "ladder", "seed": 1} | options
    )


def test_trays_grow_by_a_piece_and_have_one_solution_but_for_mirror_images(make):
    book = make(count=8)
    assert [len(puzzle.pieces) for puzzle in book.puzzles] == [3, 3, 4, 4, 5, 5, 6, 6]
    for puzzle in book.puzzles:
        assert puzzle.grid == ["....."] * len(puzzle.pieces)
        every = oracle.solutions(puzzle.grid, puzzle.pieces)
        assert puzzle.solution in every and len(set(map(oracle.up_to_symmetry, every))) == 1
        solved = pcg.solve(puzzle.id)
        assert solved.solutions == len(every)
        assert (solved.difficulty, solved.rating) == (puzzle.difficulty, puzzle.rating)
        placed = {
            (r - 1, c - 1): move["piece"]
            for step in solved.steps
            for move in step.placed
            for r, c in move["cells"]
        }
        assert [step.rule for step in solved.steps].index("opening") == 0
        assert "".join(placed[cell] for cell in sorted(placed)) == "".join(puzzle.solution)
    assert pcg.layout(book.manifest, nudges=True).puzzles == book.puzzles and not book.notes


def test_the_smallest_tray_offers_every_set_that_fills_it_once(make):
    ways = {
        p: oracle.solutions(["....."] * 3, p) for p in map("".join, combinations(oracle.ALL, 3))
    }
    once = [pieces for pieces in ways if len(set(map(oracle.up_to_symmetry, ways[pieces]))) == 1]
    assert sorted(p.pieces for p in make(board="ladder-3", count=len(once)).puzzles) == once
    with pytest.raises(pcg.PcgError, match=rf"Found {len(once)} of .* --board ladder-8"):
        make(board="ladder-3", count=len(once) + 1)


def test_a_later_volume_repeats_none_and_says_which_rung_is_gone(make):
    first = make("first", board="ladder-3", count=7)
    second = make(board="ladder-4", count=3, exclude=first.manifest)
    assert {len(puzzle.pieces) for puzzle in second.puzzles} == {4}
    assert "no such puzzle left with 3 pieces" in second.notes[0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_trays_print_at_the_size_of_real_pieces(make, paper):
    book = make(count=4, cell_size="1in", paper=paper, answers="none")
    cells = [cell for page in marks_by_page(book.pdf)[3:] for _, cell in boards_on(page)]
    assert cells == pytest.approx([72] * 4)
    assert "reasoning alone" not in texts(book.pdf)[1]


def test_an_empty_board_with_unlike_solutions_is_still_no_puzzle():
    solved = pcg.solve("5x4", pieces="LPWY")
    assert len(set(map(oracle.up_to_symmetry, oracle.solutions(solved.grid, "LPWY")))) > 1
    assert (solved.difficulty, solved.rating, solved.steps) == (None, None, [])


@pytest.mark.parametrize(
    ("options", "message"), [({"hints": 1}, "are empty"), ({"board": "ladder-2"}, "from 3 to 8")]
)
def test_a_bad_request_gets_its_cause(make, options, message):
    with pytest.raises(pcg.InputError, match=message):
        make(count=3, **options)
