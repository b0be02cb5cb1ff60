"""A pencil puzzle: its clues, id, grade, pictures and nudge, whichever solver it has."""

import logging
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from pcg._base.errors import InputError, user_errors
from pcg._drawing.canvas import Deferred, Drawing
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.engine.moves import CHAIN, IMPLIED, ONE_RULE
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.examining.hints import hint_for
from pcg._puzzles.examining.playable import playable_grid
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import Grid, checked_clues
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import (
    GRADES,
    UNGRADED,
    Nudge,
    Panel,
    PencilPuzzle,
    PencilSolved,
    Step,
)
from pcg._puzzles.making.grades import grade_of
from pcg._puzzles.modelling.model import Variable
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.telling.pictures import nudge_picture, sketched
from pcg._puzzles.telling.steps import Told
from pcg._puzzles.telling.words import Words


class Pencil(Examined):
    """Clues that have been checked. A subclass counts, rates and explains them."""

    def __init__(self, kind: PuzzleType, clues: Any) -> None:
        self.kind, self.clues = kind, checked_clues(kind.fields, clues)
        self.givens: dict[Variable, int] = {}

    @property
    @abstractmethod
    def values(self) -> dict[Variable, int]:
        """Those of one solution, if there is any."""

    @property
    @abstractmethod
    def rating(self) -> float | None:
        """None unless it has one solution, and reasoning reaches it."""

    @abstractmethod
    def told(self, words: Words) -> Iterator[Told]:
        """The steps, as far as reasoning goes."""

    @abstractmethod
    def told_from(self, known: Mapping[Variable, int], words: Words) -> Iterator[Told]:
        """The steps that are left for a reader who knows these values."""

    @abstractmethod
    def _techniques(self) -> Iterable[str]:
        """That of each step."""

    @cached_property
    def techniques(self) -> dict[str, int]:
        return dict(Counter(self._techniques()))

    def hint(self, entries: Any) -> Step | None:
        return hint_for(self, entries)

    @abstractmethod
    def names(self) -> list[Any]:
        """Those of its constraints or steps, each of which needs a phrase."""

    @property
    def choices(self) -> Sequence[int]:
        """The values that a reader may write, which here span those of the solution."""
        used = {*self.values.values(), *[self.kind.blank or 0] * (self.kind.blank is not None)}
        return range(min(used), max(used) + 1) if max(used) - min(used) < 64 else sorted(used)

    def contradiction(self, words: Words) -> str | None:
        return None

    def unsaid(self, told: Told) -> Mapping[Variable, int]:
        """The values that follow from a step so plainly that no step tells of them."""
        return {}

    @cached_property
    def id(self) -> str:
        return ids.id_of(self.kind.name, self.kind.fields, self.clues)

    @cached_property
    def shape(self) -> tuple[int, int]:
        with user_errors(f"The shape of {self.kind.name}"):
            return self.kind.shape(self.clues)

    @property
    def stated(self) -> tuple[str, Any]:
        return "clues", self.clues

    @property
    def solution(self) -> Grid | None:
        values = self.values
        with user_errors(f"The solution of {self.kind.name}"):
            return self.kind.solution(self.clues, values) if self.solutions else None

    @property
    def difficulty(self) -> str | None:
        return None if self.rating is None else grade_of(self.kind, self.shape, self.rating)

    def puzzle(self, number: int, listed: Mapping[str, Any] | None = None) -> PencilPuzzle:
        if self.solutions != 1:
            count = "no solution" if not self.solutions else "several solutions"
            raise InputError(f"{self.id} is not a puzzle: it has {count}.")
        return PencilPuzzle(
            number=number,
            id=self.id,
            type=self.kind.name,
            clues=self.clues,
            solution=self.solution or [],
            difficulty=self.difficulty or UNGRADED,
            rating=_rounded(self.rating),
            techniques=self.techniques,
        )

    def solved(self, *, tells: bool) -> PencilSolved:
        words = self.words(self.kind._english)
        with user_errors(f"The address of {self.kind.name}"):
            address = self.kind.address(self.clues)
        return PencilSolved(
            id=self.id,
            type=self.kind.name,
            clues=self.clues,
            solutions=self.solutions,
            solution=self.solution,
            difficulty=self.difficulty,
            rating=_rounded(self.rating),
            address=address,
            contradiction=None if self.solutions else self.contradiction(words),
            techniques=self.techniques if self.solutions == 1 else {},
            steps=[told.step for told in self.told(words)] if tells else [],
        )

    def board(self) -> Drawing:
        return self._board

    def blank(self) -> Drawing:
        """The type's own grid if it has just one field of clues, or else a plain one."""
        (field, kind), *others = self.kind.fields.items()
        if kind == "grid" and not others:
            empty = [[None] * len(row) for row in self.clues[field]]
            with suppress(InputError):  # a user's type may need its clues
                return sketched(self.kind, {field: empty}, {})._drawing()
        (sketch := Sketch(*self.shape)).grid()
        return sketch._drawing()

    def answer(self, *, is_small: bool = True) -> Drawing:
        return self._small_answer if is_small else self._drawn(self.values)

    @cached_property
    def _board(self) -> Drawing:
        return Deferred(self._drawn)

    @cached_property
    def _small_answer(self) -> Drawing:
        return Deferred(lambda: self._drawn(self.values, is_answer=True))

    def _drawn(self, values: Mapping[Variable, int] = {}, *, is_answer: bool = False) -> Drawing:
        return sketched(self.kind, self.clues, self.givens, values, is_answer=is_answer)._drawing()

    def steps(self, say: Phrases) -> list[list[Panel]]:
        if self.rating is None:
            logging.getLogger("pcg").warning("Reasoning does not finish, so the steps stop short.")
        return [[panel] for panel in self.panels(self.told(self.words(say)), say)]

    def panels(self, steps: Iterable[Told], say: Phrases) -> list[Panel]:
        panels = [Panel("", self.labelled({}), self.words(say)("start"))]
        written: dict[Variable, int] = {}
        for number, told in enumerate(steps, 1):
            written |= {**self.unsaid(told), **told.placed}
            drawing = self.labelled(written, told)
            panels.append(Panel(str(number), drawing, told.caption or told.step.text))
        return panels

    def labelled(self, values: Mapping[Variable, int], told: Told | None = None) -> Drawing:
        """A picture with its rows and columns numbered, since the steps name cells by those."""
        sketch = sketched(self.kind, self.clues, self.givens, values, told=told)
        sketch._number_lines()
        return sketch._drawing()

    def nudge(self, say: Phrases) -> Nudge:
        """Where to start, and where the first step that takes more than one rule lies."""
        steps, first, passed = self.told(words := self.words(say)), None, 0
        for first in steps:  # a rule about just one cell is as good as a given
            if first.technique != ONE_RULE or len(first.focus) > 1 or not self.kind._has("model"):
                break
            passed += 1
        if first is None:
            return Nudge(words("one-solution"))

        def later(told: Told) -> str:
            if words.speaks("nudge-technique") and (title := words.title_of(told.step.technique)):
                return words("nudge-technique", name=told.nudge, other=title)
            phrase = "nudge-refute" if told.technique >= CHAIN else "nudge-stuck"
            return words(phrase, name=told.nudge, finding=told.nudge)

        is_plain = first.technique >= IMPLIED or self.difficulty == GRADES[0]
        crux = None if is_plain else next((t for t in steps if t.technique >= IMPLIED), None)
        tips = [first.reason]
        if passed:  # then its reason is not yet true of the printed grid
            tips = [
                later(first) if first.technique >= CHAIN else words("nudge-start", name=first.nudge)
            ]
        tips += [later(crux)] if crux else []
        stuck = [*crux.placed, *crux.kept] if crux else []
        drawing = Deferred(partial(nudge_picture, self.kind, self.clues, first.focus, stuck))
        return Nudge(" ".join(tips), drawing, words("nudge-key"))

    def playable(self, say: Phrases) -> dict[str, Any]:
        return playable_grid(self, say)

    def short_rules(self, say: Phrases, **slots: object) -> str:
        return super().short_rules(say, size=self.shape[0], **slots)

    def words(self, say: Phrases) -> Words:
        return Words(self.kind, say, self.shape)


def _rounded(rating: float | None) -> float | None:
    return None if rating is None else round(rating, 3)
