"""Reads a user's tileset: a folder of pictures, or a Tiled tileset whose tiles have classes."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageColor

from pcg._base.errors import InputError
from pcg._base.files import read_json, read_text
from pcg._games.vgdl.picture_files import (
    MAX_SHEET_SIDE,
    MAX_SPRITE_SIDE,
    PictureFolder,
    read_pixels,
)

# A tileset gives the picture for a name and a facing ("up", or "" for any), if it has one.
Tileset = Callable[[str, str], Image.Image | None]

_MAX_BYTES = 50_000_000


def open_tileset(path: Path) -> Tileset:
    if os.path.isdir(path):  # noqa: PTH112  (never raises)
        folder = PictureFolder(path)

        def picture(name: str, facing: str) -> Image.Image | None:
            file = folder.find(name, facing) or folder.find(name.rpartition("/")[2], facing)
            return read_pixels(file, MAX_SPRITE_SIDE) if file else None

        return picture
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"The tileset {path} does not exist.")
    if path.suffix.lower() not in (".tsx", ".xml", ".tsj", ".json"):
        raise InputError(
            f"{path} is not a tileset. Name a folder with a picture for each sprite, or a Tiled "
            f"tileset (.tsx or .tsj) in which each tile's class is a sprite's name."
        )
    return TiledTileset(path).picture


class TiledTileset:
    """A tileset in Tiled's XML or JSON, cut from one sheet or collected from many pictures."""

    def __init__(self, path: Path, fields: dict[str, Any] | None = None) -> None:
        """With `fields`, it lies within the map in this file."""
        self._path, self._fields = path, fields or _fields_of(path)
        self._by_id = {str(tile.get("id")): tile for tile in _records(self._fields.get("tiles"))}
        self._sheet = lru_cache(maxsize=1)(self._read_sheet)
        self._tiles: dict[tuple[str, str], dict[str, Any]] = {}
        for tile in _records(self._fields.get("tiles")):
            # Tiled 1.9 alone calls it "class" in its files.
            name = str(tile.get("type") or tile.get("class") or "").strip()
            properties = {str(p.get("name")): p for p in _records(tile.get("properties"))}
            facing = str(properties.get("facing", {}).get("value", "")).strip().lower()
            if name:
                self._tiles.setdefault((name, facing), tile)
        for (name, facing), tile in list(self._tiles.items()):
            self._tiles.setdefault((name.lower(), facing), tile)

    def picture(self, name: str, facing: str) -> Image.Image | None:
        tile = self._tiles.get((name, facing)) or self._tiles.get((name.lower(), facing))
        return None if tile is None else self._cut(tile)

    def exactly(self, name: str, facing: str) -> Image.Image | None:
        """The picture of the tile whose class has just this spelling."""
        tile = self._tiles.get((name, facing), {})
        return self._cut(tile) if tile.get("type", tile.get("class")) == name else None

    def numbered(self, number: int) -> Image.Image:
        return self._cut(self._by_id.get(str(number), {"id": number}))

    def class_of(self, number: int) -> str:
        tile = self._by_id.get(str(number), {})
        return str(tile.get("type") or tile.get("class") or "").strip()

    def _cut(self, tile: dict[str, Any]) -> Image.Image:
        owner = tile if "image" in tile else self._fields
        if not isinstance(source := owner.get("image"), str):
            raise InputError(f"{self._path} names no picture file for tile {tile.get('id')!s:.20}.")
        sheet = self._sheet(source, str(owner.get("transparentcolor") or ""))
        if owner is tile:
            left, top = self._number(tile, "x", 0), self._number(tile, "y", 0)
            width = self._number(tile, "width", sheet.width)
            height = self._number(tile, "height", sheet.height)
        else:
            width, height = (self._number(owner, key) for key in ("tilewidth", "tileheight"))
            margin, spacing = (self._number(owner, key, 0) for key in ("margin", "spacing"))
            columns = (sheet.width - margin + spacing) // max(1, width + spacing)
            row, column = divmod(self._number(tile, "id"), max(1, columns))
            left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        which = f"{self._path}: tile {tile.get('id')!s:.20}"
        if not (0 < width <= sheet.width - left and 0 < height <= sheet.height - top):
            raise InputError(f"{which} is empty or lies outside {source}. Check the tiles' size.")
        if max(width, height) > MAX_SPRITE_SIDE:
            raise InputError(
                f"{which} is too large: the limit is {MAX_SPRITE_SIDE:,} pixels a side."
            )
        return sheet.crop((left, top, left + width, top + height))

    def _read_sheet(self, source: str, clear_colour: str) -> Image.Image:
        sheet = read_pixels(self._path.parent / source.replace("\\", "/"), MAX_SHEET_SIDE)
        if not clear_colour:
            return sheet
        try:
            colour = ImageColor.getrgb(f"#{clear_colour.lstrip('#')}")[:3]
        except ValueError:
            raise InputError(f"{self._path}: {clear_colour!r:.40} is not a colour.") from None
        pixels = np.array(sheet)
        pixels[(pixels[..., :3] == colour).all(axis=2)] = 0
        return Image.fromarray(pixels)

    def _number(self, record: dict[str, Any], key: str, default: int | None = None) -> int:
        text = str(record.get(key, default)).strip().removesuffix(".0")
        if not (text.isdecimal() and len(text) < 10):
            given = f"not {text!r:.40}" if key in record else "and is missing"
            raise InputError(f"{self._path}: {key} must be a whole number, {given}.")
        return int(text)


def _fields_of(path: Path) -> dict[str, Any]:
    """A tileset's fields, under the names that they have in Tiled's JSON."""
    text, fields = read_text(path, limit=_MAX_BYTES).strip(), None
    if text.startswith(("{", "[")):
        fields = read_json(path)
    else:
        try:
            root = ElementTree.fromstring(text)
        except (ElementTree.ParseError, ValueError) as error:
            raise InputError(f"{path} is not valid XML or JSON: {error}.") from None
        if root.tag == "tileset":
            fields = tileset_fields(root)
    if not isinstance(fields, dict) or "layers" in fields:
        raise InputError(f"{path} is not a Tiled tileset. Name a .tsx or .tsj file from Tiled.")
    return fields


def tileset_fields(element: ElementTree.Element) -> dict[str, Any]:
    return _attributes(element) | {"tiles": list(map(_attributes, element.findall("tile")))}


def _attributes(element: ElementTree.Element) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    fields["properties"] = [entry.attrib for entry in element.findall("properties/property")]
    if (image := element.find("image")) is not None:
        fields |= {"image": image.get("source"), "transparentcolor": image.get("trans")}
    return fields


def _records(given: object) -> list[dict[str, Any]]:
    return [item for item in given if isinstance(item, dict)] if isinstance(given, list) else []
