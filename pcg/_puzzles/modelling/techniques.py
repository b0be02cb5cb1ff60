"""What a puzzle type's solvers call the engine's techniques."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

SUPPOSITIONS = "chain", "trial"  # these keep their names, whatever a type declares


def name_of(title: str) -> str:
    return re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")


def technique_of(declared: Mapping[str, str], traits: Sequence[Any]) -> str:
    """The name that is declared for the most of a step's first traits, or else the engine's."""
    words = [str(t if isinstance(t, str | int) else t[0]) for t in traits]  # a name may have slots
    keys = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    title = next(filter(None, map(declared.get, keys)), "")
    return name_of(title) if title and words[0] not in SUPPOSITIONS else words[0]


def names_in(declared: Mapping[str, str]) -> list[str]:
    """A type's techniques, easiest first, if it declares any."""
    return (
        list(dict.fromkeys([*map(name_of, declared.values()), *SUPPOSITIONS])) if declared else []
    )
