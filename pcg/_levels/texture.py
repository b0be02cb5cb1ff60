"""Tidies a grid until its counts fit the plan, and its terrain has the example's small patterns.

Tidying only ever lays terrain. So it takes away items that are too many, but adds or moves none.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcg._kernels.bits import Floats, Integers
from pcg._kernels.jit import inlined, kernel
from pcg._levels.example import Example, Mask
from pcg._levels.plan import LevelPlan

_WINDOWS = (2, 2), (1, 3), (3, 1)
_COUNT_WEIGHTS = 0.2, 0.5, 1.0, 3.0, 10.0, 100.0  # one a sweep: patterns first, counts last
_TOLERANCE = 0.5  # times the square root of a pattern's expected count

_PATTERN = np.dtype([(name, np.float64) for name in ("least", "most", "weight")])


class Texture(NamedTuple):
    patterns: np.ndarray  # how often each should occur, for each shape of window in turn
    members: Integers  # window -> its cells
    digits: Integers  # window -> what each cell's terrain is multiplied by; 0 for padding
    offsets: Integers  # window -> the first pattern of its shape
    uses: Integers  # cell -> pairs of a window and a digit, ending at a window of -1
    classes: Integers  # mark -> the terrain that it is, or stands on
    places: Mask  # (cells, marks): whether the mark may go in the cell
    least: Integers  # mark -> its lowest count
    most: Integers  # mark -> its highest count
    order: Integers  # the free cells, shuffled so that no corner is favoured


def texture_of(example: Example, plan: LevelPlan, seed: int) -> Texture:
    base, cells = plan.terrains, np.arange(plan.frame.size).reshape(plan.frame.shape)
    model = np.vectorize(cache(example.terrain_under))(example.grid)
    mirrors = [np.flip(model, axes) for axes in ((), 0, 1, (0, 1))]
    targets, windows = list[float](), list[tuple[Integers, Integers, int]]()
    for shape in _WINDOWS:
        if any(np.minimum(cells.shape, example.grid.shape) < shape):
            continue
        digits, ours = base ** np.arange(shape[0] * shape[1]), _windows(cells, shape)
        seen = np.concatenate([_windows(mirror, shape) @ digits for mirror in mirrors])
        windows += [(np.resize(w, 4), np.append(digits, 0)[:4], len(targets)) for w in ours]
        targets += list(np.bincount(seen, minlength=base * digits[-1]) * len(ours) / len(seen))
    usual = np.array(targets)
    patterns = np.zeros(len(usual), _PATTERN)
    patterns["least"], patterns["most"] = (usual + s * _TOLERANCE * usual**0.5 for s in (-1, 1))
    patterns["weight"] = 1 / (usual + 0.5)
    members, factors, offsets = (np.array([w[i] for w in windows], np.int64) for i in range(3))
    return Texture(
        patterns=patterns,
        members=members.reshape(-1, 4),
        digits=factors.reshape(-1, 4),
        offsets=offsets,
        uses=_uses(windows, cells.size),
        classes=np.array([example.terrain_under(mark) for mark in plan.marks], np.int64),
        places=np.ascontiguousarray(plan.places.reshape(cells.size, -1)),
        least=plan.least,
        most=plan.most,
        order=np.random.default_rng(seed).permutation(cells[plan.frame < 0]),
    )


def _windows(grid: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    return sliding_window_view(grid, shape).reshape(-1, shape[0] * shape[1])


def _uses(windows: list[tuple[Integers, Integers, int]], cells: int) -> Integers:
    uses = np.full((cells, 1 + sum(a * b for a, b in _WINDOWS), 2), -1, np.int64)
    filled = [0] * cells
    for number, (members, digits, _) in enumerate(windows):
        for cell, digit in zip(members[digits > 0], digits[digits > 0], strict=True):
            uses[cell, filled[cell]] = number, digit
            filled[cell] += 1
    return uses


def tidy(texture: Texture, grid: Integers) -> None:
    """Tidy `grid` in place."""
    cells = grid.reshape(-1)
    shown, seen = _patterns_in(texture, cells)
    counts = np.bincount(cells[texture.order], minlength=len(texture.least))
    for weight in _COUNT_WEIGHTS:
        _sweep(texture, cells, shown, seen, counts, weight)


def likeness_of(texture: Texture, grid: Integers) -> float:
    """How like the example's the grid's patterns are, from 0 to 1."""
    (shown, seen), patterns = _patterns_in(texture, grid.reshape(-1)), texture.patterns
    misses: Floats = np.maximum(patterns["least"] - seen, seen - patterns["most"]).clip(0)
    return float(1 / (1 + 10 * misses.sum() / max(1, len(shown))))


def _patterns_in(texture: Texture, cells: Integers) -> tuple[Integers, Integers]:
    """The pattern that each window shows, and how often each pattern is seen."""
    shown = texture.offsets + (texture.classes[cells[texture.members]] * texture.digits).sum(axis=1)
    return shown, np.bincount(shown, minlength=len(texture.patterns))


@kernel
def _sweep(
    texture: Texture, cells: Integers, shown: Integers, seen: Integers, counts: Integers, w: float
) -> None:
    """Give each cell the terrain that most lessens the misfit, if any does."""
    for cell in texture.order:
        old = best = cells[cell]
        if texture.classes[old] != old and counts[old] <= texture.most[old]:
            continue
        lowest = -1e-9
        for new in range(len(counts)):
            if new != old and texture.classes[new] == new and texture.places[cell, new]:
                step = new - texture.classes[old]
                change = _shift(texture, cell, step, shown, seen)
                _shift(texture, cell, -step, shown, seen)
                removal = _miss_change(texture, counts, old, -1)
                change += w * (removal + _miss_change(texture, counts, new, 1))
                if change < lowest:
                    best, lowest = new, change
        if best != old:
            _shift(texture, cell, best - texture.classes[old], shown, seen)
            cells[cell] = best
            counts[old] -= 1
            counts[best] += 1


@inlined
def _miss_change(texture: Texture, counts: Integers, mark: int, step: int) -> int:
    """How much farther a mark's count is from its range after adding `step` to it."""
    least, most, count = texture.least[mark], texture.most[mark], counts[mark]
    before = max(0, least - count, count - most)
    return int(max(0, least - count - step, count + step - most) - before)


@inlined
def _shift(texture: Texture, cell: int, step: int, shown: Integers, seen: Integers) -> float:
    """Add `step` to a cell's terrain in each of its windows. Returns the change in misfit."""
    change, use = 0.0, 0
    while texture.uses[cell, use, 0] >= 0:
        window = texture.uses[cell, use, 0]
        change += _recount(texture, seen, shown[window], -1)
        shown[window] += step * texture.uses[cell, use, 1]
        change += _recount(texture, seen, shown[window], 1)
        use += 1
    return change


@inlined
def _recount(texture: Texture, seen: Integers, number: int, step: int) -> float:
    pattern = texture.patterns[number]
    before = max(0.0, pattern["least"] - seen[number], seen[number] - pattern["most"])
    seen[number] += step
    after = max(0.0, pattern["least"] - seen[number], seen[number] - pattern["most"])
    return float(pattern["weight"] * (after * after - before * before))
