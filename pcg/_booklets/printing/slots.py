"""Divides a page into equal slots for cards, and finds how large the boards' cells can be."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing.pages import Frame, Page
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
    """A page's grid of equal slots, one for each card. `width` and `height` are a slot's."""

    across: int
    down: int
    width: float
    height: float
    is_sideways: bool
    needs: SlotNeeds

    @property
    def capacity(self) -> int:
        return self.across * self.down

    def cell(self, *boards: Size) -> float:
        """The largest cell size at which these boards fit a slot, or by default all the boards."""
        room = self.height - self.needs.extra_height(self.width, self.height)
        fits = (min(self.width / w, room / h) for w, h in boards or self.needs.boards)
        return min(self.needs.largest_cell, *fits)

    def pages(self, cards: Sequence[Drawing], section: Callable[[int, int], str]) -> list[Page]:
        """Put the cards on pages, each headed `section(first, last)`. Cards count from 1."""
        pitch_x, pitch_y = self.width + self.needs.gap, self.height + self.needs.gap
        pages = []
        for start in range(0, len(cards), self.capacity):
            content = Drawing(self.across * pitch_x - self.needs.gap, self.down * pitch_y)
            chunk = cards[start : start + self.capacity]
            for i, card in enumerate(chunk):
                row = chunk[i - i % self.across :][: self.across]
                x = i % self.across * pitch_x + (self.width - card.width) / 2
                y = i // self.across * pitch_y + (self.height - max(c.height for c in row)) / 2
                content.add(Placed(card, x, y))
            pages.append(Page(section(start + 1, start + len(chunk)), content, self.is_sideways))
        return pages


def arrange(frame: Frame, needs: SlotNeeds, advice: str) -> Slots:
    """Choose the slots that hold the most cards at a good cell size, or else the largest cells.

    The page is turned only if nothing fits upright. `advice` ends the error if nothing fits at all.
    """
    largest = 0.0
    for is_sideways in (False, True):
        cells = {slots: slots.cell() for slots in _divisions(frame, needs, is_sideways)}
        best = max(cells, key=lambda s: (s.capacity * (cells[s] >= needs.good_cell), cells[s]))
        if cells[best] >= needs.least_cell:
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
