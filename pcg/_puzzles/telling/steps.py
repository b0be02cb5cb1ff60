"""Tells a solve one move at a time, in words, with what each step's picture needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._puzzles.engine.deduction import advance, supposing
from pcg._puzzles.engine.moves import (
    COLOURING,
    COUNTING,
    HIDDEN,
    IMPLIED,
    NAKED,
    ONLY_PLACE,
    OVERLAP,
    TRIAL,
    TWO_LINKS,
)
from pcg._puzzles.engine.tables import COUNT, NONE
from pcg._puzzles.forms.records import Step
from pcg._puzzles.forms.techniques import ENGINE_TECHNIQUES
from pcg._puzzles.modelling.places import Cell, Variable, json_of
from pcg._puzzles.telling import link_reasons, loop_reasons, reasons, suppositions
from pcg._puzzles.telling.scene import Reason, Scene
from pcg._puzzles.telling.stepper import Move, Stepper
from pcg._puzzles.telling.words import Words

_NAMES = list(ENGINE_TECHNIQUES)
_OF_VALUES = ONLY_PLACE, OVERLAP, HIDDEN, COUNTING, TWO_LINKS, COLOURING  # care for no others
_REASONS: dict[str, Callable[[Scene, Move], Reason]] = {
    "only-place": reasons.only_place,
    "one-rule": reasons.one_rule,
    "only-value": reasons.only_value,
    "implied": reasons.one_rule,
    "pattern": reasons.pattern,
    "overlap": reasons.overlap,
    "required": link_reasons.required,
    "naked-subset": reasons.naked_subset,
    "hidden-subset": reasons.hidden_subset,
    "counting": reasons.counting,
    "crowding": reasons.crowding,
    "packing": reasons.packing,
    "relay": reasons.relay,
    "ways": reasons.ways,
    "two-links": link_reasons.two_links,
    "xy-chain": link_reasons.xy_chain,
    "xyz-wing": link_reasons.xyz_wing,
    "w-wing": link_reasons.w_wing,
    "colouring": link_reasons.colouring,
    "short-loop": loop_reasons.short_loop,
    "colours": loop_reasons.colours,
    "enclosure": loop_reasons.enclosure,
    "bottleneck": loop_reasons.bottleneck,
    "chain": suppositions.chain,
}

Values = Mapping[Variable, Sequence[int]]


class Marks(NamedTuple):
    """What a step's picture shows of its premises."""

    pencil: Mapping[Variable, Sequence[int]] = {}
    letters: Mapping[Variable, str] = {}
    lines: Sequence[tuple[Variable, Variable]] = ()
    tints: Mapping[Cell, int] = {}
    are_names: bool = False  # whether the values stand for clues, and so cannot be pencilled in


class Told(NamedTuple):
    step: Step
    reason: list[str]  # its sentences, without what they give
    nudge: str  # where to look for it, as the slots of a nudge have it
    focus: list[Variable]
    placed: dict[Variable, int]
    kept: Mapping[
        Variable, Sequence[int]
    ] = {}  # the values left to the other variables that it narrows
    struck: Mapping[Variable, Sequence[int]] = {}
    domains: Sequence[int] = ()  # the engine's before it, or 3 where one is not yet written in
    premises: Values | None = None  # the values that must be ruled out first; None for all so far
    marks: Marks = Marks()


def told_steps(
    stepper: Stepper, words: Words, wanted: Callable[[Move], bool] = lambda move: True
) -> Iterator[Told]:
    """The steps as far as deduction goes. Leaving some out is far quicker than wording them."""
    scene = Scene(stepper.model, stepper.engine, words)
    return (_told(stepper, scene, move) for move in stepper.moves() if wanted(move))


def contradiction(stepper: Stepper, words: Words) -> str | None:
    """The constraint that deduction finds to be broken."""
    stepper.uses()
    if (failed := stepper.engine.failed) == NONE:
        return None
    return words.sentence("broken", **Scene(stepper.model, stepper.engine, words).slots(failed))


def _told(stepper: Stepper, scene: Scene, move: Move) -> Told:
    words, hidden, technique = (
        scene.words,
        scene.model._variables.hidden,
        stepper.ladder.rungs[move.rung],
    )
    placed, struck, kept = scene.findings(move.removals)
    words.letters = {}
    if move.technique == TRIAL:
        reason = _trial(stepper, scene, move)
    else:
        reason = _REASONS[_NAMES[move.technique]](scene, move)
    last = _left_over(scene, move, placed) if words.speaks("leaves") else {}
    text = " ".join([*reason.sentences, words.conclusion(placed, struck, kept, lost=last)])
    focus = (
        [n for rule in reason.rules for n in scene.scope(rule)]
        if reason.focus is None
        else reason.focus
    )
    domains = scene.engine.domains.tolist()
    if (
        choices := scene.model._variables.choices
    ):  # light the open ones, and the numbers next to them
        focus = [n for n in focus if domains[n] & 2]
        near = {choices.get(n, 0) + step for n in focus for step in (-1, 1)}
        focus += [n for n, number in choices.items() if domains[n] == 2 and number in near]
    lost = {n: scene.wholes[n] & ~domains[n] for n in (*focus, *reason.grounds)}
    if move.technique in _OF_VALUES:  # but a count's own total rests on those that have the value
        counts = any(scene.engine.rules["kind"][rule] == COUNT for rule in reason.rules)
        lost = lost if counts else {n: gone & move.value for n, gone in lost.items()}
    elif move.technique == NAKED:
        lost = {number: lost[number] for number in move.notes}

    def shown(found: Mapping[Variable, object]) -> dict:  # type: ignore[type-arg]
        return {variable: finding for variable, finding in found.items() if variable not in hidden}

    placed, struck, kept = map(shown, (placed, struck, kept))
    step = Step(
        rule=_NAMES[move.technique],
        level=technique.level,
        technique=technique.name,
        text=words.named(technique.name, text),
        placed=[json_of(variable) | {"value": value} for variable, value in placed.items()],
        struck=[json_of(variable) | {"values": [*values]} for variable, values in struck.items()],
        focus={"constraints": [*map(scene.name, reason.rules)]},
    )
    lines = [(scene.variables[first], scene.variables[last]) for first, last in reason.lines]
    return Told(
        step,
        reason.sentences,
        reason.where,
        [*shown(dict.fromkeys([*scene.of(focus), *reason.cells]))],
        placed,
        kept,
        struck,
        _written(scene),
        scene.masked(lost) if scene.model._is_plain and move.technique != TRIAL else None,
        Marks(
            scene.masked(reason.pencil), words.letters, lines, reason.tints, bool(words.value_names)
        ),
    )


def _written(scene: Scene) -> list[int]:
    """A place that cannot be blank has its least mark, as one of two bridges is drawn."""
    domains = scene.engine.domains
    is_written = scene.engine.placed | ((domains & 1 == 0) & (scene.words.kind.blank == 0))
    written: list[int] = np.where(is_written, domains & -domains, 3).tolist()
    return written


def _left_over(scene: Scene, move: Move, placed: Mapping[Variable, int]) -> Values:
    """The values that a step rules out where the reader must then see that only one is left."""

    def only_narrows(number: int, gone: int) -> bool:
        if move.slots is not None:
            return number in move.notes
        return move.technique > IMPLIED and (gone == move.value or move.technique == NAKED)

    narrowed = (r for r in move.removals if scene.wholes[r[0]].bit_count() > 2 and only_narrows(*r))
    return {v: gone for v, gone in scene.masked(dict(narrowed)).items() if v in placed}


def _trial(stepper: Stepper, scene: Scene, move: Move) -> Reason:
    with supposing(stepper.engine, move.other, move.value):
        advance(stepper.engine, 1)
        links = [_told(stepper, scene, inner).step.text for inner in stepper.moves()]
        failed = stepper.engine.failed
    scene.words.letters = {}
    return suppositions.refutation(scene, move, move.rule if failed == NONE else failed, links)
