"""Changes to a puzzle's clues: making them, telling them, and those that are one step away."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.examining.faults import Place
from pcg._puzzles.forms.clues import GRIDS, Clues
from pcg._puzzles.telling.words import Words
from pcg.grids import Cell, beside, entries, is_connected, members_of, numbered

Change = dict[Place, Any]  # None removes a clue, and a place past the end of its list adds one


def changed(kind: Declaration, clues: Clues, change: Change) -> Clues:
    fields = {place[0] for place in change}
    clues = clues | {field: deepcopy(clues[field]) for field in fields}
    for (field, *where), value in change.items():
        items = clues[field][where[0]] if where[1:] else clues[field]
        items += [None] * (1 + where[-1] - len(items))
        items[where[-1]] = value
    for field in fields:
        if kind.fields[field] == "lists":
            clues[field] = [item for item in clues[field] if item is not None]
        elif kind.fields[field] == "regions":
            clues[field] = numbered(dict(entries(clues[field])))
    return clues


def clue_at(clues: Clues, place: Place) -> Any:
    field, first, *rest = place
    item = clues[field][first] if first < len(clues[field]) else None
    return item[rest[0]] if item and rest else item


def differences(kind: Declaration, clues: Clues, new: Clues) -> Change:
    """The change that gives each place its clue in `new`, where that has one."""
    change: Change = {}
    for field, own in new.items():
        if kind.fields[field] in GRIDS:
            change |= {(field, *cell): value for cell, value in entries(own)}
        elif kind.fields[field] != "number":
            change |= {(field, i): value for i, value in enumerate(own) if value is not None}
    return {place: value for place, value in change.items() if value != clue_at(clues, place)}


def small_changes(kind: Declaration, clues: Clues) -> Iterator[Change]:
    """A number that is one more or less, a clue in the next cell, or a border that has moved."""
    for field, form in kind.fields.items():
        own = clues[field]
        if form.startswith("by"):
            yield from ({(field, i): n + d} for i, n in enumerate(own) for d in (1, -1) if n)
        elif form == "regions" and "totals" not in clues:
            for cell, n in (cells := dict(entries(own))).items():
                if (rest := set(members_of(own)[n]) - {cell}) and is_connected(rest):
                    others = {cells[near] for near in beside(cell) if near in cells} - {n}
                    yield from ({(field, *cell): other} for other in others)
        elif form in ("grid", "full grid"):
            empty = None if form == "grid" else 0
            for (r, c), n in (cells := dict(entries(own))).items():
                others = {n + 1, n - 1} - {-1} if form == "grid" else {*cells.values()} - {n}
                yield from ({(field, r, c): other} for other in sorted(others))
                for s, d in beside((r, c)) if n != empty else ():
                    if 0 <= s < len(own) and 0 <= d < len(own[0]) and own[s][d] == empty:
                        yield {(field, r, c): empty, (field, s, d): n}


def told(change: Change, clues: Clues, words: Words) -> str:
    parts = []
    for place, new in change.items():
        (field, *where), old = place, clue_at(clues, place)
        if words.kind.fields[field] == "regions":
            cell: Cell = where[0], where[1]
            other = next(b for b in beside(cell) if b in members_of(clues[field])[new])
            parts.append(words("move-border", cell=words.place(cell), other=words.place(other)))
            continue
        phrase = "add-clue" if old is None else "remove-clue" if new is None else "change-clue"
        value, before = (_value_name(field, clue, words) for clue in (new, old))
        parts.append(
            words(phrase, cell=_place_name(place, clues, words), value=value, other=before)
        )
    return words.sentence("repair", findings=words.listed(parts))


def _value_name(field: str, value: Any, words: Words) -> str:
    """A type may name a clue, as its phrase pearls-1 does."""
    return words(phrase) if words.has(phrase := f"{field}-{value}") else str(value)


def _place_name(place: Place, clues: Clues, words: Words) -> str:
    (field, first, *rest), forms = place, words.kind.fields
    if rest or "region" in forms[field]:
        name = words.place((first, rest[0]) if rest else members_of(clues["regions"])[first][0])
    elif forms[field].startswith("by") or field in ("rows", "columns"):
        is_row = forms[field] == "by row" or field == "rows"
        name = words("row" if is_row else "column", number=first + 1)
    else:
        return str(field)
    has_twin = forms[field] != "lists" and [*forms.values()].count(forms[field]) > 1
    return f"{name} ({field})" if has_twin else name
