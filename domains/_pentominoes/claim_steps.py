"""The steps that claimed cells allow, each with no more claims than it needs.

The solver follows claims as far as they go. Here they come in layers, so that a claim rests on
another only where no direct one places a piece.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from pcg.domains._pentominoes.live_placements import FIRST_PIECE
from pcg.domains._pentominoes.pieces import SIZE

Ways = Mapping[int, list[int]]  # placement -> its variables: five cells, and then its piece


class Claim(NamedTuple):
    """A cell that a piece must cover, and the placements on that cell that a step needs gone."""

    piece: int
    cell: int
    rules_out: list[int]


class _Reason(NamedTuple):
    layer: int
    owner: int  # a piece's variable
    cell: int


def claimed_steps(sound: Ways) -> list[tuple[int, int, list[Claim]]]:
    """Each variable that the fewest layers settle, with its placement and its claims in order."""
    live, struck = dict(sound), dict[int, list[_Reason]]()
    for layer in range(len(sound)):
        claims = _claims_in(live, layer)
        for way, variables in list(live.items()):
            if reasons := [c for c in claims if c.cell in variables and c.owner not in variables]:
                struck[way] = reasons
                del live[way]
        widths = Counter(variable for variables in live.values() for variable in variables)
        singles = sorted((v, way) for way in live for v in live[way] if widths[v] == 1)
        if singles:
            return [(v, way, _needed(v, sound, struck)) for v, way in singles]
    return []


def _claims_in(live: Ways, layer: int) -> list[_Reason]:
    shared: dict[int, set[int]] = {}
    for *cells, piece in live.values():
        shared.setdefault(piece, set(cells)).intersection_update(cells)
    return [_Reason(layer, piece, cell) for piece in shared for cell in sorted(shared[piece])]


def _needed(variable: int, sound: Ways, struck: Mapping[int, list[_Reason]]) -> list[Claim]:
    """Cover the variable's other ways with few claims, and then the ways that those rest on."""
    waiting = {way for way in struck if variable in sound[way]}
    needed: dict[_Reason, list[int]] = defaultdict(list)
    done: set[int] = set()
    while waiting:
        uses = Counter(reason for way in sorted(waiting) for reason in struck[way])
        best = max(uses, key=lambda reason: (reason in needed, uses[reason]))
        gone = sorted(way for way in waiting if best in struck[way])
        needed[best] += gone
        done.update(gone)
        waiting |= {w for w in sound if sound[w][SIZE] == best.owner and best.cell not in sound[w]}
        waiting -= done
    return [Claim(c.owner - FIRST_PIECE, c.cell, needed[c]) for c in sorted(needed)]
