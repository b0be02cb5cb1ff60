"""Turns fitness as users have it into a typicality and a quality, each from 0 to 1.

Under hard constraints, typicality carries validity: it is below `LEAST_VALID` for invalid content
alone, whose quality is 0. So whatever ranks by fitness puts every valid result first.
"""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from pcg._base.errors import BadAnswerError, InputError
from pcg._kernels.jit import inlined
from pcg._search.descriptors import ROUNDING
from pcg._search.results.population import MIN_TYPICALITY

LEAST_VALID = 0.5
_MOST_INVALID = 0.49

SCORES_RULE = (
    "a quality or (typicality, quality), each from 0 to 1. For a figure on another scale, "
    "declare raw = pcg.Raw(worst=..., best=...)"
)


@dataclass(frozen=True, kw_only=True)
class Raw:
    """The scale of a raw figure: `worst` has a quality of 0, and `best` a quality of 1."""

    worst: float
    best: float

    def __post_init__(self) -> None:
        are_numbers = isinstance(self.worst, Real) and isinstance(self.best, Real)
        if not (are_numbers and 0 < abs(self.best - self.worst) < 1e300):
            raise InputError(
                f"Raw needs two finite numbers that differ, as in Raw(worst=500, best=0), not "
                f"worst={self.worst!r:.50} and best={self.best!r:.50}."
            )


class Scoring(NamedTuple):
    """How a domain's answers are to be read, in a form that kernels take."""

    is_constrained: bool
    is_raw: bool
    worst: float
    best: float


def scoring_of(raw: Raw | None, is_constrained: bool) -> Scoring:
    scale = raw or Raw(worst=0, best=1)
    return Scoring(is_constrained, raw is not None, float(scale.worst), float(scale.best))


@inlined
def without_rounding(share: float) -> float:
    """A number that rounding has taken just past 0 or 1, put back there. Any other is unchanged."""
    return min(max(share, 0.0), 1.0) if -ROUNDING <= share <= 1 + ROUNDING else share


def are_shares(*numbers: float) -> bool:
    return all(-ROUNDING <= number <= 1 + ROUNDING for number in numbers)


@inlined
def quality_of(scoring: Scoring, figure: float) -> float:
    """The quality of what `evaluate` returned. A raw figure beyond its range counts as the end."""
    if not scoring.is_raw or math.isnan(figure):
        return figure
    return min(1.0, max(0.0, (figure - scoring.worst) / (scoring.best - scoring.worst)))


@inlined
def valid_typicality(scoring: Scoring, typicality: float) -> float:
    """Make room for invalid content, below. No member of a population is affected."""
    if scoring.is_constrained and -ROUNDING <= typicality < MIN_TYPICALITY:
        return LEAST_VALID + max(typicality, 0.0) * (1 - LEAST_VALID / MIN_TYPICALITY)
    return typicality


@inlined
def invalid_typicality(violations: float) -> float:
    """The logarithm leaves a slope to climb, even among thousands of violations."""
    return _MOST_INVALID / (1 + math.log1p(violations))


def number_of(answer: Any) -> float:
    """A user's number as a float. Unlike `float`, it takes no text."""
    return math.fsum([answer])


def read_scores(scoring: Scoring, answer: Any) -> tuple[float, float, float]:
    """The typicality, quality and raw figure of an answer from `evaluate`."""
    try:
        is_pair = hasattr(answer, "__iter__") and getattr(answer, "ndim", None) != 0
        typicality, figure = map(number_of, answer if is_pair else (1, answer))
    except (TypeError, ValueError, OverflowError):
        raise BadAnswerError(f"returned {answer!r:.200}") from None
    return valid_typicality(scoring, typicality), quality_of(scoring, figure), figure


def read_violations(answer: Any) -> tuple[float, float, float] | None:
    """The scores of invalid content, as from `read_scores`, or None if it has no violations."""
    try:
        if (violations := number_of(answer)) >= 0:
            return (invalid_typicality(violations), 0.0, math.nan) if violations else None
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadAnswerError(f"returned {answer!r:.200} from violations, not a number from 0 up,")
