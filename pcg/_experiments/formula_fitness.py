"""What a formula is worth as the selection rule of a video game's agent."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from pcg._experiments.episodes import EpisodeResult

_SCALE = 1000


def agent_for(formula: str, iterations: int) -> str:
    return f"mcts:iterations={iterations},formula={formula}"


def episode_seeds(seed: int, purpose: str, count: int) -> list[int]:
    rng = Random(f"{seed} {purpose}")
    return [rng.getrandbits(40) for _ in range(count)]


def raw_fitness(outcomes: Sequence[EpisodeResult]) -> float:
    return fmean(1000 * outcome.is_won + outcome.score for outcome in outcomes)


def squashed(raw: float) -> float:
    """Into 0..1, keeping the order."""
    return 0.5 + 0.5 * raw / (abs(raw) + _SCALE)


def unsquashed(quality: float) -> float:
    share = 2 * quality - 1
    return round(_SCALE * share / (1 - abs(share)), 6)
