"""The pages before the puzzles: how to play, and a worked example."""

from collections.abc import Sequence
from itertools import groupby

from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.panels import GAP, panel_rows, panel_strips
from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import Drawing
from pcg._puzzles.forms.records import FrontMatter, Panel

_CELLS_ACROSS = 21  # in the picture of the parts
_LARGEST_CELL = 22
_TALLEST = 0.85  # of a page, which may have a heading too
_LARGER = 1.4  # times the least lesson's width, past which one does not share a row with it
_LEAST_COLUMN, _LEAST_STRIP = 20, 13  # times the size of the type


def front_pages(frame: Frame, matter: FrontMatter) -> list[Page]:
    type, (width, _) = frame.type, frame.body()
    size = type.body

    def bullets(points: Sequence[str]) -> list[Drawing]:
        return [type.item("•", point, width, 1.3 * size) for point in points]

    def headed(heading: str, blocks: list[Drawing]) -> list[Drawing]:
        title = type.heading(heading, width, minor=True)
        return [stack([Drawing(0, size / 2), title, blocks[0]], size / 2), *blocks[1:]]

    heading = _with_type(type.say("how-to-play"), matter)
    blocks = [type.heading(heading, width), *bullets(matter.rules)]
    if matter.parts:
        cell = max(width / _CELLS_ACROSS, *map(type.least_scale, matter.parts))
        parts = rows((scaled(part, cell) for part in matter.parts), width, cell)
        blocks += headed(matter.parts_heading, parts)
    if matter.tips:
        blocks += headed(type.say("tips"), bullets(matter.tips))
    if matter.parts:  # which fill the page
        return frame.flow(heading, blocks, 0.55 * size) + _example_pages(frame, matter.example)
    blocks += headed(type.say("example"), _example_blocks(frame, matter.example))
    if lessons := [panel for panel in matter.lessons if _fits(frame, panel.picture)]:
        small = min(panel.picture.width for panel in lessons)
        runs = groupby(lessons, lambda panel: panel.picture.width > _LARGER * small)
        taught = [block for _, run in runs for block in _example_blocks(frame, list(run), 0)]
        blocks += headed(matter.lessons_heading, taught)
    return frame.flow(heading, blocks, 0.55 * size)


def _fits(frame: Frame, picture: Drawing) -> bool:
    """In large print, a grid with pencil marks may not."""
    (width, height), least = frame.body(), frame.type.least_scale(picture)
    return least * picture.width <= width and least * picture.height <= _TALLEST * height


def _with_type(heading: str, matter: FrontMatter) -> str:
    return f"{heading}: {matter.heading}" if matter.heading else heading


def _example_pages(frame: Frame, panels: Sequence[Panel]) -> list[Page]:
    heading = frame.type.heading(frame.type.say("example"), frame.body()[0])
    gap = frame.type.size(0.82 * frame.type.body)
    return frame.flow(frame.type.say("example"), [heading, *_example_blocks(frame, panels)], gap)


def _example_blocks(
    frame: Frame, panels: Sequence[Panel], largest: float = _LARGEST_CELL
) -> list[Drawing]:
    width, _ = frame.body()
    type = frame.type._replace(body=frame.type.size(0.82 * frame.type.body))
    picture = max((panel.picture for panel in panels), key=lambda picture: picture.width)
    least = max(type.least_scale(panel.picture) for panel in panels)
    across = max(1, min(3, int((width + GAP) // (least * picture.width + GAP))))
    column = (width + GAP) / across - GAP
    cell = max(least, min(0.86 * column / picture.width, largest))
    is_narrow = across == 2 and column < _LEAST_COLUMN * type.body  # as in large type
    if is_narrow or (across == 1 and width - least * picture.width > _LEAST_STRIP * type.body):
        return panel_strips(panels, type, width=width, cell=least)
    blocks = panel_rows(panels, type, across=across, width=column, cell=cell)
    if max(block.height for block in blocks) > _TALLEST * frame.body()[1]:  # so captions run on
        parts = ((scaled(p.picture, cell), type.paragraph(p.caption, width)) for p in panels)
        return [block for pair in parts for block in pair]
    return blocks
