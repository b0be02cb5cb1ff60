"""Draws a pencil puzzle: bare, solved, or after one step."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pcg._base.errors import user_errors
from pcg._drawing.blocks import without_text
from pcg._drawing.canvas import INK, MUTED, Drawing, Shape, Text
from pcg._drawing.shapes import outline
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.model import Variable
from pcg._puzzles.puzzle_type import PuzzleType

if TYPE_CHECKING:
    from pcg._puzzles.telling.steps import Told

PENCIL, _FRESH, _FOCUS, _TARGET = "#2f62c4", "#c8321e", "#fdf0b8", "#fbd98a"
_NUDGE = "#e0940f"  # in grey, it is much darker than any type's own shading
_MOST_CANDIDATES = 4


def sketched(
    kind: PuzzleType,
    clues: Clues,
    givens: Mapping[Variable, int],
    values: Mapping[Variable, int] | None = None,
    *,
    told: "Told | None" = None,
    is_answer: bool = False,
) -> Sketch:
    """The puzzle with these values written in, or with those known after a step."""
    sketch = Sketch(*kind.shape(clues), is_answer=is_answer)
    with user_errors(f"Drawing a puzzle of {kind.name}"):
        kind.draw(clues, sketch)
        written = {(int(item.y), int(item.x)) for item in sketch._items if isinstance(item, Text)}
        if told:
            _highlight(sketch, told.focus, _FOCUS)
            _highlight(sketch, [*told.placed, *told.kept], _TARGET)
        for variable, value in {**(values or {}), **givens}.items():
            is_fresh = told and variable in told.placed
            sketch._is_given = variable in givens or bool(is_fresh)
            sketch.ink = _FRESH if is_fresh else INK if variable in givens else PENCIL
            if value != kind.blank:
                kind.mark(variable, value, sketch)
            elif told or variable in givens:
                _mark_blank(sketch, variable, is_written=variable in written)
        if told and kind.blank is not None:  # a mark may be shading, which hides a highlight
            _ring(sketch, [cell for cell in told.placed if is_cell(cell)])
        for variable, left in told.kept.items() if told else ():
            _candidates(sketch, variable, left)
    return sketch


def nudge_picture(
    kind: PuzzleType, clues: Clues, start: list[Variable], stuck: list[Variable]
) -> Drawing:
    """The bare grid, with one place tinted and another marked by dots."""
    sketch = Sketch(*kind.shape(clues), is_answer=True)
    with user_errors(f"Drawing a puzzle of {kind.name}"):
        kind.draw(clues, sketch)
    _highlight(sketch, start, _NUDGE)
    for variable in stuck:
        points = [variable, (variable[0] + 1, variable[1] + 1)] if is_cell(variable) else variable
        (top, left), (bottom, right) = points
        sketch.disc(((top + bottom) / 2, (left + right) / 2), 0.25, _FRESH)
    return without_text(sketch._drawing())


def is_cell(variable: Variable) -> bool:
    return isinstance(variable[0], int)


def _highlight(sketch: Sketch, variables: list[Variable], colour: str) -> None:
    sketch.shade(filter(is_cell, variables), colour)
    for edge in (variable for variable in variables if not is_cell(variable)):
        sketch.line(edge, 0.34, colour)
        sketch._grounds.append(sketch._items.pop())  # type: ignore[arg-type]


def _ring(sketch: Sketch, cells: list[Variable]) -> None:
    sketch._items.append(Shape(outline(tuple(cells), inset=0.06), stroke=_FRESH, width=0.08))


def _mark_blank(sketch: Sketch, variable: Variable, *, is_written: bool) -> None:
    colour = sketch.ink if sketch.ink == _FRESH else MUTED
    if is_cell(variable):
        offset = 0.84 if is_written else 0.5
        sketch.disc((variable[0] + offset, variable[1] + offset), 0.08, colour)
        return
    r, c = ((first + last) / 2 for first, last in zip(*variable, strict=True))
    for slant in (-0.1, 0.1):
        sketch.line([(r - 0.1, c - slant), (r + 0.1, c + slant)], 0.045, colour)


def _candidates(sketch: Sketch, cell: Variable, values: list[int]) -> None:
    if 1 < len(values) <= _MOST_CANDIDATES and values[-1] < 10:
        sketch.text((cell[0] + 0.62, cell[1] + 0.5), "".join(map(str, values)), 0.34, _FRESH)
