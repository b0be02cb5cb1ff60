"""Pictures of boards and pieces. One unit is one cell."""

from collections.abc import Sequence
from functools import lru_cache

from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import FAINT, INK, MUTED, PALETTE, PAPER, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import disc, line, outline, seams, tint
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked
from pcg.domains._pentominoes.pieces import LETTERS, SHAPES, Form, form_of

COLOURS = dict(zip(LETTERS, PALETTE, strict=True))

_MARGIN = 0.05  # room around a board for its border
_FONT = 0.66  # the size of letters and numbers alike, so that one cell size keeps both legible
_GUTTER = 0.9  # room for the numbers of rows and columns
_ICON_SCALE, _NARROWEST_TRAY = 0.24, 5  # for the pieces under a board
_RED = "#c0262d"


def board(grid: Grid, faded: str = "") -> Drawing:
    cells = tuple(cells_marked(grid, OPEN + LETTERS))
    picture = Drawing(len(grid[0]) + 2 * _MARGIN, len(grid) + 2 * _MARGIN)
    picture.add(Placed(_empty_board(cells), _MARGIN, _MARGIN))
    for letter in sorted(LETTERS, key=lambda letter: letter not in faded):
        if covered := cells_marked(grid, letter):
            top, left = corner_of(covered)
            piece = _piece(letter, form_of(covered), letter in faded)
            picture.add(Placed(piece, _MARGIN + left, _MARGIN + top))
    return picture


def puzzle(challenge: Challenge) -> Drawing:
    """The board above the pieces to place. A bare board, which takes any pieces, stands alone."""
    is_bare = challenge.remaining == LETTERS
    return above_pieces(board(challenge.grid), "" if is_bare else challenge.remaining)


def above_pieces(picture: Drawing, letters: str) -> Drawing:
    if not letters:
        return picture
    width = max(picture.width, _NARROWEST_TRAY)
    tray = rows((scaled(icon(letter), _ICON_SCALE) for letter in letters), width)
    return stack([picture, *tray], _ICON_SCALE)


def diagram(
    grid: Grid, unfaded: str = LETTERS, *, ringed: Sequence[Cell] = (), crossed: Sequence[Cell] = ()
) -> Drawing:
    """A board with numbered rows and columns, on which only the `unfaded` pieces have colour."""
    figure = board(grid, faded="".join(set(LETTERS) - set(unfaded)))
    picture = Drawing(_GUTTER + figure.width, _GUTTER + figure.height)
    picture.add(Placed(figure, _GUTTER, _GUTTER))
    first = _GUTTER + _MARGIN + 0.5
    for c in range(len(grid[0])):
        picture.add(Text(first + c, 0.66, str(c + 1), _FONT, "regular", MUTED, "middle"))
    for r in range(len(grid)):
        picture.add(Text(0.43, first + r + 0.24, str(r + 1), _FONT, "regular", MUTED, "middle"))
    for r, c in ringed:
        picture.add(Shape(disc(first + c, first + r, 0.41), stroke=_RED, width=0.08))
    for r, c in crossed:
        x, y, arm = first + c, first + r, 0.25
        strokes = line((x - arm, y - arm), (x + arm, y + arm))
        strokes += line((x - arm, y + arm), (x + arm, y - arm))
        picture.add(Shape(strokes, stroke=_RED, width=0.12))
    return picture


@lru_cache(maxsize=len(LETTERS))
def icon(letter: str) -> Drawing:
    """A small picture of the piece, above its letter."""
    shape = SHAPES[letter]
    cells = tuple(cells_marked(shape, OPEN))
    piece = Drawing(len(shape[0]), len(shape))
    piece.add(
        Shape(outline(cells, radius=0.15), fill=tint(COLOURS[letter], 0.25)),
        Shape(seams(cells), stroke=PAPER, width=0.1),
        Shape(outline(cells, radius=0.15), stroke=INK, width=0.13),
    )
    picture = Drawing(piece.width + 1, 5.2, reused=True)
    picture.add(Placed(piece, 0.5, (3.2 - piece.height) / 2))
    picture.add(Text(picture.width / 2, 5.05, letter, 1.8, "label", MUTED, "middle"))
    return picture


@lru_cache(maxsize=len(LETTERS))
def cut_out(letter: str) -> Drawing:
    """A picture of the piece to cut out, with its outline exactly on the cells' edges."""
    form = form_of(cells_marked(SHAPES[letter], OPEN))
    picture = Drawing(*_extent(form))
    picture.add(
        Shape(outline(form), fill=tint(COLOURS[letter], 0.15)),
        Shape(seams(form), stroke=tint(COLOURS[letter], 0.6), width=0.02),
        Shape(outline(form), stroke=INK, width=0.02),
        _label(letter, form, INK),
    )
    return picture


def boxed_piece(letter: str) -> Drawing:
    """A picture of the piece, centred in a box of standard size that widens only for the I."""
    piece = _piece(letter, form_of(cells_marked(SHAPES[letter], OPEN)))
    width, height = max(4.2, piece.width), 3.3
    at = Placed(piece, (width - piece.width) / 2, (height - piece.height) / 2)
    return Drawing(width, height, [at])


def corner_of(cells: Sequence[Cell]) -> Cell:
    return min(r for r, _ in cells), min(c for _, c in cells)


def _extent(cells: tuple[Cell, ...]) -> tuple[int, int]:
    return 1 + max(c for _, c in cells), 1 + max(r for r, _ in cells)


@lru_cache(maxsize=128)
def _empty_board(cells: tuple[Cell, ...]) -> Drawing:
    border = outline(cells, inset=-0.01, radius=0.15)
    picture = Drawing(*_extent(cells), reused=True)
    # Holes are dark, so as not to look like cells or pieces: fill each loop, then the board on top.
    picture.add(*(Shape((loop,), fill=MUTED) for loop in border[1:]))
    picture.add(Shape(border, fill=PAPER), Shape(seams(cells), stroke=FAINT, width=0.032))
    picture.add(Shape(border, stroke=INK, width=0.08))
    return picture


@lru_cache(maxsize=128)
def _piece(letter: str, form: Form, is_faded: bool = False) -> Drawing:
    edge = outline(form, radius=0.14)
    colour, ink = ("#e0e4ec", MUTED) if is_faded else (tint(COLOURS[letter], 0.15), INK)
    picture = Drawing(*_extent(form), reused=True)
    picture.add(
        Shape(edge, fill=colour),
        Shape(seams(form), stroke=tint(colour, 0.55), width=0.035),
        Shape(edge, stroke=ink, width=0.05 if is_faded else 0.08),
        _label(letter, form, ink),
    )
    return picture


def _label(letter: str, form: Form, ink: str) -> Text:
    r, c = min(form, key=lambda a: sum((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for b in form))
    return Text(c + 0.5, r + 0.74, letter, _FONT, "label", ink, "middle")
