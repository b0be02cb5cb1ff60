"""`pcg.evolve`: evolves a selection formula by the paper's GP, and tests it against UCB1."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import one_of, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.interrupts import deferred_interrupt
from pcg._base.progress import progress_bar
from pcg._base.statistics import ALPHA, least_score_p, score_test, size_to_decide, wins_test
from pcg._experiments.playing.episodes import (
    EpisodeResult,
    EpisodeTask,
    Schedule,
    cut_caveats,
    play_episodes,
    prepare_agent,
)
from pcg._experiments.playing.formula_fitness import agent_for, episode_seeds, raw_fitness, squashed
from pcg._experiments.playing.standings import episode_statistics
from pcg._experiments.reports import plots
from pcg._experiments.reports.report import summary_file
from pcg._experiments.reports.verdicts import shortfall
from pcg._experiments.storage.folder import (
    FORMAT,
    JOURNAL,
    SUMMARY,
    Folder,
    explaining_interrupts,
    open_folder,
)
from pcg._experiments.storage.versions import old_caveats
from pcg._games.vgdl.cost import MOVE_SECONDS, tick_seconds
from pcg._games.vgdl.files import find_game
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._kernels.bits import Words
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.evaluators import Evaluator, Scores
from pcg._search.running.loop import Stopped, run
from pcg._workers.workers import Workers

PRESETS = ("quick", "paper")

_PLOT = "progress.png"
_OUTPUTS = (JOURNAL, SUMMARY, _PLOT)
_FINALISTS = 5
_QUICK_SECONDS = 600  # the time that the quick preset aims to take, on one core
_PROBE_EPISODES = 6
_ROLLOUT_TICKS = 10  # plain MCTS's depth

_warn = logging.getLogger("pcg").warning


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
    """The result of `evolve`, as docs/formats.md describes. `agent` is a spec for `pcg.play`."""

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
    _caveats: Sequence[str] = field(default=(), repr=False)

    def summary(self) -> dict[str, Any]:
        """What `pcg evolve --json` prints."""
        fields = {name: value for name, value in asdict(self).items() if name != "_caveats"}
        words = {"conclusion": self._conclusion(), "caveats": list(self._caveats)}
        return {"format": FORMAT, **fields, **words}

    def _conclusion(self) -> str:
        if _too_few(self.evolved["episodes"]):
            return "There are too few test episodes to decide between the formula and UCB1."
        findings = [
            f"{verb} significantly {'more' if self.evolved[name] > self.ucb1[name] else 'less'}"
            for verb, name, p in (
                ("wins", "win_rate", self.p_wins),
                ("scores", "score_mean", self.p_scores),
            )
            if p < ALPHA
        ]
        if findings:
            return f"The evolved formula {' and '.join(findings)} than UCB1."
        return "The evolved formula and UCB1 are too close to call, in wins and in scores."


def _too_few(test_episodes: int) -> str | None:
    needed = size_to_decide(least_score_p, 2)
    return shortfall(test_episodes, needed, "test episode", "a formula and UCB1")


@protects_inputs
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
    resume: bool = False,
) -> Evolution:
    """Evolve a selection formula for a video game, and test it against UCB1 on fresh seeds.

    `preset` gives the sizes that are not set: "quick" fits them to the game, and "paper" has the
    published ones. The folder `output` gets a plot, and keeps each episode as it finishes, so the
    same call resumes. `resume` is as for `compare`, and `scheduler` is the address of a Dask
    cluster.
    """
    preset = one_of("preset", preset, PRESETS)
    given = Sizes(population, generations, episodes, test_episodes)._asdict()  # type: ignore[arg-type]
    for name, most in zip(given, (4096, 10_000, 100_000, 1_000_000), strict=True):
        if given[name] is not None:
            least = 2 if name in ("population", "test_episodes") else 1
            whole_number(name, given[name], least, most)
    domain = registry.resolve("domain", "formulas")[0](iterations=iterations, variables=variables)
    workers, level_text = Workers(jobs, scheduler), level_text_of(find_game(game), level)
    with explaining_interrupts(output), open_folder(output, "evolve", seed, _OUTPUTS) as folder:
        player = _FormulaTester(folder, workers, level_text, iterations, resume)
        sizes = player.quick_sizes() if preset == "quick" else Sizes(100, 30, 100, 2000)
        sizes = sizes._replace(**{name: n for name, n in given.items() if n is not None})
        if too_few := _too_few(sizes.test_episodes):
            _warn("%s", too_few)
        _warn(player.forecast(sizes))
        with progress_bar("Evolving") as progress:
            player.on_progress = lambda played: progress(played / sizes.all_episodes)
            result = _evolution(player, domain, sizes, game=str(game), level=str(level))
        if folder.path:
            plot = plots.generations(result.generations)
            folder.publish({**summary_file(result.summary()), _PLOT: plot}, (str(game), str(level)))
    return result


def _evolution(
    player: "_FormulaTester", domain: Any, sizes: Sizes, *, game: str, level: str
) -> Evolution:
    """Breed formulas, choose among the best on new episodes, and test the winner on a third set."""
    fitnesses, history = _breed(player, domain, sizes)
    shortlist = sorted(fitnesses, key=lambda f: (-fitnesses[f], len(f)))[:_FINALISTS]
    replayed = player.play(shortlist, "final", sizes.final_episodes)
    finalists = dict(zip(shortlist, map(raw_fitness, replayed), strict=True))
    winner = max(finalists, key=finalists.__getitem__)
    ours, theirs = player.play([winner, None], "test", sizes.test_episodes)
    notes = old_caveats(("mcts" for _ in player.schedule.old), "episodes")
    notes += cut_caveats("mcts" for _ in player.schedule.cut_short)
    return Evolution(
        game=game,
        level=level,
        seed=player.seed,
        sizes=sizes._asdict(),
        formula=winner,
        agent=agent_for(winner, domain.iterations),
        generations=history,
        finalists=finalists,
        evolved=episode_statistics(ours),
        ucb1=episode_statistics(theirs),
        p_wins=wins_test(*([result.won for result in side] for side in (ours, theirs))),
        p_scores=score_test(*([result.score for result in side] for side in (ours, theirs))),
        _caveats=[*filter(None, [_too_few(sizes.test_episodes)]), *notes],
    )


class _FormulaTester:
    """Plays one level with MCTS agents that select by formulas. None is the built-in UCB1."""

    def __init__(
        self,
        folder: Folder,
        workers: Workers,
        level_text: LevelText,
        iterations: int,
        resume: bool,
    ) -> None:
        self.schedule = Schedule(folder, workers, [], resume)
        self._workers, self._level_text = workers, level_text
        self._iterations, self.seed = iterations, folder.seed
        self.on_progress: Callable[[float], None] = lambda played: None
        self._played = 0
        for formula in ("mean", None):
            prepare_agent(self._agent(formula), level_text)

    def play(
        self, formulas: Sequence[str | None], purpose: str, count: int
    ) -> list[list[EpisodeResult]]:
        """Each formula's results over `count` episodes, on seeds that are fixed by `purpose`."""
        seeds, before = episode_seeds(self.seed, purpose, count), self._played
        agents = map(self._agent, formulas)
        tasks = [EpisodeTask(self._level_text, agent, seed) for agent in agents for seed in seeds]

        def progress(share: float) -> None:
            self.on_progress(before + share * len(tasks))

        results = self.schedule.play(tasks, progress)
        self._played += len(tasks)
        return [results[start : start + count] for start in range(0, len(tasks), count)]

    def quick_sizes(self) -> Sizes:
        """Sizes for the quick preset. Cost is modelled, not timed, so that a seed repeats."""
        game = game_of(self._level_text)
        ticks = _ROLLOUT_TICKS * self._iterations
        move_seconds = MOVE_SECONDS + ticks * tick_seconds(game, game._step(game._begin(0), "N"))
        [probes] = self.play([None], "probe", _PROBE_EPISODES)
        affordable = _QUICK_SECONDS / (move_seconds * (100 + fmean(p.ticks for p in probes)))
        episodes = max(2, min(30, round((0.7 * affordable) ** (1 / 3))))
        generations = max(2, min(30, round(math.sqrt(0.7 * affordable / episodes / 4))))
        test_episodes = max(20, min(2000, int(0.09 * affordable)))
        return Sizes(4 * generations, generations, episodes, test_episodes)

    def forecast(self, sizes: Sizes) -> str:
        started = time.perf_counter()
        play_episodes(self._level_text, self._agent("ucb1"), episode_seeds(self.seed, "probe", 3))
        episode_seconds = (time.perf_counter() - started) / 3
        minutes = episode_seconds * sizes.all_episodes / self._workers.count / 60
        length = f"{minutes / 60:,.1f} hours" if minutes > 120 else f"{math.ceil(minutes)} min"
        return (
            f"{sizes.generations} generations of {sizes.population}, at {sizes.episodes} episodes "
            f"each: up to {sizes.all_episodes:,} in all, or about {length} on "
            f"{self._workers.count} of these cores."
        )

    def _agent(self, formula: str | None) -> str:
        iterations = self._iterations
        return agent_for(formula, iterations) if formula else f"mcts:iterations={iterations}"


def _breed(
    player: _FormulaTester, domain: Any, sizes: Sizes
) -> tuple[dict[str, float], list[dict[str, float]]]:
    """Run the GP, and return each formula's raw fitness and each generation's best and mean."""
    fitnesses, history, elite = dict[str, float](), list[dict[str, float]](), list[float]()

    def score(genomes: list[Words]) -> list[Scores]:
        formulas = [domain.text(domain.space._unpack(genome)) for genome in genomes]
        raws = list(map(raw_fitness, _play_interruptibly(player, formulas, sizes.episodes)))
        fitnesses.update(zip(formulas, raws, strict=True))
        members = sorted([*elite, *raws], reverse=True)
        elite[:] = members[: sizes.elite]
        history.append({"best": members[0], "mean": fmean(members)})
        return [(1.0, squashed(raw), None) for raw in raws]

    searcher = searcher_from(f"gp:scheme=generations,population={sizes.population}")
    evaluator = Evaluator(score, batch=sizes.population)
    try:
        run(domain, searcher, budget=sizes.evaluations, seed=player.seed, evaluator=evaluator)
    except Stopped as stop:
        raise stop.__cause__ or KeyboardInterrupt from None
    return fitnesses, history


def _play_interruptibly(
    player: _FormulaTester, formulas: list[str], episodes: int
) -> list[list[EpisodeResult]]:
    """Play a generation. The run loop would defer Ctrl-C to its end, which may be hours away."""
    with deferred_interrupt() as interrupted:
        interrupted.set()  # as if pressed once, so that the next press ends the block
        return player.play(formulas, "search", episodes)
    raise KeyboardInterrupt
