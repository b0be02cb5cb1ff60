"""Reads a recipe from the settings in its file."""

import os
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import check_version
from pcg._base.inputs import note_input
from pcg._base.options import parse_options
from pcg._booklets.class_list import Columns, Pupil, read_class
from pcg._booklets.printing.design import FILE_OPTIONS, Design, checked_line, per_page_of
from pcg._booklets.recipe import Chapter, Recipe, Share, grades_in
from pcg._booklets.recipe_file import Kinds, Table, read_recipe
from pcg._booklets.sent_in import LISTS, sent_in
from pcg._booklets.writer import MAX_COUNT
from pcg._puzzles.forms.records import GRADES
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry, type_from
from pcg._search.adapters.searcher import searcher_from

FORMAT = 1

_MAX_SECTIONS, _MAX_PAGES = 200, 2000
_TEXT, _TEXTS, _NUMBER, _SWITCH, _TABLES = (str,), (str, list), (int,), (bool,), (list, dict)
_DESIGN: Kinds = {
    option.name: _SWITCH if isinstance(option.default, bool) else _TEXT for option in fields(Design)
} | {"colour": _SWITCH, "per_page": (int, str), "first_number": _NUMBER}
_TOP: Kinds = {
    **_DESIGN,
    **dict.fromkeys(("format", "seed", "pages"), _NUMBER),
    **dict.fromkeys(("searcher", "copyright", "introduction", "class_list"), _TEXT),
    **dict.fromkeys(("exclude", "also_by", "pictures"), _TEXTS),
    **dict.fromkeys(("section", "page"), _TABLES),
    **dict.fromkeys(("isbn", "group_column"), (str, int)),
    "name_column": (str, int, list),
    "contents": _SWITCH,
}
_SECTION: Kinds = {
    **dict.fromkeys(("title", "text", "type", "group", "file"), _TEXT),
    **dict.fromkeys(LISTS, _TEXTS),
    **dict.fromkeys(("size", "per_page"), (int, str)),
    "puzzles": (str, int),
    "hints": _NUMBER,
}
_PAGE: Kinds = dict.fromkeys(("place", "heading", "text", "text_file", "picture", "pdf"), _TEXT)
_BOOK_ONLY = ("pages", "copyright", "isbn", "introduction", "contents", "also_by", "page")
_ABOVE = dict.fromkeys(_TOP, "at the top of the recipe, above the first [[section]] or [[page]]")
_BELOW = dict.fromkeys(_PAGE, "under a line [[page]]")
_BELOW |= dict.fromkeys(_SECTION, "under a line [[section]]")
_SHARE = re.compile(r"([0-9]{1,9})?\s*(?:x\s)?\s*([^\W\d]+)?\s*[:=]?\s*([0-9]{1,9})?")


def recipe_in(path: Path, types: TypeRegistry, picture_folder: Path | None = None) -> Recipe:
    top = read_recipe(path)
    check_version(path, top.values, FORMAT)
    top.check(_TOP, _BELOW)
    design = _design(top)
    for key in _BOOK_ONLY:
        if key in top.values and not design.is_bound:
            raise top.error(key, f"{key} is for a book, and not a worksheet or a newsletter.")
    with top.reading("pages"):
        pages = whole_number("pages", top.get("pages", 0), 0, _MAX_PAGES)
    if not 0 < len(tables := top.tables("section")) <= _MAX_SECTIONS:
        raise top.error("section", f"A recipe needs from 1 to {_MAX_SECTIONS} of [[section]].")
    chapters = [_chapter(table, types, design, pages) for table in tables]
    for table in top.tables("page"):
        table.check(_PAGE, _BELOW | _ABOVE)
    exclude = list(map(top.file, top.texts("exclude")))
    with top.reading("pictures"):
        formats = {one_of("format", name, ("png", "svg")) for name in top.texts("pictures")}
    png, svg = (picture_folder if name in formats else None for name in ("png", "svg"))
    with top.reading("searcher"):
        if (searcher := top.get("searcher")) is not None:
            searcher_from(_without_code(searcher))
    pupils = _class(top, chapters, design)
    recipe = Recipe(design, chapters, exclude, searcher, top, pupils, pages, png=png, svg=svg)
    if recipe.count > MAX_COUNT:
        raise top.error("section", f"A recipe may ask for at most {MAX_COUNT:,} puzzles.")
    return recipe


def _chapter(table: Table, types: TypeRegistry, design: Design, pages: int) -> Chapter:
    table.check(_SECTION, _BELOW | _ABOVE)
    for key in ("puzzles", "size", "hints") if "file" in table.values else LISTS:
        if key in table.values:
            raise table.error(
                key, f"{key} is for a section with{'out' * (key not in LISTS)} a file."
            )
    kind, puzzles = _type(table, types), []
    if "file" in table.values:
        puzzles = sent_in(table, TypeRegistry([kind] * ("type" in table.values) + [*types.named]))
        kind, shares = types.of(puzzles[0]), [Share(len(puzzles), [])]
    else:
        shares = _shares(table, pages)
    words = {}
    for key in ("title", "group"):
        with table.reading(key):
            words[key] = checked_line(key, table.get(key, ""))
    if table.get("text") and not (words["title"] and design.is_bound):
        raise table.error("text", "text goes on a book's divider, which needs a title.")
    with table.reading("per_page"):
        per_page = per_page_of(table.get("per_page"))
    text = table.get("text", "")
    is_installed = registry.is_installed("puzzle", kind.name)
    return Chapter(
        kind,
        shares,
        is_installed,
        table,
        words["title"],
        text,
        words["group"],
        per_page,
        puzzles=puzzles,
    )


def _shares(table: Table, pages: int) -> list[Share]:
    if "puzzles" not in table.values:
        raise table.error("", 'This section needs a file, or a line such as puzzles = "10 easy".')
    with table.reading("puzzles"):
        shares = shares_in(str(table.get("puzzles")))
        if not (pages or all(share.size for share in shares)):
            raise InputError(
                'Give each grade a number, as in "10 easy", or give the book pages to fill.'
            )
    return shares


def _class(top: Table, chapters: list[Chapter], design: Design) -> list[Pupil]:
    spellings: dict[str, str] = {}
    for i, chapter in enumerate(chapters):
        group = spellings.setdefault(chapter.group.casefold(), chapter.group)
        chapters[i] = chapter._replace(group=group)
        if group and not top.get("class_list"):
            raise chapter.table.error("group", "A group needs a class_list at the top.")
    if not (name := top.get("class_list")):
        for key in top.values.keys() & {"name_column", "group_column"}:
            raise top.error(key, f"{key} needs a class_list.")
        return [Pupil("", "")]
    names = given if isinstance(given := top.get("name_column", []), list) else [given]
    if not all(type(column) in (str, int) for column in names):
        raise top.error("name_column", "Each column must be a heading or a number.")
    columns = Columns(names, top.get("group_column"))
    with top.reading("class_list"):
        if not design.worksheet:
            raise InputError("A class_list needs worksheet = true.")
        return read_class(top.file(name), list(filter(None, spellings.values())), columns)


def shares_in(text: str) -> list[Share]:
    """Read "40 easy, 60 medium". A number by itself is mixed, and a grade may have no number."""
    shares = []
    for part in filter(str.strip, re.split(r"[,;+\n]|\band\b", text.lower())):
        match = _SHARE.fullmatch(part.strip())
        if not match or (match[1] and match[3]) or not any(match.groups()):
            raise InputError(f'Write the puzzles as in "40 easy, 60 medium", unlike {part!r:.40}.')
        size = (
            whole_number("A count", int(n), 1, MAX_COUNT) if (n := match[1] or match[3]) else None
        )
        shares.append(
            Share(size, grades_in(one_of("grade", match[2] or "mixed", (*GRADES, "mixed"))))
        )
    if not shares:
        raise InputError('Write the puzzles as in "40 easy, 60 medium".')
    return shares


def _design(top: Table) -> Design:
    given = {key: value for key, value in top.values.items() if key in _DESIGN}
    for key in filter(given.get, FILE_OPTIONS):
        if not os.path.isfile(path := top.file(given[key])):  # noqa: PTH113  (never raises)
            raise top.error(key, f"There is no file {path}.")
        given[key] = path

    def problem(options: dict[str, Any]) -> str:
        try:
            Design(**options)
        except InputError as error:
            return str(error)
        return ""

    if message := problem(given):  # the key to blame is the last one that makes a difference
        others = ((key, {k: v for k, v in given.items() if k != key}) for key in reversed(given))
        raise top.error(
            next((key for key, rest in others if problem(rest) != message), ""), message
        )
    return Design(**given)


def _type(table: Table, types: TypeRegistry) -> PuzzleType:
    with table.reading("type"):
        name, _, settings = _without_code(table.get("type", PENTOMINOES)).partition(":")
        names = [*registry.names("puzzle"), *(kind.name for kind in types.named)]
        name = one_of("type", "-".join(name.replace("_", " ").split()), names)
        options = parse_options(name, kind_class := type(types[name]), settings)
    if "hints" in table.values and name != PENTOMINOES:
        raise table.error("hints", "hints are for pentominoes.")
    options |= {"size": str(table.get("size"))} if "size" in table.values else {}
    options |= {"hints": table.get("hints")} if "hints" in table.values else {}
    for key, value in options.items():
        path = table.file(str(value))
        if value and isinstance(value, str) and os.path.exists(path):  # noqa: PTH110
            options[key] = str(path)
            note_input(path)
    with table.reading("size" if "size" in table.values and not settings else "type"):
        return type_from(kind_class(**options))


def _without_code(spec: str) -> str:
    if registry.is_file_spec(spec):
        raise InputError(
            "A recipe never loads a Python file. For a type of your own, write its name here, "
            "and add --type FILE.py::NAME to the command."
        )
    return spec
