"""Slow, plain versions of the pentomino logic, sharing no code with the product."""

PICTURES = {
    "F": "-oo/oo-/-o-",
    "I": "o/o/o/o/o",
    "L": "o-/o-/o-/oo",
    "N": "-o/-o/oo/o-",
    "P": "oo/oo/o-",
    "T": "ooo/-o-/-o-",
    "U": "o-o/ooo",
    "V": "ooo/o--/o--",
    "W": "oo-/-oo/--o",
    "X": "-o-/ooo/-o-",
    "Y": "-o/oo/-o/-o",
    "Z": "oo-/-o-/-oo",
}
ALL = "".join(PICTURES)


def cells(grid, marks):
    return {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in marks}


def symmetric_forms(marked):
    """The eight images of {cell: mark}, each pushed into the corner."""
    for swap in (False, True):
        for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            moved = [((c, r) if swap else (r, c), m) for (r, c), m in marked.items()]
            moved = [(r * down, c * across, m) for (r, c), m in moved]
            top, left = min(r for r, _, _ in moved), min(c for _, c, _ in moved)
            yield tuple(sorted((r - top, c - left, m) for r, c, m in moved))


def up_to_symmetry(grid):
    return min(symmetric_forms({(r, c): grid[r][c] for r, c in cells(grid, ALL + ".")}))


def options(grid, pieces=ALL):
    """Each placement is the set of its five cells and its letter."""
    free = cells(grid, ".")
    found = set()
    for letter in set(pieces) - set("".join(grid)):
        shape = dict.fromkeys(cells(PICTURES[letter].split("/"), "o"), letter)
        for form in set(symmetric_forms(shape)):
            for top, left in cells(grid, ALL + ".#"):
                covered = {(top + r, left + c) for r, c, _ in form}
                if covered <= free:
                    found.add(frozenset({letter, *covered}))
    return found


def variables(grid, pieces=ALL):
    return frozenset(cells(grid, ".") | set(pieces) - set("".join(grid)))


def covers(unsettled, live):
    if not unsettled:
        return [[]]
    choices = min(([o for o in live if v in o] for v in unsettled), key=len)
    return [
        [choice, *rest]
        for choice in choices
        for rest in covers(unsettled - choice, [o for o in live if not o & choice])
    ]


def solutions(grid, pieces=ALL):
    found = []
    for cover in covers(variables(grid, pieces), options(grid, pieces)):
        letter_at = {v: next(x for x in o if isinstance(x, str)) for o in cover for v in o}
        rows = enumerate(grid)
        found.append(["".join(letter_at.get((r, c), m) for c, m in enumerate(w)) for r, w in rows])
    return found


def simplify(unsettled, live):
    """The open variables, and the options still possible (placed ones too); None if impossible."""
    while unsettled:
        choices = min(([o for o in live if v in o] for v in unsettled), key=len)
        if not choices:
            return None
        if len(choices) > 1:
            break
        unsettled, live = place(unsettled, live, choices[0])
    return unsettled, live


def place(unsettled, live, option):
    return unsettled - option, {o for o in live if o == option or not o & option}


def pieces_deduced(grid, *, shaving, agreement):
    """How many pieces the rules place before they stall, or None on a contradiction."""
    start = variables(grid)
    state = simplify(start, options(grid))
    while state and state[0] and shaving:
        unsettled, live = state
        trials = {o: simplify(*place(unsettled, live, o)) for o in live if o <= unsettled}
        kept = {o for o in live if trials.get(o, True)}
        if agreement:
            for v in unsettled:
                kept &= set().union(*(after[1] for o, after in trials.items() if after and v in o))
        if kept == live:
            break
        state = simplify(unsettled, kept)
    return None if state is None else (len(start) - len(state[0])) // 6


def left_to_solve(grid, pieces):
    """The pieces still to place, and the shape of each area of open cells."""
    areas = []
    for r, c in cells(grid, "."):
        beside = {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        joined = [area for area in areas if area & beside]
        areas = [area for area in areas if area not in joined] + [{(r, c)}.union(*joined)]
    shapes = sorted(min(symmetric_forms(dict.fromkeys(area, "."))) for area in areas)
    return frozenset(pieces) - set("".join(grid)), tuple(shapes)
