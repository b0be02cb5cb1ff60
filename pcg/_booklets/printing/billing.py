"""What a cover says and shows of its puzzles. It claims only what is true of them."""

from collections.abc import Sequence
from typing import NamedTuple

from pcg._booklets.printing.design import Design
from pcg._booklets.printing.volume import Material, grades_of
from pcg._drawing.canvas import Drawing
from pcg._drawing.sheets import on_card
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import UNGRADED, PencilPuzzle


class Billing(NamedTuple):
    summary: Sequence[str]  # its lines
    promises: Sequence[str]
    art: Sequence[Drawing]


def billing_of(material: Material, design: Design, say: Phrases, art: Drawing | None) -> Billing:
    puzzles = material.puzzles
    phrase = "many-puzzles" if puzzles[1:] else "one-puzzle"
    summary = say(phrase, count=len(puzzles), grade=grades_of(puzzles, design, say))
    is_graded = all(
        p.difficulty != UNGRADED and (p.rating is not None or not isinstance(p, PencilPuzzle))
        for p in puzzles
    )
    is_deduced = is_graded and not any(material.matter(kind).needs_trial for kind in material.kinds)
    promises = ["promise"] * is_deduced + ["answers-inside"] * (design.answers == "back")
    pictures = [art] if art else [material.matter(kind).cover_art for kind in material.kinds]
    is_large = design.large_print and say.is_translated("large-print")
    lines = [*map(say, ["large-print"] * is_large), summary.strip(" •")]
    return Billing(lines, list(map(say, promises)), pictures)


def for_the_back(material: Material, front: Billing, say: Phrases) -> Billing:
    """Its promises are all that the book holds, and its art is two of the puzzles."""
    puzzles, kinds = material.puzzles, material.kinds
    types = [", ".join(say(kind._title_phrase) for kind in kinds)] if kinds[1:] else []
    shown = {puzzle.id: puzzle for puzzle in (puzzles[len(puzzles) // 4], puzzles[-1])}
    art = [on_card(material.types.examined(p).alone()) for p in shown.values()]
    return Billing([], [*front.summary, *types, *front.promises], art)
