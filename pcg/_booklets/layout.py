"""`pcg.layout`: print a manifest's puzzles again, without a search."""

import os
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import own_files, protects_inputs
from pcg._booklets.finder import numbered
from pcg._booklets.printing.design import Design
from pcg._booklets.stored import DESIGN_OPTIONS, stored_design, stored_puzzles, types_in
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._puzzles.forms.records import UNGRADED, AnyPuzzle
from pcg._puzzles.reading.manifest import Manifest, read_manifest
from pcg._puzzles.reading.type_registry import TypeRegistry


@protects_inputs
def layout(
    manifest: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    png: str | os.PathLike[str] | None = None,
    svg: str | os.PathLike[str] | None = None,
    type: Any = None,
    **design: Any,
) -> Booklet:
    """Lay the manifest's puzzles out in its order, numbered afresh, with a manifest to match.

    `output` defaults to the manifest's own PDF. The design is that of `booklet`, and whatever is
    not given stays as the manifest has it. `type` names any puzzle types of your own in it.
    """
    types, path = TypeRegistry(type), Path(manifest)
    with own_files():
        stored = read_manifest(path, types)
    if len(stored.entries) > MAX_COUNT:
        raise InputError(f"{path} lists over {MAX_COUNT:,} puzzles. Split it into volumes.")
    pdf = path.with_suffix(".pdf") if output is None else Path(output)
    details = {name: value for name, value in stored.details.items() if name not in DESIGN_OPTIONS}
    notes = []
    if recipe := details.pop("recipe", None):
        if os.path.realpath(pdf) == os.path.realpath(path.with_suffix(".pdf")):
            raise InputError(
                f"{pdf} was made from the recipe {recipe}, whose own pages this would lose. "
                f"Change the recipe and run pcg book, or name another PDF with -o."
            )
        notes.append(f"Only the puzzles are laid out, without the pages or names of {recipe}.")
    look = Design(**stored_design(stored, path, types) | design)
    writer = BookletWriter(types, types_in(stored, types), pdf, look, png, svg)
    puzzles = numbered(stored_puzzles(stored, path, types), look.first_number)
    seed = stored.details.get("seed")
    return writer.write(
        puzzles,
        details,
        seed=seed if isinstance(seed, int) else 0,
        evaluations=0,
        notes=notes + _notes(stored, puzzles, types),
        annotations=stored.entries,
    )


def _notes(stored: Manifest, puzzles: list[AnyPuzzle], types: TypeRegistry) -> list[str]:
    uses = Counter(puzzle.id for puzzle in puzzles)
    ids_of = defaultdict(set)
    for puzzle in puzzles:
        ids_of[types.examined(puzzle).identity].add(puzzle.id)
    twins = {puzzle_id for ids in ids_of.values() if len(ids) > 1 for puzzle_id in ids}
    stated = [entry.get("difficulty") for entry in stored.entries]
    remarks = {
        "These are listed more than once": [p for p in puzzles if uses[p.id] > 1],
        "These repeat another puzzle, since they leave the same to solve": [
            p for p in puzzles if p.id in twins
        ],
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
