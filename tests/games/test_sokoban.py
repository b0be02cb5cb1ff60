"""XSB files, the exact solver, and playing XSB levels in the built-in game."""

import json
import random
import re

import naive_sokoban as naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcg
from pcg._games.sokoban import astar, solver
from pcg._games.sokoban.level import Level, canonical, distance
from pcg._games.sokoban.xsb import levels_in, read_levels, xsb_text
from pcg.cli._web.app import create_app

ROWS = ["  #####", "###   #", "#+$ $ #", "#  *. #", "#     #", "#######"]
TEXT = "\n".join(ROWS) + "\n"
SHORT = "#####\n#@$.#\n#####\n"
STUCK = "#####\n#@.$#\n#####\n"


def random_level(seed, crates=3):
    rng = random.Random(seed)
    marks = [rng.choice("#     ") for _ in range(20)]
    pieces = rng.sample([6, 7, 8, 11, 12, 13, *rng.sample([1, 5, 9, 18], 1)], crates + 1)
    goals = rng.sample(range(20), crates)
    for cell in goals:
        marks[cell] = "."
    for cell, mark in zip(pieces, ["@+", *["$*"] * crates], strict=True):
        marks[cell] = mark[cell in goals]
    return ["#" * 7, *("#" + "".join(marks[i : i + 5]) + "#" for i in range(0, 20, 5)), "#" * 7]


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "  \r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" ", "-"),
        TEXT.replace(" ", "_"),
        TEXT.replace(" ", "\xa0"),
        TEXT.translate(str.maketrans("@+$*", "pPbB")),
        "".join(f"    {row}\n" for row in ROWS),
        f"```text\n{TEXT}```\n",
        f"#########\n# My set #\n#########\n\n# Level 1\n{TEXT}Author: me\n\n1 + 1 = $2.\n",
        TEXT.replace("\n", " ; a remark\n", 1),
        "2-5#|3#3-#|#+2($-)#|#2-*.-#|\n#5-#|7#",
    ],
)
def test_a_level_is_read_however_it_is_saved(text):
    [level] = levels_in(text, "x")
    assert [row.rstrip() for row in level.rows] == ROWS


@pytest.mark.parametrize(
    "form",
    [
        "; {0}\n\n{1}\n",
        "{0}\n{1}",
        "Level 7\n'{0}'\n{1}\n",
        "{1}Title: {0}\nAuthor: me\n\n",
        "; 1\n{1}Author: me\nTitle: {0}\n",
        "Title: {0}\n{1}\n",
        "Title: {0}\nAuthor: me\n{1}",
    ],
)
def test_titles_go_with_their_own_levels(form):
    text = form.format("One", TEXT) + form.format("Two", SHORT)
    levels = levels_in(text, "x")
    assert [level.title for level in levels] == ["One", "Two"]
    assert levels_in(xsb_text(levels), "x") == levels


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#@x.#\n#$ ##\n####", "line 6: 'x' is no mark"),
        ("#####\n#@\t$.#\n#####", "line 6: a tab"),
        ("#####\n# $.#\n#####", "line 5: there is no player"),
        (SHORT + SHORT, "line 9: there is a second player"),
        ("#####\n#@$. \n#####", "line 6: the player can walk out"),
        ("######\n#@$$.#\n######", "line 5: it needs as many crates as goals"),
        ("######\n#@$?.#\n######", "line 6: only a template"),
        ("999(999(999#))|#@$.#", "line 5: a level may have 100"),
        ("5#|#@$.#|(5#", "line 5: a bracket"),
    ],
)
def test_a_fault_is_named_with_its_level_and_line(text, message):
    with pytest.raises(pcg.InputError, match=f"x, level 2, {message}"):
        levels_in(f"{SHORT}\n{text}", "x")


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("{0}\nTitle: One\nAuthor: A\n\n{0}\nTitle: Two\nAuthor: A\n", ["One", "Two"]),
        ("Title: Set\n\n{0}Title: One\n\n{0}Title: Two\n", ["One", "Two"]),
        ("Title: One\n\n{0}\nTitle: Two\n\n{0}", ["One", "Two"]),
        ("{0}Title: One\nComment:\nFirst.\n\nShort.\nComment-End:\n\n{0}Author: A\n", ["One", ""]),
        ("*****\n\n; One\n{0}\n* * *\n\n; Two\n{0}", ["One", "Two"]),
    ],
)
def test_each_level_gets_its_own_title(text, titles):
    assert [level.title for level in levels_in(text.format(SHORT), "x")] == titles


def test_a_level_is_read_beside_one_that_is_too_large(tmp_path):
    (tmp_path / "a.xsb").write_text(f"{SHORT}\n101#|#@$.96-#|101#")
    assert pcg.solve(f"{tmp_path / 'a.xsb'}:1").pushes == 1


def test_crates_that_cannot_move_may_close_a_level():
    assert pcg.solve("#####\n#@$.#\n## ##\n *** \n *** ").pushes == 1
    with pytest.raises(pcg.InputError, match="can walk out"):
        pcg.solve("#####\n#@$.#\n## ##\n *** ")


@given(st.lists(st.tuples(st.integers(0, 70), st.text("#$.@*+ -\n\t;|()09?wA", max_size=4))))
def test_a_damaged_file_is_solved_or_refused(edits):
    text = f"{TEXT}\n{SHORT}"
    for place, new in edits:
        text = text[:place] + new + text[place + 1 :]
    try:
        levels = levels_in(text, "x")
    except pcg.InputError:
        return
    for level in levels:
        assert solver.solved(level).solvable == (naive.fewest_pushes(level.rows) is not None)


@pytest.mark.parametrize("crates", [1, 2, 3])
def test_the_best_solution_is_that_of_a_naive_search(crates):
    verdicts = set()
    for seed in range(40):
        result = pcg.solve(rows := random_level(seed, crates))
        verdicts.add(result.solvable)
        assert result.solvable == (naive.fewest_pushes(rows) is not None)
        if result.solvable:
            naive.played(rows, result.solution)
            figures = result.pushes, result.rating - result.pushes / 4, result.moves
            assert figures == naive.best_figures(rows)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_the_fewest_pushes_on_microban_are_a_naive_solvers(shared):
    levels = read_levels(shared / "sokoban" / "microban.xsb")
    assert len(levels) == 155
    for level in levels[:15]:
        naive.played(level.rows, (result := solver.solved(level)).solution)
        assert result.pushes == len(naive.fewest_pushes(level.rows))


def test_the_command_solves_and_rates_a_collection_or_one_level(cli, tmp_path):
    (tmp_path / "set.txt").write_text(f"; Easy\n{SHORT}\n{STUCK}\n{TEXT}", "utf-16")
    first, second, _ = json.loads(cli("solve", "set.txt", "--json").stdout)["puzzles"]
    assert (first["title"], first["solution"], first["rating"]) == ("Easy", "R", 2.25)
    assert (second["solvable"], second["pushes"]) == (False, None)
    assert "2. No solution. No order of pushes" in cli("solve", "set.txt").stdout
    assert pcg.solve(TEXT).solution in cli("solve", "set.txt:3").stdout
    assert re.match(r"Begin with [lurd]+[LURD]\.", cli("solve", "set.txt:3", "--hint").stdout)
    assert "Choose from 1 to 3" in cli("solve", "set.txt:4").stderr


def test_a_level_past_a_limit_is_not_called_unsolvable(cli, monkeypatch):
    wide = ["#" * 70, f"#@{'$' * 33}{'.' * 33} #", "#" * 70]
    assert "Past the limit" in cli("solve", "\n".join(wide)).stdout
    monkeypatch.setattr(solver, "_FIRST_POSITIONS", 20)
    monkeypatch.setattr(solver, "_TIE_POSITIONS", 20)
    result = pcg.solve(TEXT)
    assert not result.is_simplest and result.pushes == len(naive.fewest_pushes(ROWS))
    monkeypatch.setattr(solver, "MAX_POSITIONS", 20)
    assert pcg.solve(TEXT).solvable is None


def test_the_kernel_returns_between_strides_so_that_ctrl_c_is_heard():
    search = solver._Solver(levels_in(TEXT, "x")[0])._new_search(0, 1000)
    assert astar.advance(search, 1) == astar.SEARCHING


def test_turns_flips_and_margins_make_no_new_level():
    [level], [other] = levels_in(TEXT, "x"), levels_in(SHORT, "x")
    for rows in naive.images([f"#{row}" for row in level.rows]):
        image = Level(tuple(rows))
        assert canonical(image) == canonical(level) and distance(image, level) == 0
    assert distance(level, other) == distance(other, level) > 1


def test_the_game_plays_xsb_with_pieces_on_goals_and_time_to_spare(cli, tmp_path, caplog):
    (tmp_path / "set.xsb").write_text(f"{SHORT}\n{TEXT}")
    solution = pcg.solve(TEXT).solution
    replay = pcg.replay("sokoban", "N" * 600 + solution, level="set.xsb:2")
    assert replay.winner == "win" and len(replay.score) == 600 + len(solution)
    assert pcg.play("sokoban", "best:ticks=50", level="set.xsb").episodes[0].result == "win"
    assert "holds 2 levels, and this is the first" in caplog.text
    assert "is a Sokoban level" in cli("replay", "zelda", "--level", "set.xsb").stderr
    assert len(pcg.replay("sokoban", "N" * 600).score) <= 501  # its own levels end as they did


def test_the_studio_offers_a_collection(tmp_path):
    (tmp_path / "set.xsb").write_text(f"{SHORT}\n{TEXT}")
    client = create_app([], [str(tmp_path / "set.xsb")]).test_client()
    assert len(client.get("/api/games").json["games"][0]["wins"]) == 2
    fields = {"game": 0, "level": 1, "actions": pcg.solve(TEXT).solution.upper()}
    assert client.post("/api/frame", json=fields).json["winner"] == "win"
