"""Solves a model one step at a time, and keeps each step's premises and conclusion."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pcg._puzzles.engine.deduction import advance, is_stuck, offer_trial, set_limits
from pcg._puzzles.engine.ladder import Ladder
from pcg._puzzles.engine.moves import ONE_RULE
from pcg._puzzles.engine.tables import NONE, Engine, values_in
from pcg._puzzles.modelling.model import Model

Removals = list[tuple[int, int]]  # a variable, and a mask of the values that it loses


class Move(NamedTuple):
    """The engine's finders say what `other`, `value` and the notes mean for each technique."""

    technique: int
    rule: int
    other: int
    value: int
    rung: int
    removals: Removals
    notes: list[int]
    slots: Mapping[str, Any] | None = None  # of a reading, which notes what it only narrows


class Stepper:
    def __init__(self, model: Model, engine: Engine) -> None:
        self.model, self.engine = model, engine
        self.ladder: Ladder = engine.ladder
        self._read: dict[Any, list[Move]] = {}
        set_limits(engine)
        engine.is_stepping, engine.open = True, NONE
        advance(engine, 1)

    def moves(self) -> Iterator[Move]:
        """Each is made when the next is asked for, so that the engine still shows its premises."""
        engine = self.engine
        while engine.move_count or (
            engine.most_chains and is_stuck(engine) and offer_trial(engine)
        ):
            yield self._simplest() if self.ladder.readings else self._offered(engine.chosen)
            advance(engine, 1)

    def uses(self) -> dict[str, int]:
        """Finish, and count the steps of each technique."""
        if not self.ladder.readings:
            advance(self.engine)
        for _ in self.moves():
            pass
        counts = Counter[str]()
        for name, count in zip(self.ladder.names, self.engine.uses.tolist(), strict=True):
            counts[name] += count
        return dict(+counts)

    def _offered(self, number: int) -> Move:
        engine = self.engine
        *head, first, end, first_note, end_note, rung, _, _ = engine.moves.item(number)
        notes = engine.notes[first_note:end_note].tolist() if end_note > first_note else []
        return Move(*head, rung, engine.removals[first:end].tolist(), notes)  # type: ignore[call-arg]

    def _simplest(self) -> Move:
        """As the engine chooses, but with the simpler arguments that the type reads in a rule."""
        engine, best = self.engine, None
        for number in engine.moves["cost"][: engine.move_count].argsort(kind="stable").tolist():
            whole = self._offered(number)
            forms = self._forms(whole) if whole.technique == ONE_RULE else [whole]
            if known := [form for form in forms if form.rung <= engine.reached]:
                enough = min(_size(whole) / 2, max(map(_size, known)))
                best = next(form for form in known if _size(form) >= enough), number
                break
            best = best if best and best[0].rung <= forms[0].rung else (forms[0], number)
        assert best
        move, engine.chosen = best
        row = engine.moves[engine.chosen]
        row["rung"] = move.rung
        if move.slots is not None:
            row["end"] = (first := row["first"]) + len(move.removals)
            engine.removals[first : first + len(move.removals)] = move.removals
        return move

    def _forms(self, move: Move) -> list[Move]:
        """The parts of a move that each reading explains, easiest first, and then all of it."""
        name, _, scope, _ = self.model._constraints[move.rule]
        domains = (*map(self.engine.domains.item, scope),)
        if (forms := self._read.get(key := (move.rule, domains))) is None:
            forms = self._read[key] = []
            cells, name = (*map(values_in, domains),), (*name, None, None, None)[:4]
            gone = [(scope.index(variable), variable, mask) for variable, mask in move.removals]
            for rung, read in self.ladder.readings_of(name[0]):
                for allowed, slots in read(name, cells):
                    masks = ((v, m & ~_mask(allowed[i])) for i, v, m in gone if i in allowed)
                    if removals := [removal for removal in masks if removal[1]]:
                        wide = [scope[i] for i, values in allowed.items() if len(values) > 1]
                        forms.append(
                            move._replace(rung=rung, removals=removals, notes=wide, slots=slots)
                        )
                        break
                if forms and forms[-1].removals == move.removals:
                    break
            forms.append(move)
        return forms


def _size(move: Move) -> int:
    return sum(mask.bit_count() for _, mask in move.removals)


def _mask(values: Any) -> int:
    return sum(1 << value for value in values if value >= 0)
