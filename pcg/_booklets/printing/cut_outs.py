"""Pages of pieces to cut out: spaced apart, or edge to edge where that saves a sheet."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import MM
from pcg._drawing.blocks import rows, scaled
from pcg._drawing.canvas import MUTED, Drawing, Placed
from pcg._puzzles.forms.records import CutOut

Cells = tuple[tuple[int, int], ...]

_GAP = 4 * MM
_RESTARTS, _TRIES = 200, 3000  # of a packing, and of placements in each


class _Place(NamedTuple):
    piece: int
    turns: int  # clockwise
    top: int  # the sheets lie one under another
    left: int
    mask: int


def cut_out_pages(frame: Frame, pieces: Sequence[CutOut], cell: float) -> list[Page]:
    type, (width, height) = frame.type, frame.body()
    note = type.paragraph(type.say("cut-outs-note"), width, colour=MUTED, centred=True)
    pictures = sorted((scaled(p.picture, cell) for p in pieces), key=lambda p: p.height)
    spaced = frame.flow(type.say("cut-outs"), [note, *rows(pictures, width, _GAP)], _GAP)
    down, across = int((height - note.height - 4) // cell), int((width - 1) // cell)
    shapes = tuple(piece.cells for piece in pieces)
    for sheets in range(math.ceil(sum(map(len, shapes)) / max(1, down * across)), len(spaced)):
        if places := _packing(shapes, sheets, down, across):
            blocks = [Drawing(across, down) for _ in range(sheets)]
            for place in places:
                blocks[place.top // down].add(_turned(pieces[place.piece].picture, place, down))
            sides = ([note, scaled(block, cell)] for block in blocks if block.items)
            return [page for side in sides for page in frame.flow(type.say("cut-outs"), side, 4)]
    return spaced


def _turned(picture: Drawing, place: _Place, down: int) -> Placed:
    width, height = picture.width, picture.height
    x, y = ((0, 0), (height, 0), (width, height), (0, width))[place.turns]
    return Placed(picture, place.left + x, place.top % down + y, degrees=90 * place.turns)


@lru_cache(16)
def _packing(shapes: tuple[Cells, ...], sheets: int, down: int, across: int) -> list[_Place]:
    """A place for each shape, or none at all if a bounded search finds no packing."""
    area = sheets * down * across
    starting_at: list[list[_Place]] = [[] for _ in range(area)]
    for place in _places(shapes, sheets, down, across):
        starting_at[(place.mask & -place.mask).bit_length() - 1].append(place)
    rng, tries = Random(0), 0
    turnable = [len({_turn(shape, turns) for turns in range(4)}) for shape in shapes]

    def fill(filled: int, left: int, gaps: int) -> list[_Place] | None:
        nonlocal tries
        if not left:
            return []
        for _ in range(gaps + 1):  # the first empty cell is covered, or is left as a gap
            first = (~filled & filled + 1).bit_length() - 1
            for place in starting_at[first]:
                if left >> place.piece & 1 and not filled & place.mask and tries < _TRIES:
                    tries += 1
                    rest = fill(filled | place.mask, left ^ 1 << place.piece, gaps)
                    if rest is not None:
                        return [place, *rest]
            filled, gaps = filled | 1 << first, gaps - 1
        return None

    for _ in range(_RESTARTS):
        for places in starting_at:  # the pieces that are hardest to fit go first
            places.sort(key=lambda place: turnable[place.piece] + 4 * rng.random())
        tries = 0
        if found := fill(0, (1 << len(shapes)) - 1, area - sum(map(len, shapes))):
            return found
    return []


def _places(shapes: tuple[Cells, ...], sheets: int, down: int, across: int) -> Iterator[_Place]:
    for piece, shape in enumerate(shapes):
        for cells, turns in {_turn(shape, turns): turns for turns in (2, 3, 1, 0)}.items():
            bottom, right = map(max, zip(*cells, strict=True))
            mask = sum(1 << r * across + c for r, c in cells)
            for top in range(sheets * down):
                if top % down + bottom < down:
                    for left in range(across - right):
                        yield _Place(piece, turns, top, left, mask << top * across + left)


def _turn(cells: Cells, turns: int) -> Cells:
    for _ in range(turns):
        bottom = max(r for r, _ in cells)
        cells = tuple((c, bottom - r) for r, c in cells)
    return tuple(sorted(cells))
