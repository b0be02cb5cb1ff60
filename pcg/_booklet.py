"""`pcg.booklet`: search for puzzles, and write them as a PDF with a manifest."""

import os
from dataclasses import dataclass
from pathlib import Path

from pcg import _registry
from pcg._drawing.pdf import to_pdf
from pcg._errors import InputError, one_of, whole_number
from pcg._files import check_writable, write_files
from pcg._manifest import manifest_text, read_ids
from pcg._print.book import book_pages
from pcg._print.cover import printable_title
from pcg._print.paper import PAPERS
from pcg._progress import progress_bar
from pcg._puzzles import GRADES, Puzzle, Request, Source
from pcg._random import choose_seed
from pcg._run import MAX_BUDGET
from pcg._search import label_of
from pcg._user_searcher import searcher_from

MAX_COUNT = 10_000


@dataclass(frozen=True, kw_only=True)
class Booklet:
    """A booklet that has been written. `notes` tell of anything that its maker should know."""

    pdf: Path
    manifest: Path
    pages: int
    seed: int
    evaluations: int
    puzzles: list[Puzzle]
    notes: list[str]


def booklet(
    output: str | os.PathLike[str] = "booklet.pdf",
    *,
    count: int = 100,
    difficulty: str = "mixed",
    board: Source = "6x10",
    hints: int = 3,
    searcher: str | type = "ucg",
    budget: int | None = None,
    paper: str = "a4",
    title: str = "Pentomino Puzzles",
    seed: int | None = None,
    jobs: int | None = None,
) -> Booklet:
    """Write a PDF of `count` puzzles to `output`, and a manifest beside it.

    The arguments are those of `pcg booklet`. Raises InputError for a wrong one, and PcgError if
    that many puzzles cannot be found; either way, nothing is written.
    """
    pdf, manifest = _destinations(Path(output))
    paper = one_of("paper", paper, PAPERS)
    title = printable_title(title, PAPERS[paper])
    count = whole_number("count", count, 1, MAX_COUNT)
    if budget is None:
        budget = 300 * max(count, 100)
    request = Request(
        count=count,
        difficulty=one_of("difficulty", difficulty, (*GRADES, "mixed")),
        board=board,
        hints=hints,
        searcher=searcher_from(searcher),
        budget=whole_number("budget", budget, 1, MAX_BUDGET),
        seed=choose_seed(seed),
        jobs=None if jobs is None else whole_number("jobs", jobs, 1, 1024),
    )
    family = _registry.puzzle_family()
    with progress_bar("Searching") as progress:
        puzzles, evaluations, notes = family.generate(request, progress)
    pages = book_pages(family, puzzles, title=title, paper=PAPERS[paper], seed=request.seed)
    details = {
        "title": title,
        "paper": paper,
        "searcher": label_of(searcher),
        "budget": request.budget,
        "evaluations": evaluations,
        "notes": notes,
    }
    listing = manifest_text(request.seed, details, puzzles)
    write_files({pdf: to_pdf(pages, title=title), manifest: listing.encode()})
    return Booklet(
        pdf=pdf,
        manifest=manifest,
        pages=len(pages),
        seed=request.seed,
        evaluations=evaluations,
        puzzles=puzzles,
        notes=notes,
    )


def _destinations(pdf: Path) -> tuple[Path, Path]:
    check_writable(pdf)
    if pdf.suffix.lower() != ".pdf":
        raise InputError(f"A booklet is a PDF, so its name must end in .pdf, unlike {pdf}.")
    manifest = pdf.with_suffix(".json")
    check_writable(manifest)
    if manifest.exists():  # the user named the PDF, but may not know of this one
        try:
            read_ids(manifest)
        except InputError:
            raise InputError(
                f"The manifest would replace {manifest}, which is some other file. "
                f"Move it, or give the booklet another name."
            ) from None
    return pdf, manifest
