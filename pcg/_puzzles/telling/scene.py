"""The board as a step finds it, and the record of why the step holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pcg._puzzles.engine.deduction import verdict_of
from pcg._puzzles.engine.filters import BROKEN, NARROWS
from pcg._puzzles.engine.tables import Engine, values_in
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Cell, Variable
from pcg._puzzles.telling.stepper import Move, Removals
from pcg._puzzles.telling.words import Words

_MOST_TRIED = 700  # variables of a rule whose premises are sought

Findings = tuple[dict[Variable, Any], dict[Variable, Any], dict[Variable, Any]]


class Reason(NamedTuple):
    """Its variables are numbers. The last four members are for its picture."""

    sentences: list[str]
    where: str  # to look for it, as the slots of a nudge have it
    rules: Sequence[int] = ()
    focus: Sequence[int] | None = None  # by default, the rules' variables
    grounds: Sequence[int] = ()  # any others that it rests on
    pencil: Mapping[int, int] = {}  # the values to show, as masks
    lines: Sequence[tuple[int, int]] = ()
    tints: Mapping[Cell, int] = {}
    cells: Sequence[Cell] = ()  # of clues that are not variables


class Scene:
    def __init__(self, model: Model, engine: Engine, words: Words) -> None:
        self.model, self.engine, self.words = model, engine, words
        self.variables, self.wholes = model._variables.places, model._variables.domains
        self._slots: dict[int, dict[str, Any]] = {}

    def domain(self, number: int) -> int:
        return self.engine.domains.item(number)  # type: ignore[no-any-return]

    def scope(self, rule: int) -> list[int]:
        return self.model._constraints[rule].scope

    def rules_of(self, numbers: Iterable[int]) -> set[int]:
        first, watches = self.engine.first_watch, self.engine.watches
        return {rule for n in numbers for rule in watches[first[n] : first[n + 1]].tolist()}

    def holders(self, rule: int, value: int) -> list[int]:
        """The rule's open variables that may have any of a mask of values."""
        placed = self.engine.placed
        return [n for n in self.scope(rule) if self.domain(n) & value and not placed.item(n)]

    def pencil(self, numbers: Iterable[int], values: int = -1) -> dict[int, int]:
        return {n: self.domain(n) & values for n in numbers if not self.engine.placed.item(n)}

    def slots(self, rule: int) -> dict[str, Any]:
        if rule not in self._slots:
            name = self.model._constraints[rule].name
            self._slots[rule] = self.words.slots_for(name, self.model._scope(rule))
        return self._slots[rule]

    def name(self, rule: int) -> str:
        return self.slots(rule)["name"]  # type: ignore[no-any-return]

    def masked(self, masks: Mapping[int, int]) -> dict[Variable, tuple[int, ...]]:
        """The shown variables' values in these masks. Of a choice, only one that is made counts."""
        choices, hidden = self.model._variables.choices, self.model._variables.hidden
        own = {n: mask for n, mask in masks.items() if (mask == 2 if n in choices else mask)}
        found = {
            self.variables[n]: (choices[n],) if n in choices else values_in(own[n]) for n in own
        }
        return {variable: values for variable, values in found.items() if variable not in hidden}

    def of(self, numbers: Iterable[int]) -> list[Variable]:
        return [self.variables[number] for number in numbers]

    def place(self, number: int) -> str:
        return self.words.place(self.variables[number])

    def values(self, mask: int, joint: str = "and") -> str:
        return self.words.values(values_in(mask), joint)

    def about(self, rule: int, *phrases: str, **slots: object) -> str:
        """A sentence about a rule, in its own phrase, as cage-overlap is, or a general one."""
        own = self.slots(rule)
        names = (name for phrase in phrases for name in (f"{own['key']}-{phrase}", phrase))
        return self.words.sentence(*names, **own | slots)

    def fact(self, number: int, domain: int | None = None) -> str:
        """What is known of a variable, as part of a sentence."""
        words, cell = self.words, self.place(number)
        kept = values_in(domain := domain or self.domain(number))
        if len(kept) == 1:
            return words("is", cell=cell, value=kept[0])
        gone = values_in(self.wholes[number] & ~domain)
        phrase, values = ("is-one-of", kept) if len(kept) < max(len(gone), 4) else ("is-not", gone)
        return words(phrase, cell=cell, values=words.listed(values, "or"))

    def premises(self, rule: int, removals: Removals | None) -> dict[int, int]:
        """The rule's domains, with every value put back that it can make these removals without
        knowing of. With no removals, that it is broken."""
        engine, scope = self.engine, self.scope(rule)
        domains, saved = engine.domains, engine.domains[scope]
        seats = []
        for number, gone in removals or ():  # a step may state what is left, and not what goes
            left, gone = self.domain(number) & ~gone, self.domain(number) & gone
            seats.append(
                (scope.index(number), ~left if left.bit_count() <= gone.bit_count() else gone)
            )

        def holds_with(number: int, values: int) -> bool:
            domains[number] = (before := domains.item(number)) | values
            verdict = verdict_of(engine, rule)
            holds = verdict == (NARROWS if removals else BROKEN)
            if not holds or any(engine.keep.item(seat) & gone for seat, gone in seats):
                domains[number], holds = before, False
            return bool(holds)

        # Pencil marks go first, since a reader can see the numbers that are written in.
        tried = scope if len(scope) <= _MOST_TRIED else ()
        for number in sorted(tried, key=lambda n: self.domain(n).bit_count() == 1):
            gone = self.wholes[number] & ~self.domain(number)
            if (
                gone
                and not holds_with(number, gone)
                and self.domain(number).bit_count() > 1
                and gone.bit_count() < 32
            ):
                for value in values_in(gone):
                    holds_with(number, 1 << value)
        found = dict(zip(scope, domains[scope].tolist(), strict=True))
        domains[scope] = saved
        return {number: domain for number, domain in found.items() if domain != self.wholes[number]}

    def findings(self, removals: Removals) -> Findings:
        """The values that are placed; and for the other variables, those struck and those kept."""
        found: Findings = {}, {}, {}
        (placed, struck, kept), choices = found, self.model._variables.choices
        for number, gone in removals:
            variable, domain = self.variables[number], self.domain(number)
            if number in choices and gone & 1:
                placed[variable] = choices[number]
            elif number in choices:
                struck[variable], kept[variable] = (*struck.get(variable, ()), choices[number]), ()
            if number in choices:
                continue
            left = values_in(domain & ~gone) or values_in(self.wholes[number] & ~gone)  # a clash
            if len(left) == 1:
                placed[variable] = left[0]
            else:
                struck[variable], kept[variable] = values_in(domain & gone), left
        return found

    def changed(self, move: Move) -> list[Variable]:
        return self.of(number for number, _ in move.removals)
