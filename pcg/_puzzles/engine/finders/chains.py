"""The last stage: an assumption that a chain of simple results refutes."""

from pcg._kernels.jit import inlined
from pcg._puzzles.engine.moves import CHAIN, clear_moves, offer, strike
from pcg._puzzles.engine.propagation import ENDLESS, assume, undo
from pcg._puzzles.engine.tables import NONE, Engine, is_single

MAX_DEPTH = 40


@inlined
def added_effort(depth: int) -> float:
    """That of a chain, beyond the effort of one that is a single layer deep."""
    return 4.0 * (depth * depth - 1)


def chains(engine: Engine, _size: int) -> None:
    """Offer one refutation: of those that are as short as any, the one that leads to the most."""
    base, harmless, max_depth = engine.scans[engine.scan].effort, engine.first, int(MAX_DEPTH)
    if engine.chains >= engine.most_chains:
        return
    while base + added_effort(max_depth) > engine.allowed_effort:
        max_depth -= 1
    engine.trail_top, most_gain = 0, 0
    for variable in range(engine.variable_count):
        harmless[variable] = -1 if engine.placed[variable] else engine.truth[variable]
    for variable in range(engine.variable_count):
        while engine.domains[variable] & ~harmless[variable]:
            values = engine.domains[variable] & ~harmless[variable]
            value = values & -values
            harmless[variable] |= value
            failed = assume(engine, variable, value, max_depth)
            if failed == NONE:  # so what follows is harmless too
                for i in range(engine.trail_top):
                    domain = engine.domains[engine.trail[i].variable]
                    harmless[engine.trail[i].variable] |= domain if is_single(domain) else 0
            undo(engine, 0)
            if failed >= 0:
                if engine.depth < max_depth:
                    max_depth, most_gain = engine.depth, 0
                assume(engine, variable, engine.domains[variable] & ~value, int(ENDLESS))
                gain = engine.trail_top
                undo(engine, 0)
                if gain > most_gain:
                    most_gain = gain
                    clear_moves(engine)
                    strike(engine, variable, value)
                    offer(engine, CHAIN, failed, variable, value, base + added_effort(max_depth))
