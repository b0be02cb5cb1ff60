"""A picture of each technique that a book's puzzles need, from puzzles that it does not hold."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from pcg._puzzles.examining.choice import pencil_of
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import Panel
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.adapters.searcher import searcher_from

_BUDGET = 400
_LARGEST, _SMALL = 9, 7  # a grid that is usually larger than the first is taught at the second
_TOO_LARGE = 16  # for a picture with pencil marks, on a small page
_SHOWN = 3  # of a technique's steps, of which the one that changes most is taught


def lessons(puzzles: Sequence[Pencil], say: Phrases) -> list[Panel]:
    """Easiest first. A technique that the phrases have no title for is left out."""
    kind, words = puzzles[0].kind, puzzles[0].words(say)
    if not words.speaks("lessons"):
        return []
    needed = {name: one for one in puzzles for name in one.techniques}
    ladders = (
        t
        for kind_class in dict.fromkeys(type(one.kind) for one in puzzles)
        for t in kind_class._ladder()
    )
    efforts = dict.fromkeys(t.name for t in sorted(ladders, key=lambda t: (t.level, t.effort)))
    names = [n for n in efforts if n in needed and (n == "chain" or words.title_of(n))]
    most = min(kind.usual_size if kind.usual_size <= _LARGEST else _SMALL, *puzzles[0].shape)
    size = max((size for size in kind.sizes if size <= most), default=kind.sizes[0])
    shown, examples, panels = {one.identity for one in puzzles}, list[Pencil](), []
    for name in reversed(names):  # since an example of a hard one has easier ones too
        if not any(name in one.techniques for one in examples):
            kind_class: Any = type(needed[name].kind)
            found = _example(kind_class, size, name)
            examples += [found] if found and found.identity not in shown else []
        example = next((one for one in reversed(examples) if name in one.techniques), None)
        if max((one := example or needed[name]).shape) > _TOO_LARGE:
            continue
        steps = zip(range(_SHOWN), one.told(one.words(say, point=True), only=[name]), strict=False)
        told = max((told for _, told in steps), key=lambda told: len({*told.placed, *told.kept}))
        panels.append(one.panel(told) if example else one.bare_panel(told))
    return panels[::-1]


@lru_cache(256)
def _example(kind_class: Any, size: int, technique: str) -> Pencil | None:
    kind, rng = kind_class(size=str(size), needs=technique), Random(technique)
    aim, searcher = aim_at(kind, "any"), searcher_from(SEARCHER)
    found = find_puzzle(kind, aim, searcher, _BUDGET, rng, Effort(polish=0))
    return (
        pencil_of(kind, found.draft.encoding.clues(found.genes)) if found.typicality == 1 else None
    )
