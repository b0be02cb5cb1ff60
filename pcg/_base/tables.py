"""Tables as aligned text for a terminal, and as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any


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
