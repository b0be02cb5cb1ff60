"""Later volumes, and manifests edited by hand."""

import json
import shutil
from pathlib import Path

import oracle
import pytest
from pdfs import boards_on, marks_by_page, texts
from places import STORED
from samples import random_challenge

import pcg
from pcg.domains._pentominoes import front_matter, runs
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.ids import id_of
from pcg.domains._pentominoes.regions import remainder_of


@pytest.fixture
def volumes(tmp_path):
    """Makes the next volume, always from the same seed."""
    made = []

    def make(**options):
        earlier = [book.manifest for book in made]
        made.append(pcg.booklet(tmp_path / f"{len(made)}.pdf", seed=1, exclude=earlier, **options))
        return made[-1]

    return make


def keys(part, *books):
    return [oracle.up_to_symmetry(getattr(p, part)) for book in books for p in book.puzzles]


def remainders(*books):
    return [oracle.left_to_solve(p.grid, p.pieces) for book in books for p in book.puzzles]


def write(path, entries, **details):
    path.write_text(json.dumps({"format": 1, **details, "puzzles": entries}, indent=2))
    return path


@pytest.mark.parametrize("boards", [["6x10"] * 3, ["4x15", "15x4", "4x15"], ["5x6", "6x5", "5x6"]])
@pytest.mark.slow_unless("boards2")
def test_a_series_repeats_no_solution_however_it_is_turned(volumes, boards):
    books = [volumes(board=board, count=60) for board in boards]
    assert len(set(keys("solution", *books))) == 180
    assert not any(book.notes for book in books)


@pytest.mark.slow
def test_solutions_come_back_only_when_none_is_left_and_puzzles_never(volumes):
    first, second, third = (volumes(board="8x8-centre", count=40) for _ in range(3))
    assert len(set(keys("solution", first, second))) == 65
    assert "15 of them have an earlier puzzle's solution" in second.notes[0]
    assert len(set(keys("solution", second))) == len(set(keys("solution", third))) == 40
    assert len(set(keys("grid", first, second, third))) == 120


@pytest.mark.slow
def test_unused_solutions_with_no_puzzle_of_the_grade_do_not_block_a_volume(volumes):
    volumes(board="cross", count=15, difficulty="expert")  # of the 18 that have one
    second = volumes(board="cross", count=6, difficulty="expert", budget=8000)
    assert len(set(keys("solution", second))) == 6 and "3 of them" in second.notes[0]


def test_a_series_that_has_used_a_board_up_says_so(volumes):
    options = {"board": "3x20", "hints": 11, "difficulty": "easy"}
    # With one piece left to place, there are only twelve puzzles.
    assert len(set(remainders(volumes(count=7, **options), volumes(count=5, **options)))) == 12
    with pytest.raises(pcg.PcgError, match=r"Found 0 of the 1 .* fewer --exclude"):
        volumes(count=1, **options)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow_unless("0")
def test_nothing_is_left_to_solve_twice_on_any_board_or_in_any_volume(tmp_path, seed):
    options = {"difficulty": "easy", "count": 28, "seed": seed}
    first = pcg.booklet(tmp_path / "1.pdf", board="5x5,5x6,5x7", **options)
    second = pcg.booklet(tmp_path / "2.pdf", board="6x5,5x8", exclude=first.manifest, **options)
    assert len(set(remainders(first, second))) == 56


def test_no_puzzle_is_the_worked_example_on_another_board(tmp_path, monkeypatch):
    options = {"board": "5x7", "count": 3, "seed": 1}
    first = pcg.booklet(tmp_path / "1.pdf", **options)
    monkeypatch.setitem(front_matter._EXAMPLES, "split", [first.puzzles[0].id])
    assert remainders(first)[0] not in remainders(pcg.booklet(tmp_path / "2.pdf", **options))


def test_two_remainders_are_equal_just_when_the_oracles_are():
    challenges = [random_challenge(seed, 9 + seed % 3) for seed in range(300)]
    pairs = {(remainder_of(c), oracle.left_to_solve(c.grid, c.pieces)) for c in challenges}
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs}) < 250


def test_layout_notes_puzzles_that_leave_the_same_to_solve(book, tmp_path):
    twins = [[row.replace("X", ".") for row in p.solution] for p in book.puzzles[:2]]
    ids = [pcg.solve(twins[0]).id, book.puzzles[0].id, pcg.solve(twins[1]).id]
    [note] = pcg.layout(write(tmp_path / "m.json", [{"id": one} for one in ids])).notes
    assert note.endswith("the same to solve: 1, 3.")


def test_a_volume_never_replaces_the_manifest_that_it_excludes(volumes):
    first = volumes(count=1)
    before = first.manifest.read_bytes()
    with pytest.raises(pcg.InputError, match="which it excludes"):
        pcg.booklet(first.pdf, count=1, exclude=first.pdf)
    assert first.manifest.read_bytes() == before


def test_an_untouched_manifest_gives_the_same_files_without_a_search(tmp_path, monkeypatch):
    (tmp_path / "w.txt").write_text("easy = Leicht")
    design = {"kdp": True, "paper": "6x9", "author": "Zoë", "cell_size": "1cm", "nudges": True}
    book = pcg.booklet(tmp_path / "b.pdf", count=5, seed=3, phrases=tmp_path / "w.txt", **design)
    before = book.pdf.read_bytes(), book.manifest.read_bytes()
    monkeypatch.setattr(runs, "run", None)
    assert pcg.layout(book.manifest).puzzles == book.puzzles
    assert (book.pdf.read_bytes(), book.manifest.read_bytes()) == before
    assert pcg.layout(book.manifest, kdp=False, author="").pages < 24
    assert "Zoë" not in texts(book.pdf)[0]


def test_a_reordered_and_cut_manifest_is_numbered_afresh_and_keeps_its_remarks(book, tmp_path):
    entries = json.loads(book.manifest.read_text())["puzzles"]
    edited = [entries[19] | {"remark": "favourite"}, entries[2], {"id": entries[7]["id"].lower()}]
    again = pcg.layout(write(tmp_path / "m.json", edited, title="Best Of", editor="me"))
    printed = [grid for page in marks_by_page(again.pdf)[3:] for grid, _ in boards_on(page)]
    assert printed == [entries[i][part] for part in ("grid", "solution") for i in (19, 2, 7)]
    stored = json.loads(again.manifest.read_text())
    assert [entry["number"] for entry in stored["puzzles"]] == [1, 2, 3]
    assert (stored["editor"], stored["puzzles"][0]["remark"]) == ("me", "favourite")
    assert texts(again.pdf)[0].startswith("Best Of 3 puzzles • Easy to Expert")


@pytest.mark.parametrize("listing", ["[A, B,\n]", "[A\n B]", "[\n, A,, B]"])
def test_a_comma_that_cutting_leaves_is_refused_with_its_line(book, tmp_path, listing):
    a, b = (json.dumps({"id": puzzle.id}) for puzzle in book.puzzles[:2])
    entries = listing.translate({ord("A"): a, ord("B"): b})
    (tmp_path / "m.json").write_text(f'{{"format": 1, "puzzles": {entries}}}')
    with pytest.raises(pcg.InputError, match=r"m\.json, line [12], is not valid JSON"):
        pcg.layout(tmp_path / "m.json")


def test_a_stored_format_1_manifest_is_laid_out_and_excluded_whole(tmp_path):
    manifest = Path(shutil.copy(STORED / "manifest-1.json", tmp_path))
    stored = json.loads(manifest.read_text())["puzzles"]
    again = pcg.layout(manifest, tmp_path / "a.pdf", nudges=True)
    assert [(p.id, p.solution) for p in again.puzzles] == [(e["id"], e["solution"]) for e in stored]
    assert pcg.booklet(tmp_path / "b.pdf", count=2, seed=3, exclude=manifest).puzzles


def test_a_puzzle_past_expert_is_printed_as_ungraded(tmp_path):
    answers = (pcg.solve(random_challenge(seed, 3, "6x10").grid) for seed in range(300))
    solved = next(s for s in answers if s.solutions == 1 and not s.steps)
    again = pcg.layout(write(tmp_path / "m.json", [{"id": solved.id}] * 2), nudges=True)
    assert "more than once: 1, 2" in again.notes[0] and "past expert" in again.notes[1]
    printed = " ".join(texts(again.pdf))
    assert "Ungraded" in printed and "1 Put " in printed


@pytest.mark.parametrize(
    ("change", "details", "message"),
    [
        ({"id": "P1-6X10-0000"}, {}, "entry 2: .* not a valid puzzle id"),
        ({"id": id_of(Challenge(("." * 20,) * 3))}, {}, "entry 2: .* it has 8 solutions"),
        ({"grid": ["." * 10] * 6}, {}, "entry 2: the grid is not that of its id"),
        ({}, {"kdp": "yes"}, "kdp must be true or false"),
        ({}, {"title": 7}, "title must be text"),
        ({}, {"font": ["x"]}, "font must be a file's name"),
        ({}, {"paper": {}}, "Unknown paper"),
    ],
)
def test_a_bad_edit_gets_its_cause_and_is_left_as_it_is(book, tmp_path, change, details, message):
    first, second = json.loads(book.manifest.read_text())["puzzles"][:2]
    manifest = write(tmp_path / "m.json", [first, second | change], **details)
    before = manifest.read_bytes()
    with pytest.raises(pcg.InputError, match=message):
        pcg.layout(manifest)
    assert list(tmp_path.iterdir()) == [manifest] and manifest.read_bytes() == before


def test_the_pentomino_type_takes_its_board_and_hints_as_options(tmp_path):
    by_flags = pcg.booklet(tmp_path / "a.pdf", count=3, board="5x6", hints=2, seed=1)
    spec = "pentominoes:size=5x6,hints=2"
    assert pcg.booklet(tmp_path / "b.pdf", count=3, type=spec, seed=1).puzzles == by_flags.puzzles
