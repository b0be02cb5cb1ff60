"""Pencil puzzles: speed beside Tatham's Puzzles and pencilmark, and the searchers compared.

    python benchmarks/pencil.py [speed] [books] [searchers]

`speed` needs Debian's sgt-puzzles. docs/results/pencil.md has the results.
"""

import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean

import numpy as np
from scipy import stats

import pcg
from pcg._base import registry
from pcg._puzzles.grades import aim_at
from pcg._puzzles.pencil import Examined
from pcg._puzzles.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.user_searcher import searcher_from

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


def found(kind, grade, seed, searcher=SEARCHER, budget=30_000, effort=Effort()):  # noqa: B008
    aim, rng = aim_at(kind, grade), Random(f"benchmark {seed}")
    return find_puzzle(kind, aim, searcher_from(searcher), budget, rng, effort)


def confirmed(kind, grade, seed):
    best = found(kind, grade, seed)
    one = Examined(kind, best.draft.encoding.clues(best.genes))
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
        print(f"| {name} | {grade} | {1e3 * ours:.0f} | {peer} |", flush=True)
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
    """The memory is of the largest process. This part goes first, while this one is small."""
    print("| Book | Seconds | MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "22.txt").write_text(PATTERN)
        for spec, count in [*((name, 100) for name in TYPES), ("sudoku:pattern=22.txt", 20)]:
            command = [
                Path(sys.executable).with_name("pcg"),
                "booklet",
                "--type",
                spec,
                "--count",
                str(count),
                "--seed",
                "1001",
            ]
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = f"{time.perf_counter() - started:.1f}" if not status else "failed"
            print(f"| {count} of `{spec}` | {seconds} | {usage.ru_maxrss / 1024:.0f} |", flush=True)


def searchers(first_seed=0, types=TYPES, counts=(("anneal", 200), ("mc", 40))):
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


if __name__ == "__main__":
    for part in sys.argv[1:] or ("books", "speed", "searchers"):
        {"speed": speed, "books": books, "searchers": searchers}[part]()
