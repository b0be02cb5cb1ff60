"""The rules, the worked example, the nudges and the colours, as they are printed."""

import re

import oracle
import pytest
from pdfs import texts
from places import STORED

import pcg
from pcg._drawing.canvas import INK, PAPER, Placed, Shape, Text
from pcg._puzzles.forms.phrases import Phrases, phrases_in
from pcg.domains._pentominoes.colours import COLOURS, colours_from
from pcg.domains._pentominoes.puzzle_type import PentominoType

RELEASED = phrases_in(
    (STORED.parent / "release" / "be5d275" / "files" / "phrases.txt").read_text("utf-8")
)
BOOKS = {
    "easy": {"board": "5x7", "difficulty": "easy"},
    "hard": {"board": "5x7", "difficulty": "hard"},
    "ladder": {"board": "ladder-3"},
}


@pytest.fixture
def make(tmp_path):
    return lambda kind, **options: pcg.booklet(
        tmp_path / "b.pdf", count=1, seed=1, budget=600, **BOOKS[kind], **options
    )


def items_in(drawing, x=0, y=0):
    for item in drawing.items:
        if isinstance(item, Placed):
            yield from items_in(item.drawing, x + item.x, y + item.y)
        else:
            yield item, x, y


def red_cells(drawing, part):
    """The cells whose marks have a red stroke, which are rings, or a red fill: diamonds."""
    for item, x, y in items_in(drawing):
        if isinstance(item, Shape) and getattr(item, part) == "#c0262d":
            across, down = item.contours[0].start
            yield int(y + down), int(x + across)


@pytest.mark.parametrize("kind", BOOKS)
def test_the_front_pages_claim_only_what_is_true_of_the_book(make, kind):
    book = make(kind)
    cover, rules, example, *_ = texts(book.pdf)
    assert ("No guessing" in cover) == (kind != "ladder")
    assert ("pencil in" in rules) == ("dead end" in example) == (kind == "hard")
    assert (
        ("exactly one solution" in rules) == ("already on the board" in rules) == (kind != "ladder")
    )
    shown = re.search(r"The pieces in this book ([A-Z ]+) Getting", rules)[1]
    assert shown.split() == list(book.puzzles[0].pieces)
    assert not re.search(r"r\d+c\d|row \d", example) and "A ring shows" in example


@pytest.mark.parametrize("kind", BOOKS)
def test_the_examples_panels_run_in_order(make, kind):
    pentominoes = PentominoType()
    examined = [pentominoes._from_record(puzzle) for puzzle in make(kind).puzzles]
    _, *panels = pentominoes._front_matter(examined, 0, pentominoes._english).example
    labels = [tuple(map(int, panel.label.split("."))) for panel in panels]
    assert labels == sorted(set(labels)) and len(labels) > labels[-1][0]


@pytest.mark.parametrize("kind", BOOKS)
def test_a_released_phrase_file_leaves_no_english_and_no_note(make, tmp_path, kind):
    lines = (
        f"{name} = Слово {' '.join(re.findall('{.*?}', text))}" for name, text in RELEASED.items()
    )
    (tmp_path / "w.txt").write_text("\n".join(lines), "utf-8")
    book = make(kind, phrases=tmp_path / "w.txt", nudges=True)
    assert not book.notes and not re.findall("[a-z]", " ".join(texts(book.pdf)))


def test_a_nudges_marks_lie_on_the_pieces_that_it_names(book):
    pentominoes, stuck = PentominoType(), 0
    for puzzle in book.puzzles:
        text, picture, _ = pentominoes._examine(puzzle.id).nudge(pentominoes._english)
        assert not any(isinstance(item, Text) for item, *_ in items_in(picture))
        marks = [*red_cells(picture, "stroke"), *red_cells(picture, "fill")]
        assert [puzzle.solution[r][c] for r, c in marks] == re.findall(r"the ([A-Z])\b", text)
        assert marks and set(marks) <= oracle.cells(puzzle.grid, ".")
        stuck += "diamond" in text
    assert stuck


def test_a_trays_nudge_shows_one_piece_with_released_phrases_too():
    pentominoes = PentominoType()
    tray = pentominoes._examine("3x5", "FPU")
    for say in (pentominoes._english, Phrases(pentominoes._english.texts, RELEASED)):
        text, picture, _ = tray.nudge(say)
        fills = {getattr(item, "fill", None) for item, *_ in items_in(picture)}
        assert fills & set(COLOURS.values()) == {COLOURS[re.search(r"\b[FPU]\b", text)[0]]}
        assert "flip" in tray.short_rules(say) and not say.untranslated


@pytest.mark.parametrize(
    "text",
    [
        "F=red, I=#3366cc",
        "f: Red; i = #36C,",
        "R=rgb(255, 0, 0) O=rgb(51 102 204)",
        "F=#f00\nI=#3366CC\n",
    ],
)
def test_colours_read_the_same_however_they_are_typed(text):
    assert colours_from(text) == {**COLOURS, "F": "#ff0000", "I": "#3366cc"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("red, blue", "after its letter"),
        ("", "after its letter"),
        ("A=red", "'A' is no piece"),
        ("F=red, f=blue", "F piece is given two"),
        ("F=redd", "'redd', for the F piece, is not a colour"),
        ("F=", "not a colour"),
    ],
)
def test_a_bad_colour_gets_its_cause(text, message):
    with pytest.raises(pcg.InputError, match=message):
        colours_from(text)


def test_own_colours_are_used_everywhere_with_legible_letters():
    pentominoes = PentominoType()
    assert pentominoes._use_colours("F=navy, P=light yellow")
    tray = pentominoes._examine("3x5", "FPU")
    matter = pentominoes._front_matter([tray], 0, pentominoes._english)
    lettered = [tray.answer(), tray.cut_outs()[0].picture, matter.parts[0]]
    for picture in [*lettered, tray.parts()[0], matter.cover_art]:
        assert "#000080" in {getattr(item, "fill", None) for item, *_ in items_in(picture)}
    for picture in lettered:
        inks = {item.text: item.colour for item, *_ in items_in(picture) if isinstance(item, Text)}
        assert inks["F"] == PAPER and inks.get("P", INK) == INK
    assert PentominoType()._colours == COLOURS
