"""The type that the guide builds, held against OR-Tools."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

import pcg

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/guides/adding-a-puzzle-type.md").read_text("utf-8")
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", PAGE)


@pytest.fixture
def mosaic(tmp_path):
    (tmp_path / "mosaic.py").write_text("\n".join(BLOCKS), "utf-8")
    return f"{tmp_path / 'mosaic.py'}::Mosaic"


def solutions(numbers):
    """Up to two shadings that fit the numbers."""
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    rows, columns = range(len(numbers)), range(len(numbers[0]))
    model, solver, found = cp_model.CpModel(), cp_model.CpSolver(), []
    solver.parameters.num_workers = 1
    shaded = {cell: model.new_bool_var("") for cell in product(rows, columns)}
    for r, c in shaded:
        if numbers[r][c] is not None:
            block = product((r - 1, r, r + 1), (c - 1, c, c + 1))
            model.add(sum(shaded.get(cell, 0) for cell in block) == numbers[r][c])
    while len(found) < 2 and solver.solve(model) == cp_model.OPTIMAL:
        found.append([[solver.value(shaded[r, c]) for c in columns] for r in rows])
        model.add_bool_or([~cell if solver.value(cell) else cell for cell in shaded.values()])
    return found


def test_the_oracle_tells_none_from_one_and_from_several():
    assert solutions([[0, 1]]) == []
    assert solutions([[2, None]]) == [[[1, 1]]]
    assert len(solutions([[1, None]])) == 2


def test_the_type_passes_its_checks(mosaic):
    assert {finding.problem for finding in pcg.check(mosaic)} == {None}


@pytest.mark.parametrize(("options", "shape"), [("", (8, 8)), (":size=7x9", (7, 9))])
def test_each_printed_puzzle_has_its_solution_and_no_other(mosaic, tmp_path, options, shape):
    pcg.booklet(tmp_path / "book.pdf", type=mosaic + options, count=8, seed=1, jobs=1)
    puzzles = json.loads((tmp_path / "book.json").read_text("utf-8"))["puzzles"]
    assert len(puzzles) == 8
    assert {puzzle["difficulty"] for puzzle in puzzles} == {"easy", "medium", "hard", "expert"}
    for puzzle in puzzles:
        numbers = puzzle["clues"]["numbers"]
        assert (len(numbers), len(numbers[0])) == shape
        assert solutions(numbers) == [puzzle["solution"]]


def test_the_notebook_has_the_code_of_the_guide():
    notebook = json.loads((ROOT / "notebooks/5-your-own-puzzle-type.ipynb").read_text("utf-8"))
    code = "\n".join("".join(cell["source"]) for cell in notebook["cells"])
    whole = "\n".join(BLOCKS)
    assert whole[whole.index("def blocks") :].strip() in code
