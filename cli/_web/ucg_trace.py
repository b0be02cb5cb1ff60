"""Records UCG on biominoes by observing each evaluation of a real run."""

from typing import Any

from pcg._kernels import graph
from pcg._search.loop import Loop, run
from pcg._search.population import fitness_of
from pcg.cli._web.terms import terms
from pcg.domains._biominoes import Biominoes
from pcg.searchers._ucg import UCG, State

_RIVALS_SHOWN = 7


def record(*, size: int, evaluations: int, c: float, seed: int) -> dict[str, Any]:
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


def _choice(state: State, above: list[int], vertex: int) -> dict[str, Any]:
    start, stop = graph.neighbour_span(state.edges, vertex)
    open_to_it = [n for n in state.edges.pool[start:stop].tolist() if n not in above]
    rivals = [terms(state.stats, vertex, n, state.exploration) for n in open_to_it]
    rivals.sort(key=lambda rival: -rival["total"])
    visits = int(state.stats[vertex]["visits"])
    return {"visits": visits, "count": len(rivals), "children": rivals[:_RIVALS_SHOWN]}
