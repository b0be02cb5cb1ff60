"""A population as columns, and as a CSV file that pandas and spreadsheets read without damage."""

import csv
import io
from typing import BinaryIO

import numpy as np

from pcg._base.tables import _escape_formula
from pcg._search.descriptors import Descriptors
from pcg._search.results.population import Population

_RESERVED = ("genome", "typicality", "quality", "fitness", "found_at", "raw", "samples")


def table_of(population: Population, described: Descriptors) -> dict[str, np.ndarray]:
    genomes = [genome for bits in population._bit_rows() for genome in _texts(bits)]
    numbers = {name: column.copy() for name, column in _numbers(population, described).items()}
    return {"genome": np.array(genomes, object), **numbers}


def write_table(population: Population, described: Descriptors, file: BinaryIO) -> None:
    numbers, start = _numbers(population, described), 0
    header = io.StringIO()
    csv.writer(header).writerow(["genome", *map(_escape_formula, numbers)])
    file.write(header.getvalue().removesuffix("\r\n").encode(errors="replace") + b"\n")
    line = "%s" + ",%r" * len(numbers) + "\n"
    for bits in population._bit_rows():
        columns = (column[start : start + len(bits)].tolist() for column in numbers.values())
        file.writelines((line % row).encode() for row in zip(_texts(bits), *columns, strict=True))
        start += len(bits)


def _texts(bits: np.ndarray) -> list[str]:
    """The underscore keeps a genome from being read as a number, and `bitarray` ignores it."""
    return ["_" + row.tobytes().decode() for row in bits + ord("0")]


def _numbers(population: Population, described: Descriptors) -> dict[str, np.ndarray]:
    scores = population._scores
    columns = {name: scores[name] for name in ("typicality", "quality")}
    columns |= {"fitness": population.fitness, "found_at": scores["found_at"], **population._extras}
    for name, values in described.columns().items():
        heading = name
        while heading in _RESERVED or (heading != name and heading in described.names):
            heading = f"descriptor_{heading}"
        columns[heading] = values
    return columns
