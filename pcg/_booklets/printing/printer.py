"""Lays puzzles out as a book, as worksheets or as pictures, and makes their PDFs."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._booklets.printing import kdp
from pcg._booklets.printing.back import Answers, answer_pages, nudge_pages
from pcg._booklets.printing.billing import Billing, billing_of, for_the_back
from pcg._booklets.printing.cover import own_picture, title_colours, title_page
from pcg._booklets.printing.cut_outs import cut_out_pages
from pcg._booklets.printing.design import PER_PAGE, Design
from pcg._booklets.printing.front import front_pages
from pcg._booklets.printing.imposition import imposed
from pcg._booklets.printing.newsletter import newsletter_picture
from pcg._booklets.printing.outline import Outline
from pcg._booklets.printing.pages import Frame
from pcg._booklets.printing.puzzle_pages import PuzzlePages, Wishes
from pcg._booklets.printing.typesetting import LARGE_TYPE, SMALLEST_TYPE, Type
from pcg._booklets.printing.volume import Material, Pagination, answers_of
from pcg._booklets.printing.wording import SITE, SOLVE, phrases_for, title_phrase, translation_notes
from pcg._booklets.printing.worksheets import Worksheets
from pcg._booklets.printing.wrap_cover import WrapCover
from pcg._drawing.canvas import Drawing
from pcg._drawing.fonts import Fonts, fonts_with
from pcg._drawing.pdf import PdfOptions, to_pdf
from pcg._puzzles.forms.phrases import printable, without_slots
from pcg._puzzles.forms.records import AnyPuzzle, Nudge
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import TypeRegistry

_THINNEST_LINE = 0.76  # printing presses lose lines under 0.75 pt
_FEW_SPARES = 3
_PLAIN = Outline()


class Volume(NamedTuple):
    """A booklet's drawn pages, in reading order."""

    pages: list[Drawing]
    answers: list[Drawing]  # empty unless the answers go in a file of their own
    cover: Drawing | None
    notes: list[str]


class Printer:
    """Lays out pages and makes PDFs. When made, it checks all that it can without the puzzles."""

    def __init__(self, types: TypeRegistry, kinds: Sequence[PuzzleType], design: Design) -> None:
        self._types, self.design, family = types, design, design.look.family
        self.fonts = fonts = (
            fonts_with(Path(design.font), family) if design.font else Fonts(None, family)
        )
        say, usual = phrases_for(kinds, types, design.language, design.phrases), title_phrase(kinds)
        for name, phrase in say.texts.items() if design.phrases else ():
            if not name.startswith((SITE, SOLVE)):
                fonts.check(f"phrase {name}", without_slots(phrase))
        self.title = design.title or say(usual)
        for what in ("subtitle", "author", "blurb"):
            fonts.check(what, printable(getattr(design, what)))
        fonts.check("title", self.title)
        self._notes = []
        text = design.piece_colours
        if text and not [kind for kind in kinds if types[kind.name]._use_colours(text)]:
            self._notes.append("These puzzles have no pieces to colour.")
        least = LARGE_TYPE if design.large_print else SMALLEST_TYPE
        type = Type(fonts, say, max(least, design.page.type_size), least, design.look)
        self._frame = Frame(design.page, type, self.title, self.title != say.texts[usual])
        self._art = own_picture(design.cover_art, title_colours(design))
        if design.is_bound:  # this raises if the words do not fit
            title_page(self._frame, design, Billing([" "], [say("promise")], [Drawing(1, 1)]))
        self._wrap = WrapCover(self._frame, design) if design.cover else None

    def check(self, samples: Sequence[Sequence[AnyPuzzle]], *, count: int) -> None:
        """Refuse a book of `count` puzzles that would not fit, whichever sample they are like."""
        material = Material(self._types, samples[0], _PLAIN, 0, self._frame.type.say)
        other_pages = cache(partial(self._fewest_other_pages, material, count))

        def fewest_pages(sample: Sequence[AnyPuzzle], frame: Frame) -> int:
            design, types = self.design, self._types
            if design.newsletter:
                return len([newsletter_picture(frame, design, types, p, None) for p in sample])
            if design.worksheet:
                return Worksheets(frame, design, types, sample, Wishes()).puzzles.capacity
            # Pages are filled only if there are puzzles enough.
            enough = [*sample] * math.ceil(min(count, max(PER_PAGE)) / len(sample))
            pages = PuzzlePages(frame, design, types, enough, Wishes())
            if design.cut_outs and pages.cell:
                cut_out_pages(frame, types.examined(sample[0]).cut_outs()[-1:], pages.cell)
            return math.ceil(count / pages.capacity) + other_pages(frame)

        errors = []
        for sample in samples:
            try:
                self._bound_frame(partial(fewest_pages, sample))
            except InputError as error:
                errors.append(error)
            else:
                return
        raise errors[0]

    def packed(self, puzzles: Sequence[AnyPuzzle]) -> Sequence[AnyPuzzle]:
        """Puzzles of one type, in an order that lets tall boards share pages with low ones."""
        design, shapes = self.design, {len(puzzle.solution) for puzzle in puzzles}
        if len(shapes) == 1 or not design.is_bound or design.cell or design.cut_outs:
            return puzzles
        return PuzzlePages(self._frame, design, self._types, puzzles, Wishes()).packed_order()

    def length(self, puzzles: Sequence[AnyPuzzle], outline: Outline) -> int:
        """How many pages these would take, before any spare ones."""
        material = Material(self._types, puzzles, outline, 0, self._frame.type.say)
        frame = self._frame
        if self.design.kdp:
            frame = self._bound_frame(lambda frame: outline.pages)
        pagination = Pagination.at_one_scale(frame, self.design, material)
        return pagination.length - pagination.spares

    def lay_out(self, puzzles: Sequence[AnyPuzzle], seed: int, outline: Outline = _PLAIN) -> Volume:
        design, frame, cover = self.design, self._frame, None
        material = Material(self._types, puzzles, outline, seed, say := frame.type.say)
        notes = self._notes.copy()
        if design.newsletter:
            pairs = zip(puzzles, [outline.previous, *puzzles], strict=False)
            pages = [newsletter_picture(frame, design, self._types, *pair) for pair in pairs]
            answers = answers_of(frame, design, material)
        else:
            paginate = lru_cache(1)(lambda frame: Pagination.at_one_scale(frame, design, material))
            pagination = paginate(frame := self._bound_frame(lambda f: paginate(f).length))
            pages, answers = pagination.drawn(), pagination.answers
            notes += self._length_notes(pagination, outline.pages)
        if design.is_bound:
            billing = billing_of(material, design, say, self._art)
            pages.insert(0, title_page(frame, design, billing))
            if self._wrap:
                cover = self._wrap.drawn(len(pages), billing, for_the_back(material, billing, say))
                notes += self._wrap.notes
        drawn = [frame.draw(page, number) for number, page in enumerate(answers, 1)]
        return Volume(
            pages,
            drawn,
            cover,
            notes + translation_notes(say, design.phrases or f"The language {design.language}"),
        )

    def pdf(
        self, pages: Sequence[Drawing], *, in_reading_order: bool = False, is_cover: bool = False
    ) -> bytes:
        design = self.design
        if design.saddle_stitch and not in_reading_order:
            blanks = [self._frame.draw(None, 0)] * (-len(pages) % 4)
            pages = imposed([*pages, *blanks], design.saddle_stitch)
        is_grey = design.is_grey and not is_cover
        options = PdfOptions(self.fonts, is_grey, _THINNEST_LINE, has_metadata=not design.kdp)
        return to_pdf(pages, options, title=self.title, author=design.author)

    def _length_notes(self, pagination: Pagination, aim: int) -> list[str]:
        design, paper, pages = self.design, self._frame.paper, pagination.length
        notes = kdp.ink_notes(paper.width, paper.height, design.inks, pages) if design.kdp else []
        if aim and pages != aim:
            notes.append(f"The book has {pages} pages, and not the {aim} that were wanted.")
        elif aim and pagination.spares > _FEW_SPARES:
            notes.append(
                f"{pagination.spares} of the {aim} pages are for working out. To fill them with "
                f"puzzles, give some grades with no number."
            )
        if design.cut_outs and not pagination.has_cut_outs:
            notes.append("These puzzles have no pieces, so there is nothing to cut out.")
        if edge := design.saddle_stitch:
            notes.append(
                f"Print on both sides of {paper.folded_from} paper, flipping on the "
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
            str(design.paper), design.inks, lambda p: count_pages(frame._replace(paper=p))
        )
        return frame._replace(paper=paper)

    def _fewest_other_pages(self, material: Material, count: int, frame: Frame) -> int:
        """The fewest pages that the cover, the front matter, the nudges and the answers take."""
        design, sample = self.design, material.puzzles
        pages = 1 + len(front_pages(frame, material.matter(material.kinds[0])))
        count = count if design.kdp else len(sample)  # only KDP limits the length
        if design.nudges:
            pages += len(nudge_pages(frame, [Nudge(".")] * count, 1))
        if design.answers != "none":
            boards = [self._types.examined(puzzle).answer() for puzzle in sample]
            answers = len(answer_pages(frame, [Answers(1, boards * max(1, count // len(sample)))]))
            if len(sample) > 1:  # in another order, boards of several shapes may pack better
                answers //= 2
            pages += answers * (design.answers == "back")
        return pages
