"""Positions as people write them: the moves from the start, on the command line or in a file."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._games.game import MAX_MOVES, Game, Move

MAX_BYTES = 10_000_000

_HEADINGS = ("position", "positions", "moves")
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_QUOTED_NOTHING = re.compile(r'(?<![^\t;,| ])""(?![^\t;,| ])')


class Position(NamedTuple):
    state: Any
    history: list[Move]


def replay(game: Game, text: str, seed: int = 0) -> Position:
    """The position after the moves in `text`. The game may be over there."""
    names = game._names_in(text.strip().strip(_QUOTES).strip())
    if len(names) > MAX_MOVES:
        raise InputError(f"A position has at most {MAX_MOVES:,} moves, not {len(names):,}.")
    chance = Random(seed)
    state, history = game._begin(seed, chance), []
    for number, name in enumerate(names, 1):
        try:
            if not game.moves(state):
                raise InputError(f"the game was already finished, as {_result_text(game, state)}")
            history.append(game._read_move(state, name))
        except InputError as error:
            raise InputError(f"{_label(text)} is illegal at move {number}: {error}.") from None
        state = game._step(state, history[-1], chance)
    return Position(state, history)


def open_position(game: Game, text: str, seed: int = 0) -> Position:
    """The position after the moves in `text`, which is refused if the game is over there."""
    position = replay(game, text, seed)
    if not game.moves(position.state):
        ending = _result_text(game, position.state)
        raise InputError(f"{_label(text)} is finished: {ending}. Leave off the last move.")
    return position


def read_positions(game: Game, path: Path) -> dict[int, str]:
    """A file's positions, by line number: one a line, or in a table's column of moves."""
    every_line = read_text(path, limit=MAX_BYTES).replace("\xa0", " ").splitlines()
    lines = {n: line.strip(" ") for n, line in enumerate(every_line, 1) if _has_content(line)}
    positions = _headed_column(path, every_line, lines)
    if positions is None:
        positions = {n: line.partition(" #")[0].strip(" \t,;") for n, line in lines.items()}
        first = min(positions, default=0)
        if len(positions) > 1 and _is_title(game, positions[first]):
            del positions[first]
    if not positions:
        raise InputError(f'{path} holds no position. Write one a line, and "" for the start.')
    return positions


def _has_content(line: str) -> bool:
    return bool(line.strip(" \t,;")) and not re.match(r"""[\s"]*(#|```|sep=.$)""", line)


def _headed_column(
    path: Path, every_line: list[str], lines: dict[int, str]
) -> dict[int, str] | None:
    """The cells under a heading such as `moves`, by line number; None without such a heading."""
    for start, heading in list(lines.items())[:3]:
        for separator in "\t;,|":
            rows, cells = _rows(path, every_line, start, separator), []
            with suppress(InputError):  # then it is no heading
                cells = [cell.lower() for cell in next(rows)[1]]
            if len(cells) > 1 and (named := [i for i, c in enumerate(cells) if c in _HEADINGS]):
                return {n: _filled_cell(path, n, row, named[0]) for n, row in rows}
        if heading.strip().strip(_QUOTES).lower() in _HEADINGS:
            return {n: line.strip(" \t,;") for n, line in lines.items() if n > start}
    return None


def _rows(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """A table's rows from line `start`, each with its line number. A cell may span lines."""
    numbered = enumerate(lines[start - 1 :], start)

    def from_line(first: str) -> Iterator[str]:
        yield _QUOTED_NOTHING.sub("''", first) + "\n"  # or else it would read as an empty cell
        yield from (_QUOTED_NOTHING.sub("''", line) + "\n" for _, line in numbered)
        raise csv.Error

    for number, line in numbered:
        if _has_content(line):
            try:
                row = next(csv.reader(from_line(line), delimiter=separator, skipinitialspace=True))
            except csv.Error:
                fault = "a cell is too long, or lacks its closing quote"
                raise InputError(f"{path}, line {number}: {fault}.") from None
            yield number, [cell.strip() for cell in row]


def _filled_cell(path: Path, number: int, row: list[str], column: int) -> str:
    if column >= len(row) or not row[column]:
        raise InputError(
            f"{path}, line {number}: the position in column {column + 1} is empty. "
            f'Fill it in, delete the row, or write "" for the start.'
        )
    return row[column]


def _is_title(game: Game, line: str) -> bool:
    """Whether the line has words and starts with no legal move, unlike a mistyped position."""
    first = game._names_in(line.strip(_QUOTES))[:1]
    openings = {game._name_of(move).lower() for move in game.moves(game.start(Random(0)))}
    return bool(re.search(r"[^\W\d]{3}", line)) and "".join(first).lower() not in openings


def _label(text: str) -> str:
    return f"The position {text if len(text) <= 60 else text[:60] + '...'!r}"


def _result_text(game: Game, state: Any) -> str:
    winner = game.winner(state)
    if game.players == 1:
        return "it is won" if winner == 0 else "it is over"
    return "it is a draw" if winner is None else f"{game._player_name(winner)} has won"
