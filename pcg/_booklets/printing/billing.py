"""What a cover says and shows of its puzzles. It claims only what is true of them."""

from collections.abc import Sequence
from typing import NamedTuple

from pcg._booklets.printing.design import Design
from pcg._booklets.printing.volume import Material, grades_of
from pcg._drawing.canvas import Box, Drawing
from pcg._drawing.sheets import on_card
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import UNGRADED


class Billing(NamedTuple):
    summary: str
    promises: Sequence[str]
    art: Drawing


def billing_of(material: Material, design: Design, say: Phrases, art: Drawing | None) -> Billing:
    puzzles = material.puzzles
    phrase = "many-puzzles" if puzzles[1:] else "one-puzzle"
    summary = say(phrase, count=len(puzzles), grade=grades_of(puzzles, design, say))
    is_graded = all(puzzle.difficulty != UNGRADED for puzzle in puzzles)
    is_deduced = is_graded and not any(material.matter(kind).needs_trial for kind in material.kinds)
    promises = ["promise"] * is_deduced + ["answers-inside"] * (design.answers == "back")
    art = art or _collage([material.matter(kind).cover_art for kind in material.kinds])
    return Billing(summary.strip(" •"), list(map(say, promises)), art)


def for_the_back(material: Material, front: Billing, say: Phrases) -> Billing:
    """Its promises are all that the book holds, and its art is two of the puzzles."""
    puzzles, kinds = material.puzzles, material.kinds
    types = [", ".join(say(kind._title_phrase) for kind in kinds)] if kinds[1:] else []
    shown = {puzzle.id: puzzle for puzzle in (puzzles[len(puzzles) // 4], puzzles[-1])}
    art = _collage([on_card(material.types.examined(p).alone()) for p in shown.values()])
    return Billing("", [front.summary, *types, *front.promises], art)


def _collage(pictures: Sequence[Drawing]) -> Drawing:
    """The first few types' pictures, in a grid."""
    if len(pictures) == 1:
        return pictures[0]
    across = 2 if len(pictures) < 5 else 3
    lines = [pictures[i : i + across] for i in range(0, len(pictures), across)][:across]
    grid = Drawing(across, len(lines))
    for y, row in enumerate(lines):
        for x, picture in enumerate(row):
            grid.fit(picture, Box(x + (across - len(row)) / 2, y, 1, 1))
    return grid
