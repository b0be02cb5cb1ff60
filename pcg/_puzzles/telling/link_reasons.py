"""Why a step holds, for the techniques of cells that see each other."""

from itertools import pairwise

from pcg._puzzles.engine.tables import NONE
from pcg._puzzles.telling.combinations import told_by_ways
from pcg._puzzles.telling.scene import Reason, Scene
from pcg._puzzles.telling.stepper import Move


def two_links(scene: Scene, move: Move) -> Reason:
    words, value, [bridge] = scene.words, scene.values(move.value), move.notes
    arms = {rule: scene.holders(rule, move.value) for rule in (move.rule, move.other)}
    near = [[n for n in arm if n in scene.scope(bridge)] for arm in arms.values()]
    far = [[n for n in arm if n not in scene.scope(bridge)] for arm in arms.values()]
    sentences = [
        scene.about(rule, "arm", value=value, cells=words.places(scene.of(arm), "or"))
        for rule, arm in arms.items()
    ]
    ends = words.places(scene.of({*far[0], *far[1]}), "or")
    sentences.append(scene.about(bridge, "two-links", value=value, cells=ends))
    path = [part[0] for part in (far[0], near[0], near[1], far[1])]
    pencil = scene.pencil([n for arm in arms.values() for n in arm], move.value)
    where = words.listed([*map(scene.name, arms)])
    return Reason(sentences, where, list(arms), pencil=pencil, lines=[*pairwise(path)])


def xy_chain(scene: Scene, move: Move) -> Reason:
    words, cells, value = scene.words, move.notes[::-1], scene.values(move.value)
    sentences, taken = list[str](), move.value
    for number in cells:
        domain, taken = scene.domain(number), scene.domain(number) ^ taken
        slots = {"cell": scene.place(number), "values": scene.values(domain, "or")}
        phrase = "xy-link" if sentences else "xy-start"
        sentences.append(words.sentence(phrase, **slots, value=scene.values(taken), other=value))
    sentences.append(_one_end(scene, cells[0], cells[-1], move))
    where = words.places(scene.of(cells[:: len(cells) - 1]))
    return Reason(
        sentences, where, focus=cells, pencil=scene.pencil(cells), lines=[*pairwise(cells)]
    )


def xyz_wing(scene: Scene, move: Move) -> Reason:
    cells = [move.other, *move.notes]
    last = scene.words.sentence(
        "xyz-wing", cell=scene.place(move.other), value=scene.values(move.value)
    )
    lines = [(move.other, wing) for wing in move.notes]
    sentences = ["; ".join(map(scene.fact, cells)) + ".", last]
    return Reason(sentences, scene.place(move.other), (), cells, (), scene.pencil(cells), lines)


def w_wing(scene: Scene, move: Move) -> Reason:
    words, (first, last), rule = scene.words, move.notes, move.other
    domain, where = scene.domain(first), words.places(scene.of(move.notes))
    ends = scene.holders(rule, link := domain ^ move.value)
    slots = {"cells": where, "values": scene.values(domain, "or"), "value": scene.values(link)}
    sentences = [scene.about(rule, "w-wing", **slots), _one_end(scene, first, last, move)]
    pencil = scene.pencil(ends, link) | scene.pencil(move.notes)
    focus, lines = [first, last, *scene.scope(rule)], [*pairwise([first, *ends, last])]
    return Reason(sentences, where, [rule], focus, (), pencil, lines)


def _one_end(scene: Scene, first: int, last: int, move: Move) -> str:
    slots = {"first": scene.place(first), "last": scene.place(last)}
    return scene.words.sentence("one-end", **slots, value=scene.values(move.value))


def colouring(scene: Scene, move: Move) -> Reason:
    words, value, false = scene.words, scene.values(move.value), max(0, move.other)
    first, last = ([n >> 1 for n in move.notes if n & 1 == colour] for colour in (false, 1 - false))
    slots = {"first": words.lettered(scene.of(first)), "last": words.lettered(scene.of(last))}
    ending = "colour-trap" if move.other == NONE else "colour-wrap"
    sentences = [words.sentence(phrase, **slots, value=value) for phrase in ("colouring", ending)]
    tints = {cell: tint for tint, side in enumerate((first, last)) for cell in scene.of(side)}
    every, cells = range(len(scene.variables)), first + last
    lacking = [number for number in every if not scene.domain(number) & move.value]
    where = words("places-of", value=value)
    return Reason(
        sentences, where, (), cells, lacking, scene.pencil(cells, move.value), tints=tints
    )


def required(scene: Scene, move: Move) -> Reason:
    """Its premises are those by which the rule would break without the value."""
    holders, domains = scene.holders(move.rule, move.value), scene.engine.domains
    domains[holders] ^= move.value
    known = scene.premises(move.rule, None)
    domains[holders] ^= move.value
    known = {n: domain | scene.domain(n) for n, domain in known.items()}
    sentences, facts = told_by_ways(scene, move.rule, known)
    slots = {
        "value": scene.values(move.value),
        "cells": scene.words.places(scene.of(holders), "or"),
    }
    sentences.append(scene.about(move.rule, "required", **slots))
    pencil = scene.pencil(holders, move.value) | scene.pencil(facts)
    return Reason(sentences, scene.name(move.rule), [move.rule], pencil=pencil)
