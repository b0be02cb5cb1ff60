"""Finds a book's puzzles one order after another, so that none repeats an earlier one."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.options import options_of
from pcg._base.outputs import discard
from pcg._booklets.recipe import Chapter
from pcg._booklets.writer import BookletWriter
from pcg._kernels.ahead import compiling_ahead
from pcg._puzzles.forms.records import AnyPuzzle, Request
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.manifest import read_manifest
from pcg._puzzles.reading.type_registry import TypeRegistry
from pcg._search.adapters.searcher import searcher_from
from pcg._workers.journal import Journal, unfinished
from pcg._workers.plugins import plugin_of
from pcg._workers.workers import Workers


class Order(NamedTuple):
    chapter: Chapter
    size: int  # how many puzzles
    grades: Sequence[str]
    seed: int
    budget: int
    may_repeat: bool


class Finder:
    """With `searcher` None, each type has its own. `earlier` are the ids of earlier volumes."""

    def __init__(
        self,
        types: TypeRegistry,
        writer: BookletWriter,
        exclude: FilePath | Iterable[FilePath],
        searcher: Any,
        jobs: int | None,
    ) -> None:
        self._types, self._writer, self._searcher = types, writer, searcher
        self._printer, self._journal = writer.printer, Journal(None, "", 0)
        self._finished: dict[str, None] = {}  # ids, with those of an order that is under way
        self._workers = Workers(jobs)
        self.earlier = _excluded_ids(exclude, types, writer.manifest)
        self.found: list[str] = []
        self._labels: dict[str, None] = {}
        self.budgets: list[int] = []
        self.notes: list[str] = []
        self.evaluations = 0

    @contextmanager
    def started(
        self, kinds: Sequence[PuzzleType], request: object, seed: int | None, resume: bool
    ) -> Iterator[int]:
        """Yield the book's seed. At Ctrl-C its finished puzzles are kept, so that it can resume."""
        plugins = [plugin_of("puzzle", spec_of(kind)) for kind in kinds]
        plugins += [] if self._searcher is None else [plugin_of("searcher", self._searcher)]
        path = self._writer.manifest.with_stem(f"{self._writer.manifest.stem}-unfinished")
        asked = request, self.earlier
        with (
            unfinished(path.with_suffix(""), asked, plugins, seed, resume) as self._journal,
            compiling_ahead(*dict.fromkeys(kind._compiled_ahead for kind in kinds)),
        ):
            work = f"unfinished {self._journal.path and self._journal.path.name}"
            try:
                yield self._journal.seed
            except KeyboardInterrupt:
                if self._finished:
                    self._writer.write_ids(path, list(self._finished), self._journal.seed, work)
                raise
            discard(path, work)

    def find(
        self, order: Order, progress: Callable[[float], None], *, is_sample: bool = False
    ) -> Sequence[AnyPuzzle]:
        """The order's puzzles, easiest first. A sample is for measuring, and is not remembered."""
        kind, used = order.chapter.kind, [*sorted(set(self.earlier)), *self.found]
        searcher = kind._searcher if self._searcher is None else self._searcher
        is_installed = isinstance(searcher, str) and registry.is_installed("searcher", searcher)
        request = Request(
            count=order.size,
            grades=order.grades,
            board=order.chapter.board,
            hints=order.chapter.hints,
            exclude=[text for text in used if self._types.of(text).name == kind.name],
            searcher=searcher_from(searcher),
            budget=order.budget,
            seed=order.seed,
            workers=self._workers,
            journal=self._journal,
            keep=(lambda _: None) if is_sample else self._finished.setdefault,
            may_repeat=order.may_repeat,
            is_portable=order.chapter.is_installed and is_installed,
            check_printable=partial(self._printer.check, count=order.size),
        )
        batch = kind._batch(request := kind._completed(request), progress)
        self.evaluations += batch.evaluations
        if not is_sample:
            self.found += [puzzle.id for puzzle in batch.puzzles]
            self._labels[registry.label_of(searcher)] = None
            self.budgets.append(request.budget)
            self.notes += [note for note in batch.notes if note not in self.notes]
        return self._printer.packed(batch.puzzles)

    def details(self, budget: int | None = None) -> dict[str, Any]:
        """What a manifest records of the search."""
        details = {
            "searcher": " and ".join(self._labels),
            "budget": budget or (sum(self.budgets) if all(self.budgets) else None),
            "evaluations": self.evaluations,
            "notes": self.notes,
        }
        if self._printer.design.previous_answer and self.earlier:
            details["previous"] = self.earlier[-1]
        return details


def spec_of(kind: PuzzleType) -> Any:
    """A built-in type as the spec that makes it, and any other as it is."""
    if not type(kind).__module__.startswith("pcg."):
        return kind
    values = {key: getattr(kind, key) for key in options_of(type(kind))}
    settings = [f"{key}={value}" for key, value in values.items() if value is not None]
    return kind if any("," in text for text in settings) else f"{kind.name}:{','.join(settings)}"


def in_turn(groups: Iterable[Sequence[AnyPuzzle]]) -> list[AnyPuzzle]:
    """For a series of issues: the groups take turns, and within each so do its grades."""

    def merged(runs: Iterable[Sequence[AnyPuzzle]]) -> list[AnyPuzzle]:
        return [puzzle for turn in zip_longest(*runs) for puzzle in turn if puzzle]

    return merged(
        merged([list(run) for _, run in groupby(group, lambda puzzle: puzzle.difficulty)])
        for group in groups
    )


def numbered(puzzles: Iterable[AnyPuzzle], first: int) -> list[AnyPuzzle]:
    return [replace(puzzle, number=number) for number, puzzle in enumerate(puzzles, first)]


def _excluded_ids(
    given: FilePath | Iterable[FilePath], types: TypeRegistry, replaced: Path
) -> list[str]:
    ids = []
    for path in map(Path, [given] if isinstance(given, str | os.PathLike) else given):
        manifest = path.with_suffix(".json") if path.suffix.lower() == ".pdf" else path
        if replaced.exists() and os.path.realpath(replaced) == os.path.realpath(manifest):
            raise InputError(
                f"The new volume would replace {manifest}, which it excludes. Name it with -o."
            )
        ids += [entry["id"] for entry in read_manifest(manifest, types).entries]
    return ids
