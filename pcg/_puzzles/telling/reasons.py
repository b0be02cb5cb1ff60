"""Why a step holds, for the techniques of one rule and of counts."""

from itertools import pairwise

from pcg._puzzles.engine.deduction import verdict_of
from pcg._puzzles.engine.filters import NARROWS
from pcg._puzzles.engine.moves import IMPLIED
from pcg._puzzles.engine.tables import (
    AUTOMATON,
    CONNECTED,
    COUNT,
    CUT_OFF,
    DIFFERENT,
    LINES,
    OUT_OF_REACH,
    SIDES,
    values_in,
)
from pcg._puzzles.forms.phrases import in_form
from pcg._puzzles.forms.techniques import ARGUMENTS
from pcg._puzzles.modelling.places import cell_at, spot_of
from pcg._puzzles.telling.combinations import told_by_ways
from pcg._puzzles.telling.loop_reasons import sides_beside
from pcg._puzzles.telling.scene import Reason, Scene
from pcg._puzzles.telling.stepper import Move


def only_place(scene: Scene, move: Move) -> Reason:
    sentence = scene.about(move.rule, "only-place", value=scene.values(move.value))
    reason = Reason([sentence], scene.name(move.rule), [move.rule])
    if not (scene.words.points and move.removals):
        return reason
    barred = set(scene.holders(move.rule, -1)) - {move.removals[0][0]}
    rules = (
        rule for rule in scene.rules_of(barred) if scene.engine.rules["kind"][rule] == DIFFERENT
    )
    bars = (n for rule in rules for n in scene.scope(rule) if scene.domain(n) == move.value)
    return reason._replace(tints=dict.fromkeys(scene.of(bars), 0))


def only_value(scene: Scene, move: Move) -> Reason:
    cell = scene.place(number := move.removals[0][0])
    return Reason([scene.words.sentence("only-value", cell=cell)], cell, focus=[number])


def one_rule(scene: Scene, move: Move) -> Reason:
    words, rule, slots = scene.words, move.rule, scene.slots(move.rule)
    kind, is_ordered = (scene.engine.rules[field].item(rule) for field in ("kind", "is_ordered"))
    key, scope, sentences = slots["key"], scene.scope(rule), list[str]()
    is_pencilled = words.kind.blank is None and scene.model._is_plain
    known = [n for n in scope if is_pencilled and scene.domain(n) != scene.wholes[n]]
    reason = Reason(sentences, slots["name"], [rule], pencil=scene.pencil(known))
    if words.speaks(why := f"{key}-why"):
        sentences.append(words.sentence(why, **slots, cells=words.places(scene.of(scope))))
        if len(scope) == 1:
            return reason
    if move.slots is not None and (sentence := _reading(scene, move)):
        sentences.append(sentence)
        return reason
    if kind >= CONNECTED:
        return _by_argument(scene, move)
    if kind == COUNT:
        sentences.append(count_sentence(scene, rule, "full" if _is_full(scene, move) else "needy"))
        return reason
    phrases = [f"{key}-step", "one-rule"]
    if kind == LINES:
        reason = reason._replace(focus=_twin_lines(scene, move), grounds=scope)
    elif kind == SIDES:
        reason = reason._replace(tints=sides_beside(scene, rule, [move.removals[0][0]]))
    elif (
        kind == AUTOMATON and not (is_ordered or words.has(phrases[0])) and words.kind.blank is None
    ):
        ways, facts = told_by_ways(scene, rule, scene.premises(rule, move.removals))
        if ways:
            return reason._replace(sentences=sentences + ways, pencil=scene.pencil(facts))
    sentences.append(words.sentence(*phrases, **slots))
    return reason


def _by_argument(scene: Scene, move: Move) -> Reason:
    """A step of a rule about areas, which lights the area that it is about."""
    engine, scope, slots = scene.engine, scene.scope(move.rule), dict(scene.slots(move.rule))
    (number, gone), phrases = move.removals[0], [f"{slots['key']}-step", "one-rule"]
    engine.is_thorough = move.technique == IMPLIED
    narrows, engine.is_thorough = verdict_of(engine, move.rule) == NARROWS, False
    seat, area = scope.index(number), [number for number, _ in move.removals]
    if narrows and not engine.keep[seat] & gone:  # or else it is a chain's link, and partly made
        about, argument = divmod(engine.causes.item(seat), 8)
        phrases.insert(0, f"{slots['key']}-{ARGUMENTS[argument]}")
        seat = seat if argument in (CUT_OFF, OUT_OF_REACH) else about
        area = area if scope[seat] in area else _area(scene, move.rule, seat)
    slots |= {"cell": scene.place(scope[seat]), "value": scene.values(scene.domain(scope[seat]))}
    sentence = scene.words.sentence(*phrases, **slots)
    return Reason([sentence], slots["cell"], [move.rule], area, scope)


def _area(scene: Scene, rule: int, seat: int) -> list[int]:
    graph, scope, seats = scene.model._constraints[rule].data, scene.scope(rule), [seat]
    for at in seats:
        near = (other for other in graph[graph[at] : graph[at + 1]] if other not in seats)
        seats += [
            other for other in near if scene.domain(scope[other]) == scene.domain(scope[seat])
        ]
    return [scope[at] for at in seats]


def ways(scene: Scene, move: Move) -> Reason:
    phrase = (
        "all-ways" if move.value == move.other else "some-ways" if move.value > 1 else "one-way"
    )
    sentences = [
        scene.about(move.rule, "try-ways", other=move.other),
        scene.about(move.rule, phrase, other=move.value),
    ]
    rules = scene.rules_of(scene.scope(move.rule))
    grounds = {number for rule in rules for number in scene.scope(rule)}
    whole = (rule for rule in scene.engine.late_rules[: scene.engine.late_count].tolist())
    grounds.update(number for rule in whole for number in scene.scope(rule))
    return Reason(sentences, scene.name(move.rule), [move.rule], None, [*grounds])


def _twin_lines(scene: Scene, move: Move) -> list[int]:
    """A line that the move changes, and a finished one that it might have copied."""
    scope, length = scene.scope(move.rule), scene.engine.rules["number"].item(move.rule)
    lines = [scope[start : start + length] for start in range(0, len(scope), length)]
    own = next(line for line in lines if move.removals[0][0] in line)

    def is_twin(line: list[int]) -> bool:
        pairs = ((scene.domain(a), scene.domain(b)) for a, b in zip(own, line, strict=True))
        return line is not own and all(a & b and b.bit_count() == 1 for a, b in pairs)

    return own + next(filter(is_twin, lines), [])


def count_sentence(scene: Scene, rule: int, way: str) -> str:
    key = (slots := scene.slots(rule))["key"]
    return scene.words.sentence(f"{key}-{way}", f"{key}-step", f"count-{way}", **slots)


def _is_full(scene: Scene, move: Move) -> bool:
    """Whether a count's move takes away the value that it counts."""
    number, gone = move.removals[0]
    seat = scene.engine.rules["start"].item(move.rule) + scene.scope(move.rule).index(number)
    return bool(gone & scene.engine.masks.item(seat))


def _reading(scene: Scene, move: Move) -> str:
    words, slots, scope = scene.words, dict(move.slots or {}), scene.scope(move.rule)
    phrase = slots.pop("phrase", f"{scene.engine.ladder.names[move.rung]}-step")
    if "cells" in slots:
        slots["cells"] = words.places(scene.of(scope[seat] for seat in slots["cells"]))
    if "values" in slots:
        slots["values"] = words.listed(slots["values"])
    return words.sentence(phrase, **scene.slots(move.rule) | slots) if words.speaks(phrase) else ""


def pattern(scene: Scene, move: Move) -> Reason:
    cells = [cell_at(spot) for spot in move.notes if spot == spot_of(cell_at(spot))]
    cell = scene.words.place(cell_at(move.notes[0]))
    sentence = scene.words.sentence(f"{scene.engine.ladder.names[move.rung]}-step", cell=cell)
    spots = enumerate(scene.engine.spots.tolist())
    return Reason(
        [sentence], cell, focus=[n for n, spot in spots if spot in move.notes], cells=cells
    )


def overlap(scene: Scene, move: Move) -> Reason:
    slots = {"value": scene.values(move.value), "other": scene.name(move.other)}
    pencil = scene.pencil(scene.holders(move.rule, move.value), move.value)
    sentence = scene.about(move.rule, "overlap", **slots)
    return Reason([sentence], scene.name(move.rule), [move.rule, move.other], pencil=pencil)


def naked_subset(scene: Scene, move: Move, phrase: str = "naked-subset") -> Reason:
    slots = {
        "cells": scene.words.lettered(scene.of(move.notes)),
        "values": scene.values(move.value),
    }
    sentence, pencil = scene.about(move.rule, phrase, **slots), scene.pencil(move.notes, move.value)
    return Reason([sentence], scene.name(move.rule), [move.rule], pencil=pencil)


def hidden_subset(scene: Scene, move: Move) -> Reason:
    return naked_subset(scene, move, "hidden-subset")


def counting(scene: Scene, move: Move) -> Reason:
    words, sides = scene.words, (move.notes[: move.other], move.notes[move.other :])
    names, others = (words.listed([*map(scene.name, side)]) for side in sides)
    sentence = words.sentence(
        "counting", value=scene.values(move.value), names=names, others=others
    )
    holders = [n for rule in sides[0] for n in scene.holders(rule, move.value)]
    grounds = [n for rule in sides[1] for n in scene.scope(rule) if scene.domain(n) == move.value]
    return Reason([sentence], names, sides[0], None, grounds, scene.pencil(holders, move.value))


def crowding(scene: Scene, move: Move, phrase: str = "crowding") -> Reason:
    slots = {
        "value": scene.values(move.value),
        "cells": scene.words.ringed(scene.changed(move), "or"),
    }
    rules = scene.rules_of(scene.holders(move.rule, move.value))
    near = {number for rule in rules for number in scene.scope(rule)}
    grounds = [n for n in near if scene.domain(n) == move.value]
    return Reason(
        [scene.about(move.rule, phrase, **slots)], scene.name(move.rule), [move.rule], None, grounds
    )


def packing(scene: Scene, move: Move) -> Reason:
    return crowding(scene, move, "packing")


def relay(scene: Scene, move: Move) -> Reason:
    """Each rule in turn bounds the places that it shares with the next."""
    words, notes, sentences = scene.words, move.notes, list[str]()
    hops = [notes[first : first + 3] for first in range(0, len(notes), 3)][::-1]
    for (rule, *_), (after, seats, mask) in pairwise(hops):
        shared, totals = [scene.scope(after)[seat] for seat in values_in(seats)], values_in(mask)
        way, is_range = (
            "either" if totals[1:] else "exactly",
            len(totals) == totals[-1] - totals[0] + 1 > 1,
        )
        if is_range and not totals[0]:
            way, totals = "most", totals[-1:]
        elif is_range and totals[-1] == len(shared):
            way, totals = "least", totals[:1]
        amount = words(f"amount-{(number := words.listed(totals, 'or'))}", "amount", number=number)
        cells = words("among", cells=words.lettered(scene.of(shared)))
        sentence = scene.about(rule, way, values=amount, cells=cells)
        sentences.append(
            words.sentence("so", finding=in_form(sentence, "clause")) if sentences else sentence
        )
    sentences.append(scene.about(move.rule, "settles"))
    return Reason(sentences, scene.name(hops[0][0]), [rule for rule, *_ in hops])
