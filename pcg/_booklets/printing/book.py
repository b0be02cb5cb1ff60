"""A booklet's pages, in order, and the PDFs that they make."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing import kdp
from pcg._booklets.printing.back import answer_pages, cut_out_pages, nudge_pages
from pcg._booklets.printing.cover import cover
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.front import example_pages, rules_pages
from pcg._booklets.printing.imposition import imposed
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import PAPERS
from pcg._booklets.printing.puzzle_pages import PuzzlePages
from pcg._booklets.printing.typesetting import LARGE_TYPE, SMALLEST_TYPE, Type
from pcg._drawing.canvas import Drawing
from pcg._drawing.fonts import Fonts, fonts_with
from pcg._drawing.pdf import PdfOptions, to_pdf
from pcg._puzzles.family import GRADES, Family, FrontMatter, Puzzle
from pcg._puzzles.phrases import Phrases, phrases_in, read_phrases, without_slots

_THINNEST_LINE = 0.76  # printing presses lose lines under 0.75 pt


class Volume(NamedTuple):
    """A booklet's drawn pages, in reading order."""

    pages: list[Drawing]
    answers: list[Drawing]  # empty unless the answers go in a file of their own


def english_phrases(family: Family) -> str:
    ours = files(__package__).joinpath("phrases.txt").read_text("utf-8")
    return f"{ours}\n{family.phrases}"


class Printer:
    """Lays out pages and makes PDFs. When made, it checks all that it can without the puzzles."""

    def __init__(self, family: Family, design: Design) -> None:
        self._family, self.design = family, design
        fonts = fonts_with(Path(design.font)) if design.font else Fonts()
        english = phrases_in(english_phrases(family))
        own = read_phrases(Path(design.phrases), english) if design.phrases else {}
        self._untranslated = [name for name in english if own and name not in own]
        say = Phrases(english | own)
        self.title = design.title or say("title")
        for name, phrase in own.items():
            fonts.check(f"phrase {name}", without_slots(phrase))
        for what in ("subtitle", "author"):
            fonts.check(what, getattr(design, what))
        fonts.check("title", self.title)
        paper = PAPERS[str(design.paper)]
        least = LARGE_TYPE if design.large_print else SMALLEST_TYPE
        self._frame = Frame(paper, Type(fonts, say, max(least, paper.type_size), least), self.title)
        cover(self._frame, design, "", Drawing(1, 1))  # raises if the words do not fit

    def check(self, samples: Sequence[Sequence[Puzzle]], *, count: int, seed: int) -> None:
        """Refuse a book of `count` puzzles that would not fit, whichever sample they are like."""
        matter = self._family.front_matter(samples[0], seed, self._frame.type.say)
        other_pages = cache(partial(self._fewest_other_pages, samples[0], count, matter))

        def fewest_pages(sample: Sequence[Puzzle], frame: Frame) -> int:
            puzzle_pages = PuzzlePages(frame, self.design, self._family, sample)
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

    def lay_out(self, puzzles: Sequence[Puzzle], seed: int) -> Volume:
        matter = self._family.front_matter(puzzles, seed, self._frame.type.say)
        volume = lru_cache(1)(lambda frame: self._volume(frame, puzzles, matter))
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
        if missing := self._untranslated:
            names = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
            notes.append(f"{self.design.phrases} lacks some phrases, left in English: {names}.")
        if edge := self.design.saddle_stitch:
            notes.append(
                f"Print on both sides of {self._frame.paper.folded_from} paper, flipping on the "
                f"{edge} edge. Then fold the stack and staple it."
            )
        return notes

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
        self, sample: Sequence[Puzzle], count: int, matter: FrontMatter, frame: Frame
    ) -> int:
        """The fewest pages that the cover, the front matter, the nudges and the answers take."""
        design = self.design
        pages = 1 + len(rules_pages(frame, matter) + example_pages(frame, matter.example))
        count = count if design.kdp else len(sample)  # only KDP limits the length
        if design.nudges:
            pages += len(nudge_pages(frame, ["."] * count))
        if design.answers != "none":
            boards = [self._family.draw(puzzle.solution) for puzzle in sample]
            answers = len(answer_pages(frame, boards * (count // len(sample))))
            if len(sample) > 1:  # in another order, boards of several shapes may pack better
                answers //= 2
            pages += answers * (design.answers == "back")
        return pages

    def _cut_outs(self, frame: Frame, puzzles: Sequence[Puzzle], cell: float) -> list[Page | None]:
        """Any pages to cut up. Each has a blank back, so that cutting spoils nothing."""
        if not self.design.cut_outs:
            return []
        sheets = cut_out_pages(frame, self._family.draw_cut_outs(puzzles), cell)
        return [side for sheet in sheets for side in (sheet, None)]

    def _volume(self, frame: Frame, puzzles: Sequence[Puzzle], matter: FrontMatter) -> Volume:
        family, design = self._family, self.design
        puzzle_pages = PuzzlePages(frame, design, family, puzzles)
        pages: list[Page | None] = [*rules_pages(frame, matter)]
        pages += example_pages(frame, matter.example) + puzzle_pages.pages()
        if design.nudges:
            pages += nudge_pages(frame, [family.nudge(p, frame.type.say) for p in puzzles])
        answers = []
        if design.answers != "none":
            answers = answer_pages(frame, [family.draw(puzzle.solution) for puzzle in puzzles])
        if design.answers == "back":
            pages, answers = pages + answers, []
        cut_outs = self._cut_outs(frame, puzzles, puzzle_pages.cell)
        spares = self._spare_count(1 + len(pages) + len(cut_outs))
        pages += [puzzle_pages.spare_page()] * spares + cut_outs
        front = cover(frame, design, self._cover_summary(puzzles), matter.cover_art)
        return Volume(
            [front, *(frame.draw(page, number) for number, page in enumerate(pages, 2))],
            [frame.draw(page, number) for number, page in enumerate(answers, 1)],
        )

    def _spare_count(self, pages: int) -> int:
        """How many spare pages the binding needs, on top of this many."""
        design = self.design
        multiple = 4 if design.saddle_stitch else 2 if design.kdp or design.cut_outs else 1
        return max(-pages % multiple, kdp.FEWEST_PAGES - pages if design.kdp else 0)

    def _cover_summary(self, puzzles: Sequence[Puzzle]) -> str:
        say, present = self._frame.type.say, {puzzle.difficulty for puzzle in puzzles}
        names = [say(grade) for grade in GRADES if grade in present] or [say(min(present))]
        grade = say("grade-range", first=names[0], last=names[-1]) if names[1:] else names[0]
        if len(puzzles) == 1:
            return say("one-puzzle", grade=grade)
        return say("many-puzzles", count=len(puzzles), grade=grade)
