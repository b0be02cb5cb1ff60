"""A puzzle's clues, which are JSON: the kinds of field, and the check of their form."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from pcg._base.errors import InputError

Clues = dict[str, Any]
Grid = list[list[Any]]

MAX_SIDE, MAX_NUMBER = 40, 10**12
GRIDS = ("grid", "full grid", "regions")
LISTS = ("by row", "by column", "by region", "signs by region")
KINDS = (*GRIDS, *LISTS, "lists", "number")


def checked_clues(fields: Mapping[str, str], clues: Any) -> Clues:
    """The clues in plain lists and numbers, or an InputError that names the faulty one.

    A field that may have blanks may be left out, if another field gives the grid's size.
    """
    if not isinstance(clues, Mapping):
        raise InputError(f"The clues must be an object with {_listed(fields)}.")
    if unknown := [name for name in clues if name not in fields]:
        raise InputError(f"There is no clue {unknown[0]!r:.40}. The clues are {_listed(fields)}.")
    given = {name: clues[name] for name in fields if clues.get(name) is not None}
    grids = {n: _grid(n, fields[n], value) for n, value in given.items() if fields[n] in GRIDS}
    shapes = {name: (len(grid), len(grid[0])) for name, grid in grids.items()}
    if len(set(shapes.values())) > 1:
        sizes = (f"{name} is {rows}x{columns}" for name, (rows, columns) in shapes.items())
        raise InputError(f"The grids differ in size: {', '.join(sizes)}.")
    rows, columns = next(iter(shapes.values()), (0, 0))
    regions = [1 + max(map(max, grid)) for n, grid in grids.items() if fields[n] == "regions"]
    lengths = {"by row": rows, "by column": columns}
    checked: Clues = {}
    for name, kind in fields.items():
        if name not in given and (not rows or kind not in ("grid", "by row", "by column")):
            raise InputError(f"The clues lack {name!r}.")
        if kind in GRIDS:
            checked[name] = grids.get(name) or [[None] * columns for _ in range(rows)]
        elif kind in LISTS:
            length = lengths.get(kind, regions[0] if regions else 0)
            checked[name] = _list(name, kind, given.get(name, [None] * length), length)
        elif kind == "lists":
            lists = enumerate(_items(name, given[name], 4 * MAX_SIDE**2), 1)
            checked[name] = [_numbers(f"{name}, item {n}", items, False) for n, items in lists]
        else:
            checked[name] = _number(name, given[name], False)
    return checked


def _grid(name: str, kind: str, value: Any) -> Grid:
    rows = enumerate(_items(name, value, MAX_SIDE), 1)
    grid = [_numbers(f"{name}, row {number}", row, kind == "grid") for number, row in rows]
    if not grid or not grid[0]:
        raise InputError(f"{name} is empty. It must be a list of rows.")
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise InputError(f"{name}, row {number}, has {len(row)} cells, not {len(grid[0])}.")
    if kind == "regions":
        used = {region for row in grid for region in row}
        if gaps := set(range(len(used))) - used:
            raise InputError(f"{name} must be numbered from 0 with no gap, but has no {min(gaps)}.")
    return grid


def _list(name: str, kind: str, value: Any, length: int) -> list[Any]:
    items = _items(name, value, MAX_SIDE**2)
    if len(items) != length:
        each = kind.rpartition(" ")[2]
        raise InputError(f"{name} has {len(items)} items. It needs {length}, one for each {each}.")
    if kind != "signs by region":
        return [_number(f"{name}, item {n},", item, True) for n, item in enumerate(items, 1)]
    for number, sign in enumerate(items, 1):
        if not (isinstance(sign, str) and len(sign) == 1):
            raise InputError(f"{name}, item {number}, must be one character, not {sign!r:.40}.")
    return items


def _items(place: str, value: Any, most: int) -> list[Any]:
    if not isinstance(value, list | tuple | np.ndarray):
        raise InputError(f"{place} must be a list, not {value!r:.40}.")
    if len(value) > most:
        raise InputError(f"{place} has {len(value):,} items, and the limit is {most:,}.")
    return list(value)


def _numbers(place: str, value: Any, has_blanks: bool) -> list[Any]:
    items = _items(place, value, MAX_SIDE)
    return [
        item
        if (type(item) is int and 0 <= item <= MAX_NUMBER) or (item is None and has_blanks)
        else _number(f"{place}, place {n},", item, has_blanks)
        for n, item in enumerate(items, 1)
    ]


def _number(place: str, value: Any, may_be_blank: bool) -> int | None:
    if value is None and may_be_blank:
        return None
    is_whole = isinstance(value, int | Integral) or (
        isinstance(value, float) and value.is_integer()
    )
    if not (is_whole and 0 <= value <= MAX_NUMBER):
        blank = ", or null" * may_be_blank
        raise InputError(f"{place} must be a whole number from 0{blank}, not {value!r:.40}.")
    return int(value)


def _listed(fields: Mapping[str, str]) -> str:
    return ", ".join(f'"{name}"' for name in fields)
