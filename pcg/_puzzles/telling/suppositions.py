"""Why a supposition fails: each link of its chain that bears on the failure, with its reason."""

from collections import ChainMap
from itertools import groupby

from pcg._puzzles.engine.deduction import assume_that, undo_all
from pcg._puzzles.engine.moves import ONE_RULE, ONLY_PLACE, ONLY_VALUE
from pcg._puzzles.engine.tables import DIFFERENT, values_in
from pcg._puzzles.telling import reasons
from pcg._puzzles.telling.scene import Findings, Reason, Scene
from pcg._puzzles.telling.stepper import Move, Removals


def chain(scene: Scene, move: Move) -> Reason:
    """It undoes the chain from its end, and keeps just the removals that a later link rests on."""
    engine, links = scene.engine, list[tuple[int, str, Findings]]()
    failed = assume_that(engine, move.other, move.value)
    trail, engine.trail_top = engine.trail[1 : engine.trail_top].tolist(), 1
    wanted, forced = _lost(scene, scene.premises(failed, None)), {move.other: move.value}
    for number, before, rule in reversed(trail):
        after, engine.domains[number] = scene.domain(number), before
        if gone := before & ~after & wanted.get(number, 0):
            is_placed = not after & after - 1
            removals = [(number, before & ~after if is_placed else gone)]
            for other, values in _lost(scene, scene.premises(rule, removals)).items():
                wanted[other] = wanted.get(other, 0) | values
            forced |= {number: after} if is_placed else {}
            links.insert(0, (rule, *_link(scene, rule, removals)))
    undo_all(engine)
    sentences = []
    for reason, group in groupby((link for link in links if link[1]), lambda link: link[1]):
        placed, struck, kept = (
            dict(ChainMap(*part)) for part in zip(*(g[2] for g in group), strict=True)
        )
        sentences.append(f"{reason} {scene.words.conclusion(placed, struck, kept, 'link')}")
    grounds = [number for rule, *_ in links for number in scene.scope(rule)]
    return refutation(scene, move, failed, sentences)._replace(grounds=grounds, pencil=forced)


def refutation(scene: Scene, move: Move, failed: int, links: list[str]) -> Reason:
    words = scene.words
    finding = words.findings({scene.variables[move.other]: values_in(move.value)[0]})
    ends = words.sentence("suppose", finding=finding), scene.about(failed, "dead-end")
    return Reason([ends[0], *links, ends[1]], finding, [failed])


def _lost(scene: Scene, domains: dict[int, int]) -> dict[int, int]:
    return {number: scene.wholes[number] & ~domain for number, domain in domains.items()}


def _link(scene: Scene, rule: int, removals: Removals) -> tuple[str, Findings]:
    """It has no sentence if it goes without saying, as when a value leaves its neighbours."""
    found = scene.findings(removals)
    [(number, gone)], move = removals, Move(ONE_RULE, rule, 0, 0, 0, removals, [])
    tell, left = reasons.one_rule, scene.domain(number) & ~gone
    if not scene.engine.rules["effort"][rule]:
        return "", found
    if scene.engine.rules["kind"][rule] == DIFFERENT:
        if not found[0]:
            return "", found
        is_alone = sum(bool(scene.domain(n) & left) for n in scene.scope(rule)) == 1
        is_hidden = is_alone and scene.engine.rules["values"][rule] & left
        tell = reasons.only_place if is_hidden else reasons.only_value
        move = move._replace(technique=ONLY_PLACE if is_hidden else ONLY_VALUE, value=left)
    return " ".join(tell(scene, move).sentences), found
