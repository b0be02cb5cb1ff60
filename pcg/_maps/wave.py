"""Wave function collapse with overlapping patterns, in one window of a map.

A spot is a place where a pattern lies, by its top left cell. Spots are decided line by line, from
a random corner, so that no heap is needed.
"""

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import ONE, lowest_bit
from pcg._kernels.jit import inlined, kernel, subroutine
from pcg._kernels.random import below, random_word, uniform
from pcg._kernels.tables import array_of, number_of
from pcg._maps.pattern_sets import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    PatternSets,
    forget,
    has,
    meet,
    support,
    without,
)
from pcg._maps.style import Style

NO_PATTERN = -1

_TRAIL, _QUEUE = 1 << 23, 1 << 15
_PATIENCE = 4  # decisions for each spot, after which a collapse gives up


class Wave(PatternSets):
    rows, columns = number_of(), number_of()  # of spots
    top, left, bottom, right = number_of(), number_of(), number_of(), number_of()  # the window
    trail_length, head, tail = number_of(), number_of(), number_of()
    weights, rng = array_of(np.float64), array_of(np.uint64)
    chosen = array_of()  # spot -> its pattern
    start, now = array_of(np.int32), array_of(np.int32)  # spot -> its set
    queue, is_waiting = array_of(np.int32), array_of(np.bool_)  # spots whose neighbours may narrow
    trail = array_of(np.int32)  # pairs of a spot and its earlier set
    marks = array_of()  # step -> the trail's length before it

    def __init__(self, style: Style, allowed: np.ndarray) -> None:
        """`allowed` says whether each cell may have each tile."""
        super().__init__(style)
        size = style.size
        self.rows, self.columns = rows, columns = [side - size + 1 for side in allowed.shape[:2]]
        names = "chosen", "start", "now", "is_waiting", "marks"
        self._allocate(
            dict.fromkeys(names, rows * columns) | {"trail": _TRAIL, "queue": _QUEUE, "rng": 1}
        )
        self.weights = style.weights
        _begin(self)
        rules, numbers = np.unique(allowed.reshape(-1, style.kinds), axis=0, return_inverse=True)
        windows = np.lib.stride_tricks.sliding_window_view(
            numbers.reshape(allowed.shape[:2]), (size, size)
        )
        kinds, numbers = np.unique(windows.reshape(-1, size * size), axis=0, return_inverse=True)
        tiles = style.patterns.reshape(-1, size * size)
        sets = [self.add(rules[kind, tiles].all(axis=1)) for kind in kinds]
        self.now[:] = np.array(sets)[numbers.ravel()]
        if (spot := _settle(self)) >= 0:
            raise InputError(
                f"The examples' patterns cannot fill this map, near row {spot // columns + 2}, "
                f"column {spot % columns + 2}. Try another size or template, --border none, a "
                f"smaller --pattern, more --symmetry or more examples."
            )
        self.start[:], self.lasting = self.now, self.count


@kernel
def _begin(wave: Wave) -> None:
    forget(wave)


@kernel
def _settle(wave: Wave) -> int:
    """Rule out what the border and the template do. Returns a spot with nothing left, or -1."""
    wave.bottom, wave.right = wave.rows, wave.columns
    for spot in range(wave.rows * wave.columns):
        wave.trail_length = 0
        _wake(wave, spot)
        if not (wave.now[spot] and _propagate(wave)):
            return spot
    return -1


@subroutine
def collapse(wave: Wave, top: int, left: int, bottom: int, right: int) -> bool:
    """Leave one pattern in `now` at each spot of the window, to fit those `chosen` round it."""
    wave.top, wave.left = max(0, top), max(0, left)
    wave.bottom, wave.right = min(wave.rows, bottom), min(wave.columns, right)
    seed = random_word(wave.rng)
    for _ in range(2):  # so that the result does not depend on how full the table was
        saved, wave.rng[0] = wave.rng[0], seed
        is_done = _open(wave) and _decide(wave)
        wave.rng[0] = saved
        if not wave.is_full:
            break
        forget(wave)
        is_done = False
    return is_done


@inlined
def _open(wave: Wave) -> bool:
    wave.trail_length, is_sound = 0, True
    for row in range(wave.top, wave.bottom):
        for column in range(wave.left, wave.right):
            spot = row * wave.columns + column
            wave.now[spot] = wave.start[spot]
            for side in range(4):
                r, c = (
                    row + (side == DOWN) - (side == UP),
                    column + (side == RIGHT) - (side == LEFT),
                )
                if not _is_inside(wave, r, c) and 0 <= r < wave.rows and 0 <= c < wave.columns:
                    fitting = wave.chosen[r * wave.columns + c] + 1
                    if fitting:
                        is_sound &= _narrow(wave, spot, support(wave, fitting, 3 - side))
    return _propagate(wave) and is_sound


@inlined
def _decide(wave: Wave) -> bool:
    """A pattern that fails is ruled out. If that fails too, it goes back, and further each time."""
    height, width, way = wave.bottom - wave.top, wave.right - wave.left, below(wave.rng, 8)
    step, furthest, jump = 0, 0, 2
    for _ in range(_PATIENCE * height * width):
        r, c = (step % height, step // height) if way & 4 else (step // width, step % width)
        r, c = height - 1 - r if way & 2 else r, width - 1 - c if way & 1 else c
        spot, wave.marks[step] = (wave.top + r) * wave.columns + wave.left + c, wave.trail_length
        if wave.now[spot] > wave.patterns:
            pattern = _draw(wave, wave.now[spot])
            if not (_narrow(wave, spot, pattern + 1) and _propagate(wave)):
                _undo(wave, wave.marks[step])
                rest = without(wave, wave.now[spot], pattern)
                if not (_narrow(wave, spot, rest) and _propagate(wave)):
                    if not step or wave.is_full:
                        return False
                    step, jump = max(0, step - jump), min(2 * jump, height * width)
                    _undo(wave, wave.marks[step])
                continue
        step += 1
        if step > furthest:
            furthest, jump = step, 2
        if step == height * width:
            return True
    return False


@inlined
def _draw(wave: Wave, number: int) -> int:
    """One of the set's patterns, by how often the examples have it."""
    total, pattern = 0.0, 0
    for is_drawing in range(2):
        total *= -uniform(wave.rng)
        for w in range(wave.words):
            left = wave.sets[number * wave.words + w]
            while left:
                pattern, left = 64 * w + lowest_bit(left), left & left - ONE
                total += wave.weights[pattern]
                if is_drawing and total >= 0:
                    return pattern
    return pattern


@inlined
def may_lie_at(wave: Wave, spot: int, pattern: int) -> bool:
    return pattern != NO_PATTERN and has(wave, wave.start[spot], pattern)


@inlined
def _is_inside(wave: Wave, row: int, column: int) -> bool:
    return bool(wave.top <= row < wave.bottom and wave.left <= column < wave.right)


@subroutine
def _narrow(wave: Wave, spot: int, allowed: int) -> bool:
    before = wave.now[spot]
    after = meet(wave, before, allowed)
    if after == before:
        return True
    if not after or wave.trail_length == _TRAIL:
        return False
    wave.trail[wave.trail_length], wave.trail[wave.trail_length + 1] = spot, before
    wave.trail_length += 2
    wave.now[spot] = after
    _wake(wave, spot)
    return True


@inlined
def _wake(wave: Wave, spot: int) -> None:
    if not wave.is_waiting[spot]:
        wave.is_waiting[spot], wave.queue[wave.tail] = True, spot
        wave.tail = (wave.tail + 1) % _QUEUE


@subroutine
def _propagate(wave: Wave) -> bool:
    is_sound = True
    while wave.head != wave.tail:
        spot, wave.head = wave.queue[wave.head], (wave.head + 1) % _QUEUE
        wave.is_waiting[spot] = False
        row, column = divmod(spot, wave.columns)
        for side in range(4):
            r, c = row + (side == DOWN) - (side == UP), column + (side == RIGHT) - (side == LEFT)
            if is_sound and _is_inside(wave, r, c):
                is_sound = _narrow(wave, r * wave.columns + c, support(wave, wave.now[spot], side))
    return is_sound


@inlined
def _undo(wave: Wave, length: int) -> None:
    while wave.trail_length > length:
        wave.trail_length -= 2
        wave.now[wave.trail[wave.trail_length]] = wave.trail[wave.trail_length + 1]
