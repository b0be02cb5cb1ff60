"""Connect-4 as a strong player sees it: the same values, but a far smaller and wiser search.

Moves that lose at once are left out, and a game ends as soon as its winner is plain. Rollouts play
for the threats that decide the endgame: the first player's on odd rows, and any of the second's.
"""

import numpy as np

from pcg._bits import ONE, ZERO, Words, lowest_bit, nth_bit, popcount
from pcg._games.bitboard import (
    BOARD,
    ODD_ROWS,
    Cells,
    list_columns,
    playable,
    safe_moves,
    threats,
)
from pcg._games.connect4 import Boards, Connect4
from pcg._games.connect4_solver import AT_LEAST_DRAW, is_refuted
from pcg._games.world import PLAYING, Actions
from pcg._jit import inlined
from pcg._random import below, uniform

_EAGERNESS = 0.9  # to make a threat, or else to prevent one

_advance = inlined(Boards.advance)


class ExpertBoards(Boards):
    def list_actions(self, slot: int, actions: Actions) -> int:
        own, filled = self.states[slot]["own"], self.states[slot]["filled"]
        wins = threats(own, filled) & playable(filled)
        return list_columns(
            _either(wins, _either(safe_moves(own, filled), playable(filled))), actions
        )

    def advance(self, slot: int, action: int) -> None:
        _advance(Boards(self.states), slot, action)
        state = self.states[slot]
        own, filled = state["own"], state["filled"]
        if state["outcome"] != PLAYING:
            return
        if threats(own, filled) & playable(filled):
            state["outcome"] = state["mover"]
        elif safe_moves(own, filled) == ZERO or is_refuted(own, filled, AT_LEAST_DRAW):
            state["outcome"] = 1 - state["mover"]

    def tactical_action(self, slot: int, scratch: Actions, rng: Words) -> int:
        state = self.states[slot]
        own, filled = state["own"], state["filled"]
        safe = safe_moves(own, filled)  # there is one, or `advance` would have ended the game
        if safe & (safe - ONE) == ZERO:
            return lowest_bit(safe) // 7
        ours = threats(own, filled)
        under_two = safe & ours >> ONE & ours >> np.uint64(2)
        if under_two:
            return lowest_bit(under_two) // 7
        our_rows = BOARD if state["mover"] else ODD_ROWS
        their_rows = ODD_ROWS if state["mover"] else BOARD
        thrifty = _either(safe & ~((ours & our_rows) >> ONE), safe)  # the rest waste a threat
        attacks = _mostly(_threat_makers(own, filled, our_rows), thrifty, rng)
        moves = _mostly(_threat_makers(own ^ filled, filled, their_rows), attacks, rng)
        return nth_bit(moves, below(rng, popcount(moves))) // 7


class ExpertConnect4(Connect4):
    _boards = ExpertBoards


@inlined
def _either(preferred: Cells, fallback: Cells) -> Cells:
    return preferred if preferred else fallback


@inlined
def _mostly(wanted: Cells, moves: Cells, rng: Words) -> Cells:
    return wanted & moves if wanted & moves and uniform(rng) < _EAGERNESS else moves


@inlined
def _threat_makers(own: Cells, filled: Cells, rows: Cells) -> Cells:
    """The cells that would make a new threat on those rows, and one that cannot be blocked now."""
    gaps = rows & ~(filled | playable(filled) | threats(own, filled))
    return _thirds(own, gaps, 6) | _thirds(own, gaps, 7) | _thirds(own, gaps, 8)


@inlined
def _thirds(own: Cells, gaps: Cells, step: int) -> Cells:
    """The remaining cell of each line that holds two discs and a gap."""
    one, two, three = np.uint64(step), np.uint64(2 * step), np.uint64(3 * step)
    a, b = (own, gaps), (own >> one, gaps >> one)
    c, d = (own >> two, gaps >> two), (own >> three, gaps >> three)
    return (
        _two_and_a_gap(b, c, d)
        | _two_and_a_gap(a, c, d) << one
        | _two_and_a_gap(a, b, d) << two
        | _two_and_a_gap(a, b, c) << three
    )


_Pair = tuple[Cells, Cells]


@inlined
def _two_and_a_gap(a: _Pair, b: _Pair, c: _Pair) -> Cells:
    return a[1] & b[0] & c[0] | a[0] & b[1] & c[0] | a[0] & b[0] & c[1]
