"""A challenge's descriptors: how far down and across the board the middle of its hints lies."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import kernel
from pcg.domains._pentominoes.encodings import Decoder, Encoding, find_hints


class Centres(NamedTuple):
    decoder: Decoder
    of_placement: Floats  # placement -> its centre, as shares of the board's height and width


def centres_for(encoding: Encoding) -> Centres:
    placements = encoding.placements
    middles = (np.array(placements.cells) + 0.5) / (len(placements.board), len(placements.board[0]))
    return Centres(encoding.decoder(), middles[placements.bits].mean(axis=1))


@kernel
def describe_hints(centres: Centres, genome: Words) -> tuple[float, float]:
    """The mean centre of the hints. Hints that clash give (0, 0), where no challenge lies."""
    hints = centres.decoder.hints
    down = across = 0.0
    if find_hints(centres.decoder, genome):
        for i in range(len(hints)):
            down += centres.of_placement[hints[i], 0] / len(hints)
            across += centres.of_placement[hints[i], 1] / len(hints)
    return down, across
