"""Pictures of a grid of whole numbers, smooth or as pixels.

`colours` gives each number's colour. Without it, 0 is empty and the rest take the palette in turn.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from bitarray import bitarray
from PIL import Image

from pcg._drawing.canvas import WASH, Box, Drawing, Placed, Shape
from pcg._drawing.colours import Rgba, numbered_colour, over
from pcg._drawing.shapes import outline, rounded_box

_RIM = 0.5


def mosaic(cells: np.ndarray, colours: Sequence[Rgba] = ()) -> Drawing:
    """A drawing in which each area of one number is a shape with rounded corners."""
    rows, columns = cells.shape
    areas = defaultdict(list)
    for cell, number in np.ndenumerate(cells):
        areas[int(number)].append(cell)
    figure = Drawing(columns, rows)
    for number, held in sorted(areas.items()):
        colour = colours[number] if colours else numbered_colour(number)
        if colour[3]:
            figure.add(Shape(outline(tuple(held), inset=0.03, radius=0.22), over(colour, WASH)))
    picture = Drawing(columns + 2 * _RIM, rows + 2 * _RIM)
    picture.add(Shape(rounded_box(Box(0, 0, picture.width, picture.height), _RIM), fill=WASH))
    picture.add(Placed(figure, _RIM, _RIM))
    return picture


def pixels(cells: np.ndarray, colours: Sequence[Rgba] = ()) -> Image.Image:
    """An RGBA image with a pixel for each cell. The numbers must be small and not negative."""
    table = colours or [numbered_colour(number) for number in range(int(cells.max()) + 1)]
    return Image.fromarray(np.array(table, np.uint8)[cells])


def bit_grid(bits: bitarray) -> np.ndarray:
    """The bits row by row, in a grid that is as nearly square as possible."""
    columns = math.isqrt(len(bits) - 1) + 1
    cells = bits.unpack() + bytes(-len(bits) % columns)
    return np.frombuffer(cells, np.uint8).reshape(-1, columns)
