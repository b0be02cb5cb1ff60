"""Draws a front cover. Inside a book in black ink, or for KDP, it is a light title page."""

import cmath
import math
from collections.abc import Sequence
from pathlib import Path

from pcg._base.errors import InputError
from pcg._booklets.printing.billing import Billing
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.themes import Colours, Zones
from pcg._booklets.printing.typesetting import SMALLEST_TYPE, Type
from pcg._drawing.blocks import stack
from pcg._drawing.canvas import INK, PAPER, Box, Drawing, Font, Placed, Shape, Text, lightness
from pcg._drawing.lettering import with_outlined_text
from pcg._drawing.raster import read_picture
from pcg._drawing.shapes import rounded_box

_LEADING = 1.1
_FEWER_LINES = 0.87  # a title may be this much smaller, to save a line
_CONTRAST = 0.3  # of lightness, between the band and the ground

# Fractions of the width or height of the cover's panel.
_TEXT_WIDTH, _TITLE_HEIGHT, _PADDING, _LEAST_ART = 0.83, 0.3, 0.05, 0.15


def cover_colours(design: Design) -> Colours:
    colours = design.look.colours
    if not (ground := design.cover_ground):
        return colours
    words = PAPER if lightness(ground) < 0.55 else INK
    is_clear = abs(lightness(ground) - lightness(colours.band)) > _CONTRAST
    return Colours(ground, words, *(colours[2:] if is_clear else (words, ground)))


def title_colours(design: Design) -> Colours:
    is_light = design.is_grey or design.kdp
    return Colours(PAPER, INK, design.look.accent, PAPER) if is_light else cover_colours(design)


def own_picture(path: object, colours: Colours) -> Drawing | None:
    return read_picture(path, colours.ground) if isinstance(path, Path) else None


def title_page(frame: Frame, design: Design, billing: Billing) -> Drawing:
    x, y, _, height = frame.inside(1)
    panel = Box(x, y, frame.paper.width - 2 * x, height)  # it faces no page, so it is centred
    page, colours = Drawing(frame.paper.width, frame.paper.height), title_colours(design)
    page.add(Shape(rounded_box(panel, 0), colours.ground))
    page.add(*front(frame, design, billing, colours, panel, panel).items)
    return page


def front(
    frame: Frame, design: Design, billing: Billing, colours: Colours, whole: Box, inside: Box
) -> Drawing:
    """The cover's words, picture and ornaments, without their ground."""
    theme, type, (left, top, width, height) = design.look, frame.type, inside
    measure, gap, is_centred = _TEXT_WIDTH * width, height / 60, theme.anchor == "middle"

    def words(text: str, divisor: int, font: Font = "regular", colour: str = "") -> Drawing:
        size, colour = width / max(divisor, len(text) / 4), colour or colours.words
        return type.paragraph(text, measure, size, font, colour, centred=is_centred)

    def pile(*blocks: Drawing) -> Drawing:
        return stack([Drawing(measure, -gap / 2), *(b for b in blocks if b.height)], gap / 2)

    title = _title(type, frame.title, measure, _TITLE_HEIGHT * height, colours.words)
    above = pile(title, words(design.subtitle, 20))
    summary = pile(*(words(text, 21, "label", colours.on_band) for text in billing.summary))
    below = pile(words(design.author, 18, "bold"), words("  •  ".join(billing.promises), 36))
    x, y = left + (width - measure) / 2, top + 1.2 * _PADDING * height
    band = Box(x, y + above.height + 1.5 * gap, measure, summary.height + 1.4 * gap)
    foot = top + (1 - 0.9 * _PADDING) * height - below.height
    start = band.y + band.height
    art = Box(left + 0.04 * width, start, 0.92 * width, foot - gap - start)
    if art.height < _LEAST_ART * height:
        raise InputError("The words do not fit on the cover. Shorten the subtitle or the author.")
    panel = Drawing(width, height, [*theme.ornaments(Zones(whole, inside, band, art), colours)])
    panel.add(Placed(above, x, y), Placed(summary, x, band.y + 0.7 * gap), Placed(below, x, foot))
    panel.add(*collage(billing.art, art, 0 if design.cover_art else theme.tilt))
    return with_outlined_text(panel, SMALLEST_TYPE, type.fonts)  # of the puzzles in its picture


def collage(pictures: Sequence[Drawing], box: Box, tilt: float) -> list[Placed]:
    """As many pictures as stay large, in the grid that suits the box, and tilted by turns."""

    def side(grid: tuple[int, int]) -> float:
        return min(box.width / grid[0], box.height / grid[1])

    grids = [(a, d) for a in (1, 2, 3) for d in (1, 2) if a * d <= min(len(pictures), 6)]
    across, down = max(grids, key=lambda grid: side(grid) * (grid[0] * grid[1]) ** 0.6)
    placed, pitch = [], side((across, down))
    middle = complex(box.x + box.width / 2, box.y + box.height / 2)
    for n, picture in enumerate(pictures[: across * down]):
        (r, c), size = divmod(n, across), complex(picture.width, picture.height)
        room = complex(box.width / across, box.height / down)
        scale = min(room.real / size.real, room.imag / size.imag)
        spread = complex(min(room.real, 1.1 * pitch), min(room.imag, 1.1 * pitch))
        at = middle + complex(
            (c - (across - 1) / 2) * spread.real, (r - (down - 1) / 2) * spread.imag
        )
        degrees = tilt * (-1) ** (r + c)
        corner = at - cmath.rect(scale / 2, math.radians(degrees)) * size
        placed.append(Placed(picture, corner.real, corner.imag, scale, degrees))
    return placed


def _title(type: Type, title: str, width: float, height: float, colour: str) -> Drawing:
    """As large as it will go, so that it can be read in a thumbnail."""
    largest: dict[int, tuple[int, list[str]]] = {}  # for each number of lines
    for size in range(int(width / 3.6), int(type.size(12)), -1):
        lines = type.wrap(title, "display", size, width)
        is_narrow = all(type.fonts.width(words, "display", size) <= width for words in lines)
        if is_narrow and len(lines) * size * _LEADING <= height:
            largest.setdefault(len(lines), (size, lines))
    if not largest:
        raise InputError("The title does not fit on the cover. Shorten it, or its longest word.")
    size, lines = max(largest.values(), key=lambda fit: fit[0] * _FEWER_LINES ** len(fit[1]))
    block, anchor = Drawing(width, len(lines) * size * _LEADING), type.theme.anchor
    for i, words in enumerate(lines):
        x, baseline = width / 2 * (anchor == "middle"), size * (0.85 + i * _LEADING)
        block.add(Text(x, baseline, words, size, "display", colour, anchor))
    return block
