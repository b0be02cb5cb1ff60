"""The pencil types' rules for OR-Tools' CP-SAT, written without pcg's models."""

import math
from itertools import combinations, pairwise, product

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
    grid = jigsaw(model, {"givens": clues["givens"], "regions": boxes})
    add_variants(model, grid, clues)
    return grid


def add_variants(model, grid, clues):
    n = len(grid)

    def along(numbers):
        return [grid[r - 1][c - 1] for r, c in zip(numbers[::2], numbers[1::2], strict=True)]

    def allow(cells, holds):
        ways = product(range(1, n + 1), repeat=len(cells))
        model.AddAllowedAssignments(cells, [way for way in ways if holds(*way)])

    for (r, c, a), (s, d, b) in combinations(items(grid), 2):
        gaps, is_in_window = sorted((abs(r - s), abs(c - d))), all(x % 4 for x in (r, c, s, d))
        bars = {
            "diagonal": (r, s) == (c, d) or r + c == s + d == n - 1,
            "windoku": is_in_window and (r // 4, c // 4) == (s // 4, d // 4),
            "anti_knight": gaps == [1, 2],
            "anti_king": gaps == [1, 1],
        }
        if any(bar and clues.get(rule) for rule, bar in bars.items()):
            model.Add(a != b)
    for field, holds in {
        "thermos": lambda a, b: a < b,
        "whispers": lambda a, b: abs(a - b) >= n / 2,
        "white_dots": lambda a, b: abs(a - b) == 1,
        "black_dots": lambda a, b: a == 2 * b or b == 2 * a,
    }.items():
        for pair in (pair for path in clues.get(field, ()) for pair in pairwise(along(path))):
            allow(pair, holds)
    for circle, *shaft in map(along, clues.get("arrows", ())):
        model.Add(circle == sum(shaft))
    for line in map(along, clues.get("renbans", ())):
        for pair in combinations(line, 2):
            allow(pair, lambda a, b, line=line: 0 < abs(a - b) < len(line))
    for total, *cage in clues.get("cages", ()):
        model.AddAllDifferent(along(cage))
        model.Add(sum(along(cage)) == total)
    totals = clues.get("sandwich_rows", []) + clues.get("sandwich_columns", [])
    for line, total in zip(lines(grid), totals, strict=False):
        ends = [[flag(model, cell == end, cell != end) for cell in line] for end in (1, n)]
        for i, j in product(range(n * (total is not None)), repeat=2):
            filling = line[min(i, j) + 1 : max(i, j)]
            model.Add(sum(filling) == total).OnlyEnforceIf([ends[0][i], ends[1][j]])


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


def near(cells, r, c):
    return [at for at in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if at in cells]


def by_cell(grid):
    return {(r, c): v for r, c, v in items(grid)}


def squares(cells):
    blocks = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in cells)
    return [[cells[at] for at in block] for block in blocks if block[-1] in cells]


def gains_by(model, nodes, links):
    """Flow along the links that are on. Returns what each node takes in, less what it sends."""
    gains = dict.fromkeys(nodes, 0)
    for a, b, is_on in links:
        flow = model.NewIntVar(-len(nodes), len(nodes), "")
        model.Add(flow == 0).OnlyEnforceIf(~is_on)
        gains[a], gains[b] = gains[a] - flow, gains[b] + flow
    return gains


def join(model, cells, value):
    """The cells with this value are one piece: each but the first has a neighbour of lower rank."""
    inside = {at: flag(model, v == value, v != value) for at, v in cells.items()}
    ranks, earlier = {at: model.NewIntVar(0, len(cells), "") for at in cells}, []
    for at, is_inside in inside.items():
        reasons = [model.NewBoolVar("") for _ in range(len(near(cells, *at)) + 1)]
        for other, reason in zip(near(cells, *at), reasons, strict=False):
            model.Add(ranks[other] < ranks[at]).OnlyEnforceIf(reason)
            model.AddImplication(reason, inside[other])
        model.AddBoolAnd([~one for one in earlier]).OnlyEnforceIf(reasons[-1])
        model.AddBoolOr(reasons).OnlyEnforceIf(is_inside)
        earlier.append(is_inside)


def shading(model, like):
    cells = by_cell(grid := new_grid(model, len(like), len(like[0]), 0, 1))
    for at, cell in cells.items():
        for other in near(cells, *at):
            model.Add(cell + cells[other] <= 1)
    join(model, cells, 0)
    return grid


def hitori(model, clues):
    grid = shading(model, clues["numbers"])
    for (r, c, a), (s, d, b) in combinations(items(clues["numbers"]), 2):
        if a == b and (r == s or c == d):
            model.Add(grid[r][c] + grid[s][d] >= 1)
    return grid


def heyawake(model, clues):
    grid = shading(model, clues["regions"])
    for room, total in zip(groups(grid, clues["regions"]), clues["totals"], strict=True):
        if total is not None:
            model.Add(sum(room) == total)
    for line, rooms in zip(lines(grid), lines(clues["regions"]), strict=True):
        for i, j in combinations(range(len(line) + 1), 2):
            if sum(a != b for a, b in pairwise(rooms[i:j])) == 2:
                model.Add(sum(line[i:j]) >= 1)
    return grid


def norinori(model, clues):
    regions = clues["regions"]
    cells = by_cell(grid := new_grid(model, len(regions), len(regions[0]), 0, 1))
    for region in groups(grid, regions):
        model.Add(sum(region) == 2)
    for at, cell in cells.items():
        is_shaded = flag(model, cell == 1, cell == 0)
        model.Add(sum(map(cells.get, near(cells, *at))) == 1).OnlyEnforceIf(is_shaded)
    return grid


def polyominoes(cells, start, size):
    shapes = {frozenset([start])}
    for _ in range(1, size):
        shapes = {s | {at} for s in shapes for c in s for at in near(cells, *c) if at not in s}
    return shapes


def nurikabe(model, clues):
    numbers, like = by_cell(clues["numbers"]), clues["numbers"]
    cells = by_cell(grid := new_grid(model, len(like), len(like[0]), 0, 1))
    covers = {at: [] for at in cells}
    for start, size in numbers.items():
        free, picks = set(cells) - set(numbers), []
        for island in polyominoes(free, start, size):
            picks.append(pick := model.NewBoolVar(""))
            for at in island:
                covers[at].append(pick)
            for at in {at for cell in island for at in near(cells, *cell)} - island:
                model.Add(cells[at] == 1).OnlyEnforceIf(pick)
        model.AddExactlyOne(picks)
    for at, cell in cells.items():
        model.Add(cell + sum(covers[at]) == 1)
    for block in squares(cells):
        model.Add(sum(block) < 4)
    join(model, cells, 1)
    return grid


def tents(model, clues):
    like = clues["trees"]
    cells = by_cell(grid := new_grid(model, len(like), len(like[0]), 0, 1))
    owners = {at: [] for at in cells}
    for r, c in (at for at in cells if like[at[0]][at[1]]):
        picks = {at: model.NewBoolVar("") for at in near(cells, r, c) if not like[at[0]][at[1]]}
        model.AddExactlyOne(picks.values())
        for at, pick in picks.items():
            owners[at].append(pick)
    for at, cell in cells.items():
        model.Add(cell == sum(owners[at]))
    for block in squares(cells):
        model.Add(sum(block) <= 1)
    for line, total in zip(lines(grid), clues["rows"] + clues["columns"], strict=True):
        model.Add(sum(line) == total)
    return grid


def shikaku(model, clues):
    numbers, rows, columns = (
        items(clues["numbers"]),
        len(clues["numbers"]),
        len(clues["numbers"][0]),
    )
    cells = by_cell(grid := new_grid(model, rows, columns, 0, len(numbers)))
    covers, picks = {at: [] for at in cells}, [[] for _ in numbers]
    for down, across in product(*(combinations(range(n + 1), 2) for n in (rows, columns))):
        shape = [*product(range(*down), range(*across))]
        held = [n for n, (r, c, _) in enumerate(numbers) if (r, c) in shape]
        if len(held) == 1 and numbers[held[0]][2] == len(shape):
            picks[held[0]].append(pick := model.NewBoolVar(""))
            for at in shape:
                covers[at].append(pick)
                model.Add(cells[at] == held[0]).OnlyEnforceIf(pick)
    for group in [*picks, *covers.values()]:
        model.AddExactlyOne(group)
    return grid


def fillomino(model, clues):
    """Each area has one root, which is its first cell and sends one unit to each of its cells."""
    like = clues["givens"]
    count = len(like) * len(like[0])
    cells = by_cell(grid := new_grid(model, len(like), len(like[0]), 1, min(count, 61), like))
    roots, links = {at: model.NewIntVar(0, n, "") for n, at in enumerate(cells)}, []
    for a, b in ((one, other) for one in cells for other in near(cells, *one) if one < other):
        links.append((a, b, same := flag(model, cells[a] == cells[b], cells[a] != cells[b])))
        model.Add(roots[a] == roots[b]).OnlyEnforceIf(same)
    for n, (at, gain) in enumerate(gains_by(model, cells, links).items()):
        is_root = flag(model, roots[at] == n, roots[at] != n)
        model.Add(gain == 1 - cells[at]).OnlyEnforceIf(is_root)
        model.Add(gain == 1).OnlyEnforceIf(~is_root)
    return grid


def suguru(model, clues):
    like = clues["givens"]
    grid = new_grid(model, len(like), len(like[0]), 1, 25, like)
    for region in groups(grid, clues["regions"]):
        model.AddAllDifferent(region)
        model.AddMaxEquality(len(region), region)
    for block in squares(by_cell(grid)):
        model.AddAllDifferent(block)
    return grid


def hidoku(model, clues):
    like = clues["givens"]
    count = len(like) * len(like[0])
    cells, arcs = items(grid := new_grid(model, len(like), len(like[0]), 1, count, like)), []
    for (i, (r, c, a)), (j, (s, d, b)) in product(enumerate(cells, 1), repeat=2):
        if i == j:
            arcs += [(0, i, flag(model, a == 1, a > 1)), (i, 0, flag(model, a == count, a < count))]
        elif max(abs(r - s), abs(c - d)) == 1:
            arcs.append((i, j, flag(model, b == a + 1, b != a + 1)))
    model.AddCircuit(arcs)
    return grid


def samurai(model, clues):
    size = len(clues["givens"])
    side, grid = {8: 4, 21: 9}[size], [[None] * size for _ in range(size)]
    far = size - side
    for top, left in (0, 0), (0, far), (far, 0), (far, far), (far // 2, far // 2):
        givens = [row[left : left + side] for row in clues["givens"][top : top + side]]
        for r, c, cell in items(sudoku(model, {"givens": givens})):
            if grid[top + r][left + c] is not None:
                model.Add(grid[top + r][left + c] == cell)
            grid[top + r][left + c] = cell
    return grid


def drawn(model, like, most):
    """The lines from each cell to the east and to the south, and the grid that holds both."""
    east, south = (new_grid(model, len(like), len(like[0]), 0, most) for _ in range(2))
    grid = new_grid(model, len(like), len(like[0]), 0, 8)
    for r, c, cell in items(grid):
        model.Add(cell == east[r][c] + 3 * south[r][c])
    model.Add(sum(row[-1] for row in east) + sum(south[-1]) == 0)
    sides = {
        (r, c): (south[r - 1][c] if r else 0, east[r][c - 1] if c else 0, east[r][c], south[r][c])
        for r, c, _ in items(grid)
    }
    return grid, sides


def hashi(model, clues):
    (grid, sides), numbers = drawn(model, clues["numbers"], 2), by_cell(clues["numbers"])
    links = []
    for (r, c), (up, left, right, down) in sides.items():
        if (r, c) in numbers:
            model.Add(up + left + right + down == numbers[r, c])
        else:
            model.Add(up == down)
            model.Add(left == right)
            model.AddMinEquality(0, [right, down])
        for at, side in ((r, c + 1), right), ((r + 1, c), down):
            links += [((r, c), at, flag(model, side > 0, side == 0))] * (at in sides)
    for at, gain in gains_by(model, sides, links).items():
        model.Add(gain == (1 - len(numbers) if at == min(numbers) else int(at in numbers)))
    return grid


def masyu(model, clues):
    (grid, sides), arcs = drawn(model, clues["pearls"], 1), []
    numbers, pearls = {at: n for n, at in enumerate(sides)}, by_cell(clues["pearls"])
    turns = {at: flag(model, s[1] + s[2] == 1, s[1] + s[2] != 1) for at, s in sides.items()}
    for (r, c), own in sides.items():
        arcs += [(numbers[r, c], numbers[r, c], model.NewBoolVar(""))] * ((r, c) not in pearls)
        ends = dict(zip(((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)), own, strict=True))
        for at in near(sides, r, c):
            if at > (r, c):
                there, back = model.NewBoolVar(""), model.NewBoolVar("")
                arcs += [(numbers[r, c], numbers[at], there), (numbers[at], numbers[r, c], back)]
                model.Add(ends[at] == there + back)
            if pearls.get((r, c)) == 2:
                model.Add(ends[at] + turns[at] <= 1)
        if (r, c) in pearls:
            model.Add(turns[r, c] == pearls[r, c] - 1)
        if pearls.get((r, c)) == 1:
            both = (ends[at] + turns[at] for at in near(sides, r, c))
            model.AddBoolOr([flag(model, total == 2, total < 2) for total in both])
    model.AddCircuit(arcs)
    model.Add(sum(cell for *_, cell in items(grid)) > 0)
    return grid


RULES = {
    rule.__name__.replace("_", "-"): rule
    for rule in (
        *(sudoku, jigsaw, killer, calcudoku, futoshiki, skyscrapers),
        *(kakuro, binary, star_battle, akari, nonogram, slitherlink),
        *(hitori, heyawake, norinori, nurikabe, tents, shikaku),
        *(fillomino, suguru, hidoku, samurai, hashi, masyu),
    )
}
