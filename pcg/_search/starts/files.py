"""Reads `start`, the genomes that a search begins from, out of Python values and files."""

import csv
import heapq
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, islice, product
from pathlib import Path
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError
from pcg._base.files import check_version, is_archive, json_or_lines, read_text, unfenced
from pcg._search.domain import Domain
from pcg._search.results.metrics import varied_best
from pcg._search.results.population import Population
from pcg._search.results.run_file import read_run
from pcg._search.starts.genomes import StartGenomes, digits_in, located

MAX_STARTS = 10_000
MAX_BYTES = 50_000_000
BEST_OF_A_RUN = 100
RESULTS_FORMAT = 1
_LINES_BEFORE_A_HEADING = 5
_FILE_NAME = re.compile(r".*\.(jsonl?|run|[ct]sv|txt)", re.IGNORECASE)


def read_starts(domain: Domain, start: Any) -> list[bitarray]:
    """The distinct genomes that `start` gives, in its order. docs/levels.md lists its forms."""
    reader = StartGenomes(domain)
    if start is None:
        return []
    if isinstance(start, str) and _is_one_name(start) and not _is_start(reader, start):
        start = Path(start)
    if _is_source(start) or not _is_list(start):
        genomes = _from_value(reader, start, "The start")
    else:
        values = list(islice(start, max(MAX_STARTS, domain.space.bits) + 1))
        if any(map(_is_source, values)):
            _check_count(len(values), "The start")
            places = ((value, f"Start {number}") for number, value in enumerate(values, 1))
            genomes = [genome for pair in places for genome in _from_value(reader, *pair)]
        elif values:
            genomes = _from_list(reader, values, "The start")
        else:
            return []
    distinct = {genome.to01(): genome for genome in genomes}
    _check_count(len(distinct), "The start")
    return list(distinct.values())


def _is_one_name(text: str) -> bool:
    return "\n" not in text and digits_in(text) is None


def _is_list(value: Any) -> bool:
    is_one = isinstance(value, str | Mapping | bitarray) or hasattr(value, "genome")
    return isinstance(value, Iterable) and not is_one


def _is_source(value: Any) -> bool:
    """Whether a value is a file, a run or a population, any of which may hold many starts."""
    if isinstance(value, str):
        return bool(_FILE_NAME.fullmatch(value)) or os.path.isfile(value)  # noqa: PTH113  (never raises)
    return isinstance(value, os.PathLike | Population) or hasattr(value, "population")


def _is_start(reader: StartGenomes, text: str) -> bool:
    with suppress(InputError):
        return bool(reader.of(text, ""))
    return False


def _check_count(count: int, place: str) -> None:
    if not count:
        raise InputError(f"{place} holds no genome or content to start from.")
    if count > MAX_STARTS:
        raise InputError(f"{place} has more than {MAX_STARTS:,} items. Keep only the best.")


def _from_value(reader: StartGenomes, value: Any, place: str) -> list[bitarray]:
    if not _is_source(value):
        return [reader.of(value, place)]
    if isinstance(value, Population):
        _check_count(len(value), place)
        return [reader.of(member, place) for member in value]
    if hasattr(value, "population"):
        return _from_run(reader, value.population, place)
    return _from_file(reader, Path(value))


def _from_run(reader: StartGenomes, population: Population, place: str) -> list[bitarray]:
    _check_count(len(population[:1]), place)
    reader.of(population[0], place)  # a run of another domain is refused before its content is made
    best = varied_best(population.elite(), BEST_OF_A_RUN, reader.domain)
    return [member.genome for member in best]


def _from_list(reader: StartGenomes, values: Sequence[Any], place: str) -> list[bitarray]:
    """A list holds starts, unless its first item is none: then it may be one piece of content."""
    _check_count(len(values[:1]), place)
    try:
        first = reader.of(values[0], f"{place}, item 1")
    except InputError as as_item:
        if isinstance(values[0], Mapping | bitarray) or hasattr(values[0], "genome"):
            raise
        try:
            return [reader.of(values, place)]
        except InputError as as_whole:
            if isinstance(values[0], int | float | np.number):
                raise
            raise InputError(f"{as_item}\nNor is the list one start. {as_whole}") from None
    _check_count(len(values), place)
    return [first, *(reader.of(v, f"{place}, item {n}") for n, v in enumerate(values[1:], 2))]


def _from_file(reader: StartGenomes, path: Path) -> list[bitarray]:
    if is_archive(path):
        return _from_run(reader, read_run(path)["population"], str(path))
    text = unfenced(read_text(path, limit=MAX_BYTES))
    lines = text.split("\n")
    if text.lstrip()[:1] in ("[", "{"):
        return _from_json(reader, path, json_or_lines(text, path))
    if (cells := _genome_column(path, lines)) is not None:
        _check_count(len(cells), str(path))
        return [_from_cell(reader, cell, f"{path}, line {number}") for number, cell in cells]
    texts = list(islice(_typed_starts(reader, lines), MAX_STARTS + 1))
    _check_count(len(texts), str(path))
    return [reader.of(one, f"{path}, {place}") for place, one in texts]


def _from_json(reader: StartGenomes, path: Path, document: Any) -> list[bitarray]:
    match document:
        case {"results": results}:
            check_version(path, document, RESULTS_FORMAT)
            listed = results if isinstance(results, list) else []
            _check_count(len(listed), str(path))
            return [reader.of(one, f"{path}, result {n}") for n, one in enumerate(listed, 1)]
        case list():
            return _from_list(reader, document, str(path))
        case None:
            raise InputError(f"{path} is nested too deeply, or has too long a number.")
        case _:
            return [reader.of(document, str(path))]


def _genome_column(path: Path, lines: list[str]) -> list[tuple[int, str]] | None:
    """The cells under the heading `genome` with their line numbers, or None if there is none."""
    for top, separator in product(range(min(len(lines), _LINES_BEFORE_A_HEADING)), ",;\t|"):
        headings = [cell.strip(' "').lower() for cell in lines[top].split(separator)]
        if "genome" not in headings:
            continue
        table = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True)
        try:
            headings = [cell.strip().lower() for cell in next(table)]
            rows = [(top + table.line_num, row) for row in table if "".join(row).strip()]
            column = headings.index("genome")
        except (csv.Error, ValueError):
            fault = "a cell is too long, or lacks its closing quote"
            raise InputError(f"{path}, line {top + table.line_num}: {fault}.") from None
        if len(rows) > MAX_STARTS and "fitness" in headings:
            rows = _fittest(path, rows, headings.index("fitness"))
        return [(number, "".join(row[column : column + 1]).strip()) for number, row in rows]
    return None


def _fittest(
    path: Path, rows: list[tuple[int, list[str]]], column: int
) -> list[tuple[int, list[str]]]:
    """The best rows of a whole population, such as `pcg search --csv` writes."""
    try:
        best = heapq.nlargest(BEST_OF_A_RUN, rows, lambda r: float(r[1][column].replace(",", ".")))
    except (ValueError, IndexError):
        return rows
    logging.getLogger("pcg").warning(
        "%s has %s rows, so only the fittest %d are used.", path, f"{len(rows):,}", len(best)
    )
    return best


def _from_cell(reader: StartGenomes, cell: str, place: str) -> bitarray:
    with located(place):
        return reader.of_genome(cell)


def _typed_starts(reader: StartGenomes, lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each start of a plain text after its place: a line, or a grid between blank lines."""
    top = lines.index("The best:") + 1 if "The best:" in lines else 0  # as `pcg search` prints it
    numbered = enumerate(lines[top:], top + 1)
    for is_filled, group in groupby(numbered, lambda pair: bool(pair[1].strip(" \t,;\xa0"))):
        block = list(group) if is_filled else []
        if len(block) < 2 or any(_is_start(reader, line) for _, line in block[:3]):
            yield from ((f"line {number}", line) for number, line in block)
        else:
            yield f"lines {block[0][0]} to {block[-1][0]}", "\n".join(line for _, line in block)
