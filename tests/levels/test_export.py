"""Maps for Tiled and LDtk, read back and drawn, and the folders that hold them."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from video_games import game_text

import pcg
from pcg._games.vgdl.files import built_in_games, open_game
from pcg._levels.pack_files import PackLevel, PackWriter
from pcg._levels.pictures import level_image
from pcg._workers.workers import Workers
from pcg.cli._web.video import game_menu

ALL = ["tiled", "tiled-json", "ldtk"]
LEVELS = [
    PackLevel("wwwwww\nwAc.ow\nw*...w\nwwwwww\n", "RR", 2**40, {"difficulty": 2}, "easy"),
    PackLevel("wwwww\nw+c.w\nw...w\nwwwww\n", "DRRUL", 1, {"difficulty": 5.5}, "hard"),
]
RULES = built_in_games()["sokoban"].read_text()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(cli):
    Path("sokoban.txt").write_text(RULES)


def writer(export=ALL, tileset=None):
    Path("pack").mkdir(exist_ok=True)
    return PackWriter(Path("sokoban.txt"), Path("pack"), Workers(1), tileset, export)


def contents(folder="pack"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def noisy_art(*names):
    Path("art").mkdir()
    for seed, name in enumerate(names):
        pixels = np.random.default_rng(seed).integers(256, size=(16, 16, 4), dtype=np.uint8)
        pixels[..., 3] = 255 * (pixels[..., 3] > 99)
        Image.fromarray(pixels).save(f"art/{name}.png")
    return "art"


def difference(drawn, png):
    """The largest difference in any colour, once the map is enlarged to our picture's size."""
    ours = Image.open(png)
    assert ours.width % drawn.width == 0
    theirs = drawn.convert("RGB").resize(ours.size, Image.Resampling.NEAREST)
    return np.abs(np.array(theirs, int) - np.array(ours)).max()


def rasterized(path):
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled's tmxrasterizer is not installed")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", path, "drawn.png"], env=environment, check=True)
    return Image.open("drawn.png")


def ldtk_picture(project, level, folder):
    """A level drawn from the fields that the editor reads, which must agree with an engine's."""
    [tileset] = project["defs"]["tilesets"]
    sheet, side = Image.open(Path(folder, tileset["relPath"])), tileset["tileGridSize"]
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        for tile in layer["gridTiles"]:
            assert tile["px"][::-1] == [side * n for n in divmod(*tile["d"], layer["__cWid"])]
            assert tile["src"][::-1] == [side * n for n in divmod(tile["t"], tileset["__cWid"])]
        parts = [(tile["px"], *tile["src"]) for tile in layer["gridTiles"]]
        shown = (entity for entity in layer["entityInstances"] if layer["visible"])
        for place, x, y in parts + [(e["px"], e["__tile"]["x"], e["__tile"]["y"]) for e in shown]:
            picture.alpha_composite(sheet.crop((x, y, x + side, y + side)), tuple(place))
    return picture


def check_drawn_alike(game):
    pcg.export(game, "maps", to=ALL, level=0)
    stem, png = Path(game).stem, f"maps/{Path(game).stem}_lvl0.png"
    project = json.loads(Path(f"maps/{stem}.ldtk").read_text())
    assert difference(ldtk_picture(project, project["levels"][0], "maps"), png) <= 2
    for suffix in ("tmx", "tmj"):  # Qt rounds translucent edges in its own way
        assert difference(rasterized(f"maps/{stem}_lvl0.{suffix}"), png) <= 2


@pytest.mark.slow_unless("zelda|frogs")
@pytest.mark.parametrize("game", built_in_games())
def test_editors_draw_a_built_in_game_as_we_do(game):
    check_drawn_alike(game)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["aliens", "zelda", "pacman", "frogs"])
def test_editors_draw_a_gvgai_game_as_we_do(shared, game):
    check_drawn_alike(shared / "vgdl" / "games" / f"{game}.txt")


def test_tiled_draws_the_users_art_and_stacked_sprites_as_we_do():
    writer(tileset=noisy_art("floor", "wall", "pad", "crate", "avatar")).write(RULES, LEVELS, 1)
    for stem in ("pack/sokoban_lvl0", "pack/sokoban_lvl1"):
        assert difference(rasterized(f"{stem}.tmx"), f"{stem}.png") == 0


def test_a_tiled_map_gives_back_the_level_and_its_solution():
    writer().write(RULES, LEVELS, 1)
    root = ElementTree.parse("pack/sokoban_lvl0.tmx").getroot()
    tileset = ElementTree.parse(Path("pack", root.find("tileset").get("source")))
    names = {int(tile.get("id")) + 1: tile.get("type") for tile in tileset.iter("tile")}
    side, width = int(root.get("tilewidth")), int(root.get("width"))
    sprites = [
        (o.get("type"), int(o.get("x")) / side, int(o.get("y")) / side - 1)
        for o in root.iter("object")
    ]
    assert sorted(name for name, _, _ in sprites) == ["avatar", "crate", "stowed"]
    for layer in root.iter("layer"):
        cells = enumerate(map(int, layer.find("data").text.split(",")))
        sprites += [(names[gid], i % width, i // width) for i, gid in cells if gid in names]
    game = open_game(Path("pack/sokoban.txt"), 0)
    assert sorted(sprites) == sorted(game.sprites(game._start))
    assert {p.get("name"): (p.get("type"), p.get("value")) for p in root.find("properties")} == {
        "solution": ("string", "RR"),
        "seed": ("string", str(2**40)),
        "difficulty": ("int", "2"),
    }


def test_an_ldtk_project_refers_only_to_what_it_defines():
    writer().write(RULES, LEVELS, 1)
    records = []
    project = json.loads(
        Path("pack/sokoban.ldtk").read_text(), object_hook=lambda r: records.append(r) or r
    )
    uids, iids = ([r[key] for r in records if key in r] for key in ("uid", "iid"))
    assert len({*uids, *iids}) == len(uids + iids) and max(uids) < project["nextUid"]
    keys = "defUid", "layerDefUid", "levelId", "tilesetUid", "tilesetDefUid"
    assert {record.get(key) for record in records for key in keys} <= {None, *uids}
    fields = {f["__identifier"]: f for f in project["levels"][1]["fieldInstances"]}
    assert fields["solution"]["__value"] == "DRRUL"
    assert fields["difficulty"]["realEditorValues"] == [{"id": "V_Float", "params": [5.5]}]
    for number, level in enumerate(project["levels"]):
        drawn = ldtk_picture(project, level, "pack")
        assert difference(drawn, f"pack/sokoban_lvl{number}.png") <= 2


def odd_game():
    sprites = '<a&"é\x01> > Missile orientation=UP;9 > Immovable invisible=True;objects > Immovable'
    mapping = 'a > <a&"é\x01> objects;b > 9;c > wall wall'
    Path("o&d.txt").write_text(game_text(sprites, mapping=mapping), "utf-8")
    Path("o&d_lvl0.txt").write_text("Aabc\n")
    return "o&d.txt"


def test_odd_names_stay_text_and_invisible_sprites_are_kept():
    check_drawn_alike(odd_game())
    groups = ElementTree.parse("maps/o&d_lvl0.tmx").findall("objectgroup")
    shown, hidden = (sorted(sprite.get("type") for sprite in group) for group in groups)
    assert shown == ['<a&"é\ufffd>', "avatar", "objects", "wall", "wall"] and hidden == ["9"]


def test_ldtk_projects_follow_the_published_schema():
    if not (path := os.environ.get("PCG_TEST_LDTK_SCHEMA")):
        pytest.skip("PCG_TEST_LDTK_SCHEMA does not name LDtk's JSON_SCHEMA.json")
    schema = pytest.importorskip("jsonschema").Draft7Validator(json.loads(Path(path).read_text()))
    writer().write(RULES, LEVELS, 1)
    for game in (odd_game(), *built_in_games()):
        pcg.export(game, "pack2", to="ldtk")
    for project in Path().glob("pack*/*.ldtk"):
        schema.validate(json.loads(project.read_text()))


def test_exporting_a_pack_later_gives_the_same_maps(cli):
    writer(tileset=noisy_art("wall", "crate")).write(RULES, LEVELS, 1)
    at_once = contents()
    shutil.rmtree("pack")
    writer([]).write(RULES, LEVELS, 1)
    assert cli("export", "pack", "--to", "Tiled,ldtk", "--tileset", "art").exit_code == 0
    shutil.rmtree("art")
    listed = json.loads(cli("export", "pack/levels.json", "--to", "tiled-json", "--json").stdout)
    assert str(Path("pack/sokoban.ldtk")) in listed["files"]
    assert {n for n, data in contents().items() if at_once.get(n) != data} <= {
        ".lock",
        "sheet.png",
        ".pcg.ledger",
    }


def test_an_edited_level_is_exported_without_a_solution_that_fails(caplog):
    writer().write(RULES, LEVELS, 1)
    Path("pack/sokoban_lvl0.txt").write_text(edited := "wwwwww\nwA.cow\nw...cw\nwwwwww\n")
    pcg.export("pack")
    assert "no longer win" in caplog.text and not Path("pack/sokoban_lvl0.gif").exists()
    assert ["solution" in Path(f"pack/sokoban_lvl{n}.tmx").read_text() for n in (0, 1)] == [0, 1]
    writer().write(RULES, LEVELS, 1)
    assert Path("pack/sokoban_lvl0-edited-1.txt").read_text() == edited


def test_an_export_keeps_foreign_pictures_and_renews_earlier_maps():
    writer([]).write(RULES, LEVELS, 1)
    Path("pack/sokoban_lvl7.png").write_text("mine")
    pcg.export("pack")
    assert Path("pack/sokoban_lvl7.png").read_text() == "mine"
    Path("cave.txt").write_text(LEVELS[0].layout)
    first = pcg.export("sokoban.txt", level="cave.txt", to="tiled")
    assert pcg.export("sokoban.txt", level="cave.txt") == first


def test_a_new_pack_removes_stale_maps_and_keeps_edited_and_foreign_ones():
    writer(tileset=noisy_art("wall")).write(RULES, LEVELS, 1, {"levels.xsb": b"#"})
    Path("pack/sokoban_lvl1.tmx").write_text("edited")
    Path("pack/sokoban_lvl7.tmx").write_text("foreign")
    writer([]).write(RULES, LEVELS[:1], 1)
    levels = {f"sokoban_lvl0.{suffix}" for suffix in ("txt", "png", "gif")}
    kept = {"sokoban_lvl1-edited-1.tmx", "sokoban_lvl7.tmx"}
    assert set(contents()) - levels - kept == {
        ".pcg.ledger",
        "levels.json",
        "sheet.png",
        "sokoban.txt",
    }
    assert levels | kept <= set(contents())


def test_redrawing_a_pack_without_digests_does_not_hide_an_edit():
    writer([]).write(RULES, LEVELS, 1)
    Path("pack/.pcg.ledger").unlink()
    Path("pack/sokoban_lvl0.txt").write_text(LEVELS[0].layout.replace("...", "..w"))
    pcg.export("pack", tileset=noisy_art("wall"))
    writer([]).write(RULES, LEVELS, 1)
    [kept] = Path("pack").glob("kept-*/sokoban_lvl0.txt")
    assert kept.read_text() == LEVELS[0].layout.replace("...", "..w")


@pytest.mark.parametrize(
    "name", ["sokoban.ldtk", "sokoban_lvl1.tmx", "sokoban_tiles.png", "levels.xsb"]
)
def test_a_foreign_file_is_refused_before_the_search(name):
    pack = writer()
    Path("pack", name).write_text("mine")
    with pytest.raises(pcg.InputError, match=f"holds {name}"):
        pack.check_folder()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("levels zelda --export tield", "Did you mean 'tiled'"),
        ("levels zelda --tileset nowhere", "does not exist"),
        ("export nowhere", "no pack named"),
        ("export .", "not a pack"),
        ("export sokoban.txt", "No level lies beside"),
        ("export zelda --level 0 --level 0", "Two pictures"),
        ("export zelda -o .", "holds sheet.png"),
    ],
)
def test_bad_input_is_refused(cli, words, message):
    Path("sheet.png").write_text("mine")
    result = cli(*words.split())
    assert result.exit_code == 2 and message in result.stderr
    assert set(contents(".")) == {"sheet.png", "sokoban.txt"}


def test_a_pack_keeps_its_art_for_the_studio_and_for_play(caplog):
    rules = RULES.replace("img=frame", "img=art/pad.png")
    Path("sokoban.txt").write_text(rules)
    with Path(noisy_art("pad"), "pad.png").open("ab") as file:
        file.write(b"not for the pack")
    writer([]).write(rules, LEVELS, 1)
    assert not any(b"not for the pack" in data for data in contents().values())
    shutil.rmtree("art")
    [pack, *_] = game_menu(["pack"])
    png = Image.open("pack/sokoban_lvl0.png")
    assert level_image(pack.levels[0].text, pack.art) == png.convert("RGB")
    assert level_image(pack.levels[0].text) != png.convert("RGB")
    pcg.play("pack/sokoban.txt", agent="random", seed=1, gif="a.gif")
    pcg.play("pack/sokoban.txt", agent="random", seed=1, gif="b.gif", tileset=noisy_art("wall"))
    assert Path("a.gif").read_bytes() != Path("b.gif").read_bytes()
    assert "pad.png" not in caplog.text
