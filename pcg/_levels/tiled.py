"""Writes maps for Tiled, as XML or JSON. Both come from one document, in the JSON's shape."""

import json
import re
from collections.abc import Mapping
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pcg._games.vgdl.tiles import BACKGROUND
from pcg._levels.atlas import Atlas
from pcg._levels.maps import Map, MapObject, Maps, Value

# Later versions of Tiled read this format, and call a `type` a class. Loaders need both fields.
_VERSION = {"version": "1.8", "tiledversion": "1.8.2"}
_TYPES = ((bool, "bool"), (int, "int"), (float, "float"), (str, "string"))
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_Document = dict[str, Any]


def tmx_files(maps: Maps) -> dict[str, bytes]:
    """A map in XML for each level, and the tileset that they share."""
    tileset = f"{maps.atlas.stem}.tsx"
    files = {f"{level.stem}.tmx": _tmx(_map(level, maps.atlas), tileset) for level in maps.levels}
    return files | {tileset: tsx_of(maps.atlas)}


def tmj_files(maps: Maps) -> dict[str, bytes]:
    """A map in JSON for each level. Each holds the tileset, as engines such as Phaser require."""
    shared = {"type": "map", "tilesets": [{"firstgid": 1, **_tileset(maps.atlas)}]}
    documents = {level.stem: _map(level, maps.atlas) | shared for level in maps.levels}
    return {f"{stem}.tmj": (json.dumps(d) + "\n").encode() for stem, d in documents.items()}


def tsx_of(atlas: Atlas) -> bytes:
    fields = _tileset(atlas)
    image = {"source": fields.pop("image")}
    image |= {side: fields.pop(f"image{side}") for side in ("width", "height")}
    root = _element("tileset", _VERSION | fields)
    root.append(_element("image", image))
    root.extend([_element("tile", tile) for tile in fields["tiles"]])
    return _xml(root)


def _tileset(atlas: Atlas) -> _Document:
    return {
        "name": atlas.stem,
        "tilewidth": atlas.side,
        "tileheight": atlas.side,
        "spacing": 0,
        "margin": 0,
        "tilecount": atlas.columns * atlas.rows,
        "columns": atlas.columns,
        "image": atlas.file,
        "imagewidth": atlas.size[0],
        "imageheight": atlas.size[1],
        "tiles": [
            {"id": number, "type": tile.name, **_facing(tile.facing)}
            for tile, number in atlas.tiles.items()
            if tile.name
        ],
    }


def _map(level: Map, atlas: Atlas) -> _Document:
    size, cells = {"width": level.width, "height": level.height}, range(level.width * level.height)
    layers: list[_Document] = [
        {"type": "tilelayer", "name": name, **size, "data": [tiles.get(i, -1) + 1 for i in cells]}
        for name, tiles in level.layers.items()
    ]
    ids, group = count(1), {"type": "objectgroup", "draworder": "index"}
    for name, sprites in {"objects": level.objects, "invisible": level.invisible}.items():
        if objects := [_object(sprite, next(ids), atlas.side) for sprite in sprites]:
            layers.append({**group, "name": name, "objects": objects, "visible": name == "objects"})
    usual = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        **_VERSION,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        "tilewidth": atlas.side,
        "tileheight": atlas.side,
        "infinite": False,
        "backgroundcolor": BACKGROUND,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        **_properties(level.properties),
        "layers": [{"id": i, **usual, **layer} for i, layer in enumerate(layers, 1)],
    }


def _object(sprite: MapObject, number: int, side: int) -> _Document:
    # Tiled places an object by its top left corner, but by its bottom left if it is a tile.
    tile = {} if sprite.tile is None else {"gid": sprite.tile + 1}
    return {
        "id": number,
        "name": sprite.name,
        "type": sprite.name,
        **tile,
        "x": sprite.column * side,
        "y": (sprite.row + bool(tile)) * side,
        "width": side,
        "height": side,
        "rotation": 0,
        "visible": True,
        **_facing(sprite.facing),
    }


def _facing(facing: str) -> _Document:
    return _properties({"facing": facing} if facing else {})


def _properties(values: Mapping[str, Value]) -> _Document:
    properties = [
        {"name": name, "type": next(t for c, t in _TYPES if isinstance(value, c)), "value": value}
        for name, value in values.items()
    ]
    return {"properties": properties} if properties else {}


def _tmx(document: _Document, tileset: str) -> bytes:
    root = _element("map", document)
    root.append(_element("tileset", {"firstgid": 1, "source": tileset}))
    for layer in document["layers"]:
        tag = "layer" if layer.pop("type") == "tilelayer" else "objectgroup"
        root.append(element := _element(tag, layer))
        element.extend([_element("object", sprite) for sprite in layer.get("objects", [])])
        if tag == "layer":
            data, width = list(map(str, layer["data"])), layer["width"]
            rows = (",".join(data[start : start + width]) for start in range(0, len(data), width))
            SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return _xml(root)


def _element(tag: str, fields: _Document) -> Element:
    """An element with the fields that are not lists as its attributes, and with its properties."""
    element = Element(tag)
    for name, value in fields.items():
        if isinstance(value, bool):
            value = json.dumps(value) if tag == "property" else int(value)
        if not isinstance(value, list):
            element.set(name, _NOT_XML.sub("\ufffd", str(value)))
    if properties := fields.get("properties"):
        SubElement(element, "properties").extend([_element("property", p) for p in properties])
    return element


def _xml(root: Element) -> bytes:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()
