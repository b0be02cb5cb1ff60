"""The domain of creatures: symmetric biominoes that the pieces fill, scored for liveliness."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._kernels.bits import Words, popcount
from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.forms.records import GRADES
from pcg._search.domain import Domain, Fitness
from pcg._search.results.population import Population
from pcg._search.spaces.genes import Genes, decode
from pcg._search.spaces.space import Space
from pcg.domains._pentominoes.creatures import anatomy
from pcg.domains._pentominoes.creatures.anatomy import COLUMNS, ROWS, Body, cells_in, grow, spine_of
from pcg.domains._pentominoes.creatures.filling import Filler, can_fill, filler, placement_count
from pcg.domains._pentominoes.grids import OPEN, Grid, grid_of

# A spindly board gives its solution away, so a harder grade needs one with more placements.
_ROOM_WITH_SIX, _ROOM_A_PIECE = (100, 200, 320, 410), 70
_UNFILLED = 0.6  # the typicality of a sound outline that the pieces do not fill
_LIVELIEST = 0.75


class _Scorer(NamedTuple):
    genes: Genes
    body: Body
    filler: Filler
    longest_side: int
    room: int  # the placements that the grade calls for


class _Counts(NamedTuple):
    height: int
    width: int
    holes: int
    pinches: int  # places where two cells meet only at a corner
    perimeter: int
    tips: int  # cells with one neighbour
    bays: int  # gaps in a row or a column, between two parts of the creature


@dataclass(kw_only=True, eq=False)
class Outlines(Domain):
    """Creatures that `size` of the pentominoes can fill, with room for a puzzle of the grade."""

    size: int
    grade: str

    def __post_init__(self) -> None:
        self.space = Space(anatomy.choices_for(self.size))

    def fitness(self) -> Fitness:
        room = _ROOM_WITH_SIX[GRADES.index(self.grade)] + _ROOM_A_PIECE * (self.size - 6)
        body = anatomy.body_for(self.size)
        return Fitness(
            _score, _Scorer(self.space._genes, body, filler(), longest_side(self.size), room)
        )

    def board(self, genome: bitarray) -> Grid:
        body = anatomy.body_for(self.size)
        body.genes[:] = self.space.decode(genome)
        _draw(body)
        half = np.argwhere(body.half[:, None] >> np.arange(COLUMNS) & 1).tolist()
        mirror = spine_of(body) - 1
        return grid_of({(r, side): OPEN for r, c in half for side in (c, mirror - c)})

    def boards(self, population: Population) -> Iterator[Grid]:
        """The members' boards in order, each once. Many genomes draw the same one."""
        seen = set()
        for member in population:
            if (board := self.board(member.genome)) not in seen:
                seen.add(board)
                yield board

    def text(self, genome: bitarray) -> str:
        return "\n".join(self.board(genome))


def longest_side(size: int) -> int:
    """The most rows or columns, so that a booklet's creatures print at much the same scale."""
    return min(size + 2, 11)


@kernel
def _draw(body: Body) -> int:
    return grow(body)


@kernel
def _score(scorer: _Scorer, genome: Words) -> tuple[float, float]:
    """The typicality and quality of a genome, as docs/results/puzzles.md defines them."""
    body = scorer.body
    decode(scorer.genes, genome, body.genes)
    holes = _draw(body)
    counts = _count(body)
    faults = (holes == 0) + abs(counts.holes - holes) + counts.pinches
    faults += max(0, counts.height - scorer.longest_side) + max(
        0, counts.width - scorer.longest_side
    )
    if faults or not can_fill(scorer.filler, body.half, spine_of(body)):
        return _UNFILLED / (1 + faults), 0.0
    side = np.sqrt(body.area)
    outline = 1 - 4 * side / counts.perimeter
    limbs = counts.tips / (counts.tips + side / 2)
    bays = counts.bays / (counts.bays + side)
    room = min(1.0, placement_count(scorer.filler) / scorer.room)
    liveliness = room**2 * (outline + limbs + bays) / 3
    return 1.0, min(1.0, liveliness / _LIVELIEST) ** 3  # spread out, or UCB1 would only explore


@inlined
def _count(body: Body) -> _Counts:
    half, spine = body.half, spine_of(body)
    height = columns = joints = squares = pinches = tips = 0
    for r in range(1, ROWS - 1):
        above, row, below = half[r - 1], half[r], half[r + 1]
        inner, outer = row << 1 | row >> spine & 1, row >> 1
        height, columns = height + (row != 0), columns | row
        across, down = row & outer, row & below
        joints += 2 * _bits(across) + (row & 1 - spine) + cells_in(down, spine)
        squares += 2 * _bits(down & down >> 1) + (down & 1 - spine)
        pinches += _bits((row ^ outer) & (below ^ below >> 1) & (row ^ below))
        several = (above | below) & (inner | outer) | above & below | inner & outer
        tips += cells_in(row & ~several, spine)
    perimeter, width = 4 * body.area - 2 * joints, cells_in(columns, spine)
    holes = 1 - (body.area - joints + squares)  # by Euler's formula, as it is in one piece
    bays = perimeter // 2 - height - width - 2 * holes
    return _Counts(height, width, holes, pinches, perimeter, tips, bays)


@inlined
def _bits(row: int) -> int:
    return popcount(np.uint64(row))
