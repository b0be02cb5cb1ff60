"""Parts the examples into numbered terrain and named things, and puts new maps back together."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError, one_of
from pcg._games.mapfiles.example import Cell, Example, Placed, Sheet, Stack
from pcg._kernels.bits import Integers
from pcg._maps.layout import Layout
from pcg._maps.style import FREE

EMPTY, UNDECIDED = "empty", "?"  # a cell with no tile, and a template's free cell

_CELL = re.compile(r"r(\d{1,6})c(\d{1,6})")
# The cells round one that must agree for it to lend its other layers, from the most to the fewest.
_CONTEXTS = slice(9), [1, 3, 4, 5, 7], [4]


class Stamp(NamedTuple):
    """A thing as an example has it: an object, or a tile in one layer."""

    placed: Placed | None = None
    layer: int = 0
    tile: Any = None


class Parted(NamedTuple):
    grid: Integers
    stacks: list[list[Stack]]  # without the things
    things: list[tuple[str, Cell, Stamp]]


class Legend:
    """A tile of terrain is what a cell has in the layers that carry the style."""

    def __init__(
        self,
        examples: Sequence[Example],
        layers: Sequence[str],
        walk: Sequence[str],
        things: Collection[str],
    ) -> None:
        self.example = first = examples[0]
        for other in (other for other in examples if other.palette != first.palette):
            raise InputError(f"{other.path} needs the format, layers and tilesets of {first.path}.")
        spellings = {name.lower(): name for name in first.layers}
        names = [
            spellings[one_of("layer", name, spellings)] for name in layers
        ] or first.style_layers
        self._layers = [n for n, name in enumerate(first.layers) if name in names]
        self.sheets = [sheet for example in examples for sheet in example.sheets]
        self._things = {self._named(name): name for name in things}
        self._walk = {own for name in walk for own in self._names_at(name) or [name]}
        self.tiles: dict[Stack, int] = {}
        self.parts = [*map(self.parted, self.sheets)]
        known = {name for stack in self.tiles for names in self._names(stack) for name in names}
        for name in self._walk - known:
            raise InputError(f"No tile is called {name!r:.40}. The examples have {self.listing()}.")

    def _names_at(self, name: str) -> list[str]:
        """Those of the tiles in the first example's cell, if `name` is one such as r2c3."""
        if not (found := _CELL.fullmatch(name)):
            return []
        stacks, row, column = self.sheets[0].stacks, int(found[1]) - 1, int(found[2]) - 1
        if not (0 <= row < len(stacks) and 0 <= column < len(stacks[0])):
            raise InputError(f"{self.example.path} has no cell {name}.")
        return [names[0] for names in self._names(self._terrain(stacks[row][column]))]

    def _named(self, name: str) -> str:
        return (self._names_at(name) or [name])[-1]

    def _terrain(self, stack: Stack) -> Stack:
        return tuple(stack[layer] for layer in self._layers)

    def _names(self, terrain: Stack) -> list[list[str]]:
        """Those of each of its tiles, which include its layer's."""
        pairs = (
            (n, tile) for n, tile in zip(self._layers, terrain, strict=True) if tile is not None
        )
        example = self.example
        names = [
            [*example.names_of(n, tile), *filter(None, [example.layers[n]])] for n, tile in pairs
        ]
        return names or [[EMPTY]]

    def _is_walked(self, terrain: Stack) -> bool:
        return all(self._walk.intersection(names) for names in self._names(terrain))

    @property
    def is_walked(self) -> np.ndarray:
        return np.array([*map(self._is_walked, self.tiles)])

    @cached_property
    def tile_names(self) -> list[str]:
        return ["+".join(names[0] for names in self._names(terrain)) for terrain in self.tiles]

    def listing(self) -> str:
        names = [*dict.fromkeys(names[0] for tile in self.tiles for names in self._names(tile))]
        return " ".join(names[:40]) + " and more" * bool(names[40:])

    def parted(self, sheet: Sheet, *, is_template: bool = False) -> Parted:
        stacks, things, bare = [[*row] for row in sheet.stacks], [], list[Cell]()
        shape = len(stacks), len(stacks[0])
        for placed in sheet.objects:
            if all(0 <= n < side for n, side in zip(placed.cell, shape, strict=True)):
                for name in sorted(placed.names & self._things.keys())[:1]:
                    things.append((self._things[name], placed.cell, Stamp(placed)))
        stamps = dict[Stack, list[tuple[str, Stamp]]]()
        for r, c in np.ndindex(shape):
            if (stack := stacks[r][c]) not in stamps:
                stamps[stack] = [*self._stamps(stack)]
            for name, stamp in stamps[stack]:
                things.append((name, (r, c), stamp))
                stacks[r][c] = (
                    *stacks[r][c][: stamp.layer],
                    None,
                    *stacks[r][c][stamp.layer + 1 :],
                )
            if stamps[stack] and not any(tile is not None for tile in self._terrain(stacks[r][c])):
                bare.append((r, c))
        for r, c in bare:
            stacks[r][c] = self._floor_near(stacks, (r, c), bare)
        grid = [[self._number(self._terrain(s), is_template) for s in row] for row in stacks]
        return Parted(np.array(grid, np.int64), stacks, things)

    def _stamps(self, stack: Stack) -> Iterator[tuple[str, Stamp]]:
        for layer, tile in enumerate(stack):
            for name in self.example.names_of(layer, tile) if tile is not None else ():
                if name in self._things:
                    yield self._things[name], Stamp(None, layer, tile)

    def _floor_near(self, stacks: list[list[Stack]], cell: Cell, bare: list[Cell]) -> Stack:
        """What a thing stands on, where it has taken the floor's place."""
        r, c = cell
        near = ((r + down, c + right) for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)))
        inside = (at for at in near if 0 <= at[0] < len(stacks) and 0 <= at[1] < len(stacks[0]))
        beside = [stacks[y][x] for y, x in inside if (y, x) not in bare]
        for choices in beside, (stack for row in self.sheets[0].stacks for stack in row):
            if floors := Counter(s for s in choices if self._is_walked(self._terrain(s))):
                return floors.most_common(1)[0][0]
        raise InputError(
            f"--walk names no cell. The examples have {self.listing() or 'other tiles'}."
        )

    def _number(self, terrain: Stack, is_template: bool) -> int:
        if is_template and self._is_free(terrain):
            return FREE
        if is_template and terrain not in self.tiles:
            name = "+".join(names[0] for names in self._names(terrain))
            raise InputError(f"The template has the tile {name!r:.40}, which no example has.")
        return self.tiles.setdefault(terrain, len(self.tiles))

    def _is_free(self, terrain: Stack) -> bool:
        is_clear = isinstance(terrain[0], bytes) and not any(terrain[0])
        return is_clear or self._names(terrain)[0][0] in (EMPTY, UNDECIDED)

    def unnamed_objects(self) -> list[str]:
        objects = (
            p for sheet in self.sheets for p in sheet.objects if p.names.isdisjoint(self._things)
        )
        return sorted({max(placed.names, default="those with no name") for placed in objects})

    def sheet_of(self, layout: Layout, template: Parted | None) -> Sheet:
        """The map in the examples' own tiles and objects."""
        rng, stamps = Random(layout.grid.tobytes()), defaultdict[str, list[Stamp]](list)
        stacks, objects = self._dressed(layout.grid, rng), []
        for r, c in np.argwhere(template.grid > FREE).tolist() if template else ():
            stacks[r][c] = template.stacks[r][c]  # type: ignore[union-attr]
        pinned = {cell: stamp for _, cell, stamp in template.things} if template else {}
        for name, _, stamp in (thing for part in self.parts for thing in part.things):
            stamps[name].append(stamp)
        for (r, c), name in layout.things.items():
            stamp = pinned.get((r, c)) or rng.choice(stamps[name] or [Stamp(tile=name)])
            if stamp.placed:
                objects.append(stamp.placed._replace(cell=(r, c)))
            else:
                stacks[r][c] = (
                    *stacks[r][c][: stamp.layer],
                    stamp.tile,
                    *stacks[r][c][stamp.layer + 1 :],
                )
        return Sheet(stacks, objects)

    def _dressed(self, grid: Integers, rng: Random) -> list[list[Stack]]:
        """Each cell takes its other layers from an example's cell that has the same terrain round
        it, and by choice the same in every layer to its left and above."""
        if len(self._layers) == len(self.example.layers):
            tiles = [*self.tiles]
            return [[tiles[tile] for tile in row] for row in grid.tolist()]
        stacks: list[list[Stack]] = []
        for r, row in enumerate(_surroundings(grid)):
            stacks.append([])
            for c, around in enumerate(row):
                found = (self._lenders.get(around[cells].tobytes()) for cells in _CONTEXTS)
                lenders = next(filter(None, found))
                left, above = stacks[r][c - 1] if c else None, stacks[r - 1][c] if r else None
                fitting = (
                    lenders.get(key) for key in [(left, above), (left, 0), (0, above), (0, 0)]
                )
                stacks[r].append(rng.choice(next(filter(None, fitting))))
        return stacks

    @cached_property
    def _lenders(self) -> dict[bytes, dict[Any, list[Stack]]]:
        """The examples' cells, by their terrain and then by two neighbours, or 0 for any."""
        lenders = defaultdict[bytes, dict[Any, list[Stack]]](lambda: defaultdict(list))
        for grid, stacks, _ in self.parts:
            arounds = _surroundings(grid)
            for r, c in np.ndindex(grid.shape):
                left, above = stacks[r][c - 1] if c else None, stacks[r - 1][c] if r else None
                for cells, key in product(_CONTEXTS, product((left, 0), (above, 0))):
                    lenders[arounds[r, c][cells].tobytes()][key].append(stacks[r][c])
        return lenders


def _surroundings(grid: Integers) -> Integers:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(grid, 1, "edge"), (3, 3))
    return windows.reshape(*grid.shape, 9)
