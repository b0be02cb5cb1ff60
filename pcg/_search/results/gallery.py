"""Pictures of a run's elite."""

import logging
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._search.adapters.domain import domain_from
from pcg._search.domain import Domain, draw_bits
from pcg._search.results.metrics import varied_best
from pcg._search.results.population import Population
from pcg._search.search import Run


def elite_drawings(run: Run, count: int, domain: Any = None) -> list[tuple[float, Drawing]]:
    """Drawings of up to `count` of the elite, each after its fitness, best first."""
    source, members = shown_elite(run, count, domain)
    draw = source.draw if source else draw_bits
    return [(member.fitness, draw(member.genome)) for member in members]


def shown_elite(run: Run, count: int, domain: Any = None) -> tuple[Domain | None, Population]:
    """The domain that draws a run, if there is one, and up to `count` of the elite that differ."""
    source = domain_from(domain) if domain is not None else run._live_domain or _domain_of(run)
    bits = run.population._space.bits
    source = source and source.for_genomes_of(bits)
    if source and source.space.bits != bits:
        raise InputError(
            f"The run's genomes have {bits} bits, but that domain's have {source.space.bits}. "
            f"The run was made with {run.domain}."
        )
    return source, varied_best(run.population.elite(), count, source)


def _domain_of(run: Run) -> Domain | None:
    """The run's domain if it is installed. A saved run is data, so it never loads a file."""
    if registry.is_installed("domain", run.domain):
        return domain_from(run.domain)
    logging.getLogger("pcg").warning(
        "Drawing plain bits, since %r is not installed. For its own pictures, add --domain "
        "FILE.py::NAME.",
        run.domain,
    )
    return None
