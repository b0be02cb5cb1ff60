"""Reads what the Make screen asks for: the puzzles to find, and the design of their pages.

Only what is listed here reaches the library, so a request can name no file and no plugin.
"""

import re
from typing import Any, NamedTuple

from pcg._base.errors import InputError, one_of
from pcg._base.messages import message_of
from pcg._booklets.printing.design import PER_PAGE, Design
from pcg._booklets.printing.themes import THEMES
from pcg._booklets.printing.wording import LANGUAGES
from pcg._puzzles.forms.records import GRADES
from pcg._puzzles.reading.type_registry import PENTOMINOES
from pcg.cli._web.fields import Fields
from pcg.cli._web.make_menu import DRAWN, type_menu
from pcg.cli._web.plain_words import BOARD_FILE, PATTERN_FILE, plain_words

MAX_PUZZLES = 200
WORDS = ("title", "subtitle", "author", "url")
SWITCHES = ("large_print", "nudges", "hide_grades", "cut_outs")
CHOICES = {  # each with its default first
    "paper": ["a4", "letter", "a5", "half-letter", "6x9", "7x10", "8x10"],
    "answers": ["", "back", "separate", "none"],
    "per_page": ["", *map(str, PER_PAGE)],
    "theme": ["", *THEMES],
    "language": ["", *LANGUAGES],
}
FIELDS = (
    *("types", "rules", "needs", "grades", "count", "seed", "board", "pattern"),
    *("format", "black_and_white", *CHOICES, *WORDS, *SWITCHES),
)

_DRAWING = re.compile(r"[x.]{1,16}(-[x.]{1,16}){0,15}")


class Selection(NamedTuple):
    """All that decides which puzzles are found. `drawings` has the rows of each named file."""

    types: list[str]
    grades: list[str]
    size: int
    seed: int
    drawings: dict[str, list[str]]


def selection_in(fields: Fields) -> Selection:
    menu, types, drawings = type_menu(), {}, {}
    needs = dict(pair.partition(":")[::2] for pair in fields.text("needs", "").split(","))
    for choice in filter(None, fields.text("types", "sudoku").split(",")):
        name, _, size = choice.partition(":")
        entry = menu[name := one_of("type of puzzle", name, menu)]
        size = one_of(f"size of {name}", size or entry["usual"], entry["sizes"])
        options = {"size": size} if size != entry["usual"] else {}
        if name == PENTOMINOES and size == DRAWN:
            options["size"], drawings[BOARD_FILE] = BOARD_FILE, _board(_rows(fields, "board"))
        if name == "sudoku" and fields.text("pattern", ""):
            options["pattern"], drawings[PATTERN_FILE] = PATTERN_FILE, _rows(fields, "pattern")
        if name == "sudoku" and (rules := fields.text("rules", "")):
            options["rules"] = "+".join(one_of("rule", r, entry["rules"]) for r in rules.split("+"))
        if needs.get(name):
            options["needs"] = one_of("technique", needs[name], entry["techniques"])
        types[name] = f"{name}:{','.join(map('='.join, options.items()))}".rstrip(":")
    if not types:
        raise InputError("Choose at least one type of puzzle.")
    asked = filter(None, fields.text("grades", ",".join(GRADES)).split(","))
    if not (
        grades := sorted({one_of("grade", grade, GRADES) for grade in asked}, key=GRADES.index)
    ):
        raise InputError("Choose at least one grade.")
    try:
        count = fields.whole("count", 12, len(types), MAX_PUZZLES)
    except InputError:
        why = ", since each type needs one" * (len(types) > 1)
        raise InputError(f"Ask for {len(types)} to {MAX_PUZZLES} puzzles{why}.") from None
    return Selection(list(types.values()), grades, count, fields.seed(), drawings)


def design_in(fields: Fields) -> dict[str, Any]:
    """The design options for `pcg.booklet`, less those that are left to their defaults."""
    form = fields.choice("format", "book", ["book", "worksheet", "kdp"])
    options = {
        **{name: " ".join(fields.text(name, "").split()) for name in WORDS},
        **{name: fields.choice(name, menu[0], menu) for name, menu in CHOICES.items()},
        "worksheet": form == "worksheet",
        **dict.fromkeys(("kdp", "cover"), form == "kdp"),
        **{name: fields.flag(name, False) for name in SWITCHES},
    }
    design: dict[str, Any] = {name: value for name, value in options.items() if value}
    if (is_grey := fields.flag("black_and_white", False)) != (form == "kdp"):
        design["colour"] = not is_grey  # KDP's default is the opposite of the usual one
    try:
        Design(**design)  # a mistake is then reported before the search, and not after it
    except InputError as error:
        raise InputError(plain_words(message_of(error))) from None
    return design


def _rows(fields: Fields, name: str) -> list[str]:
    rows = (text := fields.text(name, "")).split("-")
    if not _DRAWING.fullmatch(text) or len(set(map(len, rows))) > 1:
        raise InputError(f"The {name} cannot be read. Clear it, and draw it again.")
    return rows


def _board(rows: list[str]) -> list[str]:
    """The drawn cells as a board's file has them, without the empty margin."""
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "x"]
    if len(cells) % 5 or not 15 <= len(cells) <= 60:
        raise InputError(
            f"Each piece covers five squares, so a board needs 15, 20, 25 and so on, up to 60. "
            f"Yours has {len(cells)}."
        )
    if not any("xx" in row for row in rows):  # the library would blame the spacing of a file
        raise InputError("Your board: No two cells lie side by side. Draw squares that touch.")
    down, across = (slice(min(line), max(line) + 1) for line in zip(*cells, strict=True))
    board = [row[across].replace(".", "#").replace("x", ".") for row in rows[down]]
    if "".join(board).count("#") == 60:  # the gaps would be read as a board for all twelve pieces
        board.append("#" * len(board[0]))
    return board
