"""Examples from Tiled, in TMX or TMJ. A tile is its global id, with the bits that flip it."""

import base64
import json
import zlib
from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from pcg._base.errors import InputError
from pcg._base.files import read_json, read_text
from pcg._games.mapfiles import tiled_xml
from pcg._games.mapfiles.example import MAX_BYTES, Example, Placed, Sheet
from pcg._games.mapfiles.tiles import flipped, lay
from pcg._games.vgdl.tileset import TiledTileset

_ID = (1 << 28) - 1
_LINKS = "source", "image", "template"

_Fields = dict[str, Any]


class TiledExample(Example):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        text = read_text(path, limit=MAX_BYTES).strip()
        is_xml = text.startswith("<")
        self._map = top = (
            tiled_xml.fields_of(ElementTree.fromstring(text)) if is_xml else read_json(path)
        )
        if top["orientation"] != "orthogonal" or top.get("infinite") in (True, "1"):
            raise InputError(f"{path} must be an orthogonal map, and not an infinite one.")
        rows, columns = int(top["height"]), int(top["width"])
        self.check_shape(rows, columns)
        self._side = int(top["tilewidth"]), int(top["tileheight"])
        if not all(0 < side <= 2048 for side in self._side):
            raise InputError(f"The tiles of {path} must have from 1 to 2,048 pixels a side.")
        self._tilesets = {int(own["firstgid"]): self._tileset(own) for own in top["tilesets"]}
        tiled = [layer for layer in _layers(top) if layer["type"] == "tilelayer"]
        if not tiled:
            raise InputError(f"{path} has no layer of tiles.")
        self.layers = [str(layer.get("name", "")) for layer in tiled]
        grids = np.stack([self._gids(layer, rows * columns) for layer in tiled], axis=-1)
        cells = grids.reshape(rows, columns, -1).tolist()
        stacks = [[tuple(gid or None for gid in stack) for stack in row] for row in cells]
        groups = [layer for layer in _layers(top) if layer["type"] == "objectgroup"]
        objects = [self._placed(n, own) for n, g in enumerate(groups) for own in g["objects"]]
        self.sheets = [Sheet(stacks, objects)]

    def _tileset(self, fields: _Fields) -> TiledTileset:
        if source := fields.get("source"):
            return TiledTileset(self.path.parent / source.replace("\\", "/"))
        return TiledTileset(self.path, fields)

    def _gids(self, layer: _Fields, cells: int) -> np.ndarray:
        if isinstance(data := layer["data"], list):
            return np.array([*map(int, data)], np.uint32)
        packed, method = base64.b64decode(data), layer.get("compression")
        if method not in (None, "", "zlib", "gzip"):
            raise InputError(
                f"{self.path} is compressed by {method!s:.20}. Save it as CSV or zlib."
            )
        unpacked = zlib.decompressobj(47).decompress(packed, 4 * cells) if method else packed
        return np.frombuffer(unpacked, "<u4")

    def _placed(self, group: int, fields: _Fields) -> Placed:
        x, y, width, height = (float(fields.get(key, 0)) for key in ("x", "y", "width", "height"))
        gid = int(fields.get("gid", 0))  # which is placed by its bottom left corner
        cell = (
            int((y + height / (-2 if gid else 2)) // self._side[1]),
            int((x + width / 2) // self._side[0]),
        )
        names = [fields.get(key) for key in ("name", "type", "class")]
        names += self.names_of(-1, gid) if gid else [Path(fields.get("template", "")).stem]
        return Placed(cell, frozenset(map(str, filter(None, names))), (group, cell, fields))

    def _in_tileset(self, gid: int) -> tuple[TiledTileset, int]:
        first = max((first for first in self._tilesets if first <= gid & _ID), default=0)
        if not first:
            raise InputError(f"{self.path} has the tile {gid & _ID}, which is in no tileset.")
        return self._tilesets[first], (gid & _ID) - first

    @property
    def palette(self) -> Hashable:
        sets = (
            (own["firstgid"], Path(own.get("source") or own["name"]).stem)
            for own in self._map["tilesets"]
        )
        groups = sum(layer["type"] == "objectgroup" for layer in _layers(self._map))
        return "element" in self._map, self._side, groups, *self.layers, *map(str, sets)

    def names_of(self, layer: int, tile: Any) -> list[str]:
        tileset, number = self._in_tileset(tile)
        return [*filter(None, [tileset.class_of(number), str(tile & _ID)])]

    def is_drawn(self, placed: Placed) -> bool:
        return "gid" in placed.source[2]

    def picture(self, sheet: Sheet) -> Image.Image:
        @cache
        def tile(gid: int) -> Image.Image:
            tileset, number = self._in_tileset(gid)
            return flipped(tileset.numbered(number), gid >> 31, gid >> 30 & 1, gid >> 29 & 1)

        top, (width, height) = self._document(sheet), self._side
        image = Image.new("RGBA", (top["width"] * width, top["height"] * height))
        for layer in _layers(top, is_shown=True):
            opacity = float(layer.get("opacity", 1))
            x, y = (float(layer.get(key, 0)) for key in ("offsetx", "offsety"))
            for cell, gid in enumerate(layer.get("data", ())):
                if gid:
                    row, column = divmod(cell, top["width"])
                    lay(
                        image,
                        tile(gid),
                        x + column * width,
                        y + (row + 1) * height - tile(gid).height,
                        opacity,
                    )
            for own in (own for own in layer.get("objects", ()) if "gid" in own):
                art = tile(int(own["gid"]))
                lay(image, art, x + own["x"], y + own["y"] - art.height, opacity)
        return image

    def _document(self, sheet: Sheet) -> _Fields:
        size = {"width": len(sheet.stacks[0]), "height": len(sheet.stacks)}
        tiled, groups, ids = count(), count(), count(1)

        def moved(placed: Placed) -> _Fields:
            _, (row, column), fields = placed.source
            x = float(fields.get("x", 0)) + (placed.cell[1] - column) * self._side[0]
            y = float(fields.get("y", 0)) + (placed.cell[0] - row) * self._side[1]
            return {
                **fields,
                "id": next(ids),
                "x": x if x % 1 else int(x),
                "y": y if y % 1 else int(y),
            }

        def filled(layer: _Fields) -> _Fields:
            if layer.get("type") == "tilelayer":
                n = next(tiled)
                kept = {k: v for k, v in layer.items() if k not in ("encoding", "compression")}
                return (
                    kept | size | {"data": [stack[n] or 0 for row in sheet.stacks for stack in row]}
                )
            if layer.get("type") == "objectgroup":
                n = next(groups)
                return layer | {"objects": [moved(p) for p in sheet.objects if p.source[0] == n]}
            return (
                layer | {"layers": [*map(filled, layer["layers"])]} if "layers" in layer else layer
            )

        return filled(self._map) | size | {"nextobjectid": next(ids)}

    def files(self, sheets: Mapping[str, Sheet], folder: Path) -> dict[str, bytes]:
        def relinked(value: Any, key: str = "") -> Any:
            if isinstance(value, dict) and key != "properties":
                return {name: relinked(item, name) for name, item in value.items()}
            if isinstance(value, list) and key != "data":
                return [relinked(item, key) for item in value]
            return self.rebased(value, folder) if key in _LINKS and value else value

        def data(top: _Fields) -> bytes:
            if "element" in top:
                return tiled_xml.xml_of(top, lambda link: self.rebased(link, folder))
            return (json.dumps(relinked(top)) + "\n").encode()

        return {self.file_of(stem): data(self._document(sheet)) for stem, sheet in sheets.items()}


def _layers(parent: _Fields, *, is_shown: bool = False) -> Iterator[_Fields]:
    """From the lowest, with those of each group in its place."""
    for layer in parent.get("layers", ()):
        if not (is_shown and layer.get("visible") in (False, "0")):
            yield layer
            yield from _layers(layer, is_shown=is_shown)
