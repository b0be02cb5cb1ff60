"""Pencil puzzles: speed beside Tatham's Puzzles and pencilmark, and the searchers compared.

    python benchmarks/pencil.py [speed] [books] [passes] [rare] [searchers]
    python benchmarks/pencil.py rating FILE

`speed` needs Debian's sgt-puzzles. Each line of FILE is a Sudoku's JSON,
with its difficulty for people as `human`. docs/results/pencil.md has the results.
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
from pcg._puzzles.engine.deduction import advance, deduce
from pcg._puzzles.engine.deduction import count as count_solutions
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.engine.moves import ONLY_VALUE
from pcg._puzzles.engine.tables import NONE
from pcg._puzzles.making.aims import Aim
from pcg._puzzles.making.drafts import draft_of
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
    ("hashi", "medium", "bridges", "11x11i30e10m2d1"),
    ("masyu", "medium", "pearl", "10x10dt"),
    ("hitori", "medium", "singles", "8x8dk"),
    ("tents", "medium", "tents", "10x10dt"),
    ("shikaku", "medium", "rect", "10x10"),
    ("fillomino", "medium", "filling", "9x9"),
]
TYPES = [name for name in registry.names("puzzle") if name != "pentominoes"]
GRADES = ("easy", "medium", "hard", "expert")
HIDING_TYPES = "sudoku", "jigsaw", "futoshiki", "skyscrapers", "binary", "akari", "slitherlink"
SINGLES = Aim(0.0, math.inf, most_effort=0.0)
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
    ratios = []
    print("| Type | Grade | pcg, ms | Tatham's | Its ms | Ratio |\n|---|---|---|---|---|---|")
    for name, grade, program, parameters in PEERS:
        kind, count = registry.build("puzzle", name), 200 if name == "sudoku" else 40
        for seed in range(-8, 0):  # since each kernel is loaded when it is first needed
            confirmed(kind, grade, seed)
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
    flags = "--type", spec, "--count", str(count), "--seed", "1001", "-o", f"{time.time_ns()}.pdf"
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


def searchers(counts=(("anneal", 128), ("mc", 24))):
    """Each searcher gets the same drafts. A difference is ours less the rival's."""
    for rival, count in counts:
        print(
            f"| Type | FFEs | `{rival}` | Difference | Quality | `{rival}` | Difference | Missed |"
        )
        print("|---" * 8 + "|")
        for name in TYPES:
            kind, seeds = registry.build("puzzle", name), range(count)
            ffes, qualities = zip(*(paired(kind, rival, seed) for seed in seeds), strict=True)
            misses = (sum(not pair[side] for pair in qualities) for side in (0, 1))
            columns = compared(ffes, 0), compared([q for q in qualities if all(q)], 3)
            print(f"| {name} | {' | '.join(columns)} | {', '.join(map(str, misses))} |", flush=True)


def one_pass(kind, aim, rng):
    """The scores of a new solution after one pass of removing clues, and its solves."""
    draft = draft_of(kind, rng)
    return draft.scores(draft.start(aim, rng, 10**6)[0], aim), draft.solves


def passes(count=100):
    """The search beside one pass of removal, which is repeated for as long on each puzzle."""
    print(
        "| Type | Grade | ms | Quality | Passes | Difference | Passes missed |\n" + "|---" * 7 + "|"
    )
    for name, grade in product(HIDING_TYPES, ("medium", "expert")):
        kind, pairs, seconds = registry.build("puzzle", name), [], 0.0
        aim = aim_at(kind, grade)
        for seed in range(-5, 0):  # loads the compiled code
            found(kind, grade, seed)
        started = time.process_time()
        ours = [found(kind, grade, seed).quality for seed in range(count)]
        seconds = (time.process_time() - started) / count
        rng, end = Random(f"passes {name}"), time.process_time()
        for quality in ours:
            best, end = 0.0, end + seconds  # so that a pass that runs over is paid for
            while time.process_time() < end:
                (typicality, own), _ = one_pass(kind, aim, rng)
                best = max(best, own * (typicality == 1))
            pairs.append((quality, best))
        kept = [pair for pair in pairs if pair[1]]
        columns = f"{1e3 * seconds:.0f} | {compared(kept, 3)} | {count - len(kept)}"
        print(f"| {name} | {grade} | {columns} |", flush=True)


def rare(count=40):
    """The solves for each Sudoku that needs a technique, by the search and by two plainer ways."""
    print("| Needs | Way | Found | Solves each | Seconds each |\n" + "|---" * 5 + "|")
    for technique in ("x-wing", "swordfish"):
        kind = registry.build("puzzle", f"sudoku:needs={technique}")
        aim = aim_at(kind, "any")
        found(kind, "any", -1)
        ways = {
            "search": partial(searched, kind),
            "generate and test": partial(generated, kind, aim),
            "the same, within the technique": partial(passed_within, kind, aim),
        }
        for way, attempt in ways.items():
            started, hits, solves = time.process_time(), 0, 0
            rng = Random(f"{technique} {way}")
            while hits < count:
                is_hit, own = attempt(rng)
                hits, solves = hits + is_hit, solves + own
            seconds = (time.process_time() - started) / count
            print(
                f"| {technique} | {way} | {count} | {solves // count:,} | {seconds:.2f} |",
                flush=True,
            )


def searched(kind, rng):
    best = found(kind, "any", rng.random(), budget=10**6)
    return best.typicality == 1, best.solves


def passed_within(kind, aim, rng):
    (typicality, _), solves = one_pass(kind, aim, rng)
    return typicality == 1, solves


def generated(kind, aim, rng):
    """Remove each pair of givens that one solution can do without, and then grade the puzzle."""
    draft = draft_of(kind, rng)
    genes = [1] * len(draft.encoding.sizes)
    for gene in rng.sample(range(len(genes)), len(genes)):
        genes[gene] = 0
        spare = deduce(engine := draft.switched(genes, SINGLES))
        genes[gene] = int(spare > 0 and count_solutions(engine, 2, 10**6) != 1)
    return draft.scores(genes, aim)[0] == 1, len(genes) + 1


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
    ratings, ladder = {}, ladder_for(kind._ladder())
    for efforts in product(LINE_EFFORTS, ONLY_VALUE_EFFORTS, AS_EASY):
        solves = [rounds_of(kind.model(one["clues"])._engine(ladder), *efforts) for one in timed]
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
    in_rule, rounds = np.where(engine.rules["effort"] == 1, 1, line), []
    engine.open, engine.is_stepping = NONE, True  # for steps, every move is on offer
    advance(engine, 1)
    while engine.move_count:
        moves, eases = engine.moves[: engine.move_count], {}
        efforts, is_hard = moves["effort"].copy(), moves[0]["technique"] > ONLY_VALUE
        if not is_hard:
            efforts = np.where(moves["technique"] == ONLY_VALUE, only_value, in_rule[moves["rule"]])
        is_made = efforts <= as_easy * efforts.min()
        for move, effort in zip(moves[is_made], efforts[is_made], strict=True):
            for cell in engine.removals["variable"][move["first"] : move["end"]].tolist():
                eases[cell] = max(eases.get(cell, 0), 1 / effort)
        share = engine.open / engine.shown_count
        rounds.append((len(eases) / sum(eases.values()), len(eases), share, is_hard))
        moves["effort"], engine.is_stepping = np.where(is_made, 1, 1000), False
        advance(engine, 1)
        engine.move_count = engine.removal_count = engine.note_count = 0
        engine.is_stepping = True
        advance(engine, 1)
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
            {
                "speed": speed,
                "books": books,
                "searchers": searchers,
                "passes": passes,
                "rare": rare,
            }[part]()
