import json

import numpy as np
import oracle
import pytest
from samples import random_challenge

import pcg
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import (
    AGREEMENT,
    CONTRADICTION,
    SHAVING,
    SIMPLIFICATION,
    SOLVED,
    deduce,
)
from pcg.domains._pentominoes.exact_cover import tilings


def pieces_deduced(challenge, rule):
    deduction = deduce(challenge, rule)
    return None if deduction.outcome == CONTRADICTION else len(deduction.laid)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("rule", [SIMPLIFICATION, SHAVING, AGREEMENT])
def test_each_rule_goes_exactly_as_far_as_the_oracle(seed, rule):
    challenge = random_challenge(seed, hints=4 + seed % 4)
    rules = {"shaving": rule >= SHAVING, "agreement": rule == AGREEMENT}
    assert pieces_deduced(challenge, rule) == oracle.pieces_deduced(challenge.grid, **rules)


@pytest.mark.slow
def test_agreement_reaches_further_than_shaving():
    challenges = (random_challenge(seed, 3, "6x10") for seed in range(3000))
    challenge = next(c for c in challenges if deduce(c).level != deduce(c, SHAVING).level)
    assert deduce(challenge).level == 1
    assert oracle.pieces_deduced(challenge.grid, shaving=True, agreement=False) < 9
    assert oracle.pieces_deduced(challenge.grid, shaving=True, agreement=True) == 9


@pytest.mark.slow
def test_no_step_contradicts_any_solution():
    outcomes = set()
    for seed in range(600):
        challenge = random_challenge(seed, hints=1 + seed % 7)
        deduction, every = deduce(challenge), tilings(challenge)
        struck = deduction.steps["placement"][deduction.steps["rule"] != SIMPLIFICATION]
        assert not np.isin(struck, every).any()
        assert all(np.isin(deduction.laid, tiling).all() for tiling in every)
        assert deduction.outcome != SOLVED or len(every) == 1
        assert deduction.outcome != CONTRADICTION or len(every) == 0
        outcomes.add(deduction.outcome)
    assert len(outcomes) == 3


@pytest.mark.slow
def test_every_reference_challenge(reference):
    for line in (reference / "challenges.jsonl").read_text().splitlines():
        known = json.loads(line)
        assert deduce(Challenge(tuple(known["grid"])), SHAVING).level == known["plain_level"]
        solved = pcg.solve(known["grid"])
        assert solved.solutions == known["solutions"]
        may_do_better = known["solutions"] == 1 and known["plain_level"] is None
        assert solved.level in ((None, 1) if may_do_better else (known["plain_level"],))
