"""The cover's picture, which avoids the booklet's boards and so its answers."""

import cmath
import math
from collections.abc import Collection

from pcg._drawing.canvas import INK, Drawing, Placed, Shape
from pcg._drawing.shapes import outline, seams, tint
from pcg.domains._pentominoes.art import corner_of, eyes
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.colours import Colours
from pcg.domains._pentominoes.creatures.eyes import eyes_of
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import OPEN, Grid, canonical, cells_marked
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS, rectangle
from pcg.domains._pentominoes.pieces import LETTERS, Form, form_of
from pcg.domains._pentominoes.placements import placements_on

_SQUARES = (NAMED_BOARDS["8x8-centre"], rectangle(8, 8, (2, 2), (2, 5), (5, 2), (5, 5)))
_CREATURE = (
    "#####.#####",
    "##.......##",
    ".#..#.#..#.",
    "...........",
    ".....#.....",
    "###.....###",
    "##.......##",
    "###.....###",
    "####...####",
    "####.#.####",
    "####.#.####",
)
_COVER_CELL_COLOUR = "#2c3c5e"


def cover_art(boards: Collection[Grid], seed: int, colours: Colours) -> Drawing:
    """A picture of a creature's tiling, or a square's with two corners being lifted away."""
    used = set(map(canonical, boards))
    has_creatures = any(eyes_of(cells_marked(board, OPEN)) for board in boards)
    choices = [_CREATURE] * has_creatures + [*_SQUARES]
    board = min(choices, key=lambda board: canonical(board) in used)
    every = tilings(Challenge(board))
    tiling = placements_on(board).grid(every[seed % len(every)])
    side, margin, reach = len(tiling), 2.6 if board in _SQUARES else 1, 1.75
    cells = tuple(cells_marked(tiling, LETTERS))
    lifts = {tiling[0][side - 2]: (reach, -reach, 13.0), tiling[side - 1][1]: (-reach, reach, 11.0)}
    lifts = lifts if board in _SQUARES else {}
    frame = Drawing(len(board[0]), side)
    frame.add(Shape(outline(cells, inset=-0.16, radius=0.28), fill=_COVER_CELL_COLOUR))
    frame.add(Shape(seams(cells), stroke=INK, width=0.05))
    for letter in sorted(LETTERS, key=lambda letter: letter in lifts):
        covered = cells_marked(tiling, letter)
        top, left = corner_of(covered)
        form = form_of(covered)
        dx, dy, degrees = lifts.get(letter, (0.0, 0.0, 0.0))
        # Turning about the corner swings the piece aside, so swing its middle back.
        middle = sum(complex(c + 0.5, r + 0.5) for r, c in form) / len(form)
        at = complex(left + dx, top + dy) + middle * (1 - cmath.rect(1, math.radians(degrees)))
        frame.add(Placed(_tile(colours[letter], form), at.real, at.imag, degrees=degrees))
    frame.add(*eyes(cells))
    picture = Drawing(frame.width + 2 * margin, frame.height + 2 * margin)
    picture.add(Placed(frame, margin, margin))
    return picture


def _tile(colour: str, form: Form) -> Drawing:
    edge = outline(form, inset=0.035, radius=0.18)
    picture = Drawing(1, 1)
    picture.add(Shape(edge, fill=colour, stroke=INK, width=0.07))
    for cell in form:
        stud = outline((cell,), inset=0.2, radius=0.12)
        picture.add(Shape(stud, fill=tint(colour, 0.22)))
    return picture
