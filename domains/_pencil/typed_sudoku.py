"""Reads a Sudoku, or a pattern for its givens, as people type it."""

import re
import unicodedata
from typing import NamedTuple

import pcg
from pcg.domains._pencil.grids import Cell, Grid

_SIZES = (4, 6, 9, 12, 16)
_BLANKS = {"", ".", "0", "_", "-", "*", "?", "x", "·"}
_RULING = re.compile(r"[\s|+:=*.',;_\u2500-\u257f-]*")  # a line between boxes
_BARS = re.compile(r"[|!\[\]\"'\u2500-\u257f]")
_WORD = re.compile(r"[^\W\d_]{3}(?<![a-gx]{3})", re.IGNORECASE)


class Pattern(NamedTuple):
    size: int
    cells: list[Cell]


def sudoku_in(text: str) -> Grid | None:
    """The givens. None if the text has too few digits to be meant as a Sudoku."""
    rows = _rows(text)
    if len({cell for row in rows for cell in row if cell.isdecimal()} - _BLANKS) < 3:
        return None
    rows = _square(rows, "A Sudoku")
    return [
        [_digit(cell, len(rows), r, c) for c, cell in enumerate(row)] for r, row in enumerate(rows)
    ]


def pattern_in(text: str, file: str) -> Pattern:
    rows = _square(_rows(text), f"The pattern in {file}")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    for (r, c), mark in marks.items():
        if mark not in _BLANKS and mark not in "#×o1":
            raise pcg.InputError(
                f"{file}, row {r + 1}, column {c + 1}: write x or . for {mark!r:.20}."
            )
    return Pattern(len(rows), [cell for cell, mark in marks.items() if mark and mark in "x#×o1"])


def _rows(text: str) -> list[list[str]]:
    """The cells of each line, less any title, blank lines and lines between boxes."""
    text = re.sub(r"\bnan\b", "", unicodedata.normalize("NFKC", text).lower())
    lines = [line for line in text.splitlines() if not line.startswith("```")]
    lines = [line for line in lines if not _WORD.search(line) and line.strip(" \xa0")]
    drawn = (
        line
        for line in lines
        if not (
            _RULING.fullmatch(line)
            and re.search("---?[+|]|[+|]--|^ *-{10}|==|[\u2500\u2550]", line)
        )
    )
    lines = [_BARS.sub(" ", line) for line in drawn]
    for separator in ",;\t":
        if lines and all(line.count(separator) >= 3 for line in lines):
            rows = [
                [cell.strip().removesuffix(".0") for cell in line.split(separator)]
                for line in lines
            ]
            return _trimmed(rows)
    words = [line.replace(",", " ").split() for line in lines]
    is_spaced = any(all(len(row) == size for row in words) for size in (12, 16, 144, 256))
    return words if is_spaced else [list("".join(row)) for row in words if row]


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """A spreadsheet's rows, less empty cells to the right and empty rows that are too many."""
    filled = [row for row in rows if any(row)]
    width = max((i + 1 for row in filled for i, cell in enumerate(row) if cell), default=0)
    size = next((size for size in _SIZES if size >= width), width)
    if len(rows) > size:
        ends = [i for i, row in enumerate(rows) if any(row)] or [0]
        rows = filled if len(filled) == size else rows[ends[0] : ends[-1] + 1]
    return [row[:size] for row in rows]


def _square(rows: list[list[str]], what: str) -> list[list[str]]:
    if len(rows) == 1 and (size := round(len(rows[0]) ** 0.5)) ** 2 == len(rows[0]):
        rows = [rows[0][start : start + size] for start in range(0, size * size, size)]
    if len(rows) not in _SIZES:
        found = f"{len(rows[0])} cells on one line" if len(rows) == 1 else f"{len(rows)} rows"
        raise pcg.InputError(f"{what} has 4, 6, 9, 12 or 16 rows of as many cells, not {found}.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise pcg.InputError(
                f"{what} with {len(rows)} rows needs as many cells in each, but row {number} has "
                f"{len(row)}. Write . for an empty cell."
            )
    return rows


def _digit(cell: str, size: int, r: int, c: int) -> int | None:
    if cell in _BLANKS:
        return None
    digit = int(cell) if re.fullmatch("[0-9]{1,2}", cell) else 10 + "abcdefg".find(cell)
    if not 1 <= digit <= size or (digit == 9 and cell != "9") or (len(cell) > 1 and cell.isalpha()):
        raise pcg.InputError(
            f"Row {r + 1}, column {c + 1} has {cell!r:.20}, which is not from 1 to {size}."
        )
    return digit
