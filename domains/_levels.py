"""Levels for any VGDL game, judged by play."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import whole_number
from pcg._base.options import limit, option
from pcg._drawing.canvas import Drawing
from pcg._kernels.bits import Integers
from pcg._search.distance import Measure, python_measure
from pcg._search.domain import Domain, Fitness
from pcg._search.user_domain import python_fitness

if TYPE_CHECKING:
    from pcg._games.vgdl.art import Art
    from pcg._levels.judge import Judge

_ENOUGH_OF_CHANCE = 0.7


@dataclass(kw_only=True)
class Levels(Domain):
    """Levels for a video game, which a strong agent wins and a random or idle one does not."""

    is_costly = True
    ffes_per_result = 200
    descriptor_names = ("filled", "item_distance")

    game: str = option("sokoban", "a built-in video game, or a VGDL file")
    level: str = option("0", "the example to learn from: a number or a file")
    width: int | None = limit("in cells, with the border; else the example's")
    height: int | None = limit("likewise")
    border: str = option("example", "or wall, or none")
    sprites: str = option("", "counts, as in crate=3 pad=3 wall=4-8; else from the example")
    crowd: float = option(1.0, "times the example's items")
    length: int | None = limit("ticks in the ideal win; else from the example")
    ticks: int = option(2000, "that the strong agent simulates for each move")
    seed: int = option(0, "of the play-tests, which is the same for every level")

    def __post_init__(self) -> None:
        from pcg._games.vgdl.files import find_game, warn_once
        from pcg._games.vgdl.level_text import level_text_of
        from pcg._levels.builder import builder_for

        whole_number("ticks", self.ticks, 10, 10**6)
        whole_number("seed", self.seed, 0, 2**48)
        if self.length is not None:
            whole_number("length", self.length, 1, 2000)
        self._example = level_text_of(find_game(self.game), self.level, warns=False)
        warn_once(find_game(self.game), self.level)
        options = ("width", "height", "border", "crowd", "sprites", "seed")
        self._builder = builder_for(self._example, **{n: getattr(self, n) for n in options})
        self.space = self._builder.space

    def fitness(self) -> Fitness:
        judge, draft = self._judge, self._builder.draft
        draft([0] * len(self.space._genes.layout))  # compiles here, not in every worker
        return python_fitness(lambda genes: judge.verdict(draft(genes))[:2], self.space)

    def describer(self) -> Fitness:
        return python_fitness(lambda genes: self._builder.draft(genes).looks, self.space)

    def text(self, genome: bitarray) -> str:
        return "\n".join(self._builder.draft(self.space.decode(genome)).rows)

    def canonical(self, genome: bitarray) -> str:
        return self.text(genome)

    def content(self, genome: bitarray) -> list[str]:
        return self.text(genome).splitlines()

    def measure(self) -> Measure:
        def inner_cells(genome: bitarray) -> Integers:
            cells = np.array([list(map(ord, row)) for row in self.content(genome)])
            return (cells[1:-1, 1:-1] if min(cells.shape) > 2 else cells).ravel()

        return python_measure(self.space, inner_cells, _distance)

    def draw(self, genome: bitarray) -> Drawing:
        from pcg._levels.pictures import level_drawing

        return level_drawing(self._example._replace(layout=self.text(genome)), self._art)

    def sprite(self, genome: bitarray) -> Image:
        from pcg._levels.pictures import level_image

        level = self._example._replace(layout=self.text(genome))
        return level_image(level, self._art).convert("RGBA")

    @cached_property
    def _art(self) -> "Art":
        from pcg._games.vgdl.art import art_of
        from pcg._games.vgdl.files import find_game
        from pcg._games.vgdl.level_text import game_of

        return art_of(find_game(self.game), game_of(self._example)._description)

    @cached_property
    def _judge(self) -> "Judge":
        from pcg._levels.judge import Judge

        return Judge(self._example, self._builder, self.length, self.ticks, self.seed)


def _distance(first: Integers, second: Integers) -> float:
    """The cells that differ, against chance, since any two open levels agree on most floor."""
    counts = [np.bincount(c, minlength=1 + max(first.max(), second.max())) for c in (first, second)]
    by_chance = len(first) - counts[0] @ counts[1] / len(first)
    return float((first != second).sum() / max(1, _ENOUGH_OF_CHANCE * by_chance))
