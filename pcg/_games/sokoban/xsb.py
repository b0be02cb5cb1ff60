"""Reads and writes XSB, the text in which Sokoban players keep levels and whole collections."""

import logging
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text, split_number, unfenced
from pcg._base.foreign_formats import refuse_foreign
from pcg._games.sokoban.level import CRATES, FREE, GAME_MARKS, GOALS, MARKS, PLAYERS, WALL, Level

SUFFIXES = ".xsb", ".sok"
MAX_BYTES, MAX_SIDE = 10_000_000, 100
LEVEL_AS_TEXT = "Give the level as text, with a character for each cell"

_SNIFFED = 100_000  # characters that show what kind of text it is
_SPELLINGS = str.maketrans("-_\xa0pPbB", "   @+$*")
_ROW = re.compile(r"[-_ \xa0#.$*@+pPbB?]+")
_PACKED_ROWS = re.compile(r"[-_ #.$*@+pPbB?|()0-9]*[-_#*|)]")
_GAME_ROW = re.compile(r"[w.ocA*+?]{3,}")
_REPEAT = re.compile(r"([0-9]*)\(([^()]*)\)|([0-9]+)([^0-9(])")
_NOTE = re.compile(r"(title|author|comment|comment-end|date|solution)\s*:\s*(.*)", re.IGNORECASE)
_COMMENT = re.compile(
    r"^comment\s*:[ \t]*\n(?:(?!comment\s*:).*\n)*?comment[-_ ]?end\b", re.I | re.M
)
_CRATE_ROW = re.compile(r"[-_ \xa0]*\*[-_ \xa0#.$*@+]*")

_Fault = Callable[[int, str], InputError]


class _Line(NamedTuple):
    number: int
    text: str


class _Board(NamedTuple):
    lines: list[_Line]
    before: list[str]  # the other lines since the last board
    after: list[str]  # and those up to the next


def read_levels(name: Path) -> list[Level]:
    """The levels of a file, or the one that `FILE:N` names."""
    path, number = split_number(name)
    text = read_text(path, limit=MAX_BYTES)
    return levels_in(text, str(path)) if number is None else [chosen_level(text, str(path), number)]


def chosen_level(text: str, place: str, number: int | None, *, warns: bool = False) -> Level:
    """The level with this number, counted from 1, or else the first. The rest may have faults."""
    parsed = _parsed(text, place)
    if number is None and warns and len(parsed) > 1:
        message = "%s holds %s levels, and this is the first. For the second, name %s:2."
        logging.getLogger("pcg").warning(message, place, len(parsed), place)
    if number is not None and not 1 <= number <= len(parsed):
        raise InputError(f"{place} has no level {number}. Choose from 1 to {len(parsed)}.")
    return _checked(*parsed[(number or 1) - 1]())


def levels_in(text: str, place: str) -> list[Level]:
    """The levels of an XSB text, or the one of a level's file for the built-in video game."""
    return [_checked(*parsed()) for parsed in _parsed(text, place)]


def read_template(path: Path) -> Level:
    """A level in which `?` is a free cell. It need not have a player, crates or goals."""
    first, *others = _parsed(read_text(path, limit=MAX_BYTES), str(path), True)
    level = first()[0]
    if others:
        raise InputError(f"{path} holds {len(others) + 1} levels, but a template is one.")
    if not level.cells(FREE):
        raise InputError(f"{path} has no free cell. Put a ? wherever the search may choose.")
    return level


def is_xsb(text: str) -> bool:
    """Whether a text is meant as XSB, though it may have faults."""
    boards = _boards(unfenced(text[:_SNIFFED]))
    rows = [line.text for board in boards for line in board.lines if _is_row(line.text)]
    return any("$" in row or "@" in row for row in rows) and (len(rows) > 2 or "|" in rows[0])


def is_sokoban(text: str) -> bool:
    """Whether a text is meant as XSB, or as a level of the built-in video game."""
    marks = "".join(line.text for line in _game_lines(text[:_SNIFFED]))
    return ("w" in marks and ("A" in marks or "+" in marks)) or is_xsb(text)


def names_sokoban(name: Path) -> bool:
    """Whether a file is meant as Sokoban, by its suffix or else by its text."""
    path, _ = split_number(name)
    if path.suffix.lower() in SUFFIXES:
        return True
    with suppress(InputError):
        return os.path.isfile(path) and is_sokoban(read_text(path, limit=MAX_BYTES))  # noqa: PTH113  (never raises)
    return False


def xsb_text(levels: Sequence[Level]) -> str:
    """The levels as a collection, each under its title, or else under its number."""
    return "\n".join(
        f"; {level.title or number}\n\n" + "".join(f"{row.rstrip()}\n" for row in level.rows)
        for number, level in enumerate(levels, 1)
    )


def _parsed(
    text: str, place: str, is_template: bool = False
) -> list[Callable[[], tuple[Level, list[_Line], _Fault]]]:
    """For each level, a function that gives it with its lines, and a maker of errors naming it."""
    refuse_foreign(text, place, LEVEL_AS_TEXT)
    text = _COMMENT.sub(
        lambda block: "Comment:" + "\nComment:" * block[0].count("\n"), unfenced(text)
    )
    if game_lines := _game_lines(text):
        marks = str.maketrans(GAME_MARKS, MARKS)
        boards = [_Board([_Line(n, row.translate(marks)) for n, row in game_lines], [], [])]
    elif not (boards := _boards(text, is_template)):
        raise InputError(
            f"{place} holds no Sokoban level. Write # for a wall, $ for a crate, . for a goal "
            f"and @ for the player."
        )

    def parse(number: int, board: _Board, title: str) -> tuple[Level, list[_Line], _Fault]:
        def fault(line: int, problem: str) -> InputError:
            return InputError(f"{place}, level {number}, line {line}: {problem}")

        lines = board.lines if game_lines else _plain_rows(board.lines, fault)
        indent = min(len(row) - len(row.lstrip()) for _, row in lines)
        width = max(len(row) for _, row in lines)
        if max(width - indent, len(lines)) > MAX_SIDE:
            raise fault(lines[0].number, f"a level may have {MAX_SIDE} rows and columns at most.")
        return Level(tuple(row.ljust(width)[indent:] for _, row in lines), title), lines, fault

    titled = enumerate(zip(boards, _titles(boards), strict=True), 1)
    return [partial(parse, number, *pair) for number, pair in titled]


def _game_lines(text: str) -> list[_Line]:
    """The rows of a level of the built-in video game, or none if the text is anything else."""
    lines = [_Line(n, row.strip()) for n, row in enumerate(text.split("\n"), 1) if row.strip()]
    return lines if len(lines) > 2 and all(_GAME_ROW.fullmatch(row) for _, row in lines) else []


def _is_row(text: str, is_template: bool = True) -> bool:
    is_spelt = _ROW.fullmatch(text) or _PACKED_ROWS.fullmatch(text)
    return bool(
        is_spelt and (WALL in text or (is_template and FREE in text) or _CRATE_ROW.fullmatch(text))
    )


def _seems_a_row(text: str, is_template: bool) -> bool:
    bare = text.strip("-_ \xa0\t")
    return _is_row(text, is_template) or (len(bare) > 1 and bare[0] == bare[-1] == WALL)


def _boards(text: str, is_template: bool = False) -> list[_Board]:
    """Split a text into boards and the remarks between them."""
    boards, remarks = list[_Board](), list[str]()
    whole = text.split("\n")
    bare = (_Line(n, line.partition(";")[0].rstrip()) for n, line in enumerate(whole, 1))
    for is_board, group in groupby(bare, lambda line: _seems_a_row(line.text, is_template)):
        lines = list(group)
        if is_board and not _is_banner([line.text for line in lines]):
            boards.append(_Board(lines, remarks, remarks := []))
        else:
            remarks += [whole[line.number - 1].strip() for line in lines]
    return boards


def _is_banner(texts: list[str]) -> bool:
    """Whether lines of hashes only adorn a remark, since they hold nothing that a level does."""
    rows = "".join(filter(_is_row, texts))
    return not re.search(r"[$@+?.]", rows) and not {"$", "@"} <= set("".join(texts))


def _plain_rows(lines: list[_Line], fault: _Fault) -> list[_Line]:
    """The board's rows in the usual marks, with any run lengths written out."""
    rows = []
    for number, text in lines:
        if "\t" in text:
            raise fault(number, "a tab has no certain width. Use spaces or - for floor.")
        if not _is_row(text):
            stray = next((mark for mark in text if not _ROW.match(mark)), text[0])
            raise fault(number, f"{stray!r} is no mark of XSB. Use # $ . * @ + and spaces.")
        while match := _REPEAT.search(text):
            times, part = (match[1] or "1", match[2]) if match[4] is None else (match[3], match[4])
            if len(times) > 3 or len(text) > 2 * MAX_SIDE**2:
                raise fault(number, f"a level may have {MAX_SIDE} rows and columns at most.")
            text = text[: match.start()] + int(times) * part + text[match.end() :]
        if re.search("[()0-9]", text):
            raise fault(number, "a bracket or a count of this row has nothing to repeat.")
        parts = text.translate(_SPELLINGS).rstrip("|").split("|")
        rows += [_Line(number, part.rstrip()) for part in parts]
    return rows


def _titles(boards: list[_Board]) -> Iterator[str]:
    """Each board's `Title:` note, or else the last remark before it."""
    are_below = bool(_note_of("title", boards[-1].after))
    before = boards[0].before
    for number, board in enumerate(boards, 1):
        own, rest = (board.after, []) if number == len(boards) else _parted(board.after, are_below)
        remarks = [line.strip("; #'\"\t*") for line in before if not _NOTE.match(line.lstrip("; "))]
        noted = _note_of("title", own) or _note_of("title", before[-3:])
        yield noted or next(filter(None, reversed(remarks)), "")
        before = rest


def _parted(gap: list[str], are_titles_below: bool) -> tuple[list[str], list[str]]:
    """The lines between two boards: those of the one above, and those of the one below."""
    cut = len(_paragraph(gap))
    if cut == len(gap):  # they touch both
        cut *= are_titles_below
    elif are_titles_below and not _note_of("title", gap[:cut]):
        start = next((i for i, line in enumerate(gap) if _note_of("title", [line])), None)
        cut = cut if start is None else start + len(_paragraph(gap[start:]))
    return gap[:cut], gap[cut:]


def _paragraph(lines: list[str]) -> list[str]:
    """The lines before the first blank one."""
    return list(takewhile(bool, lines))


def _note_of(name: str, lines: list[str]) -> str:
    notes = (_NOTE.match(line.lstrip("; ")) for line in lines)
    return next((note[2] for note in notes if note and note[1].lower() == name), "")


def _checked(level: Level, lines: list[_Line], fault: _Fault) -> Level:
    top, players = lines[0].number, sorted(level.cells(PLAYERS))
    if free := level.cells(FREE):
        raise fault(lines[min(free)[0]].number, "only a template may have a ?.")
    if not players:
        raise fault(top, "there is no player. Add one @, and leave no blank line within a level.")
    if len(players) > 1:
        problem = "there is a second player. Keep one, and put a blank line between levels."
        raise fault(lines[players[1][0]].number, problem)
    level = _with_stuck_crates_as_walls(level) if _leaks(level) else level
    if leaks := _leaks(level):
        row, column = min(leaks)
        problem = f"the player can walk out of the level, at its column {column + 1}. Add a wall."
        raise fault(lines[row].number, problem)
    crates, goals = len(level.cells(CRATES)), len(level.cells(GOALS))
    if crates != goals or not crates:
        problem = (
            f"it needs as many crates as goals, and at least one, but has {crates} and {goals}."
        )
        raise fault(top, problem)
    return level


def _leaks(level: Level) -> list[tuple[int, int]]:
    edges = (0, len(level.rows) - 1), (0, len(level.rows[0]) - 1)
    return [(r, c) for r, c in level.inside() if r in edges[0] or c in edges[1]]


def _with_stuck_crates_as_walls(level: Level) -> Level:
    """Some levels are closed by crates on goals, which cannot move if they are in a full square."""
    solid = set(level.cells(f"*{WALL}"))
    squares = ({(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r, c in solid)
    stuck = set().union(*(square for square in squares if square <= solid))
    rows = (
        "".join(WALL if (r, c) in stuck else mark for c, mark in enumerate(row))
        for r, row in enumerate(level.rows)
    )
    return level._replace(rows=tuple(rows))
