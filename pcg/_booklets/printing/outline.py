"""What a recipe adds to a list of puzzles: its sections, and the pages that its maker wrote."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from pcg._drawing.canvas import Drawing
from pcg._puzzles.forms.records import AnyPuzzle, PencilPuzzle

FRONT, BACK = -1, -2


class Section(NamedTuple):
    """The next `size` puzzles. In a class, `title` is a pupil's name and `text` their group."""

    size: int
    title: str = ""
    text: str = ""
    per_page: int | None = None


class OwnPages(NamedTuple):
    place: int  # FRONT, BACK, or the index of the section that they come before
    heading: str = ""
    text: str = ""
    picture: Drawing | None = None
    pdf: Sequence[Drawing] = ()
    phrase: str = ""  # for the heading, if it has none of its own


class Outline(NamedTuple):
    sections: Sequence[Section] = ()
    own_pages: Sequence[OwnPages] = ()
    copyright: str = ""
    isbn: str = ""
    has_contents: bool = False
    pages: int = 0  # to pad the book to
    previous: AnyPuzzle | None = None  # the puzzle before a newsletter's first

    def divided(self, puzzles: Sequence[AnyPuzzle]) -> list[tuple[Section, list[AnyPuzzle]]]:
        rest = iter(puzzles)
        sections = self.sections or [Section(len(puzzles))]
        return [(section, list(islice(rest, section.size))) for section in sections]


def runs_of(puzzles: Sequence[AnyPuzzle]) -> Iterator[list[AnyPuzzle]]:
    """Runs of one type. Pencil puzzles of another size begin a run, for they may need more room."""

    def kind(puzzle: AnyPuzzle) -> object:
        return isinstance(puzzle, PencilPuzzle) and (puzzle.type, len(puzzle.solution))

    return (list(run) for _, run in groupby(puzzles, kind))
