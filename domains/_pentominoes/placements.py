"""Every way to put a piece on a board, as bitboards."""

from functools import cached_property, lru_cache

import numpy as np

from pcg._kernels.bits import Integers
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked, painted
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SIZE, letters_in, piece_set

_ALL_FORMS = [(piece, form) for piece, letter in enumerate(LETTERS) for form in FORMS[letter]]


class Placements:
    """A board's placements, numbered by piece, then form, then position.

    A board has at most 60 cells, so whatever its shape a set of them fits one integer.
    """

    def __init__(self, board: Grid) -> None:
        self.board = board
        self.cells = cells_marked(board, OPEN)
        if len(board) < len(board[0]):  # filling along the short side meets dead ends sooner
            self.cells.sort(key=lambda cell: cell[::-1])
        self._bit_of = {cell: bit for bit, cell in enumerate(self.cells)}
        rows = [
            (piece, number, *bits)
            for number, (piece, form) in enumerate(_ALL_FORMS)
            for r, c in self.cells
            if -1 not in (bits := self._bits_under(form, r - form[0][0], c - form[0][1]))
        ]
        table = np.array(rows, np.int64).reshape(-1, 2 + SIZE)
        self.piece: Integers = table[:, 0].copy()
        self.form: Integers = table[:, 1].copy()  # numbered among all 63 forms
        self.bits: Integers = table[:, 2:].copy()
        self.masks: Integers = (1 << self.bits).sum(axis=1)
        self.neighbours: Integers = np.array([self._beside(cell) for cell in self.cells], np.int64)
        beside = np.bitwise_or.reduce(self.neighbours[self.bits], axis=1)
        self.borders: Integers = beside & ~self.masks
        self.first: Integers = np.searchsorted(self.piece, np.arange(len(LETTERS) + 1))
        self._number_of = {mask: number for number, mask in enumerate(self.masks.tolist())}

    def __len__(self) -> int:
        return len(self.masks)

    def _bits_under(self, form: tuple[Cell, ...], top: int, left: int) -> list[int]:
        return [self._bit_of.get((top + r, left + c), -1) for r, c in form]

    def _beside(self, cell: Cell) -> int:
        bits = self._bits_under(((-1, 0), (0, -1), (0, 1), (1, 0)), *cell)
        return sum(1 << bit for bit in bits if bit >= 0)

    @cached_property
    def symmetries(self) -> Integers:
        """The image of each placement under the board's symmetries, as [symmetry, placement]."""
        bit_at = np.full((len(self.board), len(self.board[0])), -1)
        where = tuple(np.array(self.cells).T)
        bit_at[where] = range(len(self.cells))
        by_mask = np.argsort(self.masks)
        moved = [
            (1 << image[where][self.bits]).sum(axis=1)
            for image in (np.rot90(side, n) for side in (bit_at, bit_at.T) for n in range(4))
            if np.array_equal(image >= 0, bit_at >= 0)
        ]
        symmetries: Integers = by_mask[np.searchsorted(self.masks[by_mask], moved)]
        return symmetries

    def number(self, cells: list[Cell]) -> int:
        return int(self._number_of[sum(1 << self._bit_of[cell] for cell in cells)])

    def letter(self, number: int) -> str:
        return LETTERS[self.piece[number]]

    def covered(self, number: int) -> list[Cell]:
        return [self.cells[bit] for bit in self.bits[number].tolist()]

    def cells_in(self, cells: int) -> list[Cell]:
        return sorted(cell for bit, cell in enumerate(self.cells) if cells >> bit & 1)

    def hints(self, challenge: Challenge) -> Integers:
        return np.array([self.number(cells) for cells in challenge.hints.values()], np.int64)

    def left_open(self, challenge: Challenge) -> tuple[int, int]:
        """The cells and the pieces that the hints leave, as bit sets."""
        cells = sum(1 << self._bit_of[cell] for cell in cells_marked(challenge.grid, OPEN))
        return cells, piece_set(challenge.remaining)

    def piece_set(self, tilings: Integers) -> Integers:
        sets: Integers = (1 << self.piece[tilings]).sum(axis=-1)
        return sets

    def challenge(self, hints: Integers, pieces: int) -> Challenge:
        return Challenge(self.grid(hints), letters_in(pieces))

    def grid(self, numbers: Integers) -> Grid:
        return painted(self.board, ((self.letter(n), self.covered(n)) for n in numbers))


@lru_cache(maxsize=16)
def placements_on(board: Grid) -> Placements:
    return Placements(board)
