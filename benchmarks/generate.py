"""Sets of 100 results on the PCG Benchmark, judged by its code. See docs/results/searchers.md.

    python benchmarks/generate.py [--problems binary,zelda] [--searchers ucg-set,ga] [--controls]

Each run is added to --log as it ends, and a run that is there already is not repeated.
"""

import argparse
import json
import time
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np
import pcg_benchmark

import pcg

COUNT, BUDGET = 100, 20_100
PROBLEMS = "binary,zelda,building,isaac,elimination,loderunner,sokoban"
SEARCHERS = "ucg-set,ucg-plus,anneal,es,ga,map-elites"


def control_for(env, problem, seed):
    """One control for a whole run, drawn evenly."""
    rng, ranges = np.random.default_rng(seed), env.control_space.range()
    if problem == "building":  # its own sampler raises, and its counts must add up to its blocks
        counts = rng.multinomial(ranges["1x1"]["max"], rng.dirichlet([4] * len(ranges)))
        return dict(zip(ranges, counts.tolist(), strict=True))
    return {name: int(rng.integers(r["min"], r["max"])) for name, r in ranges.items()}


def judged(env, contents, control):
    """How many are feasible and unique at once, and how many of those meet the control too."""
    if not contents:
        return 0, 0
    scores = env.evaluate(contents, [control] * len(contents))[3]
    is_good = (scores["quality"] >= 1) & (scores["diversity"] >= 1)
    return int(is_good.sum()), int((is_good & (scores["controlability"] >= 1)).sum())


def measure(problem, searcher, seed, aims):
    env = pcg_benchmark.make(f"{problem}-v0")
    control = control_for(env, problem, seed)
    aim = ",control=" + " ".join(f"{name}={value}" for name, value in control.items())
    domain, started = f"benchmark:problem={problem}{aim * aims}", time.perf_counter()
    try:
        found = pcg.generate(domain, count=COUNT, budget=BUDGET, searcher=searcher, seed=seed)
    except pcg.ShortfallError as error:
        found = error.generated
    seconds = time.perf_counter() - started
    both, controlled = judged(env, [result.content for result in found.results], control)
    return {
        "both": both,
        "controlled": controlled,
        "evaluations": found.evaluations,
        "distance_calls": found.distance_calls,
        "seconds": round(seconds, 1),
    }


def print_tables(runs, problems, searchers):
    for figure in ("both", "controlled", "evaluations", "distance_calls"):
        print(f"\n| {figure} | {' | '.join(searchers)} |\n|{'---|' * (1 + len(searchers))}")
        for problem in problems:
            cells = (
                [r[figure] for k, r in runs.items() if k[:2] == (problem, s)] for s in searchers
            )
            texts = (f"{mean(c):,.1f} ({min(c):,} to {max(c):,})" for c in cells)
            print(f"| {problem} | {' | '.join(texts)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", default=PROBLEMS)
    parser.add_argument("--searchers", default=SEARCHERS)
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--controls", action="store_true", help="aim at the control")
    parser.add_argument("--log", type=Path, default=Path("generate.jsonl"))
    options = parser.parse_args()
    problems, searchers = options.problems.split(","), options.searchers.split(",")
    seeds = range(options.first_seed, options.first_seed + options.runs)
    lines = options.log.read_text().splitlines() if options.log.exists() else []
    known, runs = {tuple(key): run for key, run in map(json.loads, lines)}, {}
    for key in product(problems, searchers, seeds, [options.controls]):
        if key not in known:
            known[key] = measure(*key)
            with options.log.open("a") as log:
                print(json.dumps([key, known[key]]), file=log)
        runs[key] = known[key]
    print_tables(runs, problems, searchers)


if __name__ == "__main__":
    main()
