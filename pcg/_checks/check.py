"""`pcg.check`: tests that a domain or a searcher keeps the contract for plugins."""

import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from bitarray import bitarray

from pcg._base import registry
from pcg._base.errors import PcgError, what_it_did
from pcg._experiments.comparing.compare import SEARCHERS, compare
from pcg._search.adapters.domain import UserDomain, domain_from
from pcg._search.adapters.searcher import is_searcher, searcher_from
from pcg._search.domain import Domain
from pcg._search.search import Run, perform
from pcg._search.spaces.space import Dependent, Space

_BUDGET = 200
_SAMPLES = 30
_ROUNDING = 1e-6


class Finding(NamedTuple):
    """One part of the contract, and what is wrong with it: None if the plugin keeps it."""

    check: str
    problem: str | None


def check(plugin: Any) -> list[Finding]:
    """Test a domain, a searcher or a puzzle type, or a book's PDF against the rules of KDP.

    Raises InputError if it cannot be loaded.
    """
    if isinstance(plugin, str | Path) and str(plugin).lower().endswith(".pdf"):
        from pcg._booklets.printing.preflight import check_files  # here, since it brings PDFium

        return [Finding(*pair) for pair in check_files(Path(plugin)).items()]
    registry.forget_files()
    if _names_a_searcher(plugin):
        checks = _searcher_checks(plugin)
    elif _is_puzzle_type(plugin):
        from pcg._checks.puzzle_types import type_checks  # here, since it brings the engine

        checks = type_checks(plugin)
    else:
        checks = _domain_checks(plugin)
    findings = []
    for name, attempt in checks.items():
        try:
            measured = attempt()
        except PcgError as error:
            findings.append(Finding(name, str(error)))
            break  # the later checks depend on this one, and would only repeat its problem
        findings.append(Finding(f"{name}: {measured}" if isinstance(measured, str) else name, None))
    return findings


def _names_a_searcher(plugin: Any) -> bool:
    if not isinstance(plugin, str):
        return is_searcher(plugin)
    if registry.is_file_spec(plugin):
        found = registry.resolve("plugin", plugin)[0]
        return is_searcher(found) or hasattr(found, "ask") or hasattr(found, "tell")
    return registry.is_installed("searcher", plugin)


def _is_puzzle_type(plugin: Any) -> bool:
    found = registry.resolve("domain", plugin)[0] if isinstance(plugin, str) else plugin
    return hasattr(found, "_as_domain")


def _domain_checks(domain: Any) -> dict[str, Callable[[], object]]:
    live = domain_from(domain)
    checks: dict[str, Callable[[], object]] = {
        "scores are two numbers from 0 to 1": partial(_sample_scores, domain, 1)
    }
    if live.raw:
        checks["raw figures lie in their range"] = partial(_check_raw_figures, domain)
    if not live.is_noisy:
        checks["a genome always scores the same"] = partial(_check_scores_repeat, domain)
    checks["text, draw and canonical work"] = partial(_check_descriptions, domain)
    if isinstance(live, UserDomain) and live.measure():
        checks["distances make sense"] = partial(_check_distances, domain)
    checks |= {f"runs under {s}": partial(perform, domain, s, _BUDGET, 0) for s in SEARCHERS}
    if live.is_noisy:
        return checks | {"runs in workers": partial(_milestones, domain, "mc", 2)}
    return checks | {"gives the same results in workers": partial(_check_workers, domain, "mc")}


def _searcher_checks(searcher: Any) -> dict[str, Callable[[], object]]:
    searcher_from(searcher)
    spaces = {
        "70 bits": Space.of_bits(70),
        "dependent choices": Space([3, Dependent(0, [2, 9, 5]), 1000]),
        "expression trees": Space.of_trees({"x": 0, "neg": 1, "+": 2}, max_nodes=9),
        "a space smaller than the budget": Space.of_bits(2),
    }
    wide = _FakeDomain(spaces["70 bits"])
    return {
        "works with a budget of 1": partial(_checked_run, wide, searcher, 1),
        **{
            f"searches {name}": partial(_checked_run, _FakeDomain(space), searcher, _BUDGET)
            for name, space in spaces.items()
        },
        "a seed repeats": partial(_check_seed_repeats, wide, searcher),
        "gives the same results in workers": partial(_check_workers, wide, searcher),
    }


class _FakeDomain:
    """A domain for testing searchers. A genome's quality is arbitrary, but the same each time."""

    def __init__(self, space: Space) -> None:
        self.space = space

    def evaluate(self, genome: Any) -> tuple[float, float]:
        return 1.0, random.Random(str(genome)).random()


def _sample_genomes(bits: int) -> list[bitarray]:
    rng = random.Random(0)
    drawn = [bitarray(rng.choices((0, 1), k=bits)) for _ in range(_SAMPLES)]
    return [bitarray("0" * bits), bitarray("1" * bits), *drawn]


def _sample_scores(domain: Any, times: int) -> dict[str, set[float]]:
    """Score each sample genome `times` times, and return the fitness values that each one got."""
    seen: dict[str, set[float]] = {}

    class SampleSearcher:
        def __init__(self, space: Space, rng: Any) -> None:
            self.genomes = iter(_sample_genomes(space.bits) * times)

        def ask(self) -> bitarray | None:
            return next(self.genomes, None)

        def tell(self, genome: bitarray, fitness: float) -> None:
            seen.setdefault(genome.to01(), set()).add(fitness)

    perform(domain, SampleSearcher, _BUDGET, 0)
    return seen


def _check_scores_repeat(domain: Any) -> None:
    for genome, scores in _sample_scores(domain, 2).items():
        if len(scores) > 1:
            raise PcgError(
                f"The genome {genome} got the fitness values {sorted(scores)}, so no seed can "
                f"repeat a run. Seed any randomness from the genome, or set noisy = True."
            )


def _check_raw_figures(domain: Any) -> None:
    """A few figures beyond the range only earn a warning, but most leave nothing to climb."""
    run = perform(domain, "mc", _BUDGET, 0)
    if 2 * run.summary().get("raw_beyond_range", 0) > len(run.population):
        raise PcgError(f"In a population of {len(run.population)}, {run._range_warning()}")


def _shown_genomes(domain: Any, live: Domain) -> list[bitarray]:
    """Sample genomes, or valid ones if the domain has constraints, since no other is shown."""
    if not live.is_constrained:
        return _sample_genomes(live.space.bits)
    found = perform(domain, "ucg-plus", 10 * _BUDGET, 0).population
    return [member.genome for member in found[:_SAMPLES]]


def _check_descriptions(domain: Any) -> None:
    live = domain_from(domain)
    for genome in _shown_genomes(domain, live):
        for describe in (live.text, live.draw, live.canonical):
            describe(genome)


def _check_distances(domain: Any) -> None:
    live = domain_from(domain)
    measure = live.measure()
    assert measure

    def between(first: bitarray, second: bitarray) -> float:
        measure.data.remember(kept := live.space._pack(second), 0)
        distance: float = measure.data.distance(live.space._pack(first), kept, 0)
        if measure.errors:
            raise PcgError(f"Measuring a distance {what_it_did(measure.errors)}.")
        return distance

    for a, b in pairwise(_shown_genomes(domain, live)):
        if (own := between(a, a)) > _ROUNDING:
            raise PcgError(f"The genome {a.to01()} is {own:g} from itself. That must be 0.")
        if abs((there := between(a, b)) - (back := between(b, a))) > _ROUNDING:
            raise PcgError(
                f"The genomes {a.to01()} and {b.to01()} are {there:g} or {back:g} apart, by their "
                f"order. A distance must be the same both ways round."
            )


def _checked_run(domain: _FakeDomain, searcher: Any, budget: int) -> Run:
    run = perform(domain, searcher, budget, 0)
    if not run.evaluations:
        raise PcgError("The searcher proposed nothing: ask must return a genome.")
    return run


def _check_seed_repeats(domain: _FakeDomain, searcher: Any) -> None:
    first, second = (list(_checked_run(domain, searcher, _BUDGET).population) for _ in range(2))
    if first != second:
        raise PcgError("Two runs with one seed differ. Take all randomness from the `rng` given.")


def _milestones(domain: Any, searcher: Any, jobs: int) -> list[Any]:
    comparison = compare(domain, [searcher], budget=_BUDGET, runs=2, seed=0, jobs=jobs)
    return [result.milestones for results in comparison._results.values() for result in results]


def _check_workers(domain: Any, searcher: Any) -> None:
    if _milestones(domain, searcher, 1) != _milestones(domain, searcher, 2):
        raise PcgError(
            "Another process gets other results. Does the plugin use global state, the clock, or "
            "the order of a set?"
        )
