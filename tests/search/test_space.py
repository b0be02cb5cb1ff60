from collections import Counter

import pytest
from bitarray import bitarray
from hypothesis import given
from hypothesis import strategies as st

from pcg import InputError
from pcg._search.space import Dependent, Space


@given(st.text("01", min_size=1, max_size=200), st.sampled_from(["big", "little"]))
def test_bitstrings_of_any_length_survive_packing(bits, endian):
    space = Space.of_bits(len(bits))
    genome = bitarray(bits, endian=endian)
    assert space._unpack(space._pack(genome)).to01() == bits
    assert space._choices(genome) == [int(bit) for bit in bits]


@given(st.text("01", min_size=6, max_size=6))
def test_a_gene_is_a_binary_number_modulo_its_range(bits):
    sizes = [2, 9, 5]
    first = int(bits[:2], 2) % 3
    space = Space([3, 1, Dependent(0, sizes)])
    assert space.decode(bitarray(bits)) == [first, 0, int(bits[2:], 2) % sizes[first]]


@pytest.mark.parametrize(
    "choices", [[], [0], [2.5], [Dependent(0, [2])], [3, Dependent(0, [2, 2])], [2**32] * 3000]
)
def test_a_senseless_space_is_refused(choices):
    with pytest.raises(InputError):
        Space(choices)


def test_a_genome_of_the_wrong_length_is_refused():
    with pytest.raises(InputError, match="have 4 bits, not 3"):
        Space.of_bits(4)._pack(bitarray("101"))


ARITIES = {"if": 3, "+": 2, "neg": 1, "x": 0, "y": 0}


def tree_size(tree):
    symbol, *arguments = (tree,) if isinstance(tree, str) else tree
    assert len(arguments) == ARITIES[symbol]
    return 1 + sum(map(tree_size, arguments))


def test_the_bitstrings_of_a_tree_space_are_exactly_the_trees_that_fit():
    space = Space.of_trees(ARITIES, max_nodes=4)
    trees = {space.decode(bitarray(f"{n:012b}")) for n in range(2**space.bits)}
    # By size: 2 leaves; neg of those; neg of those, or a sum of leaves; and so on.
    assert Counter(map(tree_size, trees)) == {1: 2, 2: 2, 3: 2 + 4, 4: 6 + 8 + 8}


def test_a_tree_space_needs_a_leaf():
    with pytest.raises(InputError, match="needs a leaf"):
        Space.of_trees({"+": 2}, max_nodes=5)
