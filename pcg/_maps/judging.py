"""The fitness of a map. Each fault is counted in cells, so that a local move can be weighed."""

from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import inlined, kernel
from pcg._maps.brief import Brief
from pcg._maps.survey import EXIT, NOWHERE, Survey, walk
from pcg._maps.terrain import Terrain, mend
from pcg._search.results.population import MIN_TYPICALITY

_AREA, _STEP, _DOOR = 12, 3, 60  # cells that a spare area, a missing step and a missing lock cost
_PATTERN = 0.3  # cells that a pattern too many or too few costs


class Judge(NamedTuple):
    terrain: Terrain
    survey: Survey
    least: Floats  # by tile
    most: Floats
    length: int
    longest: int
    room: int  # the floor that the things need
    is_played: bool  # whether anything is walked on


def judge_of(brief: Brief) -> Judge:
    room = sum(thing.least for thing in brief.things if thing.name)
    ranges, is_played = brief.count_ranges(), bool(brief.is_walked.any())
    return Judge(
        brief.terrain(), brief.survey(), *ranges, brief.length, brief.longest, room, is_played
    )


@kernel
def evaluate(judge: Judge, genome: Words) -> tuple[float, float]:
    land, survey = judge.terrain, judge.survey
    if not mend(land, genome):
        return 0.0, 0.0
    faults, stray, unlike = 0.0, 0.0, 0.0
    if judge.is_played:
        walk(survey, land.cells)
        faults = _play_faults(judge)
    for tile in range(len(judge.least)):
        amount = land.amounts[tile]
        stray += max(0.0, judge.least[tile] - amount, amount - judge.most[tile])
    spots = land.rows * land.columns
    for pattern in range(land.patterns):
        unlike += abs(land.uses[pattern] - land.weights[pattern] * spots)
    if faults:
        return 0.99 * MIN_TYPICALITY / (1 + (faults + stray + _PATTERN * unlike) / spots), 0.0
    typicality = 1 - (1 - MIN_TYPICALITY) * stray / (stray + spots / 8)
    fitting = survey.fitting / survey.things if judge.is_played else 1.0
    return typicality, max(0.0, 1 - unlike / (2 * spots)) * (0.7 + 0.3 * fitting)


@inlined
def _play_faults(judge: Judge) -> float:
    survey = judge.survey
    apart = survey.floor - survey.largest + _AREA * abs(survey.areas - 1)
    steps = max(0, judge.length - survey.length, survey.length - judge.longest)
    short = _STEP * steps + max(0, judge.room - survey.floor)
    doors = survey.locks - survey.barred + (survey.has_way and survey.places[EXIT] == NOWHERE)
    return float(apart + short + _DOOR * doors)


@kernel
def describe(judge: Judge, genome: Words) -> tuple[float, float]:
    """The share of the map that is floor, and the way's steps as a share of that floor."""
    evaluate(judge, genome)
    survey, land = judge.survey, judge.terrain
    if not judge.is_played:  # the shares of its first two tiles will have to do
        return land.amounts[0] / (survey.height * land.width), land.amounts[1] / (
            survey.height * land.width
        )
    floor = survey.floor / (survey.height * land.width)
    return floor, min(1.0, survey.length / max(1, survey.floor))


class OwnJudge(NamedTuple):
    """`call` is a C pointer to a Python function, which leaves its score in `score`."""

    judge: Judge
    call: Any
    score: Floats


@kernel
def evaluate_with_own(own: OwnJudge, genome: Words) -> tuple[float, float]:
    typicality, quality = evaluate(own.judge, genome)
    if typicality < MIN_TYPICALITY:
        return typicality, quality
    own.score[0] = np.nan  # stays so if the call fails
    own.call()
    return typicality, own.score[0] * (0.8 + 0.2 * quality)
