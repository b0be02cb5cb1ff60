"""Tells whether a creature is unlike all those already in a series."""

from collections.abc import Iterable

from pcg.domains._pentominoes.creatures.eyes import eyes_of
from pcg.domains._pentominoes.grids import OPEN, Grid, cells_marked

_ENOUGH = 0.2  # the share of a creature's cells in which it must differ from each other one
_STRIDE = 16  # bits in a row
_SLIDES = [_STRIDE * down + across for down in range(-3, 4) for across in (-1, 0, 1)]


class DuplicateFilter:
    def __init__(self, boards: Iterable[Grid]) -> None:
        """Start with those of the boards that are creatures."""
        narrow = (board for board in set(boards) if len(board[0]) < _STRIDE)
        self._pictures = [_picture(board) for board in narrow if eyes_of(cells_marked(board, OPEN))]

    def add(self, board: Grid) -> None:
        self._pictures.append(_picture(board))

    def is_new(self, board: Grid) -> bool:
        """Whether it differs enough from each, even when one is slid over the other."""
        slid = [_picture(board, slide) for slide in _SLIDES]
        enough = _ENOUGH * slid[0].bit_count()
        return all((one ^ other).bit_count() >= enough for other in self._pictures for one in slid)


def _picture(board: Grid, slide: int = 0) -> int:
    """The cells as bits, centred, under a margin."""
    rows = (row.center(_STRIDE, "#") for row in board)
    bits = "".join(rows).replace(OPEN, "1").replace("#", "0")
    return int(bits[::-1], 2) << 4 * _STRIDE + slide
