"""Plays many video game episodes, locally or on a cluster, and records each as it finishes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from pcg._agents.episode import CutEpisode, Episode, play_episode
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._base.errors import InputError
from pcg._experiments.early_results import adopts, as_released, own_digest
from pcg._experiments.fingerprints import Plugin, fingerprinted
from pcg._experiments.journal import KEY_LENGTH, Journal
from pcg._experiments.versions import CHANGED, EARLY, PRESENT
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._workers.workers import Workers


class EpisodeTask(NamedTuple):
    level_text: LevelText
    agent: str
    seed: int


class EpisodeResult(NamedTuple):
    is_won: bool
    score: int
    ticks: int


class CutResult(EpisodeResult):
    """The result of an episode that one of pcg's limits ended. A journal marks it "cut"."""


def prepare_agent(agent: str, level_text: LevelText) -> None:
    """Refuse an agent that cannot play, and compile it once rather than in every worker."""
    fingerprinted("agent", agent)  # loads it again if its files have been edited
    if isinstance(built := agent_from(agent), Human):
        raise InputError("A human cannot play unattended. Use pcg play.")
    built.player(game_of(level_text))


def play_episodes(level_text: LevelText, agent: Any, seeds: Iterable[int]) -> list[EpisodeResult]:
    game = game_of(level_text)
    player = agent_from(agent).player(game)
    episodes = (play_episode(game, [player], 0, seed) for seed in seeds)
    return list(map(_result_of, episodes))


def _result_of(episode: Episode) -> EpisodeResult:
    kind = CutResult if isinstance(episode, CutEpisode) else EpisodeResult
    return kind(episode.result == "win", int(episode.score), len(episode.moves))


class Schedule:
    """Plays the episodes that a journal does not yet hold, and notes where each result is from."""

    def __init__(self, journal: Journal, workers: Workers) -> None:
        self._journal, self._workers = journal, workers
        self._plugin = cache(partial(fingerprinted, "agent"))
        self._own_digest = cache(lambda agent: own_digest(self._plugin(agent)))
        self._adopts = cache(lambda agent: adopts(journal.folder, self._plugin(agent)))
        self.origins: list[tuple[str, str]] = []  # each result's agent and origin
        self.cut_short: list[str] = []  # the agent of each episode that a limit ended

    def stored(self, task: EpisodeTask) -> tuple[Sequence[Any], str] | None:
        """The episode's result in the journal and its origin, if there is one to reuse."""
        code, early = self._plugin(task.agent).code, self._journal.early
        if code and (result := self._journal.get(_key_of(task, code))):
            return result, PRESENT
        if not early:
            return None
        released = task._replace(level_text=as_released(task.level_text))
        result = early.get(_key_of(released, self._own_digest(task.agent)))
        return (result, EARLY) if result and self._adopts(task.agent) else None

    def play(
        self, tasks: Sequence[EpisodeTask], progress: Callable[[float], None]
    ) -> list[EpisodeResult]:
        """Every task's result, in order."""
        known = {task: found for task in tasks if (found := self.stored(task))}
        waiting = [task for task in dict.fromkeys(tasks) if task not in known]
        sent = {a: self._plugin(a).sent_to(self._workers) for a in {t.agent for t in waiting}}
        jobs = [(n, sent[t.agent], t.level_text, t.seed) for n, t in enumerate(waiting)]
        for done, (number, code, result) in enumerate(self._workers.in_processes(_play, jobs), 1):
            task = waiting[number]
            known[task] = result, PRESENT if code == sent[task.agent].code else CHANGED
            self._journal.add(_key_of(task, code), result)
            progress(done / len(waiting))
        self.origins += ((task.agent, known[task][1]) for task in tasks)
        self.cut_short += (task.agent for task in tasks if "cut" in known[task][0])
        return [EpisodeResult(*known[task][0][:3]) for task in tasks]


def cut_caveats(agents: Iterable[str]) -> list[str]:
    """What a report says of the episodes that were cut short, given the agent of each."""
    counts = ", ".join(f"{agent} ({count:,})" for agent, count in Counter(agents).items())
    return [f"Some episodes were cut short, and count as lost: {counts}."] if counts else []


def _key_of(task: EpisodeTask, version: str | None) -> str:
    """An episode's name in a journal. Stored journals depend on this exact text."""
    (rules, layout), agent, seed = task
    text = f"(Stage(rules={rules!r}, layout={layout!r}), {agent!r}, {seed!r}, {version!r})"
    return hashlib.sha256(text.encode()).hexdigest()[:KEY_LENGTH]


def _play(job: tuple[int, Plugin, LevelText, int]) -> tuple[int, str | None, list[Any]]:
    number, plugin, level_text, seed = job
    agent, code = plugin.opened()
    [result] = play_episodes(level_text, agent, [seed])
    return number, code, [*result, *["cut"] * isinstance(result, CutResult)]
