"""Blocks are drawings that are stacked down a page, or set side by side in rows."""

from collections.abc import Iterable, Sequence

from pcg._drawing.canvas import Drawing, Placed, Text


def scaled(drawing: Drawing, scale: float) -> Drawing:
    return Drawing(scale * drawing.width, scale * drawing.height, [Placed(drawing, 0, 0, scale)])


def stack(blocks: Sequence[Drawing], gap: float = 0) -> Drawing:
    """Stack the blocks one under another, centred."""
    pile = Drawing(max(block.width for block in blocks), -gap)
    for block in blocks:
        pile.add(Placed(block, (pile.width - block.width) / 2, pile.height + gap))
        pile.height += gap + block.height
    return pile


def rows(blocks: Iterable[Drawing], width: float, gap: float = 0) -> list[Drawing]:
    """Set the blocks side by side with their tops level, in as many rows as `width` requires."""
    made: list[Drawing] = []
    for block in blocks:
        if not made or made[-1].width + gap + block.width > width + 1e-6:
            made.append(Drawing(-gap, 0))
        row = made[-1]
        row.add(Placed(block, row.width + gap, 0))
        row.width, row.height = row.width + gap + block.width, max(row.height, block.height)
    return made


def flush_left(blocks: Sequence[Drawing]) -> list[Drawing]:
    """Pad the blocks to one width, so that `stack` aligns even a short last row on the left."""
    width = max(block.width for block in blocks)
    return [Drawing(width, block.height, block.items) for block in blocks]


def paginate(blocks: Iterable[Drawing], height: float, gap: float) -> list[list[Drawing]]:
    pages: list[list[Drawing]] = []
    room = -1.0
    for block in blocks:
        if block.height > room + 1e-6:
            pages.append([])
            room = height
        pages[-1].append(block)
        room -= block.height + gap
    return pages


def labelled(label: str, drawing: Drawing, size: float = 9) -> Drawing:
    """The drawing, at its own size, under a label in type of this size."""
    card = Drawing(drawing.width, label_height(size) + drawing.height)
    card.add(Text(1, 1.1 * size, label, size, "label"), Placed(drawing, 0, label_height(size)))
    return card


def label_height(size: float) -> float:
    return 1.55 * size


def without_text(drawing: Drawing) -> Drawing:
    items = [
        item._replace(drawing=without_text(item.drawing)) if isinstance(item, Placed) else item
        for item in drawing.items
        if not isinstance(item, Text)
    ]
    return drawing if items == drawing.items else Drawing(drawing.width, drawing.height, [*items])
