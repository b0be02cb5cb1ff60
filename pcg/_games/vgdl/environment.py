"""`pcg.environment`, which imports Gymnasium only when called, since it is an optional extra."""

from typing import Any

from pcg._base.errors import PcgError


def environment(game: Any, level: Any = None, *, render_mode: str | None = None) -> Any:
    """A Gymnasium environment for a video game: a built-in name or a VGDL file."""
    try:
        import gymnasium
    except ImportError:
        raise PcgError('This needs Gymnasium. Install it with: pip install ".[gym]"') from None
    spec = gymnasium.envs.registration.EnvSpec("pcg/VGDL-v0", f"{__package__}.gym_env:VideoGameEnv")
    return gymnasium.make(spec, game=game, level=level, render_mode=render_mode)
