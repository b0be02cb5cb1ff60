"""Divides a page into slots for cards, and finds how large the boards' cells can be."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import cycle, islice, product
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.paper import MM
from pcg._drawing.canvas import Drawing, Placed

Size = tuple[float, float]


class SlotNeeds(NamedTuple):
    """What a kind of card needs of its slot on the page. Lengths are in points."""

    boards: Collection[Size]  # in cells
    extra_height: Callable[[float, float], float]  # slot size -> a card's height, less its board
    counts: Collection[int]  # how many cards a page may hold
    gap: float
    least_cell: float
    good_cell: float
    largest_cell: float


class Slots(NamedTuple):
    """A page's grid of slots, one for each card. `width` and `height` are those of a mean slot."""

    across: int
    down: int
    width: float
    height: float
    is_sideways: bool
    needs: SlotNeeds

    @property
    def capacity(self) -> int:
        return self.across * self.down

    @property
    def _room(self) -> float:
        return self.height - self.needs.extra_height(self.width, self.height)

    def cell(self) -> float:
        """The largest cell size at which every board fits a mean slot."""
        return min(self._fit(board, self._room) for board in self.needs.boards)

    def cells(self, boards: Sequence[Size]) -> list[float]:
        """The cell size for each of the first boards, if they fill a page."""
        rooms = self._rooms(boards)
        return [
            self._fit(b, rooms[i // self.across]) for i, b in enumerate(boards[: self.capacity])
        ]

    def heights(self, boards: Sequence[Size]) -> list[float]:
        """The height of each row of slots."""
        return [self.height - self._room + room for room in self._rooms(boards)]

    def filled(self, cards: Sequence[Drawing], heights: Sequence[float]) -> Drawing:
        gap = self.needs.gap
        content = Drawing(self.across * (self.width + gap) - gap, 0)
        for start, height in zip(range(0, len(cards), self.across), heights, strict=False):
            row = cards[start : start + self.across]
            y = content.height + (height - max(card.height for card in row)) / 2
            for i, card in enumerate(row):
                content.add(Placed(card, i * (self.width + gap) + (self.width - card.width) / 2, y))
            content.height += height + gap
        return content

    def _rooms(self, boards: Sequence[Size]) -> list[float]:
        """The rows share the height as their tallest boards need it."""
        tall = [height for _, height in islice(cycle(boards), self.capacity)]
        tallest = [max(tall[i : i + self.across]) for i in range(0, len(tall), self.across)]
        return [self.down * self._room * height / sum(tallest) for height in tallest]

    def _fit(self, board: Size, room: float) -> float:
        return min(self.needs.largest_cell, self.width / board[0], room / board[1])


def arrange(
    frame: Frame, needs: SlotNeeds, advice: str, boards: Sequence[Size] | None = None
) -> Slots:
    """Choose the slots that hold the most cards at a good cell size, or else the largest cells.

    They are for one page that begins with `boards`, or else for any of those that `needs` has.
    The page is turned only if nothing fits upright. `advice` ends the error if nothing fits at all.
    """
    largest = 0.0
    for is_sideways in (False, True):
        cells = {
            slots: round(min(slots.cells(boards)) if boards else slots.cell(), 9)
            for slots in _divisions(frame, needs, is_sideways)
        }
        good = needs.good_cell - 1e-6
        best = max(cells, key=lambda slots: (slots.capacity * (cells[slots] >= good), cells[slots]))
        if cells[best] >= needs.least_cell - 1e-6:
            return best
        largest = max(largest, cells[best])
    room = f"room for at most {int(10 * largest / MM) / 10:g} mm" if largest else "no room"
    raise InputError(
        f"The layout does not fit: its cells need {needs.least_cell / MM:.1f} mm, "
        f"and there is {room}. {advice}"
    )


def _divisions(frame: Frame, needs: SlotNeeds, is_sideways: bool) -> Iterator[Slots]:
    width, height = frame.body(is_sideways=is_sideways)
    for across, down in product(range(1, 7), range(1, 11)):
        if across * down in needs.counts:
            slot_width = (width - needs.gap * (across - 1)) / across
            slot_height = (height - needs.gap * (down - 1)) / down
            yield Slots(across, down, slot_width, slot_height, is_sideways, needs)
