"""Times `pcg maps` beside other searchers and fast-wfc. See docs/results/maps.md."""

import argparse
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import numpy as np
from PIL import Image

from pcg._maps.domain import SEARCHER, MapDomain, best_map
from pcg._maps.request import Request
from pcg._search.adapters.domain import domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.loop import run

SEARCHERS = {
    "UCG": SEARCHER,
    "UCG, blind": f"{SEARCHER},learn=no",
    "anneal": "anneal:genes=1",
    "mc": "mc",
}
PLAY = {"walk": ".", "start": "A", "exit": "E", "locks": ["k=D"], "items": ["c=4-8"]}
SEEDS = range(1000, 1020)


def searchers(specs, seconds):
    """For each domain and searcher: the runs that met the request, and their mean best fitness."""
    print("| Example |", " | ".join(SEARCHERS), "|")
    for spec in specs:
        domain, cells = domain_from(spec), []
        for name in SEARCHERS.values():
            searcher, bests = searcher_from(name), []
            run(domain, searcher, budget=2, seed=0)
            for seed in SEEDS:
                end = time.process_time() + seconds
                is_over, stride = (
                    (lambda end=end: time.process_time() > end),
                    1 if name == "mc" else 32,
                )
                found = run(
                    domain, searcher, budget=20_000, seed=seed, stop=is_over, stop_every=stride
                )
                bests += found.population.best(1)
            met = sum(best.typicality == 1 for best in bests)
            fitness = sum(best.fitness for best in bests) / len(SEEDS)
            cells.append(f"{len(bests)}, {met}, {fitness:.2f}")
        print(
            f"| {Path(domain.example).name} {domain.symmetry} |", " | ".join(cells), "|", flush=True
        )


def speed(crypt, peer):
    request = Request(
        examples=[crypt], width=40, height=30, symmetry="turns", border="none", **PLAY
    )
    times = []
    for seed in SEEDS:
        domain = MapDomain(request.brief)
        genome = domain.space._pack(domain.space.sample(seed))[None]
        start = time.process_time()
        domain.fitness().of_each(genome)
        times.append(time.process_time() - start)
    print(f"One collapse, with its tables: {1000 * median(times):.1f} ms")
    if peer:
        print(f"fast-wfc: {1000 * peer_seconds(request.legend.parts[0].grid, peer):.1f} ms")
    for symmetry in "none", "turns":
        with tempfile.TemporaryDirectory() as folder:
            flags = "--walk . --start A --exit E --lock k=D --item c=4-8 --length 120 --count 30"
            flags += f" --width 40 --height 30 --seed 1000 --symmetry {symmetry}"
            start = time.perf_counter()
            subprocess.run(["pcg", "maps", crypt, *shlex.split(flags), "-o", folder], check=True)
            print(f"Thirty crypts, symmetry {symmetry}: {time.perf_counter() - start:.1f} s")
    for width, height, length, seeds in (40, 30, 120, SEEDS), (126, 95, 380, SEEDS[:3]):
        size = {"width": width, "height": height, "length": length}
        domain = MapDomain(Request(examples=[crypt], symmetry="turns", **size, **PLAY).brief)
        best_map(domain, searcher := searcher_from(SEARCHER), 0, 1)
        start = time.process_time()
        met = mean(best_map(domain, searcher, seed, None).typicality == 1 for seed in seeds)
        print(
            f"{width}x{height}: {(time.process_time() - start) / len(seeds):.2f} s, {met:.0%} met"
        )


def peer_seconds(grid, program):
    """For each finished map. Its demo reads samples.xml, and tries again after a contradiction."""
    with tempfile.TemporaryDirectory() as name:
        for part in "samples", "results":
            Path(name, part).mkdir()
        Image.fromarray(np.stack([80 * grid.astype(np.uint8)] * 3, axis=-1)).save(
            f"{name}/samples/a.png"
        )
        sample = 'name="a" N="3" periodicInput="False" width="40" height="30" screenshots="20"'
        Path(name, "samples.xml").write_text(f"<samples><overlapping {sample}/></samples>")
        start = time.perf_counter()
        said = subprocess.run(
            [program], cwd=name, check=True, capture_output=True, text=True
        ).stdout
        seconds, made = time.perf_counter() - start, len(re.findall("finished", said))
        print(f"fast-wfc made {made} maps in {made + len(re.findall('failed', said))} tries")
        return seconds / made


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    (first := commands.add_parser("searchers")).add_argument(
        "specs", nargs="+", help="of the domain maps"
    )
    first.add_argument("--seconds", type=float, default=0.3)
    (second := commands.add_parser("speed")).add_argument(
        "crypt", help="an example like the manual's"
    )
    second.add_argument("--peer", help="the path of fast-wfc's demo program")
    options = vars(parser.parse_args())
    {"searchers": searchers, "speed": speed}[options.pop("command")](**options)
