"""Many episodes of video games, on this machine's cores or a cluster, each kept as it finishes."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pcg._agents.episode import play_episode
from pcg._agents.human import Human
from pcg._agents.user import agent_from
from pcg._errors import InputError
from pcg._experiments.cluster import on_cluster, portable
from pcg._experiments.journal import Journal
from pcg._experiments.local import on_cores
from pcg._experiments.parcels import unpacked
from pcg._experiments.store import fingerprint
from pcg._files import read_text
from pcg._memory import worker_count
from pcg._vgdl.description import describe
from pcg._vgdl.files import MAX_BYTES, level_path, open_game
from pcg._vgdl.game import VideoGame
from pcg._vgdl.level import read_level
from pcg._vgdl.tables import Tables


class Stage(NamedTuple):
    """A level of a game, as text, so that it means the same on any machine."""

    rules: str
    layout: str


class Bout(NamedTuple):
    stage: Stage
    agent: str
    seed: int


class Outcome(NamedTuple):
    is_won: bool
    score: int
    ticks: int


def stage_of(game: Path, level: Any, *, warns: bool = True) -> Stage:
    open_game(game, level, warns=warns)  # names any fault, with its file
    return Stage(*(read_text(path, limit=MAX_BYTES) for path in (game, level_path(game, level))))


@lru_cache(maxsize=4)
def tables_for(rules: str) -> Tables:
    return Tables(describe(rules, "the game"))


def game_of(stage: Stage) -> VideoGame:
    tables = tables_for(stage.rules)
    return VideoGame(tables, read_level(stage.layout, "the level", tables.description))


def prepare(agent: str, stage: Stage) -> None:
    """Refuse an agent that cannot play; and compile once, rather than in every worker."""
    if isinstance(built := agent_from(agent), Human):
        raise InputError("A human cannot play unattended. Use pcg play.")
    built.player(game_of(stage))


def outcomes_of(stage: Stage, agent: Any, seeds: Iterable[int]) -> list[Outcome]:
    game = game_of(stage)
    player = agent_from(agent).player(game)
    episodes = (play_episode(game, [player], 0, seed) for seed in seeds)
    return [Outcome(e.result == "win", int(e.score), len(e.moves)) for e in episodes]


class Arena:
    def __init__(self, journal: Journal, jobs: int | None, scheduler: str | None) -> None:
        if scheduler is not None and jobs is not None:
            raise InputError("A cluster has its own workers. Leave out --jobs or --scheduler.")
        self._journal, self.workers, self._scheduler = journal, worker_count(jobs), scheduler

    def play(self, bouts: Sequence[Bout], progress: Callable[[float], None]) -> list[Outcome]:
        """Whatever the journal holds is not played again."""
        journal, agents = self._journal, {bout.agent for bout in bouts}
        versions = {agent: fingerprint("agent", agent) for agent in agents}
        keys = [
            hashlib.sha256(repr((*b, versions[b.agent])).encode()).hexdigest()[:24] for b in bouts
        ]
        waiting = {key: bout for key, bout in zip(keys, bouts, strict=True) if key not in journal}
        for number, (key, outcome) in enumerate(self._results(waiting, agents), 1):
            journal.add(key, outcome)
            progress(number / len(waiting))
        return [Outcome(*journal[key]) for key in keys]

    def _results(self, waiting: dict[str, Bout], agents: set[str]) -> Iterable[tuple[str, Outcome]]:
        if not waiting:
            return []
        if self._scheduler is None:
            return on_cores(_perform, list(waiting.items()), self.workers)
        sent = {agent: portable("agent", agent) for agent in agents}
        tasks = [(key, bout._replace(agent=sent[bout.agent])) for key, bout in waiting.items()]
        return on_cluster(_perform, tasks, self._scheduler)


def _perform(task: tuple[str, Bout]) -> tuple[str, Outcome]:
    key, bout = task
    return key, outcomes_of(bout.stage, unpacked(bout.agent), [bout.seed])[0]
