"""Kakuro's runs, and a random grid of them with a first guess at its digits."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations
from random import Random

from pcg.domains._pencil.grids import Cell, beside, cells_of, is_connected

Run = tuple[str, Cell, list[Cell]]  # its direction, the block before it, and its cells

WAYS = {"across": (0, 1), "down": (1, 0)}

_LONGEST, _OPEN_SHARE, _SWEEPS = 5, 0.6, 3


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
                return sorted(cells) if is_full else []
    return []


def _in_long_runs(cells: set[Cell], longest: int, rng: Random) -> list[Cell]:
    """The cells of the runs that are too long, shuffled."""
    long = [cell for _, _, run in runs_of(sorted(cells)) if len(run) > longest for cell in run]
    return sorted(long, key=lambda cell: rng.random())


def telling_digits(cells: list[Cell], rng: Random) -> dict[Cell, int]:
    """Digits whose totals leave few options where runs cross, after a few sweeps of the grid."""
    runs = [run for *_, run in runs_of(cells)]
    crossing = {cell: [n for n, run in enumerate(runs) if cell in run] for cell in cells}
    digits, totals = dict.fromkeys(cells, 0), [0] * len(runs)
    for cell in (cell for _ in range(1 + _SWEEPS) for cell in rng.sample(cells, len(cells))):
        mine, old = crossing[cell], digits[cell]
        taken = {digits[other] for n in mine for other in runs[n] if other != cell}
        met = [
            [
                _options(len(runs[m]), totals[m])
                for other in runs[n]
                if other != cell
                for m in crossing[other]
                if m != n
            ]
            for n in mine
        ]
        costs = {}
        for digit in set(range(1, 10)) - taken:
            across, down = (_options(len(runs[n]), totals[n] - old + digit) for n in mine)
            left = [across & down, *(across & m for m in met[0]), *(down & m for m in met[1])]
            costs[digit] = sum(options.bit_count() ** 0.5 for options in left) + rng.random() / 2
        digits[cell] = min(costs, key=costs.__getitem__) if old else rng.choice(sorted(costs))
        for n in mine:
            totals[n] += digits[cell] - old
    return digits


@cache
def _options(cells: int, total: int) -> int:
    """A mask of the digits that can help to make a total."""
    ways = (way for way in combinations(range(1, 10), cells) if sum(way) == total)
    return sum(1 << digit for digit in {digit for way in ways for digit in way})
