"""Examples of maps, and a naive check of all that a map promises."""

from itertools import product

import numpy as np
from manual import examples

[CRYPT], [TEMPLATE] = (examples("maps.md", heading, "text") for heading in ("A first set", "Play"))
PLAY = {"walk": ".", "start": "A", "exit": "E", "locks": {"k": "D"}, "items": {"c": (2, 5)}}


def patterns_in(rows, size=3, symmetry="none", things="AEkDjGc"):
    grid = np.array([["." if mark in things else mark for mark in row] for row in rows])
    grids = [np.rot90(grid, turns) for turns in range(4 if symmetry == "turns" else 1)]
    grids += [np.fliplr(one) for one in grids if symmetry != "none"]
    return {
        one[r : r + size, c : c + size].tobytes()
        for one in grids
        for r, c in product(*(range(side - size + 1) for side in one.shape))
    }


def cells_of(rows, marks):
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks]


def steps_from_start(rows, locks, closed="w~"):
    """The fewest steps to each cell, where a door is passed only with its key."""
    doors, floor = (
        {door: key for key, door in locks.items()},
        set(np.ndindex(len(rows), len(rows[0]))),
    )
    floor -= set(cells_of(rows, closed))
    steps = {(cells_of(rows, "A")[0], frozenset()): 0}
    for (r, c), held in (queue := list(steps)):
        for cell in {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & floor:
            mark = rows[cell[0]][cell[1]]
            state = cell, held | ({mark} & locks.keys())
            if state not in steps and (mark not in doors or doors[mark] in held):
                steps[state] = steps[(r, c), held] + 1
                queue.append(state)
    return {cell: count for (cell, _), count in reversed(steps.items())}, floor


def length_of(rows, locks):
    """That of the way, once the floor and the locks are found to be as promised."""
    steps, floor = steps_from_start(rows, locks)
    assert steps.keys() == floor
    order = [*locks.items()]
    for number, (key, door) in enumerate(order):
        [(r, c)], [_] = cells_of(rows, door), cells_of(rows, key)
        sides = [cell in floor for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))]
        assert sides in ([1, 1, 0, 0], [0, 0, 1, 1])
        reached, _ = steps_from_start(rows, locks, f"w~{door}")
        later = "E" + "".join(key + door for key, door in order[number + 1 :])
        assert cells_of(rows, key)[0] in reached and reached.keys().isdisjoint(
            cells_of(rows, later)
        )
    [end] = cells_of(rows, "E")
    return steps[end]
