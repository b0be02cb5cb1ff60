"""The game ids of Simon Tatham's Puzzles, such as 3x3:a4_5b…, which do not name their game."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import NamedTuple
from urllib.parse import unquote

from pcg._base.errors import InputError
from pcg._puzzles.exchange import codes
from pcg._puzzles.exchange.codes import BASE_36, Code, Items, Known, Part, View, area, grid, rows_of
from pcg._puzzles.exchange.entries import Entry, check_shape, refuse_rest
from pcg._puzzles.forms.clues import Clues
from pcg.grids import Cell, box_shape, cells_of, entries, flat, grid_of, members_of

SIGN = (
    r"(?:\S*/puzzles/\S*\.html#)?(?<![\w.:/-])\d{1,9}"
    r"(?:[xj][a-zA-Z0-9]{0,20}(?::|%3A)[\w,./%]+|(?::|%3A)[\w%]*[,/][\w,/%]*)(?!\S)"
)

_LETTERS = "_" + BASE_36[10:]
_OPERATORS = {"+": "a", "*": "m", "-": "s", "/": "d"}
_WAYS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def _marks(spell: Callable[[int, object], str], parse: Callable[[str], Items], token: str) -> Code:
    """A letter is a gap and then a mark, and z is a gap of 25 alone."""

    def write(items: Items) -> str:
        text, gap = "", 0
        for item in items:
            if item is None:
                gap += 1
            else:
                text, gap = text + spell(gap, item), 0
        return text

    return Code(token, parse, write)


def _ended(view: View, blank: object, end: object = 1) -> View:
    """One more mark ends the list."""
    return View(
        lambda known: view.count(known) + 1,
        lambda known: [None if item == blank else item for item in view.items(known)] + [end],
        lambda items, known: view.clues([blank if i is None else i for i in items[:-1]], known),
    )


def _gap(gap: int, _: object) -> str:
    full = max(0, gap - 1) // 25
    return "z" * full + _LETTERS[gap - 25 * full]


def _after_gap(text: str) -> Items:
    """Keen may follow a letter with the number of times that it comes."""
    return ([None] * 25 if text[0] == "z" else [*[None] * _LETTERS.index(text[0]), 1]) * int(
        text[1:] or 1
    )


def _bit(gap: int, bit: object) -> str:
    text = "z" * (gap // 25) + _LETTERS[1 + gap % 25]
    return text.upper() if bit else text


def _bit_after_gap(sign: str) -> Items:
    return [None] * 25 if sign in "zZ" else [*[None] * (int(sign, 36) - 10), int(sign.isupper())]


def _pairs(rows: int, columns: int) -> list[tuple[Cell, Cell] | None]:
    downward = ((r, c) for c, r in cells_of(columns, rows - 1))
    return codes.beside_in(cells_of(rows, columns - 1), 0) + codes.beside_in(downward, 1)


def _listed(
    joint: str, token: str, parse: Callable[[str], object], spell: Callable[..., str]
) -> Code:
    """The items have a joint between them, and may be empty."""
    whole = f"(?:{token})(?:{joint}|(?=,)|$)"
    return Code(
        whole,
        lambda text: [parse(text.removesuffix(joint))],
        lambda items: joint.join(map(spell, items)),
    )


def _cage_totals(known: Known) -> Items:
    cages = zip(members_of(known.clues["regions"]), known.clues["totals"], strict=True)
    return flat(grid_of({cells[0]: total for cells, total in cages}, known.rows, known.columns))


def _totals_of_cages(items: Items, known: Known) -> Clues:
    totals = dict(entries(rows_of(items, known.columns)))
    cages = members_of(known.clues["regions"])
    return {"totals": [next(filter(None, map(totals.get, cells)), None) for cells in cages]}


def _sign_items(known: Known) -> Items:
    less = {tuple(item) for item in known.clues["less"]}

    def signs(r: int, c: int) -> str:
        return "".join(way for way, (y, x) in _WAYS.items() if (r + y, c + x, r, c) in less)

    cells = cells_of(known.rows, known.columns)
    return [f"{known.clues['givens'][r][c] or 0}{signs(r + 1, c + 1)}," for r, c in cells]


def _sign_clues(items: Items, known: Known) -> Clues:
    cells = zip(product(range(1, known.rows + 1), repeat=2), items, strict=True)
    less = [
        [r + y, c + x, r, c]
        for (r, c), item in cells
        for way, (y, x) in _WAYS.items()
        if way in item
    ]
    return {
        "givens": rows_of([int(item.rstrip("URDL,")) or None for item in items], known.rows),
        "less": less,
    }


def _digits(most: int) -> Code:
    return codes.signs({n: str(n) for n in range(most + 1)}, "a")


_DECIMAL = codes.gapped(r"_?\d{1,9}", lambda text: [int(text.lstrip("_"))], str, "a", "_")
_GIVENS = grid("givens"), _DECIMAL
_BLOCKS = _ended(codes.borders(_pairs), 0), _marks(_gap, _after_gap, r"[_a-z](?:\d{1,3})?")
_SUMS = Code(
    r"[amsd]\d{1,12}",
    lambda text: [(int(text[1:]), "+*-/"["amsd".index(text[0])])],
    lambda items: "".join(f"{_OPERATORS[sign]}{total}" for total, sign in items),
)
_RUNS = _listed(
    "/",
    r"\d{1,2}(?:\.\d{1,2})*|",
    lambda t: [*filter(None, map(int, re.findall(r"\d+", t)))],
    lambda runs: ".".join(map(str, filter(None, runs))),
)
_SEEN = _listed("/", r"\d{0,2}", lambda text: int(text) if text else None, lambda n: str(n or ""))
_TOTALS = Code(
    r",\d{1,2}", lambda text: [int(text[1:])], lambda items: "".join(f",{n}" for n in items)
)
_SINGLES = Code(
    "[1-9a-z]",
    lambda sign: [int(sign, 36)],
    lambda i: "".join(map(codes.spelling(dict(enumerate(BASE_36))), i)),
)


class _Game(NamedTuple):
    """`size` is how its parameters begin: by boxes, by one side or by both. `flags` follow that."""

    name: str
    type: str
    size: str
    flags: str
    parts: list[Part]


_GAMES = [
    _Game("solo", "sudoku", "boxes", "", [_GIVENS]),
    _Game("solo", "sudoku", "boxes", "x", [_GIVENS]),
    _Game("solo", "jigsaw", "side", "j", [_GIVENS, ",", _BLOCKS]),
    _Game(
        "solo",
        "killer",
        "boxes",
        "k",
        [_GIVENS, ",", _BLOCKS, ",", (View(area, _cage_totals, _totals_of_cages), _DECIMAL)],
    ),
    _Game(
        "keen",
        "calcudoku",
        "side",
        "",
        [_BLOCKS, ",", (codes.by_region("totals", "operators"), _SUMS)],
    ),
    _Game(
        "unequal",
        "futoshiki",
        "side",
        "",
        [
            (
                View(area, _sign_items, _sign_clues),
                Code(r"\d{1,2}[URDL]{0,4},?", lambda text: [text], "".join),
            )
        ],
    ),
    _Game(
        "towers",
        "skyscrapers",
        "side",
        "",
        [(codes.outside("top", "bottom", "left", "right"), _SEEN)],
    ),
    _Game(
        "towers",
        "skyscrapers",
        "side",
        "",
        [(codes.outside("top", "bottom", "left", "right"), _SEEN), ",", _GIVENS],
    ),
    _Game(
        "unruly",
        "binary",
        "both",
        "u",
        [(_ended(grid("givens"), None, 0), _marks(_bit, _bit_after_gap, "[a-zA-Z]"))],
    ),
    _Game(
        "lightup",
        "akari",
        "both",
        "",
        [(codes.WALLS, codes.signs({-1: "B", **{n: str(n) for n in range(5)}}, "a"))],
    ),
    _Game("loopy", "slitherlink", "both", "t0", [(grid("numbers"), _digits(4))]),
    _Game("pattern", "nonogram", "both", "", [(codes.outside("columns", "rows"), _RUNS)]),
    _Game("bridges", "hashi", "both", "m2", [(grid("numbers"), _digits(8))]),
    _Game("pearl", "masyu", "both", "", [(grid("pearls"), codes.signs({1: "W", 2: "B"}, "a"))]),
    _Game("singles", "hitori", "both", "", [(grid("numbers"), _SINGLES)]),
    _Game(
        "tents",
        "tents",
        "both",
        "",
        [
            (_ended(grid("trees"), 0), _marks(_gap, _after_gap, "[_a-z]")),
            (codes.outside("columns", "rows"), _TOTALS),
        ],
    ),
    _Game("rect", "shikaku", "both", "", [(grid("numbers"), _DECIMAL)]),
    _Game(
        "filling",
        "fillomino",
        "both",
        "",
        [(grid("givens"), codes.signs({n: str(n) for n in range(1, 10)}, "a"))],
    ),
]


def write(entry: Entry) -> str:
    (rows, columns), games = entry.shape, [game for game in _GAMES if game.type == entry.type]
    if not games:
        raise InputError(f"Simon Tatham's Puzzles have no {entry.type}.")
    has_more = entry.clues.get("diagonal") or (
        entry.type == "skyscrapers" and any(flat(entry.clues["givens"]))
    )
    game = games[bool(has_more)]
    if game.name in ("keen", "tents") or game.flags == "k":
        totals = entry.clues.get("totals") or entry.clues["rows"] + entry.clues["columns"]
        if None in totals:
            raise InputError(f"Tatham's {game.name} cannot leave a total out.")
    held = {"sudoku": ["givens", "diagonal"], "calcudoku": ["regions", "totals", "operators"]}
    refuse_rest(entry, held.get(entry.type, entry.clues), f"Tatham's {game.name}")
    sizes = {"boxes": "{}x{}".format(*box_shape(rows)), "side": rows, "both": f"{columns}x{rows}"}
    body = codes.written(game.parts, Known(rows, columns, entry.clues))
    return f"{sizes[game.size]}{game.flags}:{body}"


def read(text: str) -> list[Entry]:
    """Its reading as each game whose ids have this form."""
    page, _, text = unquote(text).rpartition("#")
    parameters, _, body = text.partition(":")
    if not (found := re.fullmatch(r"(\d{1,9})(?:x(\d{1,9}))?(.*)", parameters)):
        raise InputError("It does not begin with a size.")
    first, second, readings = int(found[1]), found[2] and int(found[2]), []
    shapes = (
        {"side": (first, first)}
        if not second
        else {"both": (second, first), "boxes": (first * second,) * 2}
    )
    for game in (
        g
        for g in _GAMES
        if g.size in shapes and g.flags == found[3] and (not page or f"/{g.name}." in page)
    ):
        with suppress(InputError):
            check_shape(*shapes[game.size])
            clues = codes.read(game.parts, body, *(shape := shapes[game.size]))
            readings.append(_entry(game, clues, shape[0], first))
    if not readings:
        raise InputError(
            f"With the parameters {parameters:.30}, it is no whole id of a game that pcg knows. "
            f"Loopy needs the square grid, Unruly unique rows, and Bridges two to a pair."
        )
    return readings


def _entry(game: _Game, clues: Clues, size: int, box_height: int) -> Entry:
    if game.name in ("keen", "towers"):
        clues = {"givens": [[None] * size] * size} | clues
    if game.size == "boxes" and box_height != box_shape(size)[0]:
        if game.flags:
            raise InputError("Its boxes lie the other way.")
        boxes = [
            [r // box_height * box_height + c * box_height // size for c in range(size)]
            for r in range(size)
        ]
        return Entry("jigsaw", clues | {"regions": boxes})
    return Entry(game.type, clues | ({"diagonal": 1} if game.flags == "x" else {}))
