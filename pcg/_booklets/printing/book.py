"""A booklet's pages, in order, and the PDFs that they make."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing import kdp
from pcg._booklets.printing.back import answer_pages, cut_out_pages, nudge_pages
from pcg._booklets.printing.cover import cover
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.front import front_pages
from pcg._booklets.printing.imposition import imposed
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import PAPERS
from pcg._booklets.printing.puzzle_pages import PuzzlePages
from pcg._booklets.printing.typesetting import LARGE_TYPE, SMALLEST_TYPE, Type
from pcg._drawing.canvas import Box, Drawing
from pcg._drawing.fonts import Fonts, fonts_with
from pcg._drawing.pdf import PdfOptions, to_pdf
from pcg._puzzles.family import GRADES, AnyPuzzle, FrontMatter, PencilPuzzle
from pcg._puzzles.phrases import Phrases, phrases_in, read_phrases, without_slots
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.shelf import Shelf

_THINNEST_LINE = 0.76  # printing presses lose lines under 0.75 pt


class Volume(NamedTuple):
    """A booklet's drawn pages, in reading order."""

    pages: list[Drawing]
    answers: list[Drawing]  # empty unless the answers go in a file of their own


def english_phrases(kinds: Sequence[PuzzleType]) -> str:
    """The text of a phrase file. What several kinds share is there once."""
    ours = files(__package__).joinpath("phrases.txt").read_text("utf-8")
    parts = (
        part.strip()
        for text in (ours, *(kind._phrase_file for kind in kinds))
        for part in text.split("\n\n")
    )
    return "\n\n".join(dict.fromkeys(parts)) + "\n"


def title_phrase(kinds: Sequence[PuzzleType]) -> str:
    names = {kind._title_phrase for kind in kinds}
    return names.pop() if len(names) == 1 else "step-mixed-title"


class Printer:
    """Lays out pages and makes PDFs. When made, it checks all that it can without the puzzles."""

    def __init__(self, shelf: Shelf, kinds: Sequence[PuzzleType], design: Design) -> None:
        self._shelf, self.design = shelf, design
        fonts = fonts_with(Path(design.font)) if design.font else Fonts()
        english, own = phrases_in(english_phrases(kinds)), {}
        if design.phrases:  # one file may serve every type
            own = read_phrases(Path(design.phrases), phrases_in(english_phrases(shelf.every())))
            own = {name: phrase for name, phrase in own.items() if name in english}
        self._has_cut_outs = False
        say = Phrases(english, own if design.phrases else None)
        self.title = design.title or say(title_phrase(kinds))
        for name, phrase in own.items():
            fonts.check(f"phrase {name}", without_slots(phrase))
        for what in ("subtitle", "author"):
            fonts.check(what, getattr(design, what))
        fonts.check("title", self.title)
        paper = PAPERS[str(design.paper)]
        least = LARGE_TYPE if design.large_print else SMALLEST_TYPE
        self._frame = Frame(paper, Type(fonts, say, max(least, paper.type_size), least), self.title)
        cover(self._frame, design, "", Drawing(1, 1))  # raises if the words do not fit

    def check(self, samples: Sequence[Sequence[AnyPuzzle]], *, count: int, seed: int) -> None:
        """Refuse a book of `count` puzzles that would not fit, whichever sample they are like."""
        matter = self._matter(samples[0], seed)
        other_pages = cache(partial(self._fewest_other_pages, samples[0], count, matter))

        def fewest_pages(sample: Sequence[AnyPuzzle], frame: Frame) -> int:
            puzzle_pages = PuzzlePages(frame, self.design, self._shelf, sample)
            cut_outs = self._cut_outs(frame, sample, puzzle_pages.cell)
            return math.ceil(count / puzzle_pages.capacity) + len(cut_outs) + other_pages(frame)

        errors = []
        for sample in samples:
            try:
                self._bound_frame(partial(fewest_pages, sample))
            except InputError as error:
                errors.append(error)
            else:
                return
        raise errors[0]

    def lay_out(self, puzzles: Sequence[AnyPuzzle], seed: int) -> Volume:
        matters = {}
        for kind in dict.fromkeys(map(self._shelf.of, puzzles)):
            own = [puzzle for puzzle in puzzles if self._shelf.of(puzzle) is kind]
            matters[kind] = self._matter(own, seed)
        volume = lru_cache(1)(lambda frame: self._volume(frame, puzzles, matters))
        return volume(self._bound_frame(lambda frame: len(volume(frame).pages)))

    def pdf(self, pages: Sequence[Drawing], *, in_reading_order: bool = False) -> bytes:
        design = self.design
        if design.saddle_stitch and not in_reading_order:
            blanks = [self._frame.draw(None, 0)] * (-len(pages) % 4)
            pages = imposed([*pages, *blanks], design.saddle_stitch)
        options = PdfOptions(self._frame.type.fonts, design.is_grey, _THINNEST_LINE)
        return to_pdf(pages, options, title=self.title, author=design.author)

    def notes(self, pages: int) -> list[str]:
        design = self.design
        notes = kdp.ink_notes(str(design.paper), design.is_grey, pages) if design.kdp else []
        say = self._frame.type.say
        if missing := [name for name in say.texts if name in say.untranslated]:
            names = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
            notes.append(f"{self.design.phrases} lacks some phrases, left in English: {names}.")
        if design.cut_outs and not self._has_cut_outs:
            notes.append("These puzzles have no pieces, so there is nothing to cut out.")
        if edge := self.design.saddle_stitch:
            notes.append(
                f"Print on both sides of {self._frame.paper.folded_from} paper, flipping on the "
                f"{edge} edge. Then fold the stack and staple it."
            )
        return notes

    def _matter(self, puzzles: Sequence[AnyPuzzle], seed: int) -> FrontMatter:
        examined = list(map(self._shelf.examined, puzzles))
        return examined[0].kind._front_matter(examined, seed, self._frame.type.say)

    def _bound_frame(self, count_pages: Callable[[Frame], int]) -> Frame:
        """The frame that suits the book's length. `count_pages` raises if the book does not fit."""
        design, frame = self.design, self._frame
        if not design.kdp:
            count_pages(frame)
            return frame
        paper = kdp.bound_paper(
            str(design.paper), design.is_grey, lambda p: count_pages(frame._replace(paper=p))
        )
        return frame._replace(paper=paper)

    def _fewest_other_pages(
        self, sample: Sequence[AnyPuzzle], count: int, matter: FrontMatter, frame: Frame
    ) -> int:
        """The fewest pages that the cover, the front matter, the nudges and the answers take."""
        design = self.design
        pages = 1 + len(front_pages(frame, matter))
        count = count if design.kdp else len(sample)  # only KDP limits the length
        if design.nudges:
            pages += len(nudge_pages(frame, ["."] * count))
        if design.answers != "none":
            boards = [self._shelf.examined(puzzle).answer() for puzzle in sample]
            answers = len(answer_pages(frame, [boards * (count // len(sample))]))
            if len(sample) > 1:  # in another order, boards of several shapes may pack better
                answers //= 2
            pages += answers * (design.answers == "back")
        return pages

    def _cut_outs(
        self, frame: Frame, puzzles: Sequence[AnyPuzzle], cell: float
    ) -> list[Page | None]:
        """Any pages to cut up. Each has a blank back, so that cutting spoils nothing."""
        parts = list(
            {
                c.picture: None
                for p in (puzzles if self.design.cut_outs else [])
                for c in self._shelf.examined(p).cut_outs()
            }
        )
        self._has_cut_outs |= bool(parts)
        sheets = cut_out_pages(frame, parts, cell) if parts else []
        return [side for sheet in sheets for side in (sheet, None)]

    def _volume(
        self, frame: Frame, puzzles: Sequence[AnyPuzzle], matters: Mapping[PuzzleType, FrontMatter]
    ) -> Volume:
        """Each type's rules come before its first puzzle."""
        design, unexplained = self.design, dict(matters)
        pages: list[Page | None] = []
        boards = []
        cut_outs: list[Page | None] = []
        for (kind, _), group in groupby(puzzles, self._section_of):
            section = list(group)
            if kind in unexplained:
                pages += front_pages(frame, unexplained.pop(kind))
            puzzle_pages = PuzzlePages(frame, design, self._shelf, section)
            pages += puzzle_pages.pages()
            cut_outs += self._cut_outs(frame, section, puzzle_pages.cell)
            if design.answers != "none":
                boards.append([self._shelf.examined(p).answer() for p in section])
        answers = answer_pages(frame, boards)
        if design.nudges:
            pages += nudge_pages(
                frame, [self._shelf.examined(p).nudge(frame.type.say).text for p in puzzles]
            )
        if design.answers == "back":
            pages, answers = pages + answers, []
        spares = self._spare_count(1 + len(pages) + len(cut_outs))
        pages += [puzzle_pages.spare_page()] * spares + cut_outs
        front = cover(
            frame,
            design,
            self._cover_summary(puzzles),
            _collage([matter.cover_art for matter in matters.values()]),
        )
        return Volume(
            [front, *(frame.draw(page, number) for number, page in enumerate(pages, 2))],
            [frame.draw(page, number) for number, page in enumerate(answers, 1)],
        )

    def _section_of(self, puzzle: AnyPuzzle) -> tuple[PuzzleType, int]:
        """Pencil puzzles of another size begin a page, since they may need larger slots."""
        is_pencil = isinstance(puzzle, PencilPuzzle)
        return self._shelf.of(puzzle), len(puzzle.solution) * is_pencil

    def _spare_count(self, pages: int) -> int:
        """How many spare pages the binding needs, on top of this many."""
        design = self.design
        multiple = 4 if design.saddle_stitch else 2 if design.kdp or design.cut_outs else 1
        return max(-pages % multiple, kdp.FEWEST_PAGES - pages if design.kdp else 0)

    def _cover_summary(self, puzzles: Sequence[AnyPuzzle]) -> str:
        say, present = self._frame.type.say, {puzzle.difficulty for puzzle in puzzles}
        names = [say(grade) for grade in GRADES if grade in present] or [say(min(present))]
        grade = say("grade-range", first=names[0], last=names[-1]) if names[1:] else names[0]
        if len(puzzles) == 1:
            return say("one-puzzle", grade=grade)
        return say("many-puzzles", count=len(puzzles), grade=grade)


def _collage(pictures: Sequence[Drawing]) -> Drawing:
    """The first few types' pictures, in a grid."""
    if len(pictures) == 1:
        return pictures[0]
    across = 2 if len(pictures) < 6 else 3
    shown = pictures[: min(len(pictures) // across, across) * across]
    collage = Drawing(across, len(shown) // across)
    for i, picture in enumerate(shown):
        collage.fit(picture, Box(i % across, i // across, 1, 1))
    return collage
