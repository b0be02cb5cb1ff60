import json
import os
import signal
import sys
import time
from collections import Counter
from dataclasses import asdict

import oracle
import pytest

import pcg
from pcg._puzzles.forms.records import GRADES
from pcg.domains._pentominoes import assessment
from pcg.domains._pentominoes import runs as searches
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS

HINTS = {"easy": 6, "medium": 5, "hard": 4, "expert": 3}


@pytest.fixture
def make(tmp_path):
    return lambda seed=1, **options: pcg.booklet(tmp_path / "b.pdf", seed=seed, **options)


def distinct(book, part):
    return Counter(oracle.up_to_symmetry(getattr(puzzle, part)) for puzzle in book.puzzles)


def test_each_puzzle_has_one_solution_which_its_id_deduces(book):
    assert [puzzle.number for puzzle in book.puzzles] == list(range(1, 21))
    for puzzle in book.puzzles:
        assert oracle.solutions(puzzle.grid) == [puzzle.solution]
        solved = pcg.solve(puzzle.id)
        assert solved.level is not None
        assert (solved.grid, solved.difficulty) == (puzzle.grid, puzzle.difficulty)


def test_a_mix_climbs_evenly_and_varies_its_hints(book):
    assert [puzzle.difficulty for puzzle in book.puzzles] == [g for g in GRADES for _ in range(5)]
    assert len({frozenset("".join(puzzle.grid)) for puzzle in book.puzzles}) == 20


def test_the_manifest_lists_the_puzzles(book):
    manifest = json.loads(book.manifest.read_text())
    assert book.manifest == book.pdf.with_suffix(".json")
    assert (manifest["format"], manifest["seed"]) == (1, 7)
    assert manifest["puzzles"] == [asdict(puzzle) for puzzle in book.puzzles]
    assert list(manifest["puzzles"][0]) == [
        "number",
        "id",
        "grid",
        "pieces",
        "solution",
        "difficulty",
        "rating",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"count": 1},
        {"count": 100},
        {"count": 65, "board": "8x8-centre"},
        {"count": 9, "hints": 2},
        {"count": 9, "hints": 11},
        {"count": 2, "board": "3x20", "hints": 2},
        {"count": 9, "board": [".......##", *["........."] * 5, "#........"]},
    ],
)
@pytest.mark.slow_unless("0|4")
def test_no_two_share_a_solution_while_the_board_has_enough(make, options):
    book = make(**options)
    assert len(book.puzzles) == len(distinct(book, "solution")) == options["count"]
    assert not any("share" in note for note in book.notes)
    for puzzle in book.puzzles:
        assert len(set("".join(puzzle.grid)) - set(".#")) == options.get(
            "hints", HINTS[puzzle.difficulty]
        )


@pytest.mark.parametrize(("board", "count", "solutions"), [("3x20", 30, 2), ("8x8-centre", 70, 65)])
@pytest.mark.slow
def test_past_that_it_says_so_and_shares_them_evenly(make, board, count, solutions):
    book = make(board=board, count=count)
    uses = distinct(book, "solution")
    assert len(distinct(book, "grid")) == count
    assert len(uses) == solutions and max(uses.values()) - min(uses.values()) <= 1
    assert f"share {solutions}," in book.notes[0]
    assert json.loads(book.manifest.read_text())["notes"] == book.notes


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.slow_unless("hard")
def test_one_grade_can_be_asked_for(make, grade):
    assert {puzzle.difficulty for puzzle in make(count=12, difficulty=grade).puzzles} == {grade}


@pytest.mark.parametrize("asked", ["easy,hard", " Hard, easy,", ["hard", "easy"], ("easy,hard",)])
def test_several_grades_share_a_booklet(make, asked):
    book = make(count=6, difficulty=asked, budget=3000)
    assert [puzzle.difficulty for puzzle in book.puzzles] == ["easy"] * 3 + ["hard"] * 3


def test_the_command_takes_every_grade_and_reports_one_that_is_missing(cli):
    words = ["booklet", "--difficulty", "easy", "--difficulty", "medium", "--budget", 3000]
    made = json.loads(cli(*words, "--count", 2, "--json").stdout)
    assert [puzzle["difficulty"] for puzzle in made["puzzles"]] == ["easy", "medium"]
    assert "lacks some grades: medium. Each grade" in cli(*words, "--count", 1).stderr
    assert "lacks some grades: medium. More" in cli(*words, "--count", 2, "--hints", 11).stderr


@pytest.mark.parametrize("columns", range(5, 12))
def test_a_small_board_takes_some_of_the_pieces(make, columns):
    book = make(board=f"5 × {columns}", count=12)
    assert len(distinct(book, "solution")) == 12 and len({p.pieces for p in book.puzzles}) > 1
    for puzzle in book.puzzles[::3]:
        assert len(puzzle.pieces) == columns
        assert oracle.solutions(puzzle.grid, puzzle.pieces) == [puzzle.solution]


def test_a_board_file_can_name_the_pieces_to_draw_on(make):
    book = make(board=["Pieces: F L P T U V Y", *["....."] * 5], count=5, difficulty="easy")
    assert set("".join(puzzle.pieces for puzzle in book.puzzles)) <= set("FLPTUVY")


@pytest.mark.parametrize("boards", ["5x6, 6x10,cross", ["5x6", ["." * 10] * 6, "cross"]])
def test_several_boards_share_a_booklet_evenly(make, boards):
    book = make(board=boards, count=12, budget=9000)
    assert Counter(len(puzzle.grid) for puzzle in book.puzzles) == {5: 4, 6: 4, 14: 4}
    assert [puzzle.difficulty for puzzle in book.puzzles] == [g for g in GRADES for _ in range(3)]
    assert book.evaluations <= 9000


def test_a_board_given_both_ways_round_repeats_nothing(make):
    assert len(distinct(make(board=["3x20", "20x3"], count=60), "grid")) == 60


def test_a_mix_that_lacks_grades_says_so(make):
    assert "lacks some grades: medium, hard, expert" in make(count=8, hints=10).notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 500, "hints": 1}, r"Found 0 of the 500 .* 15 such challenges .* more --hints"),
        ({"count": 500, "board": "3x20", "hints": 3}, r"Found \d+ of the 500 .* a lower --count"),
        ({"count": 50, "budget": 30}, r"in 30 evaluations.* a larger --budget"),
        ({"count": 5, "hints": 9, "difficulty": "expert"}, r"5 expert puzzles.* fewer --hints"),
        ({"hints": 0}, r"Found 0 .* in 0 evaluations.* more --hints"),
    ],
)
@pytest.mark.slow_unless("lower|larger|fewer")
def test_a_shortfall_says_what_was_found_and_writes_nothing(make, tmp_path, options, message):
    with pytest.raises(pcg.PcgError, match=message) as failure:
        make(**options)
    assert not isinstance(failure.value, pcg.InputError)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_seed_gives_the_same_files_on_any_number_of_workers(make):
    def files(**options):
        book = make(count=30, **options)
        return book.manifest.read_bytes(), book.pdf.read_bytes()

    assert files(jobs=1) == files(jobs=2) == files(jobs=7) != files(seed=2)


@pytest.mark.slow
def test_a_chosen_seed_is_reported_and_repeats(make):
    first = make(count=4, seed=None)
    assert make(count=4, seed=first.seed).puzzles == first.puzzles


def test_the_puzzles_come_from_the_searcher_within_its_budget(make, monkeypatch):
    runs, real_run = [], searches.run

    def watched(domain, searcher, **options):
        runs.append((domain, searcher, real_run(domain, searcher, **options)))
        return runs[-1][2]

    monkeypatch.setattr(searches, "run", watched)
    book = make(count=10, budget=203, searcher="ucg:c=0.5")
    assert book.evaluations == sum(result.evaluations for *_, result in runs) == 203
    assert {searcher.c for _, searcher, _ in runs} == {0.5}
    found = {domain.text(member.genome) for domain, _, r in runs for member in r.population}
    assert {"\n".join(puzzle.grid) for puzzle in book.puzzles} <= found


def test_the_counter_stops_a_puzzle_that_it_cannot_confirm(make, monkeypatch, tmp_path):
    several = assessment.tilings(Challenge(NAMED_BOARDS["3x20"]))
    monkeypatch.setattr(assessment, "tilings", lambda challenge: several)
    with pytest.raises(pcg.PcgError, match="solvers disagree"):
        make(count=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_ctrl_c_stops_the_searches_under_way_and_writes_nothing(make, tmp_path, monkeypatch):
    finished, real_run = [], searches.run

    def interrupted(domain, searcher, *, progress, **options):
        def until_told(share):
            for _ in range(1000):
                progress(share)
                time.sleep(0.01)

        os.kill(os.getpid(), signal.SIGINT)
        finished.append(real_run(domain, searcher, **options | {"budget": 1}, progress=until_told))

    monkeypatch.setattr(searches, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        make(count=1, difficulty="easy", budget=1, jobs=1)
    assert not finished and not list(tmp_path.iterdir())


def test_an_unrelated_json_file_is_never_replaced(make, tmp_path):
    (tmp_path / "b.json").write_text('{"mine": true}')
    with pytest.raises(pcg.InputError, match="some other file"):
        make(count=1)
    assert (tmp_path / "b.json").read_text() == '{"mine": true}'


def test_a_failed_write_leaves_the_old_booklet_whole(make, tmp_path, monkeypatch):
    old = make(count=1).pdf.read_bytes()
    write_bytes = type(tmp_path).write_bytes

    def disk_fills_up(path, data):
        write_bytes(path, data)
        if not data.startswith(b"%PDF"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(tmp_path), "write_bytes", disk_fills_up)
    with pytest.raises(pcg.PcgError, match="No space left"):
        make(count=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".pcg.ledger", "b.json", "b.pdf"]
    assert (tmp_path / "b.pdf").read_bytes() == old
