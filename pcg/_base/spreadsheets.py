"""Reads an Excel workbook as tab-separated text."""

import io
import warnings
import zipfile
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import read_bytes

_MAX_LINES = 200  # rows, and columns
_MAX_EXPANSION = 20  # the unzipped size, as a multiple of the limit on the file's
_SHADED = "■"


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def workbook_text(path: Path, *, limit: int) -> str:
    """The active sheet as text. If no cell holds a single character, its shading is read."""
    rows = _rows(path, limit)
    marks = [[_value(cell) for cell in row] for row in rows]
    if all(len(mark) != 1 for row in marks for mark in row):
        marks = [[_SHADED * _is_shaded(cell) for cell in row] for row in rows]
    return "\n".join("\t".join(row) for row in marks)


def _rows(path: Path, limit: int) -> list[Any]:
    from openpyxl import load_workbook

    file = io.BytesIO(read_bytes(path, limit=limit))
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        with warnings.catch_warnings(action="ignore"):  # about styles that we do not read
            is_small = unpacked <= _MAX_EXPANSION * limit
            sheet: Any = load_workbook(file, data_only=True).active if is_small else None
    except Exception:  # a damaged workbook can raise nearly anything
        raise InputError(f"{path} is not an Excel workbook. Save it again, or as CSV.") from None
    if not hasattr(sheet, "max_row") or max(sheet.max_row, sheet.max_column) > _MAX_LINES:
        raise InputError(f"{path} must open at a sheet of at most {_MAX_LINES} rows and columns.")
    return list(sheet.iter_rows())


def _value(cell: Any) -> str:
    return "" if cell.value is None else " ".join(str(cell.value).split())


def _is_shaded(cell: Any) -> bool:
    return bool(cell.fill.fill_type) and cell.fill.fgColor.value not in ("FFFFFFFF", 0)
