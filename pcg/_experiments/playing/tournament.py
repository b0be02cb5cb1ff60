"""`pcg.tournament`: plays several agents on the same video games, levels and seeds."""

import logging
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._experiments.playing.episodes import EpisodeTask, Schedule, cut_caveats, prepare_agent
from pcg._experiments.playing.standings import (
    FILES,
    Row,
    Tournament,
    too_few_episodes,
    tournament_files,
)
from pcg._experiments.reports.report import REPORT
from pcg._experiments.storage.folder import JOURNAL, explaining_interrupts, open_folder
from pcg._experiments.storage.versions import old_caveats
from pcg._games.vgdl.files import built_in_games, find_game, level_paths
from pcg._games.vgdl.level_text import LevelText, level_text_of
from pcg._workers.workers import Workers

MAX_EPISODES = 10_000_000

_BUILT_IN = " (built-in)"  # follows the name of a built-in game if another has taken that

_warn = logging.getLogger("pcg").warning


@protects_inputs
def tournament(
    games: Any = None,
    agents: Iterable[str] = ("random", "mcts", "best"),
    *,
    levels: Iterable[int] | None = None,
    episodes: int = 5,
    seed: int | None = None,
    jobs: int | None = None,
    output: FilePath | None = None,
    scheduler: str | None = None,
    resume: bool = False,
) -> Tournament:
    """Each agent plays each level of each video game `episodes` times, all on the same seeds.

    `games` are built-in names, VGDL files or folders; `levels` are numbers. Both default to
    all. The folder `output` gets a report, and keeps each episode as it finishes, so the same call
    resumes, or adds agents, games or episodes. Stored episodes of your own agents are used only
    with `resume`. `scheduler` is the address of a Dask cluster.
    """
    registry.forget_files()
    specs = list(dict.fromkeys([agents] if isinstance(agents, str) else agents))
    if not specs or not all(isinstance(spec, str) for spec in specs):
        raise InputError('Name one or more agents, each as text, such as "mcts" or "my.py::Mine".')
    episodes = whole_number("episodes", episodes, 1, 100_000)
    workers, wanted = Workers(jobs, scheduler), None if levels is None else list(levels)
    named = _games_by_name(games)
    texts = {
        (name, level): level_text_of(path, level)
        for name, path in named.items()
        for level in wanted or level_paths(path) or [0]
    }
    whole_number("The number of episodes", len(texts) * len(specs) * episodes, 1, MAX_EPISODES)
    with (
        explaining_interrupts(output),
        open_folder(output, "tournament", seed, (JOURNAL, *FILES)) as folder,
    ):
        for spec in specs:
            prepare_agent(spec, next(iter(texts.values())))
        schedule = Schedule(folder, workers, specs, resume)
        stems = _seed_names(named, texts, specs, schedule, folder.seed)
        entries = [
            (spec, name, level, _seed_of(folder.seed, stems[name], level, number))
            for number, (name, level), spec in product(range(episodes), texts, specs)
        ]
        tasks = [EpisodeTask(texts[name, level], spec, seed) for spec, name, level, seed in entries]
        if schedule.journal:
            _announce(folder.path, len(schedule.journal), len(schedule.stored(tasks)))
        if shortfall := too_few_episodes(len(texts) * episodes, len(specs)):
            _warn("%s", shortfall)
        with progress_bar("Playing") as progress:
            results = schedule.play(tasks, progress)
        finished = Tournament(
            seed=folder.seed,
            rows=[
                Row(*entry, r.won, r.score, r.ticks)
                for entry, r in zip(entries, results, strict=True)
            ],
            report=folder.path and folder.path / REPORT,
            _caveats=old_caveats(schedule.old, "episodes") + cut_caveats(schedule.cut_short),
        )
        if folder.path:
            folder.publish(tournament_files(finished))
    return finished


def _announce(folder: Path | None, held: int, reused: int) -> None:
    rest = f" {held - reused:,} of them are of other games, agents or code, and are not used."
    _warn("%s already holds %d episodes.%s", folder, held, rest * (held > reused))


def _seed_of(seed: int, game: str, level: int, number: int) -> int:
    return Random(f"{seed} {game} {level} {number}").getrandbits(40)


def _seed_names(
    named: dict[str, Path],
    texts: dict[tuple[str, int], LevelText],
    agents: list[str],
    schedule: Schedule,
    seed: int,
) -> dict[str, str]:
    """The name that each game's seeds come from. A journal may have a built-in game's by path."""
    names = {name: name for name in named}
    for ((name, level), text), agent in product(texts.items(), agents):
        task = EpisodeTask(text, agent, _seed_of(seed, str(named[name]), level, 0))
        if name.endswith(_BUILT_IN) and schedule.stored([task]):
            names[name] = str(named[name])
    return names


def _games_by_name(games: Any) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for source in [games] if isinstance(games, str | Path) else games or built_in_games():
        paths = [find_game(source)] if not Path(source).is_dir() else _games_in(Path(source))
        for path in paths:
            is_taken = named.get(path.stem, path).resolve() != path.resolve()
            in_full = path.stem + _BUILT_IN if path in built_in_games().values() else str(path)
            named[in_full if is_taken else path.stem] = path
    return named


def _games_in(folder: Path) -> list[Path]:
    if found := [path for path in sorted(folder.glob("*.txt")) if level_paths(path)]:
        return found
    raise InputError(f"{folder} holds no game. One is NAME.txt, with NAME_lvl0.txt beside it.")
