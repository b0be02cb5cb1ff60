"""The booklet that a manifest describes, and whether the manifest is still as pcg wrote it."""

import re
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._base.inputs import own_files
from pcg._booklets.printing.design import FILE_OPTIONS, Design
from pcg._booklets.printing.printer import Printer
from pcg._booklets.printing.wording import english_phrases, title_phrase
from pcg._drawing.pdfium import page_texts
from pcg._puzzles.manifest import Manifest, read_manifest
from pcg._puzzles.phrases import phrases_in
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.records import AnyPuzzle
from pcg._puzzles.shelf import Shelf

DESIGN_OPTIONS = tuple(option.name for option in fields(Design))

_SEARCH_DETAILS = ("seed", "searcher", "budget", "evaluations", "notes")
_MAX_BYTES = 50_000_000
_DAMAGED = re.compile(r'(?=.*"format"\s*:\s*1\b)(?=.*"puzzles")', re.DOTALL)


def types_in(stored: Manifest, shelf: Shelf) -> list[PuzzleType]:
    return list(dict.fromkeys(shelf.of(entry["id"]) for entry in stored.entries))


def stored_design(stored: Manifest, path: Path, shelf: Shelf) -> dict[str, Any]:
    design = {name: stored.details[name] for name in DESIGN_OPTIONS if name in stored.details}
    for name in FILE_OPTIONS:  # which a manifest holds relative to its own folder
        if design.get(name) and isinstance(design[name], str):
            design[name] = path.parent / design[name]
    kinds = types_in(stored, shelf)
    english = phrases_in(english_phrases(kinds))
    if design.get("title") == english[title_phrase(kinds)]:  # new phrases may replace it
        del design["title"]
    return design


def stored_puzzles(stored: Manifest, path: Path, shelf: Shelf) -> list[AnyPuzzle]:
    return [_puzzle(shelf, path, n, entry) for n, entry in enumerate(stored.entries, 1)]


def _puzzle(shelf: Shelf, path: Path, number: int, entry: dict[str, Any]) -> AnyPuzzle:
    try:
        puzzle = (one := shelf.by_id(entry["id"])).puzzle(number, entry)
    except InputError as error:
        raise InputError(f"{path}, entry {number}: {error}") from None
    field, value = one.stated
    if entry.get(field, value) != value:
        verb = "are not those" if field == "clues" else "is not that"
        raise InputError(
            f"{path}, entry {number}: the {field} {verb} of its id. "
            f"To change a puzzle, give the id that `pcg solve` shows for it, and no {field}."
        )
    return puzzle


def check_replaceable(path: Path, shelf: Shelf) -> Manifest | None:
    """Refuse to overwrite a file that is not a manifest, since the user named only the PDF.

    Returns the manifest that is there, or None if it is damaged.
    """
    with own_files():
        try:
            return read_manifest(path, shelf)
        except InputError:
            with suppress(InputError):
                if _DAMAGED.match(read_text(path, limit=_MAX_BYTES)):
                    return None
    raise InputError(
        f"The manifest would replace {path}, which is some other file. "
        f"Move it, or give the booklet another name."
    )


def is_edited(stored: Manifest, path: Path, shelf: Shelf) -> bool:
    if stored.is_edited is not None:
        return stored.is_edited
    with suppress(InputError, OSError), own_files():
        return not _matches_its_booklet(stored, path, shelf)
    return True


def _matches_its_booklet(stored: Manifest, path: Path, shelf: Shelf) -> bool:
    """Whether a manifest with no checksum has just what pcg writes, and prints as its PDF does."""
    if not {"seed", "title", "paper"} <= set(stored.details) <= {*DESIGN_OPTIONS, *_SEARCH_DETAILS}:
        return False
    puzzles, pdf = stored_puzzles(stored, path, shelf), path.with_suffix(".pdf")
    entries = [{"rating": None, **entry} for entry in stored.entries]  # it was added later
    if entries != list(map(asdict, puzzles)):
        return False
    if not pdf.is_file():
        return True
    printer = Printer(shelf, types_in(stored, shelf), Design(**stored_design(stored, path, shelf)))
    pages = printer.lay_out(puzzles, seed=0).pages  # the seed changes only the cover's picture
    return _letters_by_line(printer.pdf(pages)) == _letters_by_line(pdf.read_bytes())


def _letters_by_line(pdf: bytes) -> list[list[list[str]]]:
    """Each page's lines as sorted letters, since releases order right-to-left text differently."""
    pages = (page.splitlines() for page in page_texts(pdf))
    return [[sorted(filter(str.isalnum, line)) for line in page] for page in pages]
