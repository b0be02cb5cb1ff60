"""Steps name their techniques and show their premises, and hints start from a reader's board."""

import json
import re
from collections import Counter
from functools import cache
from itertools import combinations, permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

import pcg
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.reading.type_registry import TypeRegistry

REGISTRY = TypeRegistry()
SPECS = {
    **dict.fromkeys(("sudoku", "jigsaw", "killer", "binary", "star-battle"), 6),
    **dict.fromkeys(("calcudoku", "futoshiki", "skyscrapers", "slitherlink"), 5),
    **dict.fromkeys(("kakuro", "akari", "nonogram", "hashi"), 7),
    **dict.fromkeys(("masyu", "hitori", "heyawake", "nurikabe", "norinori", "tents"), 6),
    **dict.fromkeys(("shikaku", "fillomino", "suguru", "hidoku"), 5),
    "samurai": 8,
}
CELL_TYPES = [name for name in SPECS if name not in ("slitherlink", "hashi", "masyu")]


@cache
def book_of(name):
    with TemporaryDirectory() as folder:
        spec = f"{name}:size={SPECS[name]}"
        book = pcg.booklet(Path(folder, "b.pdf"), type=spec, count=3, seed=5, jobs=1)
        return json.loads(book.manifest.read_text())["puzzles"]


def hints(puzzle, entries):
    return pcg.solve({"type": puzzle["type"], "clues": puzzle["clues"], "entries": entries}).steps


def half_solved(puzzle, rng):
    share = rng.random()
    return [[v if rng.random() < share else None for v in row] for row in puzzle["solution"]]


@pytest.mark.parametrize("name", SPECS)
def test_every_step_has_a_listed_technique_and_the_manifest_counts_them(name):
    for puzzle in book_of(name):
        solved = pcg.solve(puzzle["id"])
        counts = Counter(step.technique for step in solved.steps)
        assert counts == solved.techniques == puzzle["techniques"]
        assert counts.keys() <= set(REGISTRY[name]._technique_names())


@pytest.mark.parametrize(("size", "name"), [(2, "x-wing"), (3, "swordfish"), (4, "jellyfish")])
def test_a_fish_is_named_by_its_size(size, name):
    class Fish(pcg.PuzzleType):
        """The first rows have their 1 in the first columns, and nothing else is known."""

        fields, techniques = {"givens": "grid"}, REGISTRY["sudoku"]._declared()
        phrases, encoding = "title = Fish", lambda self, rng: None

        def model(self, clues):
            model = pcg.Model([(r, c) for r in range(8) for c in range(8)], range(1, 9))
            for i in range(8):
                model.all_different([(i, c) for c in range(8)], ("row", i + 1))
                model.all_different([(r, i) for r in range(8)], ("column", i + 1))
            model.count([(r, c) for r in range(size) for c in range(size, 8)], 0, "box", effort=0)
            return model

    [step] = pcg.solve({"clues": {"givens": [[None] * 8] * 8}}, type=Fish).steps
    struck = {tuple(item["cell"]) for item in step.struck}
    assert struck == {(r + 1, c + 1) for r in range(size, 8) for c in range(size)}
    assert step.technique == name and step.text.lower().startswith(f"{name}: ")


@pytest.mark.parametrize(
    ("name", "first", "rest", "cells", "values"),
    [
        ("hidden-quad", range(1, 11), range(5, 11), range(1, 5), range(5, 11)),
        ("naked-quad", range(1, 5), range(1, 11), range(5, 11), range(1, 5)),
    ],
)
def test_a_quad_in_a_row_of_ten(name, first, rest, cells, values):
    class Quad(pcg.PuzzleType):
        fields, techniques = {"givens": "grid"}, REGISTRY["sudoku"]._declared()
        phrases, encoding = "title = Quad", lambda self, rng: None

        def model(self, clues):
            (model := pcg.Model()).add({(0, c): first if c < 4 else rest for c in range(10)})
            model.all_different([(0, c) for c in range(10)], ("row", 1))
            return model

    [step] = pcg.solve({"clues": {"givens": [[None] * 10]}}, type=Quad).steps
    assert step.technique == name
    assert step.struck == [{"cell": [1, c], "values": [*values]} for c in cells]


def first_harder(kind, **clues):
    return next(step for step in pcg.solve({"type": kind, "clues": clues}).steps if step.level)


def test_a_three_in_a_corner_is_no_supposition():
    step = first_harder("slitherlink", numbers=[[3, None, None], [None] * 3, [None] * 3])
    assert step.technique == "corner"
    assert step.placed == [{"edge": [[1, 1], end], "value": 1} for end in ([1, 2], [2, 1])]


def test_a_cell_that_only_a_numbers_lamps_can_light_uses_them_up():
    rows = "......", "#0....", "#..#..", "..1...", ".#...."
    walls = [[int(mark != ".") for mark in row] for row in rows]
    numbers = [[int(mark) if mark.isdigit() else None for mark in row] for row in rows]
    step = first_harder("akari", walls=walls, numbers=numbers)
    assert step.technique == "lit-by-a-number"
    assert step.placed == [{"cell": cell, "value": 0} for cell in ([4, 4], [5, 3])]


def test_a_kakuro_step_lists_the_true_combinations_and_all_that_it_rests_on(tmp_path):
    checked = 0
    book = pcg.booklet(
        tmp_path / "k.pdf", type="kakuro:size=7,needs=combinations", count=16, seed=5
    )
    for puzzle in book.puzzles:
        for step in pcg.solve(puzzle.id).steps:
            found = re.search(r"he (\d+) (across|down) at r(\d+)c(\d+) must be ([^.]+)", step.text)
            assert bool(found) == (step.technique == "combinations")
            if found:
                checked += 1
                check_by_brute_force(puzzle.clues["open"], step, *found.groups())
    assert checked > 30


def check_by_brute_force(is_open, step, total, way, row, column, listed):
    run, (r, c) = [], (int(row), int(column))
    while r <= len(is_open) and c <= len(is_open[0]) and is_open[r - 1][c - 1]:
        run.append((r, c))
        r, c = (r, c + 1) if way == "across" else (r + 1, c)
    sets = [s for s in combinations(range(1, 10), len(run)) if sum(s) == int(total)]
    fills = [dict(zip(run, order, strict=True)) for s in sets for order in permutations(s)]
    for r, c, verb, digits in re.findall(r"r(\d+)c(\d+) (is|can\w* \w* ?be) ([^;.]+)", step.text):
        is_allowed = not verb.startswith("cannot")
        fills = [f for f in fills if (str(f[int(r), int(c)]) in digits) == is_allowed]
    shown = [tuple(map(int, s.split(","))) for s in re.findall(r"\{(.*?)\}", listed)]
    assert shown in (sets, sorted({tuple(sorted(fill.values())) for fill in fills}))
    assert all(f[tuple(item["cell"])] == item["value"] for f in fills for item in step.placed)
    assert all(f[tuple(item["cell"])] not in item["values"] for f in fills for item in step.struck)


def test_a_translation_that_lacks_the_new_phrases_gets_no_english():
    one = REGISTRY.by_id(book_of("kakuro")[0]["id"])
    english = one.kind._english.texts
    absent = re.compile("technique|named|ways|step-is|-digit|-combination|-greatest|extremes")
    say = Phrases(
        english, {name: text for name, text in english.items() if not absent.search(name)}
    )
    assert list(one.told(one.words(say))) and not say.untranslated


@pytest.mark.parametrize("name", CELL_TYPES)
def test_hints_finish_any_half_solved_board_and_never_repeat_or_contradict_it(name):
    rng, blank = Random(name), REGISTRY[name].blank
    for puzzle in book_of(name):
        solution, givens = puzzle["solution"], REGISTRY.by_id(puzzle["id"]).givens
        entries = half_solved(puzzle, rng)
        for (r, c), value in givens.items():
            entries[r][c] = value
        while steps := hints(puzzle, entries):
            [step] = steps
            for item in step.struck:
                r, c = (n - 1 for n in item["cell"])
                assert entries[r][c] is None and solution[r][c] not in item["values"]
            assert step.placed
            for item in step.placed:
                r, c = (n - 1 for n in item["cell"])
                assert entries[r][c] is None and solution[r][c] == item["value"]
                entries[r][c] = item["value"]
        filled = [[blank if value is None else value for value in row] for row in entries]
        assert filled == solution


def test_a_hint_for_a_loop_is_about_an_edge_with_an_unknown_side():
    rng = Random(1)
    for puzzle in book_of("slitherlink") * 8:
        entries = half_solved(puzzle, rng)

        def sides(grid, edge):
            (r, c), (s, _) = edge
            cells = (r - 1, c - 1), (r - 1 - (r == s), c - 1 - (r != s))
            return [grid[y][x] if 0 <= y < 5 and 0 <= x < 5 else 0 for y, x in cells]

        for item in (item for step in hints(puzzle, entries) for item in step.placed):
            assert None in sides(entries, item["edge"])
            assert item["value"] == sum(sides(puzzle["solution"], item["edge"])) % 2
        assert not hints(puzzle, puzzle["solution"])


@pytest.mark.parametrize("name", ["hashi", "masyu"])
def test_a_hint_for_lines_between_cells_is_new_and_true(name):
    rng = Random(name)
    for puzzle in book_of(name) * 8:
        entries, solution = half_solved(puzzle, rng), puzzle["solution"]
        for item in (item for step in hints(puzzle, entries) for item in step.placed):
            (r, c), (s, _) = item["link"]
            assert entries[r - 1][c - 1] is None
            assert item["value"] == solution[r - 1][c - 1] // (1 if r == s else 3) % 3
        assert hints(puzzle, [[None] * len(row) for row in solution]) and not hints(
            puzzle, solution
        )


def test_the_command_names_the_first_wrong_entry_and_not_its_answer(cli):
    puzzle = book_of("sudoku")[0]
    entries = [[None] * 6 for _ in range(6)]
    entries[2][3], entries[4][0] = (puzzle["solution"][r][c] % 6 + 1 for r, c in ((2, 3), (4, 0)))
    Path("mine.json").write_text(json.dumps(puzzle | {"entries": entries}))
    assert cli("solve", "mine.json", "--hint").stdout == "The entry in r3c4 is wrong.\n"


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([[None] * 5] * 6, "entries is 6x5, not 6x6"),
        ([["x"] * 6] * 6, "entries, row 1, place 1, must be a whole number"),
        ("12", "entries must be a list"),
    ],
)
def test_entries_of_the_wrong_form_are_refused(entries, message):
    with pytest.raises(pcg.InputError, match=message):
        hints(book_of("sudoku")[0], entries)
