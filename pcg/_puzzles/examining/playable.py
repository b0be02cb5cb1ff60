"""A pencil puzzle as data for the site's page, which knows no rules. See docs/puzzle-types.md."""

from typing import TYPE_CHECKING, Any

from pcg._base.errors import user_errors
from pcg._drawing.canvas import Contour, Drawing, Placed, Point, Shape, Text
from pcg._drawing.svg import to_svg
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.modelling.model import Variable
from pcg._puzzles.telling.pictures import PENCIL, is_cell, sketched
from pcg._puzzles.telling.words import Words

if TYPE_CHECKING:
    from pcg._puzzles.examining.pencil import Pencil

_Layers = tuple[tuple[Any, ...], tuple[Any, ...]]  # what lies beneath the grid's lines, and above


def markup(*items: Any) -> str:
    """Items of a drawing as SVG, whose unit is a cell. It is empty if there are none."""
    return to_svg(Drawing(1, 1, list(items))).decode().partition("\n")[2] if items else ""


def playable_grid(puzzle: "Pencil", say: Phrases) -> dict[str, Any]:
    words, sketch = puzzle.words(say), sketched(puzzle.kind, puzzle.clues, puzzle.givens)
    answers = puzzle.values
    places = sorted((v for v in answers if v not in puzzle.givens), key=_middle)
    values = [value for value in puzzle.choices if value != puzzle.kind.blank]
    marks: dict[_Layers, int] = {}  # most places share theirs
    listed = [
        {
            "at": _middle(place),
            "name": words.place(place),
            "answer": answers[place],
            "marks": [marks.setdefault(_mark(puzzle, place, v), len(marks)) for v in values],
        }
        for place in places
    ]
    top, left, bottom, right = sketch._edges()
    return {
        "way": "marks",
        "frame": [-left, -top, left + sketch.columns + right, top + sketch.rows + bottom],
        "board": [markup(*sketch._grounds), markup(*sketch._items)],
        "values": values,
        "blank": puzzle.kind.blank,
        "names": {value: words.value(value) for value in puzzle.choices},
        "marks": [[markup(*layer) for layer in mark] for mark in marks],
        "places": listed,
        "steps": _steps(puzzle, words, {place: number for number, place in enumerate(places)}),
    }


def _steps(puzzle: "Pencil", words: Words, numbers: dict[Variable, int]) -> list[dict[str, Any]]:
    steps, known = [], set(puzzle.givens)
    for told in puzzle.told(words):
        placed = {v: n for v, n in {**puzzle.unsaid(told), **told.placed}.items() if v not in known}
        known.update(placed)
        steps.append(
            {
                "text": told.step.text,
                "focus": [_middle(variable) for variable in told.focus],
                "placed": [[numbers[v], value] for v, value in placed.items()],
                "kept": [[numbers[v], left] for v, left in told.kept.items() if v in numbers],
            }
        )
    return steps


def _middle(variable: Variable) -> Point:
    """The row and the column of the middle of a cell or an edge."""
    if is_cell(variable):
        return variable[0] + 0.5, variable[1] + 0.5
    (top, left), (bottom, right) = variable
    return (top + bottom) / 2, (left + right) / 2


def _mark(puzzle: "Pencil", variable: Variable, value: int) -> _Layers:
    """A value as the type draws it, about the middle of its place."""
    sketch, (y, x) = Sketch(*puzzle.shape), _middle(variable)
    sketch.ink, sketch._is_given = PENCIL, False
    with user_errors(f"Drawing a puzzle of {puzzle.kind.name}"):
        puzzle.kind.mark(variable, value, sketch)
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
