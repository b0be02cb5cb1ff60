"""The pages after the puzzles: nudges, answers and pieces to cut out."""

from collections.abc import Sequence
from itertools import count

from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import MM
from pcg._booklets.printing.slots import SlotNeeds, Slots, arrange
from pcg._drawing.blocks import flush_left, label_height, labelled, paginate, rows, scaled, stack
from pcg._drawing.canvas import MUTED, Drawing

_CUT_GAP, _ANSWER_GAP = 4 * MM, 12
_LEAST_CELL = 2 * MM  # for a board with no text


def nudge_pages(frame: Frame, nudges: Sequence[str]) -> list[Page]:
    type, (width, _) = frame.type, frame.body()
    size = type.size(0.85 * type.body)
    indent = type.fonts.width("0" * len(str(len(nudges))) + "  ", "bold", size)
    blocks = [
        type.heading(type.say("nudges"), width),
        type.paragraph(type.say("nudges-note"), width, size, colour=MUTED),
        *(type.item(str(n), nudge, width, indent, size) for n, nudge in enumerate(nudges, 1)),
    ]
    return frame.flow(type.say("nudges"), blocks, 0.3 * size)


def answer_pages(frame: Frame, sections: Sequence[Sequence[Drawing]]) -> list[Page]:
    """Numbered answers. Each section has a scale of its own, and begins a row."""
    slots = [_answer_slots(frame, boards) for boards in sections]
    is_sideways, numbers = any(each.is_sideways for each in slots), count(1)
    (width, height), lines = frame.body(is_sideways=is_sideways), []
    for boards, each in zip(sections, slots, strict=True):
        room = (height - label_height(frame.type.size(9))) / max(b.height for b in boards)
        cell = min(each.cell(), room)
        cards = [labelled(str(next(numbers)), scaled(b, cell), frame.type.size(9)) for b in boards]
        lines += rows(cards, width, _ANSWER_GAP)  # boards of several shapes pack best in rows
    pages, last = [], 0
    for group in paginate(lines, height, _ANSWER_GAP):
        first, last = last + 1, last + sum(len(row.items) for row in group)
        content = stack(flush_left(group), _ANSWER_GAP)
        pages.append(Page(frame.range_heading("answer", first, last), content, is_sideways))
    return pages


def _answer_slots(frame: Frame, boards: Sequence[Drawing]) -> Slots:
    size, least = frame.type.size(9), max(_LEAST_CELL, frame.type.least_scale(boards[0]))
    needs = SlotNeeds(
        boards=frozenset((board.width, board.height) for board in boards),
        extra_height=lambda width, height: label_height(size),
        counts=range(1, 25),
        gap=_ANSWER_GAP,
        least_cell=least,
        good_cell=max(least, 4.4 * MM),
        largest_cell=max(1.3 * least, 6 * MM),
    )
    return arrange(frame, needs, "Choose a larger --paper.")


def cut_out_pages(frame: Frame, pieces: Sequence[Drawing], cell: float) -> list[Page]:
    type, (width, _) = frame.type, frame.body()
    blocks = rows(_first_fit([scaled(piece, cell) for piece in pieces], width), width, _CUT_GAP)
    note = type.paragraph(type.say("cut-outs-note"), width, colour=MUTED, centred=True)
    return frame.flow(type.say("cut-outs"), [note, *blocks], _CUT_GAP)


def _first_fit(pieces: list[Drawing], width: float) -> list[Drawing]:
    """Reorder the pieces to fill few rows, by first-fit decreasing shelf packing."""
    shelves: list[list[Drawing]] = []
    for piece in sorted(pieces, key=lambda piece: (-piece.width, piece.height)):
        roomy = (s for s in shelves if len(rows([*s, piece], width, _CUT_GAP)) == 1)
        if shelf := next(roomy, None):
            shelf.append(piece)
        else:
            shelves.append([piece])
    shelves.sort(key=lambda shelf: max(piece.height for piece in shelf))
    return [piece for shelf in shelves for piece in shelf]
