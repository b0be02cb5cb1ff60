import json
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from bitarray import bitarray
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from places import STORED
from video_games import game_text, load

import pcg
from pcg._games.vgdl.files import built_in_games
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._levels.index import read_index
from pcg._search.adapters.domain import domain_from

PACK = STORED / "pack-1"
MAZE = game_text("g > Immovable", "avatar wall > stepBack;g avatar > killSprite", "{}")
REACH_THE_GOAL = MAZE.format("SpriteCounter stype=g win=True\n    Timeout limit=30")
ROOM = "wwwwwww\nwA    w\nw  w  w\nw    gw\nwwwwwww\n"


def random_genomes(domain, count, seed=0):
    rng = random.Random(seed)
    return [bitarray([rng.randrange(2) for _ in range(domain.space.bits)]) for _ in range(count)]


def sound_levels(domain, count=30, seed=0):
    drafts = map(domain._draft, random_genomes(domain, count, seed))
    levels = [draft.rows for draft in drafts if draft.soundness == 1]
    assert levels
    return levels


def own_game(folder, rules, level=ROOM):
    (folder / "mine_lvl0.txt").write_text(level)
    (folder / "mine.txt").write_text(rules)
    return folder / "mine.txt"


def open_cells(rows):
    return {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "w"}


def flooded(rows):
    cells = open_cells(rows)
    waiting, seen = [cell for cell in cells if rows[cell[0]][cell[1]] == "A"], set()
    while waiting:
        y, x = cell = waiting.pop()
        if cell in cells - seen:
            seen.add(cell)
            waiting += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
    return seen


@pytest.mark.parametrize("game", built_in_games())
def test_a_sound_level_loads_with_no_fault_and_has_the_examples_size(game):
    domain, rules = domain_from(f"levels:game={game}"), built_in_games()[game].read_text()
    example = domain._example.layout.splitlines()
    for rows in sound_levels(domain):
        assert list(map(len, rows)) == list(map(len, example))
        assert not load(rules, "\n".join(rows))._level.notes.warnings


@given(st.integers(7, 16), st.integers(6, 12), st.integers(1, 4), st.integers(0, 99))
def test_options_set_the_size_and_counts_and_no_cell_is_shut_off(width, height, crates, seed):
    domain = domain_from(f"levels:width={width},height={height},sprites=crate={crates} o=4-5")
    for rows in sound_levels(domain, 12, seed):
        counts = Counter("".join(rows))
        assert (counts["A"], counts["c"]) == (1, crates) and counts["o"] in (4, 5)
        assert [rows[0], rows[-1]] == ["w" * width] * 2 and len(rows) == height
        assert all(row[0] == row[-1] == "w" for row in rows)
        assert flooded(rows) == open_cells(rows)


def test_the_rules_and_the_example_set_the_counts():
    for rows in sound_levels(domain_from("levels:game=boulderdash,crowd=0.3")):
        assert "".join(rows).count("g") >= 6  # the exit asks for six
    for spec in ("levels:crowd=2", "levels:sprites=crate=4"):
        for rows in sound_levels(domain_from(spec)):
            assert "".join(rows).count("c") == "".join(rows).count("o") == 4


def test_lanes_are_kept_and_a_border_can_go():
    for rows in sound_levels(domain_from("levels:game=frogs")):
        assert set(rows[1]) <= set("~)") and set(rows[5]) <= set("-l") and "A" in rows[6]
    assert any(set(rows[0]) != {"w"} for rows in sound_levels(domain_from("levels:border=none")))


def test_blank_space_after_an_example_changes_nothing(tmp_path):
    def levels(example):
        return sound_levels(
            domain_from(f"levels:game={own_game(tmp_path, REACH_THE_GOAL, example)}")
        )

    assert levels(ROOM.replace("\n", " \r\n") + "\n") == levels(ROOM)


def test_walls_run_in_lines_and_are_not_noise():
    def lone_walls(rows):
        return sum(
            rows[y][x] == "w" not in rows[y - 1][x] + rows[y + 1][x] + rows[y][x - 1 : x + 2 : 2]
            for y in range(1, len(rows) - 1)
            for x in range(1, len(rows[0]) - 1)
        )

    levels, rng = sound_levels(domain_from("levels:game=zelda")), random.Random(0)
    shuffled = []
    for rows in levels:
        inner = iter(rng.sample([m for row in rows[1:-1] for m in row[1:-1]], 70))
        middle = ["w" + "".join(next(inner) for _ in range(10)) + "w" for _ in range(7)]
        shuffled.append([rows[0], *middle, rows[-1]])
    assert 2 * sum(map(lone_walls, levels)) < sum(map(lone_walls, shuffled))


def test_typicality_rises_from_broken_through_playable_to_won():
    domain = domain_from("levels:length=8,encoding=cells")
    example = domain._example.layout
    changes = [
        lambda text: text.replace("A", ".").replace("c", "."),
        lambda text: text.replace("A", "."),
        lambda text: text.replace("c", ".").replace("w.......w", "wc.....cw"),  # both in corners
        lambda text: text.replace("w..c..w.w", "w.....w.w").replace("w.......w", "wc......w"),
        lambda text: text,
    ]
    levels = [change(example).splitlines() for change in changes]
    genomes = list(map(domain.genome_of, levels))
    typicalities, qualities = zip(*map(domain.evaluate, genomes), strict=True)
    assert list(typicalities) == sorted(set(typicalities))
    assert typicalities[-2] < 0.75 <= typicalities[-1] and max(qualities[:-1]) == 0 < qualities[-1]


def test_quality_wants_the_asked_length_and_a_level_that_needs_skill(tmp_path):
    def quality(rules, length):
        domain = domain_from(f"levels:game={own_game(tmp_path, rules)},length={length}")
        return domain.evaluate(domain.genome_of(ROOM))[1]

    hurried = REACH_THE_GOAL.replace("limit=30", "limit=8")
    assert (
        quality(hurried, 12) == quality(hurried, 3) == pytest.approx(quality(hurried, 6) / 1.9**2)
    )
    assert quality(hurried, 6) == 0.5  # as an idle player is out of time at once
    assert quality(REACH_THE_GOAL.replace("limit=30", "limit=1000"), 6) == 0  # chance wins
    assert quality(MAZE.format("Timeout limit=6 win=True"), 6) == 0  # and so does idling


@pytest.mark.slow
def test_a_search_takes_batches_and_every_member_was_won(cli):
    words = "search", "levels:game=zelda", "--searcher", "ucg-plus", "--budget", 32, "--seed", 1
    answer = json.loads(cli(*words, "-o", "a.run", "--json").stdout)
    assert answer["batch"] == 16 and answer["population"] > 0
    domain = domain_from("levels:game=zelda")
    for member in pcg.load_run("a.run").population.best(3):
        verdict = domain._judge.verdict(domain._draft(member.genome))
        actions = "".join(ACTIONS[action] for action in verdict.win)
        Path("level.txt").write_text(domain.text(member.genome))
        assert pcg.replay("zelda", actions, level="level.txt", seed=0).winner == "win"
    assert cli("render", "a.run", "-o", "a.png").exit_code == 0


@pytest.mark.slow
def test_a_pack_proves_its_wins_and_repeats_on_any_number_of_cores(cli):
    words = "levels", "zelda", "--count", 3, "--budget", 12, "--seed", 1, "--json"
    printed = json.loads(cli(*words, "--jobs", 1, "-o", "pack").stdout)
    assert printed == json.loads(Path("pack/levels.json").read_text()) and printed["format"] == 1
    assert json.loads(cli(*words, "--jobs", 2, "-o", "pack").stdout) == printed
    levels, inners = printed["levels"], []
    assert [e["difficulty"] for e in levels] == sorted(e["difficulty"] for e in levels)
    for entry in levels:
        path = Path("pack", entry["file"])
        proof = "--level", path, "--actions", entry["actions"], "--seed", entry["seed"], "--json"
        assert json.loads(cli("replay", "zelda", *proof).stdout)["winner"] == "win"
        assert (
            pcg.play("zelda", "random", level=path, episodes=40, seed=1).summary()["win_rate"] < 0.1
        )
        assert Image.open(path.with_suffix(".gif")).n_frames == len(entry["actions"]) + 1
        assert Image.open(path.with_suffix(".png")).width > 400
        inners.append("".join(row[1:-1] for row in path.read_text().splitlines()[1:-1]))
    for a, b in combinations(inners, 2):
        assert sum(x == y for x, y in zip(a, b, strict=True)) <= 0.85 * len(a)
    assert len(levels) == 3 and Image.open("pack/sheet.png").width > 800


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("Timeout limit=9", "no termination has win=True"),
        ("SpriteCounter stype=wall win=True\n    Timeout limit=9", "No level that was tried"),
    ],
)
def test_a_game_that_cannot_be_won_says_so(cli, tmp_path, ending, message):
    game = own_game(tmp_path, MAZE.format(ending))
    result = cli("levels", game, "--count", 1, "--budget", 9, "--jobs", 1, "-o", "pack")
    assert result.exit_code == 1 and message in result.stderr and not Path("pack").exists()


def test_a_pack_owns_up_to_levels_that_need_no_skill(tmp_path, caplog):
    game = own_game(tmp_path, MAZE.format("Timeout limit=5 win=True"))
    assert len(pcg.levels(game, tmp_path / "pack", count=2, budget=9, seed=1, jobs=1).levels) == 2
    assert "random or idle play can win these levels: 0, 1" in caplog.text
    pcg.levels(game, tmp_path / "pack", count=1, budget=9, seed=1, jobs=1)
    assert len(list(tmp_path.glob("pack/mine_lvl*"))) == 3  # nothing is left of the earlier pack


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sokoban", "--count", 0], "count must be"),
        (["sokoban", "--width", 500], "width must be"),
        (["sokoban", "--sprite", "crat=2"], "Did you mean 'crate'"),
        (["sokoban", "--sprite", "crate"], "crate=3"),
        (["sokoban", "--sprite", "crate=90"], "Make it larger"),
        (["sokoban", "--sprite", "avatar=2"], "exactly one avatar"),
        (["sokoban", "--border", "moat"], "Unknown border"),
        (["sokoban", "--length", 0], "length must be"),
        (["sokoban", "--budget", 0], "budget must be"),
        (["connect4"], "Unknown video game"),
        (["mine.txt", "-o", "."], "holds mine.txt"),
    ],
)
def test_bad_input_is_refused_before_any_search(cli, tmp_path, words, message):
    own_game(tmp_path, REACH_THE_GOAL)
    result = cli("levels", *words)
    assert result.exit_code == 2 and message in result.stderr


def test_a_stored_pack_still_opens_and_its_wins_still_hold():
    index = read_index(PACK)
    for file, actions, seed in index.entries:
        replay = pcg.replay(PACK / index.game, actions, level=PACK / file, seed=seed)
        assert replay.winner == "win"
    assert len(index.entries) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade pcg"),
        ({"levels": []}, "not a pack's index"),
        ({"game": "../zelda.txt"}, "outside the pack's folder"),
        ({"levels": [{"file": "a.txt", "actions": "UX", "seed": 1}]}, "entry 1 needs"),
    ],
)
def test_a_faulty_index_is_named(tmp_path, change, message):
    document = json.loads((PACK / "levels.json").read_text()) | change
    (tmp_path / "levels.json").write_text(json.dumps(document))
    with pytest.raises(pcg.InputError, match=message):
        read_index(tmp_path)
