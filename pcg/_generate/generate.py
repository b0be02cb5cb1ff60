"""`pcg.generate`: good results that differ, from any domain."""

import math
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.interrupts import deferred_interrupt
from pcg._base.messages import Message
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._generate.generated import Generated, ResultsFolder, results_of
from pcg._kernels.random import choose_seed
from pcg._render.content_pictures import check_scale
from pcg._search.adapters.domain import domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.domain import Domain
from pcg._search.running.batches import batches_for
from pcg._search.running.budget import check_budget
from pcg._search.sets.find_set import FoundSet, SetSearch
from pcg._search.starts.steering import steer

_BUDGETED_COUNTS = 10, 1000  # a default budget is for at least and at most this many results


class ShortfallError(PcgError):
    """`generate` found too few results, or was stopped by a plugin. `generated` has the rest."""

    generated: Generated


@protects_inputs
def generate(
    domain: Any,
    output: FilePath | None = None,
    *,
    count: int,
    budget: int | None = None,
    searcher: Any = "ucg-set",
    min_quality: float | None = None,
    min_distance: float = 1.0,
    start: Any = None,
    lock: Any = None,
    scale: int | None = None,
    seed: int | None = None,
    batch: int | None = None,
    jobs: int | None = None,
) -> Generated:
    """Search for the best `count` results of which no two are nearer than `min_distance`.

    They are written with their pictures to the folder `output`, even if there are too few, which
    then raises ShortfallError, or after Ctrl-C. `scale` is the pixels for each of a sprite's.
    The other arguments are as for `search`.
    """
    live, seed = domain_from(domain), choose_seed(seed)
    built = searcher_from(searcher).filling(live.archive_for(None))
    steering = steer(live, start, lock)
    search = SetSearch(live, count, min_quality, min_distance, steering)
    budget = _default_budget(live, search.count) if budget is None else budget
    check_budget(live.space, built, budget)
    if output is None and scale is not None:
        raise InputError("scale is for pictures, so it needs an output folder.")
    check_scale(live, scale)
    folder = None if output is None else ResultsFolder(Path(output))
    batches = batches_for(domain, searcher, batch, jobs)
    with batches.evaluator(domain, live) as evaluator, progress_bar("Searching") as progress:
        found = search.run(built, budget, seed, evaluator, progress)
    with deferred_interrupt():  # so that one more Ctrl-C loses nothing
        generated = Generated(
            domain=label_of(domain),
            searcher=label_of(searcher),
            seed=seed,
            count=search.count,
            budget=int(budget),
            batch=batches.size,
            min_quality=float(search.min_quality),
            min_distance=float(min_distance),
            evaluations=found.evaluations,
            distance_calls=found.distance_calls,
            results=results_of(live, found.results),
            _steering=steering.description(),
        )
        if folder and (generated.results or not found.stopped):
            folder.replace(generated, live, scale)
    kept = f" They are in {output}." * bool(folder and generated.results)
    so_far = f"Found {len(generated.results):,} of {search.count:,} results."
    if isinstance(found.stopped, KeyboardInterrupt):
        raise KeyboardInterrupt(so_far + kept)
    if found.stopped or len(generated.results) < search.count:
        cause, remedies = _why_too_few(found, live, search)
        message = Message(
            f"{so_far}{kept} {cause}",
            remedies,
            plain_cause=f"{so_far} {cause}",
            separator=", or ",
            last_separator=", or ",
        )
        error = ShortfallError(message)
        error.generated = generated
        raise error from found.stopped and found.stopped.__cause__
    return generated


def _default_budget(domain: Domain, count: int) -> int:
    least, most = _BUDGETED_COUNTS
    return min(max(count, least), most) * domain.ffes_per_result


def _why_too_few(found: FoundSet, domain: Domain, search: SetSearch) -> tuple[str, dict[str, str]]:
    """The cause of a shortfall, and the remedies that may give more."""
    if found.stopped:
        return str(found.stopped), {}
    scores = found.population._scores
    best = scores["quality"][scores["typicality"] >= domain.min_typicality].max(initial=-1)
    remedies = {} if found.exhausted else {"budget": "a larger --budget"}
    if best < 0:
        valid = " valid" * domain.is_constrained
        cause = f"Nothing{valid} reached a typicality of {domain.min_typicality:g}."
    elif best < search.min_quality:
        cause = f"The best quality was {math.floor(best * 1000) / 1000:g}."
        remedies["min-quality"] = f"a --min-quality below {search.min_quality:g}"
    else:
        cause = "All else was too like those" + ", or too poor" * (search.min_quality > 0) + "."
        remedies["min-distance"] = "a lower --min-distance"
        if search.min_quality > 0:
            remedies["min-quality"] = "a lower --min-quality"
    tried = " The searcher had nothing left to try." * found.exhausted
    return cause + tried, remedies
