"""A set of genomes that numbers its members in order of arrival."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcg._bits import ZERO, Integers, Words, copy_words
from pcg._jit import inlined
from pcg._random import mix


class GenomeSet(NamedTuple):
    rows: Words  # member number -> genome
    slots: NDArray[np.int32]  # open addressing; a member's number plus one, or 0 where free
    size: Integers  # one element, so that kernels can change it


def genome_set(capacity: int, words: int) -> GenomeSet:
    slots = 1 << (2 * capacity).bit_length()
    return GenomeSet(
        np.zeros((capacity, words), np.uint64), np.zeros(slots, np.int32), np.zeros(1, np.int64)
    )


@inlined
def intern(genomes: GenomeSet, genome: Words) -> tuple[int, bool]:
    """The genome's number, and whether it had to be added."""
    digest = ZERO
    for w in range(len(genome)):
        digest = mix(digest ^ genome[w])
    mask = len(genomes.slots) - 1
    slot = np.int64(digest) & mask
    while genomes.slots[slot]:
        member = genomes.slots[slot] - 1
        if _equal(genomes.rows[member], genome):
            return member, False
        slot = (slot + 1) & mask
    member = genomes.size[0]
    copy_words(genomes.rows[member], genome)
    genomes.slots[slot] = member + 1
    genomes.size[0] += 1
    return member, True


@inlined
def _equal(first: Words, second: Words) -> bool:
    difference = ZERO
    for w in range(len(first)):
        difference |= first[w] ^ second[w]
    return bool(difference == ZERO)
