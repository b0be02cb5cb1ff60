"""Plays many video game episodes, locally or on a cluster, and records each as it finishes."""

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
    level_text: LevelText
    agent: str
    seed: int


class EpisodeResult(NamedTuple):
    is_won: bool
    score: int
    ticks: int


def prepare_agent(agent: str, level_text: LevelText) -> None:
    """Refuse an agent that cannot play, and compile it once rather than in every worker."""
    if isinstance(built := agent_from(agent), Human):
        raise InputError("A human cannot play unattended. Use pcg play.")
    built.player(game_of(level_text))


def play_episodes(level_text: LevelText, agent: Any, seeds: Iterable[int]) -> list[EpisodeResult]:
    game = game_of(level_text)
    player = agent_from(agent).player(game)
    episodes = (play_episode(game, [player], 0, seed) for seed in seeds)
    return [EpisodeResult(e.result == "win", int(e.score), len(e.moves)) for e in episodes]


def play_all(
    tasks: Sequence[EpisodeTask],
    journal: Journal,
    workers: Workers,
    progress: Callable[[float], None],
) -> list[EpisodeResult]:
    """Play the tasks that the journal does not yet hold, and return every result, in order."""
    agents = {task.agent for task in tasks}
    versions = {agent: fingerprint("agent", agent) for agent in agents}
    sent = {agent: workers.portable("agent", agent) for agent in agents}
    keys = [_key_of(task, versions[task.agent]) for task in tasks]
    waiting = {
        key: task._replace(agent=sent[task.agent])
        for key, task in zip(keys, tasks, strict=True)
        if key not in journal
    }
    for number, (key, result) in enumerate(workers.in_processes(_play_task, [*waiting.items()]), 1):
        journal.add(key, result)
        progress(number / len(waiting))
    return [EpisodeResult(*journal[key]) for key in keys]


def _key_of(task: EpisodeTask, version: str) -> str:
    """An episode's name in a journal. Stored journals depend on this exact text."""
    (rules, layout), agent, seed = task
    text = f"(Stage(rules={rules!r}, layout={layout!r}), {agent!r}, {seed!r}, {version!r})"
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _play_task(task: tuple[str, EpisodeTask]) -> tuple[str, EpisodeResult]:
    key, (level_text, agent, seed) = task
    return key, play_episodes(level_text, unbundled(agent), [seed])[0]
