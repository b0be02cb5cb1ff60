"""A hash set of genomes for kernels. The caller chooses the row in which each is stored."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcg._kernels.bits import ZERO, Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined
from pcg._kernels.random import mix


class GenomeSet(NamedTuple):
    rows: Words  # member number -> genome
    slots: NDArray[np.int32]  # open addressing; 0 where free
    size: Integers  # one element, so that kernels can change it
    # A slot holds a member's number plus one. Its other bits hold part of the hash, which avoids
    # most comparisons with the rows of other genomes.
    number_mask: int


def genome_set(capacity: int, rows: int, words: int) -> GenomeSet:
    return GenomeSet(
        rows=np.zeros((rows, words), np.uint64),
        slots=np.zeros(1 << (3 * capacity // 2).bit_length(), np.int32),
        size=np.zeros(1, np.int64),
        number_mask=(1 << rows.bit_length()) - 1,
    )


@inlined
def intern(genomes: GenomeSet, genome: Words, free_row: int) -> tuple[int, bool]:
    """Add the genome as number `free_row` if it is new. Returns its number, and whether it was."""
    mask, hashed = len(genomes.slots) - 1, digest(genome)
    slot, tag = hashed & mask, hashed >> 32 & ~genomes.number_mask
    while genomes.slots[slot]:
        member = (genomes.slots[slot] & genomes.number_mask) - 1
        tag_matches = genomes.slots[slot] & ~genomes.number_mask == tag
        if tag_matches and equal_words(genomes.rows[member], genome):
            return member, False
        slot = (slot + 1) & mask
    copy_words(genomes.rows[free_row], genome)
    genomes.slots[slot] = tag | free_row + 1
    genomes.size[0] += 1
    return free_row, True


@inlined
def digest(genome: np.ndarray) -> int:
    result = ZERO
    for w in range(len(genome)):
        result = mix(result ^ np.uint64(genome[w]))
    return int(np.int64(result))
