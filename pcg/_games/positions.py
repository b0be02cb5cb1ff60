"""Positions as people write them: the moves from the start, on the command line or in a file."""

import csv
import re
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._games.game import MAX_MOVES, Game, Move

MAX_BYTES = 10_000_000

_HEADINGS = ("position", "positions", "moves")
_QUOTES = "\"'\u201c\u201d\u2018\u2019"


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
    lines = {
        number: line.strip(" ").replace("\xa0", " ")
        for number, line in enumerate(read_text(path, limit=MAX_BYTES).splitlines(), 1)
        if line.strip(" \t,;\xa0") and not re.match(r"""[\s"]*(#|```|sep=.$)""", line)
    }
    positions = _headed_column(lines)
    if positions is None:
        positions = {n: line.partition(" #")[0].strip(" \t,;") for n, line in lines.items()}
        first = min(positions, default=0)
        if len(positions) > 1 and _is_title(game, positions[first]):
            del positions[first]
    if not positions:
        raise InputError(f'{path} holds no position. Write one a line, and "" for the start.')
    return positions


def _headed_column(lines: dict[int, str]) -> dict[int, str] | None:
    """The cells under a heading such as `moves`, by line number; None without such a heading."""
    for start, heading in list(lines.items())[:3]:
        for separator in "\t;,|":
            cells = [cell.strip().lower() for cell in _cells(heading, separator)]
            if len(cells) > 1 and (named := [i for i, c in enumerate(cells) if c in _HEADINGS]):
                rows = {n: _cells(line, separator) for n, line in lines.items() if n > start}
                at = named[0]  # a row that is too short is kept whole, to be refused
                return {
                    n: row[at].strip() if at < len(row) else lines[n] for n, row in rows.items()
                }
        if heading.strip().strip(_QUOTES).lower() in _HEADINGS:
            return {n: line.strip(" \t,;") for n, line in lines.items() if n > start}
    return None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # an overlong cell, which is no position either
        return [line]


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
