"""Random small models, against trying every assignment."""

from itertools import combinations, product
from operator import contains
from random import Random

import pytest

import pcg
from pcg._puzzles.engine.deduction import deduce, is_solved, solutions_of
from pcg._puzzles.engine.ladder import FINDERS, ladder_for
from pcg._puzzles.forms.techniques import ladder_of

CELLS = list(product(range(2), range(4)))


EVERY = [pcg.Technique(name, name) for name in FINDERS if name not in ("pattern", "chain")]
LADDER = ladder_for(tuple(ladder_of(EVERY, with_general=True)))
GRID = [(a, b) for a, b in combinations(CELLS, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def part_of(node, nodes, links):
    reached = {node}
    for _ in nodes:
        reached |= {
            b for link in links for a, b in (link, link[::-1]) if a in reached and b in nodes
        }
    return reached


def is_joined(nodes, links=GRID):
    return not nodes or part_of(nodes[0], nodes, links) == set(nodes)


def add_graph(model, rng):
    """Add a constraint on a random graph, one of whose nodes may be no variable."""
    if rng.random() < 0.5:
        links = rng.sample(list(combinations([*CELLS, "hub"], 2)), 12)
        hub = ["hub"] * any("hub" in link for link in links)
        model.connected(CELLS, "area", value=(1, 2), links=links)
        return lambda values: is_joined([c for c in CELLS if values[c]] + hub, links)
    sizes = rng.choice([None, {1: 3}, {0: 2, 2: 2}])
    model.areas(CELLS, "areas", sizes=sizes)

    def fits(cell, values):
        size = values[cell] if sizes is None else sizes.get(values[cell], 0)
        return size in (
            0,
            len(part_of(cell, [c for c in CELLS if values[c] == values[cell]], GRID)),
        )

    return lambda values: all(fits(cell, values) for cell in CELLS)


def add_any(model, rng):
    """Add a constraint, and return a plain test of it."""
    cells, total = rng.sample(CELLS, rng.randint(2, 4)), rng.randint(0, 4)
    rows = {tuple(rng.choices(range(3), k=len(cells))) for _ in range(9)}
    totals, halves = {total // 2, rng.randint(0, 3)}, (CELLS[:4], CELLS[4:])
    rising = pcg.Automaton(range(3), 0, lambda last, v: v if v >= last else None, bool)
    own = {cell: rng.sample(range(3), 2) for cell in cells}
    if rng.random() < 0.15:
        return add_graph(model, rng)
    name, arguments, options, test = rng.choice(
        [
            ("all_different", (cells,), {}, lambda v: len(set(v)) == len(v)),
            ("all_different", (cells,), {}, lambda v: len(set(v)) == len(v)),
            ("count", (cells, totals), {"value": 2}, lambda v: v.count(2) in totals),
            ("count", (cells, total // 2), {}, lambda v: v.count(1) == total // 2),
            (
                "count",
                (cells, 1),
                {"value": own},
                lambda v: sum(map(contains, own.values(), v)) == 1,
            ),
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
        helpers, model = rng.sample(CELLS, rng.choice([0, 0, 2])), pcg.Model()
        own = {cell: rng.choice([range(3)] * 5 + [(0, 2), (1, 2)]) for cell in CELLS}
        for cell in CELLS:
            model.add([cell], own[cell], hidden=cell in helpers)
        givens = {cell: rng.choice(own[cell]) for cell in rng.sample(CELLS, 2)}
        tests = [add_any(model, rng) for _ in range(rng.randint(2, 5))]
        for cell, value in givens.items():
            model.give(cell, value)
        options = ([givens[cell]] if cell in givens else own[cell] for cell in CELLS)
        every = (dict(zip(CELLS, values, strict=True)) for values in product(*options))
        right = [values for values in every if all(test(values) for test in tests)]
        shown = {tuple((c, v) for c, v in values.items() if c not in helpers) for values in right}
        count, first = solutions_of(engine := model._engine(LADDER))
        assert count == min(2, len(shown))
        assert not count or tuple(model._decided(first).items()) in shown
        deduce(engine)
        assert count == 1 or helpers or not is_solved(engine)
        for values in right:
            assert engine.failed < 0
            assert all(engine.domains[n] >> values[cell] & 1 for n, cell in enumerate(CELLS))
        counts.add(count)
    assert counts >= {0, 2}


@pytest.mark.parametrize("offset", [0, 0.5])
def test_a_grid_of_two_by_three_has_forty_loops(offset):
    """The published count of cycles in a grid of 3 by 4 points, be they corners or centres."""
    points = [(r + offset, c + offset) for r, c in product(range(3), range(4))]
    edges = [(a, b) for a, b in combinations(points, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    model = pcg.Model(edges, (0, 1))
    model.loop(edges, "loop")
    rng = Random(0)
    assert len({tuple(model.random_solution(rng).values()) for _ in range(1500)}) == 40


def test_a_loop_may_go_round_a_hole():
    points = [point for point in product(range(3), repeat=2) if point != (1, 1)]
    edges = [(a, b) for a, b in combinations(points, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    model = pcg.Model(edges, (0, 1))
    model.loop(edges, "loop")
    deduce(engine := model._engine(LADDER))
    assert is_solved(engine) and set(model._decided(engine.domains).values()) == {1}


def test_a_patched_engine_solves_as_a_new_one_does():
    def cage(model, cells, total):
        built.append(cells)
        model.sum(cells, total, "cage")

    empty, rng, engine, built, asked = pcg.Model(CELLS, range(3)), Random(1), None, [], set()
    for _ in range(200):
        patched, plain = empty.copy(), empty.copy()
        for part in {(rng.choice(GRID), rng.choice([0, 1, 3])) for _ in range(rng.randint(0, 9))}:
            patched.part(cage, *part)
            plain.sum(*part, "cage")
            asked.add(part)
        engine, new = patched._engine(LADDER, engine), plain._engine(LADDER)
        assert solutions_of(engine)[0] == solutions_of(new)[0]
        assert (deduce(engine), engine.rating) == (deduce(new), new.rating)
    assert len(built) == len(asked)


def test_a_grid_of_three_by_three_has_forty_numberings():
    """OEIS A096969 counts the paths through a grid, each way round."""
    model, rng = pcg.Model(), Random(0)
    model.numbering(product(range(3), repeat=2), "path")
    assert len({tuple(sorted(model.random_solution(rng).items())) for _ in range(800)}) == 40
