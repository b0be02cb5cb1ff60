"""The ipuz format, for Sudokus and their kin. A cell is [column, row], counted from 1."""

import json
from collections.abc import Mapping
from itertools import product
from typing import Any

from pcg._base.errors import InputError
from pcg._puzzles.exchange.entries import Entry, check_shape, refuse_rest, text_or_none
from pcg._puzzles.forms.clues import Clues
from pcg.grids import Cell, cells_of, members_of, numbered

_KIND = "http://ipuz.org/sudoku"
# The name of each type's kind, and its fields other than the givens.
_KINDS = {
    "sudoku": ("", []),
    "diagonal": ("/diagonalsudoku", ["diagonal"]),
    "windoku": ("/hypersudoku", ["windoku"]),
    "jigsaw": ("/jigsawsudoku", ["regions"]),
    "killer": ("/killersudoku", ["regions", "totals"]),
    "calcudoku": ("/calcudoku", ["regions", "totals", "operators"]),
}
_CHARACTERS = "123456789ABCDEFGHIJKLMNOP"
_WINDOWS = [
    [*product(rows, columns)] for rows, columns in product([range(1, 4), range(5, 8)], repeat=2)
]


def is_meant(document: Any) -> bool:
    return isinstance(document, Mapping) and "ipuz.org" in str(document.get("version"))


def write(entry: Entry) -> str:
    clues, size = entry.clues, entry.shape[0]
    name = next((rule for rule in ("diagonal", "windoku") if clues.get(rule)), entry.type)
    if name not in _KINDS:
        raise InputError(f"ipuz has no {entry.type}.")
    refuse_rest(entry, ["givens", *_KINDS[name][1]], "ipuz")

    def spelt(grid: Any) -> list[list[Any]]:
        return [[_CHARACTERS[n - 1] if (n or 0) > 9 else n or 0 for n in row] for row in grid]

    document = {"version": "http://ipuz.org/v2", "kind": [f"{_KIND}{_KINDS[name][0]}#1"]}
    document |= {"title": entry.title, "author": entry.author, "charset": _CHARACTERS[:size]}  # type: ignore[dict-item]
    more: dict[str, Any] = {
        "boxes": name not in ("jigsaw", "calcudoku"),
        "puzzle": spelt(clues["givens"]),
    }
    more["solution"] = entry.solution and spelt(entry.solution)
    diagonals = [[(n, n) for n in range(size)], [(n, size - 1 - n) for n in range(size)]]
    regions = members_of(clues["regions"]) if "regions" in clues else []
    zones = {"diagonal": diagonals, "windoku": _WINDOWS, "jigsaw": regions}.get(name)
    more["zones"] = zones and [{"cells": [[c + 1, r + 1] for r, c in cells]} for cells in zones]
    if "totals" in clues:
        if None in clues["totals"]:
            raise InputError("ipuz cannot hold a cage that has no total.")
        cages = zip(
            regions, clues["totals"], clues.get("operators") or "+" * len(regions), strict=True
        )
        more["cages"] = [
            {"cells": [[c + 1, r + 1] for r, c in cells], "value": total, "operator": sign}
            for cells, total, sign in cages
        ]
        more |= {
            "showoperators": name != "killer",
            "cageborder": "dashed" if name == "killer" else "thick",
        }
    return json.dumps({key: value for key, value in (document | more).items() if value is not None})


def read(document: Mapping[str, Any]) -> Entry:
    kinds = [str(kind).partition("#")[0].replace("https:", "http:") for kind in document["kind"]]
    known = {f"{_KIND}{path}": name for name, (path, _) in _KINDS.items()}
    if strange := [kind for kind in kinds if kind not in known] or ["none"] * (not kinds):
        raise InputError(f"It is an ipuz of the kind {strange[0]:.80}, which pcg does not know.")
    check_shape(size := len(rows := document["puzzle"]), len(rows[0]))
    signs = str(document.get("charset", _CHARACTERS))
    clues: Clues = {"givens": [[_given(cell, signs, document) for cell in row] for row in rows]}
    zones, cages = (_groups(document.get(key) or []) for key in ("zones", "cages"))
    names, has_boxes = {known[kind] for kind in kinds}, document.get("boxes", False)
    diagonals = [[(n, n) for n in range(size)], [(n, size - 1 - n) for n in range(size)]]
    for rule, own in {"diagonal": diagonals, "windoku": _WINDOWS}.items():
        if rule in names or document.get(rule) or all(cells in zones for cells in own):
            clues[rule], zones = 1, [cells for cells in zones if cells not in own]
    name = "jigsaw" if zones else "sudoku"
    if cages:
        name = (
            "killer"
            if (has_boxes or "killer" in names) and "calcudoku" not in names
            else "calcudoku"
        )
    is_plain = name == "sudoku" and (has_boxes or "boxes" not in document)
    if not is_plain and (name == "sudoku" or len(clues) > 1 or (zones and (cages or has_boxes))):
        raise InputError("Its zones, cages and boxes together make a type that pcg does not know.")
    if groups := cages or zones:
        labels = {cell: number for number, cells in enumerate(groups) for cell in cells}
        if sorted(labels) != cells_of(size, size) or sum(map(len, groups)) > len(labels):
            raise InputError("Its zones or cages do not cover each cell once, which pcg needs.")
        clues["regions"] = numbered(labels)
        ordered = (
            [document["cages"][labels[cells[0]]] for cells in members_of(clues["regions"])]
            if cages
            else []
        )
        clues |= {"totals": [cage.get("value") for cage in ordered]} if cages else {}
        operators = [cage.get("operator", "+") for cage in ordered]
        if name == "killer" and set(operators) != {"+"}:
            raise InputError("It has boxes, and cages that do not add, which pcg does not know.")
        clues |= {"operators": operators} if name == "calcudoku" else {}
    return Entry(
        name,
        clues,
        title=text_or_none(document.get("title")),
        author=text_or_none(document.get("author")),
    )


def _given(cell: Any, signs: str, document: Mapping[str, Any]) -> Any:
    if isinstance(cell, Mapping):
        if {"lessthan", "greaterthan", "equal"} & set(cell.get("style") or {}):
            raise InputError("It has signs between its cells, which pcg does not read from ipuz.")
        cell = cell.get("given", 0)
    if cell in (0, "0", "", document.get("empty", 0)) and str(cell) not in set(signs):
        return None
    if str(cell) not in set(signs) and type(cell) is not int:
        raise InputError(f"It has the cell {cell!r:.20}, which is none of its characters.")
    return signs.index(str(cell)) + 1 if str(cell) in set(signs) else cell


def _groups(specs: list[Any]) -> list[list[Cell]]:
    """Some programs count from 0, and then have a 0 in a group at the grid's edge."""
    groups = []
    for spec in specs:
        cells = [(row, column) for column, row in spec.get("cells", ())]
        if "rect" in spec:
            left, top, right, bottom = spec["rect"]
            check_shape(bottom - top + 1, right - left + 1)
            cells += product(range(top, bottom + 1), range(left, right + 1))
        groups.append(cells)
    first = int(all(min(cell) > 0 for cells in groups for cell in cells))
    return [sorted((r - first, c - first) for r, c in cells) for cells in groups]
