"""Level packs: their time and their checks, on our games and on other people's.

python benchmarks/levels.py GAMES_FOLDER RESULTS_FOLDER [PART ...]
"""

import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path
from unittest import mock

import numpy as np
from scipy import stats

import pcg
from pcg._levels import level_search
from pcg._levels.index import read_index
from pcg._levels.level_search import PLANNED_SEARCHER, LevelRequest, best_level
from pcg._workers.workers import Workers

GAMES, RESULTS = map(Path, sys.argv[1:3])
DEVELOPED_ON = "aliens boulderdash butterflies frogs missilecommand pacman portals sokoban solarfox"
DEVELOPED_ON += " zelda"
ASKED = {"zelda": 45, "boulderdash": 45}  # ticks in a win
MC_ALLOWANCE = 1.6  # the model of time overcharges mc, which must get no less by the clock


def greatest_agreement(layouts):
    """The greatest share of inner cells in which two levels are the same."""
    grids = [np.array([list(row) for row in text.splitlines()])[1:-1, 1:-1] for text in layouts]
    pairs = [(a, b) for a, b in combinations(grids, 2) if a.shape == b.shape]
    return max(((a == b).mean() for a, b in pairs), default=0)


def report(game, count, episodes, *flags):
    """From the command, with each win replayed, and new episodes of random play."""
    folder, started = RESULTS / Path(game).stem, time.perf_counter()
    command = [sys.executable, "-c", "from pcg.cli import main; main()", "levels", game]
    command += ["--count", str(count), "--seed", "2026", "-o", folder, *flags]
    subprocess.run(command, capture_output=True)
    cells = [folder.name, f"{time.perf_counter() - started:.0f} s"]
    if not folder.exists():
        return [*cells, 0]
    levels = [(folder / file, actions, seed) for file, actions, seed in read_index(folder).entries]
    wins = sum(pcg.replay(game, a, level=f, seed=s).winner == "win" for f, a, s in levels)
    matches = (pcg.play(game, "random", level=f, episodes=episodes, seed=1) for f, _, _ in levels)
    lengths = [len(actions) for _, actions, _ in levels]
    return [
        *cells,
        wins,
        f"{min(lengths)} to {max(lengths)}",
        f"{max(match.summary()['win_rate'] for match in matches):.1%}",
        f"{greatest_agreement([file.read_text() for file, _, _ in levels]):.0%}",
    ]


def packs():
    for game in ASKED:
        row = report(game, 10, 300, "--length", str(ASKED[game]))
        print("|", " | ".join(map(str, row)), "|", flush=True)


def timed_search(task):
    number, request = task
    allowed = level_search._SECONDS * (MC_ALLOWANCE if request.searcher == "mc" else 1)
    with mock.patch.object(level_search, "_SECONDS", allowed):
        started = time.process_time()
        return number, best_level(request), time.process_time() - started


def searchers(count=12):
    """A pack's searches, with the same seeds for each searcher."""
    rivals = (PLANNED_SEARCHER, "items"), ("mc", "items"), ("mc", "cells")
    for game, asked in ASKED.items():
        lengths, first = np.linspace(0.85 * asked, 1.2 * asked, count).round(), None
        for searcher, encoding in rivals:
            options = {"game": game, "encoding": encoding}
            tasks = [
                (n, LevelRequest(options | {"length": int(aim), "seed": 4000 + n}, searcher, None))
                for n, aim in enumerate(lengths)
            ]
            _, levels, times = zip(
                *sorted(Workers(None).in_processes(timed_search, tasks)), strict=True
            )
            qualities = [level.quality if level else 0 for level in levels]
            near = sum(abs(len(level.actions) / asked - 1) <= 0.3 for level in levels if level)
            margin = stats.t.ppf(0.975, count - 1) * stats.sem(qualities)
            p = f"{stats.mannwhitneyu(first, qualities).pvalue:.2g}" if first else ""
            print(
                f"| {game} | {searcher} | {encoding} | {np.mean(qualities):.2f} ± {margin:.2f} "
                f"| {p} | {near} of {count} | {np.median(times):.1f} s |",
                flush=True,
            )
            first = first or qualities


def unseen():
    paths = sorted(path for path in GAMES.glob("*.txt") if "_lvl" not in path.stem)
    for path in [path for path in paths if path.stem not in DEVELOPED_ON.split()][2::4][:20]:
        print("|", " | ".join(map(str, report(path, 2, 50))), "|", flush=True)


if __name__ == "__main__":
    for part in (packs, searchers, unseen):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
