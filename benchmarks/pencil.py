"""Pencil puzzles: speed beside Tatham's Puzzles and pencilmark, and the searchers compared.

    python benchmarks/pencil.py [speed] [books] [searchers] [close]
    python benchmarks/pencil.py rating FILE

`speed` needs Debian's sgt-puzzles. Each line of FILE is a Sudoku's JSON,
with its difficulty for people as `human`. docs/results/puzzles.md has the results.
"""

import gc
import json
import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import geometric_mean

import numpy as np
import psutil
from scipy import stats

import pcg
from pcg._base import registry
from pcg._puzzles.engine.moves import ONLY_VALUE
from pcg._puzzles.engine.tables import NONE
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.adapters.searcher import searcher_from

PEERS = [
    ("sudoku", "easy", "solo", "3x3db"),
    ("sudoku", "medium", "solo", "3x3di"),
    ("sudoku", "hard", "solo", "3x3da"),
    ("sudoku", "expert", "solo", "3x3de"),
    ("jigsaw", "medium", "solo", "9jdi"),
    ("killer", "medium", "solo", "3x3kdi"),
    ("calcudoku", "medium", "keen", "6dn"),
    ("calcudoku", "hard", "keen", "6dh"),
    ("futoshiki", "medium", "unequal", "6dk"),
    ("skyscrapers", "hard", "towers", "6dh"),
    ("binary", "medium", "unruly", "10x10udn"),
    ("akari", "medium", "lightup", "10x10b20s2d1"),
    ("slitherlink", "medium", "loopy", "10x10t0dn"),
    ("slitherlink", "hard", "loopy", "10x10t0dh"),
    ("nonogram", "easy", "pattern", "15x15"),
]
TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]
GRADES = ("easy", "medium", "hard", "expert")
MOST_FFES = 2000  # for one puzzle, in the comparison of searchers
PATTERN = """
x.......x
..x.x....
.x...xx..
...x...x.
.x.x.x.x.
.x...x...
..xx...x.
....x.x..
x.......x
"""
# The settings from which cross-validation chooses a rating, and those that pcg has.
LINE_EFFORTS, ONLY_VALUE_EFFORTS, AS_EASY = (1, 1.7, 2.5, 4), (1, 2.5, 5, 10, 20), (1, 2, 4)
SCARCITY_POWERS, SHARE_POWERS, LEAST_HARD_SHARES = (0, 0.5, 1), (0, 0.5, 1, 2), (0, 0.5, 1)
SHIPPED = 1.7, 10, 2, 0, 1, 0.5
searcher_of = cache(searcher_from)  # a book, too, makes its searcher once


def found(kind, grade, seed, searcher=SEARCHER, budget=30_000, effort=Effort()):  # noqa: B008
    aim, rng = aim_at(kind, grade), Random(f"benchmark {seed}")
    return find_puzzle(kind, aim, searcher_of(searcher), budget, rng, effort)


def confirmed(kind, grade, seed):
    best = found(kind, grade, seed)
    one = kind._examine(best.draft.encoding.clues(best.genes))
    assert one.solutions == 1 and one.difficulty == grade
    return one


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def speed():
    confirmed(registry.build("puzzle", "sudoku"), "expert", -1)  # loads the compiled code
    ratios = []
    print("| Type | Grade | pcg, ms | Tatham's | Its ms | Ratio |\n|---|---|---|---|---|---|")
    for name, grade, program, parameters in PEERS:
        kind, count = registry.build("puzzle", name), 200 if name == "sudoku" else 40
        confirmed(kind, grade, -1)
        path = shutil.which(f"sgt-{program}", path=f"{os.environ['PATH']}:/usr/games")
        before, started = children_seconds(), time.process_time()
        puzzles = [confirmed(kind, grade, seed) for seed in range(count)]
        ours = (time.process_time() - started) / count
        subprocess.run(
            [path, "--generate", str(count), parameters], capture_output=True, check=True
        )
        theirs = (children_seconds() - before) / count
        ratios.append(ours / theirs)
        peer = f"`{program} {parameters}` | {1e3 * theirs:.1f} | {ratios[-1]:.2f}"
        print(f"| {name} | {grade} | {1e3 * ours:.1f} | {peer} |", flush=True)
        if grade == "medium" and name == "sudoku":
            sample = [one.clues for one in puzzles[:20]]
    print(f"Geometric mean: {geometric_mean(ratios):.2f}")
    rating_speed(sample)


def rating_speed(sample):
    import pencilmark

    started = time.process_time()
    pcg.solve([{"type": "sudoku", "clues": clues} for clues in sample * 10])
    ours, started = (time.process_time() - started) / len(sample) / 10, time.process_time()
    for clues in sample:
        text = "".join(str(v or ".") for row in clues["givens"] for v in row)
        pencilmark.rate(pencilmark.from_string(text))
    theirs = (time.process_time() - started) / len(sample)
    print(
        f"Rating: pcg {1e3 * ours:.2f} ms, pencilmark {1e3 * theirs:.0f} ms, {theirs / ours:.0f}x"
    )


def books():
    """Each book in a process of its own. The last has nothing compiled."""
    print("| Book | Seconds | MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "22.txt").write_text(PATTERN)
        for spec, count in [*((name, 100) for name in TYPES), ("sudoku:pattern=22.txt", 20)]:
            booklet_cost(folder, spec, 8)  # compiles what each grade needs
            print(f"| {count} of `{spec}` | {booklet_cost(folder, spec, count)} |", flush=True)
        cost = booklet_cost(folder, "akari", 100, NUMBA_CACHE_DIR=str(Path(folder, "empty")))
        print(f"| 100 of `akari`, with nothing compiled | {cost} |", flush=True)


def booklet_cost(folder, spec, count, **variables):
    """The seconds, and the most memory that all its processes are seen to hold together."""
    flags = "--type", spec, "--count", str(count), "--seed", "1001"
    command = [Path(sys.executable).with_name("pcg"), "booklet", *flags]
    started, most = time.perf_counter(), 0
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, env=os.environ | variables
    ) as process:
        while process.poll() is None:
            most = max(most, resident_bytes(process.pid))
            time.sleep(0.05)
    assert not process.returncode
    return f"{time.perf_counter() - started:.1f} | {most / 1e6:.0f}"


def resident_bytes(pid):
    with suppress(psutil.NoSuchProcess):
        first = psutil.Process(pid)
        return sum(one.memory_info().rss for one in (first, *first.children(recursive=True)))
    return 0


def searchers(first_seed=0, types=TYPES, counts=(("anneal", 128), ("mc", 24))):
    """Each searcher gets the same drafts. A difference is ours less the rival's."""
    for rival, count in counts:
        print(
            f"| Type | FFEs | `{rival}` | Difference | Quality | `{rival}` | Difference | Missed |"
        )
        print("|---" * 8 + "|")
        for name in types:
            kind, seeds = registry.build("puzzle", name), range(first_seed, first_seed + count)
            ffes, qualities = zip(*(paired(kind, rival, seed) for seed in seeds), strict=True)
            misses = (sum(not pair[side] for pair in qualities) for side in (0, 1))
            columns = compared(ffes, 0), compared([q for q in qualities if all(q)], 3)
            print(f"| {name} | {' | '.join(columns)} | {', '.join(map(str, misses))} |", flush=True)


def close():
    """The types on which the first sample cannot tell the searchers apart, on a larger, new one."""
    searchers(10_000, ["skyscrapers", "kakuro"], [("anneal", 768)])


def paired(kind, rival, seed):
    """The FFEs that a book spends on one puzzle with each searcher, and the quality, or 0 for none.

    For the quality, the one that stopped first may go on polishing until it has spent as many.
    """
    search, names = partial(found, kind, GRADES[seed % 4], f"paired {seed}"), (SEARCHER, rival)
    runs = [search(name, MOST_FFES) for name in names]
    ffes = [run.evaluations for run in runs]
    if all(run.typicality == 1 for run in runs):
        sooner = ffes.index(min(ffes))
        runs[sooner] = search(names[sooner], max(ffes), Effort(polish=math.inf))
    return ffes, [run.quality * (run.typicality == 1) for run in runs]


def compared(pairs, digits):
    """Both means, and their difference with its 95% interval."""
    ours, theirs = np.array(pairs).T
    margin = stats.t.ppf(0.975, len(pairs) - 1) * stats.sem(ours - theirs)
    difference = f"{np.mean(ours - theirs):+.{digits}f} ± {margin:.{digits}f}"
    return f"{ours.mean():.{digits}f} | {theirs.mean():.{digits}f} | {difference}"


def rating(file, folds=5, repeats=40):
    """Choose the rating's settings on all folds but one, and test them on that one."""
    timed = [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]
    kind, human = registry.build("puzzle", "sudoku"), np.array([one["human"] for one in timed])
    ratings = {}
    for efforts in product(LINE_EFFORTS, ONLY_VALUE_EFFORTS, AS_EASY):
        solves = [rounds_of(kind.model(one["clues"])._engine(), *efforts) for one in timed]
        for form in product(SCARCITY_POWERS, SHARE_POWERS, LEAST_HARD_SHARES):
            ratings[*efforts, *form] = [cost_of(rounds, *form) for rounds in solves]
    assert np.allclose(ratings[SHIPPED], [one.rating for one in pcg.solve(timed)], atol=1e-3)
    table, rng, held_out = np.array([*ratings.values()]), np.random.default_rng(0), []

    def spearman(rows, places):
        ranks = stats.rankdata(rows[:, places], axis=1)
        return stats.pearsonr(ranks, stats.rankdata(human[places])[None], axis=1).statistic

    for _ in range(repeats):
        for fold in np.array_split(order := rng.permutation(len(timed)), folds):
            best = spearman(table, np.setdiff1d(order, fold)).argmax()
            held_out.append(spearman(np.array([table[best], ratings[SHIPPED]]), fold))
    chosen, shipped = np.mean(held_out, axis=0)
    whole = spearman(table, np.arange(len(timed)))
    print(f"{len(table):,} settings on all {len(timed)} puzzles: ", end="")
    print(f"median {np.median(whole):.3f}, best {whole.max():.3f}, ", end="")
    print(f"shipped {whole[list(ratings).index(SHIPPED)]:.3f}")
    print(f"Held-out folds: {chosen:.3f}, with a deviation of {np.std(held_out, axis=0)[0]:.3f}")
    print(f"The shipped setting on the same folds: {shipped:.3f}")


def rounds_of(engine, line, only_value, as_easy):
    """Solve a Sudoku with these efforts, in place of those that are compiled into the engine.

    A row has a round's effort, its number of cells, the share still open, and whether it is hard.
    """
    in_rule, status = np.where(engine.rules["effort"] == 100, 1, line), engine.status[0]
    engine.rules["effort"], status["open"], rounds = 100, NONE, []  # so that all are on offer
    while _play_rounds(engine, math.inf, math.inf, np.zeros(1), 1):
        if not status["moves"]:
            offer_harder(engine, may_suppose=True)
        moves, eases = engine.moves[: status["moves"]], {}
        efforts, is_hard = moves["effort"].copy(), moves[0]["technique"] > ONLY_VALUE
        if not is_hard:
            efforts = np.where(moves["technique"] == ONLY_VALUE, only_value, in_rule[moves["rule"]])
        is_made = efforts <= as_easy * efforts.min()
        for (*_, first, end, _), effort in zip(
            moves[is_made].tolist(), efforts[is_made], strict=True
        ):
            for cell in engine.removals[first:end, 0].tolist():
                eases[cell] = max(eases.get(cell, 0), 1 / effort)
        moves["effort"] = np.where(is_made, 1, 1000)
        share = status["open"] / len(engine.domains)
        rounds.append((len(eases) / sum(eases.values()), len(eases), share, is_hard))
    return np.array(rounds)


def cost_of(rounds, scarcity_power, share_power, least_hard_share):
    effort, cells, share, is_hard = rounds.T
    share = np.maximum(share, least_hard_share * is_hard)
    return np.sum(effort / cells**scarcity_power * share**share_power)


if __name__ == "__main__":
    gc.set_threshold(200_000)  # as the command does
    if sys.argv[1:2] == ["rating"]:
        rating(*sys.argv[2:3])
    else:
        for part in sys.argv[1:] or ("books", "speed", "searchers"):
            {"speed": speed, "books": books, "searchers": searchers, "close": close}[part]()
