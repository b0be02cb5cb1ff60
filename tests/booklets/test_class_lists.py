"""A class list gives names and groups and nothing else, or is refused."""

import csv
import io
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from pypdf import PdfReader

import pcg
from pcg._booklets.class_list import Columns, pupils_in, read_class

GROUPS = ["Red", "Blue"]
CLASS = [("Pupil One", "Red"), ("Pupil Twö", "Blue")]
REGISTER = """Legal Surname,Preferred Forename,DOB,Needs,Group
Badger,Brave,01/02/2017,PRIVATE,Red
Otter,Quick,03/04/2017,PRIVATE,Blue
"""


def read(text, groups=GROUPS, **columns):
    return pupils_in(text, groups, Columns(**columns), Path("c.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "Pupil One,Red\nPupil Twö,Blue",
        "Red\tPupil One\rBlue\tPupil Twö",
        "Class 4, spring\n\nName;Group;Age\nPupil One;red;9\n;;\nPupil Twö; BLUE ;8\n",
        "Group\tSurname\tFirst name\nRed\tOne\tPupil\nBlue\tTwö\tPupil",
        "Name,Surname,Parent name,Group\nPupil,One,PRIVATE,Red\nPupil,Twö,PRIVATE,Blue",
        'sep=,\n"","Name","Colour"\n1,"Pupil One","Red"\n2,"Pupil Twö","Blue"',
        "| Pupil | Group |\n|---|---|\n| Pupil One | Red |\n| Pupil Twö | Blue |",
        'Name,Notes,Group\nPupil One,"large print\nPRIVATE",Red\nPupil Twö,,Blue',
        "Name,Group,House\nPupil One,Red,Blue\nPupil Twö,Blue,Red",
    ],
)
def test_a_class_list_may_be_saved_in_other_ways(text):
    assert read(text) == CLASS


def test_a_class_list_may_be_a_workbook_with_a_shaded_heading(tmp_path):
    sheet = (workbook := Workbook()).active
    for row in [("Name", "Group"), *CLASS]:
        sheet.append(row)
    sheet["A1"].fill = PatternFill("solid", fgColor="FFFF00")
    workbook.save(tmp_path / "c.xlsx")
    assert read_class(tmp_path / "c.xlsx", GROUPS, Columns()) == CLASS


def test_names_need_no_group_and_may_be_numbered():
    assert read("1. Pupil One\n\n2. Pupil Two\n", []) == [("Pupil One", ""), ("Pupil Two", "")]


@pytest.mark.parametrize(
    ("text", "groups", "words"),
    [
        (REGISTER, [], "1 'Legal Surname', 2 'Preferred Forename', 3 'DOB'.*name_column"),
        ("Preferred name,Surname\nBrave,Badger", [], "which column is the name"),
        ("First name,Legal surname\nBrave,Badger", [], "which column is the name"),
        ("Pupil,Name\n1,Badger", [], "which column is the name"),
        ("Badger,PRIVATE\nOtter,", [], "which column is the name"),
        ("Badger,Student\nOtter,Student", [], "which column is the name"),
        ("Badger,PRIVATE,Red", GROUPS, "which column is the name"),
        ("Name,House,Table\nA,Red,Blue", GROUPS, "3 'Table'.*group_column"),
        ("Name,Group,Group\nA,Red,Blue", GROUPS, "which column is the group"),
        ("Name,Group\nA,Red\nB,Blue\nTotal,2", [], "line 4: 'Total' sums up"),
        ("Notes,Name\nlarge print, PRIVATE,A", [], "line 2: it has more cells"),
        ('Name,Notes\nA,"open\nB,PRIVATE', [], "line 2: .* closing quote"),
        ("A\nB (PRIVATE)", [], "line 2: .* more than a name"),
        ("Name\nA - PRIVATE", [], "line 2: .* more than a name"),
        ("Name,Age\nA,7\nPrinted 01/02/2031,", [], "line 3: .* more than a name"),
        ("Name,Group\nA,Red\nB,Bleu", GROUPS, "line 3: .* 'Bleu'.*Did you mean 'Blue'"),
        ("A,Red\nB,Bleu", GROUPS, "line 2: .* group 'Bleu'"),
        ("Class 4\nA,Red", GROUPS, "line 1: it has no group.*is a title"),
        ("Name,Group\n,Red", GROUPS, "line 2: it needs a name"),
        ("Name,Group\n", GROUPS, "from 1 to 1,000 names"),
    ],
)
def test_a_doubt_is_refused_by_its_line_or_with_the_columns(text, groups, words):
    with pytest.raises(pcg.InputError, match=words):
        read(text, groups)


def test_named_columns_settle_each_doubt():
    assert read("Name,House,Table\nA,Red,Blue", group="table") == [("A", "Blue")]
    assert read("7,Red,B,A,PRIVATE", name=[4, 3], group=2) == [("A B", "Red")]
    assert read("Alex (B)", [], name=[1]) == [("Alex (B)", "")]
    with pytest.raises(pcg.InputError, match=r"one column 'Nom'.*'Legal Surname'"):
        read(REGISTER, name=["Nom"])


def test_a_recipe_names_the_columns_and_no_file_holds_the_rest(cli):
    Path("c.csv").write_text(REGISTER)
    top = 'worksheet = true\nclass_list = "c.csv"\n'
    section = '[[section]]\ntype = "sudoku"\nsize = 4\npuzzles = "1 easy"'
    Path("r.toml").write_text(top + section)
    assert cli("book", "r.toml").exit_code == 2 and not Path("r.pdf").exists()
    Path("r.toml").write_text(
        f'{top}name_column = ["Preferred Forename", "Legal Surname"]\n{section}'
    )
    assert cli("book", "r.toml").exit_code == 0
    pages = [page.extract_text() for pdf in Path().glob("*.pdf") for page in PdfReader(pdf).pages]
    for text in (" ".join(pages), Path("r.json").read_text()):
        assert "Brave Badger" in text and "Quick Otter" in text
        assert "PRIVATE" not in text and "/2017" not in text


@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=8), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.permutations(range(3)),
)
def test_no_note_that_a_spreadsheet_saves_reaches_a_name(notes, separator, order):
    rows = [("Name", "Notes", "Group"), *((f"P{n}", note, "Red") for n, note in enumerate(notes))]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(
        [row[i] for i in order] for row in rows
    )
    assert read(file.getvalue()) == [(f"P{n}", "Red") for n in range(len(notes))]


@given(st.lists(st.sampled_from([*',;\t|"\n\r 1-', "Name", "Group", "Red", "A", "é"])).map("".join))
def test_no_class_list_crashes(text):
    with suppress(pcg.InputError):
        assert all(name and group in GROUPS for name, group in read(text))
