"""Grows a creature from its genes: a trunk with two eyes, and limbs in mirrored pairs.

Only the right half is drawn. Each row is a bit set, in which bit 0 is the column at the middle.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, popcount
from pcg._kernels.jit import inlined
from pcg.domains._pentominoes.pieces import SIZE

ROWS, COLUMNS = 20, 16  # room for any half, with an empty border

_TOP = 6  # the trunk's first row
_MOST_ROWS, _WIDEST = 8, 5  # of the trunk's half
_SPINE, _EYES, _BROW, _MOUTH, _HEIGHT, _CREST, _FIRST_ROW = range(7)
_FIRST_LIMB = _FIRST_ROW + _MOST_ROWS
_PLACE, _LENGTH, _BEND, _LIMB_GENES = range(4)
_EARS, _LEGS, _ARMS, _LOWER_ARMS, _LIMBS = range(5)
_BENDS = (0, 1, -1, 2)  # how far a limb goes on after it turns outward or up, or the other way


class Body(NamedTuple):
    area: int
    genes: Integers
    widths: Integers  # row of the trunk -> the cells in its half
    half: Integers


def choices_for(size: int) -> list[int]:
    """How many options each gene has. Fewer pieces make a lower trunk and shorter limbs."""
    is_large = size > 8
    trunk = [2 - size % 2, 1 + is_large, 1 + is_large, 2, 2 + size // 6, 2, *[4] * _MOST_ROWS]
    limb = [4, 3 + is_large, 3 + is_large]
    return trunk + limb * _LIMBS


def body_for(size: int) -> Body:
    genes = np.zeros(len(choices_for(size)), np.int64)
    return Body(SIZE * size, genes, np.zeros(_MOST_ROWS, np.int64), np.zeros(ROWS, np.int64))


@inlined
def spine_of(body: Body) -> int:
    """1 if the halves share the middle column, and 0 if the mirror lies between two columns."""
    return int(1 - body.genes[_SPINE])


@inlined
def cells_in(row: int, spine: int) -> int:
    """The cells of a whole row, given its half."""
    return 2 * popcount(np.uint64(row)) - (row & spine)


@inlined
def grow(body: Body) -> int:
    """Draw the half, and return how many holes it should leave, or 0 if the area is wrong."""
    genes, widths, half, spine = body.genes, body.widths, body.half, spine_of(body)
    height = 3 + body.area // 30 + genes[_HEIGHT]
    eye_row, eye = 1 + genes[_BROW], 1 + genes[_EYES] * spine
    mouth = eye_row + 2 if genes[_MOUTH] and eye_row + 3 < height else -_MOST_ROWS
    spare = body.area + 2 + (2 - spine) * (mouth > 0)
    for row in range(height):
        widths[row] = eye + 2 if abs(row - eye_row) <= 1 else 2
        spare -= 2 * widths[row] - spine
    for limb in range(_LIMBS):
        length, bend = _limb(genes, limb)
        spare -= 2 * (length + abs(bend))
    for _ in range(spare // 2):
        widths[_leanest_row(body, height)] += 1
    for row in range(ROWS):
        half[row] = (1 << widths[row - _TOP]) - 1 if 0 <= row - _TOP < height else 0
    for limb in range(_LIMBS):
        _attach(body, limb, height)
    half[_TOP - 1 if genes[_CREST] else _TOP + height] |= spare & 1
    half[_TOP + eye_row] ^= 1 << eye
    half[_TOP + mouth] ^= mouth > 0
    area = 0
    for row in range(ROWS):
        area += cells_in(half[row], spine)
    return (2 + (mouth > 0)) * (area == body.area)


@inlined
def _limb(genes: Integers, limb: int) -> tuple[int, int]:
    """A limb's length before it bends, and after. Every creature has legs."""
    at = _FIRST_LIMB + limb * _LIMB_GENES
    length = max(genes[at + _LENGTH], limb == _LEGS)
    return length, _BENDS[genes[at + _BEND]] * (length > 1 or (length == 1 and limb >= _ARMS))


@inlined
def _leanest_row(body: Body, height: int) -> int:
    """The row that is narrowest for the width that its gene asks for."""
    leanest, least = 0, np.inf
    for row in range(height):
        share = body.widths[row] / (2 + body.genes[_FIRST_ROW + row])
        share += body.widths[row] >= _WIDEST and 9
        if share < least:
            leanest, least = row, share
    return leanest


@inlined
def _attach(body: Body, limb: int, height: int) -> None:
    place = body.genes[_FIRST_LIMB + limb * _LIMB_GENES + _PLACE]
    length, bend = _limb(body.genes, limb)
    if limb < _ARMS:
        row, down, out = (0, -1, 0) if limb == _EARS else (height - 1, 1, 0)
        column = body.widths[row] - 1 - place % (body.widths[row] - 1)
    else:
        row = min(height - 1, 1 + place) if limb == _ARMS else max(0, height - 1 - place)
        column, down, out = body.widths[row] - 1, 0, 1
    for step in range(length + abs(bend)):
        if step == length:
            down, out = -out * np.sign(bend), abs(down) * np.sign(bend)
        row, column = row + down, column + out
        body.half[_TOP + row] |= 1 << column
