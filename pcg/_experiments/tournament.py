"""`pcg.tournament`: plays several agents on the same video games, levels and seeds."""

import logging
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from pcg._base.errors import InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._experiments.episodes import EpisodeTask, play_all, prepare_agent
from pcg._experiments.folder import open_folder
from pcg._experiments.journal import Journal
from pcg._experiments.report import REPORT
from pcg._experiments.standings import Row, Tournament, tournament_files
from pcg._games.vgdl.files import built_in_games, find_game, level_paths
from pcg._games.vgdl.level_text import level_text_of
from pcg._workers.workers import Workers

MAX_EPISODES = 10_000_000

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
) -> Tournament:
    """Each agent plays each level of each video game `episodes` times, all on the same seeds.

    `games` are built-in names, VGDL files or folders; `levels` are numbers. Both default to
    all. The folder `output` gets a report, and keeps each episode as it finishes, so the same call
    resumes, or adds agents, games or episodes. `scheduler` is the address of a Dask cluster.
    """
    specs = list(dict.fromkeys([agents] if isinstance(agents, str) else agents))
    if not specs or not all(isinstance(spec, str) for spec in specs):
        raise InputError('Name one or more agents, each as text, such as "mcts" or "my.py::Mine".')
    episodes = whole_number("episodes", episodes, 1, 100_000)
    workers, wanted = Workers(jobs, scheduler), None if levels is None else list(levels)
    texts = {
        (name, level): level_text_of(path, level)
        for name, path in _games_by_name(games).items()
        for level in wanted or level_paths(path) or [0]
    }
    whole_number("The number of episodes", len(texts) * len(specs) * episodes, 1, MAX_EPISODES)
    for spec in specs:
        prepare_agent(spec, next(iter(texts.values())))
    with open_folder(output, "tournament", seed) as folder:
        entries = [
            (spec, name, level, Random(f"{folder.seed} {name} {level} {number}").getrandbits(40))
            for number, (name, level), spec in product(range(episodes), texts, specs)
        ]
        if journal := Journal(folder):
            _warn("%s already holds %d episodes.", folder.path, len(journal))
        tasks = [EpisodeTask(texts[name, level], spec, seed) for spec, name, level, seed in entries]
        with progress_bar("Playing") as progress:
            results = play_all(tasks, journal, workers, progress)
        rows = [Row(*entry, *result) for entry, result in zip(entries, results, strict=True)]
        report = folder.path and folder.path / REPORT
        finished = Tournament(seed=folder.seed, rows=rows, report=report)
        if folder.path:
            folder.write(tournament_files(finished))
    return finished


def _games_by_name(games: Any) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for source in [games] if isinstance(games, str | Path) else games or built_in_games():
        paths = [find_game(source)] if not Path(source).is_dir() else _games_in(Path(source))
        for path in paths:
            is_taken = named.get(path.stem, path).resolve() != path.resolve()
            named[str(path) if is_taken else path.stem] = path
    return named


def _games_in(folder: Path) -> list[Path]:
    if found := [path for path in sorted(folder.glob("*.txt")) if level_paths(path)]:
        return found
    raise InputError(f"{folder} holds no game. One is NAME.txt, with NAME_lvl0.txt beside it.")
