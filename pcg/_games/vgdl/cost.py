"""A rough model of what play costs. Limits use it in place of a clock, so that a seed repeats."""

from pcg._games.vgdl.game import VideoGame, status_of

MOVE_SECONDS = 150e-6  # for an agent's move, besides the ticks that it simulates


def tick_seconds(game: VideoGame, state: bytes) -> float:
    """The cost of simulating a tick, from the moving sprites and the work of the last tick."""
    movers = int(game._view(state)["rosters"]["count"][game._moving_kinds].sum())
    return (0.25 + 0.02 * movers + 0.005 * int(status_of(state)["work"])) * 1e-6
