"""A pencil puzzle as data for the site's page, which knows no type. See docs/puzzle-types.md."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pcg._base.errors import user_errors
from pcg._drawing.canvas import Contour, Drawing, Placed, Point, Shape, Text
from pcg._drawing.svg import to_svg
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.examining.site_rules import clash_rules, spoken_clues
from pcg._puzzles.examining.site_steps import SiteSteps
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Variable, is_cell, middle_of
from pcg._puzzles.telling.pictures import MOST_LIT, PENCIL, sketched
from pcg._puzzles.telling.words import FEW_CELLS, Words

_Layers = tuple[tuple[Any, ...], tuple[Any, ...]]  # what lies beneath the grid's lines, and above


def markup(*items: Any) -> str:
    """Items of a drawing as SVG, whose unit is a cell. It is empty if there are none."""
    return to_svg(Drawing(1, 1, list(items))).decode().partition("\n")[2] if items else ""


def playable_grid(
    clues: Clues,
    givens: Mapping[Variable, int],
    answers: Mapping[Variable, int],
    choices: Sequence[int],
    words: Words,
    steps: SiteSteps,
    model: Model | None,
) -> dict[str, Any]:
    spoken = spoken_clues(
        sketch := sketched(kind := words.kind, clues, givens), model, givens, answers, words
    )
    sketch._number_lines()
    places = sorted((v for v in answers if v not in givens), key=middle_of)
    blocks = [cell for cell in sketch.cells if cell not in answers and is_cell(places[0])]
    spots = {place: n for n, place in enumerate([*places, *givens, *blocks])}

    def spot(place: Variable) -> dict[str, Any]:
        own = [n for n, clue in enumerate(spoken) if place in clue.places]
        return {"at": _at(place), "name": words.place(place), "clues": own}

    values, shape = [value for value in choices if value != kind.blank], kind.shape(clues)
    marks: dict[_Layers, int] = {}  # most places share theirs
    listed = [
        {
            **spot(place),
            "answer": answers[place],
            "marks": [marks.setdefault(_mark(kind, shape, place, v), len(marks)) for v in values],
        }
        for place in places
    ]
    top, left, bottom, right = sketch._edges()
    return {
        "way": "rectangles" if words.value_names and kind.is_outlined else "marks",
        "outlined": [[*middle_of(v), value] for v, value in givens.items()]
        if kind.is_outlined
        else None,
        "frame": [-left, -top, left + sketch.columns + right, top + sketch.rows + bottom],
        "board": [markup(*sketch._grounds), markup(*sketch._items)],
        "values": values,
        "blank": kind.blank,
        "names": {value: words.value(value) for value in choices},
        "marks": [[markup(*layer) for layer in mark] for mark in marks],
        "places": listed,
        "fixed": [spot(place) | {"value": givens.get(place)} for place in [*givens, *blocks]],
        "filled": sum(answers[place] != kind.blank for place in places),
        "clues": [clue.text for clue in spoken],
        "clashes": model and clash_rules(model, spots),
        "steps": _steps(steps, words, choices, {place: n for n, place in enumerate(places)}),
    }


def _at(place: Variable) -> tuple[float, ...]:
    """Its middle, and for an edge also its height and its width."""
    if is_cell(place):
        return middle_of(place)
    return *middle_of(place), *(round(last - first) for first, last in zip(*place, strict=True))


def _steps(
    steps: SiteSteps, words: Words, choices: Sequence[int], numbers: dict[Variable, int]
) -> dict[str, Any]:
    """Places go by their numbers, and the steps of a constraint share an area."""
    areas: dict[tuple[Variable, ...], int] = {}

    def area(variables: Iterable[Variable]) -> int:
        return areas.setdefault(tuple(variables), len(areas))

    def listed(values: Mapping[Variable, Any]) -> list[list[Any]]:
        return [[numbers[variable], own] for variable, own in values.items() if variable in numbers]

    def needs(premises: Mapping[Variable, Sequence[int]]) -> list[Any]:
        """A place that must have lost all its wrong values goes by its number alone."""
        return [n if len(gone) + 1 == len(choices) else [n, gone] for n, gone in listed(premises)]

    plain = [
        [way, area(scope), value, text, rung, *(numbers[v] for v in last if v in numbers)]
        for way, scope, value, text, rung, last in steps.plain
    ]
    told = [
        {
            "text": words.named(one.step.technique, " ".join(one.reason)),
            "rung": rung,
            "level": one.step.level,
            "area": area(one.focus * (len(one.focus) <= MOST_LIT)),
            "needs": None if one.premises is None else needs(one.premises),
            "placed": [numbers[v] for v in one.placed if v in numbers],
            "struck": listed(one.struck),
            "letters": listed(one.marks.letters),
        }
        for rung, one in steps.told
    ]
    start = {v: [value for value in own if value in choices] for v, own in steps.start.items()}
    slots = {name: f"{{{name}}}" for name in ("first", "last", "values", "cells", "findings")}
    phrases = {name: words(name, **slots) for name in ("and", "or", "gives", "keeps", "lacks")}
    for value in choices:
        phrases[str(value)] = words(f"holds-{value}", "holds", **slots, value=words.value(value))
        for name in (name for name in ("lacks", "or") if words.has(f"{name}-{value}")):
            phrases[f"{name},{value}"] = words(f"{name}-{value}", **slots)
    if words.speaks("ringed", "gives-shown"):
        phrases |= {name: words(name) for name in ("ringed", "gives-shown")}
    return {
        "start": listed({v: own for v, own in start.items() if len(own) < len(choices)}),
        "areas": [[numbers.get(v, _at(v)) for v in each] for each in areas],
        "plain": plain,
        "told": told,
        "phrases": phrases,
        "few": FEW_CELLS,
    }


def _mark(kind: Declaration, shape: tuple[int, int], variable: Variable, value: int) -> _Layers:
    """A value as the type draws it, about the middle of its place."""
    sketch, (y, x) = Sketch(*shape), middle_of(variable)
    sketch.ink, sketch._is_given = PENCIL, False
    with user_errors(f"Drawing a puzzle of {kind.name}"):
        kind.mark(variable, value, sketch)
    under, over = (tuple(_moved(i, -x, -y) for i in s) for s in (sketch._grounds, sketch._items))
    return under, over


def _moved(item: Shape | Text | Placed, dx: float, dy: float) -> Shape | Text | Placed:
    def shifted(point: Point) -> Point:
        return round(point[0] + dx, 3), round(point[1] + dy, 3)

    if not isinstance(item, Shape):
        x, y = shifted((item.x, item.y))
        return item._replace(x=x, y=y)
    contours = (
        Contour(shifted(c.start), tuple(tuple(map(shifted, s)) for s in c.segments), c.closed)
        for c in item.contours
    )
    return item._replace(contours=tuple(contours))
