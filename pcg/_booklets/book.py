"""`pcg.book`: a whole book, a class's worksheets or a series of pictures, from one recipe."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.resources import files
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, PcgError
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.writing import check_writable, write_files
from pcg._booklets.finder import Finder, Order, in_turn, numbered
from pcg._booklets.links import checked_url
from pcg._booklets.printing.design import PER_PAGE
from pcg._booklets.printing.outline import Outline, Section
from pcg._booklets.printing.printer import Printer
from pcg._booklets.recipe import Chapter, Recipe, Share
from pcg._booklets.recipe_file import as_keys
from pcg._booklets.recipe_pages import outline_of
from pcg._booklets.writer import MAX_COUNT, Booklet, BookletWriter
from pcg._kernels.random import choose_seed
from pcg._puzzles.records import AnyPuzzle
from pcg._puzzles.type_registry import TypeRegistry

_SAMPLE = 2  # puzzles of a grade that show how much room it takes

_Found = list[list[list[AnyPuzzle]]]  # by section, then by share


@protects_inputs
def book(
    recipe: FilePath,
    output: FilePath | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    type: Any = None,
    url: str | None = None,
    resume: bool = False,
) -> Booklet:
    """Make what a TOML recipe describes. docs/puzzles.md has its settings.

    `output` defaults to the recipe's own name, ending in .pdf. `seed` and `url` replace the
    recipe's, and `type` names any puzzle types of your own. A mistake raises InputError.
    """
    types, path = TypeRegistry(type), Path(recipe)
    plan = Recipe(path, types)
    plan.design.url = plan.design.url if url is None else checked_url(url)
    top, pdf = plan.top, path.with_suffix(".pdf") if output is None else Path(output)
    png, svg = (pdf.with_suffix("") if name in plan.pictures else None for name in ("png", "svg"))
    with top.reading("seed" if seed is None else ""):
        seed = top.get("seed") if seed is None else seed
        seed = seed if seed is None else choose_seed(seed)
    with top.reading():
        kinds = [chapter.kind for chapter in plan.chapters]
        writer = BookletWriter(types, kinds, pdf, plan.design, png, svg)
    outline = outline_of(plan, writer.printer.fonts)
    with top.reading("exclude"):
        finder = Finder(types, writer, plan.exclude, plan.searcher, jobs)
    with finder.started(kinds, [c.table.values for c in plan.chapters], seed, resume) as seed:
        search = _Search(plan, outline, finder, writer.printer, seed)
        with progress_bar("Searching") as progress:
            found = search.run(progress)
        puzzles, sections = _in_order(plan, found)
        idle = {c.group: None for c in plan.chapters if not plan.takers_of(c)}
        notes = [*map(as_keys, finder.notes), *(f"Nobody in the class is in {g}." for g in idle)]
        label = "name" if plan.design.worksheet else "section"
        annotations = [{label: s.title} if s.title else {} for s in sections for _ in range(s.size)]
        with top.reading():
            return writer.write(
                puzzles,
                {"recipe": path.name, **finder.details()},
                seed=seed,
                evaluations=finder.evaluations,
                notes=notes,
                annotations=annotations,
                outline=outline._replace(sections=sections),
            )


def new_recipe(path: Path) -> None:
    """Write a recipe that works as it stands, with a fresh seed."""
    check_writable(path)
    if path.exists():
        raise InputError(f"{path} exists, and may hold your work. Name a new file.")
    text = files(__package__).joinpath("recipe.toml").read_text("utf-8")
    write_files({path: text.replace("seed = 0", f"seed = {choose_seed(None)}").encode()})


class _Search:
    def __init__(
        self, plan: Recipe, outline: Outline, finder: Finder, printer: Printer, seed: int
    ) -> None:
        self._plan, self._outline, self._finder, self._printer = plan, outline, finder, printer
        self._seed, self._uses = seed, Counter[str]()
        self._shares = [(c, share) for c in plan.chapters for share in c.shares]

    def run(self, progress: Callable[[float], None]) -> _Found:
        """First the puzzles that have a number, and then as many others as the pages take."""
        found: list[list[AnyPuzzle]] = []
        for chapter, share in self._shares:
            count = (share.size or _SAMPLE) * len(self._plan.takers_of(chapter))
            found.append(self._find(chapter, share, count, is_sample=not share.size))
            progress(len(found) / (2 * len(self._shares) if self._fillers else len(self._shares)))
        if self._fillers:
            most = min(MAX_COUNT, max(PER_PAGE) * self._plan.pages)
            found = self._filled(found, most)
            for done, i in enumerate(self._fillers, 1):
                found[i] = self._find(*self._shares[i], len(found[i]))
                progress(0.5 + 0.5 * done / len(self._fillers))
            if self._length(found) > self._plan.pages:  # they take more room than their samples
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
        fitting = bisect_right(totals, self._plan.pages, key=lambda n: self._length(with_total(n)))
        return with_total(totals[max(0, fitting - 1)])

    def _length(self, found: list[list[AnyPuzzle]]) -> int:
        puzzles, sections = _in_order(self._plan, self._by_section(found))
        with self._plan.top.reading():
            return self._printer.length(puzzles, self._outline._replace(sections=sections))

    def _by_section(self, found: list[list[AnyPuzzle]]) -> _Found:
        rest = iter(found)
        return [list(islice(rest, len(chapter.shares))) for chapter in self._plan.chapters]

    def _find(
        self, chapter: Chapter, share: Share, count: int, *, is_sample: bool = False
    ) -> list[AnyPuzzle]:
        """The seed is of what is asked for, so that an edit elsewhere leaves these the same."""
        if not count:  # nobody is in its group
            return []
        kind, table = chapter.kind, chapter.table
        asked = f"{kind.name} {table.get('size')} {share.grades}"
        self._uses[asked] += not is_sample
        seed = zlib.crc32(f"{self._seed} {asked} {self._uses[asked]}".encode())
        order = Order(kind, count, share.grades, seed, registry.is_installed("puzzle", kind.name))
        order = order._replace(may_repeat=len(self._plan.pupils) > 1)
        try:
            with table.reading("size" if kind.size else ""):
                return list(self._finder.find(order, lambda _: None, is_sample=is_sample))
        except InputError:
            raise
        except PcgError as error:
            raise PcgError(str(table.error("puzzles", str(error)))) from None


def _in_order(plan: Recipe, found: _Found) -> tuple[list[AnyPuzzle], list[Section]]:
    """The numbered puzzles, and how they fall into sections or pupils' sheets."""
    parts: list[tuple[Section, Sequence[AnyPuzzle]]] = []
    chapters = list(zip(plan.chapters, found, strict=True))
    if plan.design.newsletter:
        parts = [(Section(0), in_turn(list(chain(*shares)) for _, shares in chapters))]
    elif not plan.design.worksheet:
        parts = [(Section(0, c.title, c.text, c.per_page), [*chain(*got)]) for c, got in chapters]
    else:
        for i, pupil in enumerate(plan.pupils):
            for chapter, shares in chapters:
                if i in (takers := plan.takers_of(chapter)):  # dealt like cards, to be fair
                    own = [p for share in shares for p in share[takers.index(i) :: len(takers)]]
                    parts.append((Section(0, pupil.name, pupil.group, chapter.per_page), own))
    puzzles = numbered(chain(*(own for _, own in parts)), plan.design.first_number)
    return puzzles, [section._replace(size=len(own)) for section, own in parts if own]
