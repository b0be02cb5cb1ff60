"""`pcg.Technique`: what a puzzle type's solvers know by name. See docs/puzzle-types.md."""

import math
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from pcg._base.errors import InputError, one_of

# What the engine can find, with its usual effort, which for some is that of each member.
ENGINE_TECHNIQUES = {
    "only-place": 1.7,
    "one-rule": 2.0,
    "only-value": 10.0,
    "implied": 20.0,
    "pattern": 5.0,
    "overlap": 20.0,
    "required": 25.0,
    "naked-subset": 15.0,
    "hidden-subset": 15.0,
    "counting": 22.0,
    "crowding": 20.0,
    "packing": 20.0,
    "relay": 10.0,
    "ways": 25.0,
    "two-links": 100.0,
    "xy-chain": 40.0,
    "xyz-wing": 150.0,
    "w-wing": 160.0,
    "colouring": 190.0,
    "short-loop": 25.0,
    "colours": 45.0,
    "enclosure": 50.0,
    "bottleneck": 55.0,
    "chain": 44.0,
    "trial": 400.0,
}
SINGLES, SUPPOSITIONS = tuple(ENGINE_TECHNIQUES)[:3], tuple(ENGINE_TECHNIQUES)[-2:]
# The least and the most that a technique's size, which is its first trait, may be.
SIZES = {
    "naked-subset": (2, 4),
    "hidden-subset": (2, 4),
    "counting": (1, 8),
    "relay": (2, 16),
    "xy-chain": (3, 8),
}
# What a rule about areas may argue. From the fifth on, they are of level 1.
ARGUMENTS = "finished", "apart", "only-way", "cut-off", "out-of-reach", "room"
MOST_TECHNIQUES = 60

_SUPPOSING = 1.25  # times the effort of the hardest technique that a type declares

Candidates = tuple[tuple[int, ...], ...]  # the values left to each variable of a constraint
Finding = tuple[Mapping[int, Collection[int]], Mapping[str, Any]]  # what stays by place, and slots
Reading = Callable[[tuple[Any, ...], Candidates], Iterable[Finding]]


@cache
def trait_number(word: str) -> int:
    return int(word) if word.isdecimal() else zlib.crc32(word.encode())


FULL, NEEDY, PLAIN, GROUPED = map(trait_number, ("full", "needy", "plain", "grouped"))
ARGUMENT_TRAITS = tuple(map(trait_number, ARGUMENTS))


class Technique:
    """A title for the steps that have any of these traits, such as "counting 2 row column".

    `read(name, candidates)` may find a simpler argument within one constraint's step.
    """

    def __init__(
        self, title: str, *traits: str, effort: float | None = None, read: Reading | None = None
    ) -> None:
        is_text = all(isinstance(text, str) and text.strip() for text in (title, *traits))
        if not (is_text and traits and (name := name_of(title))):
            raise InputError(
                "A technique has a title and traits, as in ('Pair', 'naked-subset 2')."
            )
        self.title, self.name, self.read = title, name, read
        self.traits = [tuple(text.split()) for text in traits]
        self.phrases = {f"technique-{name}": title}
        kind, *rest = self.traits[0]
        size = int(rest[0]) if kind in SIZES and rest and rest[0].isdecimal() else 0
        usual = ENGINE_TECHNIQUES.get(kind, 1.0) * (size or SIZES.get(kind, (1, 1))[1])
        self.effort = usual if effort is None else effort
        self.level = (kind in ENGINE_TECHNIQUES and kind not in SINGLES) + (kind in SUPPOSITIONS)
        if not (isinstance(self.effort, int | float) and 0 < self.effort < math.inf):
            raise InputError(f"The effort of {title} must be a number above 0, not {effort!r:.40}.")

    def check(self) -> None:
        """Refuse traits that no step of the engine has."""
        for kind, *rest in self.traits:
            one_of(f"first trait of {self.title}", kind, list(ENGINE_TECHNIQUES)[:-2])
            low, high = SIZES.get(kind, (0, 0))
            if high and rest and not (rest[0].isdecimal() and low <= int(rest[0]) <= high):
                raise InputError(f"In {self.title}, a size from {low} to {high} follows {kind}.")
            if len(rest) > 4 or (kind in SINGLES) != (not self.level):
                raise InputError(f"{self.title} has over five traits, or mixes two levels.")
            if self.read and (kind != "one-rule" or len(rest) > 1):
                raise InputError(f"{self.title} can read only 'one-rule', or 'one-rule NAME'.")


def name_of(title: str) -> str:
    return re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")


def _general(*traits: str) -> list[Technique]:
    return [Technique(text.split()[0], text) for text in traits]


SINGLE_STEPS = _general(*SINGLES)
_SIZED = "naked-subset", "hidden-subset", "counting"
_GENERAL = _general("implied", "overlap", *(f"{kind} {n}" for n in (2, 3, 4) for kind in _SIZED))


def ladder_of(declared: Sequence[Technique], *, with_general: bool) -> list[Technique]:
    """A model's techniques, easiest first. The last two are the suppositions."""
    general = [*SINGLE_STEPS, *_GENERAL] * with_general
    named = {traits for technique in declared if not technique.read for traits in technique.traits}
    unnamed = (t for t in general if not {t.traits[0], t.traits[0][:1]} & named)
    hardest = max((technique.effort for technique in declared if technique.level), default=0)
    chain = max(ENGINE_TECHNIQUES["chain"], _SUPPOSING * hardest)
    return [
        *sorted([*declared, *unnamed], key=lambda technique: (technique.level, technique.effort)),
        Technique("chain", "chain", effort=chain),
        Technique("trial", "trial", effort=chain + ENGINE_TECHNIQUES["trial"]),
    ]
