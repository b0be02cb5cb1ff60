"""Contours for the common figures. A cell is (row, column), and one unit wide."""

from functools import lru_cache

from pcg._drawing.canvas import Box, Contour, Point

Cells = tuple[tuple[int, int], ...]

_KAPPA = 0.5523  # where a cubic's handles go to make a quarter circle


def line(start: Point, end: Point) -> tuple[Contour, ...]:
    return (Contour(start, ((end,),), closed=False),)


def rounded_box(box: Box, radius: float) -> tuple[Contour, ...]:
    corner, across, down = complex(box.x, box.y), box.width, 1j * box.height
    corners = [corner, corner + across, corner + across + down, corner + down]
    return (_rounded(corners, 0, radius),)


def disc(x: float, y: float, radius: float) -> tuple[Contour, ...]:
    return rounded_box(Box(x - radius, y - radius, 2 * radius, 2 * radius), radius)


@lru_cache(maxsize=1024)
def outline(cells: Cells, *, inset: float = 0, radius: float = 0) -> tuple[Contour, ...]:
    """The border of a set of cells, holes included."""
    edges = set()  # a start and a direction, clockwise round each cell
    for r, c in cells:
        at = complex(c, r)
        edges |= {(at, 1 + 0j), (at + 1, 1j), (at + 1 + 1j, -1 + 0j), (at + 1j, -1j)}
    edges = {(at, way) for at, way in edges if (at + way, -way) not in edges}
    contours = []
    for first in sorted(edges, key=lambda e: (e[0].imag, e[0].real, e[1].real, e[1].imag)):
        if first not in edges:
            continue
        at, way = first
        loop, corners = set(), []
        while first not in loop or (at, way) != first:
            loop.add((at, way))
            at += way
            # Preferring the right turn keeps cells apart where they only touch at a corner.
            onward = next(turn for turn in (way * 1j, way, way * -1j) if (at, turn) in edges)
            if onward != way:
                corners.append(at)
            way = onward
        edges -= loop
        contours.append(_rounded(corners, inset, radius))
    return tuple(contours)


@lru_cache(maxsize=1024)
def seams(cells: Cells, overshoot: float = 0) -> tuple[Contour, ...]:
    """The lines between neighbouring cells, merged where they meet end to end."""
    contours: list[Contour] = []
    for flipped in (False, True):
        held = {cell[::-1] if flipped else cell for cell in cells}
        joints = {(r, c) for r, c in held if (r - 1, c) in held}
        for r, c in sorted(joints):
            if (r, c - 1) not in joints:
                end = next(k for k in range(c, c + len(joints) + 1) if (r, k) not in joints)
                a, b = c - overshoot, end + overshoot
                contours += line((r, a), (r, b)) if flipped else line((a, r), (b, r))
    return tuple(contours)


def tint(colour: str, share: float) -> str:
    """The colour mixed with this share of white."""
    return "#" + bytes(round(v + share * (255 - v)) for v in bytes.fromhex(colour[1:])).hex()


def _rounded(corners: list[complex], inset: float, radius: float) -> Contour:
    """The contour through a clockwise loop of right angles, inset and with rounded corners."""
    segments: list[tuple[Point, ...]] = []
    for i, corner in enumerate(corners):
        arriving, leaving = corner - corners[i - 1], corners[(i + 1) % len(corners)] - corner
        arriving, leaving = arriving / abs(arriving), leaving / abs(leaving)
        corner += inset * 1j * (arriving + leaving)
        handle = radius * (1 - _KAPPA)
        curve = (corner - handle * arriving, corner + handle * leaving, corner + radius * leaving)
        segments += [(_point(corner - radius * arriving),), tuple(map(_point, curve))]
    return Contour(segments[0][0], tuple(segments[1:]), closed=True)


def _point(at: complex) -> Point:
    return at.real, at.imag
