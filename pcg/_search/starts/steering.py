"""Steers any searcher, by giving it genomes to start from and by locking genes.

Under a lock the searcher gets a narrow space, which lacks the locked genes. Each bit of a narrow
genome has its place in the domain's full genome, and a template supplies all the other bits.
"""

import logging
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError
from pcg._kernels.bits import Integers, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._search.domain import Domain
from pcg._search.spaces.choices import Choice, Dependent, size_of
from pcg._search.spaces.space import Space
from pcg._search.starts.files import read_starts
from pcg._search.starts.genomes import located
from pcg._search.starts.locks import Lock, lock_text, read_lock

# Bits of one narrow word that all move the same distance, into one word of the full genome.
_PIECE = np.dtype(
    [
        ("source", np.int64),
        ("target", np.int64),
        ("mask", np.uint64),
        ("down", np.uint64),
        ("up", np.uint64),
    ]
)


class Widener(NamedTuple):
    template: Words  # the locked genes' bits, and 0 elsewhere
    pieces: np.ndarray


@kernel
def widen(widener: Widener, narrow: Words, full: Words) -> None:
    """Write the full genome that a narrow one stands for. The two must not be one array."""
    copy_words(full, widener.template)
    for i in range(len(widener.pieces)):
        piece = widener.pieces[i]
        moved = (narrow[piece["source"]] & piece["mask"]) >> piece["down"] << piece["up"]
        full[piece["target"]] |= moved


@kernel
def narrow_down(widener: Widener, full: Words, narrow: Words) -> None:
    """Undo `widen`."""
    narrow[:] = 0
    for i in range(len(widener.pieces)):
        piece = widener.pieces[i]
        moved = full[piece["target"]] >> piece["up"] << piece["down"]
        narrow[piece["source"]] |= moved & piece["mask"]


class Steering:
    """A search's starts and lock. `space` is for the searcher, and `widener` is for `widen`."""

    def __init__(self, full: Space, starts: list[bitarray], lock: Lock) -> None:
        self._full, self.is_locked = full, bool(lock)
        self.space, self._places = full, np.arange(full.bits)
        self._template, self._lock = bitarray(full.bits), lock
        if lock:
            self._template = _template(full, starts, lock)
            values = full.decode(self._template)
            self._lock = {gene: values[gene] for gene in lock}
            self.space, self._places = _narrow_space(full, self._lock)
            self._report_changes(starts)
        self.widener = Widener(full._pack(self._template), _pieces(self._places))
        self.free_share = len(self.space._genes.layout) / len(full._genes.layout)
        if starts:
            self.space = self.space._with_starts(map(self.narrowed, starts))

    def description(self) -> dict[str, Any]:
        """The number of starts, and the lock as `--lock` takes it, each only if there is any."""
        facts = {"starts": len(self.space._starts), "lock": lock_text(self._lock)}
        return {name: fact for name, fact in facts.items() if fact}

    def widened(self, narrow: bitarray) -> bitarray:
        """The domain's genome for one of the searcher's."""
        full = np.empty(self._full._words, np.uint64)
        widen(self.widener, self.space._pack(narrow), full)
        return self._full._unpack(full)

    def narrowed(self, full: bitarray) -> bitarray:
        """The searcher's genome for one of the domain's, whose locked genes are ignored."""
        return self._least_spelling(full)[self._places.tolist()] if self.is_locked else full

    def _least_spelling(self, genome: bitarray) -> bitarray:
        """The same content with each gene as its own value, which then fits a narrower gene."""
        space = self._full
        return genome if space._is_bits else space._genome_of(space._choices(genome))

    def _report_changes(self, starts: list[bitarray]) -> None:
        changed = sum(
            any(values[gene] != value for gene, value in self._lock.items())
            for values in map(self._full.decode, starts)
        )
        if changed:
            logging.getLogger("pcg").warning(
                "The lock changes %d of the %d starts, which had other values in locked genes.",
                changed,
                len(starts),
            )


def steer(domain: Domain, start: Any = None, lock: Any = None) -> Steering:
    """Check and combine the `start` and `lock` of a search, as docs/levels.md gives them."""
    held = read_lock(lock, len(domain.space.choices))
    if held and domain.space._symbols:
        raise InputError(
            "The genes of a tree cannot be locked, since what each one means depends on all "
            "before it. Leave out --lock, and give a --start."
        )
    return Steering(domain.space, read_starts(domain, start), held)


def _template(space: Space, starts: list[bitarray], lock: Lock) -> bitarray:
    """The genome that has the locked genes' values, and zeros in all the other genes."""
    values = list(space.decode(bitarray(space.bits)))
    first = list(space.decode(starts[0])) if starts else []
    for gene, value in lock.items():
        if value is None and not first:
            raise InputError(
                f"Gene {gene} is locked, but has no value to be held at. Give a --start, or a "
                f"value as in --lock {gene}=0."
            )
        values[gene] = first[gene] if value is None else value
        choice = space.choices[gene]
        if isinstance(choice, Dependent) and choice.on not in lock:
            _check_held_alone(gene, choice, values[gene])
    with located("The lock"):
        return space.encode(values)


def _check_held_alone(gene: int, choice: Dependent, value: Any) -> None:
    """Refuse a value that some option of the free gene on which it depends would not allow."""
    if isinstance(value, int | float) and min(choice.sizes) <= value < max(choice.sizes):
        raise InputError(
            f"Gene {gene} cannot be held at {value} while gene {choice.on} is free, since that "
            f"gene decides its options. Lock gene {choice.on} too."
        )


def _narrow_space(full: Space, lock: Lock) -> tuple[Space, Integers]:
    """The space of the free genes, and the place in a full genome of each of its bits."""
    free = [gene for gene in range(len(full.choices)) if gene not in lock]
    renumbered = {gene: number for number, gene in enumerate(free)}
    choices: list[Choice] = []
    for choice in (full.choices[gene] for gene in free):
        if not isinstance(choice, Dependent):
            choices.append(choice)
        elif choice.on in lock:
            choices.append(choice.sizes[lock[choice.on]])
        else:
            parent = renumbered[choice.on]
            choices.append(Dependent(parent, choice.sizes[: size_of(choices[parent])]))
    if all(size_of(choice) == 1 for choice in choices):
        raise InputError("The lock leaves nothing to search. Leave at least one gene free.")
    narrow = Space.of_bits(len(free)) if full._is_bits else Space(choices)
    # A gene with fewer options than before needs only its last, least significant bits.
    kept = full._genes.layout[[part for gene in free for part in full._spans[gene]]]
    layout = narrow._genes.layout
    shifts = kept["start"] + kept["width"] - layout["start"] - layout["width"]
    return narrow, np.arange(narrow.bits) + np.repeat(shifts, layout["width"])


def _pieces(places: Integers) -> np.ndarray:
    masks: dict[tuple[int, int, int], int] = defaultdict(int)
    for source, target in enumerate(places.tolist()):
        masks[source // 64, target // 64, target % 64 - source % 64] |= 1 << source % 64
    rows = [(s, t, mask, max(0, -up), max(0, up)) for (s, t, up), mask in masks.items()]
    return np.array(rows, _PIECE)
