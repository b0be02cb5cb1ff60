"""What every format of example gives, and takes back."""

import os
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from pcg._base.errors import InputError

MAX_BYTES, MAX_CELLS = 50_000_000, 250_000

Cell = tuple[int, int]
Stack = tuple[Any, ...]  # a cell's tile in each layer, from the lowest, or None


class Placed(NamedTuple):
    """An object, which lies on a cell but is no tile."""

    cell: Cell
    names: frozenset[str]
    source: Any  # whatever its format needs to write it again


class Sheet(NamedTuple):
    """One map."""

    stacks: list[list[Stack]]
    objects: Sequence[Placed] = ()


class Example(ABC):
    """A file with one or more maps, which all have the same layers."""

    layers: Sequence[str] = ("",)
    is_text = False  # whether each tile is one character

    def __init__(self, path: Path) -> None:
        self.path, self.sheets = path, list[Sheet]()

    def check_shape(self, rows: int, columns: int) -> None:
        if not (0 < rows * columns <= MAX_CELLS and rows > 0):
            raise InputError(f"{self.path} must have from 1 to {MAX_CELLS:,} cells in a map.")

    @property
    def palette(self) -> Hashable:
        """What two examples must share, for a tile to mean the same in both."""
        return type(self)

    @property
    def style_layers(self) -> Sequence[str]:
        """Those whose patterns are kept, unless the user names others."""
        return self.layers

    def names_of(self, layer: int, tile: Any) -> list[str]:
        """All that the user may call a tile, with the name that pcg shows first."""
        return [str(tile)]

    def picture(self, sheet: Sheet) -> Image.Image | None:
        """The map in its own art, if it has any, with cells of equal size."""
        return None

    def is_drawn(self, placed: Placed) -> bool:
        return False

    def file_of(self, stem: str) -> str:
        return stem + self.path.suffix.lower()

    @abstractmethod
    def files(self, sheets: Mapping[str, Sheet], folder: Path) -> dict[str, bytes]:
        """The files of these maps, which are given by their stems, for this folder."""

    def rebased(self, link: str, folder: Path) -> str:
        """A link from the example to another file, as seen from the folder."""
        target = (self.path.parent / link.replace("\\", "/")).resolve()
        try:
            return Path(os.path.relpath(target, folder.resolve())).as_posix()
        except ValueError:  # on another drive
            return target.as_posix()
