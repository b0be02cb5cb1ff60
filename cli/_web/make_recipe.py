"""Writes the Make screen's choices as a recipe, and reads a recipe back into them."""

import json
import re
import tomllib
from collections import Counter
from typing import Any

from pcg._base.errors import InputError
from pcg._booklets.recipe_settings import shares_in
from pcg._puzzles.forms.records import GRADES
from pcg._puzzles.reading.type_registry import PENTOMINOES
from pcg.cli._web.make_menu import DRAWN, type_menu
from pcg.cli._web.make_request import CHOICES, SWITCHES, WORDS, Selection
from pcg.cli._web.plain_words import BOARD_FILE, PATTERN_FILE

_HEADING = """\
# The studio's Make screen opens this recipe, and finds the same puzzles again.
# `pcg book` makes a book of other puzzles from it, and takes more settings.
format = 1"""
_DRAWING = "# For `pcg book`, save these rows as {file}, without each one's first two characters."


def recipe_for(selection: Selection, design: dict[str, Any]) -> str:
    def line(key: str, value: object) -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}"

    lines = [_HEADING, *map(line, ["seed", *design], [selection.seed, *design.values()])]
    counts = _counts(selection.size, len(selection.types), selection.grades)
    for spec, count in zip(selection.types, counts, strict=True):
        puzzles = ", ".join(f"{number} {grade}" for grade, number in count.items())
        lines += ["", "[[section]]", line("type", spec), line("puzzles", puzzles)]
    for file, rows in selection.drawings.items():
        lines += ["", _DRAWING.format(file=file), *(f"# {row}" for row in rows)]
    return "\n".join([*lines, ""])


def _counts(size: int, types: int, grades: list[str]) -> list[Counter[str]]:
    totals = (len(range(first, size, types)) for first in range(types))
    return [Counter(grades[n % len(grades)] for n in range(total)) for total in totals]


def choices_in(text: str) -> dict[str, Any]:
    """The screen's `settings`, and `notes` on all in the recipe that they cannot hold."""
    try:
        top = tomllib.loads(text := text.lstrip("\ufeff").replace("\r\n", "\n"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"That file is not a recipe: {error}.") from None
    sections = top.pop("section", None)
    if not (isinstance(sections, list) and sections and all(type(s) is dict for s in sections)):
        raise InputError("That recipe has no [[section]].")
    if top.pop("format", 1) != 1:
        raise InputError("That recipe is from a later version of pcg.")
    form = next((name for name in ("kdp", "worksheet") if top.pop(name, False)), "book")
    settings: dict[str, Any] = {"format": form}
    settings["black_and_white"] = not top.pop("colour", form != "kdp")
    top.pop("cover" if form == "kdp" else "", None)
    settings |= {key: top.pop(key) is True for key in SWITCHES if key in top}
    settings |= {key: str(top.pop(key)) for key in ("seed", *WORDS) if key in top}
    for key, menu in CHOICES.items():
        if key in top and str(top[key]).lower() in menu:
            settings[key] = str(top.pop(key)).lower()
    left, counts = dict.fromkeys(top), dict[str, Counter[str]]()
    for section in sections:
        count = counts.setdefault(_type_in(section, settings, text), Counter())
        for share in shares_in(str(section.pop("puzzles", "12"))):
            count.update(share.grades[n % len(share.grades)] for n in range(share.size or 4))
        left |= dict.fromkeys(f"a section's {key}" for key in section)
    total = sum(counts.values(), Counter[str]())
    grades = [grade for grade in GRADES if total[grade]]
    settings |= {"types": ",".join(counts), "grades": ",".join(grades), "count": str(total.total())}
    notes = [f"This screen has no place for {', '.join(left)}."] * bool(left)
    if [*counts.values()] != _counts(total.total(), len(counts), grades):
        notes.append("This screen shares the puzzles equally between their types and grades.")
    advice = ["Your file is unchanged, and pcg book makes all of it."] * bool(notes)
    return {"settings": settings, "notes": notes + advice}


def _type_in(section: dict[str, Any], settings: dict[str, Any], text: str) -> str:
    """The type as the screen names it. What the screen cannot hold stays in the section."""
    name, _, given = str(section.pop("type", PENTOMINOES)).lower().partition(":")
    if (entry := type_menu().get(name)) is None:
        raise InputError(f"This screen has no type {name!r:.40}. Make that recipe with pcg book.")
    section |= dict(option.partition("=")[::2] for option in given.split(",") if option)
    if name == "sudoku" and "rules" in section:
        settings["rules"] = str(section.pop("rules"))
    if section.get("needs") in entry["techniques"]:
        settings["needs"] = f"{settings.get('needs', '')},{name}:{section.pop('needs')}".strip(",")
    if section.get("pattern") == PATTERN_FILE and (rows := _drawing(text, PATTERN_FILE)):
        settings["pattern"], _ = rows, section.pop("pattern")
    if section.get("size") == BOARD_FILE and (rows := _drawing(text, BOARD_FILE)):
        settings["board"], section["size"] = rows.translate(str.maketrans(".#", "x.")), DRAWN
    size = str(section.pop("size")) if str(section.get("size")) in entry["sizes"] else ""
    return name if size in ("", entry["usual"]) else f"{name}:{size}"


def _drawing(text: str, file: str) -> str:
    below = text.partition(_DRAWING.format(file=file))[2].partition("\n\n")[0]
    return "-".join(re.findall(r"(?m)^# ([x.#]+)$", below))
