"""Draws the cover. For black ink, or for KDP, which adds its own, it is a light title page."""

from pcg._base.errors import InputError
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.pages import Frame
from pcg._drawing.blocks import stack
from pcg._drawing.canvas import INK, MUTED, PAPER, Box, Drawing, Font, Placed, Shape, Text
from pcg._drawing.shapes import line, rounded_box

# The colours of the background, the title, the accent and the small print.
_DARK = (INK, PAPER, "#fbd554", "#c5cee0")
_LIGHT = (PAPER, INK, INK, MUTED)
_LEADING = 1.2

# Fractions of the width or height of the cover's panel.
_TEXT_WIDTH, _TITLE_HEIGHT, _PADDING, _LEAST_ART = 0.84, 0.22, 0.045, 0.15


def cover(frame: Frame, design: Design, contents: str, art: Drawing) -> Drawing:
    x, y, _, height = frame.inside(1)
    width = frame.paper.width - 2 * x  # it faces no page, so it is centred
    ground, ink, accent, muted = _LIGHT if design.is_grey or design.kdp else _DARK
    say, measure = frame.type.say, _TEXT_WIDTH * width

    def words(text: str, divisor: int, colour: str, *, is_bold: bool = False) -> Drawing:
        font: Font = "bold" if is_bold else "regular"
        return frame.type.paragraph(text, measure, width / divisor, font, colour, centred=True)

    promises = [say("promise"), *[say("answers-inside")] * (design.answers == "back")]
    one_line = " • ".join(promises)
    if frame.type.fonts.width(one_line, "regular", frame.type.size(width / 40)) < measure:
        promises = [one_line]
    rule = Drawing(width / 7, 2, [Shape(line((0, 1), (width / 7, 1)), None, accent, 1.2)])
    top = [_title(frame, measure, _TITLE_HEIGHT * height, ink)]
    top += [words(design.subtitle, 24, ink), words(contents, 29, accent, is_bold=True)]
    foot = [
        words(design.author, 24, ink, is_bold=True),
        rule,
        stack([words(promise, 40, muted) for promise in promises]),
    ]
    above, below = (stack([b for b in blocks if b.height], height / 70) for blocks in (top, foot))
    room = height * (1 - 2.5 * _PADDING) - above.height - below.height
    if room < _LEAST_ART * height:
        raise InputError("The words do not fit on the cover. Shorten the subtitle or the author.")
    left, art_top = x + (width - measure) / 2, y + 1.5 * _PADDING * height + above.height
    page = Drawing(frame.paper.width, frame.paper.height)
    panel = rounded_box(Box(x + 1, y + 1, width - 2, height - 2), width / 36)
    page.add(Shape(panel, ground, INK, 1.5), Placed(above, left, art_top - above.height))
    page.fit(art, Box(x + 0.04 * width, art_top, 0.92 * width, room))
    page.add(Placed(below, left, art_top + room))
    return page


def _title(frame: Frame, width: float, height: float, colour: str) -> Drawing:
    type = frame.type
    for size in range(int(width / 7.2), int(type.size(12)), -1):
        lines = type.wrap(frame.title, "display", size, width)
        is_narrow = all(type.fonts.width(words, "display", size) <= width for words in lines)
        if is_narrow and len(lines) * size * _LEADING <= height:
            block = Drawing(width, len(lines) * size * _LEADING)
            for i, words in enumerate(lines):
                baseline = size * (0.95 + i * _LEADING)
                block.add(Text(width / 2, baseline, words, size, "display", colour, "middle"))
            return block
    raise InputError("The title does not fit on the cover. Shorten it, or its longest word.")
