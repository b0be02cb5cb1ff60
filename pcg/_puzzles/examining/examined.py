"""One puzzle of any type, as books, `solve` and `render` see it."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

from pcg._base.errors import InputError
from pcg._puzzles.forms.records import AnyPuzzle, CutOut, Nudge, Panel, Step

if TYPE_CHECKING:
    from pcg._drawing.canvas import Drawing
    from pcg._puzzles.declaring.declaration import Declaration
    from pcg._puzzles.forms.phrases import Phrases


class Examined(ABC):
    """A puzzle, which works out each fact when it is asked. In its drawings, a unit is a cell."""

    kind: "Declaration"

    @property
    @abstractmethod
    def id(self) -> str: ...

    @property
    @abstractmethod
    def solutions(self) -> int:
        """How many it has. The count may stop at 2."""

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """A value that two puzzles share if what is left to solve is the same."""

    @property
    @abstractmethod
    def stated(self) -> tuple[str, Any]:
        """The field of a manifest that spells out the id, and what it should hold."""

    @abstractmethod
    def puzzle(self, number: int, listed: Mapping[str, Any] | None = None) -> AnyPuzzle:
        """Its graded record, or InputError unless it has one solution.

        `listed` is its entry in a manifest, if it comes from one.
        """

    @abstractmethod
    def solved(self, say: "Phrases", *, tells: bool) -> Any:
        """The result of `solve`. Unless it `tells`, it may leave out the steps."""

    def checked(self, solved: Any, say: "Phrases", *, repairs: bool) -> Any:
        """That result, with what an editor would want to know of its clues."""
        if repairs:
            raise InputError(
                f"--repair is for pencil puzzles that have a model, not {self.kind.name}."
            )
        return solved

    def hint(self, entries: Any, say: "Phrases") -> Step | None:
        """The easiest way on from a reader's entries, or else the first of them that is wrong."""
        raise InputError(f"{self.kind.name} has no entries. Type the board as it stands.")

    @abstractmethod
    def board(self) -> "Drawing": ...

    @abstractmethod
    def answer(self, *, is_small: bool = True) -> "Drawing": ...

    @abstractmethod
    def steps(self, say: "Phrases") -> list[list[Panel]]:
        """A list of panels for the start, then one for each step that reasoning finds."""

    @abstractmethod
    def nudge(self, say: "Phrases") -> Nudge:
        """A tip that says where to start, or where to look when stuck."""

    @abstractmethod
    def playable(self, say: "Phrases") -> dict[str, Any]:
        """What the site's page needs to let a reader solve it, as JSON can hold it."""

    def short_rules(self, say: "Phrases", **slots: object) -> str:
        """The rules in a few plain sentences, or in full if the phrases have no short ones."""
        prefix = self.kind._title_phrase.removesuffix("title")
        optional = "".join(rule.phrases for rule in self.kind.variants.values())
        rules = [name for name in say.texts if name.startswith(f"{prefix}rule")]
        rules = [name for name in rules if f"{name.removeprefix(prefix)} =" not in optional]
        short = f"{prefix}short-rules"
        is_foreign = not say.is_translated(short) and any(map(say.is_translated, rules))
        is_usable = short in say.texts and not is_foreign
        return " ".join(say(name, **slots) for name in ([short] if is_usable else rules))

    @abstractmethod
    def blank(self) -> "Drawing":
        """An empty board for rough work."""

    def title(self, title: str | None, say: "Phrases") -> str | None:
        """The title of its answer, in the book's language."""
        return title

    def parts(self) -> list["Drawing"]:
        """Icons, all of one height, of any parts that the reader has to place."""
        return []

    def cut_outs(self) -> list[CutOut]:
        """Any parts to cut out. Puzzles that share a part give the same object for it."""
        return []

    def alone(self) -> "Drawing":
        """Its picture in a file of its own."""
        return self.board()

    def picture(self, *, solved: bool) -> "Drawing":
        if not solved:
            return self.alone()
        if not self.solutions:
            raise InputError(f"{self.id} has no solution to draw. Leave out --solved.")
        if self.solutions > 1:
            many = f"{self.solutions:,}" if self.solutions > 2 else "several"
            logging.getLogger("pcg").warning(
                "%s has %s solutions, and one of them is drawn.", self.id, many
            )
        return self.answer(is_small=False)

    def walkthrough(self, say: "Phrases") -> list[list[Panel]]:
        if not self.solutions:
            raise InputError(f"{self.id} has no solution, so no steps to draw.")
        return self.steps(say)
