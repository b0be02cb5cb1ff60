"""Levels for any VGDL game, judged by play."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.options import limit, option
from pcg._drawing.canvas import Drawing
from pcg._kernels.bits import Integers
from pcg._search.adapters.domain import python_fitness
from pcg._search.domain import Domain, Fitness
from pcg._search.sets.distance import Measure, python_measure

if TYPE_CHECKING:
    from pcg._games.vgdl.art import Art
    from pcg._levels.builder import Draft
    from pcg._levels.judge import Judge

_SAMPLES = 5  # levels on which the testers are tried


@dataclass(kw_only=True)
class Levels(Domain):
    """Levels for a video game, which a good player wins and a random or idle one does not."""

    is_costly = True
    ffes_per_result = 500
    descriptor_names = ("filled", "item_distance")

    game: str = option("sokoban", "a built-in video game, or a VGDL file")
    level: str = option("0", "the example to learn from: a number or a file")
    width: int | None = limit("in cells, with the border; else the example's")
    height: int | None = limit("likewise")
    border: str = option("example", "or wall, or none")
    sprites: str = option("", "counts, as in crate=3 pad=3 wall=4-8; else from the example")
    crowd: float = option(1.0, "times the example's items")
    length: int | None = limit("ticks in the ideal win; else from the example")
    template: str = option("", "a level file whose cells stay, but for each ?")
    backdrop: str = option("random", "the terrain that genomes change; or example")
    encoding: str = option("items", "or cells, or patterns")
    tester: str = option("auto", "who plays each level; or quick, patient, wide or agent")
    ticks: int = option(2000, "that the strong agent simulates for each move")
    seed: int = option(0, "of the play-tests, which is the same for every level")

    def __post_init__(self) -> None:
        from pcg._games.vgdl.files import find_game, warn_once
        from pcg._games.vgdl.level_text import level_text_of, tables_for
        from pcg._levels.builder import LevelBuilder
        from pcg._levels.cell_encoding import CellEncoding
        from pcg._levels.example import Example
        from pcg._levels.item_encoding import ItemEncoding
        from pcg._levels.pattern_encoding import patterns_or_items
        from pcg._levels.plan import plan_for
        from pcg._levels.roles import Roles
        from pcg._levels.template import read_template
        from pcg._levels.tester import TESTERS

        whole_number("ticks", self.ticks, 10, 10**6)
        whole_number("seed", self.seed, 0, 2**48)
        if self.length is not None:
            whole_number("length", self.length, 1, 2000)
        self.tester = one_of("tester", self.tester, TESTERS)
        self._example = level_text_of(find_game(self.game), self.level, warns=False)
        warn_once(find_game(self.game), self.level)
        roles = Roles(tables_for(self._example.rules).description)
        example = Example(self._example.layout, roles)
        options = {n: getattr(self, n) for n in ("width", "height", "border", "crowd", "sprites")}
        template = read_template(Path(self.template), roles) if self.template else None
        plan = plan_for(example, roles, template=template, **options)
        self._builder, base = LevelBuilder(example, roles, plan, self.seed), None
        if one_of("backdrop", self.backdrop, ("random", "example")) == "example":
            base = plan.grid_of(["".join(row) for row in example.grid], is_exact=False)
        encoding = one_of("encoding", self.encoding, ("items", "cells", "patterns"))
        self._encoding: CellEncoding | ItemEncoding
        if encoding == "cells":
            self._encoding = CellEncoding(self._builder)
        elif encoding == "patterns" and base is None:
            self._encoding = patterns_or_items(self._builder, self.seed, self.length)
        else:
            self._encoding = ItemEncoding(self._builder, self.seed, base)
        self.space = self._encoding.space
        self._start = None if base is None else self._nearest_genome(base)

    def fitness(self) -> Fitness:
        judge, draft = self._judge, self._encoding.draft
        return python_fitness(lambda genes: judge.verdict(draft(genes))[:2], self.space)

    def describer(self) -> Fitness:
        looks, draft = self._builder.looks, self._encoding.draft
        return python_fitness(lambda genes: looks(draft(genes).grid), self.space)

    def for_genomes_of(self, bits: int) -> Domain:
        """A run from before there was a choice of encodings does not name its own."""
        return self if bits == self.space.bits else replace(self, encoding="cells")

    def text(self, genome: bitarray) -> str:
        return "\n".join(self._draft(genome).rows)

    def canonical(self, genome: bitarray) -> str:
        return self.text(genome)

    def content(self, genome: bitarray) -> list[str]:
        return self.text(genome).splitlines()

    def genome_of(self, content: Any) -> bitarray:
        rows = content.strip("\r\n").splitlines() if isinstance(content, str) else content
        if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
            raise InputError("A level is a list of rows of characters.")
        genome = self._nearest_genome(self._builder.plan.grid_of(rows))
        if self.content(genome) != rows:
            raise InputError(
                "This level has other counts, places or borders than the domain allows. Name it "
                "as the example too, with level=FILE."
            )
        return genome

    def measure(self) -> Measure:
        from pcg._levels.distance import between_layouts

        compare = between_layouts(self._builder.is_free)
        return python_measure(self.space, lambda genome: self._draft(genome).text, compare)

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
        from pcg._levels.tester import Tester

        rng = np.random.default_rng(self.seed)
        drafts = (self._draft(self.space.sample(rng)) for _ in range(_SAMPLES))
        samples = [draft for draft in drafts if draft.soundness == 1]
        builder, (rules, layout) = self._builder, self._example
        tester = Tester(rules, builder.roles, builder.example, self.ticks, self.seed)
        return Judge(builder, tester, layout, samples, self.tester, self.length)

    def _draft(self, genome: bitarray) -> "Draft":
        return self._encoding.draft(self.space.decode(genome))

    def _nearest_genome(self, grid: Integers) -> bitarray:
        return self.space.encode(self._encoding.nearest_genes(grid))
