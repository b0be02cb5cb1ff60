"""A video game as a Gymnasium environment."""

from functools import cached_property
from typing import Any, ClassVar

import gymnasium
import numpy as np

from pcg._base.errors import InputError
from pcg._games.vgdl.art import art_of
from pcg._games.vgdl.engine.records import LAST_TICK
from pcg._games.vgdl.files import find_game, open_game
from pcg._games.vgdl.game import status_of
from pcg._games.vgdl.pictures import Painter

ACTIONS = "NUDLRS"


class VideoGameEnv(gymnasium.Env[np.ndarray, Any]):
    """One level as an environment. docs/games.md describes its observations and actions."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 12}  # type: ignore[misc]

    def __init__(self, game: Any, level: Any = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode must be rgb_array or ansi, not {render_mode!r}.")
        self._game, self.render_mode = open_game(path := find_game(game), level), render_mode
        self._art = art_of(path, self._game._description) if render_mode == "rgb_array" else {}
        self._state = self._game._start
        self.sprite_types = [kind.name for kind in self._game._kinds]
        shape = len(self.sprite_types), self._game._level.height, self._game._level.width
        self.observation_space = gymnasium.spaces.Box(0, 1, shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def __getstate__(self) -> dict[str, Any]:
        """Leave the painter out of a copy, as its tiles can be drawn again."""
        return {name: value for name, value in vars(self).items() if name != "_painter"}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(2**48)) if seed is None else seed
        self._state = self._game._begin(game_seed)
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        game, before = self._game, self._state
        if not self.action_space.contains(action):
            raise InputError(f"An action is from 0 to {len(ACTIONS) - 1}, not {action!r}.")
        if game.moves(before):
            self._state = game._step(before, ACTIONS[int(action)])
        is_over, reward = not game.moves(self._state), game.score(self._state) - game.score(before)
        is_cut = bool(status_of(self._state)["tick"] > LAST_TICK and game.winner(self._state) != 0)
        is_cut |= game._is_abandoned(self._state)
        return self._observation(), float(reward), is_over and not is_cut, is_cut, self._info()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return np.array(self._painter.frame(self._state))
        return self._game.text(self._state) if self.render_mode else None

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._game, self._art)

    def _observation(self) -> np.ndarray:
        game, cells = self._game, np.zeros(self.observation_space.shape or (), np.uint8)
        sprites = game._live_sprites(self._state)
        y, x = ((sprites[axis] + game._block // 2) // game._block for axis in "yx")
        hidden = np.array([kind.values["hidden"] for kind in game._kinds])[sprites["kind"]]
        seen = (x >= 0) & (x < cells.shape[2]) & (y >= 0) & (y < cells.shape[1]) & ~hidden
        cells[sprites["kind"][seen], y[seen], x[seen]] = 1
        return cells

    def _info(self) -> dict[str, Any]:
        game, state = self._game, self._state
        mask = np.array([action in game._options(state) for action in ACTIONS], np.int8)
        return {"score": game.score(state), "winner": game._verdict(state), "action_mask": mask}
