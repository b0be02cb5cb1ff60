"""What `pcg.check` asks of a puzzle type."""

import re
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from pcg._base.errors import PcgError, user_errors
from pcg._booklets.booklet import booklet
from pcg._puzzles.engine.deduction import count, deduce
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.engine.moves import PATTERN
from pcg._puzzles.examining.choice import pencil_of
from pcg._puzzles.forms import ids
from pcg._puzzles.forms.clues import checked_clues
from pcg._puzzles.forms.patterns import Pattern
from pcg._puzzles.making.aims import Aim
from pcg._puzzles.making.drafts import HidingDraft, draft_of
from pcg._puzzles.making.grades import cuts_for
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import type_from
from pcg._puzzles.telling.stepper import Stepper
from pcg._puzzles.telling.words import SLOTS

_DRAFTS, _GENOMES, _PUZZLES = 3, 10, 8
_PATIENCE = 2000  # dead ends, in the search for a solution that a pattern has lost


def type_checks(source: Any) -> dict[str, Callable[[], object]]:
    kind = type_from(source)

    @cache
    def puzzles() -> list[Any]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "check.pdf")
            return booklet(path, type=source, count=_PUZZLES, seed=0, nudges=True).puzzles

    def cuts() -> str:
        ends = ", ".join(f"{cut:.3g}" for cut in cuts_for(kind, (kind.rows, kind.columns)))
        return f"cuts = {{{kind.rows}: ({ends})}}"

    return {
        "phrases have rules, and only known slots": partial(_check_phrases, kind),
        "encodings make clues of the declared fields": partial(_check_clues, kind),
        "every constraint has a phrase": partial(_check_names, kind),
        "hiding a clue hides its constraints": partial(_check_hiding, kind),
        "each pattern follows from the model": partial(_check_patterns, kind),
        "a seed repeats": partial(_check_seed, kind),
        "a booklet prints": puzzles,
        "each step agrees with the solution": lambda: _check_steps(kind, puzzles()),
        "grades are cut": cuts,
    }


def _samples(kind: PuzzleType) -> list[tuple[Any, list[int]]]:
    rng = Random(0)
    drafts = [draft_of(kind, rng) for _ in range(_DRAFTS)]
    return [
        (d, list(map(rng.randrange, d.encoding.sizes))) for d in drafts for _ in range(_GENOMES)
    ]


def _check_phrases(kind: PuzzleType) -> None:
    phrases = kind._own_phrases
    if not any(name.startswith("rule") for name in phrases):
        raise PcgError("The phrases need a line such as 'rule-1 = Fill the grid so that ...'.")
    for name, phrase in phrases.items():
        if unknown := set(re.findall(r"\{(.*?)\}", phrase)) - set(SLOTS):
            raise PcgError(
                f"The phrase {name} has the slot {min(unknown)}. The slots are {', '.join(SLOTS)}."
            )


def _check_clues(kind: PuzzleType) -> None:
    for draft, genes in _samples(kind):
        with user_errors("The encoding's clues or merit"):
            clues = draft.encoding.clues(genes)
            merit = draft.encoding.merit(genes, clues)
        if not 0 <= merit <= 1:
            raise PcgError(f"The encoding's merit must be from 0 to 1, not {merit!r}.")
        clues = checked_clues(kind.fields, clues)
        ids.clues_of(ids.id_of(kind._id_name, kind.fields, clues), kind._id_name, kind.fields)


def _check_names(kind: PuzzleType) -> None:
    for draft, genes in _samples(kind):
        names = pencil_of(kind, draft.encoding.clues(genes)).names()
        for key in {name if isinstance(name, str) else name[0] for name in names}:
            if not re.search(rf"(?m)^(step|{kind.name})-{re.escape(key)} =", kind._phrase_file):
                raise PcgError(
                    f"No phrase names the constraint {key!r}. Add '{key} = the ... at {{cell}}'."
                )


def _check_hiding(kind: PuzzleType) -> None:
    for draft, genes in _samples(kind):
        if isinstance(draft, HidingDraft):
            deduce(switched := draft.switched(genes, Aim(0.0, 0.0, 0.0)))
            built = kind.model(draft.encoding.clues(genes))._engine()
            scopes = switched.scopes[np.repeat(switched.on, switched.rules["size"])]
            if sorted(scopes) != sorted(built.scopes) or (switched.start != built.start).any():
                raise PcgError(
                    "The model of a few clues is not that of them all with the rest switched off. "
                    "Give each constraint and given that may be hidden its clue=(field, ...)."
                )


def _check_patterns(kind: PuzzleType) -> None:
    """With half of the clues, a puzzle has many solutions, and a wrong pattern loses some."""
    if not any(isinstance(technique, Pattern) for technique in kind._declared()):
        return
    for draft, genes in _samples(kind):
        model = kind.model(clues := draft.encoding.clues(genes))
        stepper, other = Stepper(model, model._engine(ladder_for(kind._ladder()))), model._engine()
        stepper.engine.most_chains = 0
        for move in (move for move in stepper.moves() if move.technique == PATTERN):
            for variable, values in move.removals:
                other.domains[:], other.domains[variable] = stepper.engine.domains, values
                if count(other, 1, _PATIENCE) == 1:
                    raise PcgError(
                        f"The pattern {stepper.ladder.rungs[move.rung].title} rules out a solution "
                        f"of {pencil_of(kind, clues).id}."
                    )


def _check_seed(kind: PuzzleType) -> None:
    first, second = ([d.encoding.clues(g) for d, g in _samples(kind)] for _ in range(2))
    if first != second:
        raise PcgError(
            "Two encodings from one seed differ. Take all randomness from the `rng` given."
        )


def _check_steps(kind: PuzzleType, puzzles: list[Any]) -> None:
    for puzzle in puzzles:
        values = (one := pencil_of(kind, puzzle.clues)).values
        for step in one.solved(one.kind._english, tells=True).steps:
            for placed in step.placed:
                cell = placed.get("cell")
                if cell and values[cell[0] - 1, cell[1] - 1] != placed["value"]:
                    raise PcgError(f"In {puzzle.id}, this step is wrong: {step.text}")
