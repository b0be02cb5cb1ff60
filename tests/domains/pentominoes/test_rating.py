"""Holds the rating to its naive form, and books and manifests to the rating."""

import json
import shutil

import oracle
import pytest
from by_hand import Person, grade_of
from places import STORED
from samples import random_challenge

import pcg

RELEASED = STORED.parent / "release" / "be5d275" / "files" / "book.json"
X_INTO_U = "P1-6X10-CF0J3406BHR"


@pytest.mark.parametrize("board", ["5x6", "5x8", "8x8-holes"])
def test_the_rating_and_its_grade_are_as_documented(tmp_path, board):
    hints = {"5x6": None, "5x8": 3, "8x8-holes": 6}[board]
    for puzzle in pcg.booklet(
        tmp_path / "b.pdf", board=board, count=6, hints=hints, seed=5
    ).puzzles:
        naive = Person(puzzle.grid, puzzle.pieces).rating(puzzle.solution)
        assert puzzle.rating == pytest.approx(naive, abs=0.00501)
        assert puzzle.difficulty == grade_of(puzzle.rating, len(puzzle.pieces))


def test_a_book_climbs_by_rating_which_solve_gives_too(book):
    ratings = [entry["rating"] for entry in json.loads(book.manifest.read_text())["puzzles"]]
    assert ratings == sorted(ratings) == [pcg.solve(puzzle.id).rating for puzzle in book.puzzles]


def test_a_puzzle_that_the_x_in_the_u_gives_away_is_not_hard():
    solved = pcg.solve(X_INTO_U)
    assert Person(solved.grid).grade() == "hard" and solved.difficulty == "easy"
    assert solved.rating == pytest.approx(Person(solved.grid).rating(solved.solution), abs=0.00501)


def test_only_a_puzzle_with_one_solution_has_a_rating():
    grids = [random_challenge(seed, 5, "6x10").grid for seed in range(12)]
    rated = {
        (len(oracle.solutions(grid)) == 1, pcg.solve(grid).rating is not None) for grid in grids
    }
    assert rated == {(True, True), (False, False)}


def test_an_old_manifest_keeps_its_grades_however_often_it_is_laid_out(tmp_path):
    manifest = shutil.copy(RELEASED, tmp_path)
    printed = [entry["difficulty"] for entry in json.loads(RELEASED.read_text())["puzzles"]]
    for _ in range(2):
        again = pcg.layout(manifest)
        assert [puzzle.difficulty for puzzle in again.puzzles] == printed and not again.notes
    assert [pcg.solve(puzzle.id).difficulty for puzzle in again.puzzles] != printed


@pytest.mark.parametrize(
    "entry", [{}, {"difficulty": "expert"}, {"difficulty": "hard", "rating": 3}]
)
def test_any_other_entry_is_graded_by_its_rating(tmp_path, entry):
    (tmp_path / "m.json").write_text(
        json.dumps({"format": 1, "puzzles": [entry | {"id": X_INTO_U}]})
    )
    [puzzle] = pcg.layout(tmp_path / "m.json").puzzles
    assert (puzzle.difficulty, puzzle.rating) == ("easy", pcg.solve(X_INTO_U).rating)
