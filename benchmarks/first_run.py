"""Three commands from an empty cache, in turn with those of another pcg. Linux only.

python benchmarks/first_run.py [OTHER_PCG_COMMAND] [ROUNDS]
"""

import statistics
import sys
import tempfile

from commands import PCG, measure

JOBS = ("booklet", "booklet --type sudoku", "levels sokoban --count 1")


def first_run(pcg, job, seed):
    with tempfile.TemporaryDirectory() as folder:
        return measure([pcg, *job.split(), "--seed", str(seed)], folder).seconds


def main(other=None, rounds=3):
    commands = [PCG, other] if other else [PCG]
    for job in JOBS:
        runs = [[first_run(pcg, job, seed) for pcg in commands] for seed in range(int(rounds))]
        ours, *others = map(statistics.median, zip(*runs, strict=True))
        beside = "".join(f", which is {ours / s:.0%} of the other's {s:.1f} s" for s in others)
        print(f"pcg {job}: median {ours:.1f} s{beside}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
