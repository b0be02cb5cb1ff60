"""Examples with one layer: text, CSV and PNG."""

import csv
import io
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from pcg._base.errors import InputError, whole_number
from pcg._base.files import read_text, unfenced
from pcg._base.tables import csv_rows
from pcg._drawing.raster import enlarged, png_of
from pcg._games.mapfiles.example import MAX_BYTES, Example, Sheet
from pcg._games.vgdl.picture_files import MAX_SHEET_SIDE, read_pixels

_LEAST_CELL = 8  # pixels, in a picture to look at


class TextExample(Example):
    is_text = True

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        rows = self._rows(read_text(path, limit=MAX_BYTES))
        self.check_shape(len(rows), max((len(cells) for _, cells in rows), default=0))
        width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
        for line, cells in rows:
            if len(cells) != width:
                raise InputError(
                    f"{path}, line {line}: it has {len(cells)} cells, and most rows have {width}. "
                    f"An example holds one map, and nothing else."
                )
        self.sheets = [Sheet([[(cell,) for cell in cells] for _, cells in rows])]

    def _rows(self, text: str) -> list[tuple[int, Sequence[str]]]:
        """Spaces may be tiles, so they are dropped only if rows differ or all just end in them."""
        lines = [(n, line) for n, line in enumerate(unfenced(text).splitlines(), 1) if line]
        is_padded = all(line.endswith(" ") and " " not in line.rstrip() for _, line in lines)
        if is_padded or len({len(line) for _, line in lines}) > 1:
            lines = [(n, line.rstrip()) for n, line in lines if line.strip()]
            if any(" " in line.strip() for _, line in lines[1:]):
                width = max(len(line) for _, line in lines)
                return [(n, line.ljust(width)) for n, line in lines]
        return [*lines]

    def files(self, sheets: Mapping[str, Sheet], folder: Path) -> dict[str, bytes]:
        rows = {stem: [[tile for (tile,) in row] for row in s.stacks] for stem, s in sheets.items()}
        return {self.file_of(stem): self._text(own).encode() for stem, own in rows.items()}

    def _text(self, rows: list[list[str]]) -> str:
        return "".join(f"{''.join(row)}\n" for row in rows)


class CsvExample(TextExample):
    is_text = False

    def _rows(self, text: str) -> list[tuple[int, Sequence[str]]]:
        rows = csv_rows(text, self.path)
        self._separator = max(",;\t", key=text.count)
        if rows[2:] and not any(rows[0].cells[1:]) and any(rows[1].cells[1:]):
            del rows[0]  # a title
        if all(not row.cells[-1] for row in rows):
            return [(row.line, row.cells[:-1]) for row in rows]
        return [(row.line, row.cells) for row in rows]

    def _text(self, rows: list[list[str]]) -> str:
        csv.writer(file := io.StringIO(), delimiter=self._separator).writerows(rows)
        return file.getvalue()


class PngExample(Example):
    """A tile is its pixels. One of a single pixel goes by its colour, and any other by a number."""

    def __init__(self, path: Path, side: int) -> None:
        super().__init__(path)
        self._side = side = whole_number("The size of a tile", side, 1, 512)
        pixels = np.array(read_pixels(path, MAX_SHEET_SIDE))
        if pixels.shape[0] % side or pixels.shape[1] % side:
            raise InputError(f"The sides of {path} are not whole tiles of {side} pixels.")
        rows, columns = pixels.shape[0] // side, pixels.shape[1] // side
        self.check_shape(rows, columns)
        pixels[pixels[..., 3] == 0] = 0
        tiles = pixels.reshape(rows, side, columns, side, 4).swapaxes(1, 2)
        self.sheets = [Sheet([[(tile.tobytes(),) for tile in row] for row in tiles])]
        cells = np.ndindex(rows, columns)
        self._firsts = {self.sheets[0].stacks[r][c][0]: (r, c) for r, c in reversed([*cells])}

    @property
    def palette(self) -> Hashable:
        return type(self), self._side

    def names_of(self, layer: int, tile: Any) -> list[str]:
        if self._side == 1:
            return [f"#{tile.hex()}".removesuffix("ff")]
        row, column = self._firsts.get(tile, (-1, -1))
        return [f"r{row + 1}c{column + 1}" if row >= 0 else f"#{hash(tuple(tile)) % 16**6:06x}"]

    def _image(self, sheet: Sheet) -> Image.Image:
        data = b"".join(tile for row in sheet.stacks for (tile,) in row)
        rows, side = len(sheet.stacks), self._side
        tiles = np.frombuffer(data, np.uint8).reshape(rows, -1, side, side, 4)
        return Image.fromarray(tiles.swapaxes(1, 2).reshape(rows * side, -1, 4))

    def picture(self, sheet: Sheet) -> Image.Image:
        return enlarged(self._image(sheet), -(-_LEAST_CELL // self._side))

    def files(self, sheets: Mapping[str, Sheet], folder: Path) -> dict[str, bytes]:
        return {self.file_of(stem): png_of(self._image(sheet)) for stem, sheet in sheets.items()}
