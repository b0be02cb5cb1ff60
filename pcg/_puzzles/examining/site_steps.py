"""The steps from which the site's page picks a hint for any board. It needs to know no rule.

Each has premises, which are values that must be ruled out first. Those of the solve list them. The
others are the plainest steps of each constraint, whose premises follow from the solution.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from pcg._puzzles.engine.deduction import verdict_of
from pcg._puzzles.engine.filters import NARROWS
from pcg._puzzles.engine.moves import ONE_RULE, ONLY_PLACE, ONLY_VALUE
from pcg._puzzles.engine.tables import AUTOMATON, COUNT, DIFFERENT, Engine, values_in
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Variable
from pcg._puzzles.telling import reasons
from pcg._puzzles.telling.scene import Scene
from pcg._puzzles.telling.stepper import Move, Stepper
from pcg._puzzles.telling.steps import Told, told_steps
from pcg._puzzles.telling.words import Words

_MOST_PLACES = 64  # in a constraint whose last place gets a step


class Plain(NamedTuple):
    """A step of one constraint. `way` says when it holds, and what it gives:

    - full: the places of `value` are written, so the rest lose it.
    - needy: the rest have lost `value`, so it is written.
    - only: a place has lost every other value, so its own is written.
    - last: all places but one are written, and that is one of `last`.
    """

    way: str
    scope: list[Variable]
    value: int = 0
    text: str = ""  # none if it goes without saying
    rung: int = 0
    last: Collection[Variable] = ()


class SiteSteps(NamedTuple):
    told: list[tuple[int, Told]]  # each with its rung
    plain: list[Plain]
    start: dict[Variable, tuple[int, ...]]  # the values that each place has at first


def steps_in_order(steps: Iterable[Told]) -> SiteSteps:
    return SiteSteps([(0, told) for told in steps], [], {})


def model_steps(
    model: Model, engine: Engine, solution: list[int], givens: Collection[Variable], words: Words
) -> SiteSteps:
    stepper, scene = Stepper(model, engine), Scene(model, engine, words)
    if model._variables.choices:
        return steps_in_order(told_steps(stepper, words))
    start = {v: values_in(scene.domain(n)) for n, v in model._variables.shown if v not in givens}
    saved, placed = engine.domains.copy(), engine.placed.copy()
    engine.domains[:-1], engine.placed[:] = solution, True
    plain = [step for step in _plain_steps(scene, start) if not start.keys().isdisjoint(step.scope)]
    engine.domains[:], engine.placed[:] = saved, placed
    rungs = list[int]()

    def is_wanted(move: Move) -> bool:
        """Unless a plain step covers it."""
        is_count = move.technique == ONE_RULE and _is_plain_count(scene, move.rule)
        wanted = not model._is_plain or not (is_count or move.technique in (ONLY_PLACE, ONLY_VALUE))
        rungs.extend([move.rung] * wanted)
        return wanted

    told = list(told_steps(stepper, words, is_wanted))
    return SiteSteps([*zip(rungs, told, strict=True)], plain, start)


def _is_plain_count(scene: Scene, rule: int) -> bool:
    """Whether it counts one value, and allows a range of totals, or none and two as a dot does."""
    row = scene.engine.rules[rule]
    totals = values_in(int(row["number"]))
    is_range = totals == (0, 2) or (totals and len(totals) == totals[-1] - totals[0] + 1)
    return bool(row["kind"] == COUNT and int(row["values"]).bit_count() == 1 and is_range)


def _plain_steps(scene: Scene, start: Collection[Variable]) -> Iterator[Plain]:
    """The engine holds the solution."""
    engine, words, hidden = scene.engine, scene.words, scene.model._variables.hidden

    def plain(way: str, move: Move, scope: list[int], sentence: str, **more: Any) -> Plain:
        rung = engine.ladder.rung_of(move.technique, scene.slots(max(0, move.rule))["key"], way)
        text = words.named(engine.ladder.names[rung], sentence)
        is_quiet = move.rule >= 0 and not engine.rules["effort"][move.rule]
        value = move.value.bit_length() - 1
        return Plain(way, scene.of(scope), value, "" if is_quiet else text, rung, **more)

    for number, variable in scene.model._variables.shown:
        if variable in start and scene.wholes[number].bit_count() > 2:
            move = Move(ONLY_VALUE, -1, 0, scene.domain(number), 0, [(number, 0)], [])
            yield plain("only", move, [number], *reasons.only_value(scene, move).sentences)
    for rule in engine.rules["effort"].argsort(kind="stable").tolist():
        scope, value = scene.scope(rule), int((row := engine.rules[rule])["values"])
        if row["is_implied"] or not hidden.isdisjoint(scene.of(scope)):
            continue
        if row["kind"] == DIFFERENT:
            for own in (scene.domain(n) for n in scope if scene.variables[n] in start):
                yield Plain("full", scene.of(scope), own.bit_length() - 1)
                move = Move(ONLY_PLACE, rule, 0, own, 0, [], [])
                if value:
                    yield plain("needy", move, scope, *reasons.only_place(scene, move).sentences)
        elif _is_plain_count(scene, rule):
            totals, move = values_in(int(row["number"])), Move(ONE_RULE, rule, 0, value, 0, [], [])
            total = sum(scene.domain(number) == value for number in scope)
            for way in ["full"] * (total == totals[-1]) + ["needy"] * (total == totals[0] > 0):
                yield plain(way, move, scope, reasons.count_sentence(scene, rule, way))
            if totals == (0, 2):
                way = "needy" if total else "full"
                last = scene.of(n for n in scope if (scene.domain(n) == value) == bool(total))
                sentence = reasons.count_sentence(scene, rule, way)
                yield plain(way, move, scope, sentence, last=last)._replace(way="last")
        elif row["kind"] == AUTOMATON and len(scope) <= _MOST_PLACES and words.speaks("last-one"):
            last = scene.of(number for number in scope if _decides(scene, rule, number))
            text = scene.about(rule, "last-one") * bool(row["effort"])
            yield Plain("last", scene.of(scope), 0, text, 0, last)


def _decides(scene: Scene, rule: int, number: int) -> bool:
    """Whether the rest of a rule's solution decides this variable."""
    engine, own = scene.engine, scene.domain(number)
    engine.domains[number] = scene.wholes[number]
    narrows = verdict_of(engine, rule) == NARROWS
    engine.domains[number] = own
    return bool(narrows and engine.keep[scene.scope(rule).index(number)] == own)
