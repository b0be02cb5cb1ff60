"""The route of the UCG screen: a recording of each evaluation in a real run on biominoes."""

from typing import Any

from flask import Blueprint

from pcg._kernels import graph
from pcg._search.results.population import fitness_of
from pcg._search.running.loop import Loop, run
from pcg.cli._web.fields import Fields
from pcg.cli._web.ucb_terms import ucb_terms
from pcg.domains._biominoes import Biominoes
from pcg.searchers._ucg import UCG, UcgState

_CHILDREN_SHOWN = 7

blueprint = Blueprint("ucg", __name__)


def warm_up() -> None:
    _record(size=8, evaluations=2, c=0.1, seed=0)


@blueprint.post("/ucg")
def ucg() -> dict[str, Any]:
    fields = Fields("size", "evaluations", "c", "seed")
    size, evaluations = fields.whole("size", 6, 3, 8), fields.whole("evaluations", 200, 1, 2000)
    return _record(size, evaluations, fields.number("c", 0.125, 0, 100), fields.seed())


def _record(size: int, evaluations: int, c: float, seed: int) -> dict[str, Any]:
    recorder = _Recorder(Biominoes(size=str(size)))
    run(recorder.domain, UCG(c=c), budget=evaluations, seed=seed, observer=recorder)
    return {"size": size, "steps": recorder.steps}


class _Recorder:
    def __init__(self, domain: Biominoes) -> None:
        self.domain, self.steps = domain, list[dict[str, Any]]()

    def before_tell(self, loop: Loop) -> None:
        state = loop.search.state
        path = state.path[: state.status[0]["depth"]].tolist()
        choices = [_choice(state, path[:i], vertex) for i, vertex in enumerate(path[:-2])]
        self.steps.append({"path": path, "choices": choices})

    def after_tell(self, loop: Loop) -> None:
        step, stats, population = self.steps[-1], loop.search.state.stats, loop.outcome().population
        typicality, quality = loop.scores.tolist()
        step.update(
            cells=self.domain.space._unpack(loop.genome).to01(),
            typicality=typicality,
            quality=quality,
            fitness=fitness_of(typicality, quality),
            visits=stats["visits"][step["path"]].tolist(),
            values=stats["value"][step["path"]].tolist(),
            population=len(population),
            elite=(population.elite()._scores["found_at"] - 1).tolist(),  # numbers of steps
        )


def _choice(state: UcgState, above: list[int], vertex: int) -> dict[str, Any]:
    """The UCB1 terms of a vertex's best neighbours, leaving out those above it on the path."""
    start, stop = graph.neighbour_span(state.edges, vertex)
    neighbours = [n for n in state.edges.pool[start:stop].tolist() if n not in above]
    children = [ucb_terms(state.stats, vertex, n, state.exploration) for n in neighbours]
    children.sort(key=lambda child: -child["total"])
    visits = int(state.stats[vertex]["visits"])
    return {"visits": visits, "count": len(children), "children": children[:_CHILDREN_SHOWN]}
