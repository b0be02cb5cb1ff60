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
_WHITE = "FFFFFF"
_BACKGROUND_THEME, _BACKGROUND_INDEX = 0, 65  # the numbers of the paper's own colour


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def workbook_text(path: Path, *, limit: int, is_drawing: bool = True) -> str:
    """The active sheet as text. If no cell of a drawing has one character, its shading is read."""
    sheet = _active_sheet(path, limit)
    cells = sheet._cells  # openpyxl's public iterators make every empty cell up to the furthest
    marks = {place: _value(cell) for place, cell in cells.items()}
    if is_drawing and all(len(mark) != 1 for mark in marks.values()):
        shading = {place: _SHADED * _is_shaded(cell) for place, cell in cells.items()}
        marks = shading if any(shading.values()) else marks
    # An empty cell with a format may be part of a drawing, unless it lies far away.
    places = [place for place, mark in marks.items() if mark or max(place) <= _MAX_LINES]
    height, width = map(max, zip((1, 1), *places, strict=True))
    if max(height, width) > _MAX_LINES:
        raise _too_large(path)
    return "\n".join(
        "\t".join(marks.get((r, c), "") for c in range(1, width + 1)) for r in range(1, height + 1)
    )


def _active_sheet(path: Path, limit: int) -> Any:
    from openpyxl import load_workbook

    file = io.BytesIO(read_bytes(path, limit=limit))
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        with warnings.catch_warnings(action="ignore"):  # about styles that we do not read
            is_small = unpacked <= _MAX_EXPANSION * limit
            sheet = load_workbook(file, data_only=True).active if is_small else None
    except Exception:  # a damaged workbook can raise nearly anything
        raise InputError(f"{path} is not an Excel workbook. Save it again, or as CSV.") from None
    if not hasattr(sheet, "max_row"):
        raise _too_large(path)
    return sheet


def _too_large(path: Path) -> InputError:
    return InputError(f"{path} must open at a sheet of at most {_MAX_LINES} rows and columns.")


def _value(cell: Any) -> str:
    return "" if cell.value is None else " ".join(str(cell.value).split())


def _is_shaded(cell: Any) -> bool:
    fill = cell.fill
    if fill.fill_type != "solid":
        return bool(fill.fill_type)  # a pattern or a gradient
    colour = fill.fgColor
    if colour.type == "theme":
        is_white = colour.value == _BACKGROUND_THEME
    elif colour.type == "indexed":
        palette = dict(enumerate(cell.parent.parent._colors)) | {_BACKGROUND_INDEX: _WHITE}
        is_white = palette.get(colour.value, "").upper().endswith(_WHITE)
    else:
        is_white = str(colour.value).upper().endswith(_WHITE)  # Excel ignores the alpha before it
    return bool(colour.tint < (0 if is_white else 1))  # a tint darkens below 0, and 1 is white
