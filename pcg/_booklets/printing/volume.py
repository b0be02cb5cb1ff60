"""Puts a bound book's pages in order, and numbers them for its contents."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pcg._booklets.printing import kdp
from pcg._booklets.printing.back import Answers, answer_pages, nudge_pages
from pcg._booklets.printing.cut_outs import cut_out_pages
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.front import front_pages
from pcg._booklets.printing.outline import BACK, FRONT, Outline, Section, runs_of
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.puzzle_pages import PuzzlePages, Wishes
from pcg._booklets.printing.text_pages import contents_pages, copyright_page, divider, own_pages
from pcg._booklets.printing.worksheets import Worksheets
from pcg._drawing.canvas import Drawing
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import GRADES, AnyPuzzle, CutOut, FrontMatter
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import TypeRegistry


class Part(NamedTuple):
    pages: Sequence[Page | None]
    title: str = ""  # in the contents
    remark: str = ""
    begins_on_right: bool = False


class Material:
    """A book's puzzles, and all about them that does not depend on the size of its pages."""

    def __init__(
        self,
        types: TypeRegistry,
        puzzles: Sequence[AnyPuzzle],
        outline: Outline,
        seed: int,
        say: Phrases,
    ) -> None:
        self.types, self.puzzles, self.outline = types, puzzles, outline
        self._seed, self._say = seed, say
        self.kinds = list(dict.fromkeys(map(types.of, puzzles)))
        self._matters: dict[PuzzleType, FrontMatter] = {}

    def matter(self, kind: PuzzleType) -> FrontMatter:
        if kind not in self._matters:
            own = [self.types.examined(p) for p in self.puzzles if self.types.of(p) is kind]
            matter = kind._front_matter(own, self._seed, self._say)
            heading = self._say(kind._title_phrase) if self.kinds[1:] else matter.heading
            self._matters[kind] = matter._replace(heading=heading)
        return self._matters[kind]


class Pagination:
    """The pages that follow any title page, and those of a separate file of answers."""

    def __init__(
        self, frame: Frame, design: Design, material: Material, cell: float | None = None
    ) -> None:
        self._frame, self._design, self._material, self._cell = frame, design, material, cell
        self._outline, self._types, self._say = material.outline, material.types, frame.type.say
        self._first = 1 + design.is_bound
        self._cut_outs: dict[float, dict[CutOut, None]] = {}
        self._explained: set[PuzzleType] = set()
        parts = list(self._own(FRONT))
        for index, (section, puzzles) in enumerate(self._outline.divided(material.puzzles)):
            parts += [*self._own(index), self._section(section, puzzles)]
        self.answers = answers_of(frame, design, material)
        if design.nudges:
            nudges = [self._types.nudge(puzzle, self._say) for puzzle in material.puzzles]
            pages = nudge_pages(frame, nudges, material.puzzles[0].number)
            parts.append(Part(pages, self._say("nudges")))
        if design.answers == "back":
            title = self._say("all-answers") if self._outline.has_contents else ""
            parts, self.answers = [*parts, Part(self.answers, title)], []
        parts, last = self._with_opening(parts), [*self._own(BACK), self._pieces()]
        self.spares = self._spare_count(self._first - 1 + len(self._numbered(parts + last)[0]))
        parts += [Part([self._latest.spare_page()] * self.spares if self.spares else []), *last]
        self.pages, entries = self._numbered(parts)
        if self._outline.has_contents:
            start = 1 if self._has_opening else 0
            contents = contents_pages(frame, entries)
            self.pages[start : start + len(contents)] = contents

    @classmethod
    def at_one_scale(cls, frame: Frame, design: Design, material: Material) -> "Pagination":
        """One set of cut-outs must fit the boards of every section."""
        first = cls(frame, design, material)
        if len(cells := [cell for cell, pieces in first._cut_outs.items() if pieces]) < 2:
            return first
        return cls(frame, design, material, min(cells))

    @property
    def length(self) -> int:
        return self._first - 1 + len(self.pages)

    def drawn(self) -> list[Drawing]:
        return [self._frame.draw(page, n) for n, page in enumerate(self.pages, self._first)]

    @property
    def _is_two_sided(self) -> bool:
        return bool(self._design.kdp or self._design.saddle_stitch)

    @property
    def _has_opening(self) -> bool:
        """Whether the title page's back is kept for a copyright, or left blank."""
        outline = self._outline
        return bool(
            outline.copyright or outline.isbn or (outline.has_contents and self._is_two_sided)
        )

    def _with_opening(self, parts: list[Part]) -> list[Part]:
        """The copyright comes first, and then pages that are kept for the contents."""
        outline, opening = self._outline, []
        if self._has_opening:
            has_words = outline.copyright or outline.isbn
            page = (
                copyright_page(self._frame, outline.copyright, outline.isbn) if has_words else None
            )
            opening.append(Part([page]))
        if outline.has_contents:
            entries = self._numbered([*parts, *self._own(BACK), self._pieces()])[1]
            opening.append(Part(contents_pages(self._frame, entries)))
        return opening + parts

    def _numbered(self, parts: list[Part]) -> tuple[list[Page | None], list[tuple[str, str, int]]]:
        pages: list[Page | None] = []
        entries = []
        for part in parts:
            pages += [None] * (part.begins_on_right and (self._first + len(pages)) % 2 == 0)
            if part.title and part.pages:
                entries.append((part.title, part.remark, self._first + len(pages)))
            pages += part.pages
        return pages, entries

    def _own(self, place: int) -> Iterator[Part]:
        for own in self._outline.own_pages:
            if own.place == place:
                heading = own.heading
                if own.phrase:
                    heading = self._say(own.phrase, author=self._design.author)
                yield Part(own_pages(self._frame, own, heading), heading)

    def _section(self, section: Section, puzzles: list[AnyPuzzle]) -> Part:
        """Each type's rules come before its first puzzle."""
        frame, design, types = self._frame, self._design, self._types
        pages: list[Page] = []
        wishes = Wishes(section.per_page, self._cell)
        for run in runs_of(puzzles):
            if design.worksheet:
                sheets = Worksheets(frame, design, types, run, wishes, section.title)
                self._latest, pages = sheets.puzzles, pages + sheets.pages()
            else:
                if (kind := types.of(run[0])) not in self._explained:
                    self._explained.add(kind)
                    pages += front_pages(frame, self._material.matter(kind))
                self._latest = PuzzlePages(frame, design, types, run, wishes)
                pages += self._latest.pages()
            if design.cut_outs and self._latest.cell:
                pieces = (piece for puzzle in run for piece in types.examined(puzzle).cut_outs())
                self._cut_outs.setdefault(self._latest.cell, {}).update(dict.fromkeys(pieces))
        if design.worksheet or not section.title:
            return Part(pages)
        numbers = frame.range_heading("puzzle", puzzles[0].number, puzzles[-1].number)
        remark = "  •  ".join(filter(None, (numbers, grades_of(puzzles, design, self._say))))
        art = self._material.matter(types.of(puzzles[0])).cover_art
        opening = divider(frame, section, remark, art)
        return Part([opening, *pages], section.title, remark, self._is_two_sided)

    def _pieces(self) -> Part:
        """Any pages to cut up. In a book each has a blank back, so that cutting spoils nothing."""
        sheets = [
            sheet
            for cell, pieces in self._cut_outs.items()
            if pieces
            for sheet in cut_out_pages(self._frame, list(pieces), cell)
        ]
        self.has_cut_outs, backs = bool(sheets), [None] * self._design.is_bound
        pages = [side for sheet in sheets for side in (sheet, *backs)]
        return Part(pages, self._say("cut-outs") if sheets else "")

    def _spare_count(self, pages: int) -> int:
        """How many spare pages the binding needs, or the length that is wanted, on top of these."""
        design = self._design
        is_even = design.kdp or (design.cut_outs and design.is_bound)
        least = max(pages, self._outline.pages, kdp.FEWEST_PAGES * design.kdp)
        return least + -least % (4 if design.saddle_stitch else 2 if is_even else 1) - pages


def answers_of(frame: Frame, design: Design, material: Material) -> list[Page]:
    if design.answers == "none":
        return []
    sections = []
    for section, puzzles in material.outline.divided(material.puzzles):
        name = "  •  ".join(filter(None, (section.title, section.text))) * design.worksheet
        for run in (list(run) for _, run in groupby(puzzles, material.types.of)):
            boards = [material.types.examined(puzzle).answer() for puzzle in run]
            titles = [material.types.answer_title(puzzle, frame.type.say) for puzzle in run]
            sections.append(Answers(run[0].number, boards, name, titles))
    return answer_pages(frame, sections)


def grades_of(puzzles: Sequence[AnyPuzzle], design: Design, say: Phrases) -> str:
    if design.hide_grades:
        return ""
    present = {puzzle.difficulty for puzzle in puzzles}
    names = [say(grade) for grade in GRADES if grade in present] or [say(min(present))]
    return say("grade-range", first=names[0], last=names[-1]) if names[1:] else names[0]
