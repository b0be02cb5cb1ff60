"""Reads and writes `lock`, which says the genes that a search must leave alone."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

import numpy as np

from pcg._base.errors import InputError, whole_number

Lock = dict[int, Any]  # each locked gene's value, or None where the first start gives it

MAX_MENTIONS = 1_000_000  # of genes, counting each one of a range

_PART = re.compile(r"([0-9]{1,9})(?:[-\u2013]([0-9]{1,9}))?(?:=(.+))?")
_PARTS = re.compile(r"(?:\[[^\[\]]*\]|[^,;\s])+")  # a list keeps its commas
_SPACED_SIGN = re.compile(r" ?([-\u2013=]) ?")


def read_lock(lock: Any, genes: int) -> Lock:
    """A lock from text such as "0-7,20=3", a dict of values, or a list of indices and texts."""
    held: Lock = {}
    for mentions, (index, value) in enumerate(_pairs(lock, genes)):
        if mentions == MAX_MENTIONS:
            raise InputError(f"The lock names more than {MAX_MENTIONS:,} genes. Name each once.")
        gene = _gene(index, genes)
        plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        if held.get(gene) is None:
            held[gene] = plain
        elif plain not in (None, held[gene]):
            raise InputError(f"Gene {gene} is locked at both {held[gene]} and {plain}. Keep one.")
    return dict(sorted(held.items()))


def lock_text(lock: Lock) -> str:
    """A lock whose values are all known, as text that `read_lock` reads back."""
    parts = []
    for (_, value), run in groupby(enumerate(lock), lambda at: (at[1] - at[0], lock[at[1]])):
        first, *rest = (gene for _, gene in run)
        last = f"-{rest[-1]}" if rest else ""
        parts.append(f"{first}{last}={json.dumps(value, separators=(',', ':'))}")
    return ",".join(parts)


def _gene(index: Any, genes: int) -> int:
    return whole_number("A locked gene, counted from 0,", index, 0, genes - 1)


def _pairs(lock: Any, genes: int) -> Iterator[tuple[Any, Any]]:
    if isinstance(lock, Mapping):
        yield from lock.items()
    elif lock is not None:
        for item in lock if isinstance(lock, Iterable) and not isinstance(lock, str) else [lock]:
            yield from _typed_pairs(item, genes) if isinstance(item, str) else [(item, None)]


def _typed_pairs(text: str, genes: int) -> Iterator[tuple[int, Any]]:
    for part in _PARTS.findall(_SPACED_SIGN.sub(r"\1", " ".join(text.split()))) or [text]:
        if not (match := _PART.fullmatch(part)):
            raise _unreadable(part)
        first, last = (_gene(int(end), genes) for end in (match[1], match[2] or match[1]))
        if last < first:
            raise InputError(f"The lock's range {first}-{last} is backwards. Write {last}-{first}.")
        try:
            value = match[3] and json.loads(re.sub(r"^(-?)\.", r"\g<1>0.", match[3]))
        except (ValueError, RecursionError):
            raise _unreadable(part) from None
        yield from ((gene, value) for gene in range(first, last + 1))


def _unreadable(part: str) -> InputError:
    return InputError(
        f"Cannot read {part!r:.40} in the lock. Write genes, ranges and values, such as "
        f"0-7,12,20=3."
    )
