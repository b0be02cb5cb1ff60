"""The pages before the puzzles: how to play, and a worked example."""

from collections.abc import Sequence

from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.panels import GAP, panel_rows, panel_strips
from pcg._drawing.blocks import rows, scaled, stack
from pcg._drawing.canvas import Drawing
from pcg._puzzles.family import FrontMatter, Panel

_CELLS_ACROSS = 21  # in the picture of the pieces
_LARGEST_CELL = 22


def rules_pages(frame: Frame, matter: FrontMatter) -> list[Page]:
    type, (width, _) = frame.type, frame.body()
    size = type.body

    def bullets(points: Sequence[str]) -> list[Drawing]:
        return [type.item("•", point, width, 1.3 * size) for point in points]

    def headed(heading: str, blocks: list[Drawing]) -> list[Drawing]:
        title = type.heading(heading, width, minor=True)
        return [stack([Drawing(0, size / 2), title, blocks[0]], size / 2), *blocks[1:]]

    cell = max(width / _CELLS_ACROSS, *map(type.least_scale, matter.pieces))
    pieces = rows((scaled(piece, cell) for piece in matter.pieces), width, cell)
    blocks = [type.heading(type.say("how-to-play"), width), *bullets(matter.rules)]
    blocks += headed(matter.pieces_heading, pieces) + headed(type.say("tips"), bullets(matter.tips))
    return frame.flow(type.say("how-to-play"), blocks, 0.55 * size)


def example_pages(frame: Frame, panels: Sequence[Panel]) -> list[Page]:
    width, _ = frame.body()
    type = frame.type._replace(body=frame.type.size(0.82 * frame.type.body))
    picture = panels[0].picture
    least = type.least_scale(picture)
    across = max(1, min(3, int((width + GAP) // (least * picture.width + GAP))))
    column = (width + GAP) / across - GAP
    cell = max(least, min(0.86 * column / picture.width, _LARGEST_CELL))
    if across == 2:  # large type makes such columns too narrow to read
        blocks = panel_strips(panels, type, width=width, cell=least)
    else:
        blocks = panel_rows(panels, type, across=across, width=column, cell=cell)
    heading = frame.type.heading(type.say("example"), width)
    return frame.flow(type.say("example"), [heading, *blocks], type.body)
