"""Maps in the style of an example, as `pcg maps` searches for them."""

from dataclasses import dataclass
from typing import Any

from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError
from pcg._base.options import limit, option
from pcg._drawing.canvas import Drawing
from pcg._drawing.raster import raster
from pcg._maps.domain import MapDomain
from pcg._maps.pictures import picture_of
from pcg._maps.request import Request
from pcg._maps.selection import own_fitness


@dataclass(kw_only=True)
class Maps(MapDomain):
    """Playable maps with the patterns of an example."""

    example: str = option("", "a map in text, CSV, PNG, Tiled or LDtk; join several with +")
    width: int | None = limit("in cells; else the example's")
    height: int | None = limit("likewise")
    pattern: int = option(3, "the side of the patterns that are kept")
    symmetry: str = option("none", "or mirror, or turns")
    border: str = option("example", "or none")
    walk: str = option("", "the tiles that can be walked on")
    start: str = option("", "the thing at which the way begins")
    exit: str = option("", "and that at which it ends")
    length: int | None = limit("the least steps of that way")
    locks: str = option("", "keys and their doors, in order, as in k=D j=G")
    items: str = option("", "counts, as in c=4-8 m=3")
    template: str = option("", "a map whose cells stay, but for the free ones")
    tile: int = option(1, "the pixels in a side of a PNG's tiles")
    layers: str = option("", "those that carry the style, joined with +")
    score: str = option("", "a fitness of your own, as file.py::name")

    def __post_init__(self) -> None:
        if not self.example:
            raise InputError("Name a map to learn from, as in maps:example=crypt.txt.")
        plain = (
            "width",
            "height",
            "pattern",
            "symmetry",
            "border",
            "walk",
            "start",
            "exit",
            "length",
        )
        self._request = Request(
            **{name: getattr(self, name) for name in (*plain, "template", "tile")},
            examples=self.example.split("+"),
            layers=[*filter(None, self.layers.split("+"))],
            locks=self.locks.split(),
            items=self.items.split(),
        )
        MapDomain.__init__(self, self._request.brief, own_fitness(self._request, self.score))

    def content(self, genome: bitarray) -> list[Any]:
        return self._request.rows_of(self.layout(genome))

    def text(self, genome: bitarray) -> str:
        return "\n".join(
            row if isinstance(row, str) else " ".join(row) for row in self.content(genome)
        )

    def sprite(self, genome: bitarray) -> Image:
        layout = self.layout(genome)
        sheet = self._request.sheet_of(layout)
        return picture_of(self._request, sheet, layout.grid, layout.things, [])

    def draw(self, genome: bitarray) -> Drawing:
        return raster(self.sprite(genome))
