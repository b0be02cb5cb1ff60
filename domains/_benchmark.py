"""The problems of the PCG Benchmark (Khalifa and others), where the user has installed it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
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
from pcg._search.adapters.kernels import python_fitness
from pcg._search.domain import Domain, Fitness
from pcg._search.sets.distance import Measure, python_measure
from pcg._search.spaces.space import Space

_REAL_STEPS = 256  # the values that a real number is quantised to
_HUGE = 10**15  # outside the range of any problem's numbers


@dataclass(kw_only=True, eq=False)
class Benchmark(Domain):
    """A problem of the PCG Benchmark, with its quality as ours and a typicality of 1."""

    problem: str = option("binary-v0", "its name there; -v0 may be left out")
    control: str = option("", "controls to aim at, with spaces between, as in control=path=50")

    min_quality = 1.0  # which the benchmark calls feasible
    wraps_other_code = True  # so its stored runs are used again only with --resume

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
        self._control = _control_in(self.control, self._env.control_space) if self.control else {}
        self._latest: tuple[list[int], Any] = [], None
        self.space = Space([len(values) for values in self._values])

    def fitness(self) -> Fitness:
        return python_fitness(self._evaluate, self.space)

    def text(self, genome: bitarray) -> str:
        content = self.content(genome)
        if isinstance(content, list) and all(isinstance(row, list) for row in content):
            return "\n".join(" ".join(map(str, row)) for row in content)
        return str(content)

    def draw(self, genome: bitarray) -> Drawing:
        sprite = self.sprite(genome)
        return super().draw(genome) if sprite is None else raster(sprite)

    def sprite(self, genome: bitarray) -> Image.Image | None:
        with user_errors("The problem's render"):
            picture = self._env.render(self.content(genome))
        if isinstance(picture, list) and picture:  # the frames of an animation
            picture = picture[len(picture) // 2]
        return picture.convert("RGBA") if isinstance(picture, Image.Image) else None

    def content(self, genome: bitarray) -> Any:
        return self._content(self.space.decode(genome))

    def genome_of(self, content: Any) -> bitarray:
        example = self._content([0] * len(self._values))
        with suppress(TypeError, ValueError, KeyError):
            numbers = zip(self._values, _flat(example, content), strict=True)
            return self.space.encode([_choice_of(values, number) for values, number in numbers])
        raise InputError(f"That is not content of {self.problem}, such as {example!r:.200}")

    def measure(self) -> Measure:
        return python_measure(self.space, self._info_of, self._distance)

    def _distance(self, first: Any, second: Any) -> float:
        """The problem's diversity. Some are not symmetric, and a set is judged both ways round."""
        diversity = self._env._problem.diversity
        one_way = diversity(first, second)
        return float(one_way if one_way < 1 else diversity(second, first))

    def _info_of(self, genome: bitarray) -> Any:
        """What the problem found out about the content, which the fitness has usually just seen."""
        choices = self.space.decode(genome)
        is_latest = choices == self._latest[0]
        return self._latest[1] if is_latest else self._env.info(self._content(choices))

    def _evaluate(self, choices: list[int]) -> tuple[float, float]:
        _, quality, info = self._env.quality(self._content(choices))
        self._latest = choices, info
        if self._control:
            quality = (quality + self._env._problem.controlability(info, self._control)) / 2
        return 1.0, min(max(quality, 0.0), 1.0)  # in this order, NaN stays NaN

    def _content(self, choices: list[int]) -> Any:
        flat = [values[choice] for values, choice in zip(self._values, choices, strict=True)]
        return self._env.content_space.restructure(flat)


def _values_in(space: Any) -> list[Any]:
    """The values that each number may take. `restructure` clamps, which reveals the ranges."""
    count = len(space.sampleFlat())
    example = space.sample()
    lows, highs = (_flat(example, space.restructure([end] * count)) for end in (-_HUGE, _HUGE))
    has_top = space.isSampled(space.restructure([_HUGE] * count))
    kinds = (isinstance(number, Integral) for number in _flat(example, example))
    return [
        range(low, max(low + 1, high + has_top))
        if is_whole
        else [low + (high - low) * i / _REAL_STEPS for i in range(_REAL_STEPS if high > low else 1)]
        for low, high, is_whole in zip(lows, highs, kinds, strict=True)
    ]


def _choice_of(values: Any, number: Any) -> int:
    """The number's place among a gene's values. A real number takes the nearest."""
    if isinstance(values, range):
        return values.index(number)
    if not values[0] <= number <= values[-1] + (values[-1] - values[0]) / (_REAL_STEPS - 1):
        raise ValueError(number)
    return min(range(len(values)), key=lambda choice: abs(values[choice] - number))


def _flat(example: Any, content: Any) -> Iterator[Any]:
    """The content's numbers, in the example's order. Any other shape raises an error."""
    if not hasattr(example, "__len__"):
        yield content
        return
    if len(content) != len(example):
        raise ValueError(content)
    for key in example if isinstance(example, Mapping) else range(len(example)):
        yield from _flat(example[key], content[key])


def _control_in(text: str, space: Any) -> dict[str, float]:
    """Read `name=value name=value`, which must set each of the problem's controls."""
    ranges = space.range()
    settings = [setting.partition("=") for setting in text.split()]
    with suppress(ValueError):
        control = {one_of("control", name, ranges): float(value) for name, _, value in settings}
        if len(control) == len(settings) == len(ranges) and all(
            ranges[name]["min"] <= value < ranges[name]["max"] for name, value in control.items()
        ):
            return control
    bounds = (f"{name} from {r['min']:g} to below {r['max']:g}" for name, r in ranges.items())
    example = " ".join(f"{name}={r['min']:g}" for name, r in ranges.items())
    raise InputError(f"control must set {', and '.join(bounds)}, as in 'control={example}'.")
