"""Checking and mending other people's puzzles, against OR-Tools."""

import re
from copy import deepcopy
from functools import cache
from random import Random

import numpy as np
import pytest

import pcg
from pcg._base import registry
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.adapters.searcher import searcher_from
from pcg.grids import entries

TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]


@cache
def made(spec):
    kind = registry.build("puzzle", spec)
    aim, searcher = aim_at(kind, "medium"), searcher_from(SEARCHER)
    found = find_puzzle(kind, aim, searcher, 30_000, Random(1), Effort())
    return kind._examine(found.draft.encoding.clues(found.genes)).clues


def sudoku(givens):
    return {"type": "sudoku", "clues": {"givens": givens}}


def with_only(givens, cells):
    return [
        [n if (r, c) in cells else None for c, n in enumerate(row)] for r, row in enumerate(givens)
    ]


def cells_named(names):
    return {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", " ".join(names))}


def count(puzzle):
    return pcg.solve([puzzle])[0].solutions


def test_the_spare_clues_are_those_that_can_each_go():
    givens = made("sudoku:size=6,clues=20")["givens"]
    cells = {cell for cell, _ in entries(givens)}
    spare = {cell for cell in cells if count(sudoku(with_only(givens, cells - {cell}))) == 1}
    assert spare and cells_named(pcg.solve(sudoku(givens)).unneeded) == spare


@pytest.mark.parametrize("seed", range(4))
def test_a_clash_has_no_solution_and_no_clue_to_spare(seed):
    rng, givens = Random(seed), deepcopy(made("sudoku:size=6")["givens"])
    solution = pcg.solve(sudoku(givens)).solution
    r, c = rng.choice([(r, c) for r in range(6) for c in range(6) if not givens[r][c]])
    givens[r][c] = solution[r][c] % 6 + 1
    clash = cells_named(pcg.solve(sudoku(givens)).clash)
    assert (r, c) in clash and not count(sudoku(with_only(givens, clash)))
    assert all(count(sudoku(with_only(givens, clash - {cell}))) for cell in clash)


def test_two_solutions_are_shown_with_just_the_cells_in_doubt(cli):
    rows = ["..34", "3412", "..43", "4321"]
    solved = pcg.solve(rows, type="sudoku", repair=True)
    assert solved.in_doubt == [[1, 1], [1, 2], [3, 1], [3, 2]]
    assert np.not_equal(solved.solution, solved.other_solution).sum() == 4
    assert all(re.fullmatch(r"Add \d at r\dc\d\.", one["text"]) for one in solved.repairs[:1])
    said = cli("solve", "".join(rows), "--repair").stdout
    assert "In doubt: r1c1, r1c2, r3c1, r3c2." in said and "Then it is easy." in said
    assert "needs no repair" in cli("solve", solved.repairs[0]["id"], "--repair").stdout


def test_a_repair_keeps_the_symmetry():
    givens = made("sudoku:symmetry=half-turn")["givens"]
    cells = {cell for cell, _ in entries(givens)}
    fewer = (sudoku(with_only(givens, cells - {(r, c), (8 - r, 8 - c)})) for r, c in sorted(cells))
    repairs = pcg.solve(next(one for one in fewer if count(one) > 1), repair=True).repairs
    shapes = [np.not_equal(one["clues"]["givens"], None) for one in repairs]
    assert any((shape == np.flip(shape)).all() and shape.sum() <= len(cells) for shape in shapes)
    assert [shape.sum() for shape in shapes] == sorted(shape.sum() for shape in shapes)


def test_a_nonogram_with_two_solutions_has_a_cell_changed():
    clues = {"rows": [[1], [1], [], [3]], "columns": [[1, 1], [1, 1], [1]]}
    repairs = pcg.solve({"type": "nonogram", "clues": clues}, repair=True).repairs
    assert repairs and all(pcg.solve(one["id"]).solutions == 1 for one in repairs)


def slips(kind, clues, rng):
    """Copies in each of which one number is wrong, or one cell is in the wrong region."""
    fields = registry.build("puzzle", kind).fields
    for _ in range(3000):
        new, field = deepcopy(clues), rng.choice([*fields])
        if isinstance(items := new[field], list) and items:
            items = rng.choice(items) if isinstance(items[0], list) else items
            is_free = fields[field] != "regions" or "totals" not in fields
            if items and is_free and isinstance(items[at := rng.randrange(len(items))], int):
                is_flag = field in ("walls", "open", "trees", "less")
                other = items[at - bool(at)] if field == "regions" else max(1, items[at] - 1)
                items[at] = items[at] if is_flag else other if kind != "binary" else 1 - items[at]
                yield {"type": kind, "clues": new}


@pytest.mark.slow
@pytest.mark.parametrize("kind", TYPES)
def test_every_repair_of_a_slip_has_one_solution_and_its_grade(kind):
    oracle = pytest.importorskip("pencil_oracle")
    size = {"samurai": 8, "sudoku": 9}.get(kind, 6)
    repairs = []
    for puzzle in slips(kind, made(f"{kind}:size={size}"), Random(0)):
        try:
            if count(puzzle) != 1 and (repairs := pcg.solve(puzzle, repair=True).repairs):
                break
        except pcg.InputError:
            continue
    assert repairs
    for one in repairs[:2]:
        assert len(oracle.solutions(kind, one["clues"])) == 1
        assert pcg.solve(one["id"]).difficulty == one["difficulty"]
