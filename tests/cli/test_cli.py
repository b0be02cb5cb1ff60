import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from places import ROOT
from samples import PUZZLE, PUZZLE_ID

import pcg
from pcg.cli import main


@pytest.mark.parametrize("command", [[], *([name] for name in main.commands)])
def test_every_command_has_help_with_an_example(cli, command):
    assert re.search(r"Examples?:\n +pcg ", cli(*command, "--help").stdout)


def test_help_imports_nothing_heavy(tmp_path):
    code = "import sys, pcg.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert not {"numba", "numpy", "reportlab", "rich"} & set(loaded)


def test_help_states_the_real_defaults():
    for option in main.commands["booklet"].params:
        if default := pcg.booklet.__kwdefaults__.get(option.name):
            assert f"[default: {default}]" in option.help


def test_booklet_reports_its_seed_and_render_draws_it(cli):
    result = cli("booklet", "--count", "3", "--paper", "A5")
    seed = json.loads(Path("booklet.json").read_text())["seed"]
    assert result.exit_code == 0 and f"seed {seed}" in result.stdout
    drawn = json.loads(cli("render", "booklet.json", "-o", "out", "--json").stdout)
    assert len(drawn["files"]) == 3 and all(Path(file).exists() for file in drawn["files"])


def test_json_has_standard_output_to_itself(cli):
    result = cli("booklet", "--count", "3", "--board", "3x20", "--seed", "0", "--json")
    assert json.loads(result.stdout)["seed"] == 0
    assert "too few solutions" in result.stderr


@pytest.mark.parametrize(
    ("rows", "solutions", "level", "verdict"),
    [
        (PUZZLE, 1, 1, "One solution, reached by deduction at level 1: medium, with a rating"),
        (["." * 20] * 3, 8, None, "8 solutions"),
        (["." * 30] * 2, 0, None, "No solution"),
        (["." * 60], 0, None, "No solution"),
        (["." * 3 + "#" * 3 + "." * 3] * 10, 0, None, "No solution"),
    ],
)
def test_solve_answers_with_any_number_of_solutions(cli, rows, solutions, level, verdict):
    Path("p.txt").write_text("\n".join(rows))
    result = cli("solve", "p.txt", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["solutions"], answer["level"]) == (0, solutions, level)
    assert (answer["solution"] is None) == (solutions == 0)
    assert (answer["difficulty"] is None) == (level is None) and "steps" in answer
    assert verdict in cli("solve", "p.txt").stdout


def test_a_finished_grid_is_solved_at_level_0():
    solved = pcg.solve(pcg.solve(PUZZLE).solution)
    assert (solved.solutions, solved.level, solved.steps) == (1, 0, [])


@pytest.mark.parametrize(("flags", "steps"), [([], 9), (["--steps"], 9), (["--no-steps"], 0)])
def test_solve_tells_its_steps(cli, flags, steps):
    assert cli("solve", PUZZLE_ID, *flags).stdout.count(": put ") == steps


def test_hints_lead_to_the_solution_a_piece_at_a_time(cli, book):
    rows = [list(row) for row in book.puzzles[-1].grid]
    for _ in range(9):
        Path("p.txt").write_text("\n".join(map("".join, rows)))
        answer = json.loads(cli("solve", "p.txt", "--hint", "--json").stdout)
        assert answer["solution"] is None and len(answer["steps"]) == 1
        [(piece, cells)] = re.findall(r": put (\w) on (.*)", cli("solve", "p.txt", "--hint").stdout)
        for r, c in re.findall(r"r(\d+)c(\d+)", cells):
            rows[int(r) - 1][int(c) - 1] = piece
    assert list(map("".join, rows)) == book.puzzles[-1].solution


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["IIIII.....", *PUZZLE[1:]], "wrong place"),
        (["." * 10] * 6, "9,356 solutions"),
        (["IIIII"] + ["....."] * 4, "--pieces"),
        (["LLLLU", "LPPUU"], "not the P piece"),
    ],
)
def test_where_there_is_no_hint_it_says_why(cli, rows, said):
    Path("p.txt").write_text("\n".join(rows))
    assert said in cli("solve", "p.txt", "--hint").output


def test_every_print_option_reaches_the_booklet_and_the_layout(cli):
    flags = "--per-page 2 --bw --nudges --cut-outs --answers separate --saddle-stitch short"
    made = cli("booklet", "--count", 2, "--board", "5x5", "--board", "5x6", *flags.split())
    assert "booklet-answers.pdf" in made.stdout
    cli("layout", "booklet.json", "--no-nudges", "--saddle-stitch", "none", "-o", "again.pdf")
    first, second = (json.loads(Path(f"{name}.json").read_text()) for name in ("booklet", "again"))
    kept = {"per_page": 2, "colour": False, "cut_outs": True, "answers": "separate"}
    assert (kept | {"nudges": True, "saddle_stitch": "short"}).items() <= first.items()
    assert kept.items() <= second.items() and not {"nudges", "saddle_stitch"} & set(second)


def test_list_shows_plugins_with_their_options(cli):
    assert re.search(r"ucg:.*c=0.125.*pentominoes:.*hints=3.*8x8-centre", cli("list").stdout, re.S)
    listing = json.loads(cli("list", "--json").stdout)
    assert listing["searchers"]["ucg"]["options"]["tournament"]["default"] == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("booklet --count 0", "count must be"),
        ("booklet --count 1000000", "10,000"),
        ("booklet --count many", "--count"),
        ("booklet --hints 12", "hints must be"),
        ("booklet --seed -1", "seed must be"),
        ("booklet --jobs 0", "jobs must be"),
        ("booklet --budget 0", "budget must be"),
        ("booklet --board 7x7", "49 cells, but the pieces cover 60"),
        ("booklet --board 2x30", "cannot fill this board"),
        ("booklet --board nowhere.txt", "not a file"),
        (f"booklet --board {PUZZLE_ID}", "must be empty"),
        ("booklet --paper a3", "Choose from: a4"),
        ("booklet --difficulty esay", "Did you mean 'easy'"),
        ("booklet --searcher ugc", "Unknown searcher"),
        ("booklet --searcher ucg:k=1", "Choose from: c, root"),
        ("booklet --searcher ucg:c", "give c once"),
        ("booklet --searcher ucg:c=big", "c must be a number"),
        ("booklet --searcher ucg:c=nan", "c must be a number"),
        ("booklet --title 数独", "cannot print"),
        ("booklet --title=", "1 to 120 characters"),
        (f"booklet --title {'W' * 100}", "does not fit"),
        ("booklet --author 数", "author has"),
        ("booklet --per-page 3", "Choose from: 1, 2, 4, 6"),
        ("booklet --cell-size 25", "such as 25mm or 1in"),
        ("booklet --cell-size 0mm", "such as 25mm or 1in"),
        ("booklet --answers front", "Choose from: back"),
        ("booklet --saddle-stitch top", "Choose from: short, long"),
        ("booklet --kdp --paper 9x12", "4 to 8.5 in wide"),
        ("booklet --kdp --saddle-stitch long", "single pages"),
        ("booklet --font gone.ttf", "Cannot read gone.ttf"),
        ("booklet --phrases gone.txt", "Cannot read gone.txt"),
        ("booklet --exclude gone.json", "Cannot read gone.json"),
        ("booklet --png taken", "not a folder"),
        ("booklet --board 5x5 --hints 5", "from 0 to 4"),
        ("booklet --board 5x5,5x6 --count 1", "at least 2"),
        ("booklet --board 999999999x999999999", "but the pieces cover 60"),
        ("layout taken", "not valid JSON"),
        ("solve 5x5 --pieces LPA", "not a list of pieces"),
        ("solve 5x5 --pieces LP", "25 cells, but the pieces cover 10"),
        ("search pentominoes:board=5x5 --budget 9", "encoding=tiling"),
        ("render 5x5 --steps -o a.png", "know the pieces"),
        ("render 6x10 --steps --solved -o a.png", "Leave out"),
        ("booklet -o b.json", "must end in .pdf"),
        ("booklet -o .", "is a folder"),
        ("booklet -o taken/b.pdf", "not a folder"),
        (f"booklet -o {'b' * 300}.pdf", "Cannot write"),
        ("search biominoes --budget 0", "budget must be"),
        ("search biominoes --budget 1000000000000", "GB of memory"),
        ("search biominoes:size=33 --budget 9", "32x32"),
        ("search biomino --budget 9", "Did you mean 'biominoes'"),
        ("search biominoes --searcher mc:x=1 --budget 9", "takes no options"),
        ("search biominoes --searcher ga:crossover=2 --budget 9", "crossover must be"),
        ("search biominoes --searcher ucg:root=best --budget 9", "Unknown root"),
        ("search biominoes --budget 9 -o a --csv a", "share one file"),
        ("search biominoes --budget 9 --csv taken/a.csv", "not a folder"),
        ("search gone.py::Mine --budget 9", "Cannot read gone.py"),
        ("search mine.py --budget 9", "mine.py::ClassName"),
        ("compare biominoes --searchers mc,mc --budget 9", "listed twice"),
        ("compare biominoes --searchers ucg:c=1 --budget 9", "bare names"),
        ("compare biominoes --searchers , --budget 9", "no searcher"),
        ("compare biominoes --searchers mc,nope --budget 9 -o out", "Unknown searcher"),
        ("compare biominoes --budget 9 --runs 0", "runs must be"),
        ("compare biominoes --budget 9 -o taken", "not a folder"),
        ("compare biominoes --budget 1000000000000 -o out", "GB of memory"),
        ("paper -o out --scale 0", "scale must be"),
        ("check nothing", "Unknown domain"),
        ("solve .", "Cannot read"),
        ("solve P1-6X10-ABCDEFGH", "not a valid puzzle id"),
        (f"solve {'b' * 300}", "not a file"),
        ("render missing.json -o out", "Cannot read missing.json"),
        ("render 6x10 -o a.jpg", "Name a .png file"),
        ("render 6x10 -o a.png --format svg", "Change one"),
        ("render 6x10 -o taken", "not a folder"),
        ("render 2x30 -o a.png --solved", "no solution"),
    ],
    ids=lambda value: value[:32],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(cli, words, cause):
    Path("taken").touch()
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert [path.name for path in Path().iterdir()] == ["taken"]


@pytest.mark.slow
def test_a_job_that_cannot_be_done_exits_1(cli):
    assert cli("booklet", "--count", "500", "--hints", "1").exit_code == 1


def test_the_public_names_resolve():
    assert [getattr(pcg, name).__name__.removeprefix("pcg.") for name in pcg.__all__] == pcg.__all__


def test_every_id_in_the_docs_and_the_help_is_a_puzzle():
    files = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("cli/*.py")]
    ids = {found for f in files for found in re.findall(r"P1-\w+-\w+", f.read_text("utf-8"))}
    assert ids and all(pcg.solve(found).solutions == 1 for found in ids)


def test_the_python_reference_has_every_public_name():
    reference = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in pcg.__all__ if not re.search(rf"pcg\.{name}\b", reference)] == []
