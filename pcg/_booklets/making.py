"""Makes what a recipe asks for: finds its puzzles, fills its pages, and writes it."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

from pcg._base.errors import InputError, PcgError
from pcg._base.progress import progress_bar
from pcg._booklets.finder import Finder, Order, in_turn, numbered
from pcg._booklets.printing.design import PER_PAGE
from pcg._booklets.printing.outline import Outline, Section
from pcg._booklets.printing.printer import Printer
from pcg._booklets.recipe import Chapter, Recipe, Share
from pcg._booklets.recipe_file import as_keys
from pcg._booklets.recipe_pages import outline_of
from pcg._booklets.remarks import remarks_on
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.type_registry import TypeRegistry

_SAMPLE = 2  # puzzles of a grade that show how much room it takes

_Found = list[list[list[AnyPuzzle]]]  # by section, then by share


def make(
    recipe: Recipe, types: TypeRegistry, pdf: Path, seed: int | None, jobs: int | None, resume: bool
) -> Booklet:
    top, sent = recipe.top, [puzzle for chapter in recipe.chapters for puzzle in chapter.puzzles]
    kinds = [*dict.fromkeys([*(chapter.kind for chapter in recipe.chapters), *map(types.of, sent)])]
    with top.reading():
        writer = BookletWriter(types, kinds, pdf, recipe.design, recipe.png, recipe.svg)
    outline = outline_of(recipe, writer.printer.fonts)
    with top.reading("exclude"):
        finder = Finder(types, writer, recipe.exclude, recipe.searcher, jobs)
    finder.found += [puzzle.id for puzzle in sent]
    asked = [(c.table.values, c.shares, c.board, c.hints) for c in recipe.chapters], recipe.budget
    with finder.started(kinds, asked, seed, resume) as seed:
        with progress_bar("Searching") as progress:
            found = _Search(recipe, outline, finder, writer.printer, seed, progress).run()
        puzzles, sections = _in_order(recipe, found)
        details, notes = finder.details(recipe.budget), finder.notes
        if top.has_file:
            idle = {c.group: None for c in recipe.chapters if not recipe.takers_of(c)}
            notes = [*map(as_keys, notes), *(f"Nobody in the class is in {g}." for g in idle)]
            ids = {puzzle.id for puzzle in sent if not recipe.pupils[1:]}
            notes += remarks_on([p for p in puzzles if p.id in ids], types, finder.earlier)
            details = {"recipe": top.path.name, **details}
            outline = outline._replace(sections=sections)
        label = "name" if recipe.design.worksheet else "section"
        annotations = [{label: s.title} if s.title else {} for s in sections for _ in range(s.size)]
        with top.reading():
            return writer.write(
                puzzles,
                details,
                seed=seed,
                evaluations=finder.evaluations,
                notes=notes,
                annotations=annotations,
                outline=outline,
            )


class _Search:
    def __init__(
        self,
        recipe: Recipe,
        outline: Outline,
        finder: Finder,
        printer: Printer,
        seed: int,
        progress: Callable[[float], None],
    ) -> None:
        self._recipe, self._outline, self._finder, self._printer = recipe, outline, finder, printer
        self._seed, self._uses, self._progress = seed, Counter[str](), progress
        self._shares = [(c, share) for c in recipe.chapters for share in c.shares]
        self._done, self._orders = 0, len(self._shares) + len(self._fillers)

    def run(self) -> _Found:
        """First the puzzles that have a number, and then as many others as the pages take."""
        found: list[list[AnyPuzzle]] = []
        for chapter, share in self._shares:
            count = (share.size or _SAMPLE) * len(self._recipe.takers_of(chapter))
            found.append(self._find(chapter, share, count, is_sample=not share.size))
        if self._fillers:
            most = min(MAX_COUNT, max(PER_PAGE) * self._recipe.pages)
            found = self._filled(found, most)
            for i in self._fillers:
                found[i] = self._find(*self._shares[i], len(found[i]))
            if self._length(found) > self._recipe.pages:  # they take more room than their samples
                found = self._filled(found, sum(len(found[i]) for i in self._fillers), is_real=True)
        return self._by_section(found)

    @property
    def _fillers(self) -> list[int]:
        return [i for i, (_, share) in enumerate(self._shares) if not share.size]

    def _filled(
        self, found: list[list[AnyPuzzle]], most: int, *, is_real: bool = False
    ) -> list[list[AnyPuzzle]]:
        """The most that fit, of up to `most` puzzles that are shared evenly among the fillers."""
        fillers = self._fillers

        def with_total(total: int) -> list[list[AnyPuzzle]]:
            shared = found.copy()
            for turn, i in enumerate(fillers):
                stock = found[i] if is_real else cycle(found[i])
                shared[i] = list(islice(stock, len(range(turn, total, len(fillers)))))
            return shared

        totals = range(len(fillers), max(most, len(fillers)) + 1)
        fitting = bisect_right(
            totals, self._recipe.pages, key=lambda n: self._length(with_total(n))
        )
        return with_total(totals[max(0, fitting - 1)])

    def _length(self, found: list[list[AnyPuzzle]]) -> int:
        puzzles, sections = _in_order(self._recipe, self._by_section(found))
        with self._recipe.top.reading():
            return self._printer.length(puzzles, self._outline._replace(sections=sections))

    def _by_section(self, found: list[list[AnyPuzzle]]) -> _Found:
        rest = iter(found)
        return [list(islice(rest, len(chapter.shares))) for chapter in self._recipe.chapters]

    def _find(
        self, chapter: Chapter, share: Share, count: int, *, is_sample: bool = False
    ) -> list[AnyPuzzle]:
        done, self._done = self._done, self._done + 1
        if not count:  # nobody is in its group
            return []
        if own := chapter.puzzles:  # which every pupil gets
            return [puzzle for puzzle in own for _ in range(count // len(own))]
        recipe, table = self._recipe, chapter.table
        order = Order(
            chapter,
            count,
            share.grades,
            seed=self._seed_for(chapter, share, is_sample=is_sample),
            budget=max(1, recipe.budget * count // recipe.count) if recipe.budget else 0,
            may_repeat=len(recipe.pupils) > 1,
        )

        def progress(part: float) -> None:
            self._progress((done + part) / self._orders)

        try:
            with table.reading("size" if chapter.kind.size else ""):
                return list(self._finder.find(order, progress, is_sample=is_sample))
        except PcgError as error:
            if isinstance(error, InputError) or not table.has_file:
                raise
            raise PcgError(str(table.error("puzzles", str(error)))) from None

    def _seed_for(self, chapter: Chapter, share: Share, *, is_sample: bool) -> int:
        """In a file it is of what is asked for, so that an edit elsewhere leaves these the same."""
        if not chapter.table.has_file:
            return self._seed
        asked = f"{chapter.kind.name} {chapter.table.get('size')} {share.grades}"
        self._uses[asked] += not is_sample
        return zlib.crc32(f"{self._seed} {asked} {self._uses[asked]}".encode())


def _in_order(recipe: Recipe, found: _Found) -> tuple[list[AnyPuzzle], list[Section]]:
    """The numbered puzzles, and how they fall into sections or pupils' sheets."""
    parts: list[tuple[Section, Sequence[AnyPuzzle]]] = []
    chapters = list(zip(recipe.chapters, found, strict=True))
    if recipe.design.newsletter:
        parts = [(Section(0), in_turn(list(chain(*shares)) for _, shares in chapters))]
    elif not recipe.design.worksheet:
        parts = [(Section(0, c.title, c.text, c.per_page), [*chain(*got)]) for c, got in chapters]
    else:
        for i, pupil in enumerate(recipe.pupils):
            for chapter, shares in chapters:
                if i in (takers := recipe.takers_of(chapter)):  # dealt like cards, to be fair
                    own = [p for share in shares for p in share[takers.index(i) :: len(takers)]]
                    parts.append((Section(0, pupil.name, pupil.group, chapter.per_page), own))
    puzzles = numbered(chain(*(own for _, own in parts)), recipe.design.first_number)
    return puzzles, [section._replace(size=len(own)) for section, own in parts if own]
