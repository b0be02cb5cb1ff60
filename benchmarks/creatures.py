"""Books of creatures by the default searcher and by mc, with the same budget, on the same seeds.

A search's quality rises with liveliness, which is worked out from the printed boards by the
tests' naive code.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import pcg
from pcg._base.statistics import estimate, score_test

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from by_hand import liveliness


def figures(board, searcher, seed, count):
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        options = {"board": board, "searcher": searcher, "seed": seed, "count": count}
        book = pcg.booklet(Path(folder, "b.pdf"), jobs=1, **options)
    seconds = time.process_time() - started
    return {
        "liveliness": mean(liveliness(p.grid, p.difficulty) for p in book.puzzles),
        "FFEs": book.evaluations,
        "CPU seconds": seconds,
        "hints": mean(len(set("".join(p.grid)) - set(".#")) for p in book.puzzles),
        "experts": sum(p.difficulty == "expert" for p in book.puzzles),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="creatures")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs=2, default=(101, 110), metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    seeds, qualities = range(options.seeds[0], options.seeds[1] + 1), []
    for searcher in ("ucg", "mc"):
        figures(options.board, searcher, 0, 4)  # compiles
        rows = [figures(options.board, searcher, seed, options.count) for seed in seeds]
        for name in rows[0]:
            values = [row[name] for row in rows]
            spread = f"from {min(values):.6g} to {max(values):.6g}"
            print(f"{searcher} {name}: {estimate(values).text(3)}, {spread}", flush=True)
        qualities.append([row["liveliness"] for row in rows])
    gaps = [ours - theirs for ours, theirs in zip(*qualities, strict=True)]
    print(f"ucg - mc: {estimate(gaps).text(3)}, Mann-Whitney p = {score_test(*qualities):.2g}")


if __name__ == "__main__":
    main()
