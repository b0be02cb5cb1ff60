"""Sets of patterns, each known by a number, so that meeting two of them is mostly one lookup.

Set 0 is empty, and set p + 1 holds just the pattern p.
"""

import numpy as np

from pcg._kernels.bits import ONE, ZERO, bit, lowest_bit, words_for
from pcg._kernels.jit import inlined, kernel, subroutine
from pcg._kernels.random import mix
from pcg._kernels.tables import Tables, array_of, number_of
from pcg._maps.style import Style

UP, LEFT, RIGHT, DOWN = range(4)  # so that 3 - side is the opposite side

_FACES = np.s_[:, :-1, :], np.s_[:, :, :-1], np.s_[:, :, 1:], np.s_[:, 1:, :]
_CAPACITY, _MEETINGS = 1 << 17, 1 << 16


class PatternSets(Tables):
    patterns, words = number_of(), number_of()
    count, lasting = number_of(), number_of()  # of sets, and of those that `forget` keeps
    is_full = number_of()
    sets = array_of(np.uint64)  # the row after the last is for working out
    slots = array_of(np.int32)  # a hash table of each set's number, plus 1
    supports = array_of(np.int32)  # set, side -> the set that may lie there, plus 1
    pairs, meetings = array_of(), array_of(np.int32)  # the latest intersections
    faces = array_of()  # pattern, side -> the number of the part that a neighbour there shares
    havers = array_of(np.uint64)  # face, side -> the patterns that have it there

    def __init__(self, style: Style) -> None:
        super().__init__()
        self.patterns, self.words = len(style.patterns), words_for(len(style.patterns))
        faces = np.zeros((self.patterns, 4), np.int64)
        for sides in [UP, DOWN], [LEFT, RIGHT]:
            parts = [style.patterns[_FACES[side]].reshape(self.patterns, -1) for side in sides]
            numbers = np.unique(np.concatenate(parts), axis=0, return_inverse=True)[1]
            faces[:, sides] = numbers.reshape(2, -1).T
        havers, patterns = (
            np.zeros((faces.max() + 1, 4, self.words), np.uint64),
            np.arange(len(faces)),
        )
        bits = ONE << (patterns % 64).astype(np.uint64)
        cells = (4 * faces + np.arange(4)) * self.words + patterns[:, None] // 64
        np.bitwise_or.at(havers.ravel(), cells, bits[:, None])
        self.faces, self.havers = faces.ravel(), havers.ravel()
        self._allocate({"sets": (_CAPACITY + 1) * self.words, "slots": 2 * _CAPACITY})
        self._allocate({"supports": 4 * _CAPACITY, "pairs": _MEETINGS, "meetings": _MEETINGS})
        self.sets[(patterns + 1) * self.words + patterns // 64] = bits
        self.lasting = self.patterns + 1

    def add(self, has_pattern: np.ndarray) -> int:
        row = np.packbits(np.resize(has_pattern, 64 * self.words), bitorder="little").view(
            np.uint64
        )
        row[-1] &= ~ZERO >> np.uint64(-self.patterns % 64)
        self.sets[self.count * self.words :][: self.words] = row
        return int(_number(self))


@kernel
def _number(table: PatternSets) -> int:
    return number_of_next(table)


@subroutine
def forget(table: PatternSets) -> None:
    """Make room, by dropping all sets but the lasting ones."""
    for slot in range(2 * _CAPACITY):
        table.slots[slot] = 0
    for entry in range(4 * table.count):
        table.supports[entry] = 0
    for entry in range(_MEETINGS):
        table.pairs[entry] = table.meetings[entry] = 0
    table.count = table.is_full = 0
    for _ in range(table.lasting):
        number_of_next(table)


@subroutine
def number_of_next(table: PatternSets) -> int:
    """The number of the set in the row for working out. With no room for a new one, it is 0."""
    words, row, digest = table.words, table.count * table.words, ZERO
    for w in range(words):
        digest = mix(digest ^ table.sets[row + w]) + ONE
    slot = np.int64(digest & np.uint64(2 * _CAPACITY - 1))
    while table.slots[slot]:
        known, w = table.slots[slot] - 1, 0
        while w < words and table.sets[known * words + w] == table.sets[row + w]:
            w += 1
        if w == words:
            return int(known)
        slot = (slot + 1) & (2 * _CAPACITY - 1)
    if table.count == _CAPACITY:
        table.is_full = 1
        return 0
    table.count += 1
    table.slots[slot] = table.count
    return int(table.count - 1)


@inlined
def has(table: PatternSets, number: int, pattern: int) -> bool:
    return bool(table.sets[number * table.words + (pattern >> 6)] & bit(pattern))


@inlined
def meet(table: PatternSets, first: int, second: int) -> int:
    pair = first * _CAPACITY + second
    entry = (first * 40503 + second * 7919) & (_MEETINGS - 1)
    if table.pairs[entry] != pair:
        words = table.words
        for w in range(words):
            both = table.sets[first * words + w] & table.sets[second * words + w]
            table.sets[table.count * words + w] = both
        table.pairs[entry], table.meetings[entry] = pair, number_of_next(table)
    return int(table.meetings[entry])


@inlined
def without(table: PatternSets, number: int, pattern: int) -> int:
    row = table.count * table.words
    for w in range(table.words):
        table.sets[row + w] = table.sets[number * table.words + w]
    table.sets[row + (pattern >> 6)] &= ~bit(pattern)
    return number_of_next(table)


@inlined
def support(table: PatternSets, number: int, side: int) -> int:
    """The patterns that may lie on this side of any in the set."""
    if not table.supports[4 * number + side]:
        table.supports[4 * number + side] = _support(table, number, side) + 1
    return int(table.supports[4 * number + side] - 1)


@subroutine
def _support(table: PatternSets, number: int, side: int) -> int:
    words, row = table.words, table.count * table.words
    for w in range(words):
        table.sets[row + w] = ZERO
    for word in range(words):
        left = table.sets[number * words + word]
        while left:
            face = table.faces[4 * (64 * word + lowest_bit(left)) + side]
            left &= ~table.havers[(4 * face + side) * words + word]
            for w in range(words):
                table.sets[row + w] |= table.havers[(4 * face + 3 - side) * words + w]
    return number_of_next(table)
