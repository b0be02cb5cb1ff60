"""Holds the solver's grades and explanations to a naive solver, and to the true solutions."""

import json
import re
from statistics import mean, median

import oracle
import pytest
from by_hand import (
    LIMITS,
    Person,
    beside,
    cells_of,
    letter_of,
    move_of,
    singles,
    variable_of,
    ways_of,
)
from samples import random_challenge

import pcg
from pcg._puzzles.forms.records import GRADES
from pcg.domains._pentominoes.grading import solve_by_steps
from pcg.domains._pentominoes.grids import images
from pcg.domains._pentominoes.ids import challenge_of


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return pcg.booklet(tmp_path_factory.mktemp("mixed") / "b.pdf", count=200, seed=11).puzzles


@pytest.fixture(scope="module")
def odd_boards(tmp_path_factory):
    boards = ["5x5", "5x7", "5x11", "cross", "8x8-holes", "3x20"]
    pdf = tmp_path_factory.mktemp("odd") / "b.pdf"
    return pcg.booklet(pdf, count=24, board=boards, seed=11).puzzles


def check_explanation(grid, pieces, steps, solutions):
    """Replays the steps. Returns what they leave undone."""
    person = Person(grid, pieces)
    left = person.start
    for step in steps:
        [move] = map(move_of, step.placed)
        letter, focus = letter_of(move), variable_of(step.focus)
        assert all(oracle.cells(solution, letter) == move - {letter} for solution in solutions)
        struck = {move_of(fields): fields for fields in step.struck}
        ways = [way for way in person.fitting(left) if focus in way]
        assert set(ways) - set(struck) == {move}
        assert step.rule == "claimed-cell" or set(struck) < set(ways)
        for way, fields in struck.items():
            check_reason(person, left, way, fields, struck)
        if step.rule == "claimed-cell":
            check_claims(person, left, step, ways, struck)
        check_sentence(step, move, focus, ways, struck)
        check_it_is_the_easiest_technique(person, left, step.rule)
        left -= move
    return left


def check_reason(person, left, way, fields, struck):
    if fields["why"] == "pocket":
        assert cells_of(fields["pocket"]) in person.dead_pockets(left - way)
    elif fields["why"] == "claim":
        claimed, earlier = cells_of(fields["claimed"]), list(struck)[: list(struck).index(way)]
        owners = [m for m in person.sound(left) if fields["owner"] in m and m not in earlier]
        assert claimed & way and fields["owner"] not in way
        assert all(claimed <= owner for owner in owners)
    else:
        left, tried = left - way, way.union(*map(move_of, fields["chain"]))
        assert not fields["chain"] or not person.fails(left, len(fields["chain"]) - 1)
        for link in map(move_of, fields["chain"]):
            assert link in singles(ways_of(left, person.sound(left)).values())
            left -= link
        dead = {v for v, ways in ways_of(left, person.sound(left)).items() if not ways}
        assert variable_of(fields["dead_end"]) in (dead & beside(tried) or dead)


def check_claims(person, left, step, ways, struck):
    """Each cited cell is on a way of the step, or on one of a piece whose claim comes later."""
    cited = [
        re.search(r"the (\w) covers r(\d+)c(\d+)\.(.*)", text).groups() for text in step.reasons
    ]
    is_direct = True
    for i, (owner, row, column, rest) in enumerate(cited):
        claim = {"why": "claim", "owner": owner, "claimed": [[int(row), int(column)]]}
        gone = [way for way, fields in struck.items() if claim.items() <= fields.items()]
        others = {letter_of(way) for way in gone if way not in ways}
        assert gone and others == set(re.findall(r"leaves the (\w) fewer", rest))
        assert others <= {later for later, *_ in cited[i + 1 :]}
        is_direct &= not others
    assert is_direct or not singles(ways_of(left, person.unclaimed(left, layers=1)).values())


def check_sentence(step, move, focus, ways, struck):
    letter, cells = re.search(r"put (\w) on (.*)\.$", step.text).groups()
    named = [(int(r), int(c)) for r, c in re.findall(r"r(\d+)c(\d+)", cells)]
    assert {letter, *cells_of(named)} == move
    is_piece = isinstance(focus, str)
    assert (
        f"he {focus}" if is_piece else f"row {focus[0] + 1}, column {focus[1] + 1}"
    ) in step.text
    cases = sum(fields["why"] == "chain" for fields in struck.values())
    if len(ways) > 1:
        assert f" {cases + 1 if cases else len(ways)} ways" in step.text
    assert (step.rule == "case-split") == (step.level == 1) == (cases > 0)
    assert len(step.reasons) == cases or step.rule == "claimed-cell"


def check_it_is_the_easiest_technique(person, left, rule):
    techniques = {
        "only-piece": lambda: [w for v, w in ways_of(left, person.fitting(left)).items() if v[1:]],
        "only-place": lambda: ways_of(left, person.fitting(left)).values(),
        "dead-pocket": lambda: ways_of(left, person.sound(left)).values(),
        "claimed-cell": lambda: ways_of(left, person.unclaimed(left)).values(),
    }
    assert rule == next(
        (name for name, ways in techniques.items() if singles(ways())), "case-split"
    )


@pytest.mark.slow
def test_every_step_of_every_puzzle_holds_and_agrees_with_the_solution(mixed, odd_boards):
    rules = set()
    for puzzle in mixed[::2] + odd_boards:
        solved = pcg.solve(puzzle.id)
        assert not check_explanation(puzzle.grid, puzzle.pieces, solved.steps, [puzzle.solution])
        assert solved.difficulty == puzzle.difficulty and solved.level is not None
        widest, longest = LIMITS[puzzle.difficulty]
        for step in solved.steps:
            chains = [len(way["chain"]) for way in step.struck if way["why"] == "chain"]
            assert not chains or (len(chains) < widest and max(chains) <= longest)
            rules.add(step.rule)
    assert len(rules) == 5


@pytest.mark.parametrize("seed", range(20))
def test_steps_hold_for_every_solution_of_any_challenge(seed):
    grid = random_challenge(seed, hints=4 + seed % 3).grid
    solved, solutions = pcg.solve(grid), oracle.solutions(grid)
    left = check_explanation(grid, oracle.ALL, solved.steps, solutions)
    assert len(solutions) == 1 or (left and solved.difficulty is None)


@pytest.mark.slow
def test_the_solvers_grade_is_the_lowest_that_solves_it_and_within_the_printed_one(
    mixed, odd_boards
):
    for puzzle in mixed[::8] + odd_boards:
        lowest = Person(puzzle.grid, puzzle.pieces).grade()
        assert solve_by_steps(challenge_of(puzzle.id)).grade == lowest
        assert GRADES.index(lowest) <= GRADES.index(puzzle.difficulty)


def test_a_claim_is_cited_for_the_ways_that_it_rules_out(book):
    claims = 0
    for text in ["P1-6X10-WV240KEDK09Q42", *(puzzle.id for puzzle in book.puzzles[:10])]:
        solved = pcg.solve(text)
        assert not check_explanation(solved.grid, oracle.ALL, solved.steps, [solved.solution])
        claims += sum(step.rule == "claimed-cell" for step in solved.steps)
    assert claims > 2
    [reason] = pcg.solve("P1-6X10-WV240KEDK09Q42").steps[1].reasons
    assert "fewer places" not in reason


def test_past_expert_there_are_steps_but_no_grade():
    answers = (pcg.solve(random_challenge(seed, 4, "6x10").grid) for seed in range(200))
    solved = next(s for s in answers if s.difficulty is None and len(s.steps) == 8)
    assert Person(solved.grid).grade() is None and solved.level == 1
    assert not check_explanation(solved.grid, oracle.ALL, solved.steps, [solved.solution])


@pytest.mark.slow
def test_turning_a_puzzle_keeps_its_grade(mixed):
    for puzzle in mixed[::5]:
        turned = map(pcg.solve, images(tuple(puzzle.grid)))
        assert {(s.difficulty, s.rating) for s in turned} == {(puzzle.difficulty, puzzle.rating)}


@pytest.mark.slow
def test_the_backtracking_tree_grows_with_each_grade(mixed):
    sizes = [median(Person(p.grid).tree_size() for p in mixed if p.difficulty == g) for g in GRADES]
    assert sizes == sorted(set(sizes))


@pytest.mark.slow
def test_one_who_guesses_takes_back_more_at_each_grade_and_seldom_none_from_hard_on(mixed):
    wrong = [
        [Person(p.grid).wrong_guesses() for p in mixed[::3] if p.difficulty == g] for g in GRADES
    ]
    assert list(map(mean, wrong)) == sorted(set(map(mean, wrong)))
    assert mean(count == 0 for count in wrong[2] + wrong[3]) < 0.15


@pytest.mark.slow
def test_a_mix_climbs_evenly_with_fewer_hints_and_varied_pieces(mixed):
    shown = [set("".join(puzzle.grid)) - {"."} for puzzle in mixed]
    expected = [pair for pair in zip(GRADES, (6, 5, 4, 3), strict=True) for _ in range(50)]
    assert [(p.difficulty, len(s)) for p, s in zip(mixed, shown, strict=True)] == expected
    assert len(set(map(frozenset, shown))) > 0.8 * len(shown)
    assert [p.rating for p in mixed] == sorted(p.rating for p in mixed)


@pytest.mark.slow
def test_only_reference_challenges_with_one_solution_are_graded(reference):
    for line in (reference / "challenges.jsonl").read_text().splitlines():
        known = json.loads(line)
        assert known["solutions"] == 1 or pcg.solve(known["grid"]).difficulty is None
