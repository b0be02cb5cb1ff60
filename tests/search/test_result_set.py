"""The picking of a set, against a plain restatement of its rule."""

import itertools
import random

import numpy as np
import pytest
from bitarray.util import count_xor, int2ba

from pcg import Space
from pcg._search.sets.distance import bit_measure
from pcg._search.sets.result_set import best_of, empty_set, offer


def picked(offers, count, enough):
    """Each entry that it keeps is (quality, -order, genome)."""
    kept, capacity = [], count + 2 + count // 20
    for order, (genome, quality) in enumerate(offers):
        near = [entry for entry in kept if count_xor(entry[2], genome) < enough]
        if len(kept) == capacity and quality <= min(kept)[0]:
            continue
        if any(entry[0] >= quality for entry in near):
            continue
        if len(near) > 1 and len(kept) - len(near) + 1 < count:
            continue
        if not near and len(kept) == capacity:
            near = [min(kept)]
        kept = [entry for entry in kept if entry not in near] + [(quality, -order, genome)]
    return [genome for *_, genome in sorted(kept, reverse=True)[:count]]


@pytest.mark.parametrize("seed", range(20))
def test_the_set_is_what_the_rule_gives(seed):
    rng = random.Random(seed)
    bits, count = rng.choice([8, 12, 70]), rng.choice([1, 3, 25])
    space, enough = Space.of_bits(bits), rng.randint(1, bits // 2)
    offers = [(int2ba(rng.getrandbits(bits), bits), rng.random()) for _ in range(200)]
    results = empty_set(space, count, bit_measure(space, enough).data)
    for genome, quality in offers:
        assert not offer(results, space._pack(genome), 1.0, quality)
    genomes = [member.genome for member in best_of(results, space)]
    assert genomes == picked(offers, count, enough)
    assert all(count_xor(*pair) >= enough for pair in itertools.combinations(genomes, 2))


def test_a_mirror_image_is_no_distance_away_and_perfect_results_end_the_search():
    space = Space.of_bits(6)
    results = empty_set(space, 2, bit_measure(space, 2, [np.arange(6)[::-1]]).data)
    answers = [offer(results, space._pack(int2ba(n, 6)), 1.0, 1.0) for n in (0o70, 0o07, 0o77)]
    assert answers == [False, False, True]
    assert [member.genome.to01() for member in best_of(results, space)] == ["111000", "111111"]
