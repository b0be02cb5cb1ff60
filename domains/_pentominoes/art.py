"""Pictures of boards and pieces. One unit is one cell."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import FAINT, INK, MUTED, PAPER, Contour, Drawing, Placed, Shape, Text
from pcg._drawing.shapes import disc, line, outline, seams, tint
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.colours import COLOURS, Colours, ink_on
from pcg.domains._pentominoes.creatures.eyes import eyes_of
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked
from pcg.domains._pentominoes.pieces import LETTERS, SHAPES, Form, form_of

_MARGIN = 0.05  # room around a board for its border
_FONT = 0.66  # the size of letters and numbers alike, so that one cell size keeps both legible
_GUTTER = 0.9  # room for the numbers of rows and columns
_ICON_SCALE, _NARROWEST_TRAY = 0.24, 5  # for the pieces under a board
_RED, _FADED = "#c0262d", "#e0e4ec"
_SKIN = "#faf0d7"  # sets a creature off from the paper


def board(grid: Grid, colours: Colours = COLOURS) -> Drawing:
    return _with_pieces(grid, lambda letter, form: _piece(letter, form, colours[letter]))


def puzzle(challenge: Challenge, colours: Colours = COLOURS) -> Drawing:
    """The board above the pieces to place. A bare board, which takes any pieces, stands alone."""
    is_bare = challenge.remaining == LETTERS
    return above_pieces(
        board(challenge.grid, colours), "" if is_bare else challenge.remaining, colours
    )


def above_pieces(picture: Drawing, letters: str, colours: Colours = COLOURS) -> Drawing:
    if not letters:
        return picture
    width = max(picture.width, _NARROWEST_TRAY)
    tray = rows((scaled(icon(letter, colours), _ICON_SCALE) for letter in letters), width)
    return stack([picture, *tray], _ICON_SCALE)


def diagram(grid: Grid, new: str, colours: Colours, *, is_try: bool = False) -> Drawing:
    """A board on which only the `new` pieces have colour. A try has a dashed edge."""

    def piece(letter: str, form: Form) -> Drawing:
        if letter not in new:
            return _piece(letter, form, _FADED, MUTED)
        return _piece(letter, form, tint(colours[letter], 0.5 * is_try), is_try=is_try)

    return _with_pieces(grid, piece, last=new)


def thumbnail(grid: Grid, new: str = "", colours: Colours = COLOURS) -> Drawing:
    """A diagram with no letters, to be printed too small for them."""

    def piece(letter: str, form: Form) -> Drawing:
        return (
            _piece("", form, colours[letter]) if letter in new else _piece("", form, _FADED, MUTED)
        )

    return _with_pieces(grid, piece, last=new)


def marked(
    figure: Drawing,
    *,
    rings: Sequence[Cell] = (),
    crosses: Sequence[Cell] = (),
    diamonds: Sequence[Cell] = (),
) -> Drawing:
    """The picture of a board, with marks on some cells."""
    marks = Drawing(0, 0)
    for r, c in rings:
        ring = disc(c, r, 0.37)  # edged with white, to show on a red piece
        marks.add(Shape(ring, stroke=PAPER, width=0.17), Shape(ring, stroke=_RED, width=0.1))
    for r, c in crosses:
        strokes = line((c - 0.25, r - 0.25), (c + 0.25, r + 0.25))
        strokes += line((c - 0.25, r + 0.25), (c + 0.25, r - 0.25))
        marks.add(Shape(strokes, stroke=_RED, width=0.12))
    for r, c in diamonds:
        corners = ((c + 0.36, r),), ((c, r + 0.36),), ((c - 0.36, r),)
        marks.add(Shape((Contour((c, r - 0.36), corners, closed=True),), _RED, PAPER, 0.04))
    middle = _MARGIN + 0.5
    return Drawing(figure.width, figure.height, [*figure.items, Placed(marks, middle, middle)])


def numbered(figure: Drawing) -> Drawing:
    """The picture of a board, with numbers on its rows and columns."""
    picture = Drawing(_GUTTER + figure.width, _GUTTER + figure.height)
    picture.add(Placed(figure, _GUTTER, _GUTTER))
    first = _GUTTER + _MARGIN + 0.5
    for c in range(int(figure.width)):
        picture.add(Text(first + c, 0.66, str(c + 1), _FONT, "regular", MUTED, "middle"))
    for r in range(int(figure.height)):
        picture.add(Text(0.43, first + r + 0.24, str(r + 1), _FONT, "regular", MUTED, "middle"))
    return picture


def icon(letter: str, colours: Colours = COLOURS) -> Drawing:
    """A small picture of the piece, above its letter."""
    return _icon(letter, colours[letter])


@lru_cache(maxsize=4 * len(LETTERS))
def _icon(letter: str, colour: str) -> Drawing:
    shape = SHAPES[letter]
    cells = tuple(cells_marked(shape, OPEN))
    piece = Drawing(len(shape[0]), len(shape))
    piece.add(
        Shape(outline(cells, radius=0.15), fill=colour),
        Shape(seams(cells), stroke=PAPER, width=0.1),
        Shape(outline(cells, radius=0.15), stroke=INK, width=0.13),
    )
    picture = Drawing(piece.width + 1, 5.2, reused=True)
    picture.add(Placed(piece, 0.5, (3.2 - piece.height) / 2))
    picture.add(Text(picture.width / 2, 5.05, letter, 1.8, "label", MUTED, "middle"))
    return picture


def cut_out(letter: str, colours: Colours) -> Drawing:
    return _cut_out(letter, colours[letter])


@lru_cache(maxsize=4 * len(LETTERS))
def _cut_out(letter: str, colour: str) -> Drawing:
    """A picture of the piece to cut out, with its outline exactly on the cells' edges."""
    form = form_of(cells_marked(SHAPES[letter], OPEN))
    picture = Drawing(*_extent(form))
    picture.add(
        Shape(outline(form), fill=colour),
        Shape(seams(form), stroke=tint(colour, 0.55), width=0.02),
        Shape(outline(form), stroke=INK, width=0.02),
        _label(letter, form, ink_on(colour)),
    )
    return picture


def boxed_piece(letter: str, colours: Colours = COLOURS) -> Drawing:
    """A picture of the piece, centred in a box of standard size that widens only for the I."""
    piece = _piece(letter, form_of(cells_marked(SHAPES[letter], OPEN)), colours[letter])
    width, height = max(4.2, piece.width), 3.3
    at = Placed(piece, (width - piece.width) / 2, (height - piece.height) / 2)
    return Drawing(width, height, [at])


def eyes(cells: Sequence[Cell]) -> list[Shape]:
    """The whites and pupils of a creature's eyes, or nothing for any other board."""
    whites = [Shape(disc(c + 0.5, r + 0.5, 0.38), fill=PAPER) for r, c in eyes_of(cells)]
    return whites + [Shape(disc(c + 0.5, r + 0.58, 0.2), fill=INK) for r, c in eyes_of(cells)]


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
    ground = _SKIN if eyes_of(cells) else PAPER
    picture.add(Shape(border, fill=ground), Shape(seams(cells), stroke=FAINT, width=0.032))
    picture.add(Shape(border, stroke=INK, width=0.08), *eyes(cells))
    return picture


def _with_pieces(grid: Grid, draw: Callable[[str, Form], Drawing], last: str = "") -> Drawing:
    picture = Drawing(len(grid[0]) + 2 * _MARGIN, len(grid) + 2 * _MARGIN)
    picture.add(Placed(_empty_board(tuple(cells_marked(grid, OPEN + LETTERS))), _MARGIN, _MARGIN))
    for letter in sorted(LETTERS, key=lambda letter: letter in last):
        if covered := cells_marked(grid, letter):
            top, left = corner_of(covered)
            picture.add(Placed(draw(letter, form_of(covered)), _MARGIN + left, _MARGIN + top))
    return picture


@lru_cache(maxsize=256)
def _piece(letter: str, form: Form, colour: str, ink: str = INK, is_try: bool = False) -> Drawing:
    edge = outline(form, radius=0.14)
    picture = Drawing(*_extent(form), reused=True)
    picture.add(
        Shape(edge, fill=colour),
        Shape(seams(form), stroke=tint(colour, 0.55), width=0.035),
        Shape(edge, stroke=ink, width=0.08 if ink == INK else 0.05, dash=0.2 * is_try),
    )
    if ink_on(colour) != INK:  # dark pieces would otherwise run together
        picture.add(Shape(outline(form, inset=0.08, radius=0.08), stroke=PAPER, width=0.04))
    if letter:
        picture.add(_label(letter, form, ink_on(colour) if ink == INK else ink))
    return picture


def _label(letter: str, form: Form, ink: str) -> Text:
    r, c = min(form, key=lambda a: sum((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for b in form))
    return Text(c + 0.5, r + 0.74, letter, _FONT, "label", ink, "middle")
