import io
import itertools
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from bitarray import bitarray
from bitarray.util import ba2int, int2ba
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import examples
from PIL import Image
from places import STORED
from samples import PUZZLE_ID

import pcg
from pcg._drawing.colours import rgba_of
from pcg._drawing.png import to_png
from pcg._drawing.svg import to_svg
from pcg._render.content_pictures import check_scale, picture_files
from pcg._search.adapters.domain import domain_from
from pcg._search.results.population import SCORES

RED, TEAL, CLEAR = [255, 0, 0, 255], [0, 128, 128, 255], [0, 0, 0, 0]
FLAG = [[CLEAR, RED, TEAL], [TEAL, TEAL, RED]]
ANY = bitarray("00000000")


def drawing(*pictures, **members):
    """A domain whose genome number n is drawn as the nth picture."""

    class Gallery:
        space = pcg.Space.of_bits(8)

        def evaluate(self, genome):
            return 1, ba2int(genome) / 255

        def draw(self, genome):
            return pictures[ba2int(genome) % len(pictures)]

    vars(plugin := Gallery()).update(members)
    return domain_from(plugin)


def files_of(domain, count, scale=None):
    names = [f"n{n}" for n in range(count)]
    genomes = [int2ba(n, 8) for n in range(count)]
    files = picture_files(domain, genomes, names, names, Path(), scale)
    return {path.name: data for path, data in files.items()}


def array_of(png):
    return np.array(Image.open(io.BytesIO(png)))


def cut_up(sheet, index):
    """The frames as an engine would take them from the sheet."""
    assert (index["meta"]["size"]["h"], index["meta"]["size"]["w"], 4) == sheet.shape
    boxes = {name: entry["frame"] for name, entry in index["frames"].items()}
    return {n: sheet[b["y"] : b["y"] + b["h"], b["x"] : b["x"] + b["w"]] for n, b in boxes.items()}


@pytest.mark.parametrize(
    ("picture", "colours"),
    [
        ([[0, 1, 2], [2, 2, 1]], [None, "Red", (0, 128, 128)]),
        (np.array([[0, -7, 99], [99, 99, -7]]), {-7: "#f00", 99: "teal"}),
        ([[2, 0, 1], [1, 1, 0]], np.array([RED, TEAL, CLEAR])),
        ([".r#", "##r"], {".": None, "r": "red", "#": "teal"}),
        ("\n r#\n##r\n", {" ": "transparent", "r": "red", "#": "teal"}),
        ([[None, "red", "teal"], ["#008080", (0, 128, 128), "rgb(255 0 0)"]], None),
        (np.array(FLAG, np.uint8), None),
        (Image.fromarray(np.array(FLAG, np.uint8)), None),
    ],
)
def test_each_way_to_name_colours_gives_them_in_sprites_and_smooth_pictures(picture, colours):
    domain = drawing(picture, colours=colours)
    assert np.array(domain.sprite(ANY)).tolist() == FLAG
    smooth = Image.open(io.BytesIO(to_png(domain.draw(ANY)))).convert("RGBA")
    assert {tuple(RED), tuple(TEAL)} <= {colour for _, colour in smooth.getcolors()}
    if not isinstance(picture, Image.Image):
        assert set(re.findall(rb'fill="#(\w+)"', to_svg(domain.draw(ANY)))) == {
            *(b"ff0000", b"008080", b"f1f3f8")
        }


@pytest.mark.parametrize("colours", [4, ["R", "G"], {"hearts": 13}, len])
def test_colours_that_mean_something_else_change_nothing(colours, caplog):
    plain, other = drawing([[0, 1, 2]]), drawing([[0, 1, 2]], colours=colours)
    assert to_svg(other.draw(ANY)) == to_svg(plain.draw(ANY)) and not caplog.text
    assert np.array(plain.sprite(ANY)).tolist() == [
        [CLEAR, [29, 42, 68, 255], [242, 118, 107, 255]]
    ]


def test_a_number_without_a_colour_is_reported_once(caplog):
    files_of(drawing([[0, 1, 2]], colours={1: "red"}), 3)
    assert caplog.text.count("no entry for") == caplog.text.count("no entry for 2") == 1


@pytest.mark.parametrize(
    ("colour", "rgba"),
    [
        ("rgba(1, 2, 3, 1)", (1, 2, 3, 255)),
        ("rgb(1 2 3 / 20%)", (1, 2, 3, 51)),
        ("hsla(120deg, 100%, 50%, .2)", (0, 255, 0, 51)),
        ("#01020304", (1, 2, 3, 4)),
        *((bad, None) for bad in ["rgba(1,2,3,9)", "rgba(1,2,3,inf)", (0.5, 0, 0), (256, 0, 0), 7]),
    ],
)
def test_colours_are_read_as_css_reads_them(colour, rgba):
    assert rgba_of(colour) == rgba


def test_any_text_is_a_colour_or_is_refused():
    rng, parts = random.Random(1), ["1", "300", "50%", ".5", "nan", "inf", "-1", "", "%", "é"]
    for _ in range(2000):
        arguments = rng.choice(", /").join(rng.choices(parts, k=rng.randrange(6)))
        rgba = rgba_of(f"{rng.choice(['rgb', 'hsla', '#'])}({arguments})")
        assert rgba is None or len(bytes(rgba)) == 4


@pytest.mark.parametrize(
    ("picture", "said"),
    [
        (None, "rows or a Pillow image"),
        ([1, 0], "rows or a Pillow image"),
        ([], "from 1 to 65,536 cells"),
        (itertools.repeat([]), "from 1 to 65,536 cells"),
        ([itertools.count()], "from 1 to 65,536 cells"),
        ([[1, 0], [1]], "2 cells in row 1 and 1 in row 2"),
        (["#?"], "the cell '?'"),
        ([[0.5]], "the cell 0.5"),
        ([[1]], "colours[1] is 'gren'"),
        (Image.new("1", (4097, 1)), "from 1 to 4,096"),
    ],
)
def test_a_bad_picture_gets_its_cause(picture, said):
    with pytest.raises(pcg.InputError, match=re.escape(said)):
        drawing(picture, colours={"#": "red", 1: "gren"}).sprite(ANY)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.tuples(*[st.integers(1, 9)] * 2), min_size=1, max_size=7), st.integers(1, 5))
def test_sprites_of_any_sizes_are_exact_alone_and_on_the_sheet(sizes, scale):
    arrays = [np.random.default_rng(1).integers(0, 256, (*size, 4), np.uint8) for size in sizes]
    files = files_of(drawing(*map(Image.fromarray, arrays)), len(sizes), scale)
    sheet = array_of(files["sprites.png"])
    frames = cut_up(sheet, json.loads(files["sprites.json"]))
    for (name, frame), array in zip(frames.items(), arrays, strict=True):
        expected = array.repeat(scale, 0).repeat(scale, 1).tolist()
        assert frame.tolist() == array_of(files[f"{name}.png"]).tolist() == expected
    assert sheet.sum() == sum(frame.sum() for frame in frames.values())


@pytest.mark.parametrize("shade", [0, 128, 255])
def test_the_contact_sheet_shows_dark_and_light_sprites(shade):
    files = files_of(drawing([[0, 1], [1, 0]], colours=[None, (shade,) * 3]), 1)
    sheet = Image.open(io.BytesIO(files["sheet.png"])).convert("L")
    assert sheet.getpixel((94, 66)) == shade and abs(sheet.getpixel((46, 66)) - shade) > 100
    assert array_of(files["n0.png"]).shape == (128, 128, 4)


def test_sizes_past_the_limits_are_refused_or_reported(caplog):
    wide = drawing(Image.new("RGBA", (4000, 1)))
    for scale, said in [(3, "--scale 2 or less"), (0, "from 1 to 256"), (1.5, "whole number")]:
        with pytest.raises(pcg.InputError, match=said):
            check_scale(wide, scale)
    crossed = drawing(Image.new("RGBA", (4096, 1)), Image.new("RGBA", (1, 4096)))
    assert list(files_of(crossed, 2)) == ["n0.png", "n1.png", "sheet.png"]
    assert "Only the single sprites" in caplog.text


def test_render_writes_the_best_of_a_run_as_a_sprite(tmp_path):
    scores = np.array([(1, 0.2, 1), (1, 0.9, 2)], SCORES)
    domain = drawing([[1]], np.array(FLAG, np.uint8))
    genomes = np.array([domain.space._pack(int2ba(n, 8)) for n in range(2)])
    population = pcg.Population(domain.space, genomes, scores)
    run = replace(pcg.load_run(STORED / "run-1.run"), population=population)
    files = pcg.render(run, tmp_path, domain=domain, scale=1)
    assert [file.name for file in files] == ["elite-001.png", "sprites.png", "sprites.json"]
    assert array_of(files[0].read_bytes()).tolist() == FLAG


def test_content_that_is_not_pixel_art_gets_smooth_pictures_and_no_scale(cli):
    puzzles = domain_from("pentominoes:board=5x5,hints=4,encoding=tiling")
    files = picture_files(puzzles, [bitarray(puzzles.space.bits)], ["a"], ["1"], Path())
    assert list(files) == [Path("a.png"), Path("sheet.png")]
    with pytest.raises(pcg.InputError, match="no sprites"):
        check_scale(puzzles, 2)
    assert "no sprite" in cli("render", PUZZLE_ID, "--scale", 2, "-o", "out").stderr


@pytest.mark.slow
def test_the_manuals_ships_are_written_and_no_other_file_is_replaced(cli, caplog):
    exec(examples("levels.md", "Sprites")[0], example := {})
    index = json.loads(Path("ships/sprites.json").read_text())
    frames = cut_up(array_of(Path("ships", index["meta"]["image"]).read_bytes()), index)
    assert len(frames) == 12 and index["format"] == 1
    assert frames["elite-012"].tolist() == np.array(Image.open("ships/elite-012.png")).tolist()
    best = example["Ships"]().draw(
        example["Ships"].space.decode(example["run"].population.best(1)[0].genome)
    )
    colours = {".": CLEAR, "#": [70, 130, 180, 255], "o": [255, 200, 61, 255]}
    assert frames["elite-001"][::4, ::4].tolist() == [[colours[c] for c in row] for row in best]

    example["run"].save("a.run")
    for _ in range(2):
        assert "index a.json" in cli("render", "a.run", "--scale", 1, "-o", "a.png").stdout
    assert "plain bits" in caplog.text
    Path("b.json").write_text("[1]")
    assert "would replace b.json" in cli("render", "a.run", "--scale", 1, "-o", "b.png").stderr
    assert "PNG" in cli("render", "a.run", "--scale", 1, "-o", "b.svg").stderr
    assert Path("b.json").read_text() == "[1]" and not Path("b.png").exists()
