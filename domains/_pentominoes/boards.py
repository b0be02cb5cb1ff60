"""Reads a board or a challenge from a size, a name, an id, a file or rows of text."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._base.spreadsheets import is_workbook, workbook_text
from pcg._puzzles.forms.records import Source
from pcg.domains._pentominoes import ids
from pcg.domains._pentominoes.challenge import Challenge, check_area
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS, rectangle
from pcg.domains._pentominoes.typed import read_challenge
from pcg.domains._pentominoes.typed_pieces import pieces_from, with_pieces

_SIZE = re.compile(r"([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})")
_MAX_FILE = 1_000_000
_MAX_BOARDS = 100

FEWEST_IN_A_TRAY, MOST_IN_A_TRAY = 3, 8


@dataclass(frozen=True)
class Creatures:
    """A new board for each puzzle, which takes `size` pieces."""

    size: int = 12


@dataclass(frozen=True)
class Trays:
    """Empty trays, of which the largest takes `size` pieces."""

    size: int = 6


Board = Challenge | Creatures | Trays

_KINDS: dict[str, tuple[type[Creatures | Trays], int, int]] = {
    "creatures": (Creatures, 5, 12),
    "ladder": (Trays, FEWEST_IN_A_TRAY, MOST_IN_A_TRAY),
}
_KIND = re.compile(r"(creature|ladder)s?(?:[\s_:=-]*([0-9]{1,9}))?")


def challenge_from(source: Source, pieces: str | None = None) -> Challenge:
    """The challenge that `source` gives. `pieces` names the pieces to use, and may omit hints."""
    challenge = _read(source)
    return challenge if pieces is None else with_pieces(challenge.grid, pieces_from(pieces))


def _read(source: Source) -> Challenge:
    if isinstance(source, os.PathLike):
        return _from_file(Path(source))
    if not isinstance(source, Sequence) or not all(isinstance(row, str) for row in source):
        raise InputError(f"Expected a board's name, an id, a file or rows of text, not {source!r}.")
    if not isinstance(source, str) or "\n" in source:
        return read_challenge(source if isinstance(source, str) else "\n".join(source))
    name = _tidy(source)
    if name in NAMED_BOARDS:
        return Challenge(NAMED_BOARDS[name])
    if size := _SIZE.fullmatch(name):
        check_area(int(size[1]) * int(size[2]))
        return Challenge(rectangle(int(size[1]), int(size[2])))
    if ids.looks_like_id(source):
        return ids.challenge_of(source)
    if not os.path.exists(source):  # noqa: PTH110  (Path.exists raises on a very long name)
        if _KIND.fullmatch(name):
            raise InputError(
                f"{source!r} is not one board, but many. Make them with `pcg booklet --board "
                f"{name}`, and then give a puzzle's id."
            )
        raise InputError(
            f"{source!r} is not a file, a puzzle id or a board. "
            f"The boards are {', '.join(NAMED_BOARDS)}, and for booklets {' and '.join(_KINDS)}."
        )
    return _from_file(Path(source))


def board_from(source: Source) -> Challenge:
    board = challenge_from(source)
    if board.hints:
        raise InputError(
            "A board must be empty, but this is a puzzle. "
            "Draw it with '.' for each cell and '#' where there is none."
        )
    return board


def boards_from(given: Source | Sequence[Source]) -> dict[Board, str]:
    """One board or several, each with a name for messages. Commas may separate names."""
    boards: dict[Board, str] = {}
    for number, source in enumerate(_sources_in(given), 1):
        is_name = isinstance(source, str | os.PathLike) and "\n" not in str(source)
        name = str(source).strip() if is_name else f"board {number}"
        is_word = is_name and isinstance(source, str)
        boards[_kind_of(source) or board_from(name if is_word else source)] = name
    return boards


def are_creatures(given: Source | Sequence[Source]) -> list[bool]:
    """For each board, whether it stands for creatures. No file is read."""
    return [isinstance(_kind_of(source), Creatures) for source in _sources_in(given)]


def _sources_in(given: Source | Sequence[Source]) -> list[Source]:
    sources: list[Source] = []
    for source in given if _is_list_of_boards(given) else [given]:  # type: ignore[union-attr]
        is_list = isinstance(source, str) and "\n" not in source and not _is_file(source)
        sources += source.split(",") if is_list else [source]  # type: ignore[union-attr,list-item]
    if len(sources) > _MAX_BOARDS:
        raise InputError(f"A booklet takes at most {_MAX_BOARDS} boards, not {len(sources):,}.")
    return sources


def _kind_of(name: Source) -> Creatures | Trays | None:
    """The kind of board that the name spells. A file of that name comes first, as it always has."""
    if not isinstance(name, str) or not (match := _KIND.fullmatch(_tidy(name))) or _is_file(name):
        return None
    word = next(word for word in _KINDS if word.startswith(match[1]))
    kind, fewest, most = _KINDS[word]
    if match[2] and not fewest <= int(match[2]) <= most:
        raise InputError(
            f"The number in {word}-{int(match[2])} counts pieces, from {fewest} to {most}."
        )
    return kind(int(match[2])) if match[2] else kind()


def _is_list_of_boards(given: object) -> bool:
    """Whether `given` lists boards, rather than one board's rows, which spell no size or word."""
    if not isinstance(given, list | tuple) or not given:
        return False
    return not all(isinstance(item, str) for item in given) or all(map(_is_name, given))


def _is_name(text: str) -> bool:
    spells_something = re.search(r"[0-9]x[1-9]|[abcdeghjkm]|\.txt|.\n.", _tidy(text))
    return bool(spells_something) or _is_file(text)


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113  (never raises)


def _tidy(name: str) -> str:
    name = name.strip().lower().replace("center", "centre")
    return re.sub(r"[\s_-]+(?=[a-w])", "-", _SIZE.sub(r"\1x\2", name))


def _from_file(path: Path) -> Challenge:
    reader = workbook_text if is_workbook(path) else read_text
    text = reader(path, limit=_MAX_FILE)
    try:
        return read_challenge(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
