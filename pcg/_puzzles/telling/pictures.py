"""Draws a pencil puzzle: bare, solved, or after one step."""

from collections.abc import Mapping, Sequence

from pcg._base.errors import user_errors
from pcg._drawing.blocks import without_text
from pcg._drawing.canvas import INK, MUTED, Drawing, Shape, Text
from pcg._drawing.shapes import outline
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.sketch import THICK, Sketch
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.places import Variable, is_cell, middle_of
from pcg._puzzles.telling.steps import Told

PENCIL, _FRESH, _FOCUS, _TARGET = "#2f62c4", "#c8321e", "#fdf0b8", "#fbd98a"
_NUDGE = "#e0940f"  # in grey, it is much darker than any type's own shading
_TINTS, _LINK = ("#e3ecfa", "#b5dcb0"), "#9db7e8"
_MOST_CANDIDATES, _SMALL = 4, 0.34
MOST_LIT = 60  # a rule about more places, such as a whole loop, is no guide to the eye


def sketched(
    kind: Declaration,
    clues: Clues,
    givens: Mapping[Variable, int],
    values: Mapping[Variable, int] | None = None,
    *,
    told: Told | None = None,
    is_answer: bool = False,
) -> Sketch:
    """The puzzle with these values written in, or with those known after a step."""
    sketch = Sketch(*kind.shape(clues), is_answer=is_answer)
    with user_errors(f"Drawing a puzzle of {kind.name}"):
        kind.draw(clues, sketch)
        written = {(item.y // 1, item.x // 1) for item in sketch._items if isinstance(item, Text)}
        if told:
            sketch._grounds = [s for s in sketch._grounds if not s.needs_colour]  # no rival tints
            _highlight(sketch, told.focus * (len(told.focus) <= MOST_LIT), _FOCUS)
            for tint, colour in enumerate(_TINTS):
                sketch.shade((c for c, own in told.marks.tints.items() if own == tint), colour)
            _highlight(sketch, [*told.placed, *told.kept], _TARGET)
        begun = (
            {v: left[0] for v, left in told.kept.items() if kind.blank == 0 and left[0]}
            if told
            else {}
        )
        for variable, value in {**(values or {}), **begun, **givens}.items():
            is_fresh = told and (variable in told.placed or variable in begun)
            sketch._is_given = variable in givens or bool(is_fresh)
            sketch.ink = _FRESH if is_fresh else INK if variable in givens else PENCIL
            if value != kind.blank:
                kind.mark(variable, value, sketch)
            elif told or variable in givens:
                _mark_blank(sketch, variable, is_written=variable in written)
        if values and kind.is_outlined:
            _outline(sketch, known := {**values, **givens})
            for owner in kind.value_names(clues) if told else ():
                if len(cells := [cell for cell in known if known[cell] == owner]) > 1:
                    sketch.cage(cells)
        if told and (
            kind.blank is not None or kind.value_names(clues)
        ):  # a mark may be shading, which hides a highlight
            _ring(sketch, [cell for cell in told.placed if is_cell(cell)])
        if told:
            _premises(kind, sketch, told, written)
    return sketch


def _premises(kind: Declaration, sketch: Sketch, told: Told, written: set[Variable]) -> None:
    marks = told.marks
    for ends in marks.lines:
        sketch.line([*map(middle_of, ends)], 0.06, _LINK)
        sketch._grounds.append(sketch._items.pop())  # type: ignore[arg-type]
    is_numbered = kind.blank is None
    for cell in (
        {*marks.pencil, *told.kept} - {*told.placed} if is_numbered and not marks.are_names else ()
    ):
        kept, struck = told.kept.get(cell) or marks.pencil.get(cell, ()), told.struck.get(cell, ())
        shown = sorted({*marks.pencil.get(cell, kept), *struck})
        if len(shown) > _MOST_CANDIDATES:
            shown = sorted(struck if 0 < len(struck) < len(kept) else kept or struck)
        _candidates(sketch, cell, shown, struck)
    supposed = marks.pencil if told.step.level == 2 and not is_numbered else {}
    for variable, [value] in ((v, left) for v, left in supposed.items() if v not in told.placed):
        sketch.ink = _LINK
        if value == kind.blank:
            _mark_blank(sketch, variable, is_written=variable in written)
        else:
            kind.mark(variable, value, sketch)
    for variable, letter in marks.letters.items():
        y, x = middle_of(variable)
        at = (y - 0.28, x + 0.3) if is_cell(variable) else (y, x)
        sketch.text(at, letter, _SMALL, PENCIL)


def nudge_picture(
    kind: Declaration, clues: Clues, start: list[Variable], stuck: list[Variable]
) -> Drawing:
    """The bare grid, with one place tinted and another marked by dots."""
    sketch = Sketch(*kind.shape(clues), is_answer=True)
    with user_errors(f"Drawing a puzzle of {kind.name}"):
        kind.draw(clues, sketch)
    _highlight(sketch, start, _NUDGE)
    for variable in stuck:
        sketch.disc(middle_of(variable), 0.25, _FRESH)
    return without_text(sketch._drawing())


def _highlight(sketch: Sketch, variables: list[Variable], colour: str) -> None:
    sketch.shade(filter(is_cell, variables), colour)
    for edge in (variable for variable in variables if not is_cell(variable)):
        sketch.line(edge, 0.34, colour)
        sketch._grounds.append(sketch._items.pop())  # type: ignore[arg-type]


def _outline(sketch: Sketch, values: Mapping[Variable, int]) -> None:
    for (r, c), value in values.items():
        for s, d in (r + 1, c), (r, c + 1):
            if values.get((s, d), value) != value:
                sketch.line([(s, d), (r + 1, c + 1)], THICK, INK)


def _ring(sketch: Sketch, cells: list[Variable]) -> None:
    sketch._items.append(Shape(outline(tuple(cells), inset=0.06), stroke=_FRESH, width=0.08))


def _mark_blank(sketch: Sketch, variable: Variable, *, is_written: bool) -> None:
    colour = sketch.ink if sketch.ink in (_FRESH, _LINK) else MUTED
    if is_cell(variable):
        offset = 0.84 if is_written else 0.5
        sketch.disc((variable[0] + offset, variable[1] + offset), 0.08, colour)
        return
    r, c = ((first + last) / 2 for first, last in zip(*variable, strict=True))
    for slant in (-0.1, 0.1):
        sketch.line([(r - 0.1, c - slant), (r + 0.1, c + slant)], 0.045, colour)


def _candidates(sketch: Sketch, cell: Variable, values: list[int], struck: Sequence[int]) -> None:
    """Pencil marks, with a stroke through those that the step rules out."""
    widths = [0.22 * len(str(value)) + 0.08 * (values[-1] > 9) for value in values]
    if not is_cell(cell) or sum(widths) > 0.22 * _MOST_CANDIDATES + 0.01:
        return
    y, x = cell[0] + 0.62, cell[1] + 0.5 - sum(widths) / 2
    for value, width in zip(values, widths, strict=True):
        sketch.text((y, x + width / 2), value, _SMALL, _FRESH if value in struck else PENCIL)
        if value in struck:
            sketch.line([(y + 0.16, x), (y - 0.16, x + width)], 0.03, _FRESH)
        x += width
