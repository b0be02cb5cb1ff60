"""A type's techniques as the tables that the engine climbs, from the easiest."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from pcg._puzzles.engine.finders import (
    chains,
    crowding,
    links,
    loops,
    overlaps,
    patterns,
    relays,
    subsets,
    ways,
    wings,
)
from pcg._puzzles.engine.tables import KEY, NONE, SCAN, STRIDE, Engine
from pcg._puzzles.forms.patterns import Pattern
from pcg._puzzles.forms.techniques import (
    ENGINE_TECHNIQUES,
    SINGLE_STEPS,
    SIZES,
    Reading,
    Technique,
    ladder_of,
    trait_number,
)

Finder = Callable[[Engine, int], None]

FINDERS: dict[str, Finder] = {
    "implied": overlaps.implied,
    "pattern": patterns.patterns,
    "overlap": overlaps.overlaps,
    "required": links.required,
    "naked-subset": subsets.subsets,
    "hidden-subset": subsets.subsets,
    "counting": subsets.countings,
    "crowding": crowding.crowding,
    "packing": crowding.crowding,
    "relay": relays.relays,
    "ways": ways.ways,
    "two-links": links.two_links,
    "xy-chain": wings.xy_chains,
    "xyz-wing": wings.xyz_wings,
    "w-wing": wings.w_wings,
    "colouring": links.colouring,
    **dict.fromkeys(("short-loop", "colours", "enclosure", "bottleneck"), loops.loop_steps),
    "chain": chains.chains,
}

_STEP = 1e-9  # between the efforts of rungs, so that an effort can part any two


class Ladder:
    """Each technique is a rung. A step of one rule that has none takes the engine's name."""

    def __init__(self, techniques: Sequence[Technique]) -> None:
        own = {traits for t in techniques if not t.read for traits in t.traits}
        unnamed = [technique for technique in SINGLE_STEPS if technique.traits[0] not in own]
        self.rungs = sorted([*unnamed, *techniques], key=lambda technique: technique.level)
        self.names = [technique.name for technique in self.rungs]
        self.efforts = [t.effort + _STEP * rung for rung, t in enumerate(self.rungs)]
        self.first_harder = sum(not technique.level for technique in self.rungs)
        self.chain = len(self.rungs) - 2
        self.readings = [(rung, t) for rung, t in enumerate(self.rungs) if t.read]
        keys = [(traits, rung) for rung, t in enumerate(self.rungs) for traits in t.traits]
        keys = sorted((k for k in keys if not self.rungs[k[1]].read), key=lambda k: -len(k[0]))
        self._keys = np.array([(*_numbered(traits), rung) for traits, rung in keys], KEY)
        self._patterns = _pattern_table(self.rungs)
        scans = list(dict.fromkeys(self._scans()))
        searches = [scan[:2] for scan in scans]
        self.finders = [finder for finder, _ in searches]
        rows = ((0, size, r, searches.index((f, size)), self.efforts[r]) for f, size, r in scans)
        self.scans = np.array([*rows], SCAN)

    def _scans(self) -> Iterator[tuple[Finder, int, int]]:
        for rung, technique in enumerate(self.rungs):
            for kind, *rest in (traits for traits in technique.traits if traits[0] in FINDERS):
                low, high = SIZES.get(kind, (0, 0))
                sizes = range(high if kind in ("relay", "xy-chain") else low, high + 1)
                if FINDERS[kind] is loops.loop_steps:
                    yield FINDERS[kind], _numbered((kind,))[0], rung
                    continue
                for size in [int(rest[0])] if rest and high else sizes:
                    own = {"pattern": rung, "hidden-subset": -size}.get(kind, size)
                    yield FINDERS[kind], own, rung

    @cache  # noqa: B019  (a ladder lasts as long as its type)
    def readings_of(self, name: str) -> list[tuple[int, Reading]]:
        fits = {("one-rule",), ("one-rule", name)}.intersection
        return [(rung, t.read) for rung, t in self.readings if t.read and fits(t.traits)]

    def rung_of(self, technique: int, *traits: str) -> int:
        """That of a step of level 0, as the engine finds it."""
        own = [technique, *map(trait_number, traits)]
        fitting = (
            k for k in self._keys.tolist() if all(k[i] in (NONE, n) for i, n in enumerate(own))
        )
        return int(next(fitting)[-1])

    def fit(self, engine: Engine) -> None:
        engine.ladder, engine.keys, engine.key_count = self, self._keys, len(self._keys)
        engine.scans, engine.scan_count = self.scans, len(self.scans)
        engine.patterns, engine.rung_count = self._patterns, len(self.rungs)
        counts = np.zeros(len(self.rungs) + len(self.scans), np.int64)
        engine.uses, engine.refused = counts[: len(self.rungs)], counts[len(self.rungs) :]
        if len(self._patterns) > len(self.rungs):
            engine.board = np.empty(2 * patterns.SPOTS, np.int32)


@lru_cache(256)
def ladder_for(techniques: tuple[Technique, ...]) -> Ladder:
    return Ladder(techniques or ladder_of((), with_general=True))


def _numbered(traits: tuple[str, ...]) -> list[int]:
    kind, *rest = traits
    return [list(ENGINE_TECHNIQUES).index(kind), *map(trait_number, rest), *[NONE] * 4][:5]


def _pattern_table(rungs: Sequence[Technique]) -> np.ndarray:
    table, end = [0] * len(rungs), (0, patterns.END, 0)
    for rung, technique in enumerate(rungs):
        if isinstance(technique, Pattern):
            table[rung] = len(table)
            for form in technique.forms:
                table += (n for t in form for n in (t.down * STRIDE + t.across, t.role, t.number))
                table += end
            table += end
    return np.array(table, np.int64)
