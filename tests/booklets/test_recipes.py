"""The docs' three recipes, read back from their files, and what else a recipe can hold."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from manual import examples
from pdfs import open_pdf, texts
from PIL import Image
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

import pcg

PAPERBACK, CLASS, WEEKLY = examples("puzzles.md", "Recipes", "toml")
SECTION = '\n[[section]]\ntitle = "Tiles"\nsize = "5x6"\npuzzles = "3 easy"\n'

pytestmark = pytest.mark.usefixtures("cli")


def made(recipe, name="book"):
    Path(f"{name}.toml").write_text(recipe, "utf-8")
    return pcg.book(f"{name}.toml", seed=None if "seed" in recipe else 1)


def pages_with(pages, puzzle):
    return [n for n, page in enumerate(pages, 1) if puzzle.id in page.replace(" ", "")]


def contents_of(page):
    words = re.sub(r"Puzzles? [\d\u2013]+( • \w+( to \w+)?)?", "", page.rpartition("Contents")[2])
    return {title.strip(): int(number) for title, number in re.findall(r"(\D+) (\d+)", words)}


@pytest.mark.slow
def test_the_paperback_has_its_length_contents_and_cover():
    book = made(f"ids = true\n{PAPERBACK}")
    pages, sections = texts(book.pdf), tomllib.loads(PAPERBACK)["section"]
    assert (len(pages), book.notes) == (120, [])
    contents = contents_of(pages[2])
    titles = [section["title"] for section in sections]
    assert list(contents) == ["Introduction", *titles, "Nudges", "Answers", "Also available"]
    assert all(title in pages[number - 1] for title, number in contents.items())
    assert "Answers 1\u2013" in pages[contents["Answers"] - 1]
    starts = [contents[title] for title in (*titles, "Nudges")]
    assert all(start % 2 for start in starts[:-1])
    entries = json.loads(book.manifest.read_text())["puzzles"]
    for puzzle, entry in zip(book.puzzles, entries, strict=True):
        [page], place = pages_with(pages, puzzle), titles.index(entry["section"])
        assert starts[place] < page < starts[place + 1]
    sudokus = Counter(e["difficulty"] for e in entries if e["section"] == "Sudoku")
    assert sudokus == {"easy": 20, "medium": 20, "hard": 10}
    assert sum("For working out" in page for page in pages) <= 3
    [cover] = open_pdf(book.cover)
    assert cover.get_size() == pytest.approx((72 * (12 + 120 * 0.0025 + 0.25), 72 * 9.25))
    assert texts(book.cover)[0].count("The Evening") == 3  # the back, the spine and the front
    assert not [finding for finding in pcg.check(book.pdf) if finding.problem]


def test_each_of_a_class_gets_a_different_sheet_and_the_teacher_one_key():
    groups = {f"Pupil {n:02}": ("Red", "Green", "Blue")[n % 3] for n in range(1, 29)}
    Path("class.csv").write_text("Name,Group\n" + "".join(f"{n},{g}\n" for n, g in groups.items()))
    book = made(f"ids = true\n{CLASS}")
    pages, key = texts(book.pdf), " ".join(texts(book.answers))
    assert len(pages) == 28 and len({puzzle.id for puzzle in book.puzzles}) == 4 * 28
    for number, (page, (name, group)) in enumerate(zip(pages, groups.items(), strict=True), 1):
        assert page.startswith(f"Name {name} Date") and f"{name} • {group}" in key
        assert {"Red": "Sudoku", "Green": "Pentomino", "Blue": "Calcudoku"}[group] in page
        assert not re.search("Easy|Medium|Red|Green|Blue", page)
        own = book.puzzles[4 * number - 4 : 4 * number]
        assert [pages_with(pages, puzzle) for puzzle in own] == [[number]] * 4
        hardest = "medium" if group == "Blue" else "easy"
        assert [puzzle.difficulty for puzzle in own] == ["easy", "easy", hardest, hardest]


@pytest.mark.slow
def test_a_year_of_pictures_each_has_last_weeks_answer():
    book = made(WEEKLY, "year")
    pages = texts(book.pdf)
    assert (len(pages), len(book.pictures)) == (52, 104) and "Answer" not in pages[0]
    assert [puzzle.id[:4] for puzzle in book.puzzles[:4]] == ["Q1-S", "Q1-A", "P1-6", "Q1-S"]
    for week, (page, puzzle) in enumerate(zip(pages, book.puzzles, strict=True), 1):
        assert f"{week} {puzzle.difficulty.title()}" in page
        assert week == 1 or f"Answer {week - 1}" in page
        size = Image.open(f"year/year-{week:03}.png").size
        assert size == pytest.approx((100 / 25.4 * 300, 150 / 25.4 * 300), abs=1)
    words = [e.text for e in ElementTree.parse("year/year-002.svg").iter() if e.text]
    digits = words[words.index("Answer 1") + 1 :]
    assert Counter(digits) == dict.fromkeys("123456789", 9)
    later = made('first_number = 53\nexclude = "year.json"\n' + WEEKLY.replace("pictures", "#"))
    assert "Answer 52" in texts(later.pdf)[0]
    assert not {p.id for p in later.puzzles} & {p.id for p in book.puzzles}


@pytest.mark.slow
def test_a_new_recipe_works_as_it_stands_and_is_never_overwritten(cli):
    assert cli("book", "--new", "mine.toml").exit_code == 0
    printed = json.loads(cli("book", "mine.toml", "-o", "out.pdf", "--seed", 1, "--json").stdout)
    recipe = tomllib.loads(Path("mine.toml").read_text())
    assert (printed["pages"], printed["seed"]) == (recipe["pages"], 1) and recipe["seed"]
    assert cli("check", printed["cover"]).exit_code == 0
    assert cli("book", "--new", "mine.toml").exit_code == 2


def test_a_seed_rebuilds_the_book_and_new_words_keep_its_puzzles():
    first = made(f"seed = 5\nkdp = true\ncover = true\n{SECTION}")
    files = [path.read_bytes() for path in (first.pdf, first.cover, first.manifest)]
    pcg.book("book.toml")
    assert files == [path.read_bytes() for path in (first.pdf, first.cover, first.manifest)]
    assert made(f'seed = 5\nintroduction = "Hello"\n{SECTION}').puzzles == first.puzzles
    assert made(f"seed = 6\n{SECTION}").puzzles != first.puzzles


def test_the_makers_words_pictures_and_pages_go_where_they_are_put():
    Image.new("RGB", (900, 600), "red").save("red.jpg")
    own = Canvas("own.pdf")
    for size, words in (((432, 648), "Same size"), ((800, 400), "Another size")):
        own.setPageSize(size)
        own.drawString(100, 200, words)
        own.showPage()
    own.save()
    Path("long.txt").write_text("# Small <b>heading\n" + "word " * 1500 + "\n- last item")
    book = made(f"""
        paper = "6x9"
        author = "A & B"
        isbn = "978-0-306-40615-7"
        also_by = ["One", "Two"]
        {SECTION}
        [[page]]
        place = "tiles"
        pdf = "own.pdf"
        [[page]]
        heading = "Preface"
        text_file = "long.txt"
        [[page]]
        place = "back"
        heading = "Photo"
        picture = "red.jpg"
    """)
    pages = texts(book.pdf)
    contents = contents_of(pages[2])
    assert list(contents) == ["Preface", "Tiles", "Answers", "Photo", "Also by A & B"]
    assert all(title in pages[number - 1] for title, number in contents.items())
    tiles = contents["Tiles"]
    preface = " ".join(pages[3 : tiles - 3])
    assert preface.count("word") == 1500 and "Small <b>heading" in preface and "last" in preface
    assert pages[tiles - 3] == "Same size" and "Another size" in pages[tiles - 2]
    left, bottom, *_ = open_pdf(book.pdf)[tiles - 3].get_textpage().get_charbox(0)
    assert (left, bottom) == pytest.approx((100, 200), abs=1)
    assert "ISBN 978-0-306-40615-7" in pages[1]
    pixels = np.asarray(open_pdf(book.pdf)[contents["Photo"] - 1].render().to_pil())
    red = (pixels[..., 0] > 200) & (pixels[..., 1] < 50)
    assert red.sum() == pytest.approx(3 * 72 * 2 * 72, rel=0.03)  # at 300 dpi
    assert {tuple(page.mediabox) for page in PdfReader(book.pdf).pages} == {(0, 0, 432, 648)}


@pytest.mark.parametrize("pages", [12, 15])
def test_grades_with_no_number_fill_the_pages(pages):
    book = made(f'seed = 1\npages = {pages}\n[[section]]\npuzzles = "2 hard, easy, medium"')
    counts = Counter(puzzle.difficulty for puzzle in book.puzzles)
    assert (book.pages, book.notes, counts["hard"]) == (pages, [], 2)
    assert counts["easy"] - counts["medium"] in (0, 1)
    assert sum("For working out" in page for page in texts(book.pdf)) <= 1


def test_a_page_count_that_is_missed_or_padded_is_reported():
    assert "not the 4 that were wanted" in made(f"pages = 4\n{SECTION}").notes[0]
    padded = made(f"pages = 30\n{SECTION}")
    assert padded.pages == 30 and "for working out" in padded.notes[0]


def test_layout_never_replaces_a_recipes_book():
    book = made(SECTION)
    with pytest.raises(pcg.InputError, match=r"made from the recipe book\.toml"):
        pcg.layout(book.manifest)
    plain = pcg.layout(book.manifest, "plain.pdf")
    assert plain.puzzles == book.puzzles and "Only the puzzles" in plain.notes[0]
    pcg.layout(plain.manifest)


def test_one_set_of_cut_outs_fits_every_section():
    book = made(f'cut_outs = true\n{SECTION}\n[[section]]\nsize = "6x10"\npuzzles = "2 easy"')
    assert sum("Print at actual size" in page for page in texts(book.pdf)) == 1
