"""Writes a booklet's files: the PDF, its manifest, and any answers, cover and pictures."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.ledger import Ledger, digest_of
from pcg._base.outputs import write_outputs
from pcg._base.shell import pasteable
from pcg._base.writing import check_writable
from pcg._booklets.printing.design import FILE_OPTIONS, Design
from pcg._booklets.printing.outline import Outline
from pcg._booklets.printing.paper import INCH, PIXEL
from pcg._booklets.printing.printer import Printer, Volume
from pcg._booklets.stored import DESIGN_OPTIONS, check_replaceable
from pcg._drawing.png import DPI, pages_as_png
from pcg._drawing.svg import to_svg
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.manifest import manifest_text
from pcg._puzzles.reading.type_registry import TypeRegistry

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
    cover: Path | None = None


class BookletWriter:
    """Writes a booklet's files. It checks the design and the paths when made, before any search."""

    def __init__(
        self,
        types: TypeRegistry,
        kinds: Sequence[PuzzleType],
        pdf: Path,
        design: Design,
        png: FilePath | None = None,
        svg: FilePath | None = None,
    ) -> None:
        check_writable(pdf)
        if pdf.suffix.lower() != ".pdf":
            raise InputError(
                f"A booklet is a PDF, so its name must end in .pdf, unlike {pdf}. "
                f"For pictures too, add --png or --svg and a folder."
            )
        self.pdf, self.manifest = pdf, pdf.with_suffix(".json")
        self._answers = pdf.with_stem(f"{pdf.stem}-answers")
        self._cover = pdf.with_stem(f"{pdf.stem}-cover")
        self._folders = {k: Path(f) for k, f in (("png", png), ("svg", svg)) if f is not None}
        self._types = types
        check_writable(self.manifest)
        if self.manifest.is_file():
            check_replaceable(self.manifest)
        if design.answers == "separate":
            check_writable(self._answers)
        if design.cover:
            check_writable(self._cover)
        for ending, folder in self._folders.items():
            check_writable(folder / f"{self._answers.stem}-001.{ending}")
            check_writable(folder / f"{pdf.stem}-001.{ending}")
        self.printer = Printer(types, kinds, design)

    def write(
        self,
        puzzles: list[AnyPuzzle],
        details: Mapping[str, Any],
        *,
        seed: int,
        evaluations: int,
        notes: list[str],
        annotations: Sequence[Mapping[str, Any]] = (),
        outline: Outline = Outline(),  # noqa: B008  (it is a tuple)
    ) -> Booklet:
        """Write all the files. `details` and each puzzle's `annotations` go into the manifest."""
        printer = self.printer
        outline = outline._replace(previous=self._previous(details))
        volume = printer.lay_out(puzzles, seed, outline)
        extras = annotations or [{}] * len(puzzles)
        entries = [{**extra, **_entry_of(p)} for extra, p in zip(extras, puzzles, strict=True)]
        files = {self.pdf: printer.pdf(volume.pages)}
        files[self.manifest] = manifest_text({"seed": seed, **self._design(), **details}, entries)
        notes = notes + volume.notes
        if printer.design.previous_answer and not (outline.previous or puzzles[1:]):
            notes.append(
                "There is no previous answer. Name the last issue's manifest in --exclude."
            )
        if volume.answers:
            files[self._answers] = printer.pdf(volume.answers)
        if volume.cover:
            files[self._cover] = printer.pdf([volume.cover], is_cover=True)
        if printer.design.kdp and (volume.cover or outline.own_pages or printer.design.cover_art):
            notes += self._broken_rules(files[self.pdf], files.get(self._cover), notes)
        pictures = self._pictures(volume)
        stale = [
            path for path in self._earlier_files() if path not in files and path not in pictures
        ]
        for path in {self._answers, self._cover} - {*files, *stale}:
            notes += [f"{path} is not part of this booklet."] * os.path.lexists(path)
        book = f"book {digest_of(sorted(puzzle.id for puzzle in puzzles))}"
        write_outputs(files | pictures, book, stale)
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
            cover=self._cover if volume.cover else None,
        )

    def write_ids(self, path: Path, ids: Sequence[str], seed: int, work: str) -> None:
        """Write a manifest alone, of a book that was stopped, and say how to print it."""
        text = manifest_text({"seed": seed, **self._design()}, [{"id": text} for text in ids])
        write_outputs({path: text}, work)
        message = "The %d finished puzzles are kept. To print them: pcg layout %s"
        logging.getLogger("pcg").warning(message, len(ids), pasteable(path))

    def _previous(self, details: Mapping[str, Any]) -> AnyPuzzle | None:
        """The puzzle whose answer goes with a newsletter's first."""
        design, text = self.printer.design, details.get("previous")
        if not (design.previous_answer and isinstance(text, str)):
            return None
        return self._types.by_id(text).puzzle(design.first_number - 1)

    def _broken_rules(self, pdf: bytes, cover: bytes | None, said: list[str]) -> list[str]:
        from pcg._booklets.printing.preflight import problems_of  # here, since it brings PDFium

        problems = problems_of(pdf, cover, self.printer.design.inks).items()
        new = ((rule, why) for rule, why in problems if why and why not in " ".join(said))
        return [f"KDP asks that {rule}. {why}" for rule, why in new]

    def _earlier_files(self) -> list[Path]:
        """The answers, covers and pages that pcg wrote under this name, which may not match now."""
        stem, beside = re.escape(self.pdf.stem), self.pdf.parent
        patterns = [(beside, rf"{stem}-(answers|cover){re.escape(self.pdf.suffix)}")]
        for ending, folder in self._folders.items():
            patterns.append((folder, rf"{stem}(-answers|-cover)?-[0-9]{{3,6}}\.{ending}"))
        return [
            folder / name
            for folder, pattern in patterns
            for name in Ledger(folder)
            if re.fullmatch(pattern, name)
        ]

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
        """Each page as a picture. Those of a newsletter take the numbers of their puzzles."""
        design, pictures = self.printer.design, {}
        files = {self.pdf: volume.pages, self._cover: [volume.cover] if volume.cover else []}
        files[self._answers] = [] if design.newsletter else volume.answers
        dpi = INCH / PIXEL if str(design.newsletter).endswith("px") else DPI
        for (path, pages), (ending, folder) in product(files.items(), self._folders.items()):
            is_grey = design.is_grey and path != self._cover
            if ending == "svg" or not pages:
                drawn = [to_svg(page, is_grey=is_grey, fonts=self.printer.fonts) for page in pages]
            else:
                pdf = self.printer.pdf(pages, in_reading_order=True, is_cover=path == self._cover)
                drawn = pages_as_png(pdf, is_grey=is_grey, dpi=dpi)
            for number, picture in enumerate(
                drawn, design.first_number if design.newsletter else 1
            ):
                pictures[folder / f"{path.stem}-{number:03}.{ending}"] = picture
        return pictures


def _entry_of(puzzle: AnyPuzzle) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(puzzle).items()
        if value or name not in ("title", "author")
    }
