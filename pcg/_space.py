"""Spaces: a domain declares its genome once, and each searcher takes the view that it needs.

Every genome is stored as a bitstring cut into genes. A gene is a binary number, most significant
bit first, taken modulo its number of choices, so that every bitstring means something.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._bits import Integers, Words, has_bit, unpack
from pcg._errors import InputError, whole_number
from pcg._jit import inlined, kernel

MAX_BITS = 65_536
MAX_CHOICES = 2**32

_GENE = np.dtype([(name, np.int64) for name in ("start", "width", "parent", "first_size")])


class Genes(NamedTuple):
    """A space as kernels see it: a sequence of decisions, each with its place in the bitstring."""

    layout: np.ndarray
    sizes: Integers


@dataclass(frozen=True)
class Dependent:
    """A choice among `sizes[v]` options, where `v` is the value of the earlier choice `on`."""

    on: int
    sizes: Sequence[int]


class Space:
    """A row of choices. Each is a number of options, or depends on an earlier choice."""

    def __init__(self, choices: Sequence[int | Dependent]) -> None:
        whole_number("A space's number of choices", len(choices), 1, MAX_BITS)
        layout: list[tuple[int, int, int, int]] = []
        sizes: list[int] = []
        widest: list[int] = []
        self.bits = 0
        for gene, choice in enumerate(choices):
            parent, options = _options(choice, gene, widest)
            widest.append(max(options))
            width = (widest[gene] - 1).bit_length()
            layout.append((self.bits, width, parent, len(sizes)))
            sizes += options
            self.bits += width
        self.bits = whole_number("A genome's number of bits", max(1, self.bits), 1, MAX_BITS)
        self.words = (self.bits + 63) // 64
        self.genes = Genes(np.array(layout, _GENE), np.array(sizes, np.int64))

    @classmethod
    def of_bits(cls, count: int) -> "Space":
        return cls([2] * whole_number("A genome's number of bits", count, 1, MAX_BITS))

    def pack(self, genome: bitarray) -> Words:
        if len(genome) != self.bits:
            raise InputError(f"This space's genomes have {self.bits} bits, not {len(genome)}.")
        octets = bitarray(genome, endian="little").tobytes().ljust(8 * self.words, b"\0")
        return np.frombuffer(octets, "<u8").astype(np.uint64)

    def unpack(self, words: Words) -> bitarray:
        genome = bitarray()
        genome.pack(unpack(words, self.bits).tobytes())
        return genome

    def choices(self, genome: bitarray) -> list[int]:
        values = np.empty(len(self.genes.layout), np.int64)
        decode(self.genes, self.pack(genome), values)
        return [int(value) for value in values]


def _options(choice: int | Dependent, gene: int, widest: list[int]) -> tuple[int, list[int]]:
    parent, sizes = (choice.on, choice.sizes) if isinstance(choice, Dependent) else (-1, [choice])
    if isinstance(choice, Dependent) and not (0 <= parent < gene and len(sizes) == widest[parent]):
        raise InputError(
            f"Choice {gene} must depend on an earlier choice, with a size for each of its values."
        )
    return parent, [whole_number(f"The size of choice {gene}", n, 1, MAX_CHOICES) for n in sizes]


@inlined
def option_count(genes: Genes, gene: int, earlier: Integers) -> int:
    """How many options `gene` has, given the values of the genes before it."""
    entry = genes.layout[gene]
    count: int = genes.sizes[
        entry["first_size"] + (earlier[entry["parent"]] if entry["parent"] >= 0 else 0)
    ]
    return count


@kernel
def decode(genes: Genes, genome: Words, values: Integers) -> None:
    for gene in range(len(genes.layout)):
        start = genes.layout[gene]["start"]
        number = 0
        for index in range(start, start + genes.layout[gene]["width"]):
            number = 2 * number + has_bit(genome, index)
        values[gene] = number % option_count(genes, gene, values)
