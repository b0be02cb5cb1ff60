"""Sets the grades beside two other measures: a backtracking tree, and a guesser's mistakes."""

import sys
import tempfile
from pathlib import Path
from statistics import mean, median

import pcg

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from by_hand import LIMITS, Person


def main():
    for hints in (None, 3):
        with tempfile.TemporaryDirectory() as folder:
            puzzles = pcg.booklet(Path(folder, "b.pdf"), count=200, hints=hints, seed=2025).puzzles
        for grade in LIMITS:
            people = [Person(p.grid) for p in puzzles if p.difficulty == grade]
            sizes, guesses = [p.tree_size() for p in people], [p.wrong_guesses() for p in people]
            print(
                f"hints={hints}, {len(sizes)} {grade}: median {median(sizes):g} nodes, "
                f"least {min(sizes)}; mean {mean(guesses):.1f} wrong guesses, "
                f"none in {guesses.count(0)}"
            )


if __name__ == "__main__":
    main()
