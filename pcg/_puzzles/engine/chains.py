"""The third stage: an assumption that a chain of simple results refutes."""

from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.engine.moves import CHAIN, offer, strike
from pcg._puzzles.engine.propagation import assume, undo
from pcg._puzzles.engine.tables import NONE, Engine, is_single

MAX_DEPTH = 40


@inlined
def chain_effort(depth: int) -> float:
    return 40.0 + 4.0 * depth * depth


@kernel
def find_chains(engine: Engine, most_effort: float) -> None:
    """Offer each refutation that is as short as any."""
    status, harmless, max_depth = engine.status[0], engine.notes, int(MAX_DEPTH)
    while max_depth and chain_effort(max_depth) > most_effort:
        max_depth -= 1
    status["trail"] = 0
    for variable in range(len(harmless)):
        harmless[variable] = -1 if engine.placed[variable] else engine.truth[variable]
    for variable in range(len(harmless)):
        while engine.domains[variable] & ~harmless[variable]:
            values = engine.domains[variable] & ~harmless[variable]
            value = values & -values
            harmless[variable] |= value
            failed = assume(engine, variable, value, max_depth)
            for i in range(status["trail"] * (failed == NONE)):  # what follows is harmless too
                domain = engine.domains[engine.trail[i, 0]]
                harmless[engine.trail[i, 0]] |= domain if is_single(domain) else 0
            undo(engine, 0)
            if failed >= 0:
                if status["depth"] < max_depth:
                    max_depth, status["moves"], status["removals"] = status["depth"], 0, 0
                strike(engine, variable, value)
                offer(engine, CHAIN, failed, variable, value, chain_effort(max_depth))
