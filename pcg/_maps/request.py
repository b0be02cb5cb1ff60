"""Reads what a user asks of maps, in the examples' own names, into a brief."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcg._base.errors import InputError, one_of, whole_number
from pcg._games.mapfiles.example import Sheet
from pcg._games.mapfiles.plain import TextExample
from pcg._games.mapfiles.reading import read_example
from pcg._maps.brief import Brief, Thing, check_size, views_at
from pcg._maps.layout import Layout
from pcg._maps.legend import Legend, Parted
from pcg._maps.style import FREE, Style

MAX_EXAMPLES, MAX_LOCKS = 100, 16


@dataclass(kw_only=True)
class Request:
    """The arguments of `pcg.maps` that say what a map is to be like."""

    examples: Sequence[str]
    width: int | None = None
    height: int | None = None
    pattern: int = 3
    symmetry: str = "none"
    border: str = "example"
    walk: str | Sequence[str] = ""
    start: str = ""
    exit: str = ""
    length: int | None = None
    locks: Sequence[str] = ()
    items: Sequence[str] = ()
    template: str = ""
    tile: int = 1
    layers: Sequence[str] = ()

    def __post_init__(self) -> None:
        whole_number("The number of examples", len(self.examples), 1, MAX_EXAMPLES)
        examples = [read_example(name, self.tile) for name in self.examples]
        walk = self.walk
        if isinstance(walk, str):
            walk = (
                [*walk] if examples[0].is_text else [*filter(None, re.split(r"\s*[,+]\s*", walk))]
            )
        pairs, counts = [*map(_lock, self.locks)], dict(map(_item, self.items))
        names = [self.start, self.exit, *(name for pair in pairs for name in pair), *counts]
        self._check_names(names, walk, len(counts))
        self.legend = legend = Legend(examples, self.layers, walk, [*filter(None, names)])
        self.drawn = self._template(examples[0].palette)
        grid = self._frame(legend.parts[0].grid.shape)
        grids = [part.grid for part in legend.parts]
        style = Style(grids, len(legend.tiles), self.pattern, self.symmetry, grid)
        things = [self._thing(name, style.symmetry, counts.get(name, (1, 1))) for name in names]
        has_border = one_of("border", self.border, ("example", "none")) == "example"
        length = whole_number("length", self.length or 0, 0, 10**6)
        self.brief = Brief(style, grid, has_border, legend.is_walked, things, len(pairs), length)
        if walk:
            self._check_room()

    def _check_names(self, names: list[str], walk: Sequence[str], items: int) -> None:
        named = [*filter(None, names)]
        if (named or self.length) and not walk:
            raise InputError("Say which tiles can be walked on, with --walk.")
        if self.locks and not (self.start and self.exit):
            raise InputError("A --lock bars the way from --start to --exit, so name those too.")
        whole_number("The number of locks", len(self.locks), 0, MAX_LOCKS)
        uses = Counter([*named, *set(walk)])
        if items < len(self.items) or max(uses.values(), default=0) > 1:
            twice = f", and {max(uses, key=uses.__getitem__)!r:.40} has two" * (
                items == len(self.items)
            )
            raise InputError(f"Each tile or thing may have one role{twice}.")

    def _template(self, palette: Any) -> Parted | None:
        if not self.template:
            return None
        if (file := read_example(self.template, self.tile)).palette != palette:
            raise InputError(f"{file.path} needs the format, layers and tilesets of the examples.")
        return self.legend.parted(file.sheets[0], is_template=True)

    def _frame(self, usual: tuple[int, ...]) -> np.ndarray:
        usual = self.drawn.grid.shape if self.drawn else usual
        sides = zip(("height", "width"), (self.height, self.width), usual, strict=True)
        shape = tuple(
            whole_number(n, own if side is None else side, 2, 10**4) for n, side, own in sides
        )
        if self.drawn and shape != usual:
            raise InputError("A template sets the maps' size. Leave out the width and height.")
        check_size(shape, len(self.legend.tiles), self.pattern)
        return self.drawn.grid if self.drawn else np.full(shape, FREE)

    def _thing(self, name: str, symmetry: str, count: tuple[int, int]) -> Thing:
        legend, views, tiles = self.legend, set[int](), set[int]()
        is_walked = legend.is_walked
        for part in legend.parts:
            for cell in (cell for own, cell, _ in part.things if own == name):
                views |= views_at(is_walked[part.grid], cell, symmetry)
                tiles.add(int(part.grid[cell]))
        is_typed = isinstance(legend.example, TextExample) and not (
            legend.example.is_text and name[1:]
        )
        if name and not (views or is_typed):
            objects = ", ".join(legend.unnamed_objects()) or "none"
            raise InputError(
                f"The examples have no {name!r:.40}. Their tiles are {legend.listing()}, and "
                f"their objects are {objects}."
            )
        pins = [cell for own, cell, _ in self.drawn.things if own == name] if self.drawn else []
        if len(pins) > count[1]:
            raise InputError(f"The template has {len(pins)} of {name!r:.40}, which is too many.")
        if self.drawn and not all(
            self.drawn.grid[c] > FREE and is_walked[self.drawn.grid[c]] for c in pins
        ):
            raise InputError(
                f"In the template, {name!r:.40} must stand on a tile that is walked on."
            )
        return Thing(
            name, frozenset(views), frozenset(t for t in tiles if is_walked[t]), pins, *count
        )

    def _check_room(self) -> None:
        brief = self.brief
        if not brief.is_walked.any():
            raise InputError("No cell can be walked on, since --walk must name all of its tiles.")
        floor = int(min(brief.count_ranges()[1][brief.is_walked].sum(), brief.template.size))
        things = sum(thing.least for thing in brief.things)
        if brief.length > floor * (2 if brief.locks else 1) or things > floor:
            raise InputError(
                f"In this style and size, a map has at most about {floor:,} cells to walk on. Ask "
                f"for a larger map, a shorter --length or fewer items."
            )

    def sheet_of(self, layout: Layout) -> Sheet:
        return self.legend.sheet_of(layout, self.drawn)

    def rows_of(self, layout: Layout) -> list[Any]:
        return layout.rows(self.legend.tile_names, self.legend.example.is_text)


def _lock(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(.+?)=(.+)", text)):
        raise InputError(f"Give a lock as its key and its door, as in k=D, not {text!r:.60}.")
    return found[1], found[2]


def _item(text: str) -> tuple[str, tuple[int, int]]:
    found = re.fullmatch(r"(.+)=(\d{1,5})(?:-(\d{1,5}))?", text)
    if not found or int(found[2]) > int(found[3] or found[2]):
        raise InputError(f"Give an item's count as c=3 or c=4-8, not {text!r:.60}.")
    return found[1], (int(found[2]), int(found[3] or found[2]))
