"""`pcg check` on other people's PDFs, and their pages in a book."""

from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject
from reportlab.pdfgen.canvas import Canvas

import pcg
from pcg._booklets.printing import kdp
from pcg._drawing.faces import DEJAVU
from pcg._drawing.fonts import registered
from pcg._drawing.pdf_pages import read_pages

pytestmark = pytest.mark.usefixtures("cli")


def write(name, size, pages=24, inset=(1, 1)):
    """Pages of this size in inches, with ink so far from the spine and from the other edges."""
    width, height = (72 * side for side in size)
    inner, outer = (72 * gap for gap in inset)
    pdf = Canvas(name, (width, height), initialFontName=registered(DEJAVU.regular))
    for number in range(1, pages + 1):
        x = inner if number % 2 else outer
        pdf.rect(x, outer, width - inner - outer, height - 2 * outer, stroke=0, fill=1)
        pdf.drawString(100, 100, "Page")
        pdf.showPage()
    pdf.save()


def finding(words):
    [found] = (finding for finding in pcg.check("a.pdf") if words in finding.check)
    return found


@pytest.mark.parametrize(
    ("inset", "passes"), [((0.375, 0.25), True), ((0.375, 0.243), False), ((0.368, 0.25), False)]
)
def test_a_margin_has_no_slack(inset, passes):
    write("a.pdf", (6, 9), 2, inset)
    assert (finding("margins").problem is None) == passes


def test_an_odd_length_prints_as_the_next_even_one():
    write("a.pdf", (6, 9), 25)
    write("a-cover.pdf", (12.25 + 26 * 0.002252, 9.25), 1)
    found = finding("fits the spine")
    assert found.problem is None and found.check.endswith("for white")


def test_a_page_with_a_bleed_has_the_trim_within_it():
    write("a.pdf", (8.625, 11.25), inset=(0, 0))
    assert "8.5 x 11 in, with bleed" in finding("trim size").check
    assert finding("trim size").problem is finding("margins").problem is None


def test_the_squat_trims_have_their_own_limits():
    assert [kdp.page_range(ink, 594, 432)[-1] for ink in kdp.GREY_INKS] == [800, 750]


@pytest.mark.parametrize("change", ["encrypted", "trimmed", "reversed"])
def test_a_users_page_is_taken_at_its_printed_size(change):
    write("a.pdf", (6.25, 9.25) if change == "trimmed" else (6, 9), 1)
    [page] = (writer := PdfWriter(clone_from="a.pdf")).pages
    if change == "encrypted":
        writer.encrypt("", "owner", algorithm="AES-128")
    elif change == "trimmed":
        page.trimbox = RectangleObject((9, 9, 441, 657))
    else:
        page.mediabox = RectangleObject((432, 648, 0, 0))
    writer.write("a.pdf")
    assert [(page.width, page.height) for page in read_pages(Path("a.pdf"))] == [(432, 648)]
    section = '[[section]]\nsize = "5x6"\npuzzles = "1 easy"'
    Path("r.toml").write_text(f'paper = "6x9"\n{section}\n[[page]]\npdf = "a.pdf"')
    assert "Page" in PdfReader(pcg.book("r.toml").pdf).pages[1].extract_text()
