"""Covers and their check, paper of any size, worksheets, newsletters and packed cut-outs."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pdfs import open_pdf, texts
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import pcg

pytestmark = pytest.mark.usefixtures("cli")


def problems(path):
    return {finding.check: finding.problem for finding in pcg.check(path) if finding.problem}


def pixels_of(pdf, page=0):
    return np.asarray(open_pdf(pdf)[page].render().to_pil().convert("RGB"))


@pytest.mark.parametrize(
    ("paper", "width", "height", "ink", "thickness"),
    [
        ("5.5x8.5", 5.5, 8.5, "cream", 0.0025),
        ("7x10", 7, 10, None, 0.002252),
        ("8 X 10 in", 8, 10, "premium", 0.002347),
        ("A4", 8.27, 11.69, "white", 0.002252),
        ("127x203.2mm", 5, 8, "white", 0.002252),
    ],
)
@pytest.mark.slow_unless("cream|A4")
def test_a_cover_follows_the_formula(book, paper, width, height, ink, thickness):
    made = pcg.layout(book.manifest, "b.pdf", kdp=True, cover=True, paper=paper, ink=ink)
    assert open_pdf(made.pdf)[0].get_size() == pytest.approx((72 * width, 72 * height))
    wrap = 2 * width + made.pages * thickness + 0.25, height + 0.25
    assert open_pdf(made.cover)[0].get_size() == pytest.approx([72 * side for side in wrap])
    assert not problems(made.pdf) and ["spine" in note for note in made.notes] == [True]
    assert np.ptp(pixels_of(made.pdf, 4), axis=2).any() == (ink == "premium")
    assert np.ptp(pixels_of(made.cover), axis=2).any()


@pytest.mark.parametrize(("size", "is_whole"), [((1900, 2800), False), ((1200, 900), True)])
def test_the_makers_picture_is_the_front_or_the_whole_cover(book, size, is_whole):
    Image.new("RGB", size, "lime").save("art.png")
    options = {"kdp": True, "cover": True, "paper": "6x9", "cover_picture": "art.png"}
    made = pcg.layout(book.manifest, "b.pdf", **options)
    is_lime = (pixels_of(made.cover) == (0, 255, 0)).all(axis=2)
    assert is_lime[:-1, -440:-1].all() and is_lime[5, 5] == is_whole
    assert any("300 dpi" in note for note in made.notes) == is_whole
    assert pcg.layout(made.manifest).cover == made.cover


def test_the_check_finds_each_broken_rule(cli):
    pdf = Canvas("bad.pdf", pagesize=(432, 648))
    faults = {
        2: lambda: pdf.rect(400, 100, 20, 20, stroke=0, fill=1),  # in the gutter of a left page
        3: lambda: (pdf.setFontSize(6), pdf.drawString(100, 100, "small")),
        4: lambda: (pdf.scale(0.5, 0.5), pdf.setLineWidth(1), pdf.line(200, 200, 300, 300)),
        5: lambda: pdf.drawInlineImage(Image.new("RGB", (100, 100)), 100, 100, 72, 72),
        6: lambda: pdf.setPageSize((400, 600)),
    }
    for number in range(1, 13):
        faults.get(number, list)()
        if number < 10:
            pdf.rect(200, 200, 20, 20, stroke=0, fill=1)
        pdf.showPage()
        pdf.setPageSize((432, 648))
    pdf.save()
    cover = Canvas("bad-cover.pdf", pagesize=(900, 666))
    for x, y in ((300, 50), (430, 300), (2, 400)):
        cover.drawString(x, y, "Barcode, spine, trim")
    cover.save()
    found = problems("bad-cover.pdf")
    expected = {
        "every page": "page 6.",
        "12 pages": "takes 24 to 828",
        "margins": "page 2.",
        "at most two": "pages 10, 11, 12.",
        "fonts": "page 3.",
        "text": "page 3. The least is 6.",
        "lines": "page 4. The least is 0.5.",
        "pictures": "page 5. The least is 100.",
        "extras": "metadata",
        "the cover's size": "x 9.25 in, for 12 pages",
        "the barcode": "Something",
        "words keep within": "slip",
        "the cover's words": "where it is cut",
    }
    for rule, words in expected.items():
        assert words in next(why for check, why in found.items() if check.startswith(rule))
    assert cli("check", "bad.pdf").exit_code == 1
    Path("bad.pdf").write_text("no PDF")
    assert cli("check", "bad.pdf").exit_code == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cover": True}, "needs --kdp"),
        ({"kdp": True, "paper": "9x12"}, "4 to 8.5 in wide"),
        ({"paper": "170x240"}, "in inches"),
        ({"kdp": True, "ink": "cream", "colour": True}, "standard or premium"),
        ({"kdp": True, "worksheet": True}, "clash"),
        (
            {"kdp": True, "cover": True, "blurb": "word " * 590, "paper": "5x8"},
            "blurb does not fit",
        ),
        ({"newsletter": "large"}, "a width and a height"),
        ({"newsletter": "50x50mm"}, "does not fit a newsletter"),
        ({"previous_answer": True}, "needs --newsletter"),
    ],
)
def test_a_design_that_cannot_be_is_refused(options, words):
    with pytest.raises(pcg.InputError, match=words):
        pcg.booklet(count=2, seed=1, **options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("hide_grades", [False, True])
def test_a_worksheet_is_puzzle_pages_alone(book, hide_grades):
    made = pcg.layout(book.manifest, "w.pdf", worksheet=True, hide_grades=hide_grades)
    pages = texts(made.pdf)
    assert all(p.startswith("Name Date Pentomino Puzzles Fill") and "P1-" in p for p in pages)
    assert sum(page.count("P1-") for page in pages) == 20 and "Answers" in texts(made.answers)[0]
    assert ("Easy" in pages[0]) != hide_grades


@pytest.mark.parametrize("size", [(600, 900), (1200, 630)])
def test_a_newsletter_goes_on_from_the_last_one(size):
    options = {"count": 1, "newsletter": "{}x{}px".format(*size), "previous_answer": True}
    first = pcg.booklet("one.pdf", seed=1, **options)
    assert "no previous answer" in first.notes[0]
    options |= {"title": "Q <&> A", "png": ".", "svg": ".", "colour": False}
    second = pcg.booklet("two.pdf", seed=1, exclude="one.json", first_number=2, **options)
    assert second.pictures == [Path("two-002.png"), Path("two-002.svg")]
    assert (
        Image.open("two-002.png").size == size
        and "&lt;&amp;&gt;" in Path("two-002.svg").read_text()
    )
    [page] = texts(second.pdf)
    assert "2 Easy" in page and "Answer 1" in page
    assert texts(pcg.layout("two.json", "again.pdf").pdf) == [page]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_twelve_inch_pieces_take_one_sheet_and_do_not_overlap(book, paper):
    made = pcg.layout(book.manifest, "c.pdf", paper=paper, cell_size="1in", cut_outs=True)
    [sheet] = [n for n, page in enumerate(texts(made.pdf)) if "Pieces to cut out" in page]
    colours = Counter(map(tuple, pixels_of(made.pdf, sheet).reshape(-1, 3)))
    _, *pieces = colours.most_common(13)
    assert all(0.85 < area / (5 * 72 * 72) <= 1 for _, area in pieces)


def test_boards_of_many_shapes_share_their_pages():
    boards = "6x10,8x8-centre,pyramid,cross,5x12,triangle"
    made = pcg.booklet(kdp=True, paper="6x9", count=48, board=boards, seed=1, answers="none")
    counts = [count for page in texts(made.pdf) if (count := page.count("P1-"))]
    assert sum(counts) == 48 and len(counts) <= 28
    opening = json.loads(made.manifest.read_text())["puzzles"][:6]
    assert len({(len(p["grid"]), len(p["grid"][0])) for p in opening}) >= 3


def test_transparent_art_takes_the_colour_behind_it(book):
    Image.new("RGBA", (2400, 2400)).save("art.png")
    options = {"kdp": True, "cover": True, "cover_art": "art.png", "cover_colour": "teal"}
    made = pcg.layout(book.manifest, "b.pdf", **options)
    assert pixels_of(made.cover)[450, 940].tolist() == [0, 128, 128]
    assert pixels_of(made.pdf)[450, 300].tolist() == [255, 255, 255]
