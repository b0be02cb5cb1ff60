"""`pcg.census`: score all that a search could find, as ground truth for `compare`."""

import csv as csv_module
import io
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pcg._base.archives import read_archive, write_archive
from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.ledger import digest_of
from pcg._base.outputs import write_outputs
from pcg._base.progress import progress_bar
from pcg._base.writing import Content, check_distinct
from pcg._kernels.bits import Floats, Integers
from pcg._search.adapters.domain import domain_from
from pcg._search.domain import Contents, Domain
from pcg._search.results.population import Population, fitness_of
from pcg._workers.workers import Workers

FORMAT = 1

_TOP_ONE_IN = 100  # the top of a census is its best 1%


@dataclass(frozen=True, kw_only=True, eq=False)
class Census:
    """The scores of every challenge that has one solution, best first."""

    typicality: Floats
    quality: Floats
    _keys: Integers = field(repr=False)
    _scope: dict[str, Any]
    _best: str | None

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def fitness(self) -> Floats:
        return fitness_of(self.typicality, self.quality)

    def summary(self) -> dict[str, Any]:
        """What `pcg census --json` prints."""
        top = self.fitness[: self._top_count]
        return {
            **self._scope,
            "challenges": len(self),
            "deducible": int((self.typicality == 1).sum()),
            "best": float(top[0]) if len(top) else None,
            "best_challenge": self._best and self._best.split("/"),
            "top_count": len(top),
            "top_threshold": float(top[-1]) if len(top) else None,
        }

    @property
    def _top_count(self) -> int:
        """How many are in the best 1%, rounded up, with any that tie with the last of them."""
        if not len(self):
            return 0
        return int((self.fitness >= self.fitness[(len(self) - 1) // _TOP_ONE_IN]).sum())


class GroundTruth(NamedTuple):
    """The part of a census that runs are judged by: the best fitness, and the top 1%'s keys."""

    best: float
    top: Integers

    def figures(self, population: Population, domain: Domain) -> dict[str, Any]:
        keys = domain.census_keys(population._rows)
        return {
            "regret": self.best - float(population.fitness.max()) if population else None,
            "top_share": float(np.isin(self.top, keys).mean()),
            "deducible": len(np.unique(keys[population._scores["typicality"] == 1])),
        }


@protects_inputs
def census(
    domain: Any = "pentominoes",
    *,
    output: FilePath | None = None,
    csv: FilePath | None = None,
    jobs: int | None = None,
) -> Census:
    """Score every unique challenge of a spec such as "pentominoes:board=5x12,hints=4".

    `output` gets a file for `compare`, and `csv` a row for each challenge.
    """
    check_distinct([output, csv], "The census and the CSV")
    live = domain_from(domain)
    scope, workers = live.census_scope(), Workers(jobs)
    with progress_bar("Scoring") as progress:
        contents = live.census(workers, progress)
    order = np.argsort(-contents.scores.sum(axis=1), kind="stable")
    result = Census(
        typicality=contents.scores[order, 0],
        quality=contents.scores[order, 1],
        _keys=contents.keys[order],
        _scope=scope,
        _best=next(iter(contents.texts(order[:1])), None),
    )
    files: dict[Path, Content] = {}
    if csv is not None:
        files[Path(csv)] = _csv_bytes(result, contents, order)
    if output is not None:
        header = {"format": FORMAT, "scope": scope, "best": result._best}
        arrays = {"keys": result._keys, "typicality": result.typicality, "quality": result.quality}
        files[Path(output)] = partial(write_archive, header, arrays)
    write_outputs(files, f"census {digest_of(scope)}")
    return result


def ground_truth_for(given: Census | FilePath, domain: Domain) -> GroundTruth:
    scope = domain.census_scope()
    if not isinstance(given, Census):
        given = read_archive(Path(given), "census saved by pcg census", FORMAT, _from_archive)
    if differing := [name for name in scope if given._scope.get(name) != scope[name]]:
        raise InputError(
            f"The census is for another {' and '.join(differing)}. "
            f"Make one for this domain with pcg census."
        )
    if not len(given):
        raise InputError("The census is empty: no such challenge has one solution.")
    return GroundTruth(float(given.fitness[0]), given._keys[: given._top_count])


def _from_archive(header: Any, arrays: Any) -> Census:
    keys = arrays["keys"].astype(np.int64, casting="equiv").ravel()
    scores = {
        name: arrays[name].astype(float).reshape(len(keys)) for name in ("typicality", "quality")
    }
    return Census(_keys=keys, _scope=dict(header["scope"]), _best=header["best"], **scores)


def _csv_bytes(result: Census, contents: Contents, order: Integers) -> bytes:
    file = io.StringIO()
    writer = csv_module.writer(file, lineterminator="\n")
    writer.writerow(["challenge", "typicality", "quality", "fitness"])
    columns = (column.tolist() for column in (result.typicality, result.quality, result.fitness))
    writer.writerows(zip(contents.texts(order), *columns, strict=True))
    return file.getvalue().encode()
