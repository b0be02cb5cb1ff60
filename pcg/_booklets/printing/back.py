"""The pages after the puzzles: nudges and answers."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.paper import MM
from pcg._booklets.printing.slots import SlotNeeds, Slots, arrange
from pcg._booklets.printing.typesetting import Type
from pcg._drawing.blocks import flush_left, label_height, labelled, paginate, rows, scaled, stack
from pcg._drawing.canvas import MUTED, Drawing
from pcg._puzzles.forms.records import Nudge

_ANSWER_GAP, _ANSWER_SIDE = 12, 38 * MM
_LEAST_CELL = 2 * MM  # for a board with no text
_NUDGE_CELL, _NUDGE_EMS = 1.1, 10  # a cell of a nudge's picture, and its caption, in type sizes


class Answers(NamedTuple):
    """Answers that share a scale, numbered from `first`. They begin a row, under any heading."""

    first: int
    boards: Sequence[Drawing]
    heading: str = ""
    titles: Sequence[str | None] = ()  # of their pictures


def nudge_pages(frame: Frame, nudges: Sequence[Nudge], first: int) -> list[Page]:
    (width, _), size = frame.body(), frame.type.size(0.85 * frame.type.body)
    type, heading = frame.type._replace(body=size), frame.type.say("nudges")
    indent = type.fonts.width("0" * len(str(first + len(nudges) - 1)) + "  ", "bold", size)
    blocks = [frame.type.heading(heading, width)]
    remarks = list(dict.fromkeys(nudge.key for nudge in nudges if nudge.key))
    if any(re.search(r"\d", nudge.text) for nudge in nudges):
        remarks.append(type.say("nudges-note"))
    blocks.append(type.paragraph(" ".join(remarks), width, colour=MUTED))
    for has_picture, run in groupby(enumerate(nudges, first), lambda pair: bool(pair[1].picture)):
        if not has_picture:
            blocks += [type.item(str(n), nudge.text, width, indent) for n, nudge in run]
            continue
        across = max(1, int((width + size) // ((_NUDGE_EMS + 1) * size)))
        column = (width + size) / across - size
        cards = [_nudge_card(type, number, nudge, column) for number, nudge in run]
        blocks += [Drawing(width, row.height + size, row.items) for row in rows(cards, width, size)]
    return frame.flow(heading, blocks, 0.3 * size)


def _nudge_card(type: Type, number: int, nudge: Nudge, width: float) -> Drawing:
    picture = nudge.picture or Drawing(1, 0)
    picture = scaled(picture, min(_NUDGE_CELL * type.body, width / picture.width))
    blocks = [labelled(str(number), picture, type.body), type.paragraph(nudge.text, width)]
    return stack(flush_left(blocks), type.body / 4)


def answer_pages(frame: Frame, sections: Sequence[Answers]) -> list[Page]:
    slots = [_answer_slots(frame, section.boards) for section in sections]
    is_sideways, size = any(each.is_sideways for each in slots), frame.type.size(9)
    (width, height), lines, numbers = frame.body(is_sideways=is_sideways), [], {}
    for (first, boards, heading, titles), each in zip(sections, slots, strict=True):
        head = frame.type.paragraph(heading, width, font="bold")
        room = (height - label_height(size) - head.height - 2 * size * any(titles)) / max(
            b.height for b in boards
        )
        cell = min(each.cell(), room)
        if len(each.needs.boards) > 1:  # the slots suit the largest, and the rest would waste them
            cell = min(cell, each.needs.good_cell)
        cards = [labelled(str(n), scaled(b, cell), size) for n, b in enumerate(boards, first)]
        for n, title in enumerate(titles):
            if title:
                frame.type.fonts.check(f"title of puzzle {first + n}", title)
                caption = frame.type.paragraph(title, cards[n].width, size, centred=True)
                cards[n] = stack([cards[n], caption], 1)
        for i, row in enumerate(rows(cards, width, _ANSWER_GAP)):  # mixed shapes pack best in rows
            lines.append(stack(flush_left([head, row])) if heading and not i else row)
            numbers[lines[-1]] = first, (first := first + len(row.items)) - 1
    pages = []
    for group in paginate(lines, height, _ANSWER_GAP):
        heading = frame.range_heading("answer", numbers[group[0]][0], numbers[group[-1]][1])
        pages.append(Page(heading, stack(flush_left(group), _ANSWER_GAP), is_sideways))
    return pages


def _answer_slots(frame: Frame, boards: Sequence[Drawing]) -> Slots:
    size, least = frame.type.size(9), max(_LEAST_CELL, *map(frame.type.least_scale, boards))
    needs = SlotNeeds(
        boards=frozenset((board.width, board.height) for board in boards),
        extra_height=lambda width, height: label_height(size),
        counts=range(1, 25),
        gap=_ANSWER_GAP,
        least_cell=least,
        good_cell=max(least, min(4.4 * MM, _ANSWER_SIDE / boards[0].width)),
        largest_cell=max(1.3 * least, 6 * MM),
    )
    return arrange(frame, needs, "Choose a larger --paper.")
