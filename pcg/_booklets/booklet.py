"""`pcg.booklet`: a recipe from arguments, with a section for each type of puzzle."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._booklets.making import make
from pcg._booklets.printing.design import Design
from pcg._booklets.recipe import Chapter, Recipe, Share, grades_in
from pcg._booklets.writer import MAX_COUNT, Booklet
from pcg._puzzles.forms.records import Source
from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry
from pcg._search.running.budget import MAX_BUDGET


@protects_inputs
def booklet(
    output: FilePath = "booklet.pdf",
    *,
    count: int = 100,
    difficulty: str | Sequence[str] = "mixed",
    board: Source | Sequence[Source] = "6x10",
    hints: int | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    searcher: Any = None,
    budget: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    png: FilePath | None = None,
    svg: FilePath | None = None,
    type: Any = PENTOMINOES,
    resume: bool = False,
    **design: Any,
) -> Booklet:
    """Write a PDF of `count` puzzles to `output`, and a manifest beside it.

    The arguments are those of `pcg booklet`, and `type` may be a list. `design` takes its printing
    options, such as `title`, `paper`, `kdp` and `worksheet`. Raises InputError for a wrong one, and
    PcgError if that many puzzles cannot be found; either way, nothing is written.
    """
    types, look = TypeRegistry(type or PENTOMINOES), Design(**design)
    kinds = types.named
    count = whole_number("count", count, len(kinds), MAX_COUNT)
    if (board != "6x10" or hints is not None) and all(k.name != PENTOMINOES for k in kinds):
        raise InputError(
            "--board and --hints are for pentominoes. Write a size as in --type sudoku:size=6."
        )
    if budget is not None:
        budget = whole_number("budget", budget, 1, MAX_BUDGET)
    chapters = []
    for i, (kind, source) in enumerate(zip(kinds, types.sources, strict=True)):
        share = Share(len(range(i, count, len(kinds))), grades_in(difficulty))
        is_installed = isinstance(source, str) and registry.is_installed("puzzle", source)
        chapters.append(Chapter(kind, [share], is_installed, board=board, hints=hints))
    recipe = Recipe(look, chapters, exclude, searcher, budget=budget, png=png, svg=svg)
    return make(recipe, types, Path(output), seed, jobs, resume)
