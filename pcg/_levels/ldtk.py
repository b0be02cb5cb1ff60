"""Writes one LDtk project that holds all of a game's levels."""

import json
import re
import uuid
from collections.abc import Iterable, Mapping
from itertools import accumulate, count
from typing import Any

from pcg._games.vgdl.tiles import BACKGROUND
from pcg._levels import ldtk_defaults as defaults
from pcg._levels.maps import Map, MapObject, Maps, Value

_GAP = 2  # cells between levels, which lie in a row

_Document = dict[str, Any]


def ldtk_files(maps: Maps) -> dict[str, bytes]:
    return {f"{maps.name}.ldtk": (json.dumps(_Project(maps).document()) + "\n").encode()}


class _Project:
    """A project's definitions, by their names in pcg, and the document that is made from them."""

    def __init__(self, maps: Maps) -> None:
        self._maps, self._atlas, self._side = maps, maps.atlas, maps.atlas.side
        self._uids, self._iids = count(1), count()
        self._tileset_uid = next(self._uids)
        has_invisible = None in maps.classes.values()
        # LDtk lists layers from the highest.
        layers = [*["invisible"] * has_invisible, "objects", *reversed(maps.levels[0].layers)]
        self._layers = {n: self._layer_definition(n, i) for n, i in _identifiers(layers).items()}
        names = _identifiers(maps.classes)
        self._entities = {n: self._entity_definition(n, i) for n, i in names.items()}
        self._fields = self._field_definitions([level.properties for level in maps.levels])

    def document(self) -> _Document:
        side, first = self._side, self._maps.levels[0]
        names = _identifiers(level.stem for level in self._maps.levels)
        lefts = accumulate(((level.width + _GAP) * side for level in self._maps.levels), initial=0)
        levels = [self._level(level, names[level.stem], next(lefts)) for level in self._maps.levels]
        return {
            "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
            "iid": self._iid(),
            "dummyWorldIid": self._iid(),
            "nextUid": next(self._uids),
            **defaults.PROJECT,
            **dict.fromkeys(["defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"], side),
            **dict.fromkeys(["defaultLevelWidth", "worldGridWidth"], first.width * side),
            **dict.fromkeys(["defaultLevelHeight", "worldGridHeight"], first.height * side),
            "defaultLevelBgColor": BACKGROUND,
            "defs": {
                "layers": list(self._layers.values()),
                "entities": list(self._entities.values()),
                "tilesets": [self._tileset()],
                "levelFields": list(self._fields.values()),
                "enums": [],
                "externalEnums": [],
            },
            "levels": levels,
        }

    def _iid(self) -> str:
        """A new unique id. They come in a fixed order, so a pack always gives the same file."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"pcg {self._maps.name!a} {next(self._iids)}"))

    def _tileset(self) -> _Document:
        atlas = self._atlas
        return {
            "identifier": _identifiers([atlas.stem])[atlas.stem],
            "uid": self._tileset_uid,
            "relPath": atlas.file,
            "pxWid": atlas.size[0],
            "pxHei": atlas.size[1],
            "__cWid": atlas.columns,
            "__cHei": atlas.rows,
            "tileGridSize": atlas.side,
            "customData": [{"tileId": n, "data": t.name} for t, n in atlas.tiles.items() if t.name],
            **defaults.TILESET,
        }

    def _rectangle(self, tile: int | None) -> _Document | None:
        if tile is None:
            return None
        x, y = self._atlas.corner_of(tile)
        return {"tilesetUid": self._tileset_uid, "x": x, "y": y, "w": self._side, "h": self._side}

    def _layer_definition(self, name: str, identifier: str) -> _Document:
        has_tiles = name in self._maps.levels[0].layers
        return {
            "identifier": identifier,
            "uid": next(self._uids),
            **dict.fromkeys(["type", "__type"], "Tiles" if has_tiles else "Entities"),
            "gridSize": self._side,
            "tilesetDefUid": self._tileset_uid if has_tiles else None,
            **defaults.LAYER_DEFINITION,
        }

    def _entity_definition(self, name: str, identifier: str) -> _Document:
        tile = self._maps.classes[name]
        objects = (o for level in self._maps.levels for o in (*level.objects, *level.invisible))
        facings = [{"facing": o.facing} for o in objects if o.name == name and o.facing]
        return {
            "identifier": identifier,
            "uid": next(self._uids),
            **dict.fromkeys(["width", "height"], self._side),
            "renderMode": "Rectangle" if tile is None else "Tile",
            "tilesetId": None if tile is None else self._tileset_uid,
            "tileRect": self._rectangle(tile),
            **dict.fromkeys(["hollow", "showName"], tile is None),
            "lineOpacity": int(tile is None),
            "fieldDefs": list(self._field_definitions(facings).values()),
            **defaults.ENTITY_DEFINITION,
        }

    def _field_definitions(self, records: list[Any]) -> dict[str, _Document]:
        definitions = {}
        for name, identifier in _identifiers(name for r in records for name in r).items():
            kind = _type_of([record[name] for record in records if name in record])
            own = {"identifier": identifier, "uid": next(self._uids)}
            types = {"__type": kind, "type": f"F_{kind}"}
            definitions[name] = own | types | defaults.FIELD_DEFINITION
        return definitions

    def _level(self, level: Map, identifier: str, left: int) -> _Document:
        uid = next(self._uids)
        return {
            "identifier": identifier,
            "iid": self._iid(),
            "uid": uid,
            "worldX": left,
            "pxWid": level.width * self._side,
            "pxHei": level.height * self._side,
            "__bgColor": BACKGROUND,
            **defaults.LEVEL,
            "fieldInstances": [_field(d, level.properties.get(n)) for n, d in self._fields.items()],
            "layerInstances": [self._layer(level, uid, left, name) for name in self._layers],
        }

    def _layer(self, level: Map, level_uid: int, left: int, name: str) -> _Document:
        definition = self._layers[name]
        objects = {"objects": level.objects, "invisible": level.invisible}.get(name, [])
        return defaults.LAYER | {
            "__identifier": definition["identifier"],
            "__type": definition["type"],
            "__cWid": level.width,
            "__cHei": level.height,
            "__gridSize": self._side,
            "__tilesetDefUid": definition["tilesetDefUid"],
            "__tilesetRelPath": self._atlas.file if name in level.layers else None,
            "iid": self._iid(),
            "levelId": level_uid,
            "layerDefUid": definition["uid"],
            "visible": name != "invisible",
            "gridTiles": self._tiles(level.layers.get(name, {}), level.width),
            "entityInstances": [self._entity(sprite, left) for sprite in objects],
        }

    def _tiles(self, tiles: Mapping[int, int], width: int) -> list[_Document]:
        return [
            {
                "px": [cell % width * self._side, cell // width * self._side],
                "src": self._atlas.corner_of(tile),
                "t": tile,
                "d": [cell],  # the editor reads the place from this, and not from `px`
                "f": 0,
                "a": 1,
            }
            for cell, tile in sorted(tiles.items())
        ]

    def _entity(self, sprite: MapObject, level_left: int) -> _Document:
        definition = self._entities[sprite.name]
        return {
            "__identifier": definition["identifier"],
            "__grid": [sprite.column, sprite.row],
            "__worldX": level_left + sprite.column * self._side,
            "__worldY": sprite.row * self._side,
            "__pivot": [0, 0],
            "__tags": [],
            "__tile": self._rectangle(sprite.tile),
            "__smartColor": definition["color"],
            "iid": self._iid(),
            "defUid": definition["uid"],
            "px": [sprite.column * self._side, sprite.row * self._side],
            **dict.fromkeys(["width", "height"], self._side),
            "fieldInstances": [_field(d, sprite.facing or None) for d in definition["fieldDefs"]],
        }


def _type_of(values: list[Value]) -> str:
    if all(isinstance(value, bool) for value in values):
        return "Bool"
    if any(isinstance(value, bool | str) for value in values):
        return "String"
    return "Int" if all(isinstance(value, int) for value in values) else "Float"


def _field(definition: _Document, value: Value | None) -> _Document:
    """A field's value, once for engines and once for the editor, which reads only its own."""
    kind = definition["__type"]
    if value is not None and kind == "String":
        value = str(value)
    return {
        "__identifier": definition["identifier"],
        "__type": kind,
        "__value": bool(value) if kind == "Bool" else value,  # a switch cannot be null
        "__tile": None,
        "defUid": definition["uid"],
        "realEditorValues": [] if value is None else [{"id": f"V_{kind}", "params": [value]}],
    }


def _identifiers(names: Iterable[str]) -> dict[str, str]:
    """A different identifier for each name, of the letters, digits and `_` that LDtk allows."""
    chosen: dict[str, str] = {}
    for name in dict.fromkeys(names):
        plain = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
        plain = plain if plain[:1].isalpha() else f"n{plain}"
        candidates = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
        chosen[name] = next(each for each in candidates if each not in chosen.values())
    return chosen
