"""Reads a class list: each pupil's name and group, from a text file or a spreadsheet.

A register holds private notes too, so only a column that is known to be the name is ever read.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text, unfenced
from pcg._base.spreadsheets import is_workbook, workbook_text
from pcg._base.tables import Row, csv_rows, refuse_summary
from pcg._booklets.printing.design import MAX_LINE
from pcg._puzzles.forms.phrases import printable

MAX_PUPILS = 1000

_MAX_BYTES = 1_000_000
_NAME_HEADINGS = {
    "name": re.compile("names?"),
    "whole": re.compile("(full|pupil|student|child)s?(names?)?|children"),
    "first": re.compile("(first|given|fore)names?"),
    "last": re.compile("(last|family|sur)names?"),
    "doubtful": re.compile(".*(last|family|sur)name.*"),
}
# The kinds of heading that a list has, in alphabetical order -> those that make the name.
_KNOWN_NAMES = {
    "name": "name",
    "whole": "whole",
    "first": "first",
    "first last": "first last",
    "last name": "name last",
    "first last name": "first last",
    "first last whole": "first last",
}
_MARKER = re.compile(r"^([-*•]|[0-9]{1,3}[.)])\s+")
_NOTE = re.compile(r"[:\n]|\s[(\[]|\s[-\u2013\u2014]\s|\s{3}|\d[/.-]\d+[/.-]\d")

Column = str | int  # its heading, or in a list with none, its number from 1


class Pupil(NamedTuple):
    name: str
    group: str


class Columns(NamedTuple):
    """The columns that a recipe names, if it does."""

    name: Sequence[Column] = ()
    group: Column | None = None


def read_class(path: Path, groups: Sequence[str], named: Columns) -> list[Pupil]:
    """Each pupil has one of these groups, if there are any."""
    if is_workbook(path):
        text = workbook_text(path, limit=_MAX_BYTES, is_drawing=False)
    else:
        text = read_text(path, limit=_MAX_BYTES)
    return pupils_in(text, groups, named, path)


def pupils_in(text: str, groups: Sequence[str], named: Columns, path: Path) -> list[Pupil]:
    rows = [row for row in csv_rows(unfenced(text), path) if re.search(r"\w", "".join(row.cells))]
    register = _Register(rows, groups, named, path)
    if not 0 < (count := len(register.rows)) <= MAX_PUPILS:
        raise InputError(f"{path} must list from 1 to {MAX_PUPILS:,} names, not {count:,}.")
    return register.pupils()


class _Register:
    def __init__(self, rows: list[Row], groups: Sequence[str], named: Columns, path: Path) -> None:
        self._named, self._path = named, path
        self._groups = {group.casefold(): group for group in groups}
        top = next((i for i, row in enumerate(rows) if self._are_headings(row.cells)), -1)
        self._headings = rows[top].cells if top >= 0 else []  # and anything above is a title
        self.rows = [row for row in rows[top + 1 :] if row.cells != self._headings]
        self._used = sorted({i for row in self.rows for i, cell in enumerate(row.cells) if cell})

    def pupils(self) -> list[Pupil]:
        for row in self.rows:
            refuse_summary(row, self._path)
            if self._headings and any(row.cells[len(self._headings) :]):
                raise self._fault(
                    row,
                    "it has more cells than there are headings. Put a cell with a comma in quotes.",
                )
        group = self._group_column() if self._groups else None
        names = self._name_columns(group)
        return [Pupil(self._name_in(row, names), self._group_in(row, group)) for row in self.rows]

    def _are_headings(self, cells: list[str]) -> bool:
        if wanted := {_key(column) for column in self._named.name if isinstance(column, str)}:
            return wanted <= set(map(_key, cells))
        return any(map(_kind_of, cells))

    def _group_column(self) -> int:
        """The one headed Group, or else the only one that names groups."""
        if self._named.group is not None:
            return self._index_of(self._named.group, "group")
        places = [i for i, cell in enumerate(self._headings) if _key(cell) in ("group", "groups")]
        places = places or [
            i
            for i in self._used
            if any(_cell(row, i).casefold() in self._groups for row in self.rows)
        ]
        if len(places) != 1:
            raise self._doubt("group")
        return places[0]

    def _name_columns(self, group: int | None) -> list[int]:
        if self._named.name:
            return [self._index_of(column, "name") for column in self._named.name]
        kinds = list(map(_kind_of, self._headings))
        if parts := _KNOWN_NAMES.get(" ".join(sorted(filter(None, kinds)))):
            columns = [kinds.index(part) for part in parts.split()]
            # A column that says "Student" in several rows is of roles, and has no heading.
            if not any(_cell(row, columns[0]) == self._headings[columns[0]] for row in self.rows):
                return columns
        if not self._headings and len(others := [i for i in self._used if i != group]) == 1:
            return others
        raise self._doubt("name")

    def _index_of(self, column: Column, what: str) -> int:
        if isinstance(column, int):
            places = [i for i in self._used if i == column - 1]
        else:
            places = [i for i, cell in enumerate(self._headings) if _key(cell) == _key(column)]
        if len(places) != 1:
            raise self._doubt(what, f"does not have one column {column!r:.40}")
        return places[0]

    def _name_in(self, row: Row, columns: list[int]) -> str:
        parts = [_MARKER.sub("", _cell(row, i)) for i in columns]
        refuse_summary(Row(row.line, parts), self._path)
        if not self._named.name and any(map(_NOTE.search, parts)):
            raise self._fault(
                row,
                f"{' '.join(parts)!r:.60} seems to be more than a name. Delete the rest, or to "
                f"print it as it is, write name_column = {columns[0] + 1} in the recipe.",
            )
        if not 0 < len(name := printable(" ".join(parts))) <= MAX_LINE:
            raise self._fault(row, f"it needs a name of 1 to {MAX_LINE} characters.")
        return name

    def _group_in(self, row: Row, column: int | None) -> str:
        if column is None:
            return ""
        if (group := printable(_cell(row, column))).casefold() in self._groups:
            return self._groups[group.casefold()]
        near = get_close_matches(group.casefold(), self._groups, 1)
        guess = "".join(f"Did you mean {self._groups[name]!r}? " for name in near)
        problem = f"no section has the group {group!r:.40}" if group else "it has no group"
        title = "" if group else " If it is a title, put the headings Name and Group under it."
        groups = ", ".join(self._groups.values())
        raise self._fault(row, f"{problem}. {guess}The groups are {groups}.{title}")

    def _fault(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self._path}, line {row.line}: {problem}")

    def _doubt(self, what: str, problem: str = "") -> InputError:
        widest = max((row.cells for row in self.rows), key=lambda cells: sum(map(bool, cells)))
        first = next(row.cells for row in self.rows if len(row.cells) >= len(widest))
        shown = enumerate(self._headings or first, 1)
        example = '["First name", "Surname"]' if what == "name" else '"Table"'
        return InputError(
            f"{self._path} {problem or f'does not show which column is the {what}'}. Its columns "
            f"are {', '.join(f'{n} {cell!r:.30}' for n, cell in shown if cell)}. Name it in the "
            f"recipe by its heading, as in {what}_column = {example}, or if there are no "
            f"headings, by its number."
        )


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", printable(heading).casefold())


def _kind_of(heading: str) -> str:
    """Which part of a name a heading stands for, if any."""
    key = _key(heading)
    return next((kind for kind, words in _NAME_HEADINGS.items() if words.fullmatch(key)), "")
