"""Addresses at puzz.link, where puzzles can be played."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from string import ascii_lowercase, digits

from pcg.grids import Grid

BASE_36 = digits + ascii_lowercase


def address(name: str, rows: int, columns: int, *parts: object) -> str:
    return "/".join(map(str, (f"https://puzz.link/p?{name}", columns, rows, *parts)))


def with_gaps(items: Iterable[str | None], first: str = "g") -> str:
    """Each run of blanks is a letter, from `first` for one of them."""
    letters, text = BASE_36[BASE_36.index(first) :], ""
    for is_blank, run in groupby(items, lambda item: item is None):
        found = list(run)
        full, rest = divmod(len(found), len(letters))
        text += (
            letters[-1] * full + letters[rest - 1] * bool(rest)
            if is_blank
            else "".join(map(str, found))
        )
    return text


def numbers(items: Iterable[int | None]) -> str:
    return with_gaps(None if n is None else f"{n:x}" if n < 16 else f"-{n:02x}" for n in items)


def borders(regions: Grid) -> str:
    """Five borders to a character: those between columns, and then those between rows."""
    across = [a != b for row in regions for a, b in pairwise(row)]
    down = [a != b for pair in pairwise(regions) for a, b in zip(*pair, strict=True)]
    fives = (bits[start : start + 5] for bits in (across, down) for start in range(0, len(bits), 5))
    return "".join(BASE_36[sum(16 >> i for i, bit in enumerate(five) if bit)] for five in fives)


def trees(cells: list[int]) -> str:
    """A character is one cell, which may have a tree, and up to 17 empty ones after it."""
    runs = re.findall(".0{0,17}", "".join(str(int(bool(cell))) for cell in cells))
    return "".join(BASE_36[len(run) - 1 + 18 * (run[0] == "0")] for run in runs)
