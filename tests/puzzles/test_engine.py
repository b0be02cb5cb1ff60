"""Random small models, against trying every assignment."""

from itertools import combinations, product
from random import Random

import pytest

import pcg
from pcg._puzzles.engine.deduction import deduce, solutions_of

CELLS = list(product(range(2), range(4)))


def is_joined(cells):
    reached = set(sorted(cells)[:1])
    for _ in cells:
        reached |= {(r, c) for r, c in cells for s, d in reached if abs(r - s) + abs(c - d) == 1}
    return reached == set(cells)


def add_any(model, rng):
    """Add a constraint, and return a plain test of it."""
    cells, total = rng.sample(CELLS, rng.randint(2, 4)), rng.randint(0, 4)
    rows = {tuple(rng.choices(range(3), k=len(cells))) for _ in range(9)}
    totals, halves = {total // 2, rng.randint(0, 3)}, (CELLS[:4], CELLS[4:])
    rising = pcg.Automaton(range(3), 0, lambda last, v: v if v >= last else None, bool)
    name, arguments, options, test = rng.choice(
        [
            ("all_different", (cells,), {}, lambda v: len(set(v)) == len(v)),
            ("all_different", (cells,), {}, lambda v: len(set(v)) == len(v)),
            ("count", (cells, totals), {"value": 2}, lambda v: v.count(2) in totals),
            ("count", (cells, total // 2), {}, lambda v: v.count(1) == total // 2),
            ("sum", (cells, total), {}, lambda v: sum(v) == total),
            ("sum", (cells, 3), {"distinct": True}, lambda v: sum(v) == 3 and len({*v}) == len(v)),
            ("table", (cells, rows), {}, lambda v: tuple(v) in rows),
            ("automaton", (cells, rising), {}, lambda v: v == sorted(v) and v[-1] > 0),
            ("differing_lines", (halves,), {}, None),
            ("connected", (CELLS,), {}, None),
        ]
    )
    getattr(model, name)(*arguments, name, effort=rng.choice([0, 1, 5]), **options)
    if name == "connected":
        return lambda values: is_joined([cell for cell in CELLS if values[cell] == 1])
    if name == "differing_lines":
        return lambda values: len({tuple(map(values.get, half)) for half in halves}) == 2
    return lambda values: test([values[cell] for cell in cells])


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_counting_is_right_and_deduction_loses_no_solution(seed):
    rng, counts = Random(seed), set()
    for _ in range(60):
        model, givens = (
            pcg.Model(CELLS, range(3)),
            {c: rng.randrange(3) for c in rng.sample(CELLS, 2)},
        )
        tests = [add_any(model, rng) for _ in range(rng.randint(2, 5))]
        for cell, value in givens.items():
            model.give(cell, value)
        options = ([givens[cell]] if cell in givens else range(3) for cell in CELLS)
        every = (dict(zip(CELLS, values, strict=True)) for values in product(*options))
        right = [values for values in every if all(test(values) for test in tests)]
        count, first = solutions_of(engine := model._engine())
        assert count == min(2, len(right)) and (not count or model._decided(first) in right)
        result = deduce(engine)
        assert result.rating is None or count == 1
        for values in right:
            assert not result.is_broken
            assert all(d >> values[cell] & 1 for cell, d in zip(CELLS, engine.domains, strict=True))
        counts.add(count)
    assert counts >= {0, 2}


def test_a_grid_of_two_by_three_has_forty_loops():
    """The published count of cycles in a grid of 3 by 4 points."""
    points = list(product(range(3), range(4)))
    edges = [(a, b) for a, b in combinations(points, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    model = pcg.Model(edges, (0, 1))
    model.loop(edges, "loop")
    rng = Random(0)
    assert len({tuple(model.random_solution(rng).values()) for _ in range(1500)}) == 40
