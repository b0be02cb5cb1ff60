"""The .non format of nonograms."""

import html
import re

from pcg._base.errors import InputError
from pcg._puzzles.exchange.entries import Entry, check_shape, text_or_none
from pcg.grids import flat

SIGN = r"(?im)^[ \t]*(?:width|height) +\d+\s*$(?s:.{0,20000}?)^[ \t]*(?:rows|columns)\s*$"


def write(entry: Entry) -> str:
    if entry.type != "nonogram":
        raise InputError(f"The .non format holds only nonograms, and this is {entry.type}.")
    words = {"title": entry.title, "by": entry.author}
    lines = [f'{key} "{html.escape(text)}"' for key, text in words.items() if text]
    lines += [f"width {entry.shape[1]}", f"height {entry.shape[0]}"]
    for field in "rows", "columns":
        runs = (",".join(map(str, filter(None, line))) or "0" for line in entry.clues[field])
        lines += ["", field, *runs]
    if entry.solution:
        lines += ["", f'goal "{"".join(map(str, flat(entry.solution)))}"']
    return "\n".join(lines)


def read(text: str) -> Entry:
    lines = [line.strip() for line in text.splitlines()]
    pairs = (re.fullmatch(r'([A-Za-z]+)\s*"?(.*?)"?', line) for line in lines)
    keys = {found[1].lower(): (found[2], n) for n, found in enumerate(pairs) if found}
    if "color" in keys:
        raise InputError("It is a nonogram in colours, which pcg does not know.")
    if missing := [key for key in ("width", "height", "rows", "columns") if key not in keys]:
        raise InputError(f"It has no line that begins with {missing[0]}.")
    sides = [
        int(keys[key][0]) if re.fullmatch("[0-9]{1,9}", keys[key][0]) else keys[key][0]
        for key in ("height", "width")
    ]
    check_shape(*sides)
    clues = {
        f: _runs(lines, keys[f][1] + 1, int(n), f)
        for f, n in zip(("rows", "columns"), sides, strict=True)
    }
    title, author = (
        text_or_none(html.unescape(keys.get(key, ("",))[0])) for key in ("title", "by")
    )
    return Entry("nonogram", clues, title=title, author=author)


def _runs(lines: list[str], first: int, count: int, field: str) -> list[list[int]]:
    """An empty line has no runs, unless the lines are enough without those."""
    end = next((n for n in range(first, len(lines)) if lines[n][:1].isalpha()), len(lines))
    own = [(n, lines[n]) for n in range(first, end) if not lines[n].startswith("#")]
    filled = [pair for pair in own if pair[1]]
    own = filled if len(filled) >= count else own[:count]
    if len(own) != count or not set(filled) <= set(own):
        raise InputError(f"It has {len(filled)} {field}, where its size says {count}.")
    for number, line in own:
        if not re.fullmatch(r"(?:[0-9]{1,3}(?:[,;\s]+|$))*", line):
            raise InputError(f"Line {number + 1} must be the lengths of runs, not {line!r:.30}.")
    return [[*filter(None, map(int, re.findall("[0-9]+", line)))] for _, line in own]
