"""Writes a booklet's files: the PDF, its manifest, and any answers and pictures beside them."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.writing import check_writable, keep_aside, write_files
from pcg._booklets.printing.book import Printer, Volume
from pcg._booklets.printing.design import Design
from pcg._booklets.stored import DESIGN_OPTIONS, FILE_OPTIONS, check_replaceable, is_edited
from pcg._drawing.png import pages_as_png
from pcg._puzzles.family import AnyPuzzle
from pcg._puzzles.manifest import manifest_text
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.shelf import Shelf

MAX_COUNT = 10_000


@dataclass(frozen=True, kw_only=True)
class Booklet:
    """A booklet that has been written. `notes` holds warnings and advice for its maker."""

    pdf: Path
    manifest: Path
    pages: int
    seed: int
    evaluations: int
    puzzles: list[Any]  # each a Puzzle, or a PencilPuzzle
    notes: list[str]
    answers: Path | None = None
    pictures: list[Path] = field(default_factory=list)


class BookletWriter:
    """Writes a booklet's files. It checks the design and the paths when made, before any search."""

    def __init__(
        self,
        shelf: Shelf,
        kinds: Sequence[PuzzleType],
        pdf: Path,
        design: Design,
        png: str | os.PathLike[str] | None,
    ) -> None:
        check_writable(pdf)
        if pdf.suffix.lower() != ".pdf":
            raise InputError(f"A booklet is a PDF, so its name must end in .pdf, unlike {pdf}.")
        self.pdf, self.manifest = pdf, pdf.with_suffix(".json")
        self._answers = pdf.with_stem(f"{pdf.stem}-answers")
        self._png = None if png is None else Path(png)
        self._shelf = shelf
        check_writable(self.manifest)
        if self.manifest.is_file():
            check_replaceable(self.manifest, shelf)
        if design.answers == "separate":
            check_writable(self._answers)
        if self._png:
            check_writable(self._png / f"{self._answers.stem}-001.png")
            check_writable(self._png / f"{pdf.stem}-001.png")
        self.printer = Printer(shelf, kinds, design)

    def write(
        self,
        puzzles: list[AnyPuzzle],
        details: Mapping[str, Any],
        *,
        seed: int,
        evaluations: int,
        notes: list[str],
        annotations: Sequence[Mapping[str, Any]] = (),
    ) -> Booklet:
        """Write all the files. `details` and each puzzle's `annotations` go into the manifest."""
        printer = self.printer
        volume = printer.lay_out(puzzles, seed)
        extras = annotations or [{}] * len(puzzles)
        entries = [{**extra, **asdict(p)} for extra, p in zip(extras, puzzles, strict=True)]
        files = {self.pdf: printer.pdf(volume.pages)}
        files[self.manifest] = manifest_text({"seed": seed, **self._design(), **details}, entries)
        notes = notes + printer.notes(len(volume.pages))
        if volume.answers:
            files[self._answers] = printer.pdf(volume.answers)
        elif os.path.exists(self._answers):  # noqa: PTH110  (never raises)
            notes.append(f"{self._answers} is from an earlier run, and may not match.")
        pictures = self._pictures(volume)
        if stale := sorted(set(self._earlier_pictures()) - pictures.keys()):
            which = f"{stale[0]} and {len(stale) - 1} more are" if stale[1:] else f"{stale[0]} is"
            notes.append(f"{which} from an earlier run, and not part of this booklet.")
        self._keep_edits()
        write_files(files | pictures)
        return Booklet(
            pdf=self.pdf,
            manifest=self.manifest,
            pages=len(volume.pages),
            seed=seed,
            evaluations=evaluations,
            puzzles=puzzles,
            notes=notes,
            answers=self._answers if volume.answers else None,
            pictures=list(pictures),
        )

    def _keep_edits(self) -> None:
        if not self.manifest.is_file():
            return
        stored = check_replaceable(self.manifest, self._shelf)
        if stored is None:
            keep_aside(self.manifest, "cannot be read")
        elif is_edited(stored, self.manifest, self._shelf):
            keep_aside(self.manifest)

    def _earlier_pictures(self) -> list[Path]:
        name = re.compile(rf"{re.escape(self.pdf.stem)}(-answers)?-[0-9]{{3,5}}\.png")
        pictures = self._png.glob("*.png") if self._png else ()
        return [path for path in pictures if name.fullmatch(path.name)]

    def _design(self) -> dict[str, Any]:
        """The design options to store: the title, the paper, and any that are not the default."""
        design, default = self.printer.design, Design()
        chosen = {"title": self.printer.title, "paper": design.paper}
        for name in DESIGN_OPTIONS:
            if (value := getattr(design, name)) != getattr(default, name):
                chosen[name] = self._relative_path(value) if name in FILE_OPTIONS else value
        return chosen

    def _relative_path(self, path: Path) -> str:
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path.resolve(), self.manifest.resolve().parent))
        return path.as_posix()

    def _pictures(self, volume: Volume) -> dict[Path, bytes]:
        pictures = {}
        for path, pages in ((self.pdf, volume.pages), (self._answers, volume.answers)):
            if self._png and pages:
                pdf = self.printer.pdf(pages, in_reading_order=True)
                drawn = pages_as_png(pdf, is_grey=self.printer.design.is_grey)
                for number, picture in enumerate(drawn, 1):
                    pictures[self._png / f"{path.stem}-{number:03}.png"] = picture
        return pictures
