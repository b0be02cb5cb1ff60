"""Refutes a placement by the shortest chain of forced moves that leads to a dead end.

The search is breadth first, so a chain has no needless link and its length is the same however the
board is turned.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, lowest_bit
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.placements import Placements
from pcg.domains._pentominoes.pockets import Geometry, dead_pocket, geometry_of

UNREFUTED = -1

_MOST_LINKS = 2048  # every subset of eleven forced moves
_LINK = np.dtype(
    [(name, np.int64) for name in ("cells", "pieces", "placement", "parent", "length", "dead_end")]
)


class Chains(NamedTuple):
    geometry: Geometry
    links: np.ndarray  # each is a placement, with the cells and pieces that it leaves open
    sound: Integers  # the moves found to leave no dead pocket after the current link


def chains_on(placements: Placements) -> Chains:
    links = np.zeros(_MOST_LINKS, _LINK)
    return Chains(geometry_of(placements), links, np.zeros(len(placements), np.int64))


@kernel
def refute(chains: Chains, moves: np.ndarray, cells: int, pieces: int, longest: int) -> int:
    """Find a chain of at most `longest` forced moves from the open cells and pieces to a dead end.

    Returns the index of its last link, whose `dead_end` is a variable that nothing can settle, or
    UNREFUTED. Link 0 is the start.
    """
    links = chains.links
    links[0]["cells"], links[0]["pieces"], links[0]["length"] = cells, pieces, 0
    at, count = 0, 1
    while at < count:
        link = links[at]
        sound, lone_cells, lone_pieces = _scan_moves(chains, moves, link)
        if link["dead_end"] >= 0:
            return at
        if link["length"] < longest:
            for i in range(sound):
                move = moves[chains.sound[i]]
                is_forced = move["cells"] & lone_cells or move["piece"] & lone_pieces
                if is_forced and count < len(links):
                    count += _extend(links, at, count, move)
        at += 1
    return UNREFUTED


@inlined
def _scan_moves(chains: Chains, moves: np.ndarray, link: np.void) -> tuple[int, int, int]:
    """Set the link's dead end. Returns the count of sound moves, and the variables with one."""
    cells, pieces = link["cells"], link["pieces"]
    sound = cells_once = pieces_once = cells_twice = pieces_twice = 0
    for i in range(len(moves)):
        covers, piece = moves[i]["cells"], moves[i]["piece"]
        fits = (covers & ~cells | piece & ~pieces) == 0
        # A third way to settle something changes nothing, so its pockets need no check.
        matters = (covers & ~cells_twice | piece & ~pieces_twice) != 0
        if fits & matters and not dead_pocket(chains.geometry, cells ^ covers, pieces ^ piece):
            cells_twice |= cells_once & covers
            pieces_twice |= pieces_once & piece
            cells_once |= covers
            pieces_once |= piece
            chains.sound[sound] = i
            sound += 1
    link["dead_end"] = -1
    if cells != cells_once:
        link["dead_end"] = lowest_bit(np.uint64(cells ^ cells_once))
    elif pieces != pieces_once:
        link["dead_end"] = FIRST_PIECE + lowest_bit(np.uint64(pieces ^ pieces_once))
    return sound, cells_once ^ cells_twice, pieces_once ^ pieces_twice


@inlined
def _extend(links: np.ndarray, parent: int, count: int, move: np.void) -> int:
    """Add a link, unless its moves were tried in another order. Returns how many were added."""
    link = links[count]
    link["cells"] = links[parent]["cells"] ^ move["cells"]
    link["pieces"] = links[parent]["pieces"] ^ move["piece"]
    for other in range(parent + 1, count):
        if links[other]["cells"] == link["cells"] and links[other]["pieces"] == link["pieces"]:
            return 0
    link["placement"], link["parent"] = move["placement"], parent
    link["length"] = links[parent]["length"] + 1
    return 1
