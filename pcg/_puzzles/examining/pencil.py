"""A pencil puzzle: its clues, id, grade, pictures and nudge, whichever solver it has."""

import logging
import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from pcg._base.errors import InputError, user_errors
from pcg._drawing.canvas import Deferred, Drawing
from pcg._puzzles.declaring.declaration import Declaration, Subject
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.examining.examined import Examined
from pcg._puzzles.examining.hints import first_mistake, known_from, to_a_placing
from pcg._puzzles.examining.playable import playable_grid
from pcg._puzzles.examining.site_steps import SiteSteps, steps_in_order
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import Grid, checked_clues
from pcg._puzzles.forms.phrases import Phrases, printable
from pcg._puzzles.forms.records import (
    GRADES,
    UNGRADED,
    Nudge,
    Panel,
    PencilPuzzle,
    PencilSolved,
    Step,
)
from pcg._puzzles.making.aims import Path
from pcg._puzzles.making.grades import grade_of
from pcg._puzzles.modelling.places import Variable
from pcg._puzzles.telling.pictures import nudge_picture, sketched
from pcg._puzzles.telling.steps import Told
from pcg._puzzles.telling.words import Words

_SENTENCES_IN_A_CAPTION, _LONGEST_TITLE = 9, 120


class Pencil(Examined):
    """Clues that have been checked. A subclass counts, rates and explains them."""

    def __init__(self, kind: Declaration, clues: Any) -> None:
        self.kind, self.clues = kind, checked_clues(kind.fields, clues)
        self.givens: dict[Variable, int] = {}

    @property
    @abstractmethod
    def values(self) -> dict[Variable, int]:
        """Those of one solution, if there is any."""

    @property
    @abstractmethod
    def path(self) -> Path | None:
        """None unless it has one solution, and reasoning reaches it."""

    @property
    def rating(self) -> float | None:
        return self.path.rating if self.path else None

    @property
    @abstractmethod
    def techniques(self) -> dict[str, int]:
        """The number of steps by each, easiest first."""

    @abstractmethod
    def told(
        self, words: Words, known: Mapping[Variable, int] = {}, only: Collection[str] = ()
    ) -> Iterator[Told]:
        """The steps for a reader who knows these values, or `only` those of some techniques."""

    @abstractmethod
    def written_before(self, told: Told) -> Mapping[Variable, int]: ...

    def site_steps(self, words: Words) -> SiteSteps:
        return steps_in_order(self.told(words))

    def hint(self, entries: Any, say: Phrases) -> Step | None:
        """None unless the puzzle has one solution, and reasoning can add to the board."""
        words = self.words(say)
        grid = checked_clues({"entries": "grid"}, {"entries": entries})["entries"]
        if self.solutions != 1 or not (solution := self.solution):
            return None
        return first_mistake(grid, solution, words) or to_a_placing(
            self.told(words, known_from(self.kind, self.clues, grid, self.values))
        )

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

    @cached_property
    def id(self) -> str:
        return ids.id_of(self.kind._id_name, self.kind.fields, self.clues)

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

    @cached_property
    def subject(self) -> Subject | None:
        with user_errors(f"The subject of {self.kind.name}"):
            return (
                self.kind.subject(self.solution or [])
                if self.kind._has("subject") and self.solutions
                else None
            )

    @property
    def difficulty(self) -> str | None:
        return self.path and grade_of(self.kind, self.shape, self.path.rating, self.path.top)

    def puzzle(self, number: int, listed: Mapping[str, Any] | None = None) -> PencilPuzzle:
        """An entry that still has its clues keeps the grade that was printed."""
        if self.solutions != 1:
            count = "no solution" if not self.solutions else "several solutions"
            raise InputError(f"{self.id} is not a puzzle: it has {count}.")
        grade, rating = self.difficulty or UNGRADED, _rounded(self.rating)
        if listed and "clues" in listed and listed.get("difficulty") in (*GRADES, UNGRADED):
            grade, stored = listed["difficulty"], listed.get("rating")
            rating = stored if isinstance(stored, int | float) and 0 <= stored < 1e9 else rating
        title = (listed or {}).get("title", self.subject and self.subject.title)
        return PencilPuzzle(
            number=number,
            id=self.id,
            type=self.kind.name,
            clues=self.clues,
            solution=self.solution or [],
            difficulty=grade,
            rating=rating,
            techniques=self.techniques,
            title=_short_text(title),
            author=_short_text((listed or {}).get("author")),
        )

    def solved(self, say: Phrases, *, tells: bool) -> PencilSolved:
        words = self.words(say)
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
        return [[panel] for panel in self.panels(self.told(self.words(say, point=True)), say)]

    def panels(self, steps: Iterable[Told], say: Phrases) -> list[Panel]:
        first = Panel("", self.labelled({}), self.words(say)("start"))
        return [first, *(self.panel(told, str(number)) for number, told in enumerate(steps, 1))]

    def panel(self, told: Told, label: str = "") -> Panel:
        caption, middle = told.step.text, told.reason[_SENTENCES_IN_A_CAPTION:-1]
        if len(middle) > 1:
            caption = caption.replace(" ".join(middle), "…")
        return Panel(
            label, self.labelled({**self.written_before(told), **told.placed}, told), caption
        )

    def bare_panel(self, told: Told) -> Panel:
        """A step with only the values that it is about, so that it gives the puzzle least away."""
        own = {*told.focus, *(told.premises or ())}
        known = {v: value for v, value in self.written_before(told).items() if v in own}
        (
            sketch := sketched(self.kind, self.clues, self.givens, known | told.placed, told=told)
        )._number_lines()
        return self.panel(told)._replace(picture=sketch._drawing())

    def labelled(self, values: Mapping[Variable, int], told: Told | None = None) -> Drawing:
        """A picture with its rows and columns numbered, since the steps name cells by those."""
        sketch = sketched(self.kind, self.clues, self.givens, values, told=told)
        sketch._number_lines()
        return sketch._drawing()

    def nudge(self, say: Phrases) -> Nudge:
        """Where to start, and the crux, which is the first step of the hardest technique."""
        first, passed, words = None, 0, self.words(say)
        for first in self.told(words):  # a rule about just one cell is as good as a given
            is_lone = len({*first.focus, *first.placed, *first.kept}) == 1
            if not (is_lone and first.step.rule == "one-rule" and self.kind._has("model")):
                break
            passed += 1
        if first is None:
            return Nudge(words("one-solution"))

        def later(told: Told) -> str:
            if words.speaks("nudge-technique") and (title := words.title_of(told.step.technique)):
                return words("nudge-technique", name=told.nudge, other=title)
            phrase = "nudge-refute" if told.step.level == 2 else "nudge-stuck"
            return words(phrase, name=told.nudge, finding=told.nudge)

        crux = next(self.told(words, only=list(self.techniques)[-1:]), None)
        crux = crux if crux and crux.step.level and crux.step != first.step else None
        tips = [" ".join(first.reason)]
        if first.step.level:  # whose reason would give too much away
            tips = [
                later(first) if first.step.level == 2 else words("nudge-start", name=first.nudge)
            ]
        elif passed:  # then its reason is not yet true of the printed grid
            tips = [words("nudge-start", name=first.nudge)]
        tips += [later(crux)] if crux else []
        stuck = [*crux.placed, *crux.kept] if crux else []
        drawing = Deferred(partial(nudge_picture, self.kind, self.clues, first.focus, stuck))
        return Nudge(" ".join(tips), drawing, words("nudge-key"))

    def playable(self, say: Phrases) -> dict[str, Any]:
        words = self.words(say, point=True)
        steps, model = self.site_steps(words), getattr(self, "model", None)
        return playable_grid(
            self.clues, self.givens, self.values, self.choices, words, steps, model
        )

    def short_rules(self, say: Phrases, **slots: object) -> str:
        """A variant's rules follow the type's own."""
        own = (self.kind.variants[name].phrases for name in self.kind._variants)
        more = [
            self.words(say)(name) for text in own for name in re.findall(r"(rule[\w-]*) =", text)
        ]
        credit = filter(None, [self.credit(say)])
        return " ".join([super().short_rules(say, size=self.shape[0], **slots), *more, *credit])

    def credit(self, say: Phrases) -> str:
        """The type's phrase `credit` is that of its own pictures, if it has one."""
        credit, words = self.subject.credit if self.subject else "", self.words(say)
        return words("credit") if credit and words.speaks("credit") else credit

    def title(self, title: str | None, say: Phrases) -> str | None:
        name = f"{self.kind.name}-picture-{'-'.join((title or '').lower().split())}"
        is_ours = name in say.texts and self.subject and self.subject.credit
        return say(name) if is_ours else title if self.kind._has("subject") else None

    def words(self, say: Phrases, *, point: bool = False) -> Words:
        return Words(self.kind, say, self.clues, point=point)


def _rounded(rating: float | None) -> float | None:
    return None if rating is None else round(rating, 3)


def _short_text(text: object) -> str | None:
    return (printable(text)[:_LONGEST_TITLE] if isinstance(text, str) else None) or None
