"""A saved run: a NumPy archive of plain arrays and one JSON header. See docs/formats.md."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from pcg._errors import InputError
from pcg._memory import free_bytes
from pcg._population import SCORES, Population
from pcg._space import Space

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


def run_bytes(run: Any) -> bytes:
    population = run.population
    details = {name: getattr(run, name) for name in _FIELDS}
    header = json.dumps({"format": FORMAT, "bits": population._space.bits, **details})
    arrays = {name: population._scores[name] for name in SCORES.names or ()}
    file = io.BytesIO()
    np.savez(file, header=np.array(header), genomes=population._rows, **arrays)
    return file.getvalue()


def csv_bytes(population: Population) -> bytes:
    file = io.BytesIO()
    file.write(b"genome,typicality,quality,fitness\n")
    start = 0
    for bits in population._bit_rows():
        part = population._take(slice(start, start + len(bits)))
        genomes = (bits + ord("0")).view(f"S{bits.shape[1]}").ravel()
        columns = (genomes, part._scores["typicality"], part._scores["quality"], part.fitness)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        file.writelines(b"%b,%r,%r,%r\n" % row for row in rows)
        start += len(bits)
    return file.getvalue()


def read_run(path: Path) -> dict[str, Any]:
    """The fields of the run that was saved there."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > free_bytes() / 2:
                raise InputError(f"{path} is too large to open in the memory that is free.")
        with np.load(path, allow_pickle=False) as arrays:
            return _fields(path, arrays)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    except InputError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        EOFError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        raise InputError(f"{path} is not a whole run saved by pcg search.") from None


def _fields(path: Path, arrays: Any) -> dict[str, Any]:
    header = json.loads(str(arrays["header"]))
    if header["format"] > FORMAT:
        raise InputError(f"{path} has format {header['format']}, from a later pcg. Upgrade pcg.")
    space = Space.of_bits(header["bits"])
    rows = arrays["genomes"].astype(np.uint64, casting="equiv")
    scores = np.zeros(len(rows), SCORES)
    for name in SCORES.names or ():
        scores[name] = arrays[name].reshape(len(rows))
    population = Population(space, rows.reshape(len(rows), space._words), scores)
    return {
        "population": population,
        **{name: kind(header[name]) for name, kind in _FIELDS.items()},
    }
