"""Fills a set of maps, with a search for each, and says why one cannot be found."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray
from bitarray.util import ba2hex, hex2ba

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._maps.brief import Brief
from pcg._maps.domain import MapDomain, best_map
from pcg._maps.layout import Layout
from pcg._maps.request import Request
from pcg._maps.style import FREE
from pcg._search.adapters.searcher import searcher_from
from pcg._search.results.population import MIN_TYPICALITY
from pcg._search.sets.selection import Selection

_TRIES = 4
_APART = 0.25  # of the free cells in which two shuffled maps would differ


class Task(NamedTuple):
    brief: Brief
    own: Callable[[Layout], Any] | None
    searcher: Any
    budget: int | None
    seed: int
    tries: int = 1


class Found(NamedTuple):
    genome: bitarray
    layout: Layout
    typicality: float
    quality: float


def own_fitness(request: Request, source: Any) -> Callable[[Layout], Any] | None:
    """`source` is a function of a map's rows, or its name as `file.py::name`."""
    if isinstance(source, str) and source and not registry.is_file_spec(source):
        raise InputError(f"Name a fitness as mine.py::score, not {source!r:.60}.")
    function = (
        registry.resolve("fitness", source)[0] if source and isinstance(source, str) else source
    )
    naming = request.legend.tile_names, request.legend.example.is_text
    return (lambda layout: function(layout.rows(*naming))) if function else None


def search(task: Task) -> list[Any]:
    domain = MapDomain(task.brief, task.own)
    best = best_map(domain, searcher_from(task.searcher), task.seed, task.budget)
    return [ba2hex(best.genome + bitarray(-len(best.genome) % 4)), *best[1:]]


class MapSelection(Selection[Task, Found]):
    def __init__(self, domain: MapDomain, *rest: Any) -> None:
        super().__init__(search, *rest)
        self._domain = domain

    def key(self, task: Task) -> str:
        return str(task.seed)

    def candidates(self, task: Task | None, result: list[Any]) -> Iterator[Found]:
        genome = hex2ba(result[0], "big")[: self._domain.space.bits]
        yield Found(genome, self._domain.layout(genome), *result[1:3])

    def accepts(self, task: Task, found: Found) -> bool:
        return found.typicality == 1 and self.is_new(found)

    def is_new(self, found: Found) -> bool:
        cells = found.layout.grid[is_free := self._domain._brief.template == FREE]
        shuffled = 1 - ((np.bincount(cells) / max(1, len(cells))) ** 2).sum()
        gaps = (np.count_nonzero(cells != one.layout.grid[is_free]) for one in self.chosen)
        return all(gap > _APART * shuffled * len(cells) for gap in gaps)

    def retry(self, task: Task, result: list[Any]) -> Task | None:
        if task.tries >= _TRIES:
            return None
        return task._replace(seed=self.rng.getrandbits(48), tries=task.tries + 1)

    def merit(self, task: Task, reject: Found) -> Any:
        is_usable = reject.typicality >= MIN_TYPICALITY and self.is_new(reject)
        return (reject.typicality, reject.quality) if is_usable else None

    def why_short(self) -> str:
        best = max(self._rejects, key=lambda found: found.typicality)
        self._domain.layout(best.genome)
        survey, brief = self._domain._judge.survey, self._domain._brief
        looser = "more --symmetry, a smaller --pattern or more examples"
        if best.typicality >= MIN_TYPICALITY:
            return f"The rest were too much alike. Try a larger size, {looser}."
        if not best.typicality:
            return f"The patterns did not fit together. Try another size, --border none, {looser}."
        if survey.areas != 1:
            return (
                f"The best had {survey.areas} separate areas. Add tiles to --walk, or try {looser}."
            )
        if survey.barred < brief.locks:
            return (
                f"The best had room for {survey.barred} of the locks, and each needs a doorway "
                f"one cell wide. Draw more of those, or try fewer locks or a larger size."
            )
        if survey.length < brief.length:
            advice = f"Try a shorter --length, a larger size, {looser}."
            return f"The longest way was {survey.length} steps. {advice}"
        return "There was too little floor. Try fewer items, or a larger size."
