"""A booklet's pages, in order: cover, rules, puzzles and answers."""

from collections.abc import Iterator, Sequence

from pcg._drawing.canvas import Box, Drawing, Placed
from pcg._print import cards
from pcg._print.cover import cover
from pcg._print.paper import Paper, inside_page
from pcg._print.rules import add_rules
from pcg._puzzles import Family, Puzzle


def book_pages(
    family: Family, puzzles: list[Puzzle], *, title: str, paper: Paper, seed: int
) -> list[Drawing]:
    matter = family.front_matter(puzzles, seed)
    promise = "One solution each  •  No guessing  •  Answers inside"
    pages = [
        cover(
            paper, title=title, subtitle=_subtitle(puzzles), promise=promise, art=matter.cover_art
        )
    ]

    def new_page(section: str) -> Drawing:
        pages.append(inside_page(paper, title=title, section=section, number=len(pages) + 1))
        return pages[-1]

    add_rules(new_page("Rules"), paper, matter)
    boards = [family.draw(puzzle.grid) for puzzle in puzzles]
    style = cards.puzzle_style(max(len(puzzle.id) for puzzle in puzzles))
    slots, cell = cards.arrange(paper.body, boards[0], style)
    for chunk in _chunks(puzzles, slots):
        page = new_page(_span("Puzzle", [puzzles[i] for i in chunk]))
        for i, slot in zip(chunk, slots, strict=False):
            parts = family.draw_parts(puzzles[i])
            _centre(page, cards.puzzle_card(puzzles[i], boards[i], parts, cell), slot)
    slots, cell = cards.arrange(paper.body, boards[0], cards.ANSWER)
    for chunk in _chunks(puzzles, slots):
        page = new_page(_span("Answer", [puzzles[i] for i in chunk]))
        for i, slot in zip(chunk, slots, strict=False):
            answer = family.draw(puzzles[i].solution)
            _centre(page, cards.answer_card(str(puzzles[i].number), answer, cell), slot)
    return pages


def _chunks(puzzles: Sequence[Puzzle], slots: Sequence[Box]) -> Iterator[range]:
    for start in range(0, len(puzzles), len(slots)):
        yield range(start, min(start + len(slots), len(puzzles)))


def _centre(page: Drawing, card: Drawing, slot: Box) -> None:
    x, y = slot.x + (slot.width - card.width) / 2, slot.y + (slot.height - card.height) / 2
    page.add(Placed(card, x, y))


def _span(noun: str, puzzles: Sequence[Puzzle]) -> str:
    first, last = puzzles[0].number, puzzles[-1].number
    return f"{noun} {first}" if first == last else f"{noun}s {first}\u2013{last}"


def _subtitle(puzzles: Sequence[Puzzle]) -> str:
    first, last = puzzles[0].difficulty, puzzles[-1].difficulty
    if first != last:
        return f"{len(puzzles):,} puzzles, from {first} to {last}"
    return f"{len(puzzles):,} {first} puzzle{'s' * (len(puzzles) > 1)}"
