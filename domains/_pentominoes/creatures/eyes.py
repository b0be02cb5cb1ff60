"""Finds a creature's eyes from its outline alone, so that an id is enough to draw them."""

from collections.abc import Sequence

from pcg.domains._pentominoes.grids import Cell


def eyes_of(cells: Sequence[Cell]) -> list[Cell]:
    """The one pair of single holes of a board whose only mirror is upright."""
    held = set(cells)
    bottom, right = map(max, zip(*cells, strict=True))
    if held != {(r, right - c) for r, c in held} or held == {(bottom - r, c) for r, c in held}:
        return []
    holes = [
        (r + 1, c)
        for r, c in sorted(held)
        if (r + 1, c) not in held and {(r + 1, c - 1), (r + 1, c + 1), (r + 2, c)} <= held
    ]
    pair = [(r, c) for r, c in holes if 2 * c != right]  # a hole in the middle is a mouth
    return pair if len(pair) == 2 else []
