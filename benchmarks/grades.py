"""Sets the grades beside a measure that knows nothing of them: the size of a backtracking tree."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import pcg

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from by_hand import LIMITS, Person


def main():
    for hints in (None, 3):
        with tempfile.TemporaryDirectory() as folder:
            puzzles = pcg.booklet(Path(folder, "b.pdf"), count=200, hints=hints, seed=2025).puzzles
        for grade in LIMITS:
            sizes = [Person(p.grid).tree_size() for p in puzzles if p.difficulty == grade]
            print(f"hints={hints}, {len(sizes)} {grade}: median {median(sizes):g} nodes")


if __name__ == "__main__":
    main()
