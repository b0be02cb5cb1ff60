"""The two ways to encode a challenge. Each is a space, and tables from its choices to hints."""

from typing import NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined
from pcg._search.spaces.genes import Genes, decode
from pcg._search.spaces.space import Dependent, Space
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.pieces import ALL_PIECES, LETTERS
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.solutions import hint_sets


class Decoder(NamedTuple):
    genes: Genes
    first: Integers  # piece -> its first placement
    masks: Integers
    tilings: Integers  # empty in the paper's encoding
    piece_sets: Integers  # tiling -> its pieces
    hint_sets: Integers
    choices: Integers
    hints: Integers  # the placements of the latest genome


class Encoding(NamedTuple):
    space: Space
    placements: Placements
    tilings: Integers
    hint_sets: Integers

    def decoder(self) -> Decoder:
        return Decoder(
            genes=self.space._genes,
            first=self.placements.first,
            masks=self.placements.masks,
            tilings=self.tilings,
            piece_sets=self.placements.piece_set(self.tilings),
            hint_sets=self.hint_sets,
            choices=np.zeros(len(self.space._genes.layout), np.int64),
            hints=np.zeros(self.hint_sets.shape[1], np.int64),
        )


def paper_encoding(board: Challenge, hints: int) -> Encoding:
    """Genomes that choose a piece and a placement for each hint. Most have no solution."""
    placements = placements_on(board.grid)
    counts = np.diff(placements.first).tolist()
    if hints == 0:
        raise InputError("The paper's encoding needs a hint. Add one, or use encoding=tiling.")
    if board.size < len(LETTERS):
        raise InputError("The paper's encoding needs a board of 60 cells. Use encoding=tiling.")
    if 0 in counts:
        raise InputError(f"The {LETTERS[counts.index(0)]} piece fits nowhere on this board.")
    genes = [gene for i in range(hints) for gene in (len(LETTERS), Dependent(2 * i, counts))]
    nothing = np.zeros((0, hints), np.int64)
    space = Space(genes)
    space._is_measured_in_bits = True  # as in the paper, whose diversities we compare with ours
    return Encoding(space, placements, nothing, nothing)


def tiling_encoding(board: Challenge, hints: int, tilings: Integers) -> Encoding:
    """Genomes that choose a tiling and which of its pieces to show. Each has a solution."""
    sets = hint_sets(board.size, hints)
    space = Space([len(tilings), len(sets)])
    return Encoding(space, placements_on(board.grid), np.ascontiguousarray(tilings), sets)


@inlined
def find_hints(decoder: Decoder, genome: Words) -> int:
    """Decode into `decoder.hints`. Returns the challenge's piece set, or 0 if the hints clash."""
    choices, hints = decoder.choices, decoder.hints
    decode(decoder.genes, genome, choices)
    if len(decoder.tilings):
        for i in range(len(hints)):
            hints[i] = decoder.tilings[choices[0], decoder.hint_sets[choices[1], i]]
        return int(decoder.piece_sets[choices[0]])
    pieces = filled = 0
    for i in range(len(hints)):
        piece = choices[2 * i]
        hints[i] = decoder.first[piece] + choices[2 * i + 1]
        if pieces >> piece & 1 or filled & decoder.masks[hints[i]]:
            return 0
        pieces |= 1 << piece
        filled |= decoder.masks[hints[i]]
    return ALL_PIECES
