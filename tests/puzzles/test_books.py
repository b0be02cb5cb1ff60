"""Books and pictures of pencil puzzles, and the types as domains."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import pcg
from pcg._base import registry

pytestmark = pytest.mark.usefixtures("cli")

TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]
HEART = """\
.........
.xx...xx.
x..x.x..x
x...x...x
x...x...x
.x.....x.
..x.x.x..
...x.x...
...xxx..."""


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def test_a_mixed_book_is_listed_laid_out_again_drawn_and_excluded(cli):
    types = "--type", "sudoku:size=6", "--type", "pentominoes", "--type", "akari:size=7"
    assert (
        cli("booklet", *types, "--count", 7, "--nudges", "--seed", 1, "-o", "a.pdf").exit_code == 0
    )
    entries = json.loads(Path("a.json").read_text())["puzzles"]
    assert [e.get("type") for e in entries] == ["sudoku"] * 3 + [None] * 2 + ["akari"] * 2
    assert [e["number"] for e in entries] == [1, 2, 3, 4, 5, 6, 7]
    assert list(entries[0]) == [
        "number",
        "id",
        "type",
        "clues",
        "solution",
        "difficulty",
        "rating",
        "techniques",
    ]
    text = text_of("a.pdf")
    assert all(
        words in text for words in ("Mixed Puzzles", "How to play: Akari", "Puzzles 6\u20137")
    )
    assert cli("layout", "a.json", "-o", "b.pdf").exit_code == 0 and text_of("b.pdf") == text
    assert len(pcg.render("a.json", "pictures", format="svg", solved=True)) == 7
    again = pcg.booklet("c.pdf", type="sudoku:size=6", count=3, seed=1, exclude="a.json")
    assert not {puzzle.id for puzzle in again.puzzles} & {entry["id"] for entry in entries}


@pytest.mark.slow
@pytest.mark.parametrize(
    "design",
    [
        {"large_print": True, "nudges": True},
        {"kdp": True, "paper": "6x9", "answers": "separate"},
        {"paper": "a5", "saddle_stitch": "short", "colour": False, "cut_outs": True},
    ],
    ids=str,
)
def test_every_type_takes_the_printing_options(design):
    smaller = {"nonogram": "nonogram:size=10", "samurai": "samurai:size=8"}
    kinds = TYPES[::2] if "large_print" in design else TYPES["kdp" in design :: 4]
    types = [smaller.get(kind, kind) for kind in kinds]
    book = pcg.booklet(type=types, count=len(types), difficulty="easy", seed=1, **design)
    assert [puzzle.type for puzzle in book.puzzles] == kinds
    assert text_of(book.pdf).count("A worked example") >= len(types)
    assert any("nothing to cut out" in note for note in book.notes) == ("cut_outs" in design)


@pytest.mark.slow
def test_every_phrase_can_be_replaced_and_old_files_still_serve(cli):
    cli("phrases", "-o", "all.txt")
    text = Path("all.txt").read_text("utf-8")
    Path("all.txt").write_text(text.replace("only one cell can take", "nur Platz für"), "utf-8")
    book = pcg.booklet(type="sudoku", count=1, phrases="all.txt", seed=1)
    assert "nur Platz für" in text_of(book.pdf) and not book.notes
    Path("old.txt").write_text("easy = Leicht\ntitle = Pentominos")
    book = pcg.booklet(type="sudoku", count=1, phrases="old.txt", seed=1)
    assert "Leicht" in text_of(book.pdf) and "left in English" in book.notes[0]


@pytest.mark.slow
def test_givens_draw_the_pattern_or_are_few():
    Path("heart.txt").write_text(HEART)
    for puzzle in pcg.booklet(type="sudoku:pattern=heart.txt", count=4, seed=1).puzzles:
        rows = ("".join(".x"[bool(v)] for v in row) for row in puzzle.clues["givens"])
        assert "\n".join(rows) == HEART
    [few] = pcg.booklet(type="sudoku:givens=20", count=1, difficulty="medium", seed=1).puzzles
    assert sum(bool(v) for row in few.clues["givens"] for v in row) == 20


@pytest.mark.slow
def test_a_picture_is_changed_only_as_far_as_it_must_be():
    """Two cells on a diagonal could swap, and one change settles that."""
    cells = np.zeros((8, 8), np.uint8)
    cells[:5, :5], cells[6, 6], cells[7, 7] = 1, 1, 1
    Image.fromarray(255 - 255 * cells).resize((96, 96), Image.Resampling.NEAREST).save("a.png")
    book = pcg.booklet(type="nonogram:picture=a.png", count=1, seed=1)
    assert (np.array(book.puzzles[0].solution) != cells).sum() == 1 and "changed r" in book.notes[0]


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        (("sudoku:size=7",), 2, "one of 4, 6, 9, 12, 16"),
        (("sudoku:givens=17",), 2, "at least 19"),
        (("binary:size=4x8",), 2, "Only 6 lines of 4 cells differ"),
        (("sudoku", "--count", 6, "--count", 2), 2, "--count was given 2 times"),
        (("sudoku", "--hints", 3), 2, "are for pentominoes"),
        (("sodoku",), 2, "Did you mean 'sudoku'"),
        (("sudoku", "--budget", 5), 1, "Raise --budget"),
        pytest.param(
            ("binary:size=4", "--count", 3000, "--jobs", 1),
            1,
            "larger size",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_what_cannot_be_had_is_explained(cli, flags, code, said):
    result = cli("booklet", "--type", *flags)
    assert result.exit_code == code and said in result.stderr and not Path("booklet.pdf").exists()


@pytest.mark.slow
def test_workers_make_the_same_book(monkeypatch):
    monkeypatch.setattr("pcg._puzzles.books.pencil_batch._WORTH_WORKERS", 0)
    books = [pcg.booklet(type="sudoku", count=17, seed=1, jobs=jobs).puzzles for jobs in (1, 2)]
    assert books[0] == books[1]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sudoku", "slitherlink", "star-battle", "tents", "nonogram"])
def test_a_type_of_each_encoding_is_a_domain(kind):
    found = pcg.generate(f"{kind}:size=6", "out", count=2, budget=4000, seed=1)
    solved = pcg.solve("out/results.json")
    assert [one.solutions for one in solved] == [1, 1] and solved[0].solution != solved[1].solution
    assert found.results[0].quality > 0.5 and Path("out/sheet.png").exists()


class Plain(pcg.PuzzleType):
    fields, phrases, cuts = {"givens": "grid"}, "title = Plain\nrule = Be.", {8: (1, 2, 3, 4)}

    def model(self, clues):
        return pcg.Model([(0, 0)], [0])

    def encoding(self, rng):
        return pcg.Hiding({"givens": [[0]]}, {"givens": 1})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"cuts": (1, 2, 3, 4)}, "four rising numbers by size"),
        ({"fields": {"givens": "by row"}}, "needs a method `shape`"),
        ({"fields": {"givens": "gird"}}, "Did you mean 'grid'"),
        ({"phrases": "rule = Be."}, "title = "),
        ({"model": lambda self, clues: None}, "must return a pcg.Model"),
        ({"model": lambda self, clues: 1 / 0}, "model of plain failed with ZeroDivisionError"),
        ({"encoding": lambda self, rng: {"givens": []}}, "must return a pcg.Encoding"),
        ({"encoding": lambda self, rng: pcg.Hiding({"givens": []}, {"given": 1})}, "'givens'"),
    ],
)
def test_a_mistake_in_a_type_is_named(change, said):
    with pytest.raises(pcg.InputError, match=said):
        pcg.booklet(type=type("Plain", (Plain,), change), count=1)
