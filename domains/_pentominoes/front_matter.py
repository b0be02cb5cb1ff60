"""The cover's picture and the worked example. Both avoid the booklet's boards and answers."""

import cmath
import math
from collections.abc import Collection, Sequence

from pcg._drawing.canvas import INK, Drawing, Placed, Shape
from pcg._drawing.shapes import outline, seams, tint
from pcg.domains._pentominoes.art import COLOURS, corner_of
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import Grid, canonical, cells_marked
from pcg.domains._pentominoes.ids import challenge_of
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS, rectangle
from pcg.domains._pentominoes.pieces import LETTERS, Form, form_of
from pcg.domains._pentominoes.placements import placements_on

# Each is short, and shows a dead pocket and a split. The second is on a board with no name.
_EXAMPLES = ("P1-5X6-6KKFEW50C1", "P1-4X7-50TM3RR80J8")
_COVER_BOARDS = (NAMED_BOARDS["8x8-centre"], rectangle(8, 8, (2, 2), (2, 5), (5, 2), (5, 5)))
_COVER_CELL_COLOUR = "#2c3c5e"


def example(boards: Collection[Grid]) -> Challenge:
    examples = [challenge_of(text) for text in _EXAMPLES]
    return examples[_first_unused([example.board for example in examples], boards)]


def cover_art(boards: Collection[Grid], seed: int) -> Drawing:
    """A picture of a square tiling, with the pieces at two corners being lifted away."""
    board = _COVER_BOARDS[_first_unused(_COVER_BOARDS, boards)]
    every = tilings(Challenge(board))
    tiling = placements_on(board).grid(every[seed % len(every)])
    side, margin, reach = len(tiling), 2.6, 1.75
    cells = tuple(cells_marked(tiling, LETTERS))
    lifts = {tiling[0][side - 2]: (reach, -reach, 13.0), tiling[side - 1][1]: (-reach, reach, 11.0)}
    frame = Drawing(side, side)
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
        frame.add(Placed(_tile(letter, form), at.real, at.imag, degrees=degrees))
    picture = Drawing(side + 2 * margin, side + 2 * margin)
    picture.add(Placed(frame, margin, margin))
    return picture


def _first_unused(choices: Sequence[Grid], boards: Collection[Grid]) -> int:
    used = set(map(canonical, boards))
    return min(range(len(choices)), key=lambda i: canonical(choices[i]) in used)


def _tile(letter: str, form: Form) -> Drawing:
    edge = outline(form, inset=0.035, radius=0.18)
    picture = Drawing(1, 1)
    picture.add(Shape(edge, fill=COLOURS[letter], stroke=INK, width=0.07))
    for cell in form:
        stud = outline((cell,), inset=0.2, radius=0.12)
        picture.add(Shape(stud, fill=tint(COLOURS[letter], 0.22)))
    return picture
