"""Many episodes of video games, on this machine's cores or a cluster, each kept as it finishes."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pcg._agents.episode import play_episode
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._base.errors import InputError
from pcg._experiments.journal import Journal
from pcg._experiments.store import fingerprint
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._workers.bundles import unbundled
from pcg._workers.workers import Workers


class EpisodeTask(NamedTuple):
    stage: LevelText
    agent: str
    seed: int


class EpisodeResult(NamedTuple):
    is_won: bool
    score: int
    ticks: int


def prepare(agent: str, stage: LevelText) -> None:
    """Refuse an agent that cannot play; and compile once, rather than in every worker."""
    if isinstance(built := agent_from(agent), Human):
        raise InputError("A human cannot play unattended. Use pcg play.")
    built.player(game_of(stage))


def play_episodes(stage: LevelText, agent: Any, seeds: Iterable[int]) -> list[EpisodeResult]:
    game = game_of(stage)
    player = agent_from(agent).player(game)
    episodes = (play_episode(game, [player], 0, seed) for seed in seeds)
    return [EpisodeResult(e.result == "win", int(e.score), len(e.moves)) for e in episodes]


def play_all(
    tasks: Sequence[EpisodeTask],
    journal: Journal,
    workers: Workers,
    progress: Callable[[float], None],
) -> list[EpisodeResult]:
    """Each task's result, in order. Whatever the journal holds is not played again."""
    agents = {task.agent for task in tasks}
    versions = {agent: fingerprint("agent", agent) for agent in agents}
    sent = {agent: workers.portable("agent", agent) for agent in agents}
    keys = [_key_of(task, versions[task.agent]) for task in tasks]
    waiting = {
        key: task._replace(agent=sent[task.agent])
        for key, task in zip(keys, tasks, strict=True)
        if key not in journal
    }
    for number, (key, result) in enumerate(workers.in_processes(_perform, [*waiting.items()]), 1):
        journal.add(key, result)
        progress(number / len(waiting))
    return [EpisodeResult(*journal[key]) for key in keys]


def _key_of(task: EpisodeTask, version: str) -> str:
    """An episode's name in a journal. Stored journals depend on this exact text."""
    (rules, layout), agent, seed = task
    text = f"(Stage(rules={rules!r}, layout={layout!r}), {agent!r}, {seed!r}, {version!r})"
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _perform(task: tuple[str, EpisodeTask]) -> tuple[str, EpisodeResult]:
    key, (stage, agent, seed) = task
    return key, play_episodes(stage, unbundled(agent), [seed])[0]
