"""`pcg.booklet`: search for puzzles, and write them as a PDF with a manifest."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, one_of, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._booklets.printing.design import Design
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._kernels.random import choose_seed
from pcg._puzzles.family import GRADES, Family, Request, Source, puzzle_family
from pcg._puzzles.manifest import read_manifest
from pcg._search.loop import MAX_BUDGET
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers


@protects_inputs
def booklet(
    output: FilePath = "booklet.pdf",
    *,
    count: int = 100,
    difficulty: str | Sequence[str] = "mixed",
    board: Source | Sequence[Source] = "6x10",
    hints: int | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    searcher: str | type = "ucg",
    budget: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    png: FilePath | None = None,
    **design: Any,
) -> Booklet:
    """Write a PDF of `count` puzzles to `output`, and a manifest beside it.

    The arguments are those of `pcg booklet`. The design takes title, subtitle, author, paper,
    per_page, cell_size, colour, large_print, answers, nudges, cut_outs, kdp, saddle_stitch, font
    and phrases. Raises InputError for a wrong one, and PcgError if that many puzzles cannot be
    found; either way, nothing is written.
    """
    family = puzzle_family()
    writer = BookletWriter(family, Path(output), Design(**design), png)
    count = whole_number("count", count, 1, MAX_COUNT)
    if budget is None:
        is_sparse = hints in (1, 2)  # few such challenges are puzzles
        budget = (3000 if is_sparse else 300) * max(count, 100)
    seed = choose_seed(seed)
    request = Request(
        count=count,
        grades=_grades(difficulty),
        board=board,
        hints=hints,
        exclude=_excluded_ids(exclude, family, writer.manifest),
        searcher=searcher_from(searcher),
        budget=whole_number("budget", budget, 1, MAX_BUDGET),
        seed=seed,
        workers=Workers(jobs),
        check_printable=partial(writer.printer.check, count=count, seed=seed),
    )
    with progress_bar("Searching") as progress:
        puzzles, evaluations, notes = family.generate(request, progress)
    details = {
        "searcher": label_of(searcher),
        "budget": request.budget,
        "evaluations": evaluations,
        "notes": notes,
    }
    return writer.write(puzzles, details, seed=request.seed, evaluations=evaluations, notes=notes)


def _grades(difficulty: str | Sequence[str]) -> list[str]:
    """The grades that a name, a list of names, or names with commas between them ask for."""
    given = difficulty if isinstance(difficulty, list | tuple | set) else [difficulty]
    names = ",".join(map(str, given)).strip(", ").split(",")
    asked = {one_of("difficulty", name, (*GRADES, "mixed")) for name in names}
    return [grade for grade in GRADES if grade in asked or "mixed" in asked]


def _excluded_ids(
    given: FilePath | Iterable[FilePath], family: Family, replaced: Path
) -> list[str]:
    ids = []
    for path in map(Path, [given] if isinstance(given, str | os.PathLike) else given):
        manifest = path.with_suffix(".json") if path.suffix.lower() == ".pdf" else path
        if replaced.exists() and os.path.realpath(replaced) == os.path.realpath(manifest):
            raise InputError(
                f"The new volume would replace {manifest}, which it excludes. Name it with -o."
            )
        ids += [entry["id"] for entry in read_manifest(manifest, family).entries]
    return sorted(set(ids))
