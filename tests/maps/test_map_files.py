"""Examples in each format, and the maps that are written back in it."""

import base64
import csv
import gzip
import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from map_checks import CRYPT, PLAY, length_of, patterns_in
from PIL import Image

import pcg
from pcg._games.mapfiles.reading import read_example
from pcg._games.vgdl.files import built_in_games, texts_of
from pcg._maps.request import Request

ROWS = CRYPT.split()
SIZE = f'width="{len(ROWS[0])}" height="{len(ROWS)}"'
FLIPPED_WATER = 3 | 0xA0000000
GIDS = {"w": 2, "~": FLIPPED_WATER, "c": 4}
NAMED = {"start": "Hero", "exit": "Stairs", "locks": {"Key": "Gate"}, "items": {"chest": 3}}
OBJECTS = dict(zip("AEkD", ["Hero", "Stairs", "Key", "Gate"], strict=True))


def tiled_example():
    """It has a group, packed and flipped tiles, objects, and a tileset in another folder."""
    Path("art").mkdir()
    Image.fromarray(np.random.default_rng(1).integers(256, size=(8, 32, 3), dtype=np.uint8)).save(
        "art/t.png"
    )
    Path("art/t.tsx").write_text(
        '<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4">'
        '<image source="t.png" width="32" height="8"/><tile id="3" type="chest"/></tileset>'
    )
    cells = "".join(ROWS)
    upper = gzip.compress(np.array([GIDS.get(mark, 0) for mark in cells], "<u4").tobytes())
    objects = "".join(
        f'<object id="{n + 1}" type="{OBJECTS[m]}" x="{n % len(ROWS[0]) * 8}" '
        f'y="{n // len(ROWS[0]) * 8}" '
        f'width="8" height="8"><properties><property name="p" value="&lt;"/></properties></object>'
        for n, m in enumerate(cells)
        if m in OBJECTS
    )
    Path("a.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" {SIZE} tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1" source="art/t.tsx"/><layer id="1" name="Floor" {SIZE}>'
        f'<data encoding="csv">{",".join("1" * len(cells))}</data></layer><group id="2" name="G">'
        f'<layer id="3" name="Upper" {SIZE}><data encoding="base64" compression="gzip">'
        f"{base64.b64encode(upper).decode()}</data></layer></group>"
        f'<objectgroup id="4" name="Things">{objects}</objectgroup></map>'
    )


def rows_in(path):
    [(stacks, objects)] = read_example(path).sheets
    marks = {gid: mark for mark, gid in GIDS.items()} | {None: "."}
    rows = [[marks[upper] for _, upper in row] for row in stacks]
    for (r, c), names, _ in objects:
        rows[r][c] = next(mark for mark in OBJECTS if OBJECTS[mark] in names)
    return [*map("".join, rows)]


def tiled(*words):
    if not shutil.which(words[0]):
        pytest.skip("Tiled is not installed")
    subprocess.run(words, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_tiled_draws_a_new_map_as_we_do(make, name):
    tiled_example()
    assert rows_in("a.tmx") == ROWS
    tiled("tiled", "--export-map", "json", "a.tmx", "a.tmj")
    [entry] = make(name, "deep/out", count=1, walk="Floor", width=30, symmetry="turns", **NAMED)
    rows = rows_in(path := Path("deep/out", entry["file"]))
    assert length_of(rows, PLAY["locks"]) == entry["length"] and "".join(rows).count("c") == 3
    tiled("tmxrasterizer", "--hide-layer", "Things", str(path), "theirs.png")
    ours = (example := read_example(path)).picture(example.sheets[0])
    assert (np.array(Image.open("theirs.png").convert("RGBA")) == np.array(ours)).all()
    assert path.read_text().count('"p"') == 4


@pytest.mark.parametrize(
    ("text", "rows"),
    [("ww \nw. \n", ["ww", "w."]), ("ww \r\nw.\r\n", ["ww", "w."]), ("w  \n w \n", ["w  ", " w "])],
)
def test_spaces_after_rows_are_tiles_only_in_a_map_that_has_others(tmp_path, text, rows):
    (tmp_path / "a.txt").write_text(text, newline="")
    [sheet] = read_example(tmp_path / "a.txt").sheets
    assert ["".join(tile for (tile,) in row) for row in sheet.stacks] == rows


def test_a_csv_file_comes_back_with_its_separator_and_its_words(make):
    words = {".": "floor", "w": "wall, stone", "A": "in"}
    with Path("a.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [["Crypt"], *([words.get(m, m) for m in row] for row in ROWS)]
        )
    [entry] = make("a.csv", count=1, **PLAY | {"walk": "floor", "start": "in"})
    marks, lines = (
        {word: mark for mark, word in words.items()},
        Path("out/map-001.csv").read_text().splitlines(),
    )
    rows = [
        "".join(marks.get(word, word) for word in row) for row in csv.reader(lines, delimiter=";")
    ]
    assert length_of(rows, PLAY["locks"]) == entry["length"]


@pytest.mark.parametrize("side", [1, 4])
def test_a_png_has_a_pixel_or_a_tile_for_each_cell(make, side):
    rng, marks = np.random.default_rng(2), sorted(set("".join(ROWS)))
    tiles = {mark: rng.integers(256, size=(side, side, 3), dtype=np.uint8) for mark in marks}
    Image.fromarray(np.vstack([np.hstack([tiles[m] for m in row]) for row in ROWS])).save("a.png")
    where = {m: f"r{r + 1}c{c + 1}" for r, row in enumerate(ROWS) for c, m in enumerate(row)}
    things = {"locks": {where["k"]: where["D"]}, "items": {where["c"]: 2}}
    make("a.png", count=1, tile=side, walk=where["."], start=where["A"], exit=where["E"], **things)
    pixels = np.array(Image.open("out/map-001.png").convert("RGB"))
    known = {tile.tobytes(): mark for mark, tile in tiles.items()}
    bands = (np.hsplit(band, len(ROWS[0])) for band in np.vsplit(pixels, len(ROWS)))
    rows = ["".join(known[tile.tobytes()] for tile in band) for band in bands]
    assert length_of(rows, PLAY["locks"]) and patterns_in(rows) <= patterns_in(ROWS)


def test_an_ldtk_project_gets_new_levels_with_its_own_definitions(make):
    pcg.export("zelda", "z", to="ldtk")
    made = make("z/zelda.ldtk", "deep/out", pattern=2, symmetry="turns", border="none", width=20)
    old, new = (json.loads(Path(p).read_text()) for p in ("z/zelda.ldtk", "deep/out/maps.ldtk"))
    assert new["defs"]["layers"] == old["defs"]["layers"] and len(new["levels"]) == 2
    assert Path("deep/out", new["defs"]["tilesets"][0]["relPath"]).exists()
    again = Request(examples=["deep/out/maps.ldtk:2"]).legend
    assert [[again.tile_names[t] for t in row] for row in again.parts[0].grid] == made[1]["rows"]
    if schema := os.environ.get("PCG_TEST_LDTK_SCHEMA"):
        pytest.importorskip("jsonschema").validate(new, json.loads(Path(schema).read_text()))


@pytest.mark.parametrize("to", ["tiled", "tiled-json"])
@pytest.mark.parametrize("game", ["zelda", "sokoban"])
def test_a_game_reads_its_own_level_from_tiled(cli, game, to):
    [path] = (p for p in pcg.export(game, "z", to=to, level=0) if p.suffix in (".tmx", ".tmj"))
    rules = built_in_games()[game]
    assert texts_of(rules, path)[1].split() == texts_of(rules, 0)[1].split()


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    pcg.export("zelda", folder, to=["tiled", "tiled-json", "ldtk"], level=0)
    (folder / "a.csv").write_text("\n".join(map(",".join, ROWS)))
    return sorted(p for p in folder.iterdir() if p.suffix in (".tmx", ".tmj", ".ldtk", ".csv"))


@settings(max_examples=150, suppress_health_check=[HealthCheck.too_slow])
@given(st.data())
def test_a_damaged_example_is_read_or_refused(samples, data):
    text = (path := data.draw(st.sampled_from(samples))).read_text()
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "0", "9999999", "-1", '"', "null", "x", "[]", "1e999"]))
    damaged = path.with_stem("damaged")
    damaged.write_text(text[:start] + patch + text[start + data.draw(st.integers(0, 3)) :])
    with suppress(pcg.InputError):
        example = read_example(damaged)
        assert example.sheets
