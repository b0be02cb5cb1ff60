"""What a book is to hold: a design, sections of puzzles, and any class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pcg._base.errors import one_of
from pcg._base.files import FilePath
from pcg._booklets.class_list import Pupil
from pcg._booklets.printing.design import Design
from pcg._booklets.recipe_file import Table
from pcg._puzzles.forms.records import GRADES, AnyPuzzle, Source
from pcg._puzzles.puzzle_type import PuzzleType


class Share(NamedTuple):
    size: int | None  # None if it fills the pages that are left
    grades: list[str]


class Chapter(NamedTuple):
    """A section as it is asked for."""

    kind: PuzzleType
    shares: list[Share]
    is_installed: bool  # so that other processes can load the type
    table: Table = Table()
    title: str = ""
    text: str = ""
    group: str = ""
    per_page: int | None = None
    board: Source | Sequence[Source] = "6x10"
    hints: int | None = None
    puzzles: Sequence[AnyPuzzle] = ()  # from a file, in place of a search


@dataclass
class Recipe:
    """It comes from a TOML file, whose tables place any error, or from a booklet's arguments."""

    design: Design
    chapters: list[Chapter]
    exclude: FilePath | Iterable[FilePath]  # earlier volumes
    searcher: Any  # None, for each type's own
    top: Table = Table()
    pupils: Sequence[Pupil] = (Pupil("", ""),)
    pages: int = 0
    budget: int | None = None
    png: FilePath | None = None
    svg: FilePath | None = None

    @property
    def count(self) -> int:
        return sum(
            len(self.takers_of(chapter)) * (share.size or 1)
            for chapter in self.chapters
            for share in chapter.shares
        )

    def takers_of(self, chapter: Chapter) -> list[int]:
        """The indexes of the pupils who get this section. With no class, one reader gets all."""
        return [i for i, pupil in enumerate(self.pupils) if chapter.group in ("", pupil.group)]


def grades_in(difficulty: str | Sequence[str]) -> list[str]:
    """The grades that a name, a list of names, or names with commas between them ask for."""
    given = difficulty if isinstance(difficulty, list | tuple | set) else [difficulty]
    names = ",".join(map(str, given)).strip(", ").split(",")
    asked = {one_of("difficulty", name, (*GRADES, "mixed")) for name in names}
    return [grade for grade in GRADES if grade in asked or "mixed" in asked]
