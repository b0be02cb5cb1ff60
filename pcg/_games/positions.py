"""Positions as people write them: the moves from the start, on the command line or in a file."""

import re
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._base.tables import Row, csv_rows, refuse_summary
from pcg._games.game import MAX_MOVES, Game, Move

MAX_BYTES = 10_000_000

_HEADINGS = ("position", "positions", "moves")
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_QUOTED_NOTHING = re.compile(r'(?<![^\s;,|])""(?![^\s;,|])')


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
    text = read_text(path, limit=MAX_BYTES).replace("\xa0", " ")
    lines = {
        n: line.strip(" ") for n, line in enumerate(text.splitlines(), 1) if _has_content(line)
    }
    positions = _headed_column(path, text, lines)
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


def _headed_column(path: Path, text: str, lines: dict[int, str]) -> dict[int, str] | None:
    """The cells under a heading such as `moves`, by line number; None without such a heading."""
    for start, heading in list(lines.items())[:3]:
        if heading.strip().strip(_QUOTES).lower() in _HEADINGS:
            return {n: line.strip(" \t,;") for n, line in lines.items() if n > start}
    if not re.search("|".join(_HEADINGS), text, re.IGNORECASE):
        return None
    table = csv_rows(_QUOTED_NOTHING.sub("''", text), path)  # or it would read as an empty cell
    rows = [row for row in table if not row.cells[0].startswith(("#", "```"))]
    for place, (_, cells) in enumerate(rows[:3]):
        if named := [i for i, cell in enumerate(cells) if cell.lower() in _HEADINGS]:
            return {row.line: _filled_cell(path, row, named[0]) for row in rows[place + 1 :]}
    return None


def _filled_cell(path: Path, row: Row, column: int) -> str:
    refuse_summary(row, path)
    if column >= len(row.cells) or not row.cells[column]:
        raise InputError(
            f"{path}, line {row.line}: the position in column {column + 1} is empty. "
            f'Fill it in, delete the row, or write "" for the start.'
        )
    return row.cells[column]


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
