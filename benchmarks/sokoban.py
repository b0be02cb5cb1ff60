"""Sokoban: the solver against a naive one, packs as that one judges them, and searchers.

python benchmarks/sokoban.py MICROBAN.xsb RESULTS_FOLDER [solver] [packs] [searchers]
"""

import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path
from statistics import median

import pcg
from pcg._base.statistics import estimate, score_test
from pcg._games.sokoban.solver import solved
from pcg._games.sokoban.xsb import read_levels

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import naive_sokoban as naive

MICROBAN, RESULTS = map(Path, sys.argv[1:3])
PACK_SEEDS, SEARCH_SEEDS, BUDGET = range(2026, 2029), range(100, 110), 5000


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def timed(function, argument):
    started = time.process_time()
    return function(argument), time.process_time() - started


def solver():
    levels = read_levels(MICROBAN)
    solved(levels[0])  # compiles
    ours = [timed(solved, level) for level in levels]
    theirs = [timed(naive.fewest_pushes, level.rows) for level in levels[:30]]
    equal = sum(a.pushes == len(b) for (a, _), (b, _) in zip(ours, theirs, strict=False))
    for level, (result, _) in zip(levels, ours, strict=True):
        if result.solution:
            naive.played(level.rows, result.solution)
    totals = (f"{sum(seconds for _, seconds in side[:30]):.2f} s" for side in (ours, theirs))
    row("Of the first 30, equal; our time; the naive time", equal, *totals)
    for limit in (1, 10):
        row(f"Solved within {limit} s", sum(bool(r.solvable) and s <= limit for r, s in ours))
    row("Median time", f"{1000 * median(seconds for _, seconds in ours):.0f} ms")
    for number, (result, seconds) in enumerate(ours, 1):
        if seconds > 10 or not result.is_simplest:
            row(number, f"{seconds:.1f} s", result.reason or f"simplest: {result.is_simplest}")
    grades = [result.difficulty for result, _ in ours]
    row(*(f"{grades.count(grade)} {grade}" for grade in ("easy", "medium", "hard", "expert")))


def make_pack(folder, *words):
    """The seconds that the command takes, with its pictures."""
    command = [sys.executable, "-c", "from pcg.cli import main; main()", "levels", "sokoban"]
    started = time.perf_counter()
    subprocess.run([*command, "-o", folder, *map(str, words)], capture_output=True, check=True)
    return time.perf_counter() - started


def packs():
    make_pack(RESULTS / "warm", "--count", 1, "--seed", 0)  # compiles
    row("Seed", "Time", "Least, median, most pushes", "Median runs", "Alike", "Spare floor")
    for seed in PACK_SEEDS:
        seconds = make_pack(folder := RESULTS / f"pack-{seed}", "--count", 30, "--seed", seed)
        levels = read_levels(folder / "levels.xsb")
        solutions = [naive.fewest_pushes(level.rows) for level in levels]
        pushes, results = sorted(map(len, solutions)), list(map(solved, levels))
        assert list(map(len, solutions)) == [result.pushes for result in results]
        pairs = combinations((list(level.rows) for level in levels), 2)
        spare = sum(
            len(naive.parts(level.rows)[0] - naive.played(level.rows, result.solution)[0])
            for level, result in zip(levels, results, strict=True)
        )
        row(
            seed,
            f"{seconds:.0f} s",
            f"{pushes[0]}, {median(pushes):g}, {pushes[-1]}",
            f"{median(map(naive.straight_runs, solutions)):g}",
            sum(first in naive.images(second) for first, second in pairs),
            spare,
        )


def searchers():
    row("Searcher", "Best quality", "Its rating", "Its pushes", "p against mc")
    qualities = {}
    for searcher in ("mc", "ga", "ucg", "ucg-plus:saltations=20", "ucg-plus"):
        options = {"budget": BUDGET, "searcher": searcher, "count": 1}
        runs = (pcg.generate("sokoban:crates=4", seed=seed, **options) for seed in SEARCH_SEEDS)
        best = [run.results[0] for run in runs]
        qualities[searcher] = [result.quality for result in best]
        results = [pcg.solve(result.content) for result in best]
        samples = qualities[searcher], [r.rating for r in results], [r.pushes for r in results]
        cells = (
            f"{mean:.{digits}f} ± {margin:.{digits}f}"
            for (mean, margin), digits in zip(map(estimate, samples), (3, 0, 0), strict=True)
        )
        row(searcher, *cells, f"{score_test(qualities[searcher], qualities['mc']):.1g}")


if __name__ == "__main__":
    for part in (solver, packs, searchers):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
