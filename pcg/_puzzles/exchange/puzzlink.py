"""Addresses at puzz.link and pzv.jp, which hold the whole puzzle."""

import re
from collections.abc import Callable
from itertools import chain
from typing import Any
from urllib.parse import unquote

from pcg._base.errors import InputError
from pcg._puzzles.exchange import codes
from pcg._puzzles.exchange.codes import BASE_36, Code, Items, Known, Part, View, grid, rows_of
from pcg._puzzles.exchange.entries import Entry, check_shape, refuse_rest
from pcg._puzzles.forms.clues import Clues
from pcg.grids import Cell, cells_of, flat, members_of

SIGN = (
    r"(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp|pzplus\.tck\.mn|pzprxs\.vercel\.app)/\S*\?\S+"
)

_SUDOKU_SIZES = 4, 6, 9, 16, 25  # it draws other boxes than ours on any other
_TOTALS = BASE_36[:20] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # of kakuro, where 0 is none


def _number(n: int) -> str:
    if n >= 16**3:
        raise InputError(f"puzz.link cannot hold the number {n}.")
    return f"{n:x}" if n < 16 else f"-{n:02x}" if n < 256 else f"+{n:03x}"


def _packed(base: int, each: int) -> Code:
    """So many items are the digits of one character."""
    weights = [base**place for place in reversed(range(each))]

    def write(items: Items) -> str:
        groups = rows_of([item or 0 for item in items], each)
        return "".join(BASE_36[sum(map(int.__mul__, group, weights))] for group in groups)

    token = f"[{BASE_36[: base**each]}]"
    return Code(
        token, lambda sign: [int(sign, 36) // w % base or None for w in weights], write, each
    )


def _small_number(sign: str) -> Items:
    """One from 0 to 4 may bring two blanks with it."""
    return [-1] if sign == "." else [int(sign, 16) % 5, *[None] * (int(sign, 16) // 5)]


def _trees(items: Items) -> str:
    """A character is one cell, which may have a tree, and up to 17 empty ones after it."""
    runs = re.findall(".0{0,17}", "".join(str(int(bool(item))) for item in items))
    return "".join(BASE_36[len(run) - 1 + 18 * (run[0] == "0")] for run in runs)


def _pairs(rows: int, columns: int) -> list[tuple[Cell, Cell] | None]:
    """Those between columns, and then those between rows, each in fives."""
    sides = (codes.beside_in(cells_of(rows - down, columns - 1 + down), down) for down in (0, 1))
    return [*chain(*(side + [None] * (-len(side) % 5) for side in sides))]


def _slots(known: Known) -> list[int]:
    return [(known.rows + 1) // 2] * known.columns + [(known.columns + 1) // 2] * known.rows


def _run_items(known: Known) -> Items:
    lines = zip(known.clues["columns"] + known.clues["rows"], _slots(known), strict=True)
    return flat([*filter(None, runs[::-1]), *[None] * n][:n] for runs, n in lines)


def _run_clues(items: Items, known: Known) -> Clues:
    rest = iter(items)
    lines = [[*filter(None, [next(rest) for _ in range(n)][::-1])] for n in _slots(known)]
    return {"rows": lines[known.columns :], "columns": lines[: known.columns]}


def _block_items(known: Known) -> Items:
    """A kakuro's address leaves out its first row and column."""
    if any(known.clues["open"][0]) or any(row[0] for row in known.clues["open"]):
        raise InputError("puzz.link cannot hold a kakuro that is open in its first row or column.")
    cells = zip(
        *(flat(row[1:] for row in known.clues[f][1:]) for f in ("open", "down", "across")),
        strict=True,
    )
    return [None if is_open else (down or 0, across or 0) for is_open, down, across in cells]


def _block_clues(items: Items, known: Known) -> Clues:
    def framed(pick: Callable[[Any], Any], edge: Any) -> list[Items]:
        rows = rows_of([*map(pick, items)], known.columns)
        return [[edge] * (1 + known.columns), *([edge, *row] for row in rows)]

    down, across = (framed(lambda i, way=way: (i and i[way]) or None, None) for way in (0, 1))  # type: ignore[misc]
    return {"open": framed(lambda item: int(item is None), 0), "across": across, "down": down}


def _edge_blocks(known: Known) -> list[tuple[str, int, int]]:
    is_open = known.clues["open"]
    tops = [("down", 0, c) for c in range(1, 1 + known.columns) if is_open[1][c]]
    return tops + [("across", r, 0) for r in range(1, 1 + known.rows) if is_open[r][1]]


def _edge_clues(items: Items, known: Known) -> Clues:
    for (way, r, c), total in zip(_edge_blocks(known), items, strict=True):
        known.clues[way][r][c] = total or None
    return {}


_total = codes.spelling(dict(enumerate(_TOTALS)))
_NUMBERS = codes.gapped(
    r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}", lambda n: [int(n.lstrip("-+"), 16)], _number, "g"
)
_SMALL = codes.gapped("[0-9a-e.]", _small_number, lambda n: "." if n < 0 else str(n), "g")._replace(
    spare=2
)
_BORDERS = codes.borders(_pairs), _packed(2, 5)
_STARS = View(lambda _: 1, lambda k: [k.clues["stars"]], lambda items, _: {"stars": items[0]})
_BLOCKS = codes.gapped(
    "[.]|[0-9a-jA-Z]{2}",
    lambda text: [(0, 0) if text == "." else tuple(map(_TOTALS.index, text))],
    lambda totals: "".join(map(_total, totals)) if any(totals) else ".",
    "k",
)
_EDGES = View(
    lambda k: len(_edge_blocks(k)),
    lambda k: [k.clues[way][r][c] or 0 for way, r, c in _edge_blocks(k)],
    _edge_clues,
)
_HITORI = Code(
    "[1-9a-z]",
    lambda sign: [int(sign, 36)],
    lambda items: "".join(map(codes.spelling(dict(enumerate(BASE_36[1:], 1))), items)),
)

# Each type's names there, of which we write the first, and the parts of its address.
_CODECS: dict[str, tuple[str, list[Part]]] = {
    "sudoku": ("sudoku", [(grid("givens"), _NUMBERS)]),
    "skyscrapers": (
        "skyscrapers building skyscraper",
        [(codes.outside("top", "bottom", "left", "right"), _NUMBERS), (grid("givens"), _NUMBERS)],
    ),
    "kakuro": (
        "kakuro",
        [
            (View(codes.area, _block_items, _block_clues), _BLOCKS),
            (
                _EDGES,
                Code(
                    "[0-9a-jA-Z]", lambda s: [_TOTALS.index(s)], lambda i: "".join(map(_total, i))
                ),
            ),
        ],
    ),
    "star-battle": (
        "starbattle",
        [(_STARS, Code("[0-9]{1,2}", lambda n: [int(n)], lambda i: str(i[0]))), "/", _BORDERS],
    ),
    "akari": ("lightup akari", [(codes.WALLS, _SMALL)]),
    "nonogram": ("nonogram", [(View(lambda k: sum(_slots(k)), _run_items, _run_clues), _NUMBERS)]),
    "slitherlink": ("slither slitherlink", [(grid("numbers"), _SMALL)]),
    "hashi": ("hashi hashikake bridges", [(grid("numbers"), _NUMBERS)]),
    "masyu": ("mashu masyu pearl", [(grid("pearls"), _packed(3, 3))]),
    "hitori": ("hitori", [(grid("numbers"), _HITORI)]),
    "heyawake": ("heyawake", [_BORDERS, (codes.by_region("totals"), _NUMBERS)]),
    "nurikabe": ("nurikabe", [(grid("numbers"), _NUMBERS)]),
    "norinori": ("norinori", [_BORDERS]),
    "tents": (
        "tents",
        [
            (codes.outside("columns", "rows"), _NUMBERS),
            (
                grid("trees"),
                Code("[0-9a-z]", lambda s: [int(s < "i"), *[0] * (int(s, 36) % 18)], _trees),
            ),
        ],
    ),
    "shikaku": ("shikaku", [(grid("numbers"), _NUMBERS)]),
    "fillomino": ("fillomino", [(grid("givens"), _NUMBERS)]),
    "suguru": ("suguru", [_BORDERS, (grid("givens"), _NUMBERS)]),
}
_TYPES = {name: own for own, (names, _) in _CODECS.items() for name in names.split()}


def write(entry: Entry) -> str:
    if entry.type not in _CODECS:
        raise InputError(f"puzz.link has no {entry.type}.")
    names, parts = _CODECS[entry.type]
    rows, columns = (side - (entry.type == "kakuro") for side in entry.shape)
    _check(entry.type, rows, columns, entry.clues)
    if entry.type == "sudoku":
        refuse_rest(entry, ["givens"], "puzz.link")
    if entry.type == "skyscrapers" and not any(flat(entry.clues["givens"])):
        parts = parts[:1]
    body = codes.written(parts, Known(rows, columns, entry.clues))
    return f"https://puzz.link/p?{names.split()[0]}/{columns}/{rows}/{body}"


def read(address: str) -> Entry:
    found = re.fullmatch(
        r"([^/]*)/(?:([^/\d][^/]*)/)?(\d{1,9})/(\d{1,9})/?(.*?)/?",
        unquote(address.partition("?")[2]),
    )
    if not found:
        raise InputError("It is not a whole address, with a type, a width and a height.")
    name, flag, body = found[1].removesuffix("_edit").removesuffix("_play"), found[2], found[5]
    if name not in _TYPES:
        raise InputError(f"It is of the type {name!r:.40}, which pcg does not know.")
    if flag:
        raise InputError(
            f"It is a variant of {name}, marked {flag!r:.20}, whose rule pcg does not know."
        )
    (_, parts), rows, columns = _CODECS[own := _TYPES[name]], int(found[4]), int(found[3])
    check_shape(rows, columns)
    try:
        clues = codes.read(parts, body, rows, columns)
    except InputError:
        if own != "skyscrapers":
            raise
        clues = codes.read(parts[:1], body, rows, columns) | {"givens": [[None] * columns] * rows}
    if -1 in flat(clues.get("numbers", ())):
        raise InputError("It has a question mark for a clue, which pcg does not know.")
    _check(own, rows, columns, clues)
    return Entry(own, clues)


def _check(name: str, rows: int, columns: int, clues: Clues) -> None:
    if name == "sudoku" and (rows not in _SUDOKU_SIZES or rows != columns):
        raise InputError(f"At size {rows}, puzz.link's Sudoku has other boxes than pcg's.")
    for cells in members_of(clues["regions"]) if name == "heyawake" else ():
        if len(cells) < len({r for r, _ in cells}) * len({c for _, c in cells}):
            raise InputError("puzz.link's Heyawake has only rectangular rooms.")
