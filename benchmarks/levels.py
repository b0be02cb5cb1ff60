"""Level packs: their time and their checks, on our games and on other people's.

python benchmarks/levels.py GAMES_FOLDER RESULTS_FOLDER [PART ...]
"""

import subprocess
import sys
import time
from pathlib import Path

import pcg
from pcg._levels.index import read_index
from pcg._levels.selection import greatest_agreement

GAMES, RESULTS = map(Path, sys.argv[1:3])
DEVELOPED_ON = "aliens boulderdash butterflies frogs missilecommand pacman portals sokoban solarfox"
DEVELOPED_ON += " zelda"


def report(game, count, episodes):
    """From the command, with each win replayed, and new episodes of random play."""
    folder, started = RESULTS / Path(game).stem, time.perf_counter()
    command = [sys.executable, "-c", "from pcg.cli import main; main()", "levels", game]
    command += ["--count", str(count), "--seed", "2026", "-o", folder]
    subprocess.run(command, capture_output=True)
    cells = [folder.name, f"{time.perf_counter() - started:.0f} s"]
    if not folder.exists():
        return [*cells, 0]
    levels = [(folder / file, actions, seed) for file, actions, seed in read_index(folder).entries]
    wins = sum(pcg.replay(game, a, level=f, seed=s).winner == "win" for f, a, s in levels)
    matches = (pcg.play(game, "random", level=f, episodes=episodes, seed=1) for f, _, _ in levels)
    lengths = [len(actions) for _, actions, _ in levels]
    return [
        *cells,
        wins,
        f"{min(lengths)} to {max(lengths)}",
        f"{max(match.summary()['win_rate'] for match in matches):.1%}",
        f"{greatest_agreement([file.read_text() for file, _, _ in levels]):.0%}",
    ]


def packs():
    for game in ("sokoban", "zelda", "boulderdash"):
        print("|", " | ".join(map(str, report(game, 10, 300))), "|", flush=True)


def unseen():
    paths = sorted(path for path in GAMES.glob("*.txt") if "_lvl" not in path.stem)
    for path in [path for path in paths if path.stem not in DEVELOPED_ON.split()][2::4][:20]:
        print("|", " | ".join(map(str, report(path, 2, 50))), "|", flush=True)


if __name__ == "__main__":
    for part in (packs, unseen):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
