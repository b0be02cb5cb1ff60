"""Orders a line that mixes left-to-right and right-to-left writing, by Unicode's algorithm."""

import re
from itertools import groupby

from bidi import get_base_level, get_display

RIGHT_TO_LEFT_MARK = "\u200f"


def is_right_to_left(text: str) -> bool:
    return bool(text and get_base_level(text))


def directional_runs(text: str) -> list[tuple[str, bool]]:
    """Split text into runs of one direction, as (text, is right to left), leftmost run first.

    A run stays in the order in which it was typed, since that is what HarfBuzz shapes.
    """
    # The library gives its levels, one for each byte, only as text. Its reordered line would not
    # do, since that hides where two runs of one direction meet, and they must be shaped apart.
    levels = map(int, re.findall(r"^ {8}Level\(\s*(\d+)", get_display(text, debug=True), re.M))
    grouped = groupby(zip(levels, text.encode(), strict=True), key=lambda pair: pair[0])
    runs = [(level, bytes(byte for _, byte in run).decode()) for level, run in grouped]
    for least in range(max(runs)[0], 0, -1):  # rule L2 reverses all that lies at or above a level
        parts = groupby(runs, key=lambda run: run[0] >= least)
        runs = [run for is_raised, part in parts for run in list(part)[:: -1 if is_raised else 1]]
    return [(words, level % 2 == 1) for level, words in runs]
