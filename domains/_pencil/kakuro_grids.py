"""Kakuro's runs, and a random grid of them with a first guess at its digits."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations
from random import Random

from pcg.grids import Cell, beside, cells_of, is_connected

Run = tuple[str, Cell, list[Cell]]  # its direction, the block before it, and its cells

WAYS = {"across": (0, 1), "down": (1, 0)}

_LONGEST, _OPEN_SHARE, _SWEEPS = 5, 0.6, 3
_ROOMY = 64  # cells in a grid that always has a long run
_SHOWPIECE = 8  # the most cells in the longest run
_DOUBT = [mask.bit_count() ** 0.5 for mask in range(1 << 10)]  # of a cell with these digits left


def runs_of(cells: Collection[Cell]) -> Iterator[Run]:
    is_open = set(cells)
    for way, (down, across) in WAYS.items():
        for r, c in cells:
            if (r - down, c - across) not in is_open:
                run = [(r, c)]
                while (cell := (run[-1][0] + down, run[-1][1] + across)) in is_open:
                    run.append(cell)
                yield way, (r - down, c - across), run


def random_layout(rows: int, columns: int, rng: Random) -> list[Cell]:
    """Symmetric open cells, in runs of 2 to `_LONGEST`, or none if this try fails."""
    cells = {(r, c) for r, c in cells_of(rows, columns) if r and c}
    inner, longest = len(cells), min(_LONGEST, max(rows, columns) - 2)
    untried = _in_long_runs(cells, longest, rng)
    while untried:
        trial, blocks = set(cells), [untried.pop()]
        for r, c in blocks:
            for block in {(r, c), (rows - r, columns - c)} & trial:
                trial.remove(block)
                for near in (near for near in beside(block) if near in trial):
                    up, left, right, down = map(trial.__contains__, beside(near))
                    blocks += [near] * (not (up or down) or not (left or right))
        if len(trial) >= _OPEN_SHARE * inner and is_connected(trial):
            cells = trial
            if not (untried := _in_long_runs(cells, longest, rng)):
                is_full = {r for r, _ in cells} >= {1} and {c for _, c in cells} >= {1}
                is_long = max(len(run) for *_, run in runs_of(cells)) > longest or inner < _ROOMY
                return sorted(cells) if is_full and is_long else []
    return []


def _in_long_runs(cells: set[Cell], longest: int, rng: Random) -> list[Cell]:
    """The cells of the runs that are too long, shuffled. One pair may be longer than the rest."""
    long = sorted((run for *_, run in runs_of(sorted(cells)) if len(run) > longest), key=len)
    spared = [run for run in long if len(run) <= _SHOWPIECE][-1:]
    last = [min(line) + max(line) for line in zip(*cells, strict=True)]
    spared += [sorted((last[0] - r, last[1] - c) for r, c in run) for run in spared]
    return sorted((c for run in long if run not in spared for c in run), key=lambda _: rng.random())


def telling_digits(cells: list[Cell], rng: Random) -> dict[Cell, int]:
    """Digits whose totals leave few options where runs cross, after a few sweeps of the grid."""
    runs = [run for *_, run in runs_of(cells)]
    crossing = {cell: [n for n, run in enumerate(runs) if cell in run] for cell in cells}
    peers = {cell: [p for n in crossing[cell] for p in runs[n] if p != cell] for cell in cells}
    digits, totals = dict.fromkeys(cells, 0), [0] * len(runs)
    options = [_options(len(run)) for run in runs]
    for cell in (cell for _ in range(1 + _SWEEPS) for cell in rng.sample(cells, len(cells))):
        (row, column), old = crossing[cell], digits[cell]
        free = sorted({*range(1, 10)}.difference(map(digits.get, peers[cell])))
        if not free:
            return {}
        in_row = [crossing[other][1] for other in runs[row] if other != cell]
        in_column = [crossing[other][0] for other in runs[column] if other != cell]
        downs, acrosses = ([options[n][totals[n]] for n in met] for met in (in_row, in_column))
        costs = {}
        for digit in free if old else [rng.choice(free)]:
            across = options[row][totals[row] - old + digit]
            down = options[column][totals[column] - old + digit]
            cost = _DOUBT[across & down] + rng.random() / 2
            for other in downs:
                cost += _DOUBT[across & other]
            for other in acrosses:
                cost += _DOUBT[down & other]
            costs[digit] = cost
        digits[cell] = min(costs, key=costs.__getitem__)
        for n in (row, column):
            totals[n] += digits[cell] - old
    return digits


@cache
def _options(cells: int) -> list[int]:
    """For each total, a mask of the digits that can help to make it."""
    masks = [0] * 46
    for way in combinations(range(1, 10), cells):
        masks[sum(way)] |= sum(1 << digit for digit in way)
    return masks
