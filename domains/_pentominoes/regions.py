"""Regions of cells, and what is left to solve, which decides whether two puzzles are the same."""

from collections.abc import Iterable, Iterator

from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import OPEN, Cell, cells_marked

Remainder = tuple[str, tuple[bytes, ...]]  # the pieces to place, and the shape of each open region


def regions(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The cells, in groups that are joined edge to edge."""
    unseen = set(cells)
    while unseen:
        region = [unseen.pop()]
        for r, c in region:
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if cell in unseen:
                    unseen.remove(cell)
                    region.append(cell)
        yield region


def remainder_of(challenge: Challenge) -> Remainder:
    """What is left to solve. It is the same wherever a region lies, and however it is turned."""
    return remainder(challenge.remaining, cells_marked(challenge.grid, OPEN))


def remainder(pieces: str, open_cells: Iterable[Cell]) -> Remainder:
    return pieces, tuple(sorted(map(_shape, regions(open_cells))))


def _shape(region: list[Cell]) -> bytes:
    """The least of a region's turns and flips. It builds no grids, for a search's sake."""
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*region, strict=True))
    width = right - left + 1
    marks = bytearray(b"#" * (bottom - top + 1) * width)
    for r, c in region:
        marks[(r - top) * width + c - left] = ord(OPEN)
    rows = [marks[start : start + width] for start in range(0, len(marks), width)]
    columns = [marks[start::width] for start in range(width)]
    flips = [b"/".join(lines) for lines in (rows, rows[::-1], columns, columns[::-1])]
    return min(*flips, *(flip[::-1] for flip in flips))
