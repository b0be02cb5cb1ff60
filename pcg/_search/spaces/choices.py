"""The kinds of choice in a space, and how each is laid out as genes and read from content."""

import math
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, whole_number
from pcg._search.spaces.genes import CHOICE, GENE, PERMUTATION, REAL, TOP_LEVEL, Genes, read_order

MAX_BITS = 65_536
MAX_OPTIONS = 2**32
MAX_ITEMS = 4096
MAX_REAL = 1e300


@dataclass(frozen=True)
class Dependent:
    """A choice among `sizes[v]` options, where `v` is the value of the earlier choice `on`."""

    on: int
    sizes: Sequence[int]


@dataclass(frozen=True)
class Real:
    """A number from `low` to `high`, both included. A domain receives a float."""

    low: float
    high: float

    def __post_init__(self) -> None:
        for end in ("low", "high"):
            number = _number(f"A Real's {end} end", getattr(self, end), -MAX_REAL, MAX_REAL)
            object.__setattr__(self, end, number)
        if self.low >= self.high:
            raise InputError(f"A Real's low end must be below its high end, unlike in {self}.")


@dataclass(frozen=True)
class Permutation:
    """An order of `n` items. A domain receives a list that holds each of `range(n)` once."""

    n: int

    def __post_init__(self) -> None:
        count = whole_number("A Permutation's number of items", self.n, 1, MAX_ITEMS)
        object.__setattr__(self, "n", count)


Choice = int | Dependent | Real | Permutation


def size_of(choice: Choice) -> int:
    if isinstance(choice, Real):
        return TOP_LEVEL + 1
    if isinstance(choice, Permutation):
        return math.factorial(choice.n)
    return int(max(choice.sizes) if isinstance(choice, Dependent) else choice)


def genes_of(choices: Sequence[Choice]) -> tuple[Genes, list[range]]:
    """The choices laid out as genes, and the range of genes that each one takes."""
    rows: list[list[Any]] = []
    spans: list[range] = []
    sizes: list[int] = []
    bits = 0
    for index, choice in enumerate(choices):
        kind, each_gene = _options(choices, index)
        spans.append(span := range(len(rows), len(rows) + len(each_gene)))
        parent = spans[choice.on].start if isinstance(choice, Dependent) else -1
        ends = (choice.low, choice.high) if isinstance(choice, Real) else (0, 0)
        for options in each_gene:
            width = (max(options) - 1).bit_length()
            rows.append([bits, width, parent, len(sizes), span.stop, kind, span.start, *ends])
            sizes += options
            bits += width
        if bits > MAX_BITS:
            raise InputError(
                f"A genome's number of bits must be at most {MAX_BITS:,}, but the first "
                f"{index + 1:,} choices already take {bits:,}. Use fewer choices."
            )
    layout = np.array([*map(tuple, rows)], GENE)
    for gene in np.flatnonzero(layout["parent"] >= 0)[::-1]:
        ancestor = layout[layout[gene]["parent"]]
        ancestor["end"] = max(ancestor["end"], layout[gene]["end"])
    return Genes(layout, np.array(sizes, np.int64), np.zeros(0, np.int64)), spans


def _options(choices: Sequence[Choice], index: int) -> tuple[int, list[list[int]]]:
    """A choice's kind, and for each of its genes the numbers of options that it can have."""
    choice = choices[index]
    if isinstance(choice, Real):
        return REAL, [[TOP_LEVEL + 1]]
    if isinstance(choice, Permutation):
        return PERMUTATION, [[left] for left in range(choice.n, 0, -1)]
    if isinstance(choice, Dependent):
        parent = choices[choice.on] if 0 <= choice.on < index else None
        if isinstance(parent, Real | Permutation):
            raise InputError(f"Choice {index} must depend on a number of options, not {parent}.")
        if parent is None or len(choice.sizes) != size_of(parent):
            raise InputError(
                f"Choice {index} must depend on an earlier choice, with a size for each of its "
                f"values."
            )
    sizes = choice.sizes if isinstance(choice, Dependent) else [choice]
    return CHOICE, [[whole_number(f"The size of choice {index}", n, 1, MAX_OPTIONS) for n in sizes]]


def items_of(choices: Sequence[Choice], spans: list[range], flat: list[float]) -> list[Any]:
    """Cut the numbers that `decode_numbers` wrote into an item for each choice."""
    items: list[Any] = []
    for choice, span in zip(choices, spans, strict=True):
        if isinstance(choice, Permutation):
            items.append([int(flat[gene]) for gene in span])
        else:
            items.append(flat[span.start] if isinstance(choice, Real) else int(flat[span.start]))
    return items


def values_of(choices: Sequence[Choice], decoded: Any) -> list[int]:
    """The value of each gene, from an item for each choice."""
    items = _row("The content", decoded, len(choices))
    values: list[int] = []
    for index, (choice, item) in enumerate(zip(choices, items, strict=True)):
        what = f"Choice {index}"
        if isinstance(choice, Real):
            number = _number(what, item, choice.low, choice.high)
            values.append(round((number - choice.low) / (choice.high - choice.low) * TOP_LEVEL))
        elif isinstance(choice, Permutation):
            values += _decisions(what, item, choice.n)
        else:
            size = choice.sizes[int(items[choice.on])] if isinstance(choice, Dependent) else choice
            values.append(_option(what, item, size))
    return values


def tree_values(tree: Any, arities: Mapping[str, int], max_nodes: int) -> list[int]:
    """The number of each node's symbol, in prefix order, padded to `max_nodes`."""
    numbers_of = {symbol: number for number, symbol in enumerate(arities)}
    values, waiting = list[int](), [tree]
    while waiting:
        if len(values) == max_nodes:
            raise InputError(f"The tree has more than the {max_nodes} nodes that its space allows.")
        node = waiting.pop()
        symbol, *arguments = node if isinstance(node, list | tuple) and node else [node]
        if not (isinstance(symbol, str) and symbol in arities):
            known = ", ".join(arities)
            raise InputError(f"{reprlib.repr(symbol)} is not a symbol. Choose from: {known}.")
        if len(arguments) != arities[symbol]:
            raise InputError(
                f"The symbol {symbol!r} has the arity {arities[symbol]}, not {len(arguments)}. "
                f"Write a node as a list of its symbol and its arguments."
            )
        values.append(numbers_of[symbol])
        waiting += reversed(arguments)
    return values + [0] * (max_nodes - len(values))


def _decisions(what: str, item: Any, count: int) -> list[int]:
    order = [_option(f"An item of {what.lower()}", n, count) for n in _row(what, item, count)]
    if missing := set(range(count)).difference(order):
        raise InputError(
            f"{what} must hold each number from 0 to {count - 1} once, but lacks {min(missing)}."
        )
    decisions = np.zeros(count, np.int64)
    read_order(np.array(order), decisions)
    return list(decisions.tolist())


def _row(what: str, row: Any, length: int) -> Sequence[Any]:
    items = row.tolist() if isinstance(row, np.ndarray | bitarray) else row
    if not isinstance(items, list | tuple | range):
        raise InputError(f"{what} must be a list of length {length:,}, not {reprlib.repr(row)}.")
    if len(items) != length:
        raise InputError(f"{what} must be a list of length {length:,}, not {len(items):,}.")
    return items


def _option(what: str, item: Any, size: int) -> int:
    """An option's number. A whole float will do, since an array that holds reals has no others."""
    number = item.item() if isinstance(item, np.generic) else item
    if not (isinstance(number, int | float) and 0 <= number < size and number == int(number)):
        raise InputError(
            f"{what} must be a whole number from 0 to {size - 1:,}, not {reprlib.repr(item)}."
        )
    return int(number)


def _number(what: str, item: Any, low: float, high: float) -> float:
    number = item.item() if isinstance(item, np.generic) else item
    if not (isinstance(number, int | float) and low <= number <= high):
        raise InputError(f"{what} must be a number from {low} to {high}, not {reprlib.repr(item)}.")
    return float(number)
