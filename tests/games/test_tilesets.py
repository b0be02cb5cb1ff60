"""Pictures in the user's own art, and GIFs that are drawn from the cells that change."""

import io
import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from video_games import game_text, mangled

import pcg
from pcg._games.vgdl.art import art_of
from pcg._games.vgdl.description import describe
from pcg._games.vgdl.files import built_in_games, open_game
from pcg._games.vgdl.pictures import Painter, states_of

RED, GREEN, BLUE, BACKGROUND = (255, 0, 0), (0, 255, 0), (0, 0, 255), (38, 43, 56)
GAME = Path("examples/grid/g.txt")
TSX = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="t" tilewidth="8" tileheight="8" margin="1" spacing="2" >
 <image source="sheet.png" trans="0000ff" />
 <tile id="1" type="a" /> <tile id="2" class="Avatar" /> <tile id="3" type="wall" />
</tileset>"""
TSJ = json.dumps(
    {"image": "sheet.png", "transparentcolor": "#0000ff", "tilewidth": 8, "tileheight": 8}
    | {"margin": 1, "spacing": 2}
    | {"tiles": [{"id": i, "type": name} for i, name in enumerate(["a", "avatar", "wall"], 1)]}
)
COLLECTION = """<tileset><tile id="5" type="a"><image source="red.png"/></tile>
<tile id="6" type="avatar" x="1" y="11" width="8" height="8"><image source="sheet.png"/></tile>
<tile id="7" type="wall"><image source="blue.png" trans="0000ff"/></tile></tileset>"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(cli):
    GAME.parent.mkdir(parents=True)
    GAME.with_name("g_lvl0.txt").write_text("aAw\n")
    name_img("square")


def name_img(img):
    GAME.write_text(game_text(f"a > Immovable img={img};avatar > OrientedAvatar"))


def paint(path, colour=RED, size=(8, 8)):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path)


def paint_sheet():
    sheet = Image.new("RGB", (20, 20), "white")
    for colour, x, y in ((RED, 11, 1), (GREEN, 1, 11), (BLUE, 11, 11)):
        sheet.paste(colour, (x, y, x + 8, y + 8))
    sheet.save("sheet.png")


def cells(actions="", **options):
    """The colours in each of the level's three cells."""
    pcg.replay(GAME, actions, png="shown.png", **options)
    picture = Image.open("shown.png")
    side = picture.height - 22
    squares = (picture.crop((x * side, 0, (x + 1) * side, side)) for x in range(3))
    return [{colour for _, colour in square.getcolors(side * side)} for square in squares]


@pytest.mark.parametrize(
    ("img", "file"),
    [
        ("hero.png", "examples/grid/hero.png"),
        ("wall", "examples/grid/Wall.PNG"),
        ("art\\hero", "examples/grid/sprites/art/hero.bmp"),
        ("oryx/hero", "sprites/oryx/hero_0.png"),
    ],
)
def test_img_names_a_file(caplog, img, file):
    name_img(img)
    paint(file)
    assert cells()[0] == {RED} and not caplog.text
    environment = pcg.environment(GAME, render_mode="rgb_array")
    environment.reset()
    assert tuple(environment.render()[0, 0]) == RED


@pytest.mark.parametrize(
    ("img", "warning"),
    [
        ("oryx/hero", ""),
        ("alien", ""),
        ("wall", ""),  # a shape, though another project's file has its name
        ("hero.png", "hero.png (line 3)"),
        ("g_lvl0.txt", "is not a picture"),
    ],
)
def test_a_shape_stands_in_for_a_file_that_cannot_be_used(caplog, img, warning):
    name_img(img)
    paint("sprites/wall.png")
    assert RED not in cells()[0]
    assert warning in caplog.text and bool(warning) == bool(caplog.text)


def test_a_stock_name_is_reported_once_there_is_other_art(caplog):
    GAME.write_text(game_text("a > Immovable img=oryx/a;avatar > MovingAvatar img=oryx/b"))
    paint("sprites/oryx/a.png")
    assert cells()[0] == {RED} and "oryx/b" in caplog.text


def test_a_folder_has_pictures_by_name_by_img_and_by_facing(caplog):
    paint("art/square.png")
    paint("art/avatar.png", GREEN, (24, 24))
    paint("art/avatar_UP.png", BLUE)
    assert cells(tileset="art")[:2] == [{RED}, {GREEN}]
    assert "usual look: wall." in caplog.text
    assert cells("U", tileset="art")[1] == {BLUE}


def test_pixel_art_stays_crisp_and_lies_on_the_floor():
    paint("art/floor.png", GREEN, (16, 16))
    check = np.indices((16, 16)).sum(axis=0) % 2
    Image.fromarray((check[..., None] * [*RED, 255]).astype(np.uint8)).save("art/a.png")
    cells(tileset="art")
    expected = np.where(check.repeat(3, 0).repeat(3, 1)[..., None], RED, GREEN)
    assert (np.array(Image.open("shown.png"))[:48, :48] == expected).all()


@pytest.mark.parametrize("text", [TSX, TSJ, COLLECTION], ids=["xml", "json", "collection"])
def test_a_tiled_tileset_names_sprites_by_class(text):
    paint_sheet()
    paint("red.png")
    paint("blue.png", BLUE)
    Path("t.tsx").write_text(text)
    assert cells(tileset="t.tsx") == [{RED}, {GREEN}, {BACKGROUND}]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('id="1"', 'id="9"', "lies outside"),
        ('tilewidth="8"', 'tilewidth="x"', "whole number"),
        ("sheet.png", "gone.png", "is missing"),
        ("sheet.png", "t.tsx", "not a picture"),
        ("sheet.png", "wide.png", "8,192 pixels"),
        ("</tileset>", "", "not valid"),
        ("tileset", "map", "not a Tiled tileset"),
        ("<tile ", "<other ", "no picture for this game"),
    ],
)
def test_a_bad_tileset_is_refused(old, new, message):
    paint_sheet()
    paint("wide.png", size=(8193, 1))
    Path("t.tsx").write_text(TSX.replace(old, new))
    with pytest.raises(pcg.InputError, match=message):
        cells(tileset="t.tsx")


def test_a_sprites_picture_has_a_limit_and_is_never_written_over():
    name_img("shown.png")
    paint("sprites/shown.png", size=(2049, 1))
    with pytest.raises(pcg.InputError, match="2,048 pixels"):
        cells()
    paint("sprites/shown.png")
    with pytest.raises(pcg.InputError, match="inputs"):
        pcg.replay(GAME, png="sprites/shown.png")


def test_a_mangled_tileset_is_read_or_refused():
    paint_sheet()
    game, rng, read = describe(GAME.read_text(), "g.txt"), random.Random(1), 0
    for number in range(600):
        text = rng.choice([TSX, TSJ, COLLECTION])
        parts = text.split('"')
        parts[rng.randrange(1, len(parts), 2)] = rng.choice(["", "0", "-1", "9" * 9, "²", "id"])
        Path("t.tsx").write_text(mangled(rng, text) if number % 2 else '"'.join(parts), "utf-8")
        with suppress(pcg.InputError):
            read += bool(art_of(GAME, game, "t.tsx"))
    assert 50 < read < 550


@pytest.mark.slow_unless("sokoban|frogs")
@pytest.mark.parametrize("name", built_in_games())
def test_every_frame_of_a_gif_shows_its_state(name):
    game, actions = open_game(built_in_games()[name], 0), "RRUDLSURRDLL"
    painter = Painter(game)
    gif = Image.open(io.BytesIO(painter.gif(1, actions)))
    for number, state in enumerate(states_of(game, 1, actions)):
        gif.seek(number)
        error = np.abs(np.array(gif.convert("RGB"), int) - np.array(painter.frame(state)))
        assert error.max() < 32
    assert gif.n_frames == number + 1 and gif.info["duration"] == 1500
