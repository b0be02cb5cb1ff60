"""`pcg.environment`, which imports Gymnasium only when called, since it is an optional extra."""

from typing import Any

from pcg._base.errors import PcgError

_ID = "pcg/VGDL-v0"


def environment(game: Any, level: Any = None, *, render_mode: str | None = None) -> Any:
    """A Gymnasium environment for a video game: a built-in name or a VGDL file."""
    try:
        import gymnasium
    except ImportError:
        raise PcgError('This needs Gymnasium. Install it with: pip install ".[gym]"') from None
    register(gymnasium)
    return gymnasium.make(_ID, game=game, level=level, render_mode=render_mode)


def register(gymnasium: Any) -> None:
    if _ID not in gymnasium.registry:
        gymnasium.register(_ID, f"{__package__}.gym_env:VideoGameEnv", kwargs={"game": "zelda"})
