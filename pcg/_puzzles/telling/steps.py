"""Tells a solve one move at a time, in words, with what each step's picture needs."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.jit import unchecked
from pcg._puzzles.engine import moves as techniques
from pcg._puzzles.engine.chains import MAX_DEPTH
from pcg._puzzles.engine.deduction import offer_harder
from pcg._puzzles.engine.moves import TECHNIQUES
from pcg._puzzles.engine.propagation import assume
from pcg._puzzles.engine.rounds import play_rounds
from pcg._puzzles.engine.tables import AUTOMATON, COUNT, MAX_FAMILIES, NONE, values_in
from pcg._puzzles.engine.trials import supposing
from pcg._puzzles.forms.records import Step
from pcg._puzzles.modelling.model import Model, Variable
from pcg._puzzles.modelling.techniques import technique_of
from pcg._puzzles.telling.combinations import told_by_ways
from pcg._puzzles.telling.words import Words

_LINKS_IN_A_CAPTION = 8

_play_rounds = unchecked(play_rounds)


class Move(NamedTuple):
    technique: int
    rule: int
    other: int
    value: int
    first: int
    end: int
    effort: float


class Told(NamedTuple):
    step: Step
    technique: int
    reason: str  # its sentence, without what that gives
    nudge: str  # where to look for it, as the slots of a nudge have it
    focus: list[Variable]
    placed: dict[Variable, int]
    kept: dict[Variable, list[int]]  # the values left to those that it narrows
    domains: np.ndarray  # after it
    caption: str = ""  # if its text is too long for a picture


class StepExplainer:
    def __init__(self, model: Model, words: Words) -> None:
        self._model, self._words, self._engine = model, words, model._engine()
        self._latest = 0  # the variable that was last worked on
        self._engine.status[0]["open"] = NONE
        self._play()

    @property
    def domains(self) -> np.ndarray:
        return self._engine.domains.copy()

    def steps(self, *, may_suppose: bool = True) -> Iterator[Told]:
        """The steps as far as deduction goes."""
        while move := self._next_move(may_suppose):
            removals = self._engine.removals[move.first : move.end].copy()
            told = self._told(move, removals.tolist())
            self._make(move, removals)
            yield told._replace(domains=self.domains)

    def techniques(self) -> Iterator[str]:
        """The technique of each of those steps, which is far quicker than its words."""
        while move := self._next_move(may_suppose=True):
            yield self._technique(move)
            self._make(move, self._engine.removals[move.first : move.end].copy())

    def _next_move(self, may_suppose: bool) -> Move | None:
        """The easiest on offer, a placing by choice, and then the nearest to the last."""
        engine, status = self._engine, self._engine.status[0]
        if status["failed"] != NONE or not status["open"]:
            return None
        if not (status["moves"] or offer_harder(engine, may_suppose)):
            return None
        offers = engine.moves[: status["moves"]]
        variables, removed = engine.removals[offers["first"]].T
        left = engine.domains[variables] & ~removed
        costs = (
            abs(variables - self._latest),
            left & (left - 1) != 0,
            np.rint(np.log2(offers["effort"])),
        )
        return Move(*offers[np.lexsort(costs)[0]].item())

    def _make(self, move: Move, removals: np.ndarray) -> None:
        engine, status = self._engine, self._engine.status[0]
        engine.removals[: len(removals)] = removals
        engine.moves[0] = move._replace(first=0, end=len(removals))
        status["moves"], status["removals"], self._latest = 1, len(removals), removals[0, 0]
        self._play()

    def _technique(self, move: Move) -> str:
        """docs/puzzle-types.md lists each technique's traits."""
        rules, traits = [move.rule], list[object]([TECHNIQUES[move.technique]])
        if move.technique == techniques.COUNTING:
            first, second = self._family_members(move.rule), self._family_members(move.other)
            rules, traits = [first[0], second[0]], [*traits, len(first)]
        elif move.technique in (techniques.NAKED, techniques.HIDDEN):
            traits.append(move.value.bit_count())
        elif move.technique == techniques.OVERLAP:
            rules.append(move.other)
        traits += (self._model._names[rule] for rule in rules if rule != NONE)
        if move.technique == techniques.ONE_RULE:
            traits.append(self._way_of_count(move))
        return technique_of(self._words._kind.techniques, traits)

    def _way_of_count(self, move: Move) -> str:
        if (rule := self._engine.rules[move.rule])["kind"] != COUNT:
            return ""
        return "full" if self._engine.removals[move.first, 1] & rule["values"] else "needy"

    def contradiction(self) -> str | None:
        """The constraint that the steps so far have broken."""
        if (failed := int(self._engine.status[0]["failed"])) == NONE:
            return None
        return self._words.sentence("broken", **self._words.slots_of(self._model, failed))

    def _play(self) -> None:
        _play_rounds(self._engine, math.inf, math.inf, np.zeros(1), 1)

    def _told(self, move: Move, removals: list[list[int]]) -> Told:
        model, words, placed, struck, kept = self._model, self._words, {}, {}, {}
        for number, removed in removals:
            variable, domain = model._variables[number], int(self._engine.domains[number])
            if len(left := values_in(domain & ~removed)) == 1:
                placed[variable] = left[0]
            else:
                struck[variable], kept[variable] = values_in(domain & removed), left
        technique = self._technique(move)  # before a chain overwrites its removals
        reason, nudge, rules, chain = self._reason(move, [*placed, *struck][0])
        focus = list(dict.fromkeys(variable for rule in rules for variable in model._scope(rule)))
        findings = [words.findings(placed)] * bool(placed)
        findings += words.narrowings(struck, kept)
        gives = words("gives", findings="; ".join(findings))
        step = Step(
            rule=TECHNIQUES[move.technique],
            level=(move.technique >= techniques.IMPLIED) + (move.technique >= techniques.CHAIN),
            technique=technique,
            text=words.named(technique, " ".join([*(chain or [reason]), gives])),
            placed=[json_of(variable) | {"value": value} for variable, value in placed.items()],
            struck=[json_of(variable) | {"values": values} for variable, values in struck.items()],
            focus={"constraints": [words.slots_of(model, rule)["name"] for rule in rules]},
        )
        is_long = len(chain) > _LINKS_IN_A_CAPTION + 2
        caption = (
            " ".join([*chain[:_LINKS_IN_A_CAPTION], "…", chain[-1], gives])
            if is_long
            else step.text
        )
        focus = focus or [*placed]
        return Told(step, move.technique, reason, nudge, focus, placed, kept, self.domains, caption)

    def _reason(self, move: Move, variable: Variable) -> tuple[str, str, list[int], list[str]]:
        """A move's sentence, where to look for it, its constraints, and any chain's sentences."""
        model, words, phrase = self._model, self._words, TECHNIQUES[move.technique]
        values = values_in(move.value)
        value = words.value(values[0]) if values else ""
        if move.technique == techniques.ONLY_VALUE:
            return words.sentence(phrase, cell=words.place(variable)), words.place(variable), [], []
        if move.technique == techniques.COUNTING:
            sides = self._family_members(move.rule), self._family_members(move.other)
            names, others = (
                words.listed([words.slots_of(model, r)["name"] for r in s]) for s in sides
            )
            return (
                words.sentence(phrase, value=value, names=names, others=others),
                names,
                sides[0],
                [],
            )
        if move.technique >= techniques.CHAIN:
            follow = self._chain if move.technique == techniques.CHAIN else self._trial
            failed, links = follow(move)
            finding = words.findings({model._variables[move.other]: values[0]})
            name = words.slots_of(model, failed)["name"]
            chain = [
                words.sentence("suppose", finding=finding),
                *links,
                words.sentence("dead-end", name=name),
            ]
            return words.sentence("chain", finding=finding, name=name), finding, [failed], chain
        slots, rules, phrases = (
            words.slots_of(model, move.rule) | {"value": value},
            [move.rule],
            [phrase],
        )
        if move.technique == techniques.OVERLAP:
            slots["other"] = words.slots_of(model, move.other)["name"]
            rules.append(move.other)
        elif move.technique in (techniques.NAKED, techniques.HIDDEN):
            cells = [model._scope(move.rule)[place] for place in values_in(move.other)]
            slots |= {"cells": words.places(cells), "values": words.listed(values)}
        elif move.technique != techniques.ONLY_PLACE:
            phrases, rule = [f"{slots['key']}-step", "one-rule"], self._engine.rules[move.rule]
            is_sum = rule["kind"] == AUTOMATON and not rule["is_ordered"]
            if way := self._way_of_count(move):
                phrases = [f"{slots['key']}-{way}", f"{slots['key']}-step", f"count-{way}"]
            elif is_sum and words._kind.blank is None and not words.has(phrases[0]):
                removals = self._engine.removals[move.first : move.end].tolist()
                if text := told_by_ways(model, self._engine, move.rule, removals, words):
                    return text, slots["name"], rules, []
        return words.sentence(*phrases, **slots), slots["name"], rules, []

    def _family_members(self, side: int) -> list[int]:
        places, family = divmod(side, MAX_FAMILIES)
        members = np.flatnonzero(self._engine.rules["family"] == family)
        return [int(members[place]) for place in values_in(places)]

    def _chain(self, move: Move) -> tuple[int, list[str]]:
        """The rule that an assumption breaks, and the placings that bear on that, in order."""
        engine, model = self._engine, self._model
        with supposing(engine, move.other, move.value):
            engine.status[0]["trail"] = 0
            failed = assume(engine, move.other, move.value, MAX_DEPTH)
            needed, links = set(model._scope(failed)), []
            for number, before, cause in engine.trail[1 : engine.status[0]["trail"]][::-1].tolist():
                after, engine.domains[number] = values_in(int(engine.domains[number])), before
                if (variable := model._variables[number]) in needed:
                    needed.update(self._grounds(cause, number, after))
                    links += [{variable: after[0]}] * (len(after) == 1)
        found = (self._words.findings(link) for link in reversed(links))
        return failed, [self._words("link", findings=finding) for finding in found]

    def _grounds(self, rule: int, number: int, left: list[int]) -> list[Variable]:
        """The variables that a rule may have needed in order to narrow this one."""
        scope, entry = self._model._scope(rule), self._engine.rules[rule]
        if entry["kind"] != COUNT:
            return scope
        domains = self._engine.domains[self._model._numbers(scope)].tolist()
        was_full = not entry["values"] >> left[0] & 1  # then only those that count matter
        return [
            v for v, d in zip(scope, domains, strict=True) if bool(d & entry["values"]) == was_full
        ]

    def _trial(self, move: Move) -> tuple[int, list[str]]:
        latest = self._latest
        with supposing(self._engine, move.other, move.value):
            self._play()
            links = [told.step.text for told in self.steps(may_suppose=False)]
            failed, self._latest = int(self._engine.status[0]["failed"]), latest
        return failed, links


def json_of(variable: Any) -> dict[str, Any]:
    """A cell or an edge, counted from 1 as in the steps of pentominoes."""
    numbers = (np.array(variable) + 1).tolist()
    return {"cell" if isinstance(numbers[0], int) else "edge": numbers}
