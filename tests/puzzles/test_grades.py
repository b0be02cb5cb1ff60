"""Grades have floors and ceilings, and needs= and allows= choose the hardest technique."""

import json

import pytest
from scipy.stats import spearmanr

import pcg
from pcg._base import registry
from pcg._puzzles.making.aims import Path
from pcg._puzzles.reading.type_registry import TypeRegistry

pytestmark = pytest.mark.usefixtures("cli")

REGISTRY = TypeRegistry()
TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def supposes(solved):
    return solved.rating is None or bool({"chain", "trial"} & solved.techniques.keys())


def hardest(name, techniques):
    return max(techniques, key=REGISTRY[name]._technique_names().index)


def made(spec, count, **options):
    return pcg.booklet(type=spec, count=count, seed=4, jobs=1, answers="none", **options).puzzles


def test_rated_sudokus_need_no_supposition_and_follow_the_explainer(shared):
    rated = entries(shared / "pencil" / "rated-sudoku.jsonl")
    solved = pcg.solve(rated)
    assert not any(supposes(s) for s, p in zip(solved, rated, strict=True) if p["explainer"] <= 4.4)
    assert spearmanr([s.rating for s in solved], [p["explainer"] for p in rated])[0] > 0.93
    for one, entry in zip(solved, rated, strict=True):
        assert entry["hodoku"] not in {"hard": ["easy"], "expert": ["easy", "medium"]}.get(
            one.difficulty, ()
        )


@pytest.mark.slow
@pytest.mark.parametrize(("name", "most"), [("slitherlink", 12), ("akari", 11), ("star-battle", 8)])
def test_few_published_puzzles_need_a_supposition(shared, name, most):
    assert sum(map(supposes, pcg.solve(shared / "pencil" / "published" / f"{name}.jsonl"))) <= most


@pytest.mark.slow
def test_hodoku_agrees_with_the_floors_and_an_easy_sudoku_is_gentle():
    solver = pytest.importorskip("hodoku").Solver()
    for puzzle in made("sudoku", 120):
        text = "".join(str(digit or 0) for row in puzzle.clues["givens"] for digit in row)
        level = solver.solve(text).level.name.lower()
        if puzzle.difficulty == "easy":
            assert level == "easy" and 36 <= 81 - text.count("0") <= 42
        assert level not in {"hard": ["easy"], "expert": ["easy", "medium"]}.get(
            puzzle.difficulty, ()
        )


def test_only_an_expert_puzzle_supposes_and_then_seldom_and_briefly():
    for puzzle in made("futoshiki", 24):
        solved = pcg.solve(puzzle.id)
        chains = [step.text for step in solved.steps if step.level == 2]
        assert len(chains) <= 3 * (puzzle.difficulty == "expert")
        assert solved.difficulty == puzzle.difficulty
        assert all(text.count("That forces") <= 8 for text in chains)


@pytest.mark.parametrize(
    ("name", "technique"),
    [
        ("sudoku", "xy-wing"),
        ("sudoku", "naked-single"),
        ("slitherlink", "diagonal-threes"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("sudoku", "swordfish"),
                ("killer", "outies"),
                ("calcudoku", "cage-digit"),
                ("futoshiki", "chain-of-signs"),
                ("skyscrapers", "hidden-pair"),
                ("kakuro", "required-digit"),
                ("binary", "equal-lines"),
                ("akari", "dark-cell"),
                ("nonogram", "gap-too-small"),
            ]
        ),
    ],
)
def test_a_technique_that_is_needed_is_the_hardest_and_one_that_is_allowed_is_the_limit(
    name, technique
):
    for puzzle in made(f"{name}:needs={technique}", 2):
        assert hardest(name, puzzle.techniques) == technique
    for puzzle in made(f"{name}:allows={technique}", 2, difficulty="easy"):
        assert hardest(name, [*puzzle.techniques, technique]) == technique


def test_pentominoes_take_both_options():
    def techniques(option):
        puzzles = made(f"pentominoes:{option}", 4, difficulty="medium")
        return [[step.technique for step in pcg.solve(p.id).steps] for p in puzzles]

    assert {hardest("pentominoes", own) for own in techniques("needs=claimed-cell")} == {
        "claimed-cell"
    }
    assert not {"claimed-cell", "case-split"} & {
        t for own in techniques("allows=dead-pocket") for t in own
    }


def test_a_mixed_book_leaves_out_the_grades_that_a_technique_bars():
    assert {p.difficulty for p in made("sudoku:allows=naked-single", 4)} == {"easy", "medium"}


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("sudoku:needs=xwing", "Did you mean 'x-wing'"),
        ("sudoku:needs=x-wing,allows=pointing", "x-wing is harder than pointing"),
        ("sudoku:needs=x-wing,difficulty=easy", "Such a puzzle is hard or expert"),
        ("sudoku:needs=trial", "no puzzle that needs a trial"),
        ("pentominoes:needs=only-place,size=ladder", "an empty board has none"),
    ],
)
def test_a_technique_that_cannot_be_had_is_refused(spec, message):
    with pytest.raises(pcg.InputError, match=message):
        made(spec, 1)


def test_a_path_is_better_for_a_way_in_a_crux_midway_more_to_do_and_variety():
    good = Path(50.0, 9, [5, 5, 5, 5], opening=0.2, crux_at=0.45, harder=4, variety=3)
    faults = {"opening": 0.0, "crux_at": 0.05, "harder": 1, "variety": 1, "efforts": [17, 1, 1, 1]}
    assert good.interest == 1
    assert all(good._replace(**{name: fault}).interest < 0.9 for name, fault in faults.items())
