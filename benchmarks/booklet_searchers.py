"""Which searcher a booklet should use: the FFEs that each spends, and its puzzles' quality."""

import tempfile
from pathlib import Path

import numpy as np

import pcg
from pcg.domains._pentominoes import search_plan

REQUESTS = ({"count": 100}, {"count": 200, "difficulty": "expert"})
SEEDS = range(10)


def figures(searcher, request, seed):
    chosen, real = [], search_plan.SearchPlan.chosen
    search_plan.SearchPlan.chosen = lambda self: chosen.append(real(self)) or chosen[-1]
    with tempfile.TemporaryDirectory() as folder:
        book = pcg.booklet(Path(folder, "b.pdf"), searcher=searcher, seed=seed, **request)
    search_plan.SearchPlan.chosen = real
    return book.evaluations, np.mean([candidate.quality for candidate in chosen[-1]])


def main():
    for request in REQUESTS:
        for searcher in ("ucg", "ucg-plus"):
            rows = np.array([figures(searcher, request, seed) for seed in SEEDS])
            evaluations, quality = rows.mean(axis=0)
            print(f"{request} {searcher}: {evaluations:,.0f} FFEs, quality {quality:.3f}")


if __name__ == "__main__":
    main()
