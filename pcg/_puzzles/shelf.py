"""The kinds of puzzle that a command knows: the installed ones, and any that the user names."""

from collections.abc import Sequence
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError
from pcg._puzzles import ids
from pcg._puzzles.family import AnyPuzzle, Family
from pcg._puzzles.puzzle_type import PuzzleType

PENTOMINOES = "pentominoes"


def family_from(source: Any) -> Family[Any]:
    """A family from a spec, a class or an object."""
    plugin = registry.build("puzzle", source)
    if isinstance(plugin, Family):
        return plugin
    if not isinstance(plugin, PuzzleType):
        raise InputError(
            f"{registry.label_of(source)} is not a puzzle type. Extend pcg.PuzzleType."
        )
    from pcg._puzzles.pencil_family import PencilFamily  # here, so pentominoes need no engine

    return PencilFamily(plugin)


class Shelf:
    def __init__(self, types: Any = None) -> None:
        """`types` is one source for `family_from`, or a list of them."""
        self.sources = (
            [] if types is None else types if isinstance(types, list | tuple) else [types]
        )
        self.named: Sequence[Family[Any]] = [family_from(source) for source in self.sources]
        self._by_name: dict[str, Family[Any]] = {
            family.name: family for family in reversed(self.named)
        }

    def __getitem__(self, name: str) -> Family[Any]:
        if name not in self._by_name:
            if not registry.is_installed("puzzle", name) or ":" in name:
                raise InputError(
                    f"There is no puzzle type {name!r:.60}. The types are "
                    f"{', '.join(registry.names('puzzle'))}. For your own, add --type FILE::NAME."
                )
            self._by_name[name] = family_from(name)
        return self._by_name[name]

    def of(self, puzzle: AnyPuzzle | str) -> Family[Any]:
        """The family of a puzzle, or of an id."""
        return self[ids.type_in(puzzle if isinstance(puzzle, str) else puzzle.id) or PENTOMINOES]

    def every(self) -> list[Family[Any]]:
        names = dict.fromkeys([PENTOMINOES, *registry.names("puzzle"), *self._by_name])
        return [self[name] for name in names]
