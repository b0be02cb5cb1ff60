"""What a puzzle type's solvers call the engine's techniques."""

import re
from collections.abc import Mapping, Sequence

SUPPOSITIONS = "chain", "trial"  # these keep their names, whatever a type declares


def name_of(title: str) -> str:
    return re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")


def technique_of(declared: Mapping[str, str], traits: Sequence[object]) -> str:
    """The name that is declared for the most of a step's first traits, or else the engine's."""
    keys = (" ".join(map(str, traits[:count])) for count in range(len(traits), 0, -1))
    title = next(filter(None, map(declared.get, keys)), "")
    return name_of(title) if title and traits[0] not in SUPPOSITIONS else str(traits[0])


def names_in(declared: Mapping[str, str]) -> list[str]:
    """A type's techniques, easiest first, if it declares any."""
    return (
        list(dict.fromkeys([*map(name_of, declared.values()), *SUPPOSITIONS])) if declared else []
    )
