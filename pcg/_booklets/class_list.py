"""Reads a class list: each pupil's name and group, from a text file or a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text, unfenced
from pcg._base.spreadsheets import is_workbook, workbook_text
from pcg._booklets.printing.design import MAX_LINE
from pcg._puzzles.phrases import printable

MAX_PUPILS = 1000

_MAX_BYTES = 1_000_000
_NAME = re.compile(
    r"((first|last|given|family|full|sur|fore|pupil|student)\W?s?[\W_]*)?names?|pupil|student|child"
)
_GROUP = re.compile(r"groups?")
_MARKER = re.compile(r"^([-*•]|[0-9]{1,3}[.)])\s+")


class Pupil(NamedTuple):
    name: str
    group: str


_Row = tuple[int, list[str]]


def read_class(path: Path, groups: Sequence[str]) -> list[Pupil]:
    """Each pupil has one of these groups, if there are any."""
    if is_workbook(path):
        return pupils_in(workbook_text(path, limit=_MAX_BYTES, is_drawing=False), groups, path)
    return pupils_in(read_text(path, limit=_MAX_BYTES), groups, path)


def pupils_in(text: str, groups: Sequence[str], path: Path) -> list[Pupil]:
    rows, known = _rows(unfenced(text), path), {group.casefold(): group for group in groups}
    headings: list[str] = []
    for i, (_, cells) in enumerate(rows):
        if any(cell.casefold() in known for cell in cells):
            break
        if _columns(cells, _NAME):  # so that anything above is a title
            headings, rows = cells, [row for row in rows[i:] if row[1] != cells]
            break
    pupils = []
    for line, cells in rows:
        name, group = _name_and_group(cells, headings, known)
        if not 0 < len(name) <= MAX_LINE:
            raise InputError(f"{path}, line {line}, needs a name of 1 to {MAX_LINE} characters.")
        if known and group.casefold() not in known:
            raise InputError(f"{path}, line {line}: {_no_group(name, group, known)}")
        pupils.append(Pupil(name, known.get(group.casefold(), "")))
    if not 0 < len(pupils) <= MAX_PUPILS:
        raise InputError(f"{path} must list from 1 to {MAX_PUPILS:,} names, not {len(pupils):,}.")
    return pupils


def _name_and_group(
    cells: list[str], headings: list[str], known: dict[str, str]
) -> tuple[str, str]:
    """With no heading for it, the group is a cell that names one, or else the last of several."""
    cells, names = cells + [""] * len(headings), _columns(headings, _NAME)
    others = [i for i, cell in enumerate(cells) if cell and i not in names]
    places = _columns(headings, _GROUP) or [i for i in others if cells[i].casefold() in known]
    places = (places or others[not names :] * bool(known))[-1:]
    names = names or [i for i in others if i not in places and not cells[i].isdigit()]
    name = _MARKER.sub("", " ".join(cells[i] for i in names if cells[i]))
    return name, "".join(cells[i] for i in places)


def _rows(text: str, path: Path) -> list[_Row]:
    lines = text.splitlines()
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    try:
        read = [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        ]
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as a list: {error}.") from None
    rows = ((number, list(map(printable, cells))) for number, cells in enumerate(read, 1))
    return [row for row in rows if re.search(r"\w", "".join(row[1])) and row[1][0][:4] != "sep="]


def _columns(cells: Sequence[str], heading: re.Pattern[str]) -> list[int]:
    return [i for i, cell in enumerate(cells) if heading.fullmatch(cell.lower().strip(":* "))]


def _no_group(name: str, group: str, known: dict[str, str]) -> str:
    near = "".join(
        f"Did you mean {known[g]!r}? " for g in get_close_matches(group.casefold(), known, 1)
    )
    problem = f"has the group {group!r:.40}, which no section has" if group else "has no group"
    title = " If that line is a title, put the headings Name and Group under it." * (not group)
    return f"{name!r} {problem}. {near}The groups are {', '.join(known.values())}.{title}"
