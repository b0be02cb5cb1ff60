"""Tables as aligned text for a terminal, and as CSV, which is also read here."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pcg._base.errors import InputError

_SEPARATORS = "\t;,|"
_SUMMARY = re.compile(r"(grand |sub-?)?totals?\b.*|(count|sum|average|mean)[\s:=\d.]*", re.I)


class Row(NamedTuple):
    line: int  # on which it begins
    cells: list[str]


def csv_rows(text: str, place: object) -> list[Row]:
    """A table's rows that are not empty. Its separator is the one that parts the most rows."""

    def parted(separator: str) -> float:
        with suppress(csv.Error, ZeroDivisionError):
            widths = [len(cells) for cells in _reader(text, separator) if cells]
            return sum(width > 1 for width in widths) / len(widths)
        return 0

    separator, rows, line = max(_SEPARATORS, key=parted), [], 1
    # An open quote would swallow the rest of the file, and so this last line too.
    reader = _reader(f"{text}\n{separator}", separator)
    with suppress(csv.Error):
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
        if (last := rows.pop()).cells == ["", ""]:
            return [row for row in rows if any(row.cells) and not row.cells[0].startswith("sep=")]
        line = last.line
    raise InputError(f"{place}, line {line}: a cell is too long, or lacks its closing quote.")


def _reader(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def refuse_summary(row: Row, place: object) -> None:
    """Refuse the row of totals that a spreadsheet often ends in, which would pass for data."""
    if _SUMMARY.fullmatch(label := next(filter(None, row.cells), "")):
        raise InputError(f"{place}, line {row.line}: {label!r:.40} sums up the table. Delete it.")


def aligned(table: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        "   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table
    )


def csv_of(rows: Sequence[Mapping[str, Any]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows(rows[:1])  # a mapping's keys
    writer.writerows(map(_escape_formula, row.values()) for row in rows)
    return file.getvalue().encode()


def _escape_formula(value: Any) -> Any:
    """Keep a spreadsheet from taking a name for a formula."""
    is_risky = isinstance(value, str) and value.startswith(tuple("=+-@\t\r"))
    return f"'{value}" if is_risky else value
