"""The twelve types' rules for OR-Tools' CP-SAT, written without pcg's models."""

import math
from itertools import combinations, product

from ortools.sat.python import cp_model


def solutions(kind, clues):
    """Up to two solutions, as grids."""
    model = cp_model.CpModel()
    grid = RULES[kind](model, clues)
    found = []
    while len(found) < 2:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers, solver.parameters.linearization_level = 1, 0
        if solver.Solve(model) == cp_model.INFEASIBLE:
            break
        found.append([[None if v is None else solver.Value(v) for v in row] for row in grid])
        cells = [v for row in grid for v in row if v is not None]
        model.AddBoolOr([flag(model, v != solver.Value(v), v == solver.Value(v)) for v in cells])
    return found


def flag(model, holds, fails):
    result = model.NewBoolVar("")
    model.Add(holds).OnlyEnforceIf(result)
    model.Add(fails).OnlyEnforceIf(~result)
    return result


def new_grid(model, rows, columns, low, high, givens=()):
    grid = [[model.NewIntVar(low, high, "") for _ in range(columns)] for _ in range(rows)]
    for r, c, given in items(givens):
        model.Add(grid[r][c] == given)
    return grid


def items(grid):
    return [(r, c, v) for r, row in enumerate(grid) for c, v in enumerate(row) if v is not None]


def lines(grid):
    return [*grid, *map(list, zip(*grid, strict=True))]


def groups(grid, regions):
    count = 1 + max(map(max, regions))
    return [[grid[r][c] for r, c, v in items(regions) if v == n] for n in range(count)]


def latin(model, clues):
    n = len(clues["givens"])
    grid = new_grid(model, n, n, 1, n, clues["givens"])
    for line in lines(grid):
        model.AddAllDifferent(line)
    return grid


def jigsaw(model, clues):
    grid = latin(model, clues)
    for region in groups(grid, clues["regions"]):
        model.AddAllDifferent(region)
    return grid


def sudoku(model, clues):
    n = len(clues["givens"])
    tall = {4: 2, 6: 2, 9: 3, 12: 3, 16: 4}[n]
    boxes = [[r // tall + c // (n // tall) * (n // tall) for c in range(n)] for r in range(n)]
    return jigsaw(model, {"givens": clues["givens"], "regions": boxes})


def killer(model, clues):
    grid = sudoku(model, clues)
    for cage, total in zip(groups(grid, clues["regions"]), clues["totals"], strict=True):
        model.AddAllDifferent(cage)
        model.Add(sum(cage) == total)
    return grid


def calcudoku(model, clues):
    grid = latin(model, clues)
    makes = {
        "+": lambda way, total: sum(way) == total,
        "*": lambda way, total: math.prod(way) == total,
        "-": lambda way, total: max(way) - min(way) == total,
        "/": lambda way, total: max(way) == total * min(way),
    }
    cages = zip(groups(grid, clues["regions"]), clues["totals"], clues["operators"], strict=True)
    for cage, total, sign in cages:
        ways = product(range(1, len(grid) + 1), repeat=len(cage))
        model.AddAllowedAssignments(cage, [way for way in ways if makes[sign](way, total)])
    return grid


def futoshiki(model, clues):
    grid = latin(model, clues)
    for r, c, s, d in clues["less"]:
        model.Add(grid[r - 1][c - 1] < grid[s - 1][d - 1])
    return grid


def skyscrapers(model, clues):
    grid = latin(model, clues)
    views = [*lines(grid), *(line[::-1] for line in lines(grid))]
    counts = clues["left"] + clues["top"] + clues["right"] + clues["bottom"]
    for view, count in zip(views, counts, strict=True):
        seen = [1]
        for i in range(1, len(view) * (count is not None)):
            model.AddMaxEquality(tallest := model.NewIntVar(1, len(view), ""), view[:i])
            seen.append(flag(model, view[i] > tallest, view[i] <= tallest))
        model.Add(sum(seen) == (count or 1))
    return grid


def kakuro(model, clues):
    grid = [[model.NewIntVar(1, 9, "") if v else None for v in row] for row in clues["open"]]
    for way in ("across", "down"):
        for r, c, total in items(clues[way]):
            rest = grid[r][c + 1 :] if way == "across" else [row[c] for row in grid[r + 1 :]]
            run = rest[: [v is None for v in [*rest, None]].index(True)]
            model.AddAllDifferent(run)
            model.Add(sum(run) == total)
    return grid


def binary(model, clues):
    rows, columns = len(clues["givens"]), len(clues["givens"][0])
    grid = new_grid(model, rows, columns, 0, 1, clues["givens"])
    for line in lines(grid):
        model.Add(2 * sum(line) == len(line))
        for i in range(len(line) - 2):
            model.AddLinearConstraint(sum(line[i : i + 3]), 1, 2)
    for family in (lines(grid)[:rows], lines(grid)[rows:]):
        for a, b in combinations(family, 2):
            model.AddBoolOr([flag(model, x != y, x == y) for x, y in zip(a, b, strict=True)])
    return grid


def star_battle(model, clues):
    n = len(clues["regions"])
    grid = new_grid(model, n, n, 0, 1)
    for group in lines(grid) + groups(grid, clues["regions"]):
        model.Add(sum(group) == clues["stars"])
    for (r, c, a), (s, d, b) in combinations(items(grid), 2):
        if max(abs(r - s), abs(c - d)) == 1:
            model.Add(a + b <= 1)
    return grid


def akari(model, clues):
    walls = clues["walls"]
    grid = new_grid(model, len(walls), len(walls[0]), 0, 1)
    floor = {(r, c) for r, c, is_wall in items(walls) if not is_wall}
    for r, c, lamp in items(grid):
        rays = [[], [], [], []]
        for ray, (down, across) in zip(rays, ((0, 1), (1, 0), (0, -1), (-1, 0)), strict=True):
            while (at := (r + down * (len(ray) + 1), c + across * (len(ray) + 1))) in floor:
                ray.append(grid[at[0]][at[1]])
        sight = [other for ray in rays for other in ray]
        model.Add(lamp == 0 if walls[r][c] else lamp + sum(sight) >= 1)
        for other in sight:
            model.Add(lamp + other <= 1)
        if clues["numbers"][r][c] is not None:
            model.Add(lamp + sum(ray[0] for ray in rays if ray) == clues["numbers"][r][c])
    return grid


def nonogram(model, clues):
    grid = new_grid(model, len(clues["rows"]), len(clues["columns"]), 0, 1)
    for line, runs in zip(lines(grid), clues["rows"] + clues["columns"], strict=True):
        starts = [[model.NewBoolVar("") for _ in range(len(line) - run + 1)] for run in runs]
        places = [sum(i * start for i, start in enumerate(each)) for each in starts]
        for k, each in enumerate(starts):
            model.AddExactlyOne(each)
            if k:
                model.Add(places[k] > places[k - 1] + runs[k - 1])
        for i, cell in enumerate(line):
            covers = (
                each[max(0, i - run + 1) : i + 1] for each, run in zip(starts, runs, strict=True)
            )
            model.Add(cell == sum(map(sum, covers)))
    return grid


def slitherlink(model, clues):
    rows, columns = len(clues["numbers"]), len(clues["numbers"][0])
    grid = new_grid(model, rows, columns, 0, 1)
    inside = {(r, c): v for r, c, v in items(grid)}
    arcs, sides = [], {cell: [] for cell in inside}
    for r, c in product(range(rows + 1), range(columns + 1)):
        corner = r * (columns + 1) + c
        arcs.append((corner, corner, model.NewBoolVar("")))
        # The inside is always on the right, so that each loop runs one way only.
        for exists, other, pair in (
            (c < columns, corner + 1, ((r, c), (r - 1, c))),
            (r < rows, corner + columns + 1, ((r, c - 1), (r, c))),
        ):
            if exists:
                a, b = (inside.get(cell, 0) for cell in pair)
                there, back = (
                    flag(model, a - b == 1, a - b != 1),
                    flag(model, b - a == 1, b - a != 1),
                )
                arcs += [(corner, other, there), (other, corner, back)]
                for cell in set(pair) & set(sides):
                    sides[cell] += [there, back]
    model.AddCircuit(arcs)
    model.Add(sum(inside.values()) >= 1)
    for r, c, number in items(clues["numbers"]):
        model.Add(sum(sides[r, c]) == number)
    return grid


RULES = {
    rule.__name__.replace("_", "-"): rule
    for rule in (
        *(sudoku, jigsaw, killer, calcudoku, futoshiki, skyscrapers),
        *(kakuro, binary, star_battle, akari, nonogram, slitherlink),
    )
}
