"""Sets of 100 results on the PCG Benchmark, beside its authors' own generators.

    pip install git+https://github.com/amidos2006/pcg_benchmark
    git clone https://github.com/amidos2006/benchmark_experiments
    python benchmarks/generate.py benchmark_experiments [--problems binary,zelda] [--budget 20100]

The benchmark's own code scores both sides. Each run is added to --log as it ends, and a run that is
there already is not repeated. See docs/results/searchers.md.
"""

import argparse
import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np
import pcg_benchmark

import pcg

COUNT = 100
BUDGETS = {
    "arcade": 200,
    "binary": 5100,
    "building": 20_100,
    "ddave": 2100,
    "elimination": 20_100,
    "isaac": 20_100,
    "loderunner": 2100,
    "mdungeons": 2100,
    "smb": 700,
    "sokoban": 400,
    "talakat": 500,
    "zelda": 5100,
}
AUTHORS = "authors"
GENERATORS = "random", "es", "ga"
FITNESSES = "quality", "quality_control", "quality_control_diversity"


class Evaluations:
    """The problem as a generator sees it. It gives the same scores, with less repeated work."""

    def __init__(self, env):
        self.env, self.infos, self.count, self.uses_diversity = env, {}, 0, False
        self.content_space, self.control_space = env.content_space, self

    def sample(self):
        """A control. Building fails on a draw of four zeros, so that is drawn again."""
        while True:
            with suppress(ValueError), np.errstate(invalid="ignore"):
                return self.env.control_space.sample()

    def evaluate(self, contents, controls):
        self.count += len(contents)
        infos, problem = list(map(self.info, contents)), self.env._problem
        quality = np.array(list(map(problem.quality, infos)))
        control = np.array(list(map(problem.controlability, infos, controls)))
        is_read = self.uses_diversity and ((quality >= 1) & (control >= 1)).any()
        diversity = self.env.diversity(infos)[1] if is_read else np.zeros(len(infos))
        scores = {"quality": quality, "diversity": diversity, "controlability": control}
        return None, None, None, scores, infos

    def info(self, content):
        """Its numbers are made plain, since arcade fails on those of NumPy 2.3 and later."""
        text = json.dumps(content, default=lambda number: number.tolist())
        if text not in self.infos:
            self.infos[text] = self.env.info(json.loads(text))
        return self.infos[text]


def judged(env, infos):
    """How many are feasible and unique at once. Only the feasible can crowd each other out."""
    feasible = [info for info in infos if env._problem.quality(info) >= 1]
    return int((env.diversity(feasible)[1] >= 1).sum()) if feasible else 0


def authors_runs(checkout, problem, seed, budget):
    sys.path.insert(0, checkout)
    evaluations, counts = Evaluations(env := pcg_benchmark.make(f"{problem}-v0")), {}
    for name, fitness in product(GENERATORS, FITNESSES):
        env.seed(seed)
        evaluations.count, evaluations.uses_diversity = 0, "diversity" in fitness
        generator = import_module(f"generators.{name}").Generator(evaluations)
        generator.reset(fitness=fitness, seed=seed)
        while evaluations.count < budget:
            generator.update()
        counts[f"{name}, {fitness}"] = judged(env, [each._info for each in generator._chromosomes])
    return counts


def our_run(problem, searcher, seed, budget):
    options = {"count": COUNT, "budget": budget, "searcher": searcher, "seed": seed}
    try:
        found = pcg.generate(f"benchmark:problem={problem}", **options)
    except pcg.ShortfallError as error:
        found = error.generated
    env = pcg_benchmark.make(f"{problem}-v0")
    return {searcher: judged(env, [env.info(result.content) for result in found.results])}


def measure(checkout, log, problem, name, seed, budget):
    started, key = time.process_time(), (problem, name, seed, budget)
    counts = authors_runs(checkout, problem, seed, budget) if name == AUTHORS else our_run(*key)
    with log.open("a") as file:
        print(json.dumps([key, counts, round(time.process_time() - started)]), file=file)
    return counts


def print_table(runs, budgets, searchers):
    print(f"| Problem | FFEs | {' | '.join(searchers)} | The authors' best | Which |")
    for problem, budget in budgets.items():
        counts = {}
        for key, run in runs.items():
            for name, count in run.items() if key[0] == problem else ():
                counts.setdefault(name, []).append(count)
        best = max(counts.keys() - {*searchers}, key=lambda name: mean(counts[name]), default=None)
        cells = [", ".join(map(str, counts.get(name, ()))) for name in (*searchers, best)]
        print(f"| {problem} | {budget:,} | {' | '.join(cells)} | {best} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", help="of the authors' experiments")
    parser.add_argument("--problems", default=",".join(BUDGETS))
    parser.add_argument("--searchers", default="ucg-set")
    parser.add_argument("--budget", type=int, help="for every problem; the paper's is 20100")
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--log", type=Path, default=Path("generate.jsonl"))
    options = parser.parse_args()
    budgets = {name: options.budget or BUDGETS[name] for name in options.problems.split(",")}
    searchers = [name for name in options.searchers.split(",") if name]
    names = [*searchers, *[AUTHORS] * bool(options.checkout)]
    seeds = range(options.first_seed, options.first_seed + options.runs)
    keys = [(p, name, seed, budgets[p]) for seed, p, name in product(seeds, budgets, names)]
    lines = options.log.read_text().splitlines() if options.log.exists() else []
    known = {tuple(key): counts for key, counts, _ in map(json.loads, lines)}
    with ProcessPoolExecutor(options.jobs) as pool:
        start = partial(pool.submit, measure, options.checkout, options.log)
        runs = {key: start(*key) for key in keys if key not in known}
    known |= {key: run.result() for key, run in runs.items()}
    print_table({key: known[key] for key in keys}, budgets, searchers)


if __name__ == "__main__":
    main()
