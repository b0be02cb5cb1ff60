"""Game and level files as people save them, and their faults. None of this needs the engine."""

import pytest
from video_games import game_text

import pcg
from pcg._games.vgdl.description import describe
from pcg._games.vgdl.files import built_in_games, level_path, tables_of
from pcg._games.vgdl.level import read_level
from pcg._games.vgdl.tables import Tables

ZELDA = built_in_games()["zelda"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: text.replace("    ", "\t").replace("\n", "  \n\n").encode(),
        lambda text: ("My café game\n\n" + text.rstrip()).encode("cp1252"),
        lambda text: text.replace("True", "TRUE").replace("\n", " # why\n").encode(),
    ],
)
def test_a_game_compiles_the_same_however_it_is_saved(tmp_path, save):
    (path := tmp_path / "game.txt").write_bytes(save(ZELDA.read_text()))
    ours, theirs = tables_of(ZELDA), tables_of(path)
    for tables in (copies := [ours.copy(), theirs.copy()]):
        tables["rules"]["line"] = 0
    assert copies[0] == copies[1] and not theirs.description.notes.warnings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game_text("a > Imovable"), "line 3: Unknown class 'Imovable'. Did you mean 'Immovable'"),
        (game_text("a > missile"), "Did you mean 'Missile'"),
        (game_text("abc>Missile"), "line 3: .* > with spaces"),
        (game_text(endings="SpriteCounter stype=avtar"), "line 6: .*Did you mean 'avatar'"),
        (game_text(endings="TimeOut"), "Did you mean 'Timeout'"),
        (game_text("a > Passive physicstype=CONT"), "line 3: physicstype=CONT needs continuous"),
        (game_text("avatar > MarioAvatar"), "MarioAvatar needs continuous physics"),
        (game_text(header="no_players=2"), "Two-player games"),
        (game_text(header="square_size=5000"), "square_size may be"),
        (game_text(rules="avatar wall > stepBack repeat=99999"), "over 4,096 rules"),
        (game_text(";".join(f"s{i} > Passive" for i in range(300))), "256 types"),
        ("www\nwAw\n", "line 1: A game file starts with BasicGame"),
        ("", "is empty"),
    ],
    ids=range(13),
)
def test_a_faulty_game_is_refused_with_its_line(text, message):
    with pytest.raises(pcg.InputError, match=f"^game.txt.*{message}"):
        Tables(describe(text, "game.txt"))


def test_what_gvgai_passes_over_is_played_as_there_with_a_warning():
    rules = (
        "avatar wall > stepBack scorechange=1 repeat=1.5;avatar EOS > stepback;wall EOS > undoAll"
    )
    game = describe(game_text(rules=rules, endings="Timeout limit=5"), "game.txt")
    assert [rule.values["scoreChange"] for rule in game.rules] == [0] and not game.endings
    first, second, third = game.notes.warnings
    assert "line 5: Unknown key 'scorechange'. Did you mean 'scoreChange'?" in first
    assert "repeat must be a whole number" in second
    assert "line 6: Unknown effect 'stepback'. Did you mean 'stepBack'?" in third


def test_a_level_is_as_wide_as_its_first_line_and_counts_blank_ones():
    level = read_level("wA\r\nw\r\n?wA\r\n\r\n", "level.txt", describe(game_text(), "game.txt"))
    assert (level.width, level.height, len(level.sprites), level.notes.logged) == (2, 4, 4, 1)
    assert [warning[:17] for warning in level.notes.warnings] == [
        *["level.txt, line 3"] * 2,
        "level.txt, line 4",
    ]


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("\nwA", "level.txt, line 1: .*blank"),
        ("ww", "has no avatar. Add one 'A'"),
        ("A" * 201, "The limit is 200"),
        ("Ax", "game.txt, line 4: Unknown sprite 'wal'. Did you mean 'wall'"),
        ("A" + "y" * 99 + ("\n" + "y" * 100) * 60, "10,000 sprites"),
    ],
    ids=range(5),
)
def test_a_faulty_level_is_refused(level, message):
    with pytest.raises(pcg.InputError, match=message):
        read_level(
            level, "level.txt", describe(game_text(mapping="x > wal;y > wall wall"), "game.txt")
        )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", "zelad"], "Did you mean 'zelda'"),
        (["play", "zelda", "--level", "7"], "Choose from 0, 1, 2"),
        (["play", "zelda", "--level", "none.txt"], "Cannot read none.txt"),
        (["play", "none.txt"], "Cannot read none.txt"),
        (["play", "connect4", "--level", "1"], "Only a video game"),
        (["play", "connect4", "--gif", "a.gif"], "Only a video game"),
        (["replay", "connect4"], "Unknown video game"),
        (["replay", "zelda", "--actions", "UUX"], "Action 3 is 'X'"),
    ],
)
def test_commands_name_bad_input(cli, words, message):
    result = cli(*words)
    assert result.exit_code == 2 and message in result.stderr


def test_a_level_is_found_by_number_beside_its_game(tmp_path):
    (level := tmp_path / "My [game]_LVL12.txt").touch()
    assert level_path(tmp_path / "My [game].txt", "12") == level
