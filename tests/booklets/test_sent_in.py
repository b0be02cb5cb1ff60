"""Other people's puzzles in a book."""

import json
from pathlib import Path

import pytest
from manual import examples
from pdfs import texts

import pcg

[RECIPE] = examples("editing.md", "In a book", "toml")

pytestmark = pytest.mark.usefixtures("cli")


@pytest.fixture
def sent():
    book = pcg.booklet("sent.pdf", type="sudoku", count=3, difficulty="medium", seed=4)
    pcg.export(book.manifest, "sent-in.sdm", to="sdm")
    return book.puzzles


def made(recipe):
    Path("book.toml").write_text(recipe)
    return pcg.book("book.toml")


def test_they_keep_their_order_words_and_grades_in_print_and_on_the_site(sent):
    book = made(RECIPE)
    for printed in book, pcg.layout(book.manifest, "again.pdf"):
        assert [p.id for p in printed.puzzles] == [p.id for p in sent]
        assert [p.difficulty for p in printed.puzzles] == ["easy", "easy", "hard"]
        words = " ".join(texts(printed.pdf))
        assert all(text in words for text in ("Noon", "by The Tuesday club", "Nudges"))
    assert "The Tuesday club" in pcg.site(book.manifest).read_text()


def test_a_files_own_words_are_used(sent):
    words = {"title": "<b>Dusk</b>", "author": "A club", "difficulty": "expert"}
    Path("one.json").write_text(json.dumps({"type": "sudoku", "clues": sent[0].clues} | words))
    [puzzle] = made('[[section]]\nfile = "one.json"').puzzles
    assert {key: getattr(puzzle, key) for key in words} == words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0" * 80 + "1", "puzzle 4 has several solutions.*sent-in.sdm:4"),
        ("11" + "0" * 79, "puzzle 4 has no solution"),
    ],
)
def test_a_faulty_puzzle_stops_the_book(sent, line, words):
    Path("sent-in.sdm").write_text(f"{Path('sent-in.sdm').read_text()}{line}\n")
    with pytest.raises(pcg.InputError, match=words):
        made('[[section]]\nfile = "sent-in.sdm"')
    assert not Path("book.pdf").exists()


def test_a_list_of_the_wrong_length_is_refused(sent):
    with pytest.raises(pcg.InputError, match="titles has 2 items, and the file has 3"):
        made(RECIPE.replace('"Noon", ', ""))
