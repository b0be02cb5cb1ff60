"""Reads any type's clues as people type them. See docs/editing.md."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._puzzles.forms.clues import GRIDS, MAX_SIDE, Clues
from pcg.grids import flat, members_of, numbered

BLANKS = {"", ".", "_", "-", "?", "·"}

_RULING = re.compile(r"[\s|+=\u2500-\u257f-]*[+=\u2500-\u257f][\s|+=\u2500-\u257f-]*")
_REMARK = re.compile(r"\s*(#\s+\w\w|//|sep=).*|.*\b[^\W\d]{3,}\b.*\s\S.*|.*\S\s+[^\W\d]{3,}\b.*")
_OPERATORS = str.maketrans("x×÷:\u2212", "**//-")
_GAPS = " ,;\t"

CellReader = Callable[[str], Mapping[str, int | None] | None]
Lines = list[tuple[int, str]]


class _Block(NamedTuple):
    field: str  # or none, if it has no heading
    lines: Lines


def typed_clues(text: str, fields: Mapping[str, str], read_cell: CellReader) -> Clues | None:
    """Blocks that have no heading fill the fields in order, with the regions first."""
    clues: Clues = {}
    blocks = list(_blocks(unicodedata.normalize("NFKC", text).lower(), fields))
    named = {block.field for block in blocks}
    order = sorted(
        fields, key=lambda f: (fields[f] != "regions", f == "givens" and "totals" in fields)
    )
    has_one_grid = sum(kind in GRIDS for kind in fields.values()) == 1
    for heading, lines in sorted(
        blocks, key=lambda block: "by region" in fields.get(block.field, "")
    ):
        field = heading or next((f for f in order if f not in {*clues, *named}), "")
        if not field or field in clues:
            raise InputError(f"line {lines[0][0]}: here is a grid too many. Give one puzzle.")
        if len(lines) > 4 * MAX_SIDE**2:
            raise InputError(f"line {lines[0][0]}: {field} has far too many lines.")
        if fields[field] in GRIDS:
            reader: CellReader = read_cell if has_one_grid or not heading else lambda _: None
            clues |= _grids(field, fields[field], lines, reader)
        else:
            clues |= _lists(field, fields, lines, clues)
    return clues or None


def _blocks(text: str, fields: Mapping[str, str]) -> Iterator[_Block]:
    """Blank lines and headings part them. In a lone grid, a spreadsheet's empty row is a row."""
    numbered_lines = [
        (n, line)
        for n, line in enumerate(text.splitlines(), 1)
        if _heading(line, fields) or not (_RULING.fullmatch(line) or _REMARK.fullmatch(line))
    ]
    gaps = _GAPS if len(fields) > 1 else " "
    for is_blank, group in groupby(numbered_lines, lambda pair: not pair[1].strip(gaps)):
        blocks = [_Block("", [])]
        for number, line in () if is_blank else group:
            if heading := _heading(line, fields):
                blocks.append(
                    _Block(
                        heading[1], [(number, heading[2])] * bool((heading[2] or "").strip(_GAPS))
                    )
                )
            else:
                blocks[-1].lines.append((number, line))
        if _begins_with_title(blocks[0].lines):
            del blocks[0].lines[0]
        yield from (block for block in blocks if any(line.strip(_GAPS) for _, line in block.lines))


def _heading(line: str, fields: Mapping[str, str]) -> re.Match[str] | None:
    found = re.fullmatch(r"\s*([a-z_]+)\s*(?:[:=,;\t]+(.*))?", line)
    return found if found and found[1] in fields else None


def _begins_with_title(lines: Lines) -> bool:
    """A word may be a row of letters, but then it is as long as the next."""
    word, below = (line.strip(_GAPS) for _, line in [*lines, (0, ""), (0, "")][:2])
    return word.isalpha() and 2 < len(word) != len(below)


def _cells(line: str) -> list[str]:
    line = re.sub(r"[|\u2500-\u257f\"]", " ", line)
    if re.search("[,;\t]", line):
        return [cell.strip().removesuffix(".0") for cell in re.split("[,;\t]", line)]
    return line.split() if len(line.split()) > 1 else list(line.strip())


def _grids(field: str, kind: str, lines: Lines, read_cell: CellReader) -> Clues:
    """The type may read one sign as the clues of several fields."""
    rows = [(number, _cells(line)) for number, line in lines]
    if any("." in cells for _, cells in rows):  # so what is wholly empty is a margin or a gap
        used = [c for _, cells in rows for c, cell in enumerate(cells) if cell]
        rows = [(n, cells[min(used) : max(used) + 1]) for n, cells in rows if any(cells)]
    for number, cells in rows:
        if not any(cells) and number in (rows[0][0], rows[-1][0]):
            raise InputError(f"line {number}: it may be a row or a gap. Put . in it, or delete it.")
        if len(cells) != len(rows[0][1]):
            raise InputError(
                f"line {number}: it has {len(cells)} cells, but line {rows[0][0]} has "
                f"{len(rows[0][1])}. Write . for an empty cell."
            )
    if kind == "regions":
        labels = {(r, c): cell for r, (_, cells) in enumerate(rows) for c, cell in enumerate(cells)}
        return {field: numbered(labels)}
    if (
        field == "givens"
        and not read_cell("0")
        and all(map(BLANKS.isdisjoint, dict(rows).values()))
    ):
        rows = [(number, [cell.lstrip("0") for cell in cells]) for number, cells in rows]
    read: list[list[Any]] = [
        [read_cell(cell) or {field: _number(cell, n)} for cell in cells] for n, cells in rows
    ]
    names = dict.fromkeys(name for row in read for cell in row for name in cell)
    return {name: [[cell.get(name) for cell in row] for row in read] for name in names}


def _lists(field: str, fields: Mapping[str, str], lines: Lines, clues: Clues) -> Clues:
    kind = fields[field]
    rows = [(n, [line.strip()] if line.strip().isdecimal() else _cells(line)) for n, line in lines]
    if kind == "lists":
        return {field: [[*filter(None, (_number(c, n) for c in cells))] for n, cells in rows]}
    items = [(number, cell.translate(_OPERATORS)) for number, cells in rows for cell in cells]
    if kind == "number":
        return {field: _number(items[0][1], items[0][0])}
    if "region" in kind and "regions" in clues and len(items) == len(flat(clues["regions"])):
        width = len(clues["regions"][0])  # so each is written in a cell of its region
        own = ([items[r * width + c] for r, c in cells] for cells in members_of(clues["regions"]))
        items = [max(cells, key=lambda item: item[1] not in BLANKS) for cells in own]
    if kind == "signs by region":
        return {field: [cell for _, cell in items]}
    signs = [name for name in fields if fields[name] == "signs by region"]
    if kind == "by region" and signs and any(c[1:] and not c.isdecimal() for _, c in items):
        return {
            field: [_number(cell.rstrip("+-*/"), number) for number, cell in items],
            signs[0]: [cell.lstrip("0123456789") or "+" for _, cell in items],
        }
    return {field: [_number(cell, number) for number, cell in items]}


def _number(cell: str, line: int) -> int | None:
    if cell not in BLANKS and not re.fullmatch("[0-9]{1,12}", cell):
        raise InputError(f"line {line}: {cell!r:.20} is not a number. Write . for an empty cell.")
    return None if cell in BLANKS else int(cell)
