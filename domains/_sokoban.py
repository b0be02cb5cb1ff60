"""Sokoban levels. A genome is a room's walls and goals, and the fitness finds its best start."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError, number_within, one_of, whole_number
from pcg._base.options import limit, option
from pcg._drawing.canvas import Drawing
from pcg._games.sokoban.bitboard import Cells, first_of, flooded, grid_of
from pcg._games.sokoban.design import Designer, design, new_designer
from pcg._games.sokoban.frame import bitboard_of, frame_of, open_template
from pcg._games.sokoban.level import (
    CRATES,
    FREE,
    GOALS,
    MARKS,
    PLAYERS,
    WALL,
    Level,
    canonical,
    distance,
)
from pcg._games.sokoban.pulls import Wish, new_pulls, rating_of
from pcg._games.sokoban.rating import AIMS, RATING_A_MOVE
from pcg._games.sokoban.xsb import levels_in, read_template
from pcg._kernels.bits import ZERO, Integers, Words, popcount
from pcg._kernels.jit import kernel, unchecked
from pcg._search.domain import Domain, Fitness
from pcg._search.sets.distance import Measure, python_measure
from pcg._search.spaces.genes import Genes, decode
from pcg._search.spaces.space import Space

_CELL_OPTIONS = 3  # of which the last is a wall, as about a third of a good room is
_USUAL_SIDE, _USUAL_CRATES = 8, 3
_TOP_RATING = 150  # where that descriptor reaches 1


class Builder(NamedTuple):
    genes: Genes
    values: Integers  # a gene for each free cell, and then one for each goal to be placed
    free: Words  # the bit of each free cell
    goals: Cells  # of the template
    designer: Designer


@dataclass(kw_only=True)
class Sokoban(Domain):
    """Sokoban levels that are sure to be solvable, with no dead floor and no idle crate."""

    min_typicality = 1.0
    ffes_per_result = 3000
    descriptor_names = ("floor", "rating")

    width: int | None = limit(f"in cells, with the border; else {_USUAL_SIDE}")
    height: int | None = limit("likewise. Up to 64 cells may lie within the border")
    crates: int | None = limit(f"from 1 to 8; else {_USUAL_CRATES}")
    difficulty: str = option("hardest", "or easy, medium, hard or expert")
    rating: float | None = limit("to aim at, in place of a difficulty")
    length: int | None = limit("moves in the ideal solution")
    template: str = option("", "a level's file, whose cells stay but for each ?")
    stowed: bool = option(True, "a crate may start on a goal")
    positions: int = option(3000, "that are searched for a room's best start")

    def __post_init__(self) -> None:
        whole_number("positions", self.positions, 100, 10**6)
        if self.crates is not None:
            whole_number("crates", self.crates, 1, 10**4)
        if self.length is not None:
            whole_number("length", self.length, 1, 2000)
        self._aim = self._rating_wanted()
        self._frame = frame_of(self._template(), self.crates, _USUAL_CRATES)
        free = int(self._frame.cells(FREE))
        self._free = [1 << index for index in range(64) if free >> index & 1]
        placed = self._frame.crates - len(self._frame.template.cells(GOALS))
        self.space = Space([_CELL_OPTIONS] * len(self._free) + [len(self._free)] * placed)

    def fitness(self) -> Fitness:
        return Fitness(_evaluate, self._new_builder())

    def describer(self) -> Fitness:
        return Fitness(_describe, self._new_builder())

    def canonical(self, genome: bitarray) -> tuple[str, ...]:
        return canonical(self._level(genome))

    def text(self, genome: bitarray) -> str:
        return "\n".join(self._level(genome).rows)

    def content(self, genome: bitarray) -> str:
        return self.text(genome)

    def genome_of(self, content: Any) -> bitarray:
        """The genome of a level's walls and goals. Its own start is not kept, but found anew."""
        is_rows = isinstance(content, list | tuple) and all(isinstance(r, str) for r in content)
        if not (is_rows or isinstance(content, str)):
            raise InputError("A Sokoban level is a text in XSB, or a list of its rows.")
        text = "\n".join(content) if is_rows else content
        level = self._frame.holding(levels_in(text, "The level")[0])
        walls, goals = (int(bitboard_of(level, marks)) for marks in (WALL, GOALS))
        placed = [number for number, cell in enumerate(self._free) if goals & cell]
        if len(placed) != (wanted := len(self.space.choices) - len(self._free)):
            raise InputError(
                f"The level has {len(placed)} goals in free cells, but this domain places "
                f"{wanted}. Set its crates."
            )
        cells = [(_CELL_OPTIONS - 1) * bool(walls & cell) for cell in self._free]
        return self.space.encode(cells + placed)

    def measure(self) -> Measure:
        return python_measure(self.space, self._level, distance)

    def draw(self, genome: bitarray) -> Drawing:
        from pcg._drawing.raster import raster

        return raster(self.sprite(genome))

    def sprite(self, genome: bitarray) -> Image:
        from pcg._games.vgdl.files import sokoban_rules
        from pcg._games.vgdl.level_text import LevelText
        from pcg._levels.pictures import level_image

        return level_image(LevelText(sokoban_rules(), self._level(genome).layout())).convert("RGBA")

    def _rating_wanted(self) -> float:
        """The rating to aim at, or 0 for the highest."""
        grade = one_of("difficulty", self.difficulty, ["hardest", *AIMS])
        if self.rating is None:
            return sum(AIMS[grade]) / 2 if grade in AIMS else RATING_A_MOVE * (self.length or 0)
        if grade in AIMS:
            raise InputError("Give a difficulty or a rating, not both.")
        number_within("rating", self.rating, 1, 1000)
        return float(self.rating)

    def _template(self) -> Level:
        given = self.width, self.height
        if not self.template:
            return open_template(*(_USUAL_SIDE if side is None else side for side in given))
        template = read_template(Path(self.template).expanduser())
        size = len(template.rows[0]), len(template.rows)
        if any(side not in (None, own) for side, own in zip(given, size, strict=True)):
            raise InputError(f"The template is {size[0]} by {size[1]}. Leave out the size.")
        return template

    def _level(self, genome: bitarray) -> Level:
        builder = self._builder
        made = builder.designer.designs[_build_quickly(builder, self.space._pack(genome))]
        return self._frame.level_of(*made[["floor", "goals", "crates", "player"]].tolist())

    @cached_property
    def _builder(self) -> Builder:
        return self._new_builder()

    def _new_builder(self) -> Builder:
        cells = self._frame.cells
        shunned = np.array([ZERO if self.stowed else cells(FREE), ZERO], np.uint64)
        wish = Wish(self._aim, cells(MARKS), cells(CRATES), cells(PLAYERS) or cells(FREE), shunned)
        pulls = new_pulls(grid_of(*self._frame.inner), wish, self.positions)
        return Builder(
            genes=self.space._genes,
            values=np.zeros(len(self.space.choices), np.int64),
            free=np.array(self._free, np.uint64),
            goals=cells(GOALS),
            designer=new_designer(pulls, cells(MARKS[1:]), self.length or 0),
        )


@kernel
def _build(builder: Builder, genome: Words) -> int:
    """Design the genome's level, and return its index in the designer's `designs`."""
    free, values, designer = builder.free, builder.values, builder.designer
    decode(builder.genes, genome, values)
    floor, goals, every = designer.kept, builder.goals, designer.kept
    for gene in range(len(free)):
        floor |= free[gene] if values[gene] < _CELL_OPTIONS - 1 else ZERO
        every |= free[gene]
    for place in values[len(free) :]:
        while goals & free[place]:
            place = (place + 1) % len(free)
        goals |= free[place]
    room = flooded(designer.pulls.grid, goals, floor | goals) | designer.kept
    # Even the worst room needs a cell for the player.
    return design(designer, room if room != goals else room | first_of(every & ~goals), goals)


_build_quickly = unchecked(_build)


@kernel
def _evaluate(builder: Builder, genome: Words) -> tuple[float, float]:
    made = builder.designer.designs[_build(builder, genome)]
    return made["typicality"], made["quality"]


@kernel
def _describe(builder: Builder, genome: Words) -> tuple[float, float]:
    """The share of the room that is floor, and the rating as a share of `_TOP_RATING`."""
    made, grid = builder.designer.designs[_build(builder, genome)], builder.designer.pulls.grid
    rating = rating_of(made["pushes"], made["effort"])
    return popcount(made["floor"]) / (grid.width * grid.height), min(1.0, rating / _TOP_RATING)
