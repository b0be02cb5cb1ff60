"""Reads what a PDF really paints, from its own operators. Lengths are in points, with y upward."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pypdfium2
from matplotlib.path import Path as Outline
from pypdf import PdfReader
from pypdf.generic import ContentStream


class Mark(NamedTuple):
    """A painted path, or a run of text."""

    matrix: np.ndarray
    loops: list
    fill: tuple | None
    stroke: tuple | None
    width: float
    text: str | None
    form: tuple  # tells apart each use of a form

    @property
    def scale(self):
        return float(np.hypot(*self.matrix[0, :2]))

    @property
    def points(self):
        return np.vstack(self.loops) @ self.matrix[:2, :2] + self.matrix[2, :2]


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in open_pdf(pdf)]


def open_pdf(pdf):
    return pypdfium2.PdfDocument(pdf.read_bytes())


def marks_by_page(pdf):
    reader = PdfReader(pdf)

    @cache
    def marks_in_form(number):
        form = reader.get_object(number)
        return list(read(ContentStream(form, reader), form["/Resources"]))

    def read(stream, resources):
        state, saved, loops = {"matrix": np.eye(3), "fill": (0,), "stroke": (0,), "w": 1}, [], []
        for at, (operands, operator) in enumerate(stream.operations):
            match operator.decode():
                case "q":
                    saved.append(dict(state))
                case "Q":
                    state = saved.pop()
                case "cm":
                    state["matrix"] = _matrix(operands) @ state["matrix"]
                case "rg" | "g":
                    state["fill"] = tuple(map(float, operands))
                case "RG" | "G":
                    state["stroke"] = tuple(map(float, operands))
                case "w" | "Tf" | "Tm" as name:
                    state[name] = _matrix(operands) if name == "Tm" else float(operands[-1])
                case "m" | "l" | "c" as name:
                    loops += [[]] * (name == "m")
                    loops[-1].append(tuple(map(float, operands[-2:])))
                case "S" | "f*" | "B*" as name:
                    fill = None if name == "S" else state["fill"]
                    stroke = None if name == "f*" else state["stroke"]
                    yield Mark(state["matrix"], loops, fill, stroke, state["w"], None, ())
                    loops = []
                case "Tj" | "TJ":
                    origin, words = [[state["Tm"][2, :2]]], str(operands[0])
                    yield Mark(state["matrix"], origin, state["fill"], None, state["Tf"], words, ())
                case "Do":
                    for mark in marks_in_form(resources["/XObject"].raw_get(operands[0]).idnum):
                        yield mark._replace(matrix=mark.matrix @ state["matrix"], form=(at,))

    return [list(read(page.get_contents(), page["/Resources"])) for page in reader.pages]


def _matrix(operands):
    return np.column_stack([np.reshape(list(map(float, operands)), (3, 2)), (0, 0, 1)])


def boards_on(marks):
    """Each board as its grid and its cell size, from the outlines and letters painted."""
    forms = {}
    for mark in marks:
        forms.setdefault(mark.form, []).append(mark)
    boards = []
    for form in (form for name, form in forms.items() if name):
        letters = [mark.text for mark in form if mark.text]
        if not letters:
            ground = next((mark for mark in form if mark.fill and min(mark.fill) == 1), None)
            if ground is None:  # a piece in a nudge, which has no letter
                continue
            columns, rows = np.vstack(ground.loops).max(axis=0).round().astype(int)
            grid = np.where(_covered(ground, ground, rows, columns), ".", "#")
            boards.append((ground, grid))
        elif boards and form[0].scale == boards[-1][0].scale:
            ground, grid = boards[-1]
            grid[_covered(form[0], ground, *grid.shape)] = letters[0]
    return [(["".join(row) for row in grid], ground.scale) for ground, grid in boards]


def _covered(mark, ground, rows, columns):
    middles = np.array([(c + 0.5, r + 0.5, 1) for r in range(rows) for c in range(columns)])
    local = (middles @ ground.matrix @ np.linalg.inv(mark.matrix))[:, :2]
    inside = sum(Outline(loop).contains_points(local) for loop in mark.loops)
    return (inside % 2 == 1).reshape(rows, columns)


def ink_margins(page):
    """Left, right, top and bottom, as rendered; None for a blank page."""
    ink = np.asarray(page.render(scale=1).to_pil().convert("L")) < 250
    if not ink.any():
        return None
    xs, ys = np.flatnonzero(ink.any(axis=0)), np.flatnonzero(ink.any(axis=1))
    return xs[0], page.get_width() - xs[-1] - 1, ys[0], page.get_height() - ys[-1] - 1


def glyph_boxes(page):
    """Each visible character's left, bottom, right and top."""
    text = page.get_textpage()
    visible = [i for i in range(text.count_chars()) if text.get_text_range(i, 1).strip()]
    return np.array([text.get_charbox(i) for i in visible]).reshape(-1, 4)
