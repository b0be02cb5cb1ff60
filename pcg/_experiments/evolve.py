"""`pcg.evolve`: the paper's GP on selection formulas, its finalists, and a test against UCB1."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import one_of, whole_number
from pcg._base.files import FilePath
from pcg._base.progress import progress_bar
from pcg._base.statistics import score_test, wins_test
from pcg._experiments import plots
from pcg._experiments.episodes import EpisodeResult, EpisodeTask, play_all, play_episodes, prepare
from pcg._experiments.folder import FORMAT, open_folder
from pcg._experiments.formula_fitness import agent_for, episode_seeds, raw_fitness, squashed
from pcg._experiments.journal import Journal
from pcg._experiments.report import summary_file
from pcg._experiments.standings import figures_of
from pcg._games.vgdl.cost import MOVE_SECONDS, tick_seconds
from pcg._games.vgdl.files import find_game
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._kernels.bits import Words
from pcg._search.evaluators import Evaluator, Scores
from pcg._search.loop import Stopped, run
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

PRESETS = ("quick", "paper")

_FINALISTS = 5
_QUICK_SECONDS = 600  # of one core
_PROBES = 6
_ROLLOUT_TICKS = 10  # plain MCTS's depth

_say = logging.getLogger("pcg").warning


class Sizes(NamedTuple):
    population: int
    generations: int
    episodes: int  # for each candidate
    test_episodes: int  # for the winner, and for UCB1. Each finalist plays a quarter as many

    @property
    def elite(self) -> int:
        return math.ceil(self.population / 10)

    @property
    def evaluations(self) -> int:
        return self.population + (self.generations - 1) * (self.population - self.elite)

    @property
    def final_episodes(self) -> int:
        return max(self.episodes, self.test_episodes // 4)

    @property
    def all_episodes(self) -> int:
        rest = _FINALISTS * self.final_episodes + 2 * self.test_episodes
        return self.evaluations * self.episodes + rest


@dataclass(frozen=True, kw_only=True)
class Evolution:
    """docs/formats.md describes the fields. `agent` is a spec that `pcg.play` takes."""

    game: str
    level: str
    seed: int
    sizes: dict[str, int]
    formula: str
    agent: str
    generations: list[dict[str, float]]
    finalists: dict[str, float]
    evolved: dict[str, Any]
    ucb1: dict[str, Any]
    p_wins: float
    p_scores: float

    def summary(self) -> dict[str, Any]:
        """What `pcg evolve --json` prints."""
        return {"format": FORMAT, **asdict(self)}


def evolve(
    game: Any,
    *,
    level: Any = 0,
    preset: str = "quick",
    population: int | None = None,
    generations: int | None = None,
    episodes: int | None = None,
    test_episodes: int | None = None,
    iterations: int = 50,
    variables: str = "all",
    seed: int | None = None,
    jobs: int | None = None,
    output: FilePath | None = None,
    scheduler: str | None = None,
) -> Evolution:
    """Evolve a selection formula for a video game, and test it against UCB1 on fresh seeds.

    `preset` gives the sizes that are not set: "quick" fits them to the game, and "paper" has the
    published ones. The folder `output` gets a plot, and keeps each episode as it finishes, so the
    same call resumes. `scheduler` is the address of a Dask cluster.
    """
    preset = one_of("preset", preset, PRESETS)
    given = Sizes(population, generations, episodes, test_episodes)._asdict()  # type: ignore[arg-type]
    for name, most in zip(given, (4096, 10_000, 100_000, 1_000_000), strict=True):
        if given[name] is not None:
            whole_number(
                name, given[name], 2 if name in ("population", "test_episodes") else 1, most
            )
    domain = registry.resolve("domain", "formulas")[0](iterations=iterations, variables=variables)
    workers, stage = Workers(jobs, scheduler), level_text_of(find_game(game), level)
    with open_folder(output, "evolve", seed) as folder:
        trial = _Trial(Journal(folder), workers, stage, iterations)
        sizes = trial.quick_sizes() if preset == "quick" else Sizes(100, 30, 100, 2000)
        sizes = sizes._replace(**{name: n for name, n in given.items() if n is not None})
        _say(trial.forecast(sizes))
        with progress_bar("Evolving") as progress:
            trial.report = lambda played: progress(played / sizes.all_episodes)
            result = _evolution(trial, domain, sizes, game=str(game), level=str(level))
        if folder.path:
            plot = plots.generations(result.generations)
            folder.write({**summary_file(result.summary()), "progress.png": plot})
    return result


def _evolution(trial: "_Trial", domain: Any, sizes: Sizes, *, game: str, level: str) -> Evolution:
    """Breed formulas, choose among the best on new episodes, and test the winner on a third set."""
    known, history = _breed(trial, domain, sizes)
    shortlist = sorted(known, key=lambda formula: (-known[formula], len(formula)))[:_FINALISTS]
    replayed = trial.play(shortlist, "final", sizes.final_episodes)
    finalists = dict(zip(shortlist, map(raw_fitness, replayed), strict=True))
    winner = max(finalists, key=finalists.__getitem__)
    ours, theirs = trial.play([winner, None], "test", sizes.test_episodes)
    return Evolution(
        game=game,
        level=level,
        seed=trial.seed,
        sizes=sizes._asdict(),
        formula=winner,
        agent=agent_for(winner, domain.iterations),
        generations=history,
        finalists=finalists,
        evolved=figures_of(ours),
        ucb1=figures_of(theirs),
        p_wins=wins_test(*([outcome.is_won for outcome in side] for side in (ours, theirs))),
        p_scores=score_test(*([outcome.score for outcome in side] for side in (ours, theirs))),
    )


class _Trial:
    """Plays formulas on one level. None stands for the built-in UCB1."""

    def __init__(
        self, journal: Journal, workers: Workers, stage: LevelText, iterations: int
    ) -> None:
        self._journal, self._workers, self._stage = journal, workers, stage
        self._iterations, self.seed = iterations, journal.seed
        self.report: Callable[[float], None] = lambda played: None
        self._played = 0
        for formula in ("mean", None):
            prepare(self._agent(formula), stage)

    def play(
        self, formulas: Sequence[str | None], purpose: str, count: int
    ) -> list[list[EpisodeResult]]:
        seeds, before = episode_seeds(self.seed, purpose, count), self._played
        tasks = [EpisodeTask(self._stage, self._agent(f), seed) for f in formulas for seed in seeds]
        outcomes = play_all(
            tasks,
            self._journal,
            self._workers,
            lambda share: self.report(before + share * len(tasks)),
        )
        self._played += len(tasks)
        return [outcomes[start : start + count] for start in range(0, len(tasks), count)]

    def quick_sizes(self) -> Sizes:
        """From a model of an episode's cost, not from a clock, so that a seed repeats a result."""
        game = game_of(self._stage)
        ticks = _ROLLOUT_TICKS * self._iterations
        move_seconds = MOVE_SECONDS + ticks * tick_seconds(game, game._step(game._begin(0), "N"))
        [probes] = self.play([None], "probe", _PROBES)
        affordable = _QUICK_SECONDS / (move_seconds * (100 + fmean(p.ticks for p in probes)))
        episodes = max(2, min(30, round((0.7 * affordable) ** (1 / 3))))
        generations = max(2, min(30, round(math.sqrt(0.7 * affordable / episodes / 4))))
        return Sizes(
            4 * generations, generations, episodes, max(20, min(2000, int(0.09 * affordable)))
        )

    def forecast(self, sizes: Sizes) -> str:
        started = time.perf_counter()
        play_episodes(self._stage, self._agent("ucb1"), episode_seeds(self.seed, "probe", 3))
        minutes = (
            (time.perf_counter() - started) / 3 * sizes.all_episodes / self._workers.count / 60
        )
        length = f"{minutes / 60:,.1f} hours" if minutes > 120 else f"{math.ceil(minutes)} min"
        return (
            f"{sizes.generations} generations of {sizes.population}, at {sizes.episodes} episodes "
            f"each: up to {sizes.all_episodes:,} in all, or about {length} on "
            f"{self._workers.count} of these cores."
        )

    def _agent(self, formula: str | None) -> str:
        return (
            agent_for(formula, self._iterations)
            if formula
            else f"mcts:iterations={self._iterations}"
        )


def _breed(
    trial: _Trial, domain: Any, sizes: Sizes
) -> tuple[dict[str, float], list[dict[str, float]]]:
    """Returns each formula's raw fitness, and each generation's best and mean."""
    known, history, elite = dict[str, float](), list[dict[str, float]](), list[float]()

    def score(genomes: list[Words]) -> list[Scores]:
        formulas = [domain.text(domain.space._unpack(genome)) for genome in genomes]
        raws = list(map(raw_fitness, trial.play(formulas, "search", sizes.episodes)))
        known.update(zip(formulas, raws, strict=True))
        members = sorted([*elite, *raws], reverse=True)
        elite[:] = members[: sizes.elite]
        history.append({"best": members[0], "mean": fmean(members)})
        return [(1.0, squashed(raw), None) for raw in raws]

    searcher = searcher_from(f"gp:scheme=generations,population={sizes.population}")
    evaluator = Evaluator(score, batch=sizes.population)
    try:
        run(domain, searcher, budget=sizes.evaluations, seed=trial.seed, evaluator=evaluator)
    except Stopped as stop:
        raise stop.__cause__ or KeyboardInterrupt from None
    return known, history
