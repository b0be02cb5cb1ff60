"""`pcg.layout`: print a manifest's puzzles again, without a search."""

import os
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.inputs import own_files, protects_inputs
from pcg._booklets.finder import numbered
from pcg._booklets.printing.design import Design
from pcg._booklets.remarks import remarks_on
from pcg._booklets.stored import DESIGN_OPTIONS, stored_design, stored_puzzles, types_in
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._puzzles.reading.manifest import read_manifest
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
        notes=notes + remarks_on(puzzles, types, (), [e.get("difficulty") for e in stored.entries]),
        annotations=stored.entries,
    )
