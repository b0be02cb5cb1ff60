"""The types of puzzle that a command knows: the installed ones, and any that the user names."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import AnyPuzzle, Nudge
from pcg._puzzles.puzzle_type import PuzzleType

PENTOMINOES = "pentominoes"


def type_from(source: Any) -> PuzzleType:
    """A puzzle type from a spec, a class or an object."""
    kind = registry.build("puzzle", source)
    if not isinstance(kind, PuzzleType):
        raise InputError(
            f"{registry.label_of(source)} is not a puzzle type. Extend pcg.PuzzleType."
        )
    if kind._title_phrase not in kind._english.texts:
        raise InputError(f"The phrases of {kind.name} need a line such as 'title = My Puzzles'.")
    return kind


class TypeRegistry:
    def __init__(self, types: Any = None) -> None:
        """`types` is one source for `type_from`, or a list of them."""
        self.sources = (
            [] if types is None else types if isinstance(types, list | tuple) else [types]
        )
        self.named: Sequence[PuzzleType] = [type_from(source) for source in self.sources]
        self._by_name = {kind.name: kind for kind in reversed(self.named)}
        self.by_id = cache(self._by_id)
        self._nudges: dict[tuple[str, Phrases], Nudge] = {}

    def __getitem__(self, name: str) -> PuzzleType:
        if name not in self._by_name:
            if not registry.is_installed("puzzle", name) or ":" in name:
                raise InputError(
                    f"There is no puzzle type {name!r:.60}. The types are "
                    f"{', '.join(registry.names('puzzle'))}. For your own, add --type FILE::NAME."
                )
            self._by_name[name] = type_from(name)
        return self._by_name[name]

    def of(self, puzzle: AnyPuzzle | str) -> PuzzleType:
        """The type of a puzzle, or of an id."""
        name = ids.type_in(puzzle if isinstance(puzzle, str) else puzzle.id) or PENTOMINOES
        if name not in self._by_name and not registry.is_installed("puzzle", name):
            known = [*self._by_name, *registry.names("puzzle")]  # a variant's rules follow its name
            bases = (base for base in known if name.startswith(f"{base}-") and self[base].variants)
            name = max(bases, key=len, default=name)
        return self[name]

    def examined(self, puzzle: AnyPuzzle) -> Examined:
        return self.of(puzzle)._from_record(puzzle) or self.by_id(puzzle.id)

    def nudge(self, puzzle: AnyPuzzle, say: Phrases) -> Nudge:
        """It is kept, since a book is laid out many times to find its length."""
        if (key := (puzzle.id, say)) not in self._nudges:
            self._nudges[key] = self.examined(puzzle).nudge(say)
        return self._nudges[key]

    def answer_title(self, puzzle: AnyPuzzle, say: Phrases) -> str | None:
        return self.examined(puzzle).title(getattr(puzzle, "title", None), say)

    def every(self) -> list[PuzzleType]:
        names = dict.fromkeys([PENTOMINOES, *registry.names("puzzle"), *self._by_name])
        return [self[name] for name in names]

    def _by_id(self, text: str) -> Examined:
        return self.of(text)._examine(self.of(text)._check_id(text))
