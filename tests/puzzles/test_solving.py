"""What `pcg solve` reads and says of pencil puzzles."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcg
from pcg._base import registry
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import checked_clues
from pcg.domains._pencil.typed_sudoku import sudokus_in

FULL = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
GIVENS = [
    [v if (r * c + r + 2 * c) % 3 else None for c, v in enumerate(row)]
    for r, row in enumerate(FULL)
]
ROWS = ["".join(str(v or ".") for v in row) for row in GIVENS]
SMALL = {
    "givens": [
        [1, None, None, None],
        [None, None, 1, 2],
        [None, 3, None, None],
        [None, None, 4, None],
    ]
}


def boxed(row):
    return " | ".join(" ".join(row[i : i + 3]) for i in (0, 3, 6))


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        "".join(ROWS).replace(".", "0"),
        "Sunday's puzzle 12\r\n\r\n" + "\r\n".join(ROWS).replace(".", "_"),
        "\n".join(
            boxed(row) + "\n------+-------+------" * (n in (2, 5)) for n, row in enumerate(ROWS)
        ),
        "\n".join(";".join(row).replace(".", "") + ";;" for row in ROWS) + "\n;;;;;;;;;;\n",
        "\n".join(",".join(str(float(v or "nan")) for v in row) for row in GIVENS),
        "\n".join("\t".join(row).replace(".", "") for row in ROWS),
        json.dumps({"type": "Sudoku", "clues": {"givens": GIVENS}, "source": "mine"}, indent=1),
    ],
)
def test_a_sudoku_is_read_as_people_type_it(cli, text):
    Path("mine.txt").write_text(text, "utf-16")
    assert json.loads(cli("solve", "mine.txt", "--json").stdout)["clues"] == {"givens": GIVENS}


def test_a_collection_gets_a_count_and_a_grade_for_each(cli):
    empty, clash = [[None] * 4] * 4, [[1, 1, None, None], *[[None] * 4] * 3]
    lines = [
        json.dumps({"type": "sudoku", "clues": {"givens": g}})
        for g in (SMALL["givens"], empty, clash)
    ]
    Path("some.jsonl").write_text("\n".join(lines))
    one, many, none = json.loads(cli("solve", "some.jsonl", "--json").stdout)["puzzles"]
    assert [p["solutions"] for p in (one, many, none)] == [1, 2, 0]
    assert one["solution"] == [[1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1], [2, 1, 4, 3]]
    assert one["rating"] > 0 and many["rating"] is many["difficulty"] is none["solution"] is None
    assert none["contradiction"] in ("Row 1 cannot be completed.", "Box 1 cannot be completed.")
    assert cli("solve", one["id"].lower(), "--hint").stdout.startswith("Hidden single: In box ")


def test_ids_keep_their_spelling():
    fields = registry.resolve("puzzle", "sudoku")[0].fields
    assert ids.id_of("sudoku", fields, SMALL) == "Q1-SUDOKU-63GQJ9230W1R3JN3"


@pytest.mark.parametrize(
    ("kind", "clues", "said"),
    [
        ("sudoku", {"givens": [[1, 2], [3]]}, "row 2, has 1 cells, not 2"),
        (
            "sudoku",
            {"givens": [[5, None, None, None]] * 4},
            "5 at row 1, column 1 must be from 1 to 4",
        ),
        ("sudoku", {"given": []}, "no clue 'given'"),
        ("sudoku", {"givens": [["a"]]}, "givens, row 1, place 1"),
        ("sudoku", {"givens": [[None] * 41] * 41}, "the limit is 40"),
        ("killer", {"regions": [[0, 0, 2, 2]] * 4, "totals": [1, 2, 3]}, "has no 1"),
        ("killer", {"regions": [[0, 0, 1, 1]] * 4, "totals": [1]}, "one for each region"),
        ("futoshiki", SMALL | {"less": [[1, 1, 2, 2]]}, "two neighbours"),
        ("nonogram", {"rows": [[2, 1]], "columns": [[1], [1], [1]]}, "row 1, .* do not fit"),
        ("akari", {"walls": [[0, 1]], "numbers": [[1, None]]}, "must be on a wall"),
        ("yajilin", {}, "no puzzle type 'yajilin'"),
        ("masyu", {"pearls": [[3, None], [None] * 2]}, "must be 1 or 2"),
        ("hashi", {"numbers": [[1, None], [None, 1]]}, "face each other"),
        ("nurikabe", {"numbers": [[0, None]]}, "at least 1"),
        ("samurai", {"givens": [[1] * 21] * 21}, "row 1, column 10, is in none"),
        ("sudoku", SMALL | {"thermos": [[1, 1, 3, 3]]}, "each touching the next"),
        ("sudoku", SMALL | {"arrows": [[1, 1, 0, 1]]}, "counted from 1"),
        ("sudoku", SMALL | {"white_dots": [[1, 1, 2, 2]]}, "side by side"),
        ("sudoku", SMALL | {"windoku": 1}, "size 9"),
    ],
)
def test_malformed_clues_are_named(kind, clues, said):
    with pytest.raises(pcg.InputError, match=said):
        pcg.solve({"type": kind, "clues": clues})


NUMBERS = st.none() | st.integers(0, 4) | st.integers(-1, 10**13)
GRIDS = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.lists(NUMBERS, min_size=n, max_size=n), min_size=n, max_size=n)
)
VALUES = (
    GRIDS | st.lists(NUMBERS | st.sampled_from("+-*/x"), max_size=4) | NUMBERS | st.text(max_size=2)
)


@pytest.mark.parametrize("kind", [n for n in registry.names("puzzle") if n != "pentominoes"])
@pytest.mark.slow_unless("calcudoku")
@given(data=st.data())
def test_any_clues_are_solved_or_refused_and_their_id_gives_them_back(kind, data):
    fields = registry.resolve("puzzle", kind)[0].fields
    clues = {field: data.draw(VALUES) for field in fields}
    try:
        clues = checked_clues(fields, clues)
        assert ids.clues_of(ids.id_of(kind, fields, clues), kind, fields) == clues
        assert pcg.solve({"type": kind, "clues": clues}).solutions in (0, 1, 2)
    except pcg.InputError as error:
        assert "failed with" not in str(error) and "not a valid puzzle id" not in str(error)


@given(
    st.text("0123456789.xA,;| -+\n\t", max_size=120), st.text(ids.DIGITS, min_size=1, max_size=90)
)
def test_any_text_is_read_or_refused(text, digits):
    with suppress(pcg.InputError):
        assert all({len(row) for row in grid} == {len(grid)} for grid in sudokus_in(text))
    with pytest.raises(pcg.InputError, match="not a valid puzzle id"):
        pcg.solve(f"Q1-KILLER-{digits}")
