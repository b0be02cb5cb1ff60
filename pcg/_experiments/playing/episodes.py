"""Plays many video game episodes, locally or on a cluster, and records each as it finishes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from pcg._agents.episode import play_episode
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._base.errors import InputError
from pcg._experiments.storage.folder import Folder
from pcg._experiments.storage.versions import Versions
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._workers.journal import KEY_LENGTH
from pcg._workers.plugins import Plugin, plugin_of
from pcg._workers.workers import Workers

# The version under which the release 702d64a stored each built-in agent's episodes.
_RELEASED = {
    "alphabeta": "454e08e7504fe89b",
    "best": "ad4e423d033fc25e",
    "dynamic-ph": "3e91f4cf383be4b9",
    "mcts": "bd071bd65a251729",
    "mo-mcts": "5d16f6c8ee5f5e6f",
    "ph": "3e91f4cf383be4b9",
    "random": "33bf507ee6d68666",
}


class EpisodeTask(NamedTuple):
    level_text: LevelText
    agent: str
    seed: int


class EpisodeResult(NamedTuple):
    won: bool
    score: int
    ticks: int
    is_cut_short: bool


def prepare_agent(agent: str, level_text: LevelText) -> None:
    """Refuse an agent that cannot play, and compile it once rather than in every worker."""
    if isinstance(built := agent_from(agent), Human):
        raise InputError("A human cannot play unattended. Use pcg play.")
    built.player(game_of(level_text))


def play_episodes(level_text: LevelText, agent: Any, seeds: Iterable[int]) -> list[EpisodeResult]:
    game = game_of(level_text)
    player = agent_from(agent).player(game)
    episodes = (play_episode(game, [player], 0, seed) for seed in seeds)
    return [
        EpisodeResult(e.result == "win", int(e.score), len(e.moves), e.is_cut_short)
        for e in episodes
    ]


class Schedule:
    """Plays the episodes that a journal does not yet hold. `agents` has any of the user's own."""

    def __init__(
        self, folder: Folder, workers: Workers, agents: Iterable[str], resume: bool
    ) -> None:
        self.journal, self._workers = folder.journal(), workers
        self._plugin = cache(partial(plugin_of, "agent"))
        self._versions = Versions(folder, map(self._plugin, agents), resume)
        self._versions.announce()
        self.old: list[str] = []  # the agent of each episode that another pcg played
        self.cut_short: list[str] = []  # the agent of each episode that a limit ended

    def stored(self, tasks: Sequence[EpisodeTask]) -> dict[EpisodeTask, list[Any]]:
        """The results that may be used. Without `resume`, old ones never mix with new ones."""
        new = {task: found for task in tasks if (found := self.journal.get(self._key(task)))}
        old = {task: found for task in tasks if (found := self._released(task))}
        if self._versions.resume:
            return old | new
        return old if len(new) < len(old) == len(set(tasks)) else new

    def play(
        self, tasks: Sequence[EpisodeTask], progress: Callable[[float], None]
    ) -> list[EpisodeResult]:
        """Every task's result, in order."""
        known = self.stored(tasks)
        is_old = self._versions.is_old
        self.old += (t.agent for t in known if is_old or self._key(t) not in self.journal)
        waiting = [task for task in dict.fromkeys(tasks) if task not in known]
        sent = {a: self._plugin(a).sent_to(self._workers) for a in {t.agent for t in waiting}}
        if waiting:
            self._versions.save()
        keys = {self._key(task): task for task in waiting}
        jobs = {key: (sent[task.agent], task.level_text, task.seed) for key, task in keys.items()}
        for done, (key, result) in enumerate(self.journal.results(_play, jobs, self._workers), 1):
            known[keys[key]] = result
            progress(done / len(waiting))
        results = [EpisodeResult._make([*known[t][:3], "cut" in known[t]]) for t in tasks]
        self.cut_short += (t.agent for t, r in zip(tasks, results, strict=True) if r.is_cut_short)
        return results

    def _key(self, task: EpisodeTask) -> str:
        return _key_of(task, self._versions.of(self._plugin(task.agent)))

    def _released(self, task: EpisodeTask) -> list[Any] | None:
        if not (self.journal and self._versions.takes_released(plugin := self._plugin(task.agent))):
            return None
        versions = plugin.files, _RELEASED.get(task.agent.partition(":")[0].strip().lower())
        return next(filter(None, (self.journal.get(_key_of(task, v)) for v in versions)), None)


def cut_caveats(agents: Iterable[str]) -> list[str]:
    """What a report says of the episodes that were cut short, given the agent of each."""
    counts = ", ".join(f"{agent} ({count:,})" for agent, count in Counter(agents).items())
    return [f"Some episodes were cut short, and count as lost: {counts}."] if counts else []


def _key_of(task: EpisodeTask, version: str | None) -> str:
    """An episode's name in a journal. Stored journals depend on this exact text."""
    (rules, layout), agent, seed = task
    text = f"(Stage(rules={rules!r}, layout={layout!r}), {agent!r}, {seed!r}, {version!r})"
    return hashlib.sha256(text.encode()).hexdigest()[:KEY_LENGTH]


def _play(job: tuple[Plugin, LevelText, int]) -> list[Any]:
    plugin, level_text, seed = job
    [result] = play_episodes(level_text, plugin.opened(), [seed])
    return [*result[:3], "cut"] if result.is_cut_short else [*result[:3]]
