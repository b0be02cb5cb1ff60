"""The two genomes of a challenge. Each is a space, and a kernel from its choices to hints."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pcg._bits import Integers, Words
from pcg._errors import InputError
from pcg._genes import Genes, decode
from pcg._jit import inlined, kernel
from pcg._space import Dependent, Space
from pcg.domains._pentominoes.deduction import AGREEMENT, ALL_PIECES, CONTRADICTION, Solver, solve
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import Placements
from pcg.domains._pentominoes.scoring import Aim, score, work_in
from pcg.domains._pentominoes.solutions import hint_sets

_PIECES = len(LETTERS)


class PaperTables(NamedTuple):
    first: Integers  # piece -> its first placement
    masks: Integers


class TilingTables(NamedTuple):
    tilings: Integers
    hint_sets: Integers


class Bench(NamedTuple):
    """All that one run's evaluations need."""

    tables: Any
    genes: Genes
    choices: Integers
    hints: Integers
    solver: Solver
    aim: Aim


class Encoding(NamedTuple):
    space: Space
    tables: PaperTables | TilingTables
    find_hints: Callable[[Any, Integers, Integers], bool]  # False where they clash
    evaluate: Callable[[Bench, Words], tuple[float, float]]


def paper_encoding(placements: Placements, hints: int) -> Encoding:
    """A piece and one of its placements, for each hint. Most genomes are worthless."""
    counts = np.diff(placements.first).tolist()
    if hints == 0:
        raise InputError("The paper's encoding needs a hint. Add one, or use encoding=tiling.")
    if 0 in counts:
        raise InputError(f"The {LETTERS[counts.index(0)]} piece fits nowhere on this board.")
    genes = [gene for i in range(hints) for gene in (_PIECES, Dependent(2 * i, counts))]
    tables = PaperTables(placements.first, placements.masks)
    return Encoding(Space(genes), tables, _paper_hints, _evaluate_paper)


def tiling_encoding(tilings: Integers, hints: int) -> Encoding:
    """One of these tilings, and which of its pieces to show. Every genome has a solution."""
    tables = TilingTables(np.ascontiguousarray(tilings), hint_sets(hints))
    space = Space([len(tables.tilings), len(tables.hint_sets)])
    return Encoding(space, tables, _tiling_hints, _evaluate_tiling)


@inlined
def _paper_hints(tables: PaperTables, choices: Integers, hints: Integers) -> bool:
    pieces = filled = 0
    for i in range(len(hints)):
        piece = choices[2 * i]
        hints[i] = tables.first[piece] + choices[2 * i + 1]
        if pieces >> piece & 1 or filled & tables.masks[hints[i]]:
            return False
        pieces |= 1 << piece
        filled |= tables.masks[hints[i]]
    return True


@inlined
def _tiling_hints(tables: TilingTables, choices: Integers, hints: Integers) -> bool:
    for i in range(len(hints)):
        hints[i] = tables.tilings[choices[0], tables.hint_sets[choices[1], i]]
    return True


@kernel
def _evaluate_paper(bench: Bench, genome: Words) -> tuple[float, float]:
    decode(bench.genes, genome, bench.choices)
    return _judge(bench) if _paper_hints(bench.tables, bench.choices, bench.hints) else (0.0, 0.0)


@kernel
def _evaluate_tiling(bench: Bench, genome: Words) -> tuple[float, float]:
    decode(bench.genes, genome, bench.choices)
    _tiling_hints(bench.tables, bench.choices, bench.hints)
    return _judge(bench)


@inlined
def _judge(bench: Bench) -> tuple[float, float]:
    solver = bench.solver
    # Bare constants would compile a second copy of the solver, specialised to their values.
    if solve(solver, int(ALL_PIECES), bench.hints, int(AGREEMENT)) == CONTRADICTION:
        return 0.0, 0.0
    work = work_in(solver.steps[: solver.step_count[0]])
    return score(work, _PIECES - len(bench.hints), bench.aim)
