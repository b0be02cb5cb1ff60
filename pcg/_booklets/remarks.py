"""What an editor should know of puzzles that no search chose for the book."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any

from pcg._puzzles.forms.records import UNGRADED, AnyPuzzle, PencilPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_NAMED = 12


def remarks_on(
    puzzles: Sequence[AnyPuzzle],
    types: TypeRegistry,
    earlier: Collection[str] = (),
    stated: Sequence[Any] = (),
) -> list[str]:
    """`earlier` are the ids of earlier volumes, and `stated` the grades in a manifest."""
    uses, ids_of, before = Counter(puzzle.id for puzzle in puzzles), defaultdict(set), set(earlier)
    for puzzle in puzzles:
        ids_of[types.examined(puzzle).identity].add(puzzle.id)
    twins = {puzzle_id for ids in ids_of.values() if len(ids) > 1 for puzzle_id in ids}
    remarks: dict[str, list[AnyPuzzle]] = {
        "These are listed more than once": [p for p in puzzles if uses[p.id] > 1],
        "These repeat another puzzle, since they leave the same to solve": [
            p for p in puzzles if p.id in twins
        ],
        "These were in an earlier volume": [p for p in puzzles if p.id in before],
        "These are past expert, and are printed as ungraded": [
            p for p in puzzles if p.difficulty == UNGRADED
        ],
        "Deduction does not finish these, so their hints stop short": [
            p for p in puzzles if isinstance(p, PencilPuzzle) and p.rating is None
        ],
        "Grades are computed, and these differ from the manifest's": [
            p for p, grade in zip_longest(puzzles, stated) if grade not in (None, p.difficulty)
        ],
    }
    numbers = {remark: [str(p.number) for p in which] for remark, which in remarks.items() if which}
    return [
        f"{remark}: {', '.join(own[:_NAMED])}{'…' if own[_NAMED:] else '.'}"
        for remark, own in numbers.items()
    ]
