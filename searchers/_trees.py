"""Subtree crossover, for both schemes of GP."""

from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import below
from pcg._search.spaces.genes import Genes, subtree_end


@inlined
def replace_subtree(
    genes: Genes, child: Integers, donor: Integers, is_whole: bool, rng: Words
) -> None:
    """Swap a random subtree of the child for the whole donor, or else a random part that fits."""
    size = subtree_end(genes, 0, child)
    cut = below(rng, size)
    cut_end = subtree_end(genes, cut, child)
    room = len(child) - size + cut_end - cut
    start, end = 0, subtree_end(genes, 0, donor) if is_whole else room + 1
    while end - start > room:  # a leaf always fits
        start = below(rng, subtree_end(genes, 0, donor))
        end = subtree_end(genes, start, donor)
    shift = (end - start) - (cut_end - cut)
    for i in range(size - cut_end):  # in the order that overwrites nothing yet to move
        source = size - 1 - i if shift > 0 else cut_end + i
        child[source + shift] = child[source]
    for i in range(end - start):
        child[cut + i] = donor[start + i]
    for i in range(size + shift, size):
        child[i] = 0
