"""The comparisons behind the rankings in docs/results/searchers.md, as Markdown.

    python benchmarks/rankings.py FOLDER [NAME ...]

The runs are kept in FOLDER, so it resumes. Those of the PCG Benchmark need that package.
"""

import sys
from pathlib import Path

import pcg

SEED = 2026
SEARCHERS = ["ucg-plus", "mc", "hc", "ga", "ucg", "uct", "gp", "map-elites"]
ANY_SPACE = ["saltations=0", "c=1000", "c=0", "replay=no", "learn=no"]
WITH_GENES = [*ANY_SPACE, "genes=no", "borrow=no"]

# Each a domain, a budget, the runs, and the ingredients to take out of ucg-plus one at a time.
SETTINGS = {
    "8x8": ("biominoes", 1_024_000, 30, ANY_SPACE),
    "8x8-short": ("biominoes", 64_000, 30, []),
    "pentominoes": ("pentominoes", 10_240, 30, WITH_GENES),
    "pentominoes-short": ("pentominoes", 640, 30, []),
    "16x16-short": ("biominoes:size=16", 64_000, 30, []),
    "16x16": ("biominoes:size=16", 1_024_000, 30, ANY_SPACE),
    **{
        problem: (f"benchmark:problem={problem}", 2000, 10, WITH_GENES * (problem == "zelda"))
        for problem in ("binary", "zelda", "isaac", "sokoban")
    },
}
COLUMNS = {"mean": 4, "max": 4, "diversity": 3, "spread": 0, "coverage": 3, "qd_score": 0}
CENSUS_COLUMNS = {"mean": 3, "diversity": 3, "deducible": 1, "regret": 3, "top_share": 4}


def compared(name, folder):
    domain, budget, runs, removals = SETTINGS[name]
    census = None
    if domain == "pentominoes" and not (census := folder / "three.census").exists():
        pcg.census(output=census)
    options = {"budget": budget, "runs": runs, "seed": SEED, "census": census}
    # Apart, so that the variants do not swell the correction for the number of tests.
    summary = pcg.compare(domain, SEARCHERS, output=folder / name, **options).summary()
    variants = [f"ucg-plus:{removal}" for removal in removals]
    if variants:
        more = pcg.compare(domain, variants, output=folder / f"{name}-variants", **options)
        summary["searchers"] |= more.summary()["searchers"]
    return summary


def beaten_on(metric, summary):
    """The searchers that are significantly better than ucg-plus, which each test lists first."""
    tests = (t for t in summary["tests"] if t["metric"] == metric and t["first"] == "ucg-plus")
    return [test["second"] for test in tests if test["significant"] and test["effect"] < 0.5]


def cell(figures, metric, digits):
    mean, margin = figures[metric], figures["margins"][metric]
    return "none" if mean is None else f"{mean:,.{digits}f} ± {margin or 0:.{digits}f}"


def main(folder, *names):
    for name in names or SETTINGS:
        summary = compared(name, Path(folder))
        columns = CENSUS_COLUMNS if summary["domain"] == "pentominoes" else COLUMNS
        print(f"\n| {name} | {' | '.join(columns)} |\n{'|---' * (1 + len(columns))}|")
        for label, figures in summary["searchers"].items():
            print(f"| `{label}` | {' | '.join(cell(figures, *c) for c in columns.items())} |")
        for metric in ("mean", "diversity", "qd_score"):
            print(f"Better than ucg-plus on {metric}: {beaten_on(metric, summary)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
