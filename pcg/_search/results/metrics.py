"""The figures that a run is judged by. docs/search.md defines each one."""

import logging
from typing import Any

import numpy as np

from pcg._kernels.bits import Floats, Integers
from pcg._search.archive import Archive
from pcg._search.descriptors import Descriptors, is_outside
from pcg._search.domain import Domain
from pcg._search.results.diversity import distant_rows
from pcg._search.results.population import Population
from pcg._search.scores import Raw

_TOP = 1000
_SPREAD_POOL, _SPREAD_LIMIT = 10_000, 1000
_DOUBLINGS = 10

NO_GRID: dict[str, Any] = {"coverage": None, "qd_score": None}

_warn = logging.getLogger("pcg").warning


def elite_figures(elite: Population) -> dict[str, Any]:
    """The elite's size, fitness and diversity. An empty elite has None for all but its size."""
    fitness = elite.fitness
    figures = {n: float(getattr(fitness, n)()) if elite else None for n in ("min", "mean", "max")}
    return {"size": len(elite), **figures, "diversity": elite.diversity()}


def final_figures(population: Population) -> dict[str, Any]:
    elite = population.elite()
    return {
        "population": len(population),
        "elite": elite_figures(elite),
        "best_1000_mean": float(population.best(_TOP).fitness.mean()) if population else None,
        "spread": len(far_apart(elite, _SPREAD_LIMIT)),
    }


def raw_figures(population: Population, scale: Raw | None) -> dict[str, Any]:
    """The elite's raw figures, where they are finite, and how many members lie beyond the scale."""
    if "raw" not in population._extras:
        return {}
    figures: dict[str, Any] = {}
    raws = population.elite()._extras["raw"]
    if len(raws := raws[np.isfinite(raws)]):
        figures["raw_elite"] = {n: float(getattr(raws, n)()) for n in ("min", "mean", "max")}
    if scale:
        figures["raw_beyond_range"] = len(beyond_range(population, scale))
    return figures


def beyond_range(population: Population, scale: Raw) -> Floats:
    raws, (low, high) = (
        population._extras.get("raw", np.zeros(0)),
        sorted([scale.worst, scale.best]),
    )
    return np.extract(is_outside(raws, low, high), raws)


def descriptors_of(population: Population, domain: Domain, archive: Archive) -> Descriptors:
    """The population's descriptors. Faulty ones give a warning, and never an error."""
    try:
        described = domain.describe(population._rows)
        has_grid = described.can_place(archive)
    except MemoryError:  # the run itself can still be saved
        _warn("Memory ran out, so there is no coverage or QD-score.")
        return Descriptors()
    except Exception:  # only a user's code raises
        described, has_grid = Descriptors(), False
    if not has_grid:
        count = "two" if archive.descriptors == 2 else archive.descriptors
        _warn(
            f"The domain's descriptors did not give {count} numbers from 0 to 1, or with "
            "descriptor_ranges, so there is no coverage or QD-score. `pcg check` will say more."
        )
    for name, count in described.strays().items():
        low, high = described.declared[name]
        _warn(
            f"The descriptor {name!r} lies outside its range, {low:g} to {high:g}, for {count:,} "
            f"of the population. On a grid they count in the cells at its edge."
        )
    return described


def grid_figures(
    population: Population, described: Descriptors, archive: Archive, sizes: list[int]
) -> list[dict[str, Any]]:
    """Coverage and QD-score when the population had each of these sizes, or None for both."""
    if not described.can_place(archive):
        return [NO_GRID] * len(sizes)
    return archive._figures(described.places(archive), population.fitness, sizes)


def milestones(
    population: Population, described: Descriptors, archive: Archive, budget: int, has_raws: bool
) -> list[dict[str, Any]]:
    """The figures as they stood at budget / 1,024, and at each doubling of that."""
    points = sorted({max(1, budget >> n) for n in range(_DOUBLINGS + 1)})
    sizes = np.searchsorted(population._scores["found_at"], points, side="right").tolist()
    grids, rows = grid_figures(population, described, archive, sizes), []
    for point, size, grid in zip(points, sizes, grids, strict=True):
        elite = population[:size].elite()
        raws = leading_raws(elite) if has_raws else {}
        rows.append({"evaluations": point, "population": size} | elite_figures(elite) | grid | raws)
    return rows


def leading_raws(elite: Population) -> dict[str, float | None]:
    """The raw figure of the fittest member, and the elite's mean, where they are finite."""
    raws = elite._extras.get("raw", np.zeros(0))
    parts = {"raw_best": raws[:1], "raw_mean": raws}
    finite = {name: part[np.isfinite(part)] for name, part in parts.items()}
    return {name: float(part.mean()) if len(part) else None for name, part in finite.items()}


def far_apart(elite: Population, limit: int) -> Integers:
    """The ranks of those of the elite that are far from all that were kept before them."""
    return distant_rows(elite._space, elite._rows[:_SPREAD_POOL], limit)


def varied_best(elite: Population, count: int, domain: Domain | None) -> Population:
    """Up to `count` members with distinct content, best first, preferring those far apart."""
    chosen: dict[object, int] = {}
    for rank in [*far_apart(elite, _SPREAD_LIMIT).tolist(), *range(min(len(elite), _SPREAD_POOL))]:
        if len(chosen) == count:
            break
        chosen.setdefault(domain.canonical(elite[rank].genome) if domain else rank, rank)
    return elite._take(np.array(sorted(set(chosen.values())), np.int64))
