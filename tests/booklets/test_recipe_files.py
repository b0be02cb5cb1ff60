"""Recipes and class lists as people really write them, mistakes included."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcg
from pcg._booklets.recipe_pages import outline_of
from pcg._booklets.recipe_settings import recipe_in, shares_in
from pcg._drawing.fonts import Fonts
from pcg._puzzles.reading.type_registry import TypeRegistry

SECTION = '[[section]]\npuzzles = "2 easy"\n'


@pytest.mark.parametrize(
    ("recipe", "line", "words"),
    [
        (f'titel = "A"\n{SECTION}', 1, "Did you mean 'title'"),
        (f'introduction = """\npaper = 1\n"""\npaper = "leter"\n{SECTION}', 4, "'letter'"),
        (f'{SECTION}\n{SECTION}type = "sudoko"\n{SECTION}type = "sudoku"', 6, "'sudoku'"),
        (f'{SECTION}[[section]]\npuzzles = "4 easy, 3 meduim"', 4, "Did you mean 'medium'"),
        (f'{SECTION}[[section]]\ntitle = "No count"\n{SECTION}', 3, "or a line such as"),
        (f'{SECTION}paper = "a5"', 3, "paper belongs at the top"),
        (f'type = "sudoku"\n{SECTION}', 1, "type belongs under a line [[section]]"),
        (f'{SECTION}type = "sudoku"\nsize = 7', 4, "cannot be '7'"),
        (f'{SECTION}size = "pyramd"', 3, "pyramid"),
        (f'{SECTION}type = "mine.py::Mine"', 3, "never loads a Python file"),
        (f'kdp = "yes"\n{SECTION}', 1, "true or false"),
        (f'cover = true\ntitle = "A"\n{SECTION}', 1, "cover needs kdp"),
        (f'\nisbn = "978-0-306-40615-8"\n{SECTION}', 2, "does not match"),
        (f"title = My Book\n{SECTION}", 1, 'Put text in "quotes"'),
        (f"\ntitle = “My Book”\n{SECTION}", 2, "curly"),
        (f'title = "A"\nTitle = "B"\n{SECTION}', 2, "given twice"),
        (f'font = "gone.ttf"\n{SECTION}', 1, "no file"),
        (f'font = "~no-such-user/{"x" * 300}"\n{SECTION}', 1, "no file"),
        (f'exclude = ["gone.json"]\n{SECTION}', 1, "Cannot read"),
        (f'\ncover_colour = "tael"\n{SECTION}', 2, "not a colour"),
        (f'introduction = "漢"\n{SECTION}', 1, "cannot print"),
        ('[[section]]\npuzzles = "easy"', 2, "Give each grade a number"),
        (f'{SECTION}title = "One"\n[[page]]\nplace = "Onne"\ntext = "A"', 5, "'one'"),
        (f'{SECTION}[[page]]\npdf = "r.toml"', 4, "cannot be read as a PDF"),
        (f'{SECTION}[[page]]\npicture = "r.toml"', 4, "not a picture"),
        (f'{SECTION}group = "Red"', 3, "needs a class_list"),
        (f"worksheet = true\npages = 9\n{SECTION}", 2, "is for a book"),
    ],
)
def test_a_mistake_names_its_line(cli, recipe, line, words):
    Path("r.toml").write_text(recipe, "utf-8")
    result = cli("book", "r.toml")
    assert result.exit_code == 2 and not Path("r.pdf").exists()
    assert f"r.toml, line {line}: " in result.stderr and words in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_may_be_saved_and_spelt_in_other_ways(tmp_path, encoding):
    text = 'seed =\xa0"7"\r\nTitle = "Rätsel"\r\nLarge-Print = true\r\ncolor = false\r\n'
    text += "[Section]\r\nPuzzles = 3\r\n"
    (tmp_path / "r.toml").write_bytes(text.encode(encoding))
    recipe = recipe_in(tmp_path / "r.toml", TypeRegistry())
    assert (recipe.design.title, recipe.design.large_print) == ("Rätsel", True)
    assert recipe.top.get("seed") == 7
    assert recipe.design.is_grey and recipe.chapters[0].shares[0].size == 3


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "r.toml").write_text(f"format = 2\nnovelty = 1\n{SECTION}")
    with pytest.raises(pcg.InputError, match="Upgrade pcg"):
        pcg.book(tmp_path / "r.toml")


@pytest.mark.parametrize(
    "text",
    ["40 easy, 60 medium", "40 Easy and 60 Medium", "easy: 40; medium: 60", "40easy+60 medium,"],
)
def test_counts_may_be_written_in_several_ways(text):
    assert shares_in(text) == [(40, ["easy"]), (60, ["medium"])]


KEYS = "title paper pages isbn ink kdp cover section page type size puzzles hints group place text"
KEYS += " per_page exclude also_by pictures newsletter cell_size font first_number searcher pdf"
KEYS += " name_column group_column class_list"
VALUES = ['"a"', '""', "0", "-1", "2", "true", "[]", "[1]", '["a"]', "{}", "1.5", "2026-01-01"]
VALUES += ['"sudoku"', '"3 easy"', '"6x9"', '"\\u0000"', "[{}]", '"~nobody/x"', '"', '"""']
SETTINGS = st.builds("{} = {}".format, st.sampled_from(KEYS.split()), st.sampled_from(VALUES))


@given(st.lists(SETTINGS, max_size=2), st.lists(SETTINGS | st.just("[[page]]"), max_size=2))
def test_no_recipe_crashes(tmp_path_factory, top, below):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_text("\n".join([*top, SECTION, *below]))
    try:
        recipe = recipe_in(path, TypeRegistry())
        outline_of(recipe, Fonts())
    except pcg.InputError as error:
        assert "fuzzed.toml" in str(error)
    else:
        assert recipe.chapters
