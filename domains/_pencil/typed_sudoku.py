"""Reads Sudokus as people type them.

Each line is a puzzle, a row of one, or a remark. Whatever is none of these is an error.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pcg
from pcg.grids import Grid

_SIZES = (4, 6, 9, 12, 16)
_AREAS = tuple(size * size for size in _SIZES)
_BLANKS = {"", ".", "0", "_", "-", "*", "?", "x", "·"}
_COMMENT = re.compile(r"(^|\s)(#|//).*|^;\s*[^\W\d].*")
_SHEET_ERROR = re.compile(r"#(n/a|(value|ref|div/0|num|null)!|name\?)")
_DATE = re.compile(r"\s*(20\d\d([-/.]\d\d?){2}|(\d\d?[-/.]){2}20\d\d)[\s,;]*")
_SECTION = re.compile(r"\s*\[([a-z ]{5,})\]\s*")  # of an .sdk file
_FRAME = re.compile(r"[\s|+:=*.',;_\u2500-\u257f-]*")
_RULE = re.compile(r"---?[+|*]|[+|*]--|^ *-{10}|==|[\u2500\u2550]")
_BARS = re.compile(r"[|!\[\]\"'\u2500-\u257f]")
_WORD = re.compile(r"([^\W\d_])(?!\1\1)[^\W\d_]{2}(?<![a-gx]{3})|^\W*[^\W\d_a-gx]{2}\W*\d*\W*$")
_FIELD = re.compile(r"[^\s,;|:=/\"']{16,}")
_LONGEST_GROUP = 27  # of cells, in a line that is parted by spaces
_ADVICE = "Write . for an empty cell, and # before a remark."


class _Row(NamedTuple):
    line: int
    cells: list[str]
    is_from_sheet: bool = False  # where empty cells may also pad the grid
    is_after_a_gap: bool = False


def sudokus_in(text: str) -> list[Grid]:
    """The givens of each puzzle. There are none if the text has too few digits to be meant so."""
    rows = list(_rows(text))
    if len({cell for row in rows for cell in row.cells if cell.isdecimal()} - _BLANKS) < 3:
        return []
    return [
        [[_digit(row, c, len(grid)) for c in range(len(grid))] for row in grid]
        for grid in _grids(rows)
    ]


def _rows(text: str) -> Iterator[_Row]:
    """The cells of each line that has any, less remarks and the lines between boxes."""
    text = re.sub(r"\bnan\b", "", unicodedata.normalize("NFKC", text).lower())
    section, is_after_a_gap = "puzzle", False
    for number, whole in enumerate(text.splitlines(), 1):
        if heading := _SECTION.fullmatch(whole):
            section = heading[1]
        if error := _SHEET_ERROR.search(whole):
            raise _fault(number, f"{error[0].upper()} is a spreadsheet's error, and not a cell.")
        line = _COMMENT.sub("", whole)
        if _FRAME.fullmatch(line) and _RULE.search(line):
            continue
        is_skipped = (
            heading or _DATE.fullmatch(line) or not section.startswith(("puzzle", "sudoku"))
        )
        rows = [] if is_skipped else _whole_puzzles(number, line) or _row_of(number, line)
        yield from (row._replace(is_after_a_gap=is_after_a_gap) for row in rows)
        is_after_a_gap = not rows


def _whole_puzzles(number: int, line: str) -> list[_Row]:
    """The unbroken puzzles on a line. The rest, such as a rating or an answer, is a remark."""
    fields = [f for f in _FIELD.findall(line) if 2 * len(re.findall(r"[\d._*·-]", f)) > len(f)]
    longest = max(map(len, fields := [f for f in fields if re.search(r"\d", f)]), default=0)
    if longest in _AREAS:
        fields = [field for field in fields if len(field) == longest]
        unsolved = [field for field in fields if set(field) & _BLANKS]
        return [_Row(number, list(field)) for field in unsolved or fields]
    if longest > _LONGEST_GROUP:
        raise _fault(number, f"it has {longest} cells, where a Sudoku of size 9 has 81.")
    return []


def _row_of(number: int, line: str) -> list[_Row]:
    if _WORD.search(line) and not re.search(r"[\d.]{16}", line):
        return []
    line = _BARS.sub(" ", line)
    for separator in ",;\t":
        if line.count(separator) >= 3:
            cells = [cell.strip().removesuffix(".0") for cell in line.split(separator)]
            return [_Row(number, cells, is_from_sheet=True)]
    words = line.replace(",", " ").split()
    if len(words) == 9 and "".join(words).isdecimal() and len(set(map(len, words))) > 1:
        raise _fault(number, "these are pencil marks. Give just the givens, with . for the rest.")
    cells = words if len(words) in (12, 16, 144, 256) else list("".join(words))
    is_a_label = len(cells) < _SIZES[0] or re.fullmatch(r"[a-g\s]+\d*", line.strip())
    return [] if is_a_label and len(cells) < 9 else [_Row(number, cells)]


def _grids(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The rows, gathered into squares."""

    def shape(row: _Row) -> str:
        is_whole = len(row.cells) in _AREAS[1:] and any(row.cells)
        return "whole" if is_whole else "sheet" if row.is_from_sheet else "typed"

    for kind, group in groupby(rows, shape):
        run = list(group)
        marks = {cell for row in run for cell in row.cells}
        is_small = {len(row.cells) for row in run} == {16} and marks <= {*"1234", *_BLANKS}
        is_small = is_small and (len(run) == 1 or kind == "typed")
        if kind == "whole" or is_small:
            yield from map(_folded, run)
        elif kind == "typed" or marks != {""}:
            yield from _squares(_trimmed(run) if kind == "sheet" else run)


def _folded(row: _Row) -> list[_Row]:
    size = math.isqrt(len(row.cells))
    return [_Row(row.line, row.cells[i : i + size]) for i in range(0, size * size, size)]


def _squares(rows: list[_Row]) -> Iterator[list[_Row]]:
    start = 0
    while start < len(rows):
        first, size = rows[start].line, len(rows[start].cells)
        if size not in _SIZES:
            raise _fault(first, f"a row has 4, 6, 9, 12 or 16 cells, not {size}. {_ADVICE}")
        square, start = rows[start : start + size], start + size
        for row in square:
            if len(row.cells) != size:
                problem = f"it has {len(row.cells)} cells, but line {first} has {size}."
                raise _fault(row.line, f"{problem} {_ADVICE}")
        gaps = [i for i, row in enumerate(square) if i and row.is_after_a_gap]
        runs_on = gaps and start < len(rows) and not rows[start].is_after_a_gap
        if len(square) < size or runs_on:
            count = gaps[-1] if runs_on else len(square)
            raise _fault(first, f"the grid that begins here has {count} rows, not {size}.")
        yield square


def _trimmed(rows: list[_Row]) -> list[_Row]:
    """A spreadsheet's rows, less the empty rows and columns around its grids."""
    filled = [i for i, row in enumerate(rows) if any(row.cells)]
    used = [c for row in rows for c, cell in enumerate(row.cells) if cell]
    left, right, width = min(used), max(used) + 1, max(len(row.cells) for row in rows)
    sizes = [size for size in _SIZES if right - left <= size <= width]
    choices = rows, [rows[i] for i in filled], rows[filled[0] : filled[-1] + 1]
    fits = [(rows, size) for size in sizes if size == len(rows)]
    fits += [(kept, size) for kept in choices[1:] for size in sizes if len(kept) % size == 0]
    if not fits:
        return [row._replace(cells=row.cells[: max([right, *sizes[:1]])]) for row in rows]
    kept, size = fits[0]
    starts = range(max(0, right - size), min(left, width - size) + 1)
    if len(starts) > 1:
        raise _fault(
            kept[0].line, "the grid's first column is in doubt. Write . in its top left cell."
        )
    return [row._replace(cells=row.cells[starts[0] : starts[0] + size]) for row in kept]


def _digit(row: _Row, column: int, size: int) -> int | None:
    if (cell := row.cells[column]) in _BLANKS:
        return None
    digit = int(cell) if re.fullmatch("[0-9]{1,2}", cell) else 10 + "abcdefg".find(cell)
    if not 1 <= digit <= size or (digit == 9 and cell != "9") or (len(cell) > 1 and cell.isalpha()):
        raise _fault(
            row.line, f"{cell!r:.20} is not from 1 to {size}, in a grid of {size**2} cells."
        )
    return digit


def _fault(line: int, problem: str) -> pcg.InputError:
    return pcg.InputError(f"line {line}: {problem}")
