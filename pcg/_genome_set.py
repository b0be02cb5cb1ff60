"""A set of genomes, each stored in the row that its caller chose."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcg._bits import ZERO, Integers, Words, copy_words, equal_words
from pcg._jit import inlined
from pcg._random import mix


class GenomeSet(NamedTuple):
    rows: Words  # member number -> genome
    slots: NDArray[np.int32]  # open addressing; a member's number plus one, or 0 where free
    size: Integers  # one element, so that kernels can change it


def genome_set(capacity: int, rows: int, words: int) -> GenomeSet:
    slots = 1 << (3 * capacity // 2).bit_length()
    return GenomeSet(
        np.zeros((rows, words), np.uint64), np.zeros(slots, np.int32), np.zeros(1, np.int64)
    )


@inlined
def intern(genomes: GenomeSet, genome: Words, free_row: int) -> tuple[int, bool]:
    """The genome's number, and whether it had to be added, as number `free_row`."""
    mask = len(genomes.slots) - 1
    slot = digest(genome) & mask
    while genomes.slots[slot]:
        member = genomes.slots[slot] - 1
        if equal_words(genomes.rows[member], genome):
            return member, False
        slot = (slot + 1) & mask
    copy_words(genomes.rows[free_row], genome)
    genomes.slots[slot] = free_row + 1
    genomes.size[0] += 1
    return free_row, True


@inlined
def digest(genome: np.ndarray) -> int:
    result = ZERO
    for w in range(len(genome)):
        result = mix(result ^ np.uint64(genome[w]))
    return int(np.int64(result))
