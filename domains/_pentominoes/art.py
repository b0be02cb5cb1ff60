"""Pictures of boards and pieces. One unit is one cell."""

import cmath
import math
from functools import lru_cache

from pcg._drawing.canvas import (
    FAINT,
    INK,
    MUTED,
    PALETTE,
    PAPER,
    Contour,
    Drawing,
    Placed,
    Shape,
    Text,
)
from pcg._drawing.shapes import outline, seams, tint
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked
from pcg.domains._pentominoes.pieces import LETTERS, SHAPES, Form, form_of

COLOURS = dict(zip(LETTERS, PALETTE, strict=True))

_RIM = 0.12  # room around a board for its border
_NIGHT_CELL = "#2c3c5e"


def board(grid: Grid) -> Drawing:
    cells = tuple(cells_marked(grid, OPEN + LETTERS))
    picture = Drawing(len(grid[0]) + 2 * _RIM, len(grid) + 2 * _RIM)
    picture.add(Placed(_empty_board(cells), _RIM, _RIM))
    for letter in LETTERS:
        if covered := cells_marked(grid, letter):
            top, left = _corner(covered)
            picture.add(Placed(_piece(letter, form_of(covered)), _RIM + left, _RIM + top))
    return picture


def tray(letters: str) -> Drawing:
    """The pieces in a line, small, each above its letter."""
    gap, x = 1.1, 0.1
    picture = Drawing(0, 5.2)
    for icon in map(_icon, letters):
        picture.add(Placed(icon, x, 0.1))
        x += icon.width + gap
    picture.width = max(1, x - gap + 0.1)
    return picture


def before_and_after(puzzle: Grid, answer: Grid) -> Drawing:
    before, gap = board(puzzle), 2.4
    picture = Drawing(2 * before.width + gap, before.height)
    x, y = picture.width / 2 + 0.6, picture.height / 2
    tails = ((x - 1.2, y), (x - 0.45, y - 0.45), (x - 0.45, y + 0.45))
    arrow = Contour(tails[0], tuple((p,) for tail in tails for p in (tail, (x, y))), closed=False)
    picture.add(Placed(before, 0, 0), Placed(board(answer), before.width + gap, 0))
    picture.add(Shape((arrow,), stroke=MUTED, width=0.13))
    return picture


def all_pieces() -> Drawing:
    pitch_x, pitch_y, across = 5.4, 3.8, 4
    picture = Drawing(pitch_x * across, pitch_y * len(LETTERS) / across)
    for i, (letter, shape) in enumerate(SHAPES.items()):
        x = pitch_x * (i % across) + (pitch_x - len(shape[0])) / 2
        y = pitch_y * (i // across) + (pitch_y - len(shape)) / 2
        picture.add(Placed(_piece(letter, form_of(cells_marked(shape, OPEN))), x, y))
    return picture


def poster(tiling: Grid) -> Drawing:
    """A square tiling for a dark ground, with the pieces at two corners being lifted away."""
    side, margin, reach = len(tiling), 2.6, 1.75
    cells = tuple(cells_marked(tiling, LETTERS))
    lifts = {tiling[0][side - 2]: (reach, -reach, 13.0), tiling[side - 1][1]: (-reach, reach, 11.0)}
    frame = Drawing(side, side)
    frame.add(Shape(outline(cells, inset=-0.16, radius=0.28), fill=_NIGHT_CELL))
    frame.add(Shape(seams(cells), stroke=INK, width=0.05))
    for letter in sorted(LETTERS, key=lambda letter: letter in lifts):
        covered = cells_marked(tiling, letter)
        top, left = _corner(covered)
        form = form_of(covered)
        dx, dy, degrees = lifts.get(letter, (0.0, 0.0, 0.0))
        # Turning about the corner swings the piece aside, so swing its middle back.
        middle = sum(complex(c + 0.5, r + 0.5) for r, c in form) / len(form)
        at = complex(left + dx, top + dy) + middle * (1 - cmath.rect(1, math.radians(degrees)))
        frame.add(Placed(_tile(letter, form), at.real, at.imag, degrees=degrees))
    picture = Drawing(side + 2 * margin, side + 2 * margin)
    picture.add(Placed(frame, margin, margin))
    return picture


def _corner(cells: list[Cell]) -> Cell:
    return min(r for r, _ in cells), min(c for _, c in cells)


def _extent(cells: tuple[Cell, ...]) -> tuple[int, int]:
    return 1 + max(c for _, c in cells), 1 + max(r for r, _ in cells)


@lru_cache(maxsize=16)
def _empty_board(cells: tuple[Cell, ...]) -> Drawing:
    border = outline(cells, inset=-0.035, radius=0.17)
    picture = Drawing(*_extent(cells), reused=True)
    # Holes are shaded, lest they look like cells: fill every loop, then the board over that.
    picture.add(*(Shape((loop,), fill=FAINT) for loop in border[1:]))
    picture.add(Shape(border, fill=PAPER), Shape(seams(cells, 0.035), stroke=FAINT, width=0.032))
    picture.add(Shape(border, stroke=INK, width=0.075))
    return picture


@lru_cache(maxsize=128)
def _piece(letter: str, form: Form) -> Drawing:
    edge = outline(form, inset=0.02, radius=0.14)
    r, c = min(form, key=lambda a: sum((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for b in form))
    picture = Drawing(*_extent(form), reused=True)
    picture.add(
        Shape(edge, fill=tint(COLOURS[letter], 0.15)),
        Shape(seams(form, -0.02), stroke=tint(COLOURS[letter], 0.6), width=0.035),
        Shape(edge, stroke=INK, width=0.055),
        Text(c + 0.5, r + 0.7, letter, 0.56, "bold", INK, "middle"),
    )
    return picture


@lru_cache(maxsize=len(LETTERS))
def _icon(letter: str) -> Drawing:
    shape = SHAPES[letter]
    cells = tuple(cells_marked(shape, OPEN))
    piece = Drawing(len(shape[0]), len(shape))
    piece.add(
        Shape(outline(cells, radius=0.15), fill=tint(COLOURS[letter], 0.25)),
        Shape(seams(cells), stroke=PAPER, width=0.1),
        Shape(outline(cells, radius=0.15), stroke=INK, width=0.13),
    )
    icon = Drawing(piece.width, 5, reused=True)
    icon.add(Placed(piece, 0, (3 - piece.height) / 2))
    icon.add(Text(piece.width / 2, 4.8, letter, 1.45, "bold", MUTED, "middle"))
    return icon


def _tile(letter: str, form: Form) -> Drawing:
    edge = outline(form, inset=0.035, radius=0.18)
    picture = Drawing(*_extent(form))
    picture.add(Shape(edge, fill=COLOURS[letter], stroke=INK, width=0.07))
    for cell in form:
        stud = outline((cell,), inset=0.2, radius=0.12)
        picture.add(Shape(stud, fill=tint(COLOURS[letter], 0.22)))
    return picture
