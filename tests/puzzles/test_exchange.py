"""Other programs' formats: there and back, against the programs themselves, and damaged."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lzstring import LZString
from places import SUPPORT

import pcg
from pcg._base import registry
from pcg._puzzles.exchange.formats import FORMATS
from pcg._puzzles.making.drafts import last_draft_of
from pcg._puzzles.reading.sources import meant_by
from pcg._puzzles.reading.type_registry import TypeRegistry

pytestmark = pytest.mark.usefixtures("cli")

BOTH = "sudoku skyscrapers akari nonogram slitherlink hashi masyu hitori tents shikaku fillomino"
VARIANTS = "diagonal+thermo", "windoku+arrow", "anti-knight+kropki", "anti-king+sandwich"
HOLDS = {
    "puzzlink": f"{BOTH} kakuro star-battle heyawake nurikabe norinori suguru".split(),
    "tatham": f"{BOTH} sudoku:rules=diagonal jigsaw killer calcudoku futoshiki binary".split(),
    "sudokupad": [
        *("sudoku:size=6", "jigsaw", "killer", "sudoku:rules=whispers+renban+cages"),
        *(f"sudoku:rules={rules}" for rules in VARIANTS),
    ],
    "fpuzzles": ["killer"],
    "ipuz": [
        "sudoku",
        "sudoku:rules=diagonal",
        "sudoku:rules=windoku",
        "jigsaw",
        "killer",
        "calcudoku",
    ],
    "non": ["nonogram"],
    "sdm": ["sudoku"],
    "sdk": ["sudoku"],
    "json": ["hidoku", "sudoku:rules=thermo"],
}
PAIRS = [(name, spec) for name, specs in HOLDS.items() for spec in specs]
GAMES = {
    "solo": {"3x3": "sudoku", "2x3": "sudoku", "3x3x": "sudoku", "7j": "jigsaw", "3x3k": "killer"},
    "keen": {"6": "calcudoku", "9": "calcudoku"},
    "unequal": {"5": "futoshiki"},
    "towers": {"5de": "skyscrapers", "6dh": "skyscrapers"},
    "unruly": {"8x10u": "binary"},
    "lightup": {"7x10": "akari"},
    "loopy": {"7x10t0": "slitherlink"},
    "pattern": {"10x15": "nonogram"},
    "bridges": {"7x10m2": "hashi"},
    "pearl": {"6x8": "masyu"},
    "singles": {"8x8": "hitori", "12x12": "hitori"},
    "tents": {"8x10": "tents"},
    "rect": {"7x13": "shikaku"},
    "filling": {"7x9": "fillomino"},
}


@cache
def sample(spec, seed=0):
    """Any clues of a type, whatever their number of solutions."""
    kind, rng = registry.build("puzzle", spec), Random(seed)
    encoding = last_draft_of(kind, rng).encoding
    clues = encoding.clues([rng.randrange(size) for size in encoding.sizes])
    return {"type": kind.name, "clues": kind._examine(clues).clues}


def read(source, type=None):
    meant = meant_by(source, TypeRegistry(type))
    return meant.kind.name, meant.kind._examine(meant.source).clues


def in_any_order(clues):
    return {f: sorted(own) if f == "less" else own for f, own in clues.items()}


def exported(puzzle, name):
    [path] = pcg.export(puzzle, f"puzzle{FORMATS[name].suffix}", to=name)
    return path


@pytest.mark.parametrize(("name", "spec"), PAIRS)
@pytest.mark.slow_unless("akari|killer|sdk|sdm|-non|non-")
def test_what_is_written_is_read_back(name, spec):
    for puzzle in (sample(spec, seed) for seed in range(3)):
        kind, clues = read(exported(puzzle, name), puzzle["type"] if name == "tatham" else None)
        assert (kind, in_any_order(clues)) == (puzzle["type"], in_any_order(puzzle["clues"]))


@pytest.mark.parametrize("name", ["json", "non", "ipuz", "sdk", "fpuzzles", "sudokupad"])
def test_a_title_and_an_author_travel_with_a_puzzle(name):
    words = {"title": 'Grüße & "more"', "author": "A. Setter"}
    solved = pcg.solve(exported(sample("nonogram" if name == "non" else "sudoku") | words, name))
    assert {"title": solved.title, "author": solved.author} == words


@pytest.mark.parametrize(
    ("spec", "name", "words"),
    [
        ("sudoku:rules=thermo", "puzzlink", "cannot hold the thermos"),
        ("sudoku:rules=thermo", "tatham", "cannot hold the thermos"),
        ("sudoku:rules=thermo", "ipuz", "cannot hold the thermos"),
        ("sudoku:rules=diagonal", "sdm", "cannot hold the diagonal"),
        ("sudoku:size=6", "sdm", "only Sudokus of size 9"),
        ("killer", "puzzlink", "has no killer"),
        ("akari", "sudokupad", "has no akari"),
    ],
)
def test_what_a_format_cannot_hold_is_named_and_nothing_is_written(spec, name, words):
    with pytest.raises(pcg.InputError, match=f"puzzle 2: .*{words}"):
        pcg.export([sample("sudoku"), sample(spec)], to=name)
    assert not [*Path().iterdir()]


def packed(document):
    return f"https://sudokupad.app/fpuzzles{LZString.compressToBase64(json.dumps(document))}"


EMPTY = {"size": 4, "grid": [[{}] * 4] * 4}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("https://puzz.link/p?yajilin/4/4/p", "'yajilin'"),
        ("https://puzz.link/p?nurikabe/4/4/.u", "knows no such clue"),
        ("https://puzz.link/p?akari/4/4/g1", "ends too soon"),
        ("https://puzz.link/p?akari/400/4/g1", "from 1 to 40"),
        ("https://sudokupad.app/abc123", "short link"),
        ("https://sudokupad.app/fpuzzles" + "N" * 13_000, "the limit"),
        (packed(EMPTY | {"palindrome": [{"lines": [["R1C1", "R2C2"]]}]}), "'palindrome'"),
        (packed(EMPTY | {"diagonal+": True}), "'diagonal\\+'"),
        (EMPTY | {"negative": ["ratio"]}, "'negative'"),
        ({"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}, "crossword"),
        ("7x7t3:a3b", "no whole id"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unknown_rule_or_a_broken_address_is_refused_by_name(source, words):
    with pytest.raises(pcg.InputError, match=words):
        pcg.solve(source)


def test_a_list_mixes_addresses_and_gives_a_table(cli):
    lines = [exported(sample(s), n).read_text() for s, n in [("akari", "puzzlink")] * 2]
    lines.append(exported(sample("killer"), "tatham").read_text())
    Path("in.txt").write_text("Sent in this week\n" + "".join(f"- {line}" for line in lines))
    assert "It repeats puzzle 1." in cli("solve", "in.txt", "--csv", "t.csv").stdout
    rows = [line.split(",") for line in Path("t.csv").read_text().splitlines()]
    assert [(row[1], row[rows[0].index("duplicate_of")]) for row in rows[1:]] == [
        ("akari", ""),
        ("akari", "1"),
        ("killer", ""),
    ]
    assert pcg.solve("in.txt:3").type == "killer"
    assert "Choose from 1 to 3" in cli("solve", "in.txt:4").stderr


@pytest.mark.parametrize(("name", "spec"), PAIRS)
@pytest.mark.slow_unless("puzzlink-akari|tatham-killer|non-")
@settings(max_examples=15)
@given(st.floats(0, 1), st.text('0159agz-+./,:_"[]{}\n', max_size=3), st.integers(0, 6))
def test_damage_gives_a_puzzle_or_a_clear_error(name, spec, where, new, cut):
    text = exported(sample(spec), name).read_text()
    at = int(where * len(text))
    with suppress(pcg.InputError):
        meant = meant_by(text[:at] + new + text[at + cut :], TypeRegistry(sample(spec)["type"]))
        for one in meant if isinstance(meant, list) else [meant]:
            assert one.kind._examine(one.source).id


@pytest.mark.slow
def test_pzpr_opens_our_addresses_and_takes_our_answers(shared):
    probe = shutil.which("node") and subprocess.run(["node", "-e", "require('pzpr')"], check=False)
    if not probe or probe.returncode:
        pytest.skip("It needs Node.js, with the package pzpr on NODE_PATH.")
    rows = []
    for kind in HOLDS["puzzlink"]:
        for line in (shared / "pencil" / "published" / f"{kind}.jsonl").read_text().splitlines():
            puzzle = json.loads(line)
            if address := registry.build("puzzle", kind).address(puzzle["clues"]):
                rows.append([address, kind, puzzle["solution"]])
    command = ["node", SUPPORT / "pzpr_answers.js"]
    done = subprocess.run(command, input=json.dumps(rows).encode(), capture_output=True, check=True)
    verdicts = json.loads(done.stdout)  # null for a type that this version lacks
    assert [row[0] for row, verdict in zip(rows, verdicts, strict=True) if verdict is False] == []
    assert len({row[1] for row, verdict in zip(rows, verdicts, strict=True) if verdict}) >= 13


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_tathams_fresh_ids_are_read_and_written_as_he_writes_them(game):
    if not (program := shutil.which(f"sgt-{game}", path=f"{os.environ['PATH']}:/usr/games")):
        pytest.skip("It needs Debian's sgt-puzzles.")
    for parameters, kind in GAMES[game].items():
        for seed in range(2):
            command = [program, "--generate", "1", f"{parameters}#{seed}"]
            text = subprocess.check_output(command, text=True).strip()
            solved = pcg.solve(text, type=kind if game in ("rect", "filling") else None)
            assert (solved.type, solved.solutions) == (kind, 1), text
            ours = exported(solved.id, "tatham").read_text().strip()
            command = [program, "--generate", "1", ours]  # which checks it, and says it again
            assert subprocess.check_output(command, text=True).strip() == ours
            assert pcg.solve(ours, type=kind).id == solved.id


@pytest.mark.slow
@pytest.mark.parametrize("spec", HOLDS["ipuz"])
def test_the_ipuz_package_takes_our_files(spec):
    document = pytest.importorskip("ipuz").read(exported(sample(spec), "ipuz").read_text())
    assert len(document["puzzle"]) == len(sample(spec)["clues"]["givens"])
