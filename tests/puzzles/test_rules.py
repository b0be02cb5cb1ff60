"""A user's type that is a list of rules, with its own patterns, helpers and graphs."""

from itertools import product
from random import Random

import pytest
from pdfs import texts

import pcg

pytestmark = pytest.mark.usefixtures("cli")


def near(cell, board):
    r, c = cell
    return [b for b in product((r - 1, r, r + 1), (c - 1, c, c + 1)) if b in board.cells]


class Shading(pcg.Rule):
    phrases = """
        rule-shade = Shade some of the cells.
        holds-0 = no shading in {cells}
        holds-1 = shading in {cells}
    """

    def frame(self, model, board):
        model.add(board.cells, (0, 1))

    def draw(self, clues, sketch):
        sketch.grid()


class Counts(pcg.Rule):
    fields = {"numbers": "grid"}
    phrases = """
        rule-count = A number counts the shaded cells in its block of nine.
        number = the {number} at {cell}
    """
    techniques = [
        pcg.Technique("Count", "one-rule"),
        pcg.Pattern("Three more", "The 5 at {cell} has three more.", "O . . X / O 5 2 X / O . . X"),
        pcg.Technique("Difference", "relay 2"),
    ]

    def constrain(self, model, board, clues):
        for r, c in board.cells:
            if (number := clues["numbers"][r][c]) is not None:
                name = "number", number, (r, c)
                model.count(near((r, c), board), number, name, clue=("numbers", r, c))

    def genes(self, board, solution, rng):
        numbers = {cell: sum(map(solution.get, near(cell, board))) for cell in board.cells}
        return pcg.Hiding({"numbers": board.grid(numbers)}, {"numbers": 1}, symmetric=False)

    def draw(self, clues, sketch):
        for r, c in sketch.cells:
            sketch.write((r, c), clues["numbers"][r][c])


class Mosaic(pcg.PuzzleType, rules=[Shading(), Counts()]):
    sizes, usual_size, blank = (6,), 6, 0
    phrases = "title = Mosaic"


def test_its_pattern_is_turned_found_and_taught():
    numbers = [[None] * 6 for _ in range(6)]
    numbers[3][2], numbers[2][2] = 5, 2
    [step] = pcg.solve({"clues": {"numbers": numbers}}, type=Mosaic).steps
    assert step.text.startswith("Three more: The 5 at r4c3 has three more.")
    found = {(*item["cell"], item["value"]) for item in step.placed}
    assert found == {(row, c, value) for row, value in [(5, 1), (2, 0)] for c in (2, 3, 4)}
    book = pcg.booklet(type=Mosaic(needs="three-more"), count=2, seed=1)
    assert all(list(puzzle.techniques) == ["count", "three-more"] for puzzle in book.puzzles)
    front = " ".join(" ".join(texts(book.pdf)[1:3]).split())
    assert "Three more: The 5 at" in front and "Difference" not in front


def test_a_check_passes_a_true_pattern_and_names_a_false_one():
    class Hasty(Mosaic):
        techniques = [pcg.Pattern("Hasty", "A guess.", "4 O", effort=1)]

    assert not [finding for finding in pcg.check(Mosaic) if finding.problem]
    assert any("Hasty rules out a solution" in (f.problem or "") for f in pcg.check(Hasty))


class Tents(pcg.PuzzleType):
    """Each tree's choice of a tent is a helper."""

    fields, blank, phrases = {"trees": "full grid"}, 0, "title = Tents\ntree = the tree at {cell}"
    cuts, encoding = {4: (1, 2, 3, 99)}, lambda self, rng: None

    def model(self, clues):
        [row] = clues["trees"]
        cells, trees = ([(0, c) for c, t in enumerate(row) if t == kind] for kind in (0, 1))
        model = pcg.Model(cells, (0, 1))
        ways = {("tree", t): [w for w in (0, 2) if (0, t[1] + w - 1) in cells] for t in trees}
        model.add(ways, hidden=True)
        for _, c in cells:
            own = {(0, c): 0} | {("tree", (0, c + 1 - w)): w for w in (0, 2)}
            own = {v: value for v, value in own.items() if v == (0, c) or v in ways}
            model.count(own, 1, "constraint", value=own)
        return model


def test_a_helper_is_in_no_solution_step_or_count():
    solved = pcg.solve({"clues": {"trees": [[1, 0, 1, 0, 0]]}}, type=Tents)
    assert (solved.solutions, solved.solution) == (1, [[0, 1, 0, 1, 0]])
    assert any("fewer ways for the tree at r1c3" in step.text for step in solved.steps)
    assert sorted(item["cell"][1] for step in solved.steps for item in step.placed) == [2, 4, 5]


class Ring(pcg.PuzzleType):
    """A loop through the centres of all the cells."""

    fields, blank, phrases = {"cells": "grid"}, 0, "title = Ring\nloop = the loop"
    cuts, encoding = {4: (1, 2, 3, 99)}, lambda self, rng: None

    def model(self, clues):
        centres = [(r + 0.5, c + 0.5) for r, c in product(*map(range, self.shape(clues)))]
        links = [((r, c), b) for r, c in centres for b in ((r, c + 1), (r + 1, c)) if b in centres]
        (model := pcg.Model(links, (0, 1))).loop(links, "loop")
        for centre in centres:
            model.count([link for link in links if centre in link], 2, "constraint")
        return model


def test_a_loop_through_centres_is_told_by_its_cells():
    solved = pcg.solve({"clues": {"cells": [[None] * 3] * 2}}, type=Ring)
    assert solved.solutions == 1 and "between r1c1 and r1c2" in solved.steps[0].text
    assert {"link": [[1, 2], [2, 2]], "value": 0} in [i for s in solved.steps for i in s.placed]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pcg.Pattern("P", "Why.", "3 O / 1"), "equal rows"),
        (lambda: pcg.Pattern("P", "Why.", "3 ?"), "has '\\?'"),
        (lambda: pcg.Pattern("P", "Why.", "3 x"), "needs an X or an O"),
        (lambda: pcg.Pattern("P", "3 O"), "a sentence, and then its pictures"),
        (lambda: pcg.Technique("T"), "a title and traits"),
        (lambda: pcg.Technique("T", "overlap", effort=0), "above 0"),
        (lambda: pcg.Technique("T", "overlpa").check(), "Did you mean 'overlap'"),
        (lambda: pcg.Technique("T", "counting row").check(), "a size from 1 to 8"),
    ],
)
def test_a_faulty_technique_is_refused(make, message):
    with pytest.raises(pcg.InputError, match=message):
        make()


def test_any_picture_is_read_or_refused():
    rng, read = Random(0), 0
    for _ in range(3000):
        picture = "".join(
            rng.choices("13xoXO.+ /\n?é", [3] * 8 + [2, 2, 1, 0.1, 0.1], k=rng.randrange(9))
        )
        try:
            forms = pcg.Pattern("P", "Why.", picture).forms
        except pcg.InputError:
            continue
        read += 1
        assert len(forms) in (1, 2, 4, 8) and len(set(map(len, forms))) == 1
    assert read > 100
