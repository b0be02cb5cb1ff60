import math
import random
from collections import Counter

import numpy as np
import pytest
from numba import njit

import pcg
from pcg._formulas import machine
from pcg._formulas.syntax import (
    BINARY,
    CONSTANTS,
    PRESETS,
    UNARY,
    formula_space,
    parse,
    program_of,
    simplified,
    symbols_of,
    text_of,
)
from pcg._kernels.pareto import FRONT_WIDTH, hypervolume, join_front
from pcg._kernels.random import generator
from pcg._search.searcher import PROPOSED, WAITING
from pcg.searchers import _generations
from pcg.searchers._gp import GeneticProgramming

run = njit(machine.run, error_model="numpy")


def value_of(tree, variables):
    program = program_of(tree, has_agent=True)
    program.cells[: len(variables)] = np.array(variables, float)[:, None]
    run(program, 3)
    return program.cells[program.result, 2]


def random_tree(rng, depth=4):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice([*machine.VARIABLES, *CONSTANTS, "0", "0", "1"])
    symbol = rng.choice([*BINARY, *UNARY])
    return symbol, *(random_tree(rng, depth - 1) for _ in range(1 + (symbol in BINARY)))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("mean + sqrt(depth) / visits", 0.5 + 2 / 10),
        ("UCB1", 0.5 + math.sqrt(2 * math.log(40) / 10)),
        ("eq3", 0.75 * (0.75**9 * 4 + 1) - 0.25),
        ("eq10", 40.75**40.75),
        ("2^3^2 - -depth**2 \u2212 1 × 2", 512 + 16 - 2),
        ("visits - depth - 1 + 8 / 4 / 2", 6),
        ("3 / useless + inv(useless) + ln(useless)", 4),
        ("sqrt(-depth) + log(-1) + (-depth)^0.5 + (-2)^3", -4),
        ("0^-1", 1e300),
        ("10^400 * 10^400 - 10^400", 0),
    ],
)
def test_a_formula_has_its_stated_value(text, value):
    assert value_of(parse(text), [4, 0.5, 10, 40, 0.75, 0, 0, 0, 0, 0]) == pytest.approx(value)


def test_printing_and_simplifying_keep_the_value_which_is_always_a_number():
    rng = random.Random(1)
    for tree in [*map(parse, PRESETS), *(random_tree(rng) for _ in range(1500))]:
        variables = [rng.choice([0, 1, 2, 0.3, 500]) for _ in machine.VARIABLES]
        assert parse(text_of(tree)) == tree
        assert math.isfinite(value := value_of(tree, variables))
        short = parse(text_of(simplified(tree)))
        assert value_of(short, variables) == pytest.approx(value, rel=1e-9), text_of(tree)
    assert (
        text_of(simplified(parse("1 * (mean + 0) + abs(sqrt(4)) * depth^1"))) == "mean + 2 * depth"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("maen + 1", "Did you mean 'mean'"),
        ("exp(mean)", "Unknown function"),
        ("mean +", "not a formula"),
        ("mean.real", "not a formula"),
        ("open('x').read()", "not a formula"),
        ("1e999", "not a formula"),
        ("(" * 400 + "1" + ")" * 400, "not a formula"),
        ("1+" * 600 + "1", "1,000 characters"),
        ("explored", "only in a video game"),
    ],
    ids=range(9),
)
def test_a_bad_formula_is_named(text, message):
    with pytest.raises(pcg.InputError, match=message):
        pcg.move("connect4", f"mcts:formula={text}")


def test_a_formula_that_ties_spreads_its_visits():
    [choice] = pcg.move("connect4", "mcts:iterations=700,formula=depth", seed=1)
    assert all(60 < candidate.visits < 140 for candidate in choice.candidates)


@pytest.mark.parametrize(("searcher", "kept"), [("ucg", "max"), ("uct", "mean")])
@pytest.mark.slow_unless("ucg")
def test_a_searcher_selects_by_a_formula(searcher, kept):
    def genomes(options):
        found = pcg.search("biominoes:size=5", f"{searcher}:{options}", budget=2000, seed=1)
        return [member.genome for member in found.population]

    ucb1 = f"formula={kept} + 0.125 * sqrt(2 * ln(parent_visits)) * inv(sqrt(visits))"
    assert genomes(ucb1) == genomes("") != genomes("formula=mean + max - visits / depth")
    with pytest.raises(pcg.InputError, match="only in a video game"):
        genomes("formula=useless")


@pytest.mark.slow
def test_generations_start_from_ucb1_keep_their_elite_and_improve():
    space = formula_space(machine.VARIABLES, 31)
    search = GeneticProgramming(scheme="generations", population=40).start(space, 999, generator(1))
    genome, generations = np.zeros(space._words, np.uint64), []

    def fitness(tree):
        return Counter(symbols_of(tree))["useless"] / 16

    for _ in range(15):
        batch = []
        while (answer := search.ask(search.state, genome)) == PROPOSED:
            batch.append(genome.copy())
        assert answer == WAITING
        generations.append([space.decode(space._unpack(row)) for row in batch])
        for row, tree in zip(batch, generations[-1], strict=True):
            search.tell(search.state, row, fitness(tree))
        assert search.state.fitness.max() == max(fitness(t) for trees in generations for t in trees)
    assert generations[0][0] == parse("ucb1") and list(map(len, generations[:3])) == [40, 36, 36]
    assert sum(map(fitness, generations[-1])) > 10 * sum(map(fitness, generations[0]))


def test_rank_selection_is_linear():
    choose, rng = njit(_generations.ranked_choice), generator(1)
    counts = Counter(choose(rng, 4) for _ in range(20_000))
    assert [counts[rank] / 2000 for rank in range(4)] == pytest.approx([4, 3, 2, 1], abs=0.15)


def test_pareto_fronts_and_hypervolume_agree_with_counting_cells():
    rng = random.Random(1)
    for _ in range(300):
        front, points = np.zeros(FRONT_WIDTH), set()
        for _ in range(rng.randint(1, 25)):
            x, y = point = rng.randint(0, 10), rng.randint(-5, 5)
            is_beaten = any(a >= x and b >= y for a, b in points - {point})
            assert join_front(front, x, y) == (not is_beaten)
            points.add(point)
        best = {p for p in points if not any(a >= p[0] and b >= p[1] for a, b in points - {p})}
        assert {*map(tuple, front[1:].reshape(-1, 2)[: int(front[0])])} == best
        cells = {(i, j) for x, y in points for i in range(x) for j in range(-5, y)}
        assert hypervolume(front, np.array([[0, 10], [-5, 5]])) == pytest.approx(len(cells) / 100)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1+" * 498 + "max", 500),
        ("max" + "/1" * 498, 2),
        ("1^" * 498 + "max", 1),
        ("-" * 600 + "max", 2),
        ("-" * 996 + "max", 2),
        ("(" * 498 + "max" + ")" * 498, 2),
        ("abs(" * 199 + "max" + ")" * 199, 2),
        ("-(" * 332 + "max" + ")" * 332, 2),
        ("-" * 490 + "max+" + "-" * 490 + "max", 4),
    ],
    ids=lambda value: str(value)[:4] + str(len(str(value))),
)
def test_a_deep_formula_works_or_is_clearly_refused(formula, value):
    try:
        tree = parse(formula)
    except pcg.InputError as error:
        assert "nested too deeply" in str(error) and not formula.startswith("1+")
        return
    assert value_of(tree, [2.0] * 10) == value
    assert pcg.move("connect4", f"mcts:iterations=20,formula={formula}")
