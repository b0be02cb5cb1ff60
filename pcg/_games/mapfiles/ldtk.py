"""Examples from LDtk. New maps are the levels of one project, with the example's definitions.

An IntGrid layer's tile is its value. The pictures on a cell, whether laid by hand or by rules, are
one tile of a layer of their own, so that a map can take those of a like cell in the example.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from PIL import Image

from pcg._base.errors import InputError
from pcg._base.files import read_json
from pcg._games.mapfiles.example import Example, Placed, Sheet
from pcg._games.mapfiles.tiles import flipped, lay
from pcg._games.vgdl.picture_files import MAX_SHEET_SIDE, read_pixels

_VALUES, _BY_HAND, _BY_RULES = "intGridCsv", "gridTiles", "autoLayerTiles"
_TIED = "EntityRef", "Point"  # fields that mean nothing in another level

_Fields = dict[str, Any]


class LdtkExample(Example):
    def __init__(self, path: Path, number: int | None) -> None:
        super().__init__(path)
        self._project = project = read_json(path)
        levels = [
            level for world in (project, *project.get("worlds", ())) for level in world["levels"]
        ]
        if not 0 < (number or 1) <= len(levels):
            raise InputError(f"{path} has {len(levels)} levels.")
        levels = [
            read_json(path.parent / own["externalRelPath"])
            if own["layerInstances"] is None
            else own
            for own in (levels[number - 1 : number] if number else levels)
        ]
        self._level, lowest_first = levels[0], levels[0]["layerInstances"][::-1]
        self._parts = [
            (n, field)
            for n in range(len(lowest_first))
            for field in (_VALUES, _BY_RULES, _BY_HAND)
            if any(any(level["layerInstances"][~n][field]) for level in levels)
        ]
        if not self._parts:
            raise InputError(f"{path} has no tiles.")
        sides = {lowest_first[n]["__gridSize"] for n, _ in self._parts}
        if len(sides) > 1:
            raise InputError(f"The layers of {path} have grids of different sizes. Give them one.")
        self._side = whole = int(sides.pop())
        if not 0 < whole <= 2048:
            raise InputError(f"The grid of {path} must have from 1 to 2,048 pixels a side.")
        names = [lowest_first[n]["__identifier"] for n, _ in self._parts]
        self.layers = [
            name + " rules" * (f == _BY_RULES)
            for name, (_, f) in zip(names, self._parts, strict=True)
        ]
        self.sheets = [*map(self._sheet, levels)]

    def _sheet(self, level: _Fields) -> Sheet:
        layers, side = level["layerInstances"][::-1], self._side
        rows, columns = (int(layers[self._parts[0][0]][key]) for key in ("__cHei", "__cWid"))
        self.check_shape(rows, columns)
        grids = []
        for n, field in self._parts:
            tiles = defaultdict[int, tuple[Any, ...]](tuple)
            for own in () if field == _VALUES else layers[n][field]:
                (*rule, cell), (x, y) = own["d"], own["px"]
                offset = x - cell % columns * side, y - cell // columns * side
                tiles[cell] += ((own["t"], own["f"], own.get("a", 1), *offset, *own["src"], *rule),)
            grids.append(
                layers[n][field] if field == _VALUES else [tiles[c] for c in range(rows * columns)]
            )
        stacks = [tuple(tile or None for tile in stack) for stack in zip(*grids, strict=True)]
        objects = []
        for n, layer in enumerate(layers):
            for own in layer["entityInstances"]:
                x, y = (
                    own["px"][i] + (0.5 - own["__pivot"][i]) * own[k]
                    for i, k in enumerate(("width", "height"))
                )
                cell = int(y // side), int(x // side)
                objects.append(Placed(cell, frozenset([own["__identifier"]]), (n, cell, own)))
        return Sheet([stacks[r * columns : (r + 1) * columns] for r in range(rows)], objects)

    @property
    def palette(self) -> Hashable:
        return self._project["iid"], *self.layers

    @property
    def style_layers(self) -> Sequence[str]:
        def those(field: str) -> list[str]:
            return [
                name
                for name, part in zip(self.layers, self._parts, strict=True)
                if part[1] == field
            ]

        return those(_VALUES) or those(_BY_HAND) or self.layers

    def names_of(self, layer: int, tile: Any) -> list[str]:
        if not isinstance(tile, int):
            return [str(tile[-1][0])]
        uid = self._level["layerInstances"][~self._parts[layer][0]]["layerDefUid"]
        values = (
            v
            for own in self._project["defs"]["layers"]
            if own["uid"] == uid
            for v in own["intGridValues"]
        )
        return [
            *(v["identifier"] for v in values if v["value"] == tile and v["identifier"]),
            str(tile),
        ]

    def picture(self, sheet: Sheet) -> Image.Image | None:
        @cache
        def art(link: str) -> Image.Image:
            return read_pixels(self.path.parent / link, MAX_SHEET_SIDE)

        level = self._level_of("", sheet, 0)
        layers = [
            own
            for own in level["layerInstances"][::-1]
            if own["__tilesetRelPath"] and own["visible"]
        ]
        if not any(layer[_BY_RULES] or layer[_BY_HAND] for layer in layers):
            return None
        image = Image.new("RGBA", (level["pxWid"], level["pxHei"]), level["__bgColor"])
        for layer in layers:
            for own in (*layer[_BY_RULES], *layer[_BY_HAND]):
                (left, top), (x, y) = own["src"], own["px"]
                tile = art(layer["__tilesetRelPath"]).crop(
                    (left, top, left + self._side, top + self._side)
                )
                x, y = x + layer["__pxTotalOffsetX"], y + layer["__pxTotalOffsetY"]
                lay(
                    image,
                    flipped(tile, own["f"] & 1, own["f"] & 2),
                    x,
                    y,
                    layer["__opacity"] * own["a"],
                )
        return image

    def file_of(self, stem: str) -> str:
        return "maps.ldtk"

    def files(self, sheets: Mapping[str, Sheet], folder: Path) -> dict[str, bytes]:
        def relinked(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {name: relinked(item, name) for name, item in value.items()}
            if isinstance(value, list) and key not in (_VALUES, _BY_RULES, _BY_HAND):
                return [*map(relinked, value)]
            return (
                self.rebased(value, folder) if key.lower().endswith("relpath") and value else value
            )

        first = self._project["nextUid"]
        levels = [
            self._level_of(stem, sheet, first + n) for n, (stem, sheet) in enumerate(sheets.items())
        ]
        world = {"levels": levels, "worldLayout": "LinearHorizontal"}
        project = self._project | {
            "externalLevels": False,
            "nextUid": first + len(levels),
            "toc": [],
        }
        worlds = project.get("worlds")
        project |= {"worlds": [worlds[0] | world]} if worlds else world
        return {self.file_of(""): (json.dumps(relinked(project)) + "\n").encode()}

    def _level_of(self, stem: str, sheet: Sheet, uid: int) -> _Fields:
        columns, side, numbers = len(sheet.stacks[0]), self._side, count()
        width, height, stacks = (
            columns * side,
            len(sheet.stacks) * side,
            [s for r in sheet.stacks for s in r],
        )
        digest = uuid.uuid5(uuid.NAMESPACE_OID, f"{stem} {stacks}")

        def iid() -> str:
            return str(uuid.uuid5(digest, str(next(numbers))))

        def entity(placed: Placed, grid: int) -> _Fields:
            _, (row, column), own = placed.source
            x, y = (
                own["px"][0] + (placed.cell[1] - column) * side,
                own["px"][1] + (placed.cell[0] - row) * side,
            )
            kept = {
                key: value for key, value in _untied(own).items() if not key.startswith("__world")
            }
            return kept | {"iid": iid(), "px": [x, y], "__grid": [x // grid, y // grid]}

        layers = []
        for n, own in enumerate(self._level["layerInstances"][::-1]):
            grid = own["__gridSize"]
            across, down = -(-width // grid), -(-height // grid)
            layer = own | {"iid": iid(), "levelId": uid, "__cWid": across, "__cHei": down}
            layer |= {
                _VALUES: [0] * (across * down * bool(own[_VALUES])),
                _BY_HAND: [],
                _BY_RULES: [],
            }
            layers.append(
                layer
                | {"entityInstances": [entity(p, grid) for p in sheet.objects if p.source[0] == n]}
            )
        for part, (n, field) in enumerate(self._parts):
            tiles = [stack[part] for stack in stacks]
            layers[n][field] = (
                [t or 0 for t in tiles] if field == _VALUES else _laid(tiles, columns, side)
            )
        return _untied(self._level) | {
            **{"identifier": stem.capitalize().replace("-", "_"), "iid": iid(), "uid": uid},
            **{"pxWid": width, "pxHei": height, "worldX": -1, "worldY": -1, "worldDepth": 0},
            **{"useAutoIdentifier": False, "externalRelPath": None, "__neighbours": []},
            "layerInstances": layers[::-1],
        }


def _laid(cells: list[Any], columns: int, side: int) -> list[_Fields]:
    """In the order of drawing, which puts each cell's last picture on top."""
    pictures = [
        (n - len(own), cell, one)
        for cell, own in enumerate(cells)
        for n, one in enumerate(own or ())
    ]
    return [
        {"px": [cell % columns * side + x, cell // columns * side + y], "src": [left, top]}
        | {"f": flips, "t": tile, "d": [*rule, cell], "a": alpha}
        for _, cell, (tile, flips, alpha, x, y, left, top, *rule) in sorted(
            pictures, key=lambda p: p[:2]
        )
    ]


def _untied(record: _Fields) -> _Fields:
    def cleared(field: _Fields) -> _Fields:
        empty: Any = [] if field["__type"].startswith("Array") else None
        is_tied = any(kind in field["__type"] for kind in _TIED)
        return field | {"__value": empty, "realEditorValues": []} if is_tied else field

    return record | {"fieldInstances": [*map(cleared, record["fieldInstances"])]}
