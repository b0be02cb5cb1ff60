"""Each line or block of a collection is a puzzle, a remark, or an error that names it."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcg
from pcg._puzzles.reading.sources import Meant, meant_by
from pcg._puzzles.reading.type_registry import TypeRegistry

REGISTRY = TypeRegistry()


def puzzle(size, shift, has_blanks=True):
    """A valid grid as a line of text, with every third cell or so left out."""
    tall = {4: 2, 6: 2, 9: 3}[size]
    cells = ((r, c) for r in range(size) for c in range(size))
    return "".join(
        "."
        if has_blanks and (r + c + shift) % 3 == 1
        else str((size // tall * r + r // tall + c + shift) % size + 1)
        for r, c in cells
    )


A, B, C = (puzzle(9, shift) for shift in range(3))
SMALL = [puzzle(4, shift) for shift in range(16)]


def rows(line):
    size = round(len(line) ** 0.5)
    return [line[start : start + size] for start in range(0, len(line), size)]


def grid(line):
    return "\n".join(rows(line))


def boxed(line):
    bands = [f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in rows(line)]
    inner = "\n|---+---+---|\n".join("\n".join(bands[i : i + 3]) for i in (0, 3, 6))
    return f"*-----------*\n{inner}\n*-----------*"


def sheet(line, before=""):
    return "\n".join(before + ",".join(row).replace(".", "") for row in rows(line))


def read(folder, text, name="a.txt"):
    (path := folder / name).write_text(text, "utf-8")
    found = meant_by(path, REGISTRY)
    return [found] if isinstance(found, Meant) else found


def lines_of(found):
    return ["".join(str(n or ".") for row in one.source["givens"] for n in row) for one in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A} easy\n{B}", [A, B]),
        (f"{A}\n{B} # Sunday\n\n{C}", [A, B, C]),
        (f"Our very long list of the best puzzles of 2031, in order\n{A}\n{B}", [A, B]),
        (f"0123456789abcdef {A}  4.5\n00000000beef {B}  7.1", [A, B]),
        (f"puzzle,answer\n{A},{puzzle(9, 0, False)}\n{B},{puzzle(9, 1, False)}", [A, B]),
        (f"id;grid;clues;rating\n1;{A};30;1.5\n;;;\n2;{B};31;2", [A, B]),
        (f"{puzzle(6, 0)}\n{puzzle(6, 1)} hard", [puzzle(6, 0), puzzle(6, 1)]),
        ("\n".join(SMALL), SMALL),
        (f"Grid 1\n{grid(A)}\nGrid 2\n{grid(B)}".replace(".", "0"), [A, B]),
        (f"1.\n{grid(A)}\n\nNo. 2\n{grid(B)}\n2031-05-06\n{C}", [A, B, C]),
        (f"#AAnon\n#B2031-05-06\n#LEasy\n{grid(A)}", [A]),
        (f"[Puzzle]\n{grid(A)}\n[State]\n{grid(B)}", [A]),
        (boxed(A), [A]),
        (sheet(A, ","), [A]),
        (f"{sheet(A)}\n,,,,,,,,\n{sheet(B)}", [A, B]),
    ],
)
def test_every_puzzle_is_found(tmp_path, text, expected):
    assert lines_of(read(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{A}\n{B[:36]}7\n{C}", "line 2: it has 37 cells"),
        (f"{A}\n{B[:36]}\n{C}", "line 2: '[789]' is not from 1 to 6"),
        (f"{A}\n{B[:20]} easy\n{C}", "line 2: a row has"),
        (f"{A}\n{B[:78]} 4.5", "line 2: it has 78 cells"),
        (f"{A}\n{B[:40]}o{B[41:]}", "line 2: 'o' is not"),
        (f"{grid(A)[10:]}\n\n{grid(B)}\n{rows(C)[0]}", "line 1: .* has 8 rows"),
        (f"{grid(A)}\n\n{grid(B)[:-10]}", "line 11: .* has 8 rows"),
        ("| 7 2689 269 | 4689 1 5 | 3 24689 489 |\n" * 9, "line 1: these are pencil marks"),
        (f"#N/A,{puzzle(9, 0, False)}\n{B}", "line 1: #N/A is a spreadsheet's error"),
        (",1,2,3,\n,3,4,1,\n,2,1,4,\n,4,3,2,", "line 1: the grid's first column is in doubt"),
        (f"{A}\nhttps://puzz.link/p?sudoku/9/9/1g2", "line 1, is neither"),
        ("P1-6X10-B6VCRR86E\n6X10-B6VCRR86E-AND-MORE\nP1-6X10-B6VCRR86E", "line 2, is neither"),
        ("P1-6X10-B6VCRR86E\nP1-6X10-B6VCRR86F", "line 2: .* not a valid puzzle id"),
    ],
)
def test_what_is_neither_a_puzzle_nor_a_remark_is_named(tmp_path, text, words):
    with pytest.raises(pcg.InputError, match=words):
        read(tmp_path, text)


def test_a_list_of_ids_may_have_a_title_and_remarks(tmp_path):
    ids = ["P1-6X10-B6VCRR86E", "Q1-SUDOKU-63GQJ9230W1R3JN3"]
    found = read(tmp_path, f"Week 12\n1. {ids[0].lower()}, easy\n\n{ids[1]} # Sunday")
    assert [one.source for one in found] == ids


FORMS = [str, "{} hard".format, grid, boxed, lambda line: " ".join(rows(line))]
REMARKS = st.sampled_from(["", "\n", "\nPuzzle 7", "\n# 123456789", "\n12"])


@given(st.lists(st.tuples(st.sampled_from([A, B, C]), st.sampled_from(FORMS), REMARKS), min_size=1))
def test_puzzles_in_any_mixture_of_forms_keep_their_order(tmp_path_factory, entries):
    text = "\n".join(form(line) + remark for line, form, remark in entries)
    assert lines_of(read(tmp_path_factory.getbasetemp(), text)) == [entry[0] for entry in entries]


@given(st.sampled_from(FORMS), st.integers(0, 80), st.text("19.o ,", max_size=2), st.integers(0, 9))
def test_damage_never_drops_a_puzzle_in_silence(tmp_path_factory, form, place, new, cut):
    damaged = (text := form(B))[:place] + new + text[place + cut :]
    try:
        found = read(tmp_path_factory.getbasetemp(), f"{form(A)}\n\n{damaged}\n\n{form(C)}")
    except pcg.InputError as error:
        assert ", line " in str(error)
    else:
        assert lines_of(found)[::2] == [A, C]


def test_an_address_or_a_map_is_refused_by_its_format(cli):
    assert "puzz.link address" in cli("solve", "https://puzz.link/p?akari/4/4/g1").stderr
    Path("a.tmx").write_text('<?xml version="1.0"?>\n<map version="1.10">\n</map>')
    for words in ("levels sokoban --template", "levels zelda --template"):
        assert "a.tmx is a Tiled map" in cli(*words.split(), "a.tmx").stderr


def test_a_sudoku_whose_boxes_puzz_link_lacks_has_no_address():
    assert pcg.solve({"type": "sudoku", "clues": {"givens": [[None] * 12] * 12}}).address is None
    assert pcg.solve(A).address.startswith("https://puzz.link/p?sudoku/9/9/")
