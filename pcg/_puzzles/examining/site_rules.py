"""What the site's page knows of a puzzle's rules: its clues in words, and what would break them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from pcg._drawing.canvas import Text
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.engine.tables import AUTOMATON, COUNT, DIFFERENT, values_in
from pcg._puzzles.examining.faults import Switchboard
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Variable, is_cell
from pcg._puzzles.telling.words import Words

_LARGEST_TABLE = 20_000  # numbers, past which a rule is left to Check


class Spoken(NamedTuple):
    text: str
    places: Collection[Variable]  # at which a screen reader says it


def spoken_clues(
    sketch: Sketch,
    model: Model | None,
    givens: Collection[Variable],
    variables: Collection[Variable],
    words: Words,
) -> list[Spoken]:
    """The model names the clues that are drawn, and the picture has those that are written."""
    named = [*_named(model, words)] if model else []
    written = defaultdict[tuple[str, Variable], list[str]](list)
    for text in sorted((i for i in sketch._items if isinstance(i, Text)), key=lambda t: (t.y, t.x)):
        y, x = text.y - text.size / 3, text.x
        cell = min(max(int(y), 0), sketch.rows - 1), min(max(int(x), 0), sketch.columns - 1)
        sides = {"above": y < 0, "below": y > sketch.rows, "left-of": x < 0}
        side = next((s for s in sides if sides[s]), "right-of" if x > sketch.columns else "")
        written[side, cell].append(text.text)
    for (side, cell), texts in written.items():
        name, axis = words.place(cell), side in ("above", "below")
        if side:
            line = [at for at in sketch.cells if at[axis] == cell[axis]]
            named.append(Spoken(f"{words(side, cell=name)}: {', '.join(texts)}", line))
        elif cell not in givens and not any(_mentions(one.text, name, texts[0]) for one in named):
            named.append(Spoken(f"{name}: {' '.join(texts)}", [cell]))
    blocks = set(sketch.cells) - {cell for side, cell in written if not side} - set(variables)
    is_of_cells = any(map(is_cell, variables))
    return named + [
        Spoken(words("block", cell=words.place(c)), [c]) for c in sorted(blocks) if is_of_cells
    ]


def _mentions(text: str, *parts: str) -> bool:
    return set(parts) <= set(text.replace(":", " ").replace("-", " ").split())


def _named(model: Model, words: Words) -> Iterator[Spoken]:
    for clue in Switchboard(model, words).clues:
        scope = [*dict.fromkeys(v for rule in clue.rules for v in model._scope(rule))]
        slots = words.slots_for(model._constraints[clue.rules[0]].name if scope else "", scope)
        names = [words.place(v) for v in scope if v not in model._variables.hidden and is_cell(v)]
        if words.has(own := f"{slots['key']}-clue"):
            yield Spoken(words(own, **slots), scope)
        elif slots["key"] not in ("row", "column"):
            is_area = slots["cell"] in names and not _mentions(clue.name, *names)
            yield Spoken(clue.name + f": {', '.join(names)}" * is_area, scope)


def clash_rules(model: Model, spots: Mapping[Variable, int]) -> dict[str, Any]:
    """The constraints that are not about a whole graph. A rule names its `tables` by number."""
    if model._variables.choices:
        return {"rules": [["different", [*spots.values()]]], "tables": []}
    engine, rules, tables = model._engine(), list[Any](), dict[Any, int]()

    def table(rows: Any) -> int:
        return tables.setdefault(tuple(rows), len(tables))

    for number, constraint in enumerate(model._constraints):
        row, scope = engine.rules[number], [spots.get(v) for v in model._scope(number)]
        if row["is_implied"] or not any(spot is not None for spot in scope):
            continue
        if row["kind"] == DIFFERENT:
            rules.append(["different", scope])
        elif row["kind"] == COUNT:
            masks = engine.masks[row["start"] : row["end"]].tolist()
            counted = map(values_in, masks if len(set(masks)) > 1 else masks[:1])
            rules.append(["count", scope, table(counted), table(values_in(int(row["number"])))])
        elif row["kind"] == AUTOMATON and len(data := constraint.data) <= _LARGEST_TABLE:
            width = data[1] + 1
            states = (tuple(data[start : start + width]) for start in range(2, len(data), width))
            rules.append(["automaton", scope, table(states)])
    return {"rules": rules, "tables": [*tables]}
