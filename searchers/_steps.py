"""The moves that suit reals and permutations, made on the values of a genome's genes."""

from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, uniform
from pcg._search.spaces.genes import (
    PERMUTATION,
    REAL,
    REAL_BITS,
    TOP_LEVEL,
    Genes,
    option_count,
    read_order,
    write_order,
)

REVERSAL, SWAP, INSERTION = range(3)

_OVERSHOOT = 0.25  # how far past either parent a blend of reals may land, as a share of their gap


@inlined
def shifted(level: int, step: float) -> int:
    """A real's level after a step. It stops at the ends of its range, where optima often lie."""
    return int(min(max(level + step + 0.5, 0.0), TOP_LEVEL))


@kernel
def take_random_step(
    genes: Genes, values: Integers, gene: int, scratch: Integers, rng: Words
) -> None:
    """Move a real by a step of any scale, or rearrange a permutation from the gene's place."""
    entry = genes.layout[gene]
    first, count = entry["first"], entry["end"] - entry["first"]
    if entry["kind"] == REAL:
        size = 2.0 ** ((REAL_BITS - 1) * (1 - uniform(rng) ** 2))  # large scales are the commoner
        values[gene] = shifted(values[gene], size * (2 * below(rng, 2) - 1))
    elif count > 1:
        source = below(rng, count)
        target = (source + 1 + below(rng, count - 1)) % count
        rearrange(values[first : first + count], below(rng, 3), source, target, scratch)


@kernel
def rearrange(decisions: Integers, move: int, source: int, target: int, order: Integers) -> None:
    """Swap two places, reverse the stretch that they span, or move one's item to the other."""
    write_order(decisions, order)
    if move == INSERTION:
        direction = 1 if source < target else -1
        for place in range(source, target, direction):
            order[place], order[place + direction] = order[place + direction], order[place]
    else:
        left, right = min(source, target), max(source, target)
        for i in range(1 if move == SWAP else (right - left + 1) // 2):
            order[left + i], order[right - i] = order[right - i], order[left + i]
    read_order(order, decisions)


@kernel
def cross_genes(
    genes: Genes, child: Integers, donor: Integers, scratch: Integers, rng: Words
) -> None:
    """Take each gene, with its dependents, from either parent. Reals and orders mix the two."""
    root = 0
    while root < len(donor):
        end, kind = genes.layout[root]["end"], genes.layout[root]["kind"]
        if kind == PERMUTATION:
            cross_orders(child[root:end], donor[root:end], scratch, rng)
        elif kind == REAL:
            share = (1 + 2 * _OVERSHOOT) * uniform(rng) - _OVERSHOOT
            child[root] = shifted(child[root], share * (donor[root] - child[root]))
        else:
            is_taken = uniform(rng) < 0.5
            for gene in range(root, end):
                child[gene] = donor[gene] if is_taken else child[gene]
        root = end
    repair(genes, child)


@kernel
def cross_orders(child: Integers, donor: Integers, scratch: Integers, rng: Words) -> None:
    """Order crossover: a stretch of the child stays, and the rest takes the donor's order."""
    order, other, count = scratch[0], scratch[1], len(child)
    write_order(child, order)
    write_order(donor, other)
    first, second = below(rng, count), below(rng, count)
    start, last = min(first, second), max(first, second)
    stays = child  # item -> whether it stays; the decisions are written afresh at the end
    for place in range(count):
        stays[order[place]] = start <= place <= last
    taken = 0
    for place in range(count):
        if not start <= place <= last:
            while stays[other[taken]]:
                taken += 1
            order[place] = other[taken]
            taken += 1
    read_order(order, child)


@inlined
def repair(genes: Genes, values: Integers) -> None:
    """Bring dependent genes back in range: where subtrees interleave, a parent may change."""
    for gene in range(len(values)):
        if genes.layout[gene]["parent"] >= 0:
            values[gene] %= option_count(genes, gene, values)
