"""The size of a site of 100 puzzles, mixed and of the type whose files are largest.

python benchmarks/sites.py FOLDER
"""

import sys
import time
from pathlib import Path

import pcg
from pcg._base import registry

if __name__ == "__main__":
    for name, types in ("mixed", registry.names("puzzle")), ("slitherlink", ["slitherlink"]):
        book = pcg.booklet(Path(sys.argv[1], f"{name}.pdf"), type=types, count=100, seed=2026)
        started = time.perf_counter()
        size = sum(file.stat().st_size for file in pcg.site(book.manifest).parent.iterdir())
        print(f"| {name} | {size / 1e6:.2f} MB | {time.perf_counter() - started:.0f} s |")
