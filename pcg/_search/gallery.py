"""Pictures of a run's elite."""

import logging
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._search.domain import Domain, draw_bits
from pcg._search.metrics import showcase
from pcg._search.search import Run
from pcg._search.user_domain import domain_from


def elite_drawings(run: Run, count: int, domain: Any = None) -> list[tuple[float, Drawing]]:
    """Up to `count` of the elite, each with its fitness, best first."""
    painter = domain_from(domain) if domain is not None else run._live_domain or _rebuilt(run)
    bits = run.population._space.bits
    if painter and painter.space.bits != bits:
        raise InputError(
            f"The run's genomes have {bits} bits, but that domain's have {painter.space.bits}. "
            f"The run was made with {run.domain}."
        )
    draw = painter.draw if painter else draw_bits
    return [(m.fitness, draw(m.genome)) for m in showcase(run.population.elite(), count, painter)]


def _rebuilt(run: Run) -> Domain | None:
    """A saved run is data, so only an installed domain is loaded on its word, never a file."""
    if registry.is_installed("domain", run.domain):
        return domain_from(run.domain)
    logging.getLogger("pcg").warning(
        "Drawing plain bits, since %r is not installed. For its own pictures, add --domain "
        "FILE.py::NAME.",
        run.domain,
    )
    return None
