"""A picture of a grid of small whole numbers: 0 is empty, and each other number a colour."""

import numpy as np

from pcg._drawing.canvas import INK, PALETTE, WASH, Box, Drawing, Placed, Shape
from pcg._drawing.shapes import outline, rounded_box

_COLOURS = (INK, *PALETTE)
_RIM = 0.5


def mosaic(cells: np.ndarray) -> Drawing:
    rows, columns = cells.shape
    figure = Drawing(columns, rows)
    for number in np.unique(cells[cells != 0]).tolist():
        held = tuple(map(tuple, np.argwhere(cells == number).tolist()))
        colour = _COLOURS[(number - 1) % len(_COLOURS)]
        figure.add(Shape(outline(held, inset=0.03, radius=0.22), fill=colour))
    picture = Drawing(columns + 2 * _RIM, rows + 2 * _RIM)
    picture.add(Shape(rounded_box(Box(0, 0, picture.width, picture.height), _RIM), fill=WASH))
    picture.add(Placed(figure, _RIM, _RIM))
    return picture
