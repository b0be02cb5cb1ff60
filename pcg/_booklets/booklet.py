"""`pcg.booklet`: search for puzzles, and write them as a PDF with a manifest."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._booklets.printing.design import Design
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._kernels.random import choose_seed
from pcg._puzzles.family import GRADES, AnyPuzzle, Request, Source
from pcg._puzzles.manifest import read_manifest
from pcg._puzzles.shelf import PENTOMINOES, Shelf
from pcg._search.loop import MAX_BUDGET
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers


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
    type: Any = PENTOMINOES,
    **design: Any,
) -> Booklet:
    """Write a PDF of `count` puzzles to `output`, and a manifest beside it.

    The arguments are those of `pcg booklet`, and `type` may be a list.
    The design takes title, subtitle, author, paper,
    per_page, cell_size, colour, large_print, answers, nudges, cut_outs, kdp, saddle_stitch, font
    and phrases. Raises InputError for a wrong one, and PcgError if that many puzzles cannot be
    found; either way, nothing is written.
    """
    shelf = Shelf(type or PENTOMINOES)
    kinds = shelf.named
    writer = BookletWriter(shelf, kinds, Path(output), Design(**design), png)
    count, seed = whole_number("count", count, len(kinds), MAX_COUNT), choose_seed(seed)
    if (board != "6x10" or hints is not None) and all(f.name != PENTOMINOES for f in kinds):
        raise InputError(
            "--board and --hints are for pentominoes. Write a size as in --type sudoku:size=6."
        )
    if budget is not None:
        budget = whole_number("budget", budget, 1, MAX_BUDGET)
    excluded = _excluded_ids(exclude, shelf, writer.manifest)
    searchers = [kind._searcher if searcher is _BY_TYPE else searcher for kind in kinds]
    built = list(map(searcher_from, searchers))
    puzzles: list[AnyPuzzle] = []
    budgets, evaluations, notes = [], 0, list[str]()
    with progress_bar("Searching") as progress:
        for i, kind in enumerate(kinds):
            share = len(range(i, count, len(kinds)))
            earlier = [*excluded, *(puzzle.id for puzzle in puzzles)]
            request = Request(
                count=share,
                grades=_grades(difficulty),
                board=board,
                hints=hints,
                exclude=[text for text in earlier if shelf.of(text).name == kind.name],
                searcher=built[i],
                budget=max(1, budget * share // count) if budget else 0,
                seed=seed,
                workers=Workers(jobs),
                is_portable=_is_installed("puzzle", shelf.sources[i])
                and _is_installed("searcher", searchers[i]),
                check_printable=partial(writer.printer.check, count=share, seed=seed),
            )
            request = kind._completed(request)
            batch = kind._batch(request, lambda done, i=i: progress((i + done) / len(kinds)))  # type: ignore[misc]
            puzzles += [replace(p, number=n) for n, p in enumerate(batch.puzzles, len(puzzles) + 1)]
            budgets.append(request.budget)
            evaluations, notes = evaluations + batch.evaluations, notes + batch.notes
    details = {
        "searcher": " and ".join(dict.fromkeys(map(label_of, searchers))),
        "budget": budget or (sum(budgets) if all(budgets) else None),
        "evaluations": evaluations,
        "notes": notes,
    }
    return writer.write(puzzles, details, seed=seed, evaluations=evaluations, notes=notes)


def _is_installed(kind: str, source: Any) -> bool:
    return isinstance(source, str) and registry.is_installed(kind, source)


def _grades(difficulty: str | Sequence[str]) -> list[str]:
    """The grades that a name, a list of names, or names with commas between them ask for."""
    given = difficulty if isinstance(difficulty, list | tuple | set) else [difficulty]
    names = ",".join(map(str, given)).strip(", ").split(",")
    asked = {one_of("difficulty", name, (*GRADES, "mixed")) for name in names}
    return [grade for grade in GRADES if grade in asked or "mixed" in asked]


def _excluded_ids(given: FilePath | Iterable[FilePath], shelf: Shelf, replaced: Path) -> list[str]:
    ids = []
    for path in map(Path, [given] if isinstance(given, str | os.PathLike) else given):
        manifest = path.with_suffix(".json") if path.suffix.lower() == ".pdf" else path
        if replaced.exists() and os.path.realpath(replaced) == os.path.realpath(manifest):
            raise InputError(
                f"The new volume would replace {manifest}, which it excludes. Name it with -o."
            )
        ids += [entry["id"] for entry in read_manifest(manifest, shelf).entries]
    return sorted(set(ids))
