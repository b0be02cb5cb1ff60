import json
from collections import Counter
from contextlib import suppress
from itertools import permutations

import numpy as np
import pytest
from bitarray import bitarray
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from pcg import InputError
from pcg._search.spaces.genes import comparer_of, gene_distance
from pcg._search.spaces.space import Dependent, Permutation, Real, Space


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


MIXED = Space([Permutation(4), 3, Real(-0.1, 0.7), Dependent(1, [2, 9, 5]), Permutation(1), 1])
TREES = Space.of_trees(ARITIES, max_nodes=6)
KINDS = [
    Space.of_bits(5),
    Space([3, Dependent(0, [2, 9, 5])]),
    Space([Permutation(9)]),
    MIXED,
    TREES,
]


def genomes_of(space):
    return st.text("01", min_size=space.bits, max_size=space.bits).map(bitarray)


@given(genomes_of(MIXED))
def test_every_bitstring_means_something_in_a_mixed_space(genome):
    order, first, real, second, single, only = MIXED.decode(genome)
    assert sorted(order) == [0, 1, 2, 3] and (single, only) == ([0], 0)
    assert {type(n) for n in (*order, first, second)} == {int}
    assert type(real) is float and -0.1 <= real <= 0.7
    assert second < [2, 9, 5][first]


def test_a_real_reaches_both_ends_exactly_and_is_even_between():
    space = Space([Real(-0.1, 0.7)])
    assert [space.decode(bitarray(digit * 32)) for digit in "01"] == [[-0.1], [0.7]]
    assert space.decode(bitarray("01" + "0" * 30)) == [pytest.approx(0.1, abs=1e-9)]
    assert space.decode(space.encode([0.3])) == [pytest.approx(0.3, abs=1e-10)]


def test_each_order_has_a_genome_and_an_equal_chance():
    space, rng = Space([Permutation(4)]), np.random.default_rng(0)
    for order in permutations(range(4)):
        assert space.decode(space.encode([order])) == [list(order)]
    counts = Counter(tuple(*space.decode(space.sample(rng))) for _ in range(2400))
    assert len(counts) == 24 and chisquare(list(counts.values())).pvalue > 0.001


def test_a_sample_is_fair_and_follows_its_seed():
    space = Space([5] * 1000)
    assert space.sample(1) == space.sample(1) != space.sample(2)
    assert chisquare(np.bincount(space.decode(space.sample(1)))).pvalue > 0.001
    with pytest.raises(InputError, match="seed"):
        space.sample(-1)


@given(st.sampled_from(KINDS).flatmap(lambda space: st.tuples(st.just(space), genomes_of(space))))
def test_encode_undoes_decode_even_through_json(case):
    space, genome = case
    decoded = space.decode(genome)
    stored = json.loads(json.dumps(decoded, default=list))
    assert space.decode(space.encode(decoded)) == space.decode(space.encode(stored)) == decoded


def test_encode_takes_numpy_values_and_a_string_of_bits():
    space = Space([3, Real(0, 1)])
    assert space.encode(np.array([2, 1.0])) == space.encode([np.int8(2), np.float32(1)])
    assert Space.of_bits(2).encode("10") == Space.of_bits(2).encode(np.array([True, False]))


@pytest.mark.parametrize(
    ("space", "content", "message"),
    [
        (MIXED, [[0, 1, 2, 3], 0], "length 6, not 2"),
        (MIXED, [[0, 1, 1, 3], 0, 0.5, 0, [0], 0], "Choice 0 .* lacks 2"),
        (MIXED, [[0, 1, 2, 3], 0, 0.8, 0, [0], 0], "Choice 2 .* from -0.1 to 0.7, not 0.8"),
        (MIXED, [[0, 1, 2, 3], 0, 0.5, 2, [0], 0], "Choice 3 .* from 0 to 1, not 2"),
        (TREES, ["+", "x"], "arity 2, not 1"),
        (TREES, ["neg", "z"], "'z' is not a symbol"),
        (TREES, ["if", ["neg", "x"], ["neg", "x"], ["neg", "x"]], "more than the 6 nodes"),
    ],
)
def test_encode_says_what_is_wrong(space, content, message):
    with pytest.raises(InputError, match=message):
        space.encode(content)


LEAVES = st.none() | st.integers() | st.floats() | st.sampled_from([*ARITIES, "01010", {}])


@given(st.sampled_from(KINDS), st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=6)))
def test_encode_answers_anything_with_a_genome_or_an_input_error(space, content):
    with suppress(InputError):
        assert len(space.encode(content)) == space.bits


@pytest.mark.parametrize(
    "make",
    [
        lambda: Real(1, 1),
        lambda: Real(0, float("inf")),
        lambda: Real("0", 1),
        lambda: Permutation(0),
        lambda: Permutation(10**9),
        lambda: Space([Permutation(2), Dependent(0, [2, 2])]),
        lambda: Space([Permutation(4096)] * 60_000),
    ],
)
def test_a_senseless_real_or_permutation_is_refused(make):
    with pytest.raises(InputError):
        make()


def test_a_space_tells_its_choices_sizes_and_starts():
    assert MIXED.sizes == (24, 3, 2**32, 9, 1, 1)
    assert Space(MIXED.choices).bits == MIXED.bits
    first, second = MIXED.sample(1), MIXED.sample(2)
    assert MIXED._with_starts([first, second, first]).starts == [first, second]
    assert MIXED.starts == []


@pytest.mark.parametrize(
    ("space", "first", "second", "share"),
    [
        (Space([5, 5, 1]), [0, 1, 0], [0, 4, 0], 1 / 2),
        (Space([Real(0, 30), 2]), [1, 0], [6, 0], 1 / 4),
        (Space([Real(0, 30)]), [0], [30], 1),
        (Space([Permutation(5)]), [[0, 1, 2, 3, 4]], [[4, 1, 2, 3, 0]], 2 / 5),
        (TREES, ("+", "x", "x"), ("+", "x", ("neg", "x")), 2 / 4),
        (TREES, "x", "x", 0),
    ],
)
def test_the_distance_is_the_share_of_genes_that_differ(space, first, second, share):
    genomes = (space._pack(space.encode(content)) for content in (first, second))
    assert gene_distance(comparer_of(space._genes), *genomes) == pytest.approx(share)
