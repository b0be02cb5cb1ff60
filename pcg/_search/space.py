"""Spaces: a domain declares its genome once, and each searcher takes the view that it needs.

Every genome is stored as a bitstring cut into genes. A gene is a binary number, most significant
bit first, taken modulo its number of options, so that every bitstring means something.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, whole_number
from pcg._kernels.bits import Words, unpack
from pcg._search.genes import GENE, Genes, decode

MAX_BITS = 65_536
MAX_OPTIONS = 2**32
MAX_NODES = 255

Expression = str | tuple[Any, ...]


@dataclass(frozen=True)
class Dependent:
    """A choice among `sizes[v]` options, where `v` is the value of the earlier choice `on`."""

    on: int
    sizes: Sequence[int]


class Space:
    """The genomes of a domain, as a row of choices: each a number of options, or a Dependent."""

    def __init__(self, choices: Sequence[int | Dependent]) -> None:
        if not isinstance(choices, Sequence):
            raise InputError("A Space takes a list of choices. For bits, use Space.of_bits(n).")
        whole_number("A space's number of choices", len(choices), 1, MAX_BITS)
        layout = np.zeros(len(choices), GENE)
        sizes: list[int] = []
        widest: list[int] = []
        bits = 0
        for gene, choice in enumerate(choices):
            parent, options = _options(choice, gene, widest)
            widest.append(max(options))
            width = (widest[gene] - 1).bit_length()
            layout[gene] = bits, width, parent, len(sizes), gene + 1
            while parent >= 0:
                layout[parent]["end"], parent = gene + 1, layout[parent]["parent"]
            sizes += options
            bits += width
        self.bits = whole_number("A genome's number of bits", max(1, bits), 1, MAX_BITS)
        self._words = (self.bits + 63) // 64
        self._genes = Genes(layout, np.array(sizes, np.int64), np.zeros(0, np.int64))
        self._symbols: list[str] = []
        self._is_bits = False
        self._example: list[int] = []  # a tree's choices, for a first generation to include

    @classmethod
    def of_bits(cls, count: int) -> "Space":
        """The space of plain bitstrings of this length."""
        space = cls([2] * whole_number("A genome's number of bits", count, 1, MAX_BITS))
        space._is_bits = True
        return space

    @classmethod
    def of_trees(cls, arities: Mapping[str, int], *, max_nodes: int) -> "Space":
        """The space of expression trees over these symbols, each with its number of arguments."""
        whole_number("max_nodes", max_nodes, 1, MAX_NODES)
        for symbol, arity in arities.items():
            whole_number(f"The arity of {symbol!r}", arity, 0, MAX_NODES)
        if 0 not in arities.values():
            raise InputError("A tree needs a leaf: give at least one symbol the arity 0.")
        space = cls([len(arities)] * max_nodes)
        space._symbols = sorted(arities, key=arities.__getitem__)
        ordered = np.array([arities[symbol] for symbol in space._symbols], np.int64)
        fitting = np.searchsorted(ordered, np.arange(max_nodes), side="right").astype(np.int64)
        space._genes = space._genes._replace(sizes=fitting, arities=ordered)
        return space

    def decode(self, genome: bitarray) -> Any:
        """The genome as a domain sees it: a bitarray, a list of choices, or (symbol, *args)."""
        if self._is_bits:
            return genome.copy()
        values = self._choices(genome)
        return self._expression(iter(values)) if self._symbols else values

    def _expression(self, values: Iterator[int]) -> Expression:
        value = next(values)
        arguments = [self._expression(values) for _ in range(self._genes.arities[value])]
        return (self._symbols[value], *arguments) if arguments else self._symbols[value]

    def _choices(self, genome: bitarray) -> list[int]:
        values = np.empty(len(self._genes.layout), np.int64)
        decode(self._genes, self._pack(genome), values)
        choices: list[int] = values.tolist()
        return choices

    def _pack(self, genome: bitarray) -> Words:
        if len(genome) != self.bits:
            raise InputError(f"This space's genomes have {self.bits} bits, not {len(genome)}.")
        octets = bitarray(genome, endian="little").tobytes().ljust(8 * self._words, b"\0")
        return np.frombuffer(octets, "<u8").astype(np.uint64)

    def _pack_choices(self, choices: np.ndarray) -> Words:
        """Encode choices, shaped [genomes, genes], as words, shaped [genomes, words]."""
        bits = np.zeros((len(choices), 64 * self._words), np.uint8)
        for column, (start, width, *_) in zip(choices.T, self._genes.layout.tolist(), strict=True):
            bits[:, start : start + width] = column[:, None] >> np.arange(width)[::-1] & 1
        return np.packbits(bits, axis=1, bitorder="little").view("<u8").astype(np.uint64)

    def _unpack(self, words: Words) -> bitarray:
        genome = bitarray()
        genome.pack(unpack(words, self.bits).tobytes())
        return genome

    def _at_most(self, count: int) -> int:
        """`count`, or the number of genomes if that is smaller."""
        return min(count, 1 << min(self.bits, 62))


def _options(choice: int | Dependent, gene: int, widest: list[int]) -> tuple[int, list[int]]:
    parent, sizes = (choice.on, choice.sizes) if isinstance(choice, Dependent) else (-1, [choice])
    if isinstance(choice, Dependent) and not (0 <= parent < gene and len(sizes) == widest[parent]):
        raise InputError(
            f"Choice {gene} must depend on an earlier choice, with a size for each of its values."
        )
    return parent, [whole_number(f"The size of choice {gene}", n, 1, MAX_OPTIONS) for n in sizes]
