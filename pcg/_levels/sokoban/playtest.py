"""Lets the agents play a Sokoban level, for the win rates that every pack's index has."""

from pcg._agents.best import Best
from pcg._games.sokoban.level import Level
from pcg._games.sokoban.solver import is_lost
from pcg._games.vgdl.files import sokoban_rules
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._kernels.random import generator
from pcg._levels.replays import Replayer

_RANDOM_EPISODES, _STRONG_EPISODES = 200, 5
_TICKS = 2000  # that the strong agent simulates for each move
_PATIENCE = 120  # ticks without a new best score, after which it gives up


def win_rates(level: Level) -> dict[str, float]:
    game = game_of(LevelText(sokoban_rules(), level.layout()))
    strong = sum(_strong_agent_wins(game, level, seed) for seed in range(_STRONG_EPISODES))
    random = sum(map(Replayer(game).random_play_wins, range(_RANDOM_EPISODES)))
    return {"strong_wins": strong / _STRONG_EPISODES, "random_wins": random / _RANDOM_EPISODES}


def _strong_agent_wins(game: VideoGame, level: Level, seed: int) -> bool:
    """Play an episode, but only until the solver proves it lost, which saves most of the time."""
    player, rng, state = Best(ticks=_TICKS).player(game), generator(seed), game._begin(seed)
    actions, best_score, gained_at, checked = list[str](), 0.0, 0, set[frozenset[tuple[int, int]]]()
    while game.moves(state) and len(actions) < gained_at + _PATIENCE:
        sprites = [(name, (round(y), round(x))) for name, x, y in game.sprites(state)]
        crates = {cell for name, cell in sprites if name in ("crate", "stowed")}
        if frozenset(crates) not in checked:
            checked.add(frozenset(crates))
            if is_lost(level.with_pieces(dict(sprites)["avatar"], crates)):
                return False
        actions.append(str(player.decide(state, actions, rng).move))
        state = game._step(state, actions[-1])
        if game.score(state) > best_score:
            best_score, gained_at = game.score(state), len(actions)
    return game.winner(state) == 0
