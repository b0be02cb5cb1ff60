"""The parts of compact formats. A view lists some clues, and a code spells a list."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._puzzles.forms.clues import Clues
from pcg.grids import Cell, cells_of, flat, members_of, numbered

BASE_36 = digits + ascii_lowercase

Items = list[Any]


class Known(NamedTuple):
    """The size of a grid, and its clues, or those that have been read so far."""

    rows: int
    columns: int
    clues: Clues


class View(NamedTuple):
    count: Callable[[Known], int]
    items: Callable[[Known], Items]
    clues: Callable[[Items, Known], Clues]


class Code(NamedTuple):
    """`token` matches the next part of a text, and `read` gives that part's items."""

    token: str
    read: Callable[[str], Items]
    write: Callable[[Items], str]
    spare: int = 0  # items past the end, which a last token may have


Part = tuple[View, Code] | str


def written(parts: Sequence[Part], known: Known) -> str:
    return "".join(p if isinstance(p, str) else p[1].write(p[0].items(known)) for p in parts)


def read(parts: Sequence[Part], text: str, rows: int, columns: int) -> Clues:
    known, at = Known(rows, columns, {}), 0
    for part in parts:
        if isinstance(part, str):
            at += len(part) * text.startswith(part, at)
            continue
        (view, code), items, token = part, list[Any](), re.compile(part[1].token)
        count = view.count(known)
        while len(items) < count:
            if not (found := token.match(text, at)):
                raise _stray(text, at)
            items, at = items + code.read(found[0]), found.end()
        if len(items) > count + code.spare:
            raise InputError("It has more cells than its size allows.")
        known.clues.update(view.clues(items[:count], known))
    if at < len(text):
        raise _stray(text, at)
    return known.clues


def _stray(text: str, at: int) -> InputError:
    if at == len(text):
        return InputError("It ends too soon. Check that all of it was copied.")
    return InputError(f"It has {text[at : at + 8]!r} where pcg knows no such clue.")


def gapped(
    token: str,
    parse: Callable[[str], Items],
    spell: Callable[[Any], str],
    first: str,
    joint: str = "",
) -> Code:
    """A run of blanks is a letter, from `first` for one of them. `joint` parts two other items."""
    letters = BASE_36[BASE_36.index(first) :]

    def write(items: Items) -> str:
        text = ""
        for is_blank, group in groupby(items, lambda item: item is None):
            full, rest = divmod(len(run := list(group)), len(letters))
            gap = letters[-1] * full + letters[rest - 1] * bool(rest)
            text += gap if is_blank else joint.join(map(spell, run))
        return text

    def read_token(text: str) -> Items:
        return (
            [None] * (1 + letters.index(text))
            if len(text) == 1 and text in letters
            else parse(text)
        )

    return Code(f"[{first}-z]|{token}", read_token, write)


def signs(table: Mapping[Any, str], first: str) -> Code:
    """Each item is one character."""
    items = {sign: item for item, sign in table.items()}
    token = f"[{re.escape(''.join(items))}]"
    return gapped(token, lambda sign: [items[sign]], spelling(table), first)


def spelling(table: Mapping[Any, str]) -> Callable[[Any], str]:
    def spell(item: Any) -> str:
        if item not in table:
            raise InputError(f"The format has no sign for the clue {item}.")
        return table[item]

    return spell


def rows_of(items: Sequence[Any], width: int) -> list[Items]:
    return [list(items[start : start + width]) for start in range(0, len(items), width)]


def area(known: Known) -> int:
    return known.rows * known.columns


def grid(field: str) -> View:
    return View(
        area, lambda k: flat(k.clues[field]), lambda items, k: {field: rows_of(items, k.columns)}
    )


def outside(*fields: str) -> View:
    """Lists of a number for each column or for each row, as their names say."""

    def lengths(known: Known) -> list[int]:
        return [known.rows if f in ("rows", "left", "right") else known.columns for f in fields]

    def clues(items: Items, known: Known) -> Clues:
        rest = iter(items)
        return {
            f: [next(rest) for _ in range(n)] for f, n in zip(fields, lengths(known), strict=True)
        }

    return View(lambda k: sum(lengths(k)), lambda k: flat(k.clues[f] for f in fields), clues)


def by_region(*fields: str) -> View:
    """A tuple for each region, in the order of their first cells."""

    def items(known: Known) -> Items:
        members = members_of(known.clues["regions"])
        order = sorted(range(len(members)), key=members.__getitem__)
        return [
            tuple(known.clues[f][n] for f in fields) if fields[1:] else known.clues[fields[0]][n]
            for n in order
        ]

    def clues(items: Items, known: Known) -> Clues:
        return dict(
            zip(fields, map(list, zip(*items, strict=True)) if fields[1:] else [items], strict=True)
        )

    return View(lambda known: 1 + max(flat(known.clues["regions"])), items, clues)


def borders(pairs: Callable[[int, int], list[tuple[Cell, Cell] | None]]) -> View:
    """Whether a border parts each of some pairs of cells. None only pads the list."""

    def items(known: Known) -> Items:
        regions, listed = known.clues["regions"], pairs(known.rows, known.columns)
        found = [
            int(bool(p and regions[p[0][0]][p[0][1]] != regions[p[1][0]][p[1][1]])) for p in listed
        ]
        if len(members_of(clues(found, known)["regions"])) != len(members_of(regions)):
            raise InputError("The format cannot hold a region that is in several parts.")
        return found

    def clues(items: Items, known: Known) -> Clues:
        groups = {cell: [cell] for cell in cells_of(known.rows, known.columns)}
        for pair, is_border in zip(pairs(known.rows, known.columns), items, strict=True):
            if pair and not is_border and groups[pair[0]] is not groups[pair[1]]:
                groups |= dict.fromkeys(both := groups[pair[0]] + groups[pair[1]], both)
        return {"regions": numbered({cell: group[0] for cell, group in groups.items()})}

    return View(lambda known: len(pairs(known.rows, known.columns)), items, clues)


def beside_in(cells: Iterable[Cell], down: int) -> list[tuple[Cell, Cell] | None]:
    """Each cell with the next to its right, or with the next below it."""
    return [((r, c), (r + down, c + 1 - down)) for r, c in cells]


def _lamps_items(known: Known) -> Items:
    cells = zip(flat(known.clues["walls"]), flat(known.clues["numbers"]), strict=True)
    return [(-1 if number is None else number) if is_wall else None for is_wall, number in cells]


def _lamps_clues(items: Items, known: Known) -> Clues:
    walls, numbers = [int(i is not None) for i in items], [None if i == -1 else i for i in items]
    return {"walls": rows_of(walls, known.columns), "numbers": rows_of(numbers, known.columns)}


WALLS = View(area, _lamps_items, _lamps_clues)  # Akari's, of which one with no number is -1
