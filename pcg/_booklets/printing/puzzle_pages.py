"""The pages of puzzles, and spare pages with the same boards left empty."""

from collections.abc import Sequence

from pcg._base.errors import InputError
from pcg._booklets.printing.cards import PuzzleCards
from pcg._booklets.printing.design import PER_PAGE, Design
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import MM
from pcg._booklets.printing.slots import SlotNeeds, arrange
from pcg._drawing.blocks import scaled
from pcg._drawing.canvas import Drawing
from pcg._puzzles.family import AnyPuzzle
from pcg._puzzles.shelf import Shelf

_GOOD_TO_WRITE_IN, _GOOD_TO_CUT_OUT, _LARGEST = 6.5 * MM, 13 * MM, 20 * MM
_GOOD_TO_MARK = 4.8 * MM
_LEAST = 2 * MM  # for a board with no text


class PuzzlePages:
    def __init__(
        self, frame: Frame, design: Design, shelf: Shelf, puzzles: Sequence[AnyPuzzle]
    ) -> None:
        self._frame, self._puzzles = frame, puzzles
        self._examined = list(map(shelf.examined, puzzles))
        self._has_cut_outs = design.cut_outs and bool(self._examined[0].cut_outs())
        self._boards = [one.board() for one in self._examined]
        self._cards = PuzzleCards(shelf, puzzles, frame.type, is_tight=bool(design.cell))
        self._slots = arrange(frame, self._needs(design), _advice(design))
        self._is_one_scale = self._has_cut_outs
        self.cell, self.capacity = self._slots.cell(), self._slots.capacity

    def pages(self) -> list[Page]:
        slots = self._slots
        cards = [
            self._cards.card(puzzle, self._scaled(board), slots.width, slots.height)
            for puzzle, board in zip(self._puzzles, self._boards, strict=True)
        ]
        before = self._puzzles[0].number - 1
        return slots.pages(
            cards, lambda a, b: self._frame.range_heading("puzzle", before + a, before + b)
        )

    def spare_page(self) -> Page:
        board = self._scaled(self._examined[-1].blank())
        section = self._frame.type.say("spare")
        return self._slots.pages([board] * self.capacity, lambda *_: section)[0]

    def _scaled(self, board: Drawing) -> Drawing:
        own = self._slots.cell((board.width, board.height))
        return scaled(board, self.cell if self._is_one_scale else own)

    def _needs(self, design: Design) -> SlotNeeds:
        samples = self._examined[0].answer(), *self._boards
        legible = max(_LEAST, *map(self._frame.type.least_scale, samples))
        if design.cell and design.cell < legible:
            raise InputError(
                f"Cells of {design.cell_size} do not fit their letters, "
                f"which need {legible / MM + 0.05:.1f} mm. Choose a larger --cell-size."
            )
        good = _GOOD_TO_WRITE_IN if self._examined[0].kind.blank is None else _GOOD_TO_MARK
        good = _GOOD_TO_CUT_OUT if self._has_cut_outs else good
        return SlotNeeds(
            boards=frozenset((board.width, board.height) for board in self._boards),
            extra_height=self._cards.extra_height,
            counts=(int(design.per_page),) if design.per_page else PER_PAGE,
            gap=18,
            least_cell=design.cell or legible,
            good_cell=design.cell or max(legible, good),
            largest_cell=design.cell or _LARGEST,
        )


def _advice(design: Design) -> str:
    remedies = {
        "fewer --per-page": design.per_page not in (None, 1),
        "a smaller --cell-size": design.cell is not None,
        "shorter names for the grades": design.phrases is not None,
        "a larger --paper": design.paper not in ("a4", "letter"),
        "ordinary print": design.large_print,
    }
    tries = ", ".join(remedy for remedy, helps in remedies.items() if helps)
    return f"Try {tries}{' or ' * bool(tries)}a smaller board."
