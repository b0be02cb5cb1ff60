"""Any type's grid, as people type it."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import examples

import pcg
from pcg._base import registry
from pcg._puzzles.reading.sources import meant_by
from pcg._puzzles.reading.type_registry import TypeRegistry

TYPES = [name for name in registry.names("puzzle") if name not in ("pentominoes", "futoshiki")]
_ = None


def clues_of(text, kind):
    meant = meant_by(text, TypeRegistry(kind))
    return meant.kind._examine(meant.source).clues


def typed(clues, gap):
    def line(items):
        return gap.join("." if item is None else str(item) for item in items) or "0"

    def lines(value):
        rows = value if isinstance(value, list) else [value]
        return map(line, rows) if isinstance(rows[0], list) else [line(rows)]

    return "\n\n".join("\n".join([f"{f}:", *lines(value)]) for f, value in clues.items())


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.slow_unless("killer|nonogram")
def test_published_puzzles_are_read_under_their_headings(shared, kind):
    lines = (shared / "pencil" / "published" / f"{kind}.jsonl").read_text().splitlines()
    for line, gap in zip(lines, " ,\t;", strict=False):
        clues = registry.build("puzzle", kind)._examine(json.loads(line)["clues"]).clues
        assert clues_of(f"Sent in for March\n\n{typed(clues, gap)}", kind) == clues


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("masyu", "Pearls\n.W.\nb..\n..○", {"pearls": [[_, 1, _], [2, _, _], [_, _, 1]]}),
        ("slitherlink", "3 . 0\n- 2 .", {"numbers": [[3, _, 0], [_, 2, _]]}),
        ("nurikabe", "12,,\n,,\n,,1", {"numbers": [[12, _, _], [_, _, _], [_, _, 1]]}),
        ("akari", ".#\n1.", {"walls": [[0, 1], [1, 0]], "numbers": [[_, _], [1, _]]}),
        ("norinori", "AAB\nABB", {"regions": [[0, 0, 1], [0, 1, 1]]}),
        ("star-battle", "aabb\naabb\nccdd\nccdd", {"stars": 1}),
        ("kakuro", "# 3\\ 4\\\n\\4 . .\n\\3 . .", {"down": [[_, 3, 4], [_, _, _], [_, _, _]]}),
        (
            "tents",
            "T..\n...\n\nrows: 1 0\ncolumns: 0 1 0",
            {"trees": [[1, 0, 0], [0, 0, 0]], "rows": [1, 0], "columns": [0, 1, 0]},
        ),
        ("slitherlink", "sep=,\n,,,\n3,.,0,\n.,2,.,\n,,,", {"numbers": [[3, _, 0], [_, 2, _]]}),
        ("killer", examples("editing.md", "Typed grids", "text")[0], {"totals": [3, 7, 7, 3] * 2}),
        ("calcudoku", "aab\nccb\ndde\n\n3+ 3÷ 6x 2- 2", {"operators": [*"+/*-+"]}),
        (
            "killer",
            "aabb\nccdd\neeff\ngghh\n\n3.7.\n7.3.\n3.7.\n7.3.",
            {"totals": [3, 7, 7, 3] * 2},
        ),
        ("futoshiki", "1 . .\n. . .\n. . .\n\nless:\n1 2 1 3", {"less": [[1, 2, 1, 3]]}),
        (
            "futoshiki",
            "1 .<.\n  v\n. . .\n\n.>. .",
            {"less": [[1, 2, 1, 3], [2, 2, 1, 2], [3, 2, 3, 1]]},
        ),
        (
            "jigsaw",
            "aabb\naabb\nccdd\nccdd\n\n1000\n0000\n0000\n0000",
            {"givens": [[1, _, _, _], *[[_] * 4] * 3]},
        ),
    ],
)
def test_a_grid_in_its_usual_signs(kind, text, expected):
    assert clues_of(text, kind).items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3..\n.2", "line 2: it has 2 cells, but line 1 has 3"),
        ("3..\n.q.", "line 2: 'q' is not a number"),
        ("3..\n.2.\n\n1..\n...", "line 4: here is a grid too many"),
    ],
)
def test_a_slip_is_named_by_its_line(text, words):
    with pytest.raises(pcg.InputError, match=words):
        clues_of(text, "slitherlink")


@given(
    st.sampled_from([*TYPES, "futoshiki"]),
    st.lists(st.sampled_from([*"0129.#aw\\+<v ,\n\n", "rows:", "givens:", "totals:"]), max_size=30),
)
def test_any_text_gives_clues_or_a_clear_error(kind, signs):
    with suppress(pcg.InputError):
        assert clues_of("".join(signs), kind)
