"""`pcg.booklet`: search for puzzles, and write them as a PDF with a manifest."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._booklets.finder import Finder, Order, grades_in, in_turn, numbered
from pcg._booklets.printing.design import Design
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._puzzles.records import Source
from pcg._puzzles.type_registry import PENTOMINOES, TypeRegistry
from pcg._search.running.budget import MAX_BUDGET


class _ByType(str):
    """The default searcher, which is this one for pentominoes and its own for any other type."""


_BY_TYPE = _ByType("ucg")


@protects_inputs
def booklet(
    output: FilePath = "booklet.pdf",
    *,
    count: int = 100,
    difficulty: str | Sequence[str] = "mixed",
    board: Source | Sequence[Source] = "6x10",
    hints: int | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    searcher: Any = _BY_TYPE,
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
    writer = BookletWriter(types, kinds, Path(output), look, png, svg)
    count = whole_number("count", count, len(kinds), MAX_COUNT)
    if (board != "6x10" or hints is not None) and all(k.name != PENTOMINOES for k in kinds):
        raise InputError(
            "--board and --hints are for pentominoes. Write a size as in --type sudoku:size=6."
        )
    if budget is not None:
        budget = whole_number("budget", budget, 1, MAX_BUDGET)
    finder = Finder(types, writer, exclude, None if searcher is _BY_TYPE else searcher, jobs)
    with finder.started(kinds, (count, difficulty, board, hints, budget), seed, resume) as seed:
        groups: list[Sequence[Any]] = []
        with progress_bar("Searching") as progress:
            for i, (kind, source) in enumerate(zip(kinds, types.sources, strict=True)):
                share = len(range(i, count, len(kinds)))
                is_installed = isinstance(source, str) and registry.is_installed("puzzle", source)
                allowance = max(1, budget * share // count) if budget else 0
                grades = grades_in(difficulty)
                order = Order(kind, share, grades, seed, is_installed, allowance, board, hints)
                groups.append(
                    finder.find(order, lambda done: progress((len(groups) + done) / len(kinds)))
                )
        puzzles = numbered(
            in_turn(groups) if look.newsletter else chain(*groups), look.first_number
        )
        return writer.write(
            puzzles,
            finder.details(budget),
            seed=seed,
            evaluations=finder.evaluations,
            notes=finder.notes,
        )
