"""Names a model's cells, values and constraints in a puzzle type's own words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.forms.phrases import Phrases, Said, in_form
from pcg._puzzles.modelling.places import Variable, is_cell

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
FEW_CELLS, FEW_EDGES = 3, 1  # beside a picture, more than these are pointed at

_CORNERS = ("top-left", "top-right"), ("bottom-left", "bottom-right")
_SPAN = 4  # cells in a line that are named by their ends


class Words:
    """Words that `point` go with a picture, and name many places by their marks in it."""

    def __init__(
        self, kind: Declaration, say: Phrases, clues: Clues, *, point: bool = False
    ) -> None:
        self.kind, self._say, self._shape = kind, say, kind.shape(clues)
        self.value_names = kind.value_names(clues)
        self.points = point and self.speaks("lettered", "ringed", "gives-shown")
        self.letters: dict[Variable, str] = {}  # those of the step in hand
        self._names: dict[Variable, str] = {}

    def has(self, name: str) -> bool:
        return (
            f"{self.kind.name}-{name}" in self._say.texts or f"{SHARED}-{name}" in self._say.texts
        )

    def speaks(self, *names: str) -> bool:
        """Whether it has these phrases in the steps' language, which a translation may lack."""
        is_english = not self._say.is_translated(f"{SHARED}-gives")
        owners = self.kind.name, SHARED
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
        keys = (f"{owner}-{name}" for name in names for owner in (self.kind.name, SHARED))
        filled = defaultdict[str, object](str, {"size": self._shape[0], **slots})
        return self._say.filled(next(key for key in keys if key in texts), filled)

    def sentence(self, *names: str, **slots: object) -> str:
        text = self(*names, **slots)
        text += "." * (text[-1:].isascii() and text[-1:].isalnum())
        whole = text if text[1:2].isdigit() else text[:1].upper() + text[1:]  # r1c2 stays small
        return Said(whole, lambda form: text, is_plural=False)  # in any form, it is a clause

    def listed(self, items: Sequence[object], joint: str = "and") -> str:
        def joined(form: str = "") -> str:
            *most, last = (in_form(item, form) for item in items)
            names = f"{joint}-{last}", joint  # Spanish has "u" for "o" before 8
            return self(*names, first=", ".join(most), last=last) if most else last

        if not self._say.has_grammar:
            return joined()
        is_plural = joint == "and" if items[1:] else getattr(items[0], "is_plural", False)
        return Said(joined(), joined, is_plural=is_plural)

    def place(self, variable: Variable) -> str:
        """A cell, an edge by the cell that it borders, a link by its cells, or a helper."""
        if variable not in self._names:
            self._names[variable] = self._place(variable)
        return self._names[variable]

    def _place(self, variable: Variable) -> str:
        match variable:
            case (int(row), int(column)):
                return self("cell", row=row + 1, column=column + 1)
            case ((int(row), int(column)), (int(below), int())):
                if row == self._shape[0]:
                    return self("below", cell=self.place((row - 1, column)))
                if column == self._shape[1]:
                    return self("right-of", cell=self.place((row, column - 1)))
                return self("above" if row == below else "left-of", cell=self.place((row, column)))
            case ((float(), float()), (float(), float())):
                first, last = (self.place((int(r), int(c))) for r, c in variable)
                return self("between", first=first, last=last)
            case (str(name), cell):
                return self(name, "constraint", cell=self.place(cell))
        return str(variable)

    def places(self, variables: Iterable[Variable], joint: str = "and") -> str:
        cells = sorted(variables, key=lambda v: (isinstance(v[0], str), is_cell(v), v))
        if (
            len(cells) >= _SPAN
            and joint == "and"
            and all(map(is_cell, cells))
            and self.speaks("span")
        ):
            way = len({c for _, c in cells}) == 1
            runs = groupby(enumerate(cells), lambda at: (at[1][way], at[1][not way] - at[0]))
            return self.listed([n for _, run in runs for n in self._span([c for _, c in run])])
        return self.listed([self.place(variable) for variable in cells], joint)

    def _span(self, run: list[Variable]) -> list[str]:
        names = [*map(self.place, run)]
        return names if len(run) < _SPAN else [self("span", first=names[0], last=names[-1])]

    def lettered(self, variables: Sequence[Variable], joint: str = "and") -> str:
        """These places, by a letter in the picture if they are many."""
        if not (self._is_many(variables) and self.letters.keys().isdisjoint(variables)):
            return self.places(variables, joint)
        letter = ascii_uppercase[len(set(self.letters.values())) % len(ascii_uppercase)]
        self.letters |= dict.fromkeys(variables, letter)
        return self("lettered", name=letter)

    def ringed(self, variables: Sequence[Variable], joint: str = "and") -> str:
        """The places that a step changes, by their rings in the picture if they are many."""
        return self("ringed") if self._is_many(variables) else self.places(variables, joint)

    def _is_many(self, variables: Sequence[Variable]) -> bool:
        return self.points and len(variables) > (FEW_CELLS if is_cell(variables[0]) else FEW_EDGES)

    def value(self, value: int) -> str:
        if value in self.value_names:
            return self.slots_for(self.value_names[value], [])["name"]  # type: ignore[no-any-return]
        return self(f"value-{value}") if self.has(f"value-{value}") else str(value)

    def values(self, values: Iterable[int], joint: str = "and") -> str:
        return self.listed([*map(self.value, values)], joint)

    def slots_for(self, name: Any, scope: Sequence[Variable]) -> dict[str, Any]:
        """What the phrases about a constraint may mention. `key` begins their names."""
        key, number, cell, detail = (*((name,) if isinstance(name, str) else name), *[None] * 3)[:4]
        scope = [v for v in scope if not isinstance(v[0], str)] or scope or [(0, 0)]
        cell = scope[0] if cell is None else cell
        row, column = (n + 1 for n in cell) if is_cell(cell) else ("", "")
        slots = {"number": number, "row": row, "column": column, "last": self.place(scope[-1])}
        slots["cell"] = self.place(cell)
        if key == "corner" and detail and self.speaks("centre", *_CORNERS[0], *_CORNERS[1]):
            return slots | {"key": key, "name": self._point(*detail)}
        if isinstance(detail, tuple) and detail and isinstance(detail[0], str):
            slots["other"] = self.slots_for(detail, scope)["name"]
        return slots | {"key": key, "name": self(str(key), "constraint", **slots)}

    def _point(self, row: float, column: float) -> str:
        is_low, is_right = row == self._shape[0], column == self._shape[1]
        cell = self.place((int(row) - is_low, int(column) - is_right))
        return self("centre" if row % 1 else _CORNERS[is_low][is_right], cell=cell)

    def findings(self, placed: Mapping[Variable, int]) -> str:
        return "; ".join(self._holds(v, self.places(at)) for v, at in self._by_value(placed))

    def _by_value(self, placed: Mapping[Variable, int]) -> list[tuple[int, list[Variable]]]:
        return sorted(_grouped(placed).items(), reverse=self.kind.blank == 0)

    def _holds(self, value: int, cells: str) -> str:
        return self(f"holds-{value}", "holds", value=self.value(value), cells=cells)

    def conclusion(
        self,
        placed: Mapping[Variable, int],
        struck: Mapping[Variable, Sequence[int]],
        kept: Mapping[Variable, Sequence[int]],
        phrase: str = "gives",
        lost: Mapping[Variable, Sequence[int]] = {},
    ) -> str:
        """What is placed, and the values that are ruled out, or that are left if they are fewer.

        A variable that has `lost` values is placed only because nothing else is left.
        """
        shorter = {
            v: ("keeps", *kept[v]) if 0 < len(kept[v]) <= len(struck[v]) else ("lacks", *struck[v])
            for v in struck
        }
        helpers = [v for v in (*placed, *struck) if isinstance(v[0], str)]
        holds = self._by_value(
            {v: value for v, value in placed.items() if v not in (*helpers, *lost)}
        )
        lacks = _grouped({v: finding for v, finding in shorter.items() if v not in helpers})
        is_many = phrase == "gives" and not helpers and self._is_many([*placed, *struck])
        if is_many and len(holds) + len(lacks) + len(lost) > 1:
            return self("gives-shown")
        where = self.ringed if is_many else self.places
        findings = [self._holds(value, where(at)) for value, at in holds]
        for (way, *values), at in lacks.items():
            findings.append(
                self(
                    "-".join(map(str, (way, *values))),
                    way,
                    values=self.values(values, "or"),
                    cells=where(at),
                )
            )
        for variable, values in lost.items():
            slots = {"values": self.values(values, "or"), "value": self.value(placed[variable])}
            findings.append(self("leaves", **slots, cell=self.place(variable)))
        findings += [self("narrows", cells=self.places(helpers))] if helpers else []
        return self(phrase, findings="; ".join(findings))


def _grouped(found: Mapping[Any, Any]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for variable, finding in found.items():
        groups[finding].append(variable)
    return groups
