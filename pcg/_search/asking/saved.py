"""A saved `AskTell`: a run's file that also lists the calls. See docs/formats.md.

A searcher's state is never stored. Making the same calls again rebuilds it, whatever its kind.
"""

from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from pcg._base.archives import read_archive
from pcg._base.errors import InputError
from pcg._kernels.bits import Words
from pcg._search.results.run_file import FORMAT, fields_in, write_run
from pcg._search.search import Run
from pcg._search.spaces.space import Space

ASK, TELL, FAIL = range(3)

_FIGURES = 5  # of a call, before any descriptors


class Call(NamedTuple):
    kind: int
    number: int  # of tickets asked for, or of the ticket told
    scores: tuple[float, ...] = (0.0, 0.0, 0.0)  # typicality, quality and raw figure
    descriptors: tuple[float, ...] = ()


class Saved(NamedTuple):
    space: Space
    searcher: str
    options: dict[str, Any]  # the keyword arguments of AskTell
    names: list[str] | None  # of the descriptors, unless they were told as a pair
    calls: list[Call]
    genomes: Words  # of every ticket


def write_search(run: Run, saved: Saved, file: BinaryIO) -> None:
    options, space = saved.options, saved.space
    header = {name: options[name] for name in ("constrained", "noisy", "descriptor_ranges", "lock")}
    header |= {"names": saved.names, "is_bits": space._is_bits}
    width = max((len(call.descriptors) for call in saved.calls), default=0)
    calls, counts = np.zeros((len(saved.calls), _FIGURES + width)), []
    for row, call in zip(calls, saved.calls, strict=True):
        row[: _FIGURES + len(call.descriptors)] = *call[:2], *call.scores, *call.descriptors
        counts.append(bool(call.descriptors))
    starts = np.array(list(map(space._pack, options["start"])), np.uint64)
    arrays = {"calls": calls, "is_described": np.array(counts, bool), "starts": starts}
    write_run(run, file, {"ask_tell": header}, arrays | {"asked": saved.genomes})


def read_search(path: Path) -> Saved:
    def build(header: Any, arrays: Any) -> Saved:
        run = Run(**fields_in(header, arrays))
        if "ask_tell" not in header:
            raise InputError(f"{path} is a run, and not a search that AskTell.save wrote.")
        own, space = header["ask_tell"], run.population._space
        space = Space([2] * space.bits) if space._is_bits and not own["is_bits"] else space
        options = {
            name: own[name] for name in ("constrained", "noisy", "descriptor_ranges", "lock")
        }
        options |= {"budget": run.budget, "seed": run.seed, "raw": run._raw, "archive": run.archive}
        starts, asked = (arrays[name].reshape(-1, space._words) for name in ("starts", "asked"))
        options["start"] = list(map(space._unpack, starts))
        calls = [
            Call(int(kind), int(number), (typicality, quality, raw), tuple(rest * is_described))
            for (kind, number, typicality, quality, raw, *rest), is_described in zip(
                arrays["calls"].tolist(), arrays["is_described"].tolist(), strict=True
            )
        ]
        names = own["names"] and list(map(str, own["names"]))
        return Saved(space, run.searcher, options, names, calls, asked)

    return read_archive(path, "search saved by AskTell", FORMAT, build)
