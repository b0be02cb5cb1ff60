"""Turns any genome into terrain that is wholly in style.

A gene is a cell's tile. Wherever a pattern is not the examples', a window round it is collapsed
again, with chance drawn from the genome. So one changed gene is one move that keeps the style, a
random genome is one plain collapse, and a genome that is in style stays as it is.
"""

import numpy as np

from pcg._kernels.bits import ONE, ZERO, Integers, Words, flip_bit, lowest_bit
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.random import below, mix
from pcg._kernels.tables import array_of, number_of
from pcg._maps.style import Style
from pcg._maps.wave import NO_PATTERN, Wave, collapse, may_lie_at
from pcg._search.spaces.space import Space

_LEAST_WINDOW, _MOST_WINDOW, _BLOCK = 4, 10, 10  # spots a side
_MOVE_TRIES, _BLOCK_TRIES, _PASSES = 3, 24, 4
_WIDE_ODDS = 12
_MOST_FAULTS = 0.25  # of the spots, past which it collapses the whole map, a block at a time
_SITE = 4  # cells a side


def gene_width(kinds: int) -> int:
    """Each code is a gene's value of its own. One that is no tile just asks for a move."""
    return max(2, (kinds - 1).bit_length())


def space_for(kinds: int, height: int, width: int) -> Space:
    space = Space([1 << gene_width(kinds)] * (height * width))
    rows, columns = np.indices((height, width)) // _SITE
    space._sites = (rows * (columns.max() + 1) + columns).ravel()
    return space


class Terrain(Wave):
    """It keeps its latest genome, and reads only what the next one changes."""

    size, width, gene_bits = number_of(), number_of(), number_of()
    faults, mask = number_of(), number_of()  # spots with no pattern, and the table's size less 1
    cells, tiles = array_of(), array_of()  # the map's, and each pattern's
    genome, factors = array_of(np.uint64), array_of(np.uint64)
    digests = array_of(np.uint64)  # spot -> the sum of its cells times the factors
    keys, values = array_of(np.uint64), array_of()  # a hash table from a digest to its pattern
    uses = array_of()  # pattern -> the spots that have it
    amounts = array_of()  # tile -> the cells that have it

    def __init__(self, style: Style, allowed: np.ndarray) -> None:
        super().__init__(style, allowed)
        (height, self.width), self.size = allowed.shape[:2], style.size
        self.gene_bits, self.mask = gene_width(style.kinds), (4 << self.patterns.bit_length()) - 1
        spots, area = len(self.chosen), height * self.width
        self._allocate({"cells": area, "genome": -(-area * self.gene_bits // 64), "digests": spots})
        self._allocate({"keys": self.mask + 1, "values": self.mask + 1, "uses": self.patterns})
        self._allocate({"amounts": (1 << self.gene_bits) + 1})
        self.tiles = np.ascontiguousarray(style.patterns).ravel()
        self.factors = np.random.default_rng(0).integers(2**64, size=self.size**2, dtype=np.uint64)
        self.values[:], self.amounts[0] = NO_PATTERN, area
        digests = (self.tiles.reshape(self.patterns, -1).astype(np.uint64) * self.factors).sum(
            axis=1
        )
        for pattern, digest in enumerate(digests.tolist()):
            slot = digest >> 40 & self.mask
            while self.values[slot] != NO_PATTERN:
                slot = slot + 1 & self.mask
            self.keys[slot], self.values[slot] = digest, pattern
        blank = 0 if digests[0] == 0 else NO_PATTERN  # the map begins with the tile 0 everywhere
        may_be_blank = self.sets[self.start.astype(np.int64) * self.words] & ONE == ONE
        self.chosen[:] = np.where(may_be_blank, blank, NO_PATTERN)
        self.faults = int((self.chosen == NO_PATTERN).sum())
        self.uses[0] = spots - self.faults

    def grid(self) -> Integers:
        grid: Integers = self.cells.reshape(-1, self.width).copy()
        return grid


@subroutine
def mend(land: Terrain, genome: Words) -> bool:
    """Bring the genome into style, in place. If that fails, it returns False and leaves it."""
    seed = ZERO
    for w in range(len(genome)):
        seed = mix(seed ^ genome[w]) + ONE
        while genome[w] != land.genome[w]:
            place = 64 * w + lowest_bit(genome[w] ^ land.genome[w])
            cell, digit = divmod(place, land.gene_bits)
            _lay(land, cell, land.cells[cell] ^ 1 << land.gene_bits - 1 - digit)
    land.rng[0] = seed
    spots = land.rows * land.columns
    is_afresh = land.faults > _MOST_FAULTS * spots + land.size**2
    for cell in range((land.rows + land.size - 1) * land.width * is_afresh):
        _lay(land, cell, 1 << land.gene_bits)  # which is no tile
    for visit in range(_PASSES * spots):
        if not land.faults:
            break
        spot = visit % spots
        if land.chosen[spot] == NO_PATTERN and not _mend_at(land, spot, is_afresh):
            break
    if land.faults:
        for cell in range((land.rows + land.size - 1) * land.width * is_afresh):
            _lay(land, cell, land.cells[cell] % (1 << land.gene_bits))  # to match the genome
        return False
    for w in range(len(genome)):
        genome[w] = land.genome[w]
    return True


@inlined
def _mend_at(land: Terrain, spot: int, is_afresh: bool) -> bool:
    """The spot is the top left of those to mend. Each try reaches further back from it."""
    row, column = divmod(spot, land.columns)
    side = max(land.size + 1, _LEAST_WINDOW + below(land.rng, _MOST_WINDOW - _LEAST_WINDOW + 1))
    side *= 1 + (below(land.rng, _WIDE_ODDS) == 0)  # since a building may need more room
    for tries in range(_BLOCK_TRIES if is_afresh else _MOVE_TRIES):
        if is_afresh:
            up = back = 2 + tries
            side = _BLOCK + 2 * tries
        else:
            up, back = below(land.rng, side - land.size + 1), below(land.rng, side - land.size + 1)
        if _redo(land, row - up, column - back, side):
            return True
        side += 3
    return False


@subroutine
def _redo(land: Terrain, top: int, left: int, side: int) -> bool:
    if not collapse(land, top, left, top + side, left + side):
        return False
    size = land.size
    for row in range(land.top, land.bottom + size - 1):
        for column in range(land.left, land.right + size - 1):
            r, c = min(row, land.bottom - 1), min(column, land.right - 1)
            pattern = land.now[r * land.columns + c] - 1
            tile = land.tiles[(pattern * size + row - r) * size + column - c]
            if tile != land.cells[row * land.width + column]:
                _lay(land, row * land.width + column, tile)
    return True


@subroutine
def _lay(land: Terrain, cell: int, tile: int) -> None:
    """Change a cell, and all that follows from it."""
    old, land.cells[cell] = land.cells[cell], tile
    land.amounts[old] -= 1
    land.amounts[tile] += 1
    for digit in range(land.gene_bits):
        if (old ^ tile) >> digit & 1:
            flip_bit(land.genome, (cell + 1) * land.gene_bits - 1 - digit)
    row, column = divmod(cell, land.width)
    for r in range(max(0, row - land.size + 1), min(row + 1, land.rows)):
        for c in range(max(0, column - land.size + 1), min(column + 1, land.columns)):
            spot, factor = r * land.columns + c, land.factors[(row - r) * land.size + column - c]
            land.digests[spot] += factor * (np.uint64(tile) - np.uint64(old))
            _count(land, land.chosen[spot], -1)
            land.chosen[spot] = _pattern_at(land, spot)
            _count(land, land.chosen[spot], 1)


@inlined
def _pattern_at(land: Terrain, spot: int) -> int:
    slot = np.int64(land.digests[spot] >> np.uint64(40)) & land.mask
    while land.values[slot] != NO_PATTERN and land.keys[slot] != land.digests[spot]:
        slot = slot + 1 & land.mask
    return int(land.values[slot] if may_lie_at(land, spot, land.values[slot]) else NO_PATTERN)


@inlined
def _count(land: Terrain, pattern: int, step: int) -> None:
    if pattern == NO_PATTERN:
        land.faults += step
    else:
        land.uses[pattern] += step
