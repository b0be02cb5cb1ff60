import json
import re
from collections import Counter
from xml.etree import ElementTree

import oracle
import pytest
from pictures import grid_shown
from PIL import Image
from places import STORED
from samples import PUZZLE, PUZZLE_ID

import pcg
from pcg._drawing.canvas import Drawing, Text
from pcg._drawing.shapes import outline
from pcg._drawing.svg import to_svg


def svg_texts(data):
    return [node.text or "" for node in ElementTree.fromstring(data).findall(".//{*}text")]


def test_an_id_alone_rebuilds_the_picture(tmp_path):
    [plain] = pcg.render(PUZZLE_ID, tmp_path / "a.png")
    [solved] = pcg.render(PUZZLE_ID, tmp_path, solved=True)
    assert grid_shown(Image.open(plain), 6, 10) == [PUZZLE]
    assert grid_shown(Image.open(solved), 6, 10) == [pcg.solve(PUZZLE).solution]
    assert solved.name == f"{PUZZLE_ID}-solved.png"


def test_a_folder_gets_a_picture_each(book, tmp_path):
    files = pcg.render(book.manifest, tmp_path / "new" / "v1.2", format="SVG")
    assert [file.name for file in files] == [f"puzzle-{n:03}.svg" for n in range(1, 21)]
    for file, puzzle in zip(files, book.puzzles, strict=True):
        assert set(svg_texts(file.read_bytes())) == set(puzzle.pieces)


SMALL_ID = "P1-5X5-NBR804VB"


def letters(file):
    return sorted(text for text in svg_texts(file.read_bytes()) if text in set(oracle.ALL))


@pytest.mark.parametrize("output", ["one.svg", "folder"])
def test_a_picture_shows_each_piece_on_the_board_or_under_it(tmp_path, output):
    pieces = sorted(set("".join(pcg.solve(SMALL_ID).solution)))
    manifest = tmp_path / "m.json"
    manifest.write_text(json.dumps({"format": 1, "puzzles": [{"id": SMALL_ID}] * 2}))

    def drawn(source, **options):
        return pcg.render(source, tmp_path / output, format="svg", **options)

    assert list(map(letters, drawn(SMALL_ID))) == [pieces]
    assert sorted(p for file in drawn(manifest) for p in letters(file)) == sorted(pieces * 2)
    for file in drawn(SMALL_ID, steps=True):
        assert len(set(Counter(letters(file)).values())) == 1
        assert sorted(set(letters(file))) == pieces


def test_an_elite_shows_its_pieces_and_no_puzzle_twice(tmp_path):
    run = pcg.search("pentominoes:board=5x5,hints=4,encoding=tiling", budget=300, seed=1)
    files = pcg.render(run, tmp_path, format="svg")
    assert 0 < len(files) <= 12 and {len(set(letters(file))) for file in files} == {5}
    assert pcg.solve(run._live_domain.text(run.population[0].genome)).id


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (f"render {SMALL_ID} --count 3 -o a.svg", "no effect on one puzzle"),
        ("render m.json --count 3 -o a.svg", "m.json has only 1 to draw"),
        ("render 3x20 --solved -o a.svg", "8 solutions, and one of them is drawn"),
        ("render 3x20 --steps -o a.svg", "the steps stop short"),
        (f"solve {SMALL_ID} --hint --no-steps", "--no-steps has no effect"),
    ],
)
def test_a_request_that_is_not_met_is_reported(cli, tmp_path, caplog, words, said):
    (tmp_path / "m.json").write_text(json.dumps({"format": 1, "puzzles": [{"id": SMALL_ID}]}))
    assert cli(*words.split()).exit_code == 0 and said in caplog.text


def test_an_edited_grid_is_refused_and_not_drawn_as_it_was(cli, tmp_path):
    entry = {"id": SMALL_ID, "grid": ["....."] * 5}
    (tmp_path / "m.json").write_text(json.dumps({"format": 1, "puzzles": [entry]}))
    assert "is not that of its id" in cli("render", "m.json", "-o", "a.svg").stderr


def test_json_leaves_the_steps_out_when_asked(cli):
    assert json.loads(cli("solve", SMALL_ID, "--no-steps", "--json").stdout)["steps"] == []


def test_a_file_gets_a_contact_sheet(book, tmp_path):
    [sheet] = pcg.render(book.manifest, tmp_path / "sheet.png")
    assert grid_shown(Image.open(sheet), 6, 10) == [puzzle.grid for puzzle in book.puzzles]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_format_1_manifest_opens_whole(tmp_path, encoding):
    text = (STORED / "manifest-1.json").read_text()
    (tmp_path / "Old.JSON").write_text(text, encoding=encoding)
    files = pcg.render(tmp_path / "Old.JSON", tmp_path / "out", solved=True)
    shown = [grid for file in files for grid in grid_shown(Image.open(file), 6, 10)]
    assert shown == [puzzle["solution"] for puzzle in json.loads(text)["puzzles"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n"puzzles": [}', "line 2, is not valid JSON"),
        ("[" * 100_000, "not a booklet's manifest"),
        ("9" * 5000, "not a booklet's manifest"),
        ('{"format": 2, "puzzles": {}}', "Upgrade"),
        ('{"format": 1, "puzzles": []}', "no puzzles"),
        ('{"format": 1, "puzzles": [{"number": "../x", "id": "6x10"}]}', "entry 1"),
        (
            '{"format": 1, "puzzles": [{"number": 1, "id": "P1-6X10-0000"}]}',
            "not a valid puzzle id",
        ),
        ('{"format": 1, "puzzles": [{"number": 1, "id": "grid.txt"}]}', "not a valid puzzle id"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_manifest_gets_its_cause_and_nothing_is_written(tmp_path, text, message):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(pcg.InputError, match=message):
        pcg.render(tmp_path / "m.json", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_steps_are_drawn_one_a_file_or_all_on_a_sheet(book, tmp_path):
    puzzle = book.puzzles[-1]
    steps = pcg.solve(puzzle.id).steps
    start, *files = pcg.render(puzzle.id, tmp_path, steps=True, format="svg")
    [sheet] = pcg.render(puzzle.id, tmp_path / "all.svg", steps=True)
    assert letters(start) == list(puzzle.pieces)
    for file, step in zip(files, steps, strict=True):
        for drawn in (file, sheet):
            words = " ".join(svg_texts(drawn.read_bytes()))
            assert not re.search(r"r\d+c\d", words)
        words = " ".join(svg_texts(file.read_bytes()))
        assert words.count("no good way") == sum(way["why"] == "chain" for way in step.struck)
        assert ("Only the" in words) == (step.rule == "only-piece")
        assert words.count("Of the ") == bool(step.struck)


def test_a_manifests_steps_go_on_a_sheet_a_puzzle(book, tmp_path):
    files = pcg.render(book.manifest, tmp_path, steps=True, count=2)
    assert [file.name for file in files] == ["puzzle-001-steps.png", "puzzle-002-steps.png"]
    with pytest.raises(pcg.InputError, match="one puzzle"):
        pcg.render(book.manifest, tmp_path / "all.png", steps=True)


def test_text_stays_text_in_svg():
    words = '</text><script>alert("&")</script>'
    assert svg_texts(to_svg(Drawing(9, 9, [Text(0, 5, words, 1)]))) == [words]


def test_outlines_keep_holes_and_keep_touching_corners_apart():
    ring = tuple((r, c) for r in range(3) for c in range(3) if (r, c) != (1, 1))
    assert len(outline(ring)) == len(outline(((0, 0), (1, 1)))) == 2
    [square] = outline(((0, 0),), inset=0.25)
    corners = {segment[-1] for segment in square.segments}
    assert corners == {(x, y) for x in (0.25, 0.75) for y in (0.25, 0.75)}
