"""Whole-process time and memory of the `pcg` command, from an empty kernel cache. Linux only."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PCG = str(Path(sys.executable).with_name("pcg"))


class Done(NamedTuple):
    seconds: float
    megabytes: float
    stdout: str
    stderr: str


def measure(command, folder):
    """Run in `folder`, which also holds the kernel cache. The output must be short."""
    started = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "NUMBA_CACHE_DIR": folder},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        printed, said = process.stdout.read(), process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, said
    return Done(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, printed, said)


def report(task, commands, folder):
    seconds, megabytes, _, said = zip(
        *(measure(command, folder) for command in commands), strict=True
    )
    print(
        f"{task}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s of "
        f"{len(seconds)}; {max(megabytes):.0f} MB; says it is compiling: {'compiling' in said[0]}"
    )


def booklets_of(count, *options):
    return [[PCG, "booklet", "--count", str(count), *options, "--seed", str(n)] for n in range(11)]


def main():
    booklets = booklets_of(100)
    with tempfile.TemporaryDirectory() as folder:
        measure(booklets[0], folder)  # which compiles
        report("100 puzzles", booklets[1:], folder)
        for grade in ("easy", "medium", "hard", "expert"):
            report(f"200 {grade}", booklets_of(200, "--difficulty", grade)[:5], folder)
        report("1,000 mixed", booklets_of(1000)[:5], folder)
        creatures = [PCG, "generate", "biominoes", "--count", "100", "-o", "creatures"]
        measure(creatures, folder)  # which compiles
        report("100 creatures", [creatures] * 10, folder)
        manual = (Path(__file__).parents[1] / "docs" / "puzzles.md").read_text("utf-8")
        Path(folder, "book.toml").write_text(re.search("```toml(.*?)```", manual, re.DOTALL)[1])
        books = [[PCG, "book", "book.toml", "--seed", str(seed)] for seed in range(4)]
        measure(books[0], folder)  # which compiles
        report("The paperback of docs/puzzles.md", books[1:], folder)
        report("pcg census", [[PCG, "census"]], folder)
        report("pcg --help", [[PCG, "--help"]] * 10, folder)
        report("For scale, importing Numba", [[sys.executable, "-c", "import numba"]] * 10, folder)


if __name__ == "__main__":
    main()
