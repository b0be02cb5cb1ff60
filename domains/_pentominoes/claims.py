"""Claimed cells: where all of a piece's placements cover a cell, no other piece can go there."""

import numpy as np

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined
from pcg.domains._pentominoes.live_placements import PIECES

CLAIM = np.dtype([("piece", np.int64), ("cells", np.int64)])

# A placement's verdict. Any other value is the number of the claim that rules it out.
LIVE, POCKETED = -1, -2


@inlined
def strike_claimed(moves: np.ndarray, verdict: Integers, claims: np.ndarray) -> None:
    """Rule out moves on others' claimed cells, repeating since one claim may lead to another."""
    count = piece = idle = 0
    while idle < PIECES:
        shared = -1
        for move in moves:
            if move["piece"] >> piece & 1 and verdict[move["placement"]] == LIVE:
                shared &= move["cells"]
        idle += 1
        for move in moves[: len(moves) if shared > 0 else 0]:
            conflicts = move["cells"] & shared != 0 and move["piece"] != 1 << piece
            if conflicts and verdict[move["placement"]] == LIVE:
                verdict[move["placement"]], idle = count, 0
        if idle == 0:
            claims[count]["piece"], claims[count]["cells"] = piece, shared
            count += 1
        piece = (piece + 1) % PIECES
