"""The problems of the PCG Benchmark (Khalifa and others), where the user has installed it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from numbers import Integral
from typing import Any

from bitarray import bitarray
from PIL import Image

from pcg._base.errors import InputError, one_of, user_errors
from pcg._base.options import option
from pcg._drawing.canvas import Drawing
from pcg._drawing.raster import raster
from pcg._search.domain import Domain, Fitness
from pcg._search.space import Space
from pcg._search.user_domain import python_fitness

_REAL_STEPS = 256  # the values that a real number is quantised to
_HUGE = 10**15  # outside the range of any problem's numbers


@dataclass(kw_only=True, eq=False)
class Benchmark(Domain):
    """A problem of the PCG Benchmark, with its quality as ours and a typicality of 1."""

    problem: str = option("binary-v0", "its name there; -v0 may be left out")

    def __post_init__(self) -> None:
        try:
            package = import_module("pcg_benchmark")
        except ImportError:
            raise InputError(
                "The PCG Benchmark is not installed. Install it with: "
                "pip install git+https://github.com/amidos2006/pcg_benchmark"
            ) from None
        names = {name.lower(): name for name in package.list()}
        spelling = self.problem.strip().lower()
        name = names.get(f"{spelling}-v0") or names[one_of("problem", spelling, names)]
        with user_errors(f"Making the problem {name}"):
            self._env = package.make(name)
            self._env.seed(0)
            self._values = _values_in(self._env.content_space)
        self.space = Space([len(values) for values in self._values])

    def fitness(self) -> Fitness:
        return python_fitness(self._evaluate, self.space)

    def text(self, genome: bitarray) -> str:
        content = self._content(self.space.decode(genome))
        if isinstance(content, list) and all(isinstance(row, list) for row in content):
            return "\n".join(" ".join(map(str, row)) for row in content)
        return str(content)

    def draw(self, genome: bitarray) -> Drawing:
        with user_errors("The problem's render"):
            picture = self._env.render(self._content(self.space.decode(genome)))
        if isinstance(picture, list) and picture:  # the frames of an animation
            picture = picture[len(picture) // 2]
        return raster(picture) if isinstance(picture, Image.Image) else super().draw(genome)

    def _evaluate(self, choices: list[int]) -> tuple[float, float]:
        _, quality, _ = self._env.quality(self._content(choices))
        return 1.0, min(max(quality, 0.0), 1.0)  # in this order, NaN stays NaN

    def _content(self, choices: list[int]) -> Any:
        flat = [values[choice] for values, choice in zip(self._values, choices, strict=True)]
        return self._env.content_space.restructure(flat)


def _values_in(space: Any) -> list[Any]:
    """The values that each number may take. `restructure` clamps, which reveals the ranges."""
    count = len(space.sampleFlat())
    lows, highs = (_flat(space.restructure([huge] * count)) for huge in (-_HUGE, _HUGE))
    has_top = space.isSampled(space.restructure([_HUGE] * count))
    kinds = (isinstance(number, Integral) for number in _flat(space.sample()))
    return [
        range(low, max(low + 1, high + has_top))
        if is_whole
        else [low + (high - low) * i / _REAL_STEPS for i in range(_REAL_STEPS if high > low else 1)]
        for low, high, is_whole in zip(lows, highs, kinds, strict=True)
    ]


def _flat(content: Any) -> Iterator[Any]:
    if not hasattr(content, "__len__"):
        yield content
        return
    for part in content.values() if isinstance(content, Mapping) else content:
        yield from _flat(part)
