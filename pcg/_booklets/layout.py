"""`pcg.layout`: print a manifest's puzzles again, without a search."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import own_files, protects_inputs
from pcg._booklets.printing.design import Design
from pcg._booklets.writer import DESIGN_OPTIONS, FILE_OPTIONS, MAX_COUNT, Booklet, BookletWriter
from pcg._puzzles.family import UNGRADED, Family, Puzzle, puzzle_family
from pcg._puzzles.manifest import Manifest, read_manifest
from pcg._puzzles.phrases import phrases_in


@protects_inputs
def layout(
    manifest: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    png: str | os.PathLike[str] | None = None,
    **design: Any,
) -> Booklet:
    """Lay the manifest's puzzles out in its order, numbered afresh, with a manifest to match.

    `output` defaults to the manifest's own PDF. The design is that of `booklet`, and whatever is
    not given stays as the manifest has it.
    """
    family, path = puzzle_family(), Path(manifest)
    with own_files():
        stored = read_manifest(path, family)
    if len(stored.entries) > MAX_COUNT:
        raise InputError(f"{path} lists over {MAX_COUNT:,} puzzles. Split it into volumes.")
    pdf = path.with_suffix(".pdf") if output is None else Path(output)
    design = _stored_design(stored, path, family) | design
    writer = BookletWriter(family, pdf, Design(**design), png)
    puzzles = [_puzzle(family, path, n, entry) for n, entry in enumerate(stored.entries, 1)]
    seed = stored.details.get("seed")
    return writer.write(
        puzzles,
        {name: value for name, value in stored.details.items() if name not in DESIGN_OPTIONS},
        seed=seed if isinstance(seed, int) else 0,
        evaluations=0,
        notes=_notes(stored, puzzles),
        annotations=stored.entries,
    )


def _stored_design(stored: Manifest, path: Path, family: Family) -> dict[str, Any]:
    design = {name: stored.details[name] for name in DESIGN_OPTIONS if name in stored.details}
    for name in FILE_OPTIONS:
        if design.get(name) and isinstance(design[name], str):
            design[name] = path.parent / design[name]
    if design.get("title") == phrases_in(family.phrases)["title"]:  # new phrases may replace it
        del design["title"]
    return design


def _puzzle(family: Family, path: Path, number: int, entry: dict[str, Any]) -> Puzzle:
    try:
        puzzle = family.puzzle(entry["id"], number)
    except InputError as error:
        raise InputError(f"{path}, entry {number}: {error}") from None
    if entry.get("grid", puzzle.grid) != puzzle.grid:
        raise InputError(
            f"{path}, entry {number}: the grid is not that of its id. "
            f"To change a puzzle, give the id that `pcg solve` shows for it, and no grid."
        )
    return puzzle


def _notes(stored: Manifest, puzzles: list[Puzzle]) -> list[str]:
    uses = Counter(puzzle.id for puzzle in puzzles)
    stated = [entry.get("difficulty") for entry in stored.entries]
    remarks = {
        "These are listed more than once": [p for p in puzzles if uses[p.id] > 1],
        "These are past expert, and are printed as ungraded": [
            p for p in puzzles if p.difficulty == UNGRADED
        ],
        "Grades are computed, and these differ from the manifest's": [
            p for p, grade in zip(puzzles, stated, strict=True) if grade not in (None, p.difficulty)
        ],
    }
    return [
        f"{remark}: {', '.join(str(p.number) for p in which[:12])}{'…' if which[12:] else '.'}"
        for remark, which in remarks.items()
        if which
    ]
