"""Pictures of maps, in the user's own tiles or else in plain colours."""

from itertools import cycle

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from pcg._drawing.canvas import INK, PALETTE, PAPER
from pcg._drawing.raster import enlarged
from pcg._games.mapfiles.example import Cell, Sheet
from pcg._maps.legend import Legend
from pcg._maps.request import Request

_CELL, _MOST_PIXELS = 16, 4096  # a side
_FLOOR, _WALL, _ROUTE = "#eadfc8", "#3b4052", "#e0402a"
_USUAL = {"~": "#4f94d4", "T": "#2f7a46", ",": "#a5d278", "^": "#b5523c", "=": "#b9a58a"}
_OTHERS = "#8a6f56", "#e8cf7a", "#7fb7a4", "#9a86c4", "#d98f5c", "#6d7f99", "#c9718f", "#c8cdd6"


def picture_of(
    request: Request, sheet: Sheet, grid: np.ndarray, things: dict[Cell, str], route: list[Cell]
) -> Image.Image:
    example, (rows, columns) = request.legend.example, grid.shape
    if image := example.picture(sheet):
        marked = {placed.cell for placed in sheet.objects if not example.is_drawn(placed)}
        things = {cell: name for cell, name in things.items() if cell in marked}
        image = enlarged(image, -(-_CELL * columns // image.width)) if things or route else image
    else:
        image = enlarged(Image.fromarray(_colours(request.legend)[grid]), _CELL)
    pen, width, height = ImageDraw.Draw(image), image.width / columns, image.height / rows
    points = [((column + 0.5) * width, (row + 0.5) * height) for row, column in route]
    if points:
        pen.line(points, _ROUTE, round(width / 5), joint="curve")
    names, font = (
        [thing.name for thing in request.brief.things],
        ImageFont.load_default(0.85 * height),
    )
    for (row, column), name in things.items():
        box = column * width, row * height, (column + 1) * width - 1, (row + 1) * height - 1
        pen.rounded_rectangle(box, width / 4, PALETTE[names.index(name) % len(PALETTE)], PAPER)
        pen.text(((column + 0.5) * width, (row + 0.5) * height), name[0], INK, font, "mm")
    image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    return image


def _colours(legend: Legend) -> np.ndarray:
    """The commonest floor is pale and the commonest wall dark, unless a character suggests more."""
    counts = np.bincount(np.concatenate([part.grid.ravel() for part in legend.parts]))
    names, is_walked = legend.tile_names, legend.is_walked
    firsts = {True: [_FLOOR], False: [_WALL] if is_walked.any() else [_WALL, _FLOOR]}
    colours, others = np.zeros((len(names), 4), np.uint8), cycle(_OTHERS)
    is_outdoors = sum(name in _USUAL for name in names) > 2
    for tile in np.argsort(-counts, kind="stable"):
        own = firsts[bool(is_walked[tile])] if not is_outdoors else []
        usual = _USUAL.get(names[tile]) if is_outdoors or names[tile] == "~" else None
        colour = usual or (
            _FLOOR if is_outdoors and names[tile] == "s" else own.pop() if own else next(others)
        )
        colours[tile] = ImageColor.getcolor(colour, "RGBA")
    return colours
