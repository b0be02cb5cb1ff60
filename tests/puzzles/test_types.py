"""The pencil types, against published puzzles, people's times and OR-Tools."""

import json
import re
from random import Random

import numpy as np
import pytest
from scipy.stats import spearmanr

import pcg
from pcg._base import registry
from pcg._puzzles.reading.type_registry import TypeRegistry
from pcg.grids import flat

TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]
GRADES = ["easy", "medium", "hard", "expert"]

pytestmark = pytest.mark.usefixtures("cli")


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def check_steps(solved):
    """Each step that names a cell must agree with the solution, and an edge with its two sides."""

    def value(item):
        if "cell" in item:
            return solved.solution[item["cell"][0] - 1][item["cell"][1] - 1]
        if "link" in item:
            (r, c), (s, _) = item["link"]
            return solved.solution[r - 1][c - 1] // (1 if r == s else 3) % 3
        (r, c), (s, _) = item["edge"]
        padded = np.pad(solved.solution, 1)
        return padded[r, c] ^ padded[r - (r == s), c - (r != s)]

    assert solved.steps
    for step in solved.steps:
        assert all(value(item) == item["value"] for item in step.placed), step.text
        assert all(value(item) not in item["values"] for item in step.struck), step.text
        assert not re.search(r"\{\D|None|  ", step.text)


@pytest.mark.parametrize("kind", [kind for kind in TYPES if kind != "futoshiki"])
@pytest.mark.slow_unless("killer|akari")
def test_published_puzzles_get_their_solutions(shared, kind):
    published = entries(path := shared / "pencil" / "published" / f"{kind}.jsonl")
    if kind == "fillomino":  # the sparse ones need hundreds of suppositions, which take minutes
        published = [p for p in published if sum(map(bool, flat(p["clues"]["givens"]))) > 35]
        published = sorted(published, key=lambda p: len(flat(p["solution"])))[:4]
    solved = pcg.solve(published if kind == "fillomino" else path)
    assert [(s.solutions, s.solution) for s in solved] == [(1, p["solution"]) for p in published]
    assert sum(one.rating is not None for one in solved) >= 0.9 * len(solved)
    hardest = max(solved, key=lambda one: one.rating or 0)
    check_steps(again := pcg.solve(hardest.id))
    assert again.clues == hardest.clues


@pytest.mark.slow
def test_the_rating_follows_people_and_tatham(shared):
    timed = entries(shared / "pencil" / "timed-sudoku.jsonl")
    assert spearmanr([s.rating for s in pcg.solve(timed)], [p["human"] for p in timed])[0] > 0.8
    graded = entries(shared / "pencil" / "tatham.jsonl")
    for kind in {entry["type"] for entry in graded}:
        own = [entry for entry in graded if entry["type"] == kind]
        ratings = [one.rating or np.inf for one in pcg.solve(own)]
        assert spearmanr(ratings, [entry["tatham"] for entry in own])[0] > 0.75


@pytest.mark.slow
@pytest.mark.parametrize("kind", TYPES)
def test_generated_puzzles_hold_against_or_tools_and_only_experts_suppose(kind):
    oracle = pytest.importorskip("pencil_oracle")
    spec = f"{kind}:size=7" if kind in ("fillomino", "nurikabe", "heyawake") else kind
    book = pcg.booklet(type=spec, count=8, seed=1, jobs=1, answers="none")
    assert not book.notes and len({json.dumps(p.solution) for p in book.puzzles}) > 6
    assert [p.difficulty for p in book.puzzles] == sorted(GRADES * 2, key=GRADES.index)
    for puzzle in book.puzzles:
        assert oracle.solutions(kind, puzzle.clues) == [puzzle.solution]
        solved = pcg.solve(puzzle.id)
        assert (solved.clues, solved.difficulty) == (puzzle.clues, puzzle.difficulty)
        check_steps(solved)
        chains = [step.text for step in solved.steps if step.level == 2]
        assert len(chains) <= 3 * (puzzle.difficulty == "expert")
        assert all(text.count("That forces") <= 8 for text in chains)


@pytest.mark.slow
@pytest.mark.parametrize("kind", TYPES)
def test_counts_agree_with_or_tools_on_any_clues_and_the_type_passes_its_check(kind):
    oracle = pytest.importorskip("pencil_oracle")
    size = {"calcudoku": 5, "samurai": 8, "fillomino": 5, "hidoku": 5}.get(kind, 6)
    made = registry.build("puzzle", f"{kind}:size={size}")
    rng = Random(2)
    for encoding in filter(None, (made.encoding(rng) for _ in range(8))):
        clues = encoding.clues([rng.randrange(size) for size in encoding.sizes])
        [solved] = pcg.solve([{"type": kind, "clues": clues}])
        assert solved.solutions == len(oracle.solutions(kind, solved.clues))
    assert [f.problem for f in pcg.check(f"{kind}:size={size}") if f.problem] == []


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffled_relabelled_sudoku_is_the_same_puzzle(seed):
    rng, kind = Random(seed), TypeRegistry()["sudoku"]

    def order():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    full = kind.encoding(rng)
    givens = full.clues([1, 1, 1, 0] * 10 + [1])["givens"]
    labels, rows, columns = [None, *rng.sample(range(1, 10), 9)], order(), order()
    disguised = [[labels[givens[r][c] or 0] for r in rows] for c in columns]
    other = full.clues([1, 1, 0, 1] * 10 + [1])["givens"]
    first, second, third = (kind._examine({"givens": g}) for g in (givens, disguised, other))
    assert first.identity != third.identity
    assert first.solutions == 2 or (first.identity, first.rating) == (
        second.identity,
        pytest.approx(second.rating),
    )


@pytest.mark.slow
def test_a_book_holds_no_puzzle_twice_in_any_guise():
    """A Futoshiki may be turned, mirrored, or have its digits and signs reversed."""

    def guises(clues):
        givens = np.array([[v or 0 for v in row] for row in clues["givens"]])
        grid = np.zeros((7, 7), int)
        grid[::2, ::2] = givens
        arrows = {((r + s - 2, c + d - 2), (2 * r - 2, 2 * c - 2)) for r, c, s, d in clues["less"]}
        for is_reversed in (False, True):
            for image in (
                i for k in range(4) for i in (np.rot90(places, k), np.rot90(places.T, k))
            ):
                digits = np.where(grid > 0, 5 - grid, 0) if is_reversed else grid
                ends = (
                    (at, (2 * at[0] - r, 2 * at[1] - c) if is_reversed else (r, c))
                    for at, (r, c) in arrows
                )
                moved = sorted((image[at], image[end]) for at, end in ends)
                yield (
                    tuple(moved),
                    tuple(sorted((image[r, c], digits[r, c]) for r, c in np.argwhere(grid))),
                )

    places = np.arange(49).reshape(7, 7)
    book = pcg.booklet(type="futoshiki:size=4", count=150, seed=1)
    assert len({min(guises(puzzle.clues)) for puzzle in book.puzzles}) == 150


def test_the_address_of_skyscrapers_ends_with_any_givens():
    kind, blanks = registry.build("puzzle", "skyscrapers"), [None] * 4
    clues = {"top": [4, None, None, 1], "bottom": blanks, "left": blanks, "right": blanks}
    assert kind.address(clues | {"givens": [blanks] * 4}).endswith("skyscrapers/4/4/4h1r")
    assert kind.address(clues | {"givens": [[1, *blanks[1:]], *[blanks] * 3]}).endswith("4h1r1u")
