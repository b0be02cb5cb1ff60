"""Variant Sudoku: its rules against OR-Tools, their placing, their ids, and a user's own."""

import json
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfReader

import pcg
from pcg._puzzles.making.drafts import last_draft_of
from pcg._puzzles.reading.type_registry import type_from

pytestmark = pytest.mark.usefixtures("cli")

RULES = list(pcg.Sudoku.variants)
MIXES = ["anti-knight+thermo", "diagonal+arrow+kropki", "whispers+renban+cages+sandwich"]


def made(options, count=4, **more):
    return pcg.booklet(type=f"sudoku:{options}", count=count, seed=3, jobs=1, **more)


@pytest.mark.parametrize("rules", [rule for rule in RULES if rule not in "".join(MIXES)] + MIXES)
@pytest.mark.slow_unless("anti-knight.thermo")
def test_puzzles_hold_against_or_tools_and_need_each_of_their_rules(rules):
    oracle, book = pytest.importorskip("pencil_oracle"), made(f"rules={rules}")
    assert [p.difficulty for p in book.puzzles] == ["easy", "medium", "hard", "expert"]
    for puzzle in book.puzzles:
        assert oracle.solutions("sudoku", puzzle.clues) == [puzzle.solution]
        assert pcg.solve(puzzle.id).clues == puzzle.clues
        assert pcg.solve({"type": "sudoku", "clues": puzzle.clues}).id == puzzle.id
        assert (
            pcg.solve({"type": "sudoku", "clues": {"givens": puzzle.clues["givens"]}}).solutions
            == 2
        )
        assert all(puzzle.clues.values())


@pytest.mark.slow
@pytest.mark.parametrize("rule", [rule for rule in RULES if rule != "windoku"])
def test_counts_agree_with_or_tools_on_any_clues(rule):
    oracle, rng = pytest.importorskip("pencil_oracle"), Random(rule)
    kind = type_from(f"sudoku:size=6,rules={rule}")
    for _ in range(10):
        encoding = last_draft_of(kind, rng).encoding
        clues = encoding.clues([int(rng.random() < 0.3) for _ in encoding.sizes])
        clues["givens"][rng.randrange(6)][0] = rng.choice([None, 1, 4])
        solved = pcg.solve({"type": "sudoku", "clues": clues})
        assert solved.solutions == len(oracle.solutions("sudoku", solved.clues))


def test_lines_never_share_a_cell_or_cross_or_double_back():
    for puzzle in made("rules=thermo+arrow+whispers+renban").puzzles:
        items = (item for field, own in puzzle.clues.items() if field != "givens" for item in own)
        paths = [[*map(complex, item[::2], item[1::2])] for item in items]
        middles = [(a + b) / 2 for path in paths for a, b in pairwise(path)]
        assert len(set(middles)) == len(middles)
        assert all(set(a).isdisjoint(b) for a, b in combinations(paths, 2))
        for path in paths:
            ways = [b - a for a, b in pairwise(path)]
            assert len(path) > 2 and all((a / b).real >= 0 for a, b in pairwise(ways))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["thermo", "kropki", "cages", "anti-knight+thermo"])
def test_a_puzzle_may_have_no_digit(rules):
    oracle = pytest.importorskip("pencil_oracle")
    for puzzle in made(f"rules={rules},givens=0", 2).puzzles:
        assert not any(map(any, puzzle.clues["givens"]))
        assert oracle.solutions("sudoku", puzzle.clues) == [puzzle.solution]


def test_a_book_states_just_the_rules_that_it_has_and_prints_again():
    book = made("size=6,rules=kropki+thermo", 2)
    text = " ".join(
        " ".join(page.extract_text() for page in PdfReader("booklet.pdf").pages).split()
    )
    assert "thermometer" in text and "white dot" in text and "arrow" not in text
    assert pcg.layout(book.manifest).puzzles == book.puzzles


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("rules=diagonal+anti-knight+anti-king", "No Sudoku of size 9 keeps all"),
        ("rules=thermos", "Did you mean 'thermo'"),
        ("rules=diagonal,givens=0", "needs a given"),
        ("rules=windoku,size=6", "needs a grid of size 9"),
        ("rules=thermo,size=16", "at most 9"),
    ],
)
def test_what_cannot_be_made_is_refused(options, message):
    with pytest.raises(pcg.InputError, match=message):
        made(options)


def test_the_docs_own_rule_joins_the_others():
    guide = Path(__file__).parents[2] / "docs" / "puzzle-types.md"
    [code] = (part for part in guide.read_text().split("```") if "class Parity" in part)
    Path("mine.py").write_text(code.removeprefix("python"))
    spec = "mine.py::MySudoku:size=6,rules=parity+thermo"
    book = pcg.booklet(type=spec, count=2, seed=1, jobs=1)
    for puzzle in json.loads(book.manifest.read_text())["puzzles"]:
        for line in puzzle["clues"]["parity_lines"]:
            digits = [
                puzzle["solution"][r - 1][c - 1] for r, c in zip(line[::2], line[1::2], strict=True)
            ]
            assert all((a + b) % 2 for a, b in pairwise(digits))
        assert pcg.solve(puzzle["id"], type="mine.py::MySudoku").clues == puzzle["clues"]
