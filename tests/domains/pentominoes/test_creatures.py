import random
from functools import partial
from itertools import combinations, product

import numpy as np
import oracle
import pytest
from by_hand import beside, holes_of, liveliness
from pdfs import texts

import pcg
from pcg._puzzles.forms.records import GRADES
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.loop import run
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.creatures.eyes import eyes_of
from pcg.domains._pentominoes.creatures.outlines import Outlines
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS


@pytest.fixture
def make(tmp_path):
    def made(name="b", **options):
        options = {"board": "creatures-6", "count": 4, "seed": 1} | options
        return pcg.booklet(tmp_path / f"{name}.pdf", **options)

    return made


def cells_of(grid):
    return oracle.cells(grid, oracle.ALL + ".")


def hints_in(puzzle):
    return len(set("".join(puzzle.grid)) - set(".#"))


def check_unlike(puzzles):
    for first, second in combinations([cells_of(puzzle.grid) for puzzle in puzzles], 2):
        for down, across in product(range(-5, 6), repeat=2):
            moved = {(r + down, c + across) for r, c in second}
            assert len(first ^ moved) >= len(first) / 5


def check_is_a_creature(grid, size):
    cells, width = cells_of(grid), len(grid[0])
    joined = {min(cells)}
    while grown := beside(joined) & cells:
        joined |= grown
    assert len(joined) == len(cells) == 5 * size and max(len(grid), width) <= min(11, size + 2)
    assert cells == {(r, width - 1 - c) for r, c in cells}
    left, right, *mouth = holes_of(grid)
    assert len(mouth) < 2 and len(left) == len(right) == 1
    assert set(eyes_of(sorted(cells))) in (left | right, set())


@pytest.mark.parametrize(("board", "size"), [("creatures", 12), ("Creatures 7", 7)])
def test_each_puzzle_is_a_creature_of_its_own_with_one_solution(make, board, size):
    book = make(board=board)
    assert [puzzle.difficulty for puzzle in book.puzzles] == list(GRADES)
    check_unlike(book.puzzles)
    for puzzle in book.puzzles:
        check_is_a_creature(puzzle.grid, size)
        assert eyes_of(sorted(cells_of(puzzle.grid))) and 1 <= hints_in(puzzle) <= 3
        assert oracle.solutions(puzzle.grid, puzzle.pieces) == [puzzle.solution]
    assert pcg.layout(book.manifest).puzzles == book.puzzles


@pytest.mark.parametrize("size", [5, 6, 9, 12])
def test_an_outline_is_typical_if_the_pieces_fill_it_and_its_quality_is_as_documented(size):
    domain = Outlines(size=size, grade="expert")
    population = run(domain, searcher_from("ucg"), budget=600, seed=size).population
    for member in random.Random(0).sample(list(population), 8):
        board = domain.board(member.genome)
        check_is_a_creature(board, size)
        assert len(tilings(Challenge(board)))
        assert member.quality == pytest.approx((liveliness(board, "expert") / 0.75) ** 3)


def test_a_small_outline_that_is_passed_over_has_no_tiling():
    domain = Outlines(size=6, grade="easy")
    genomes = [domain.space.sample(seed) for seed in range(400)]
    scores = domain.fitness().of_each(np.array(list(map(domain.space._pack, genomes))))
    boards = {domain.board(genomes[i]) for i in np.flatnonzero(scores[:, 0] == 0.6)}
    assert boards and not any(len(tilings(Challenge(board))) for board in boards)


def test_no_named_board_has_eyes():
    assert not any(eyes_of(sorted(cells_of(board))) for board in NAMED_BOARDS.values())


def test_a_series_repeats_no_creature_and_a_seed_repeats_on_any_workers(make):
    easy = partial(make, difficulty="easy", count=6)
    first = easy("first", jobs=1)
    assert easy(jobs=2).puzzles == first.puzzles != easy(seed=2).puzzles
    check_unlike(first.puzzles + easy(exclude=first.manifest).puzzles)


def test_the_searcher_budget_and_hints_are_the_users(make):
    book = make(searcher="mc", budget=2000, hints=2, difficulty="easy")
    assert book.evaluations <= 2000 and {hints_in(puzzle) for puzzle in book.puzzles} == {2}
    assert book.puzzles != make(budget=2000, hints=2, difficulty="easy").puzzles


def test_with_no_hints_a_creature_has_one_solution_and_its_mirror_image(make):
    for puzzle in make(hints=0, count=2, difficulty="easy,medium").puzzles:
        mirrored = [row[::-1] for row in puzzle.solution]
        assert sorted(oracle.solutions(puzzle.grid, puzzle.pieces)) == sorted(
            [puzzle.solution, mirrored]
        )


def test_grades_out_of_reach_give_way_to_others_with_a_note(make):
    book = make(hints=4, budget=4000)
    assert len(book.puzzles) == 4 and "lacks some grades" in book.notes[0]


def test_a_shortfall_says_what_was_found(make, tmp_path):
    with pytest.raises(pcg.PcgError, match=r"Found \d of the 9 .* 5 evaluations.* larger --budget"):
        make(count=9, budget=5)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "creatures-4"}, "from 5 to 12"),
        ({"board": "creatures-13"}, "from 5 to 12"),
        ({"board": "cretures"}, "for booklets creatures and ladder"),
        ({"hints": 6}, "hints"),
        ({"board": "creatures", "cell_size": "1in"}, "does not fit"),
    ],
)
def test_a_bad_request_gets_its_cause(make, options, message):
    with pytest.raises(pcg.InputError, match=message):
        make(**options)


def test_solve_says_that_creatures_are_many_boards():
    with pytest.raises(pcg.InputError, match="not one board"):
        pcg.solve("creatures")


@pytest.mark.parametrize(("worksheet", "page"), [(False, 1), (True, 0)])
def test_the_rules_say_that_eyes_are_holes_where_there_are_any(make, worksheet, page):
    assert "Eyes and dark" in texts(make(count=1, worksheet=worksheet).pdf)[page]
    assert "Eyes" not in texts(make("plain", board="5x6", worksheet=worksheet).pdf)[page]
