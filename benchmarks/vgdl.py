"""The VGDL engine's speed on GVGAI's own files. Give it the folder that holds them.

A rollout is a copy of level 0's first state and up to 10 random ticks.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pcg._games.vgdl.files import open_game
from pcg._games.world import PLAYING, advance, copy_state, outcome_of, random_action
from pcg._kernels.jit import compiled
from pcg._kernels.random import generator

# GVGAI at e58ff65 on OpenJDK 17, on one core, as docs/results/speed.md describes.
GVGAI = {
    "boulderdash": 1230,
    "zelda": 5460,
    "missilecommand": 7790,
    "solarfox": 14_100,
    "butterflies": 4650,
}


def roll_out(world, scratch, rng, count):
    for _ in range(count):
        copy_state(world, 0, 1, rng)
        for _ in range(10):
            if outcome_of(world, 1) == PLAYING:
                advance(world, 1, random_action(world, 1, scratch, rng))


def rollouts_a_second(path, count=10_000):
    game = open_game(path, 0, warns=False)
    simulator = game._simulator(2)
    simulator.load(game._start)
    arguments = simulator.world, np.zeros(8, np.int32), generator(1), count
    kernel, times = compiled(roll_out, *arguments), []
    for _ in range(5):
        started = time.perf_counter()
        kernel(*arguments)
        times.append(time.perf_counter() - started)
    return count / statistics.median(times)


def first_run():
    command = [
        Path(sys.executable).with_name("pcg"),
        "play",
        "zelda",
        "--agent",
        "mcts:iterations=9",
    ]
    with tempfile.TemporaryDirectory() as cache:
        started = time.perf_counter()
        subprocess.run(
            command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True, capture_output=True
        )
    return time.perf_counter() - started


def main(folder):
    ratios = []
    for name, theirs in GVGAI.items():
        ours = rollouts_a_second(folder / f"{name}.txt")
        ratios.append(ours / theirs)
        print(f"{name}: {ours:,.0f} rollouts a second, {ratios[-1]:.1f} times GVGAI's {theirs:,}")
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f} times")
    games = [path for path in folder.glob("*.txt") if "_lvl" not in path.stem]
    speeds = sorted((round(rollouts_a_second(path, 300)), path.stem) for path in games)
    print(f"{len(speeds)} games: median {speeds[len(speeds) // 2][0]:,}; slowest {speeds[:8]}")
    print(f"The first pcg play, compiling the engine and MCTS: {first_run():.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
