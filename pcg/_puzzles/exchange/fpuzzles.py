"""The JSON of f-puzzles, and SudokuPad's addresses, which hold it compressed."""

import json
import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any
from urllib.parse import unquote

from lzstring import LZString

from pcg._base.errors import InputError
from pcg._base.files import json_or_lines
from pcg._puzzles.exchange.entries import Entry, check_shape, refuse_rest, text_or_none
from pcg._puzzles.forms.clues import Clues
from pcg.grids import box_shape, cells_of, members_of, numbered

SIGN = (
    r"(?:https?://)?(?:[\w.]{0,20}\.)?(?:sudokupad\.app|crackingthecryptic\.com|f-puzzles\.com)/\S+"
)
# Each code of the compression adds at most one character to an earlier one. So this many, at six
# bits each, cannot expand to over 20 million.
LONGEST_ADDRESS = 12_000

_FLAGS = {"anti_knight": "antiknight", "anti_king": "antiking"}
_LINES = {"thermos": "thermometer", "whispers": "whispers", "renbans": "renban"}
_DOTS = {"white_dots": ("difference", "1"), "black_dots": ("ratio", "2")}
_COLOURS = {"whispers": "#67F067", "renbans": "#F067F0"}  # in which SudokuPad is to draw them
_WINDOWS = [
    [n + 1 for cell in product(rows, columns) for n in cell]
    for rows, columns in product([range(1, 4), range(5, 8)], repeat=2)
]
_HELD = {
    "givens",
    "regions",
    "totals",
    "diagonal",
    "windoku",
    "arrows",
    "cages",
    *_FLAGS,
    *_LINES,
    *_DOTS,
    "sandwich_rows",
    "sandwich_columns",
}
_NO_RULE = {
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
}
_RULES = {
    "diagonal": "Neither marked diagonal has a repeat.",
    "windoku": "No shaded window has a repeat.",
    "anti_knight": "Cells a knight's move apart differ.",
    "anti_king": "Cells a king's move apart differ.",
    "thermos": "Digits rise from the bulb of a thermometer.",
    "arrows": "A circle is the sum of its arrow.",
    "whispers": "Neighbours on a green line differ by at least half the grid's size.",
    "renbans": "A purple line has consecutive digits, in any order.",
    "cages": "A cage has its total, and no repeat.",
    "totals": "A cage has its total, and no repeat.",
    "white_dots": "Digits across a white dot differ by 1. Not all dots are given.",
    "black_dots": "Across a black dot, one digit is twice the other.",
    "sandwich_rows": "A number outside is the sum between its line's least and greatest digits.",
}


def is_meant(document: Any) -> bool:
    return (
        isinstance(document, Mapping)
        and {"size", "grid"} <= document.keys()
        and "clues" not in document
    )


def write(entry: Entry) -> str:
    text = json.dumps(document_of(entry), separators=(",", ":"))
    return f"https://sudokupad.app/fpuzzles{LZString.compressToBase64(text)}"


def document_of(entry: Entry) -> dict[str, Any]:
    if entry.type not in ("sudoku", "jigsaw", "killer"):
        raise InputError(f"The format of f-puzzles and SudokuPad has no {entry.type}.")
    refuse_rest(entry, _HELD, "SudokuPad")
    clues, size = entry.clues, entry.shape[0]
    grid = [[{"value": n, "given": True} if n else {} for n in row] for row in clues["givens"]]
    for r, c in cells_of(size, size) if entry.type == "jigsaw" else ():
        grid[r][c]["region"] = clues["regions"][r][c]
    cages = clues.get("cages", [])
    if entry.type == "killer":
        pairs = zip(members_of(clues["regions"]), clues["totals"], strict=True)
        cages = [[total, *(n + 1 for cell in cells for n in cell)] for cells, total in pairs]
    sums = [(f"R{n}C0", total) for n, total in enumerate(clues.get("sandwich_rows", ()), 1)]
    sums += [(f"R0C{n}", total) for n, total in enumerate(clues.get("sandwich_columns", ()), 1)]
    document = {
        "size": size,
        "title": entry.title,
        "author": entry.author,
        "ruleset": " ".join(
            [
                "Each row, column and region has each digit once.",
                *(_RULES[f] for f in clues if f in _RULES),
            ]
        ),
        "grid": grid,
        "solution": entry.solution and [n for row in entry.solution for n in row],
        **dict.fromkeys(("diagonal+", "diagonal-"), bool(clues.get("diagonal"))),
        **{key: bool(clues.get(field)) for field, key in _FLAGS.items()},
        **{key: [{"lines": [_names(p)]} for p in clues.get(f, ())] for f, key in _LINES.items()},
        **{key: [{"cells": _names(p)} for p in clues.get(f, ())] for f, (key, _) in _DOTS.items()},
        "extraregion": [{"cells": _names(window)} for window in _WINDOWS * clues.get("windoku", 0)],
        "arrow": [
            {"cells": _names(path[:2]), "lines": [_names(path)]} for path in clues.get("arrows", ())
        ],
        "killercage": [
            {"cells": _names(cells), "value": str(total or "")} for total, *cells in cages
        ],
        "sandwichsum": [
            {"cell": cell, "value": str(total)} for cell, total in sums if total is not None
        ],
        "line": [
            {"lines": [_names(path)], "outlineC": colour, "width": 0.3, "isNewConstraint": True}
            for field, colour in _COLOURS.items()
            for path in clues.get(field, ())
        ],
    }
    return {key: value for key, value in document.items() if value}


def read_address(address: str) -> Entry:
    found = re.search(r"(?:/|puzzleid=)fpuzzles(.+)|[?&]load=(.+)", unquote(address))
    if not found:
        raise InputError(
            "It is a short link or in SudokuPad's own format. Give its f-puzzles address."
        )
    if len(packed := re.split("[?&#]", found[1] or found[2])[0]) > LONGEST_ADDRESS:
        raise InputError(f"It has over {LONGEST_ADDRESS:,} characters, the limit.")
    try:
        text = LZString.decompressFromBase64(packed)
    except (KeyError, IndexError, TypeError, UnboundLocalError):
        text = None
    if not (text and is_meant(document := json_or_lines(text, "The address"))):
        raise InputError("It holds no puzzle. Check that all of it was copied.")
    return read(document)


def read(document: Mapping[str, Any]) -> Entry:
    rest = {key: value for key, value in document.items() if value and key not in _NO_RULE}
    check_shape(size := document["size"], len(document["grid"]))
    clues: Clues = {
        "givens": [
            [cell.get("value") if cell.get("given") else None for cell in row]
            for row in document["grid"]
        ]
    }

    def taken(key: str, convert: Callable[[Any], list[Any]], usual: str | None = None) -> list[Any]:
        items = rest.pop(key, [])
        if usual and any(str(item.get("value") or usual) != usual for item in items):
            raise InputError(f"It has a {key} other than {usual}, which pcg does not know.")
        return [one for item in items for one in convert(item)]

    if rest.keys() >= {"diagonal+", "diagonal-"}:
        clues["diagonal"] = int(bool(rest.pop("diagonal+") and rest.pop("diagonal-")))
    if sorted(_path(sorted(zone["cells"])) for zone in rest.get("extraregion", ())) == _WINDOWS:
        clues["windoku"] = int(bool(rest.pop("extraregion")))
    found: Clues = {field: int(bool(rest.pop(key, 0))) for field, key in _FLAGS.items()}
    found |= {f: taken(key, _paths, str(-(-size // 2))) for f, key in _LINES.items()}
    found |= {f: taken(key, lambda dot: [_path(dot["cells"])], n) for f, (key, n) in _DOTS.items()}
    if any(len(arrow["cells"]) != 1 for arrow in rest.get("arrow", ())):
        raise InputError("It has an arrow whose sum takes several cells, which pcg does not know.")
    found["arrows"] = taken("arrow", _paths)
    found["cages"] = taken(
        "killercage", lambda cage: [[int(cage.get("value") or 0) or None, *_path(cage["cells"])]]
    )
    for (r, c), total in taken(
        "sandwichsum",
        lambda s: (
            [(_path([s["cell"]]), int(s["value"]))] if s.get("value") not in (None, "") else []
        ),
    ):
        field, line = ("sandwich_rows", r) if 0 < r <= size else ("sandwich_columns", c)
        clues.setdefault(field, [None] * size)[line - 1] = total
    drawn = [line for field in _COLOURS for line in found[field]]
    if all(
        path in drawn or path[::-1] in drawn
        for line in rest.get("line", ())
        for path in _paths(line)
    ):
        rest.pop("line", None)
    if rest:
        raise InputError(f"It has the rule {min(rest)!r:.40}, which pcg does not know.")
    name, clues = _typed(document, clues | {field: own for field, own in found.items() if own})
    return Entry(
        name,
        clues,
        title=text_or_none(document.get("title")),
        author=text_or_none(document.get("author")),
    )


def _typed(document: Mapping[str, Any], clues: Clues) -> tuple[str, Clues]:
    (height, width), cells = box_shape(size := document["size"]), cells_of(size, size)
    boxes = {(r, c): r // height * height + c // width for r, c in cells}
    regions = {(r, c): document["grid"][r][c].get("region", boxes[r, c]) for r, c in cells}
    if numbered(regions) != numbered(boxes):
        if others := clues.keys() - {"givens"}:
            raise InputError(
                f"It has jigsaw regions and {min(others)}, which pcg does not combine."
            )
        return "jigsaw", clues | {"regions": numbered(regions)}
    cages = clues.get("cages", [])
    labels = {
        (r - 1, c - 1): n
        for n, cage in enumerate(cages)
        for r, c in zip(cage[1::2], cage[2::2], strict=True)
    }
    is_covered = sorted(labels) == cells and sum(len(cage) // 2 for cage in cages) == len(cells)
    if is_covered and clues.keys() == {"givens", "cages"}:
        totals = [cages[labels[cage[0]]][0] for cage in members_of(numbered(labels))]
        return "killer", {"givens": clues["givens"], "regions": numbered(labels), "totals": totals}
    if any(cage[0] is None for cage in cages):
        raise InputError("It has a cage with no total, which pcg knows only in a killer Sudoku.")
    return "sudoku", clues


def _names(path: list[int]) -> list[str]:
    return [f"R{r}C{c}" for r, c in zip(path[::2], path[1::2], strict=True)]


def _path(names: list[str]) -> list[int]:
    return [int(number) for name in names for number in name.upper().removeprefix("R").split("C")]


def _paths(item: Mapping[str, Any]) -> list[list[int]]:
    return [*map(_path, item["lines"])]
