"""Moves that change whole genes, made in place on a genome's bits.

A block is a gene with those that depend on it. Blocks of the same shape form a group, and can
trade values: the cells of a level, say, or the hints of a puzzle. A permutation is one block.
"""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, flip_bit, has_bit
from pcg._kernels.jit import inlined
from pcg._kernels.random import below
from pcg._search.spaces.genes import Genes, decode, encode
from pcg._search.spaces.space import Space
from pcg.searchers._sampler import Sampler, redraw_block
from pcg.searchers._step_actions import (
    NoSteps,
    Steps,
    action_counts,
    borrow_order,
    step_by_action,
    step_randomly,
    steps_in,
)

_FIELDS = ("first_gene", "end_gene", "start", "width", "group_start", "group_size")
_BLOCK = np.dtype([(name, np.int64) for name in _FIELDS])


class Moves(NamedTuple):
    genes: Genes
    options: Integers  # gene -> the most options that it can have
    first_action: Integers  # gene -> its first action's number; the last entry is the total
    actions: int
    stride: int  # visits every action, in a scattered order
    blocks: np.ndarray  # each group is contiguous
    values: Integers
    steps: Steps | NoSteps
    is_bits: bool
    is_redundant: bool  # whether two bitstrings can encode one state


def moves_in(space: Space) -> Moves:
    """A book searches one space hundreds of times, so all but the working arrays are kept."""
    moves = _kept.get(id(space._genes))
    if moves is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        moves = _kept[id(space._genes)] = _moves_in(space)  # which keeps the genes, and so their id
    steps = steps_in(space, moves.first_action, moves.stride)
    return moves._replace(values=moves.values.copy(), steps=steps)


_kept: dict[int, Moves] = {}
_MOST_KEPT = 16


def _moves_in(space: Space) -> Moves:
    genes, layout = space._genes, space._genes.layout
    is_tree = len(genes.arities) > 0
    sizes = np.split(genes.sizes, layout["first_size"][1:])
    options = np.array([len(genes.arities) if is_tree else max(each) for each in sizes], np.int64)
    first_action = np.concatenate([[0], np.cumsum(action_counts(layout, options))])
    actions = max(1, int(first_action[-1]))
    stride = next(n for n in range(int(0.382 * actions), actions + 2) if math.gcd(n, actions) == 1)
    groups: dict[object, list[tuple[int, ...]]] = {}
    gene = 0
    while gene < len(layout):
        end = int(layout["end"][gene])
        meaning = layout[["kind", "low", "high"]][gene:end].tolist()
        shape = None if is_tree else (*meaning, *(each.tobytes() for each in sizes[gene:end]))
        span = gene, end, int(layout["start"][gene]), int(layout["width"][gene:end].sum())
        groups.setdefault(shape, []).append(span)
        gene = end
    blocks: list[tuple[int, ...]] = []
    for group in groups.values():
        blocks += [(*span, len(blocks), len(group)) for span in group]
    has_dependents = is_tree or (layout["parent"] >= 0).any()
    return Moves(
        genes=genes,
        options=options,
        first_action=first_action,
        actions=actions,
        stride=stride,
        blocks=np.array(blocks, _BLOCK),
        values=np.zeros(len(layout), np.int64),
        steps=steps_in(space, first_action, stride),
        is_bits=bool(space._is_plain and not has_dependents and options.max() <= 2),
        is_redundant=bool(has_dependents or math.prod(options.tolist()) < 1 << space.bits),
    )


@inlined
def take_next_action(moves: Moves, genome: Words, latest: int) -> int:
    """Apply and return the action after `latest`. Most give one gene another value."""
    action = latest + moves.stride
    action -= moves.actions * (action >= moves.actions)
    gene, beyond = 0, len(moves.options)
    if action < beyond and moves.first_action[action] == action < moves.first_action[action + 1]:
        gene, beyond = action, 0  # plain bits need no search
    while beyond - gene > 1:
        middle = (gene + beyond) >> 1
        if moves.first_action[middle] <= action:
            gene = middle
        else:
            beyond = middle
    if step_by_action(moves.steps, genome, gene, action - moves.first_action[gene]):
        return action
    start, width = moves.genes.layout[gene]["start"], moves.genes.layout[gene]["width"]
    old = 0
    for i in range(width):
        old = 2 * old + has_bit(genome, start + i)
    new = old + 1 + action - moves.first_action[gene]
    changed = old ^ (new - moves.options[gene] * (new >= moves.options[gene]))
    for i in range(width):
        if changed >> (width - 1 - i) & 1:
            flip_bit(genome, start + i)
    return action


@inlined
def redraw(moves: Moves, sampler: Sampler, genome: Words, rng: Words) -> None:
    """Draw one block afresh. A real or a permutation takes a random step instead."""
    block = moves.blocks[below(rng, len(moves.blocks))]
    if not step_randomly(moves.steps, genome, block["first_gene"], rng):
        redraw_block(sampler, genome, block, rng)


@inlined
def borrow(moves: Moves, genome: Words, donor: Words, rng: Words) -> None:
    """Give a random block the value that a random block of its group has in the donor."""
    block = moves.blocks[below(rng, len(moves.blocks))]
    if borrow_order(moves.steps, genome, block["first_gene"], donor, rng):
        return
    other = moves.blocks[block["group_start"] + below(rng, block["group_size"])]
    for i in range(block["width"]):
        if has_bit(genome, block["start"] + i) != has_bit(donor, other["start"] + i):
            flip_bit(genome, block["start"] + i)


@inlined
def canonicalise(moves: Moves, genome: Words) -> None:
    """Re-encode the genome in its one standard form, so that equal states have equal bits."""
    if moves.is_redundant:
        decode(moves.genes, genome, moves.values)
        encode(moves.genes, moves.values, genome)
