import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import random_challenge

from pcg import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import grid_of, images
from pcg.domains._pentominoes.ids import challenge_of, id_of

# Ids are printed in books. These must keep their meaning for good.
PRINTED = {
    "P1-6X10-B6VCRR86E": Challenge(
        ("..........", "..........", ".....X..N.", ".WW.XXX.N.", "..WW.X.NN.", "...W...N..")
    ),
    "P1-8X8-209Z0004M25N840Y": Challenge(
        (
            ".YYYYL..",
            "...Y.L..",
            "W....L..",
            "WW.##LL.",
            ".WW##...",
            "........",
            "........",
            "........",
        )
    ),
    "P1-8X8-817W006C2DN0NZEM137BWBF007ZZ8E": Challenge(
        (
            "FYYYYLPP",
            "FFFYZLPP",
            "WFZZZLPV",
            "WWZ##LLV",
            "TWW##VVV",
            "TTTNNXUU",
            "TNNNXXXU",
            "IIIIIXUU",
        )
    ),
    "P1-3X5-1TR50044G": Challenge(("LLLL.", "L....", "....."), "LPU"),
}
EXAMPLE = next(iter(PRINTED))


@pytest.mark.parametrize(("text", "challenge"), PRINTED.items())
def test_printed_ids_keep_their_meaning(text, challenge):
    assert challenge_of(text) == challenge
    assert id_of(challenge) == text


@given(st.integers(0, 10**6), st.integers(0, 12), st.integers(0, 7))
def test_any_challenge_comes_back_from_its_id(seed, hints, turn):
    challenge = Challenge(images(random_challenge(seed, hints).grid)[turn])
    assert challenge_of(id_of(challenge)) == challenge


@given(st.randoms(use_true_random=True), st.integers(8, 60))
def test_any_board_comes_back_from_its_id(rng, side):
    cells = {divmod(n, side): "." for n in rng.sample(range(side * side), 60)}
    challenge = Challenge(grid_of(cells))
    assert challenge_of(id_of(challenge)) == challenge


def test_an_id_may_be_copied_loosely():
    loose = f" {EXAMPLE.lower().replace('0', 'o').replace('1', 'l').replace('-', chr(0x2013))}\n"
    assert challenge_of(loose) == PRINTED[EXAMPLE]


def test_a_slip_in_any_character_is_caught():
    for position in range(3, len(EXAMPLE)):
        for wrong in set("0123456789ABCDEFGHJKMNPQRSTUVWXYZ") - {EXAMPLE[position]}:
            with pytest.raises(InputError, match="not a valid puzzle id"):
                challenge_of(EXAMPLE[:position] + wrong + EXAMPLE[position + 1 :])


@given(st.from_regex(r"P[01]-[0-9]{1,2}X[0-9]{1,2}-[0-9A-Z]{1,60}", fullmatch=True))
def test_made_up_ids_get_a_clear_error(text):
    with pytest.raises(InputError):
        challenge_of(text)


def test_an_id_from_a_later_version_says_so():
    with pytest.raises(InputError, match="Upgrade"):
        challenge_of("P2" + EXAMPLE[2:])
