"""The fitness of a formula, from how an MCTS agent that selects by it plays a video game."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from pcg._experiments.playing.episodes import EpisodeResult

_SCALE = 1000


def agent_for(formula: str, iterations: int) -> str:
    return f"mcts:iterations={iterations},formula={formula}"


def episode_seeds(seed: int, purpose: str, count: int) -> list[int]:
    rng = Random(f"{seed} {purpose}")
    return [rng.getrandbits(40) for _ in range(count)]


def raw_fitness(results: Sequence[EpisodeResult]) -> float:
    return fmean(1000 * result.won + result.score for result in results)


def squashed(raw: float) -> float:
    """Map a raw fitness into 0..1, keeping the order. `unsquashed` is the inverse."""
    return 0.5 + 0.5 * raw / (abs(raw) + _SCALE)


def unsquashed(quality: float) -> float:
    share = 2 * quality - 1
    return round(_SCALE * share / (1 - abs(share)), 6)
