"""Ids of pencil puzzles, which begin as Q1-SUDOKU- does. Their format is permanent."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from pcg._base.errors import InputError
from pcg._puzzles.forms.clues import GRIDS, MAX_SIDE, Clues, checked_clues

VERSION = 1
DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32

_LOOK_ALIKES = str.maketrans("OIL", "011")
_PATTERN = re.compile(r"Q([0-9IL]{1,3})-([A-Z][A-Z0-9-]{0,200})-([0-9A-Z]{1,9000})")
_CHECKS = 1 << 15
_WIDTH = 6  # bits, for the length of a number
_MOST_NUMBERS = 8 * MAX_SIDE**2


def type_in(text: str) -> str | None:
    """The name of the type that an id is of, or None if the text is no such id."""
    match = _PATTERN.fullmatch(_tidy(text))
    if match and int(match[1].translate(_LOOK_ALIKES)) > VERSION:
        raise InputError(f"The id {text:.80} comes from a later version of pcg. Upgrade pcg.")
    return match[2].lower() if match else None


def id_of(name: str, fields: Mapping[str, str], clues: Clues) -> str:
    choices = [choice for f, kind in fields.items() for choice in _choices(_flat(kind, clues[f]))]
    number = 0
    for first, count, total in reversed(choices):
        number = number // count * total + first + number % count
    number = number * _CHECKS + zlib.crc32(f"{name}:{number:x}".encode()) % _CHECKS
    digits = [DIGITS[number >> shift & 31] for shift in range(0, max(1, number.bit_length()), 5)]
    return f"Q{VERSION}-{name.upper()}-{''.join(reversed(digits))}"


def clues_of(text: str, name: str, fields: Mapping[str, str]) -> Clues:
    digits = _tidy(text).rpartition("-")[2].translate(_LOOK_ALIKES)
    with suppress(ValueError, IndexError):
        number = sum(DIGITS.index(d) << 5 * place for place, d in enumerate(reversed(digits)))
        reader = _Reader(number // _CHECKS)
        clues = checked_clues(fields, {f: _shaped(k, reader.numbers()) for f, k in fields.items()})
        if id_of(name, fields, clues).endswith(f"-{digits}"):  # this also tests the check digits
            return clues
    raise InputError(f"{text!r:.80} is not a valid puzzle id. Check it for a slip in copying.")


def _tidy(text: str) -> str:
    return re.sub(r"\s", "", re.sub("[\u2010-\u2015]", "-", text)).upper()


def _flat(kind: str, value: Any) -> tuple[int, list[int]]:
    """A field as a grid's width, and numbers in which 0 is a blank or the end of a list."""
    if kind == "regions":
        width, cells, flat, fresh = len(value[0]), [*chain(*value)], [], 0
        for i, region in enumerate(cells):
            likely = [
                cells[i - 1] if i % width else -1,
                cells[i - width] if i >= width else -1,
                fresh,
            ]
            flat.append(likely.index(region) if region in likely else 3 + region)
            fresh = max(fresh, region + 1)
        return width, flat
    if kind == "lists":
        return 0, [number for items in value for number in (*(item + 1 for item in items), 0)]
    items = [*chain(*value)] if kind in GRIDS else [value] if kind == "number" else value
    items = map(ord, items) if kind == "signs by region" else items
    return len(value[0]) if kind in GRIDS else 0, [
        0 if item is None else item + 1 for item in items
    ]


def _shaped(kind: str, field: tuple[int, list[int]]) -> Any:
    width, flat = field
    items: list[Any] = [number - 1 if number else None for number in flat]
    if kind == "regions":
        fresh = 0
        for i, number in enumerate(flat):
            likely = [items[i - 1], items[i - width] if i >= width else None, fresh]
            items[i] = (likely[number] or 0) if number < 3 else number - 3
            fresh = max(fresh, items[i] + 1)
    if kind in GRIDS:
        return [items[start : start + width] for start in range(0, len(items), width)]
    if kind == "lists":
        rest = iter(items)
        return [list(iter(rest.__next__, None)) for _ in range(flat.count(0))]
    if kind == "signs by region":
        return [chr(min(item or 0, 0x10FFFF)) for item in items]
    return items[0] if kind == "number" else items


# A choice is `count` of `total` equal chances, from `first`. Each number has been seen in its field
# before, with a chance that grows as it recurs, or else is spelt out. Together the choices are one
# whole number, by asymmetric numeral systems.
Choice = tuple[int, int, int]


def _choices(field: tuple[int, list[int]]) -> Iterator[Choice]:
    width, numbers = field
    limit = max(numbers, default=0) + 1
    for number in (width, len(numbers) // max(1, width), limit):
        yield number.bit_length(), 1, 1 << _WIDTH
        yield number, 1, 1 << number.bit_length()
    seen: Counter[int] = Counter()
    for count, number in enumerate(numbers):
        novelty = _novelty(seen, limit)
        if number in seen:
            place = list(seen).index(number)
            yield sum(islice(seen.values(), place)), seen[number], count + novelty
        else:
            yield count, novelty, count + novelty
            yield number, 1, limit
        seen[number] += 1


def _novelty(seen: Counter[int], limit: int) -> int:
    return 0 if len(seen) == limit else 1 + len(seen) // 2


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def numbers(self) -> tuple[int, list[int]]:
        width, length, limit = (self._plain(1 << self._plain(1 << _WIDTH)) for _ in range(3))
        if not limit or length * max(1, width) > _MOST_NUMBERS:
            raise ValueError("no such field")
        seen: Counter[int] = Counter()
        numbers = []
        for count in range(length * max(1, width)):
            novelty = _novelty(seen, limit)
            whole, chance = divmod(self._number, count + novelty)
            for number, times in (*seen.items(), (-1, novelty)):  # noqa: B007
                if chance < times:
                    break
                chance -= times
            self._number = whole * times + chance
            numbers.append(self._plain(limit) if number < 0 else number)
            seen[numbers[-1]] += 1
        return width, numbers

    def _plain(self, total: int) -> int:
        self._number, number = divmod(self._number, total)
        return number
