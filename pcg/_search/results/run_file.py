"""A saved run: a NumPy archive of plain arrays and one JSON header. See docs/formats.md."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from pcg._base.archives import read_archive, write_archive
from pcg._base.errors import InputError
from pcg._search.archive import Archive
from pcg._search.descriptors import Descriptors
from pcg._search.results.metrics import NO_GRID
from pcg._search.results.population import EXTRAS, SCORES, Population
from pcg._search.scores import Raw
from pcg._search.spaces.choices import Choice, Dependent, Permutation, Real
from pcg._search.spaces.space import Space

FORMAT = 1

_FIELDS = {
    "domain": str,
    "searcher": str,
    "seed": int,
    "budget": int,
    "evaluations": int,
    "seconds": float,
    "ending": str,
}


def write_run(
    run: Any, file: BinaryIO, more: Mapping[str, Any] = {}, more_arrays: Mapping[str, Any] = {}
) -> None:
    population = run._with_raws
    details = {name: getattr(run, name) for name in _FIELDS}
    header = {"format": FORMAT, "bits": population._space.bits, **details, "batch": run.batch}
    header |= _described(population._space) | {"archive": run.archive._settings}
    arrays = {name: population._scores[name] for name in SCORES.names or ()}
    arrays |= population._extras
    if run._raw:
        header["raw"] = {"worst": float(run._raw.worst), "best": float(run._raw.best)}
    if (described := run._described).names:
        ranges = described.declared
        header["descriptors"] = [{"name": n, "range": ranges.get(n)} for n in described.names]
        arrays["descriptors"] = described.table
    write_archive(
        {**header, **run._grid, **more},
        {"genomes": population._rows, **arrays, **more_arrays},
        file,
    )


def write_csv(population: Population, has_raws: bool, file: BinaryIO) -> None:
    file.write(b"genome,typicality,quality,fitness" + b",raw" * has_raws + b"\n")
    start, line = 0, b"%b" + b",%r" * (3 + has_raws) + b"\n"
    for bits in population._bit_rows():
        part = population._take(slice(start, start + len(bits)))
        genomes = (bits + ord("0")).view(f"S{bits.shape[1]}").ravel()
        columns = [genomes, part._scores["typicality"], part._scores["quality"], part.fitness]
        columns += [part._extras["raw"]] if has_raws else []
        rows = zip(*(column.tolist() for column in columns), strict=True)
        file.writelines(line % row for row in rows)
        start += len(bits)


def read_run(path: Path) -> dict[str, Any]:
    """Read a saved run, as the keyword arguments of `Run`."""
    return read_archive(path, "run saved by pcg search", FORMAT, fields_in)


def fields_in(header: Any, arrays: Any) -> dict[str, Any]:
    space = _space_in(header)
    rows = arrays["genomes"].astype(np.uint64, casting="equiv")
    scores = np.zeros(len(rows), SCORES)
    for name in SCORES.names or ():
        scores[name] = arrays[name].reshape(len(rows))
    extras = {
        name: arrays[name].astype(kind, casting="equiv").reshape(len(rows))
        for name, kind in EXTRAS.items()
        if name in arrays
    }
    population = Population(space, rows.reshape(len(rows), space._words), scores, **extras)
    return {
        "population": population,
        "batch": int(header.get("batch", 1)),
        "archive": _rebuilt(Archive, header.get("archive", {})),
        "_saved_grid": {name: header.get(name) for name in NO_GRID},
        "_saved_raw": _rebuilt(Raw, header["raw"]) if "raw" in header else None,
        "_saved_descriptors": _descriptors(header, arrays, len(rows)),
        **{name: kind(header[name]) for name, kind in _FIELDS.items()},
    }


def _described(space: Space) -> dict[str, Any]:
    """The header's fields for a space whose genes are not plain bits."""
    if space._is_measured_in_bits:
        return {}
    if space._symbols:
        arities = zip(space._symbols, space._genes.arities.tolist(), strict=True)
        return {"arities": dict(arities), "max_nodes": len(space.choices)}
    return {"choices": list(map(_described_choice, space.choices))}


def _described_choice(choice: Choice) -> Any:
    if isinstance(choice, Dependent):
        return {"on": int(choice.on), "sizes": list(map(int, choice.sizes))}
    return asdict(choice) if isinstance(choice, Real | Permutation) else int(choice)


def _space_in(header: Any) -> Space:
    try:
        if "arities" in header:
            return Space.of_trees(dict(header["arities"]), max_nodes=header["max_nodes"])
        if "choices" in header:
            return Space(list(map(_choice_in, header["choices"])))
    except InputError:
        raise ValueError("the space is damaged") from None
    return Space.of_bits(header["bits"])


def _choice_in(entry: Any) -> Choice:
    if not isinstance(entry, dict):
        return int(entry)
    kind = Real if "low" in entry else Dependent if "on" in entry else Permutation
    return kind(**entry)


def _descriptors(header: Any, arrays: Any, count: int) -> Descriptors:
    ranges = {str(entry["name"]): entry["range"] for entry in header.get("descriptors", ())}
    if not ranges:
        return Descriptors()
    declared = {name: (float(ends[0]), float(ends[1])) for name, ends in ranges.items() if ends}
    if not all(0 < high - low < np.inf for low, high in declared.values()):
        raise ValueError("a descriptor's range is empty")
    table = arrays["descriptors"].astype(np.float64, casting="equiv", copy=False)
    return Descriptors(tuple(ranges), table.reshape(count, len(ranges)), declared)


def _rebuilt(kind: type, arguments: Any) -> Any:
    try:
        return kind(**arguments)
    except InputError as error:
        raise ValueError(error) from None
