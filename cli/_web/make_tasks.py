"""The Make screen's tasks, each of which runs as a job: find puzzles, print them, and play them."""

from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

import pcg
from pcg._booklets.finder import numbered
from pcg._booklets.printing.design import Design
from pcg._booklets.writer import BookletWriter
from pcg._drawing.pdfium import opened
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.manifest import read_manifest
from pcg._puzzles.reading.type_registry import TypeRegistry
from pcg.cli._web.make_recipe import recipe_for
from pcg.cli._web.make_request import Selection
from pcg.cli._web.scratch import zip_folder

# Any puzzle fits these pages, and as worksheets they leave the puzzles in the order of the search.
_ANY_DESIGN: dict[str, Any] = {"worksheet": True, "paper": "24x24in", "answers": "none"}


class Found(NamedTuple):
    puzzles: list[AnyPuzzle]
    details: dict[str, Any]  # what a manifest records of the search


def find_puzzles(selection: Selection) -> Found:
    _write_drawings(selection)
    book = pcg.booklet(
        type=selection.types,
        difficulty=selection.grades,
        count=selection.size,
        seed=selection.seed,
        jobs=1,
        **_ANY_DESIGN,
    )
    details = read_manifest(book.manifest, TypeRegistry()).details
    kept = {name: details[name] for name in ("searcher", "budget", "evaluations")}
    # The manifest says which notes are the search's, but only the book's have their fields.
    kept["notes"] = [note for note in book.notes if note in details["notes"]]
    return Found(book.puzzles, kept)


def print_book(selection: Selection, found: Found, design: dict[str, Any]) -> dict[str, Any]:
    """Write the files that `pcg.booklet` would with this design, and describe them.

    `pcg.layout` would solve each puzzle again, and would not reorder tall boards to suit the page.
    """
    _write_drawings(selection)
    types = TypeRegistry(selection.types)
    writer = BookletWriter(types, types.named, Path("book.pdf"), Design(**design))
    groups = (writer.printer.packed(list(group)) for _, group in groupby(found.puzzles, types.of))
    book = writer.write(
        numbered(chain(*groups), 1),
        found.details,
        seed=selection.seed,
        evaluations=found.details["evaluations"],
        notes=found.details["notes"],
    )
    Path("book.toml").write_text(recipe_for(selection, design), "utf-8")
    files = {"book": book.pdf, "answers": book.answers, "cover": book.cover}
    return {
        "title": writer.printer.title,
        "notes": book.notes,
        "puzzles": [{"type": types.of(p).name, "grade": p.difficulty} for p in book.puzzles],
        "documents": {part: _document(path) for part, path in files.items() if path},
    }


def build_site(manifest: Path) -> str:
    """Write the folder `site`, and return the name of a zip file of it."""
    pcg.site(manifest, "site")
    return zip_folder(Path("site"))


def _write_drawings(selection: Selection) -> None:
    for file, rows in selection.drawings.items():
        Path(file).write_text("\n".join([*rows, ""]))


def _document(path: Path) -> dict[str, Any]:
    with opened(path.read_bytes()) as pdf:
        return {"file": path.name, "pages": len(pdf), "size": pdf.get_page_size(0)}
