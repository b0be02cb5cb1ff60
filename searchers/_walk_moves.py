"""The kinds of move that a walk of `ucg-set` makes, on a genome's bits.

A block is a gene with those that depend on it. Blocks of one shape can stand in for each other.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, copy_words, flip_bit, has_bit
from pcg._kernels.jit import inlined, subroutine
from pcg._kernels.random import below, uniform
from pcg._search.spaces.space import Space
from pcg.searchers import _moves
from pcg.searchers._mutation import Mutator, mutate_genome, mutator_of

STEP, SWAP, REPEAT, BORROW, FLIP = range(5)

_LONGEST_RUN = 6  # blocks that are copied at once
_TRIES = 8  # to draw a block that suits a move


class WalkMoves(NamedTuple):
    moves: _moves.Moves
    in_order: Integers  # the blocks that can change, as they lie in the genome
    places: Integers  # block -> its place in that order
    mutator: Mutator


def walk_moves(space: Space) -> WalkMoves:
    moves = _moves.moves_in(space)
    in_order = np.lexsort((moves.blocks["start"], moves.blocks["width"] == 0))
    free = in_order[: max(1, np.count_nonzero(moves.blocks["width"]))]
    return WalkMoves(moves, free, np.argsort(in_order), mutator_of(space, 1))


def kinds_in(moves: WalkMoves, space: Space) -> list[int]:
    """The kinds of move that can do anything in this space."""
    blocks = moves.moves.blocks[moves.in_order]
    kinds = [STEP, SWAP, REPEAT, BORROW] if (blocks["group_size"] > 1).any() else [STEP, BORROW]
    # Where every code is an option, a gene's bits may be flags, such as a room's four doors.
    sizes = space._genes.sizes
    may_be_flags = space._is_plain and sizes.max() > 2 and not (sizes & sizes - 1).any()
    return [*kinds, FLIP] if may_be_flags else kinds


@subroutine
def move(
    moves: WalkMoves,
    kind: int,
    genome: Words,
    parent: Words,
    rival: Words,
    donor: Words,
    rng: Words,
) -> None:
    """Make the genome a changed copy of its parent.

    A swap prefers blocks that the parent shares with its rival, and so leads away from it.
    """
    copy_words(genome, parent)
    if kind == STEP:
        mutate_genome(moves.mutator, genome, rng)
    elif kind == SWAP:
        _swap(moves, genome, parent, rival, rng)
    elif kind == FLIP:
        block = moves.moves.blocks[moves.in_order[below(rng, len(moves.in_order))]]
        flip_bit(genome, block["start"] + below(rng, block["width"]))
    else:
        _copy_run(moves, genome, parent if kind == REPEAT else donor, rng)


@inlined
def _swap(moves: WalkMoves, genome: Words, parent: Words, rival: Words, rng: Words) -> None:
    blocks = moves.moves.blocks
    first = second = blocks[0]
    for _ in range(_TRIES):
        first = blocks[moves.in_order[below(rng, len(moves.in_order))]]
        if _agree(parent, first, rival, first):
            break
    for attempt in range(2 * _TRIES):
        second = blocks[first["group_start"] + below(rng, first["group_size"])]
        leads_away = attempt >= _TRIES or _agree(parent, second, rival, second)
        if leads_away and not _agree(parent, first, parent, second):
            break
    _copy_block(genome, first, parent, second)
    _copy_block(genome, second, parent, first)


@inlined
def _copy_run(moves: WalkMoves, genome: Words, source: Words, rng: Words) -> None:
    """Copy a short run of blocks from anywhere in the source that has the same shapes."""
    blocks, in_order = moves.moves.blocks, moves.in_order
    to = below(rng, len(in_order))
    first = blocks[in_order[to]]
    start = moves.places[first["group_start"] + below(rng, first["group_size"])]
    length = int(2 * (_LONGEST_RUN / 2) ** uniform(rng))
    for i in range(min(length, len(in_order) - max(to, start))):
        block, other = blocks[in_order[to + i]], blocks[in_order[start + i]]
        if block["group_start"] != other["group_start"]:
            break
        _copy_block(genome, block, source, other)


@inlined
def _agree(genome: Words, block: np.void, source: Words, other: np.void) -> bool:
    for i in range(block["width"]):
        if has_bit(genome, block["start"] + i) != has_bit(source, other["start"] + i):
            return False
    return True


@inlined
def _copy_block(genome: Words, block: np.void, source: Words, other: np.void) -> None:
    for i in range(block["width"]):
        if has_bit(genome, block["start"] + i) != has_bit(source, other["start"] + i):
            flip_bit(genome, block["start"] + i)
