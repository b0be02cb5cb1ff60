import csv
import re
from contextlib import suppress
from itertools import product

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Color, Font, GradientFill, PatternFill
from samples import PUZZLE

import pcg
from pcg.domains._pentominoes.boards import challenge_from
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS
from pcg.domains._pentominoes.typed import read_challenge

TEXT = "\n".join(PUZZLE) + "\n"
HOLED = "\n".join(NAMED_BOARDS["8x8-centre"])


def sheet(separator, blank="", text=TEXT):
    return "".join(separator.join(row).replace(".", blank) + "\r\n" for row in text.split())


SAME_PUZZLE = {
    "lower case": TEXT.lower(),
    "old mac line ends": TEXT.replace("\n", "\r"),
    "blank lines": "\n\n" + TEXT.replace("\n", "\n \n"),
    "indented, with trailing space": "".join(f"\t {row}  \n" for row in PUZZLE),
    "title and footer": f"Monday, café\n\n{TEXT}\nGood luck!\n",
    "title of grid characters": f"Quiz 1\n======\n{TEXT}",
    "spaced": sheet(" ", "."),
    "spaced, under a title of grid characters": "Quiz\n" + sheet(" ", "."),
    "a remark between rows": TEXT.replace("\n", "\n# checked\n", 1),
    "widely spaced": sheet("  ", "."),
    "zeros": TEXT.replace(".", "0"),
    "underscores": TEXT.replace(".", "_"),
    "letter o": TEXT.replace(".", "o"),
    "conway": TEXT.translate(str.maketrans("ILFN", "OQRS")),
    "ellipses": TEXT.replace("...", "…"),
    "walled in": "".join(f"#{row}#\n" for row in ["#" * 10, *PUZZLE, "#" * 10]),
    "commas": sheet(","),
    "commas and dots": sheet(", ", "."),
    "semicolons with a hint to the spreadsheet": "sep=;\r\n" + sheet(";"),
    "tabs under a title": "Week 3\t\t\r\n" + sheet("\t"),
    "quoted": re.sub(r"[^,\r\n]", r'"\g<0>"', sheet(",", ".")),
    "one column of a sheet": "".join(f'"{row}",,\n' for row in PUZZLE),
}


@pytest.mark.parametrize("form", SAME_PUZZLE)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_puzzle_reads_the_same_however_it_was_saved(tmp_path, form, encoding):
    (tmp_path / "p.txt").write_bytes(SAME_PUZZLE[form].encode(encoding))
    assert list(challenge_from(tmp_path / "p.txt").grid) == PUZZLE


@pytest.mark.parametrize("marks", [".#", ". ", "# ", "#.", "o ", "0-", "10", "x.", ".x", "■□"])
def test_the_cell_count_settles_which_mark_is_a_cell(marks, caplog):
    text = HOLED.translate(str.maketrans(".#", marks))
    assert read_challenge(text).grid == NAMED_BOARDS["8x8-centre"]
    assert ("as an open cell" in caplog.text) == (marks[0] != ".")


def test_empty_sheet_rows_are_margin_only_where_that_is_certain():
    corners = "\n".join(NAMED_BOARDS["8x8-corners"])
    margin = ",,,,,,,\n"
    assert read_challenge(margin + sheet(",", text=corners) + margin).grid == tuple(corners.split())
    floating = sheet(",", text="..........\n" * 3 + "IIIII.....\n" + "..........\n" * 3)
    with pytest.raises(pcg.InputError, match="more than one way"):
        read_challenge(floating)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no grid"),
        ("Dear Sam, hello\n", "no grid"),
        ("........\n" * 8, "64 cells, but the pieces cover 60"),
        ("..........\n" * 7, "70 cells"),
        ("oooooooooo\n" * 7, "70 cells"),
        ("##########\n" * 7, "70 cells"),
        ("IIIII.....\n" + "..........\n" * 6, "70 cells"),
        ("..........\n" * 5 + ".........\n", "59 cells"),
        ("IIIII.....\n" * 2 + "..........\n" * 4, "I is used twice"),
        ("..........\n" * 5 + "..YYYYY...\n", "not the Y piece.*row 6, column 3"),
        ("..........\n" * 5 + "..A.......\n", "50 cells.*not read as part of the grid: 6"),
        ("." + "#" * 70 + "." * 59, "at most 60"),
        (".\n" * 3000, "over 2,000 lines"),
        ("." * 2_000_000, "limit is 1 MB"),
        ("PK\3\4\0\0\0 a spreadsheet", "not a text file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_cause(tmp_path, text, message):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(pcg.InputError, match=f"bad.txt.*{message}"):
        pcg.solve(tmp_path / "bad.txt")


@given(st.text('.#oOxXIL0 ,;\t"\n', max_size=300))
def test_no_text_crashes_the_reader(text):
    try:
        grid = read_challenge(text).grid
    except pcg.InputError as error:
        assert str(error).endswith(".")
    else:
        assert len("".join(grid).replace("#", "")) in range(5, 61, 5)


SMALL = "......\nV.....\nV....T\nVVVTTT\n.....T\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Pieces: F I P T U V\n{SMALL}",
        f"{SMALL}\npieces = u, p, i, f",
        f"Pieces of the week\r\n{SMALL}PIECES ROPU\r\n",
        "Pieces;F;I;P;U;\r\n" + sheet(";", text=SMALL),
        '"Pieces: FIPU",,,,,\r\n' + sheet(",", text=SMALL),
        "Pieces: FIPU\n" + SMALL.replace(".", "0"),
    ],
)
def test_a_small_puzzle_can_name_its_pieces(text):
    challenge = read_challenge(text)
    assert (list(challenge.grid), challenge.pieces) == (SMALL.split(), "FIPTUV")


def test_a_small_board_without_them_takes_any_and_says_so(caplog):
    solved = pcg.solve(["Monday", *["....."] * 5])
    assert (solved.solutions, solved.id, solved.steps) == (8 * 107, None, [])
    assert "25 cells, so it takes 5 of the pieces" in caplog.text
    assert pcg.solve(SMALL, pieces="fipu").id == "P1-5X6-6KKFEW50C1"


def test_it_says_which_reading_it_took_and_when_another_fits(caplog):
    read_challenge(SAME_PUZZLE["conway"])
    assert "Conway's letters: S as N" in caplog.text
    checked = "\n".join(["." * 10 + "#" * 20] * 3 + ["." * 10] * 3)
    assert read_challenge(checked).grid == NAMED_BOARDS["6x10"]
    assert "'.' as an open cell, though another reading fits too" in caplog.text
    with pytest.raises(pcg.InputError, match="more than one way"):
        read_challenge(checked.replace(".", "0"))


@pytest.mark.parametrize("drawn_with", ["dots", "crosses", "ones", "shading"])
def test_a_board_can_be_drawn_in_a_workbook(tmp_path, drawn_with):
    workbook = Workbook()
    workbook.active["B1"] = "Our board"
    for r, c in oracle.cells(NAMED_BOARDS["triangle"], "."):
        cell = workbook.active.cell(r + 3, c + 2)
        cell.value = {"dots": ".", "crosses": "x", "ones": 1}.get(drawn_with)
        cell.fill = PatternFill("solid", fgColor="FFCC00")
    workbook.save(tmp_path / "b.xlsx")
    assert challenge_from(tmp_path / "b.xlsx").grid == NAMED_BOARDS["triangle"]
    assert pcg.render(tmp_path / "b.xlsx", tmp_path / "b.svg")


def walled(rows, wall="#", gap=""):
    edge = "#" * (len(rows[0]) + 2)
    lines = [edge, *(f"#{row}#" for row in rows), edge]
    return "\n".join(gap.join(line).replace(".", " ").replace("#", wall) for line in lines)


@pytest.mark.parametrize("board", ["3x20", "6x10", "8x8-centre", "cross", "5x5", "5x7", "puzzle"])
@pytest.mark.parametrize(("wall", "gap"), [("#", ""), ("#", " "), ("█", "")])
def test_blanks_within_walls_are_the_board(board, wall, gap):
    rows = tuple(NAMED_BOARDS.get(board, PUZZLE))
    assert read_challenge("Our board\n" + walled(rows, wall, gap)).grid == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (walled(["." * 10] * 3), "the marks, or the blanks within them"),
        (walled(["." * 14] * 4), "56 cells"),
        (".....\n" * 5 + "\n" + "......\n" * 5, "2 separate drawings, on lines 1 to 5, 7 to 11"),
        ("Board A\n" + ".....\n" * 5 + "Board B\n" + ".....\n" * 5, "lines 2 to 6, 8 to 12"),
        ("......\n" * 5 + "\n" + "......\n" * 5, "2 separate drawings"),
        (TEXT + "\n" + TEXT, "2 separate drawings"),
        ("###  ##\n# #  ###\n\n" + "#####\n" * 3, "2 separate drawings"),
        ("###\n# #\n\n" + "#####\n" * 3, "2 separate drawings"),
    ],
    ids=range(8),
)
def test_walls_and_separate_drawings_are_never_taken_for_a_board(text, message):
    with pytest.raises(pcg.InputError, match=message):
        read_challenge(text)


@pytest.mark.parametrize(
    "board", ["6x10", "8x8-centre", "4x15", "5x5", "5x10", "pyramid", "triangle"]
)
def test_a_stray_blank_line_within_a_board_is_forgiven(board):
    rows = [row.replace("#", " ").rstrip() for row in NAMED_BOARDS[board]]
    for at in range(len(rows)):
        assert read_challenge("\n".join([*rows[:at], "", *rows[at:]])).grid == NAMED_BOARDS[board]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_title_does_not_scatter_a_spaced_board(gap):
    assert read_challenge("Quiz 1\n======\n" + sheet(gap, ".", HOLED)).grid == tuple(HOLED.split())


def test_a_board_in_two_parts_is_reported(caplog):
    assert read_challenge(".....  .....\n" * 3).size == 6 and "2 separate shapes" in caplog.text


@given(st.lists(st.sampled_from(["", "#####", "#   #", ".....", "x,x,x,x,x", ",,,,", "Hi", "#"])))
def test_no_stack_of_rows_crashes_the_reader(rows):
    with suppress(pcg.InputError):
        read_challenge("\n".join(rows))


def solid(**colour):
    return PatternFill("solid", fgColor=Color(**colour))


SHADES = {
    "tinted white": solid(theme=0, tint=-0.35),
    "theme": solid(theme=4, tint=0.8),
    "indexed black": solid(indexed=0),
    "indexed grey": solid(indexed=22),
    "pattern": PatternFill("lightGrid"),
    "gradient": GradientFill(stop=("000000", "FFFFFF")),
}
WHITES = {
    "rgb": solid(rgb="FFFFFF"),
    "opaque": solid(rgb="FFFFFFFF"),
    "theme": solid(theme=0),
    "indexed": solid(indexed=9),
    "system": solid(indexed=65),
    "none": PatternFill(),
}


@pytest.mark.parametrize(("shade", "white"), list(zip(SHADES, WHITES, strict=True)))
@pytest.mark.parametrize(("corner", "extent"), [(2, (7, 10)), (11, (20, 20))])
def test_any_shade_on_any_white_draws_a_board(tmp_path, shade, white, corner, extent):
    workbook = Workbook()
    for r, c in product(range(1, extent[0] + 1), range(1, extent[1] + 1)):
        is_cell = 0 <= r - corner < 3 and 0 <= c - corner < 5
        workbook.active.cell(r, c).fill = SHADES[shade] if is_cell else WHITES[white]
    workbook.active["A1000"].font = Font(bold=True)
    workbook.save(tmp_path / "b.xlsx")
    assert challenge_from(tmp_path / "b.xlsx").grid == (".....",) * 3


def test_shading_may_mark_the_holes_and_a_column_may_hold_whole_rows(tmp_path):
    holed, column = Workbook(), Workbook()
    for r, row in enumerate(HOLED.split(), 1):
        column.active.append([row])
        for c, mark in enumerate(row, 1):
            holed.active.cell(r, c).fill = SHADES["theme"] if mark == "#" else WHITES["opaque"]
    for workbook in (holed, column):
        workbook.save(tmp_path / "b.xlsx")
        assert challenge_from(tmp_path / "b.xlsx").grid == NAMED_BOARDS["8x8-centre"]


def test_a_damaged_or_vast_workbook_is_refused(tmp_path):
    workbook = Workbook()
    workbook.active["XFD1048576"] = "."
    workbook.save(tmp_path / "b.xlsx")
    with pytest.raises(pcg.InputError, match="at most 200 rows"):
        pcg.solve(tmp_path / "b.xlsx")
    (tmp_path / "b.xlsx").write_bytes((tmp_path / "b.xlsx").read_bytes()[:900])
    with pytest.raises(pcg.InputError, match="not an Excel workbook"):
        pcg.solve(tmp_path / "b.xlsx")


@pytest.mark.parametrize("name", ["6x10", "6X10", " 6 x 10", "6×10"])
def test_a_size_may_be_spelled_loosely(name):
    assert challenge_from(name).grid == NAMED_BOARDS["6x10"]


def test_every_reference_file(reference):
    with (reference / "typed" / "expected.csv").open() as file:
        for name, expected in list(csv.reader(file))[1:]:
            if expected.isdigit():
                assert pcg.solve(reference / "typed" / name).solutions == int(expected), name
            else:
                cause = expected.removeprefix("error: the").removeprefix("error:").split(" (")[0]
                with pytest.raises(pcg.InputError, match=cause):
                    pcg.solve(reference / "typed" / name)
