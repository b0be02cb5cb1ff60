"""Reads the PDFs back, as a printer and as a reader would."""

import json
import re
from functools import cache

import numpy as np
import pytest
from pdfs import boards_on, glyph_boxes, ink_margins, marks_by_page, open_pdf, texts
from pictures import grid_shown
from PIL import Image
from pypdf import PdfReader

import pcg
from pcg._booklets.printing import kdp

SIZES = {
    "a4": (595.3, 841.9),
    "letter": (612, 792),
    "a5": (419.5, 595.3),
    "6x9": (432, 648),
    "half-letter": (396, 612),
}
WORDY = "The Wonderfully Wordy, Unabridged Collection of Weekend Pentomino Challenges " + "W " * 20

PRESETS = {
    **{f"{paper} {n}": {"paper": paper, "per_page": n} for paper in SIZES for n in (1, 2, 4, 6)},
    "wordy": {"paper": "a5", "title": WORDY, "subtitle": WORDY, "author": WORDY, "nudges": True},
    "kdp": {"kdp": True, "nudges": True, "cut_outs": True},
    "kdp 6x9": {"kdp": True, "paper": "6x9", "per_page": 6},
    "kdp colour": {"kdp": True, "colour": True},
    "large": {"large_print": True, "nudges": True, "cut_outs": True},
    "large a5": {"large_print": True, "paper": "a5", "colour": False},
    "inch": {"cell_size": "1in", "paper": "letter", "cut_outs": True},
    "inch a4": {"cell_size": "25.4 mm"},
    "shapes": {"board": "3x20,20x3,cross,triangle,5x13-plus,8x8-corners", "colour": False},
    "sideways": {"board": "3x20", "large_print": True},
    "children": {"board": ["5x5", "5x6", "5x9"], "cut_outs": True, "paper": "6x9"},
}


@pytest.fixture(scope="module")
def preset(tmp_path_factory):
    @cache
    def made(name):
        pdf = tmp_path_factory.mktemp("preset") / "b.pdf"
        book = pcg.booklet(pdf, count=7, seed=1, budget=3000, **PRESETS[name])
        return book, marks_by_page(book.pdf)

    return made


@pytest.fixture
def again(book, tmp_path):
    return lambda **design: pcg.layout(book.manifest, tmp_path / "again.pdf", **design)


def pages_headed(book, pages, heading):
    return [
        page for page, text in zip(pages, texts(book.pdf), strict=True) if re.search(heading, text)
    ]


def test_the_parts_come_in_order(again):
    book = again(nudges=True, cut_outs=True, per_page=6, subtitle="Volume 2", author="A Class")
    cover, rules, example, *rest = texts(book.pdf)
    assert len(rest) + 3 == book.pages
    assert re.match("Pentomino Puzzles Volume 2 20 puzzles • Easy to Expert A Class", cover)
    assert "How to play" in rules and "A worked example" in example and "dead pocket" in example
    assert re.findall(r"P1-6X10-\w+", " ".join(rest)) == [puzzle.id for puzzle in book.puzzles]
    heads = [re.search(r"(Puzzles|Answers) \d+.\d+|Nudges|Pieces|For w|$", p)[0] for p in rest]
    assert [head.replace("\u2013", "-") for head in heads] == [
        *("Puzzles 1-6", "Puzzles 7-12", "Puzzles 13-18", "Puzzles 19-20"),
        *("Nudges", "Answers 1-20", "For w", "Pieces", ""),
    ]


@pytest.mark.slow
def test_the_rendered_colours_show_each_manifest_entry(book):
    pages = [page.render(scale=3).to_pil() for page in list(open_pdf(book.pdf))[3:7]]
    printed = [grid for page in pages for grid in grid_shown(page, 6, 10)]
    assert printed == [puzzle.grid for puzzle in book.puzzles]


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow_unless("^(a4 4|a5 1|kdp|large|inch|sideways|children|wordy)$")
class TestEveryPreset:
    def test_each_printed_grid_equals_its_manifest_entry(self, preset, name):
        book, pages = preset(name)
        entries = json.loads(book.manifest.read_text("utf-8"))["puzzles"]
        puzzles = [boards_on(page) for page in pages_headed(book, pages, "P1-")]
        assert [grid for page in puzzles for grid, _ in page] == [e["grid"] for e in entries]
        assert len(puzzles[0]) == PRESETS[name].get("per_page", len(puzzles[0]))
        printed = [grid for page in pages[3:] for grid, _ in boards_on(page)]
        answers = [grid for grid in printed if "." not in "".join(grid)]
        assert answers[-len(entries) :] == [entry["solution"] for entry in entries]

    def test_it_is_all_vector_with_every_font_embedded(self, preset, name):
        book, _ = preset(name)
        reader = PdfReader(book.pdf)
        for page in reader.pages:
            assert all(
                "/FontFile2" in f["/FontDescriptor"] for f in page["/Resources"]["/Font"].values()
            )
        assert not re.search(rb"Helvetica|/Subtype /Image|/Annots", book.pdf.read_bytes())
        assert not reader.outline

    def test_pages_have_their_size_and_mirrored_margins(self, preset, name):
        book, pages = preset(name)
        paper = json.loads(book.manifest.read_text("utf-8"))["paper"]
        for number, (page, marks) in enumerate(zip(open_pdf(book.pdf), pages, strict=True), 1):
            assert page.get_size() == pytest.approx(SIZES[paper], abs=0.1)
            if marks:
                points = np.vstack([mark.points for mark in marks])
                assert (points > 18).all() and (points < np.subtract(SIZES[paper], 18)).all()
                left, right, *ends = ink_margins(page)
                inner, outer = (left, right) if number % 2 else (right, left)
                assert inner >= 40 and min(outer, *ends) >= 23
                assert number == 1 or marks[-1].text == str(number)

    def test_no_text_is_too_small_and_no_line_too_thin(self, preset, name):
        least = 18 if PRESETS[name].get("large_print") else 7
        for mark in (mark for page in preset(name)[1] for mark in page):
            assert mark.text is None or mark.width * mark.scale >= least
            assert mark.stroke is None or mark.width * mark.scale >= 0.75

    def test_no_letters_overlap(self, preset, name):
        for page in open_pdf(preset(name)[0].pdf):
            boxes = glyph_boxes(page)
            low = np.maximum(boxes[:, None, :2], boxes[None, :, :2])
            shared = (np.minimum(boxes[:, None, 2:], boxes[None, :, 2:]) - low).clip(0).prod(axis=2)
            assert not np.triu(shared > 0.25 * shared.diagonal(), 1).any()


@pytest.mark.parametrize("name", ["kdp", "kdp 6x9", "kdp colour"])
def test_kdp_gets_enough_pages_and_no_fill_too_pale(preset, name):
    book, pages = preset(name)
    assert book.pages == len(pages) == 24
    assert "---" not in "".join("x" if page else "-" for page in pages)
    fills = {mark.fill for page in pages for mark in page if mark.fill}
    assert all(min(fill) == 1 or min(fill) <= 0.9 for fill in fills)


@pytest.mark.parametrize("name", ["kdp", "large a5", "shapes"])
def test_black_and_white_has_no_colour(preset, name):
    marks = [mark for page in preset(name)[1] for mark in page]
    assert {len(ink) for mark in marks for ink in (mark.fill, mark.stroke) if ink} == {1}


@pytest.mark.parametrize(("count", "inches"), [(290, 0.625), (660, 0.875)])
@pytest.mark.slow_unless("290")
def test_a_thick_kdp_book_gets_a_wider_gutter(book, tmp_path, count, inches):
    entries = [{"id": puzzle.id} for puzzle in book.puzzles] * 33
    (tmp_path / "m.json").write_text(json.dumps({"format": 1, "puzzles": entries[:count]}))
    thick = pcg.layout(tmp_path / "m.json", kdp=True, paper="6x9", per_page=1)
    assert thick.pages > {0.625: 300, 0.875: 700}[inches] and thick.pages % 2 == 0
    document = open_pdf(thick.pdf)
    assert min(ink_margins(document[4])[0], ink_margins(document[5])[1]) >= 72 * inches


def test_a_book_too_thick_for_kdp_is_refused(again, monkeypatch):
    monkeypatch.setattr(kdp, "page_range", lambda *_: range(24, 25))
    with pytest.raises(pcg.InputError, match="KDP takes at most 24"):
        again(kdp=True, paper="6x9", per_page=1)


@pytest.mark.parametrize("name", ["inch", "kdp", "large", "children"])
def test_cut_outs_have_the_boards_exact_scale_and_nothing_behind_them(preset, name):
    book, pages = preset(name)
    [cell] = {cell for page in pages_headed(book, pages, "P1-") for _, cell in boards_on(page)}
    assert name != "inch" or cell == 72
    areas = []
    for page in pages_headed(book, pages, "Pieces to cut out"):
        number = int(page[-1].text)
        assert number % 2 == 1 and not pages[number]
        for x, y in (mark.points.T for mark in page if mark.fill and mark.text is None):
            areas.append(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)
    used = set("".join(puzzle.pieces for puzzle in book.puzzles))
    assert areas == pytest.approx([5 * cell**2] * len(used), rel=1e-4)


def test_a_small_puzzle_shows_the_pieces_that_it_takes(preset):
    book, pages = preset("children")
    words = [m for page in pages_headed(book, pages, "P1-") for m in page if m.text]
    shown = "".join(m.text if m.form else "|" * m.text.startswith("P1-") for m in words)
    assert ["".join(sorted(card)) for card in shown.split("|")[:-1]] == [
        p.pieces for p in book.puzzles
    ]


@pytest.mark.parametrize("edge", ["short", "long edge"])
def test_saddle_stitch_pairs_the_pages_for_the_printers_flip(again, edge):
    book = again(paper="a5", per_page=2, saddle_stitch=edge)
    assert book.pages == 16 and "A4" in book.notes[0]
    assert {tuple(map(round, page.get_size())) for page in open_pdf(book.pdf)} == {(842, 595)}
    sides = []
    for i, marks in enumerate(marks_by_page(book.pdf)):
        is_turned = edge != "short" and i % 2 == 1
        words = [mark for mark in marks if mark.text]
        assert all((mark.matrix[0, 0] < 0) == is_turned for mark in words)
        foot = 595.3 - 33.6 if is_turned else 33.6
        numbers = [mark for mark in words if abs(mark.points[0][1] - foot) < 1]
        numbers.sort(key=lambda mark: mark.points[0][0], reverse=is_turned)
        sides.append([int(mark.text) for mark in numbers])
    assert sides == [[16], [2, 15], [14, 3], [4, 13], [12, 5], [6, 11], [10, 7], [8, 9]]


@pytest.mark.parametrize("answers", ["separate", "none"])
def test_answers_can_be_kept_out(again, answers):
    book = again(answers=answers)
    assert "Answer" not in " ".join(texts(book.pdf))
    assert (book.answers is None) == (answers == "none")
    if book.answers:
        printed = [grid for page in marks_by_page(book.answers) for grid, _ in boards_on(page)]
        assert printed == [puzzle.solution for puzzle in book.puzzles]
        assert again() and not book.answers.exists()


def test_a_nudge_is_true_of_its_puzzle(again):
    book = again(nudges=True)
    [page] = [text for text in texts(book.pdf) if "Nudges" in text]
    nudges = re.findall(r"(\d+) Start (?:at row (\d+), column (\d+), which|with) the (\w)", page)
    assert [int(number) for number, *_ in nudges] == list(range(1, 21))
    for (_, row, column, piece), puzzle in zip(nudges, book.puzzles, strict=True):
        assert piece not in "".join(puzzle.grid)
        assert not row or puzzle.solution[int(row) - 1][int(column) - 1] == piece


def test_pages_export_at_300_dpi_in_reading_order(book, tmp_path):
    options = {"paper": "half-letter", "saddle_stitch": "long", "answers": "separate"}
    small = pcg.booklet(tmp_path / "b.pdf", count=2, seed=1, png=tmp_path / "p", **options)
    names = [f"b-00{number}.png" for number in range(1, 5)]
    assert [path.name for path in small.pictures] == [*names, "b-answers-001.png"]
    image = Image.open(small.pictures[3])
    assert image.size == (1650, 2550) and image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert grid_shown(image, 6, 10) == [puzzle.grid for puzzle in small.puzzles]


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"cell_size": "1in", "paper": "a5"}, r"need 25.4 mm.* at most 1\d.* smaller --cell-size"),
        ({"cell_size": "15mm", "per_page": 6}, "fewer --per-page"),
        ({"large_print": True, "per_page": 6}, "fewer --per-page, ordinary print"),
        ({"cell_size": "2mm"}, "larger --cell-size"),
        ({"large_print": True, "paper": "a5", "subtitle": WORDY, "author": WORDY}, "on the cover"),
    ],
)
def test_a_layout_that_cannot_fit_is_an_error(again, tmp_path, design, message):
    with pytest.raises(pcg.InputError, match=message):
        again(**design)
    assert not list(tmp_path.iterdir())
