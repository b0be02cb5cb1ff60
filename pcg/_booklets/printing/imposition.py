"""Saddle stitch: pages paired on sheets, which are nested, folded and stapled."""

import math
from collections.abc import Sequence

from pcg._booklets.printing.paper import MM
from pcg._drawing.canvas import Drawing, Placed

_A4_LENGTH = 297 * MM  # two A5 pages fall a millimetre short


def imposed(pages: Sequence[Drawing], edge: str) -> list[Drawing]:
    """Both sides of each sheet, outermost sheet first. The page count must be a multiple of 4."""
    width, height = pages[0].width, pages[0].height
    length = _A4_LENGTH if math.isclose(2 * width, _A4_LENGTH, abs_tol=2 * MM) else 2 * width
    sides = []
    for i in range(len(pages) // 2):
        is_back = i % 2 == 1
        left, right = (pages[i], pages[-1 - i]) if is_back else (pages[-1 - i], pages[i])
        side = Drawing(length, height)
        side.add(Placed(left, length / 2 - width, 0), Placed(right, length / 2, 0))
        if is_back and edge == "long":  # that flip turns a wide sheet upside down
            side = Drawing(length, height, [Placed(side, length, height, degrees=180)])
        sides.append(side)
    return sides
