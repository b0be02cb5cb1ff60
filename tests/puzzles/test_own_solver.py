"""A type that has a solver of its own, and no model."""

from functools import cache
from typing import ClassVar

import pytest
from pdfs import texts

import pcg

pytestmark = pytest.mark.usefixtures("cli")


def beside(cell, size):
    r, c = cell
    near = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return {(s, d) for s, d in near if 0 <= s < size and 0 <= d < size}


@cache
def trails(size):
    """Every numbering of the cells in which each number is beside the next."""
    paths = [[(r, c)] for r in range(size) for c in range(size)]
    for _ in range(size * size - 1):
        paths = [[*p, cell] for p in paths for cell in sorted(beside(p[-1], size)) if cell not in p]
    return [{cell: number for number, cell in enumerate(path, 1)} for path in paths]


def givens_of(clues):
    return {(r, c): n for r, row in enumerate(clues["givens"]) for c, n in enumerate(row) if n}


class Trail(pcg.PuzzleType):
    fields: ClassVar = {"givens": "grid"}
    sizes, usual_size = (4,), 4
    phrases = """
        title = Trails
        rule-1 = Number the cells so that each number is beside the next.
        next = the cells beside {cell}
        next-step = Only one of {name} can take {number}.
    """

    def solutions(self, clues):
        givens = givens_of(clues).items()
        return (trail for trail in trails(len(clues["givens"])) if givens <= trail.items())

    def steps(self, clues):
        size, known = len(clues["givens"]), {n: cell for cell, n in givens_of(clues).items()}
        while True:
            for n in sorted(set(range(1, size * size + 1)) - known.keys()):
                ends = [known[m] for m in (n - 1, n + 1) if m in known]
                places = [beside(end, size) - set(known.values()) for end in ends]
                if places and len(only := set.intersection(*places)) == 1:
                    known[n] = only.pop()
                    yield ("next", n, ends[0]), {known[n]: n}, 3 / len(ends)
                    break
            else:
                return

    def encoding(self, rng):
        trail, side = rng.choice(trails(self.rows)), range(self.rows)
        givens = [[trail[r, c] for c in side] for r in side]
        return pcg.Hiding({"givens": givens}, {"givens": 1}, symmetric=False)


def test_its_book_is_unique_graded_and_explained():
    assert len(trails(4)) == 552  # OEIS A096969
    book = pcg.booklet(type=Trail, count=8, seed=1, nudges=True)
    assert len({puzzle.difficulty for puzzle in book.puzzles}) > 2
    assert [p.rating for p in book.puzzles] == sorted(p.rating for p in book.puzzles)
    for puzzle in book.puzzles:
        [trail] = [t for t in trails(4) if givens_of(puzzle.clues).items() <= t.items()]
        assert givens_of({"givens": puzzle.solution}) == trail
        solved = pcg.solve(puzzle.id, type=Trail)
        assert len(solved.steps) == 16 - len(givens_of(puzzle.clues))
        assert solved.steps[0].text.startswith("Only one of the cells beside r")
    assert "Only one of the cells beside" in texts(book.pdf)[1]
    assert pcg.layout(book.manifest, "again.pdf", type=Trail).puzzles == book.puzzles
    assert not [finding for finding in pcg.check(Trail) if finding.problem]


def test_open_and_impossible_clues_are_counted():
    def solved(*row):
        givens = [list(row), *[[None] * 4] * 3]
        return pcg.solve({"type": "trail", "clues": {"givens": givens}}, type=Trail)

    assert (solved(1, None, None, None).solutions, solved(1, 3, None, None).solutions) == (2, 0)


def test_a_step_that_guesses_is_refused():
    class Guess(Trail):
        def steps(self, clues):
            for solution in self.solutions(clues):
                yield from [("next", solution, 1)] * (solution != givens_of(clues))
                return

    with pytest.raises(pcg.PcgError, match="does not hold in every solution"):
        pcg.booklet(type=Guess, count=1, seed=1)
