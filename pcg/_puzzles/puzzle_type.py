"""`pcg.PuzzleType`: a type's declaration, and what the library does with one."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pcg._base.errors import InputError
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.variants import for_source
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import AnyPuzzle, Batch, FrontMatter, Request

if TYPE_CHECKING:
    from pcg._search.domain import Domain


class PuzzleType(Declaration):
    """A kind of puzzle. docs/puzzle-types.md says what a subclass gives.

    Each annotated attribute of a subclass is an option. `rows` and `columns` are the size to make.
    """

    # Pentominoes replace some of these, to keep their released forms. The imports wait, so that
    # they do not pay for the engine.

    _compiled_ahead = "deduction"

    @property
    def _searcher(self) -> str:
        from pcg._puzzles.making.puzzle_search import SEARCHER

        return SEARCHER

    def _check_id(self, text: str) -> str:
        """The id in its standard spelling. Raises InputError for other text, even a file name."""
        kind, clues = for_source(self, text)
        return ids.id_of(kind._id_name, kind.fields, clues)

    def _examine(self, source: Any, pieces: str | None = None) -> Examined:
        """The puzzle that an id or some clues give."""
        from pcg._puzzles.examining.choice import pencil_of

        if pieces is not None:
            raise InputError(f"--pieces is for pentominoes, and this is {self.name}.")
        return pencil_of(self, source)

    def _from_record(self, puzzle: AnyPuzzle) -> Examined | None:
        """The puzzle, if its record is quicker to read than its id."""
        return None

    def _completed(self, request: Request) -> Request:
        """The request with the type's own defaults."""
        return request

    def _batch(self, request: Request, progress: Callable[[float], None]) -> Batch:
        """Make the puzzles asked for, or raise PcgError. Reports progress from 0 to 1."""
        from pcg._puzzles.books.pencil_batch import find_batch

        used = {self._examine(earlier).identity for earlier in request.exclude}
        return find_batch(self, request, used, progress)

    def _front_matter(self, puzzles: Sequence[Any], seed: int, say: Phrases) -> FrontMatter:
        """The rules, the worked example and the lessons for a book of these examined puzzles."""
        from pcg._puzzles.books.front_matter import front_matter

        return front_matter(puzzles, seed, say)

    def _use_colours(self, text: str) -> bool:
        """Draw the parts in the colours that the user names. False if it has no parts."""
        return False

    def _as_domain(self) -> "Domain":
        from pcg._puzzles.books.puzzle_domain import PuzzleDomain

        return PuzzleDomain(self)
