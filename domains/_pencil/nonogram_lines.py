"""The arguments by which solvers of nonograms work on one line.

A line's name has its runs as its detail. Sets of cells are masks here.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

import pcg

Candidates = tuple[tuple[int, ...], ...]
Finding = tuple[dict[int, list[int]], dict[str, Any]]

LINE_PHRASES = """
    finished-line-step = {name} has all its runs.
    overlap-step = Slide the runs of {name} as far as they go each way, and see what is
        covered both times by the {values}.
    finished-run-step = In {name}, the {value} at {cells} is complete, so it has white at both
        ends.
    edge-step = In {name}, the shading at {cells} belongs to the {value}. That has too little room
        on one side, and so must reach out on the other.
    gap-too-small-step = The gap at {cells} is too small for any run of {name} that could lie there.
    joining-step = In {name}, the shading at {cells} and the next both belong to the {value}.
    splitting-step = To shade {cells} would join two pieces in a run that {name} cannot have there.
    out-of-reach-step = However far the runs of {name} slide, they cannot reach some cells.
"""


def _read(technique: str, name: tuple[Any, ...], cells: Candidates) -> list[Finding]:
    return [found[1:] for found in _findings(name[3], cells) if found[0] == technique]


_TITLES = (
    "Finished line, Overlap, Finished run, Splitting, Edge, Gap too small, Joining, Out of reach"
)
LINE_TECHNIQUES = [
    *(pcg.Technique(t, "one-rule", read=partial(_read, t)) for t in _TITLES.split(", ")),
    pcg.Technique("Ways of a line", "one-rule"),
]


@lru_cache(256)
def _findings(runs: tuple[int, ...], cells: Candidates) -> list[Any]:
    size = len(cells)
    white, black = (sum(1 << i for i, left in enumerate(cells) if left == (v,)) for v in (0, 1))
    unknown, found = (1 << size) - 1 & ~white & ~black, []

    def find(technique: str, mask: int, shade: int, **slots: Any) -> None:
        if mask := mask & unknown:
            found.append((technique, {i: [shade] for i in range(size) if mask >> i & 1}, slots))

    if black.bit_count() == sum(runs):
        find("Finished line", unknown, 0)
    else:
        starts = _starts(runs, size, white, black)
        covers = [_spread(mask, run) for mask, run in zip(starts, runs, strict=True)]
        _find_shading(runs, starts, black, find)
        _find_white(runs, covers, black, unknown, find)
    return found


def _find_shading(
    runs: tuple[int, ...], starts: list[int], black: int, find: Callable[..., None]
) -> None:
    overlaps, slid = 0, list[int]()
    for run, mask in zip(runs, starts, strict=True):
        core = ((mask & -mask) << run) - 1 & -(1 << mask.bit_length() >> 1) if mask else 0
        pieces = list(_pieces(core & black))
        if pieces:
            find("Joining" if pieces[1:] else "Edge", core, 1, value=run, cells=_first(pieces[0]))
        elif core:
            overlaps, slid = overlaps | core, [*slid, run]
    find("Overlap", overlaps, 1, values=slid)


def _find_white(
    runs: tuple[int, ...], covers: list[int], black: int, unknown: int, find: Callable[..., None]
) -> None:
    bare = unknown
    for cover in covers:
        bare &= ~cover
    for piece in _pieces(black):
        lengths = {run for run, cover in zip(runs, covers, strict=True) if not piece & ~cover}
        if max(lengths, default=0) == (length := piece.bit_count()):
            find("Finished run", piece << 1 | piece >> 1, 0, value=length, cells=_first(piece))
    for gap in _pieces(unknown | black):
        if not gap & ~bare:
            find("Gap too small", gap, 0, cells=_first(gap))
    for between in _pieces(bare & black << 1 & black >> 1):
        find("Splitting", between, 0, cells=_first(between))
    find("Out of reach", bare, 0)


def _starts(runs: tuple[int, ...], size: int, white: int, black: int) -> list[int]:
    """The cells at which each run can begin, as those before it and those after it both allow."""

    def mirrored(mask: int, width: int) -> int:
        return int(f"{mask:0{width}b}"[::-1], 2)

    ahead = _reached(runs, size, white, black)
    back = _reached(runs[::-1], size, mirrored(white, size), mirrored(black, size))[::-1]
    return [a & mirrored(b, size - run + 1) for run, a, b in zip(runs, ahead, back, strict=True)]


def _reached(runs: tuple[int, ...], size: int, white: int, black: int) -> list[int]:
    free, at, starts = (1 << size) - 1 & ~black, 1, []
    for run in runs:
        at |= (at & free) + free ^ free  # the carry slides each start over unshaded cells
        at &= ~(_spread(white, run) >> run - 1 | black >> run) & (1 << size - run + 1) - 1
        starts.append(at)
        at <<= run + 1
    return starts


def _spread(mask: int, length: int) -> int:
    spread = 0
    for shift in range(length):
        spread |= mask << shift
    return spread


def _pieces(mask: int) -> Iterator[int]:
    while mask:
        rest = mask & mask + (mask & -mask)
        yield mask ^ rest
        mask = rest


def _first(mask: int) -> list[int]:
    return [(mask & -mask).bit_length() - 1]
