"""The pages of puzzles, each divided to suit its own boards, and spare pages of empty boards."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._base.messages import advice_to_try
from pcg._booklets.printing.cards import PuzzleCards
from pcg._booklets.printing.design import PER_PAGE, Design
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import MM
from pcg._booklets.printing.slots import Size, SlotNeeds, Slots, arrange
from pcg._drawing.blocks import scaled
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_GOOD_TO_WRITE_IN, _GOOD_TO_CUT_OUT, _LARGEST = 7.2 * MM, 13 * MM, 20 * MM
_GOOD_TO_MARK = 6.5 * MM
_LARGE_GRID, _LARGE_SHARE = 15, 0.8  # past this many cells a side, smaller ones will do
_LOOK_AHEAD = 10
_LEAST = 2 * MM  # for a board with no text


class Wishes(NamedTuple):
    """What a book asks of one section, beyond its design."""

    per_page: int | None = None
    cell: float | None = None  # where there are cut-outs


class PuzzlePages:
    """Lays out puzzles of one type. If they are for real pieces, all have the same `cell`."""

    def __init__(
        self,
        frame: Frame,
        design: Design,
        types: TypeRegistry,
        puzzles: Sequence[AnyPuzzle],
        wishes: Wishes,
    ) -> None:
        self._frame, self._puzzles, self._advice = frame, puzzles, _advice(design)
        self._examined = list(map(types.examined, puzzles))
        self._has_cut_outs = design.cut_outs and bool(self._examined[0].cut_outs())
        self._boards = [one.board() for one in self._examined]
        self._sizes = tuple((board.width, board.height) for board in self._boards)
        self._cards = PuzzleCards(types, puzzles, frame.type, design)
        self._needs = self._needs_of(design, wishes.per_page or design.per_page)
        self.cell = design.cell
        if self._has_cut_outs:
            self.cell = cell = wishes.cell or arrange(frame, self._needs, self._advice).cell()
            self._needs = self._needs._replace(least_cell=cell, good_cell=cell, largest_cell=cell)
        self._slots = cache(self._slots_for)

    @property
    def capacity(self) -> int:
        """The most puzzles that any page holds."""
        return max(self._slots((size,)).capacity for size in set(self._sizes))

    def pages(self) -> list[Page]:
        pages, start = [], 0
        while sizes := self._sizes[start : start + max(PER_PAGE)]:
            slots, cards = self._slots(sizes), []
            heights = slots.heights(sizes)
            for i, cell in enumerate(slots.cells(sizes)):
                board, height = scaled(self._boards[start + i], cell), heights[i // slots.across]
                slot = slots.width, slots.height
                cards.append(self._cards.card(self._puzzles[start + i], board, slot, height))
            first, start = self._puzzles[start].number, start + len(cards)
            heading = self._frame.range_heading("puzzle", first, self._puzzles[start - 1].number)
            pages.append(Page(heading, slots.filled(cards, heights), slots.is_sideways))
        return pages

    def packed_order(self) -> list[AnyPuzzle]:
        """The puzzles, with a few brought forward in their grade for fuller and varied pages."""
        waiting, order = list(range(len(self._puzzles))), []
        shown: set[Size] = set()

        def capacity(queue: list[int]) -> int:
            return self._slots(tuple(self._sizes[i] for i in queue[: max(PER_PAGE)])).capacity

        while near := waiting[:_LOOK_AHEAD]:
            grade = self._puzzles[near[0]].difficulty
            peers = [i for i in near if self._puzzles[i].difficulty == grade]
            first = next((i for i in peers if self._sizes[i] not in shown), near[0])
            queues = [list(dict.fromkeys([first, second, *near])) for second in peers]
            page = (best := max(queues, key=capacity))[: capacity(best)]
            shown = {self._sizes[i] for i in page} if len(page) == 1 else set()
            order += page
            waiting[:_LOOK_AHEAD] = [i for i in near if i not in page]
        return [self._puzzles[i] for i in order]

    def spare_page(self) -> Page:
        slots = self._slots(sizes := self._sizes[-1:])
        boards = [scaled(self._examined[-1].blank(), slots.cells(sizes)[0])] * slots.capacity
        content = slots.filled(boards, slots.heights(sizes))
        return Page(self._frame.type.say("spare"), content, slots.is_sideways)

    def _slots_for(self, sizes: tuple[Size, ...]) -> Slots:
        return arrange(self._frame, self._needs, self._advice, sizes)

    def _needs_of(self, design: Design, per_page: int | str | None) -> SlotNeeds:
        samples = self._examined[0].answer(), *self._boards
        legible = max(_LEAST, *map(self._frame.type.least_scale, samples))
        if design.cell and design.cell < legible:
            raise InputError(
                f"Cells of {design.cell_size} do not fit their letters, "
                f"which need {legible / MM + 0.05:.1f} mm. Choose a larger --cell-size."
            )
        good = _GOOD_TO_WRITE_IN if self._examined[0].kind.blank is None else _GOOD_TO_MARK
        good *= _LARGE_SHARE if max(map(max, self._sizes)) > _LARGE_GRID else 1
        good = _GOOD_TO_CUT_OUT if self._has_cut_outs else good
        return SlotNeeds(
            boards=frozenset(self._sizes),
            extra_height=self._cards.extra_height,
            counts=(int(per_page),) if per_page else _counts(len(self._puzzles)),
            gap=18,
            least_cell=design.cell or legible,
            good_cell=design.cell or max(legible, good),
            largest_cell=design.cell or _LARGEST,
        )


def _counts(puzzles: int) -> tuple[int, ...]:
    """A few puzzles are printed larger, rather than leave slots empty."""
    enough = min((count for count in PER_PAGE if count >= puzzles), default=PER_PAGE[-1])
    return tuple(count for count in PER_PAGE if count <= enough)


def _advice(design: Design) -> str:
    remedies = {
        "fewer --per-page": design.per_page not in (None, 1),
        "a smaller --cell-size": design.cell is not None,
        "shorter names for the grades": design.phrases is not None,
        "a larger --paper": design.paper not in ("a4", "letter"),
        "ordinary print": design.large_print,
        "a smaller board": True,
    }
    return advice_to_try(remedy for remedy, helps in remedies.items() if helps)
