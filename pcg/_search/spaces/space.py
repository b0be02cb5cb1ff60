"""Spaces: a domain declares its genome once, and each searcher takes the view that it needs.

Every genome is stored as a bitstring cut into genes. A gene is a binary number, most significant
bit first, taken modulo its number of options, so that every bitstring means something.
"""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, whole_number
from pcg._kernels.bits import Words, unpack
from pcg._kernels.random import choose_seed, generator
from pcg._search.spaces.choices import (
    MAX_BITS,
    Choice,
    genes_of,
    items_of,
    size_of,
    tree_values,
    values_of,
)
from pcg._search.spaces.choices import Dependent as Dependent
from pcg._search.spaces.choices import Permutation as Permutation
from pcg._search.spaces.choices import Real as Real
from pcg._search.spaces.genes import (
    CHOICE,
    REAL,
    decode,
    decode_numbers,
    draw_values,
    encode_values,
)

MAX_NODES = 255

Expression = str | tuple[Any, ...]


class Space:
    """The genomes of a domain, as a row of choices.

    Each choice is a number of options, a Dependent, a Real or a Permutation.
    """

    def __init__(self, choices: Sequence[Choice]) -> None:
        if not isinstance(choices, Sequence):
            raise InputError("A Space takes a list of choices. For bits, use Space.of_bits(n).")
        whole_number("A space's number of choices", len(choices), 1, MAX_BITS)
        self.choices = tuple(choices)
        self._genes, self._spans = genes_of(self.choices)  # a span is a choice's range of genes
        layout = self._genes.layout
        self.bits = max(1, int(layout["width"].sum()))
        self._words = (self.bits + 63) // 64
        self._is_plain = bool((layout["kind"] == CHOICE).all())  # no real, and no permutation
        self._has_reals = bool((layout["kind"] == REAL).any())
        self._starts = np.zeros((0, self._words), np.uint64)
        self._symbols: list[str] = []
        # Each gene's site, if the fitness mends a genome in place round each gene that is changed.
        self._sites = np.zeros(0, np.int64)
        self._is_bits = False
        self._is_measured_in_bits = all(choice == 2 for choice in self.choices)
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
        space._is_measured_in_bits = False
        space._symbols = sorted(arities, key=arities.__getitem__)
        ordered = np.array([arities[symbol] for symbol in space._symbols], np.int64)
        fitting = np.searchsorted(ordered, np.arange(max_nodes), side="right").astype(np.int64)
        space._genes = space._genes._replace(sizes=fitting, arities=ordered)
        return space

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of values that each choice can take. For a Dependent, it is the most."""
        return tuple(map(size_of, self.choices))

    @property
    def starts(self) -> list[bitarray]:
        """The genomes that a search should try first, and build on."""
        return [self._unpack(words) for words in self._starts]

    def decode(self, genome: bitarray) -> Any:
        """The genome as a domain sees it: a bitarray, a list of choices, or (symbol, *args)."""
        if self._is_bits:
            return genome.copy()
        if self._is_plain:
            values = self._choices(genome)
            return self._expression(iter(values)) if self._symbols else values
        numbers = self._number_buffer()
        decode_numbers(self._genes, self._pack(genome), np.empty_like(numbers, np.int64), numbers)
        return items_of(self.choices, self._spans, numbers.tolist())

    def encode(self, decoded: Any) -> bitarray:
        """The genome that `decode` turns into this. Each real goes to the nearest of its levels."""
        if self._symbols:
            arities = dict(zip(self._symbols, self._genes.arities.tolist(), strict=True))
            return self._genome_of(tree_values(decoded, arities, len(self.choices)))
        if self._is_bits and isinstance(decoded, str):
            decoded = [{"0": 0, "1": 1}.get(digit, digit) for digit in decoded]
        return self._genome_of(values_of(self.choices, decoded))

    def sample(self, rng: np.random.Generator | int | None = None) -> bitarray:
        """A random genome, from a NumPy generator or a seed. Every option is equally likely."""
        if isinstance(rng, np.random.Generator):
            state = rng.integers(2**64, size=1, dtype=np.uint64)
        else:
            state = generator(choose_seed(rng))
        values = np.empty(len(self._genes.layout), np.int64)
        draw_values(self._genes, values, state)
        return self._genome_of(values)

    def _with_starts(self, genomes: Iterable[bitarray]) -> "Space":
        """A copy of the space that carries these start genomes, less any repeats."""
        rows = {words.tobytes(): words for words in map(self._pack, genomes)}
        space = copy.copy(self)
        space._starts = np.array([*rows.values()], np.uint64).reshape(-1, self._words)
        return space

    def _number_buffer(self) -> np.ndarray:
        """An array for `decode_numbers` to fill."""
        return np.zeros(len(self._genes.layout), np.float64 if self._has_reals else np.int64)

    def _genome_of(self, values: Sequence[int] | np.ndarray) -> bitarray:
        """Encode a value for each gene."""
        words = np.empty(self._words, np.uint64)
        encode_values(self._genes, np.asarray(values, np.int64), words)
        return self._unpack(words)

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
