"""Says where a pack's levels fall short of what was asked for."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from pcg._games.vgdl.level_text import game_of
from pcg._levels.level_search import domain_with
from pcg._levels.plan import asked_counts
from pcg._levels.selection import LEEWAY, Selected, separation


def misses(selected: list[Selected], length: int | None) -> Iterator[str]:
    """Yield a sentence for each kind of miss. `length` is the one that the user gave, if any."""
    levels = [entry.level for entry in selected]
    if easy := [str(number) for number, level in enumerate(levels) if level.is_too_easy]:
        yield f"random or idle play can win these levels: {', '.join(easy)}."
    if alike := [str(n) for n, entry in enumerate(selected) if separation(entry, selected[:n]) < 1]:
        yield f"these levels are much like an earlier one: {', '.join(alike)}."
    found = dict[str, list[str]]()
    for number, entry in enumerate(selected):
        for kind, figure in _misses_of(entry, length):
            found.setdefault(kind, []).append(f"{number} ({figure})")
    yield from (f"{kind}: {', '.join(numbers)}." for kind, numbers in found.items())


def unused_examples(selected: list[Selected], examples: list[str]) -> Iterator[str]:
    """Yield a sentence for each of the examples that no level was made from."""
    used = {entry.options["level"] for entry in selected}
    for example in dict.fromkeys(example for example in examples if example not in used):
        had_turn = any(entry.planned["level"] == example for entry in selected)
        why = "no good level like it was found" if had_turn else "the pack has too few levels"
        yield f"the example {example} was passed over, as {why}."


def _misses_of(entry: Selected, length: int | None) -> Iterator[tuple[str, str]]:
    moves, rows = len(entry.level.actions), entry.level.layout.splitlines()
    if length and abs(moves - length) > round(LEEWAY * length):
        yield f"the wins of these levels are far from the length of {length}", f"{moves} moves"
    planned = domain_with(entry.planned)
    height, width = planned._builder.plan.frame.shape
    if (height, width) != (len(rows), len(rows[0])):
        size = f"{len(rows[0])} by {len(rows)}, not {width} by {height}"
        yield "these levels were resized, so that they could be won", size
    domain = planned if entry.options == entry.planned else domain_with(entry.options)
    yield from _missed_counts(domain, entry.level.layout)
    items, usual = _item_counts(domain, planned, rows)
    if items < usual:
        yield "these levels have fewer items than their example", f"{items} of {usual}"


def _missed_counts(domain: Any, layout: str) -> Iterator[tuple[str, str]]:
    """Check the counts in the game itself, where other characters and singletons affect them."""
    game, roles = game_of(domain._example._replace(layout=layout)), domain._builder.roles
    is_inner = domain._builder.plan.is_inner
    made = Counter(n.lower() for n, x, y in game.sprites(game._start) if is_inner[int(y), int(x)])
    marks = Counter(np.array([list(row) for row in layout.splitlines()])[is_inner].tolist())
    for word, (least, most) in asked_counts(domain.sprites):
        count = marks[word] if word in roles.sprites else made[word.lower()]
        if not least <= count <= most:
            asked = f"{word}={least}" + f"-{most}" * (most > least)
            yield f"these levels do not have {asked}", f"it has {count}"


def _item_counts(domain: Any, planned: Any, rows: list[str]) -> tuple[int, int]:
    """The items whose counts were not set, in a level and in the planned area of its example."""
    builder, example = domain._builder, domain._builder.example
    asked = {builder.roles.mark_for(word) for word, _ in asked_counts(domain.sprites)}
    asked |= {partner for mark in asked for partner in example.partners_of(mark)}
    items = example.counts.keys() - example.terrain - builder.roles.avatars - asked
    share = min(1, planned._builder.plan.is_inner.sum() / example.counts.total())
    inner = (rows[y][x] for y, x in zip(*builder.plan.is_inner.nonzero(), strict=True))
    return sum(mark in items for mark in inner), int(share * sum(example.counts[m] for m in items))
