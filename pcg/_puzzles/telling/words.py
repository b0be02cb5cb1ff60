"""Names a model's cells, values and constraints in a puzzle type's own words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from pcg._puzzles.forms.phrases import Phrases, phrases_in
from pcg._puzzles.modelling.techniques import name_of
from pcg._puzzles.puzzle_type import PuzzleType

if TYPE_CHECKING:
    from pcg._puzzles.modelling.model import Model

SLOTS = (
    "size",
    "number",
    "cell",
    "last",
    "row",
    "column",
    "name",
    "other",
    "names",
    "others",
    "value",
    "values",
    "cells",
    "finding",
    "findings",
    "first",
)
SHARED = "step"  # begins the name of each phrase that all types share


@cache
def shared_phrases() -> str:
    return files(__package__).joinpath("step_phrases.txt").read_text("utf-8")


def phrases_of(kind: PuzzleType) -> dict[str, str]:
    """A type's phrases. A line that does not begin `name =` carries on the one before."""
    own = phrases_in(re.sub(r"\n\s*+(?![\w-]+ *=|#)", " ", kind.phrases))
    return own | {f"technique-{name_of(title)}": title for title in kind.techniques.values()}


def own_phrases(kind: PuzzleType) -> str:
    """A type's phrases as the text of a phrase file, in which each name begins with the type's."""
    own = phrases_of(kind)
    lines = (f"{kind.name}-{name} = {phrase}\n" for name, phrase in own.items())
    return f"# {own.get('title', kind.name)}\n{''.join(lines)}"


class Words:
    def __init__(self, kind: PuzzleType, say: Phrases, shape: tuple[int, int]) -> None:
        self._kind, self._say, self._shape = kind, say, shape

    def has(self, name: str) -> bool:
        return any(f"{owner}-{name}" in self._say.texts for owner in (self._kind.name, SHARED))

    def speaks(self, *names: str) -> bool:
        """Whether it has these phrases in the steps' language, which a translation may lack."""
        is_english = not self._say.is_translated(f"{SHARED}-gives")
        owners = self._kind.name, SHARED
        return all(map(self.has, names)) and all(
            is_english or any(self._say.is_translated(f"{owner}-{name}") for owner in owners)
            for name in names
        )

    def title_of(self, technique: str) -> str:
        return self(phrase) if self.speaks(phrase := f"technique-{technique}") else ""

    def named(self, technique: str, text: str) -> str:
        title = self.speaks("named") and self.title_of(technique)
        return self("named", name=title, finding=text) if title else text

    def __call__(self, *names: str, **slots: object) -> str:
        """The first of these phrases that there is, and the type's own before the shared one."""
        texts = self._say.texts
        keys = (f"{owner}-{name}" for name in names for owner in (self._kind.name, SHARED))
        filled = defaultdict[str, object](str, {"size": self._shape[0], **slots})
        text = self._say.filled(next(key for key in keys if key in texts), filled)
        return re.sub(r",(?=[,.;])", "", text)  # a name may end in a clause with its comma

    def sentence(self, *names: str, **slots: object) -> str:
        text = self(*names, **slots)
        text += "." * (text[-1:].isascii() and text[-1:].isalnum())
        return text if text[1:2].isdigit() else text[:1].upper() + text[1:]  # r1c2 stays small

    def listed(self, items: Sequence[object], joint: str = "and") -> str:
        *most, last = map(str, items)
        return self(joint, first=", ".join(most), last=last) if most else last

    def place(self, variable: Any) -> str:
        """A cell, or an edge by the cell that it borders."""
        match variable:
            case (int(row), int(column)):
                return self("cell", row=row + 1, column=column + 1)
            case ((int(row), int(column)), (int(below), int())):
                if row == self._shape[0]:
                    return self("below", cell=self.place((row - 1, column)))
                if column == self._shape[1]:
                    return self("right-of", cell=self.place((row, column - 1)))
                return self("above" if row == below else "left-of", cell=self.place((row, column)))
        return str(variable)

    def places(self, variables: Iterable[Any]) -> str:
        return self.listed([self.place(variable) for variable in sorted(variables)])

    def value(self, value: int) -> str:
        return self(f"value-{value}") if self.has(f"value-{value}") else str(value)

    def slots_of(self, model: "Model", rule: int) -> dict[str, Any]:
        """What the phrases about a constraint may mention. `key` begins their names."""
        return self.slots_for(model._names[rule], model._scope(rule) or [(0, 0)])

    def slots_for(self, name: Any, scope: Sequence[Any]) -> dict[str, Any]:
        key, number, cell = (*((name,) if isinstance(name, str) else name), None, None)[:3]
        cell = scope[0] if cell is None else cell
        row, column = (n + 1 for n in cell) if isinstance(cell[0], int) else ("", "")
        slots = {"number": number, "row": row, "column": column, "last": self.place(scope[-1])}
        slots["cell"] = self.place(cell)
        return slots | {"key": key, "name": self(str(key), "constraint", **slots)}

    def findings(self, placed: Mapping[Any, int]) -> str:
        groups = sorted(_grouped(placed).items(), reverse=self._kind.blank == 0)
        return "; ".join(
            self(f"holds-{value}", "holds", value=self.value(value), cells=self.places(variables))
            for value, variables in groups
        )

    def narrowings(
        self, struck: Mapping[Any, list[int]], kept: Mapping[Any, list[int]]
    ) -> list[str]:
        """The values that are ruled out, or those that are left where they are fewer."""
        shorter = {
            v: ("keeps", *kept[v]) if len(kept[v]) <= len(struck[v]) else ("lacks", *struck[v])
            for v in struck
        }
        return [
            self(phrase, values=self.listed(values, "or"), cells=self.places(variables))
            for (phrase, *values), variables in _grouped(shorter).items()
        ]


def _grouped(found: Mapping[Any, Any]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for variable, finding in found.items():
        groups[finding].append(variable)
    return groups
