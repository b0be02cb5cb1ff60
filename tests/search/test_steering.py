import itertools
import json
import random
from types import SimpleNamespace

import pytest
from bitarray import bitarray
from bitarray.util import int2ba

import pcg
from pcg import Dependent, Permutation, Real, Space
from pcg._search.adapters.domain import domain_from
from pcg._search.starts.locks import read_lock
from pcg._search.starts.steering import steer


def domain_of(space):
    return domain_from(SimpleNamespace(space=space, evaluate=lambda genome: (1, 1)))


def any_genome(space, rng):
    return int2ba(rng.getrandbits(space.bits), space.bits)


def any_space(rng):
    if rng.random() < 0.2:
        return Space.of_bits(rng.randint(1, 300))
    choices = []
    for _ in range(rng.randint(1, 25)):
        options = [
            rng.choice([1, 2, 3, 7, 1000, 2**32]),
            Real(-2, 5),
            Permutation(rng.randint(1, 9)),
        ]
        if choices:
            sizes = Space(choices).sizes
            parents = [
                (on, size)
                for on, size in enumerate(sizes)
                if size < 9 and isinstance(choices[on], int | Dependent)
            ]
            options += [Dependent(on, rng.choices(range(1, 9), k=n)) for on, n in parents[-3:]]
        choices.append(rng.choice(options))
    return Space(choices)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_widening_puts_the_locked_values_among_the_searchers_own(seed):
    rng, checked = random.Random(seed), 0
    for _ in range(40):
        space = any_space(rng)
        start, genes = any_genome(space, rng), range(len(space.choices))
        held, lock = space.decode(start), {gene for gene in genes if rng.random() < 0.4}
        try:
            steering = steer(domain_of(space), start, lock)
        except pcg.InputError as error:
            assert "nothing to search" in str(error) or "is free" in str(error)
            continue
        assert space.decode(steering.widened(steering.space.starts[0])) == held
        again = steer(domain_of(space), lock=steering.description().get("lock"))
        for _ in range(5):
            narrow = any_genome(steering.space, rng)
            free = iter(steering.space.decode(narrow))
            expected = [held[gene] if gene in lock else next(free) for gene in genes]
            assert list(space.decode(steering.widened(narrow))) == expected
            assert next(free, None) is None and again.widened(narrow) == steering.widened(narrow)
        checked += 1
    assert checked > 15


def test_the_narrow_space_holds_all_the_content_that_the_lock_allows():
    space = Space([3, Dependent(0, [4, 2, 3]), Dependent(1, [1, 3, 8, 2]), Permutation(3)])

    def contents(genomes):
        return {json.dumps(space.decode(genome)) for genome in genomes}

    def every(bits):
        return map(bitarray, itertools.product([0, 1], repeat=bits))

    for lock in [{0: 1}, {1: 1}, {0: 0, 1: 2, 2: 7}, {3: [2, 0, 1]}]:
        steering = steer(domain_of(space), lock=lock)
        allowed = (
            g for g in every(space.bits) if all(space.decode(g)[n] == v for n, v in lock.items())
        )
        assert contents(map(steering.widened, every(steering.space.bits))) == contents(allowed)
    assert steer(domain_of(space), lock={0: 1}).space.sizes == (2, 3, 6)


def test_the_first_start_gives_the_values_and_the_others_are_changed(caplog):
    domain = domain_of(Space.of_bits(4))
    steering = steer(domain, ["1100", "0100", "0011"], "0")
    assert [steering.widened(g).to01() for g in steering.space.starts] == ["1100", "1011"]
    assert steering.description() == {"starts": 2, "lock": "0=1"}
    assert "changes 2 of the 3 starts" in caplog.text
    assert steer(domain).space is domain.space and steer(domain, (), ()).description() == {}


@pytest.mark.parametrize(
    ("lock", "read"),
    [
        ("0-2,5,7=3", {0: None, 1: None, 2: None, 5: None, 7: 3}),
        (" 1 - 2 = -.5 ; 4 5,", {1: -0.5, 2: -0.5, 4: None, 5: None}),
        (["3=[1, 0],0=1e-3", "0", 2], {0: 0.001, 2: None, 3: [1, 0]}),
        (range(2), {0: None, 1: None}),
        (0, {0: None}),
    ],
)
def test_a_lock_is_read_as_it_is_typed(lock, read):
    assert read_lock(lock, 8) == read


MIXED = Space([3, Dependent(0, [2, 5, 5]), Real(0, 1), Permutation(2)])


@pytest.mark.parametrize(
    ("space", "lock", "said"),
    [
        (MIXED, "4=0", "from 0 to 3, not 4"),
        (MIXED, [-1], "from 0 to 3, not -1"),
        (MIXED, [True, False], "not True"),
        (MIXED, "2-1", "backwards"),
        (MIXED, "top", "Cannot read 'top'"),
        (MIXED, "", "Cannot read ''"),
        (MIXED, "0=1,0=2", "both 1 and 2"),
        (MIXED, "0", "no value"),
        (MIXED, "0=3", "from 0 to 2, not 3"),
        (MIXED, "1=4", "Lock gene 0 too"),
        (MIXED, "0=0,1=4", "from 0 to 1, not 4"),
        (MIXED, "2=NaN", "not nan"),
        (MIXED, "3=[1,1]", "lacks 0"),
        (Space([2, 1]), "0=1", "nothing to search"),
        (Space.of_bits(2), "0-1=1", "nothing to search"),
        (Space.of_trees({"x": 0, "-": 1}, max_nodes=3), "0=1", "tree cannot be locked"),
    ],
)
def test_a_bad_lock_gets_its_cause(space, lock, said):
    with pytest.raises(pcg.InputError, match=said):
        steer(domain_of(space), lock=lock)


def test_any_text_is_a_lock_or_is_refused():
    rng, domain, accepted = random.Random(1), domain_of(MIXED), 0
    parts = [*"0123012==,,-[]. é{", "=1", "0=", "null", '"a"', "9" * 5000, "=[0,1]", "1e999"]
    for _ in range(1500):
        try:
            steering = steer(domain, [[1, 1, 0.5, [1, 0]]], "".join(rng.choices(parts, k=3)))
        except pcg.InputError:
            continue
        accepted += 1
        assert steering.space.bits < MIXED.bits
    assert accepted > 20
