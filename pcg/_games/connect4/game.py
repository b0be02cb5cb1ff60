"""Connect-4. A state is the columns played so far, as text, and a move is a column from 1 to 7."""

import re
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._games.connect4 import bitboard
from pcg._games.connect4.bitboard import BOARD, COLUMNS, ROWS, Cells, column_cells, playable
from pcg._games.game import Game, Simulator
from pcg._games.world import DRAW, PLAYING, Actions, World
from pcg._kernels.bits import ONE, ZERO, Words, bit, lowest_bit, popcount
from pcg._kernels.jit import inlined
from pcg._kernels.random import below

STATE = np.dtype(
    [
        ("own", np.uint64),  # the mover's discs
        ("filled", np.uint64),
        ("mover", np.int64),
        ("outcome", np.int64),
    ]
)
_MIDDLE = column_cells(3)
_MIDDLE_THREE = column_cells(2) | _MIDDLE | column_cells(4)
_MIDDLE_FIVE = column_cells(1) | _MIDDLE_THREE | column_cells(5)
_MIDDLE_ROWS = bitboard.BOTTOM * np.uint64(0b001110)


class Connect4World(NamedTuple):
    """Connect-4's world. An action is a column, from 0."""

    states: np.ndarray

    def copy_state(self, source: int, target: int, rng: Words) -> None:
        self.states[target] = self.states[source]

    def list_actions(self, slot: int, actions: Actions) -> int:
        return bitboard.list_columns(playable(self.states[slot]["filled"]), actions)

    def advance(self, slot: int, action: int) -> None:
        state = self.states[slot]
        disc = playable(state["filled"]) & column_cells(action)
        own, filled, mover = state["own"] | disc, state["filled"] | disc, state["mover"]
        state["own"], state["filled"], state["mover"] = own ^ filled, filled, 1 - mover
        state["outcome"] = mover if bitboard.has_four(own) else DRAW if filled == BOARD else PLAYING

    def outcome_of(self, slot: int) -> int:
        return int(self.states[slot]["outcome"])

    def mover_of(self, slot: int) -> int:
        return int(self.states[slot]["mover"])

    def score_of(self, slot: int) -> float:
        state = self.states[slot]
        filled = state["filled"]
        first = state["own"] ^ filled if state["mover"] else state["own"]
        points = _heuristic(first, filled, bitboard.ODD_ROWS)
        return (points - _heuristic(first ^ filled, filled, bitboard.EVEN_ROWS)) / 250

    def key_of(self, slot: int) -> Cells:
        key: Cells = self.states[slot]["own"] + self.states[slot]["filled"] + ONE
        return key

    def random_action(self, slot: int, scratch: Actions, rng: Words) -> int:
        return _random_column(playable(self.states[slot]["filled"]), rng)

    def tactical_action(self, slot: int, scratch: Actions, rng: Words) -> int:
        own, filled = self.states[slot]["own"], self.states[slot]["filled"]
        wins = bitboard.threats(own, filled) & playable(filled)
        if wins:
            return lowest_bit(wins) // 7
        safe = bitboard.safe_moves(own, filled)
        return _random_column(safe if safe else playable(filled), rng)


@inlined
def _random_column(cells: Cells, rng: Words) -> int:
    column = below(rng, COLUMNS)
    while cells & column_cells(column) == ZERO:
        column = below(rng, COLUMNS)
    return column


@inlined
def _heuristic(own: Cells, filled: Cells, own_rows: Cells) -> int:
    """Points for central discs, which lie on more lines, and for threats.

    Threats on `own_rows` count extra: as the board fills, each player gets every other row.
    """
    threats = bitboard.threats(own, filled)
    central = popcount(own & _MIDDLE) + popcount(own & _MIDDLE_THREE) + popcount(own & _MIDDLE_FIVE)
    central += popcount(own & _MIDDLE_ROWS)
    return 2 * central + 5 * popcount(threats) + 8 * popcount(threats & own_rows)


class Connect4(Game):
    """Drop discs into seven columns of six; four in a line wins."""

    _branching = COLUMNS
    _noun = "column"
    _joiner = ""

    def start(self, rng: Random) -> str:
        return ""

    def moves(self, state: str) -> list[int]:
        board = board_after(state)
        cells = playable(board["filled"]) if board["outcome"] == PLAYING else ZERO
        return [column + 1 for column in range(COLUMNS) if cells & column_cells(column)]

    def play(self, state: str, move: int, rng: Random | None = None) -> str:
        if move not in self.moves(state):
            raise InputError(f"Column {move!r} cannot be played after {state!r}.")
        return f"{state}{int(move)}"

    def mover(self, state: str) -> int:
        return len(state) % 2

    def winner(self, state: str) -> int | None:
        outcome = int(board_after(state)["outcome"])
        return None if outcome in (PLAYING, DRAW) else outcome

    def score(self, state: str) -> float:
        return 0.0

    def text(self, state: str) -> str:
        columns = [
            "".join("XO"[i % 2] for i, name in enumerate(state) if name == column).ljust(ROWS, ".")
            for column in "1234567"
        ]
        return "\n".join(map(" ".join, [*reversed([*zip(*columns, strict=True)]), "1234567"]))

    def _simulator(self, slots: int) -> Simulator:
        return _Connect4Simulator(self._world(np.zeros(slots, STATE)))

    def _world(self, states: np.ndarray) -> World:
        return Connect4World(states)

    def _player_name(self, player: int) -> str:
        return "XO"[player]

    def _names_in(self, position: str) -> list[str]:
        is_spaced = re.fullmatch(r"\d([\s,;-]+\d)+", position)
        return re.findall(r"\d", position) if is_spaced else list(position)

    def _why_illegal(self, name: str) -> str:
        is_column = name.strip() in list("1234567")
        return f"column {name} is full" if is_column else f"{name!r:.40} is not a column"


class _Connect4Simulator(Simulator):
    def __init__(self, world: World) -> None:
        self.world = world

    def load(self, state: str) -> None:
        self.world.states[0] = board_after(state)

    def move_of(self, action: int) -> int:
        return action + 1

    def action_of(self, move: Any) -> int:
        return int(move) - 1


@lru_cache(maxsize=4096)
def board_after(position: str) -> Any:
    boards = Connect4World(np.array([(0, 0, 0, PLAYING)], STATE))
    if position:
        boards.states[0] = board_after(position[:-1])
        boards.advance(0, int(position[-1]) - 1)
    return boards.states[0]


def winning_cells(position: str) -> list[tuple[int, int]]:
    """The column and row, both from 1, of each disc in a line of four."""
    board = board_after(position)
    discs = bitboard.cells_in_fours(board["own"] ^ board["filled"])
    return [(cell // 7 + 1, cell % 7 + 1) for cell in range(7 * COLUMNS) if discs & bit(cell)]
