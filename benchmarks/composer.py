"""The house style beside published puzzles, and the searches for what is rare.

    python benchmarks/composer.py style FOLDER
    python benchmarks/composer.py searchers

FOLDER has a file TYPE.jsonl of published puzzles for each type. docs/results/pencil.md has the
results.
"""

import json
import sys
import time
from collections import Counter
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from pencil import GRADES, confirmed, searcher_of

from pcg._base import registry
from pcg._puzzles.making.drafts import draft_of
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle


def share_of(field):
    return "cells with a clue", lambda clues, solution: np.not_equal(clues[field], None).mean()


def sizes_of(clues):
    return np.array([*Counter(np.ravel(clues["regions"])).values()])


def longest_run(clues, solution):
    lines = [*clues["open"], *np.transpose(clues["open"])]
    return max(sum(run) for line in lines for _, run in groupby(line))


def is_symmetric(clues, solution):
    regions = np.array(clues["regions"])
    return len(set(zip(regions.flat, np.flip(regions).flat, strict=True))) == regions.max() + 1


MEAN_REGION = "cells in a region", lambda clues, solution: sizes_of(clues).mean()
MARKED = "cells that are marked", lambda clues, solution: np.mean(solution)
MEASURES = [
    ("kakuro", "the longest run", longest_run),
    ("killer", "symmetric cages", is_symmetric),
    ("star-battle", "has a region of one cell", lambda clues, _: sizes_of(clues).min() == 1),
    ("star-battle", "the largest region's share", lambda c, s: sizes_of(c).max() / np.size(s)),
    ("slitherlink", *share_of("numbers")),
    ("nonogram", "a mirror image", lambda _, solution: (np.fliplr(solution) == solution).all()),
    ("hashi", *share_of("numbers")),
    ("masyu", *share_of("pearls")),
    ("hitori", *MARKED),
    ("heyawake", *MEAN_REGION),
    ("heyawake", "rooms with a clue", lambda clues, _: np.not_equal(clues["totals"], None).mean()),
    ("nurikabe", *share_of("numbers")),
    ("norinori", *MEAN_REGION),
    ("tents", *MARKED),
    ("shikaku", *share_of("numbers")),
    ("fillomino", *share_of("givens")),
    ("suguru", *MEAN_REGION),
    ("suguru", *share_of("givens")),
    ("hidoku", *share_of("givens")),
    ("samurai", *share_of("givens")),
]
RARE = [
    *(f"sudoku:givens=0,rules={rules}" for rules in ("thermo", "cages", "kropki", "thermo+arrow")),
    *(f"nonogram:difficulty={grade}" for grade in ("medium", "hard")),
]


def style(folder, count=40):
    print("| Type | Measure | Published | Ours |\n|---|---|---|---|")
    for name, rows in groupby(MEASURES, lambda row: row[0]):
        kind, lines = registry.build("puzzle", name), Path(folder, f"{name}.jsonl").read_text()
        theirs = [(p["clues"], p["solution"]) for p in map(json.loads, lines.splitlines())]
        made = (confirmed(kind, GRADES[seed % 4], seed) for seed in range(count))
        ours = [(one.clues, one.solution) for one in made]
        for _, title, measure in rows:
            means = (np.mean([measure(*puzzle) for puzzle in each]) for each in (theirs, ours))
            print(
                f"| {name} | {title} | {' | '.join(f'{mean:.2f}' for mean in means)} |", flush=True
            )


def searched(searcher):
    def attempt(kind, aim, rng):
        found = find_puzzle(kind, aim, searcher_of(searcher), 6000, rng, Effort(polish=0))
        return found.typicality == 1 and found.draft.encoding.clues(found.genes)

    return attempt


def generated(kind, aim, rng):
    """A new solution or picture, with the clues that a search would start from."""
    encoding = (draft := draft_of(kind, rng)).encoding
    return draft.scores(encoding.start, aim)[0] == 1 and encoding.clues(encoding.start)


def searchers(seconds=12):
    """The different puzzles, or pictures, that each way finds in the same time."""
    ways = {"ucg-plus": searched(SEARCHER), "anneal": searched("anneal"), "generated": generated}
    print(f"| Request | {' | '.join(ways)} |\n|---|---|---|---|")
    for spec in RARE:
        kind, counts = registry.build("puzzle", spec), []
        for way, attempt in ways.items():
            aim, rng, found = aim_at(kind, kind.difficulty), Random(f"{spec} {way}"), set()
            for _ in range(3):  # loads the compiled code
                attempt(kind, aim, rng)
            end = time.process_time() + seconds
            while time.process_time() < end:
                if clues := attempt(kind, aim, rng):
                    found.add(kind._examine(clues).subject or repr(clues))
            counts.append(str(len(found)))
        print(f"| `{spec}` | {' | '.join(counts)} |", flush=True)


if __name__ == "__main__":
    {"style": style, "searchers": searchers}[sys.argv[1]](*sys.argv[2:])
