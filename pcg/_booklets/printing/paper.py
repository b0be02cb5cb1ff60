"""Paper sizes and margins, and lengths as users write them. Lengths are in points."""

import re
from typing import NamedTuple

from pcg._base.errors import InputError, one_of

INCH = 72.0
MM = INCH / 25.4
PIXEL = INCH / 96

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "pt": 1.0}
_NUMBER = r"([0-9]{0,4}[.,]?[0-9]{1,9})"
_LENGTH = re.compile(rf"{_NUMBER}\s*(\D+)")
_MEASURES = re.compile(rf'{_NUMBER}\s*([a-w]*|")\s*[x×*]\s*{_NUMBER}\s*([a-z]*|")')
_SMALLEST_PAPER, _SMALLEST_PICTURE, _LARGEST = 4 * INCH, 50 * MM, 48 * INCH


class Paper(NamedTuple):
    width: float
    height: float
    margin: float
    gutter: float  # the margin beside the binding
    type_size: float
    folded_from: str  # the name of the paper size that holds two pages


PAPERS = {
    "a4": Paper(210 * MM, 297 * MM, 13 * MM, 18 * MM, 11, "A3"),
    "letter": Paper(8.5 * INCH, 11 * INCH, 0.5 * INCH, 0.7 * INCH, 11, "11x17 in"),
    "a5": Paper(148 * MM, 210 * MM, 11.5 * MM, 15 * MM, 8.5, "A4"),
    "6x9": Paper(6 * INCH, 9 * INCH, 0.45 * INCH, 0.65 * INCH, 9, "12x9 in"),
    "half-letter": Paper(5.5 * INCH, 8.5 * INCH, 0.45 * INCH, 0.6 * INCH, 8.5, "Letter"),
}
_NAMES = {"8.5x11": "letter", "5.5x8.5": "half-letter", "210x297mm": "a4", "8.27x11.69": "a4"}


class Measures(NamedTuple):
    width: float
    height: float
    unit: str
    spelling: str


def paper_name(text: str) -> str:
    """The standard spelling of a paper's name or of its measures."""
    tidy = str(text).strip().lower()
    if not re.search(r"[0-9].*[x×*]", tidy):
        try:
            return one_of("paper", tidy, PAPERS)
        except InputError as error:
            raise InputError(f"{error} Or give its measures, as in 7x10 or 170x240mm.") from None
    spelling = _measures("paper", tidy, _UNITS, _SMALLEST_PAPER).spelling
    return _NAMES.get(spelling, spelling)


def paper_of(name: str) -> Paper:
    if name in PAPERS:
        return PAPERS[name]
    width, height, unit, _ = _measures("paper", name, _UNITS, _SMALLEST_PAPER)
    like = PAPERS["letter" if width >= 7 * INCH else "6x9" if width >= 6 * INCH else "half-letter"]
    sheet = f"{2 * width / _UNITS[unit]:g}x{height / _UNITS[unit]:g} {unit}"
    type_size = min(like.type_size, max(8.5, round(1.45 * width / INCH)))
    return like._replace(width=width, height=height, type_size=type_size, folded_from=sheet)


def picture_size(text: str) -> Measures:
    units = _UNITS | {"px": PIXEL}
    return _measures("newsletter's size", str(text).strip().lower(), units, _SMALLEST_PICTURE)


def points(length: str) -> float:
    match = _LENGTH.fullmatch(str(length).strip().lower())
    if not match or match[2] not in _UNITS or not (size := _number(match[1])):
        raise InputError(f"The cell size must be a length such as 25mm or 1in, not {length!r}.")
    return size * _UNITS[match[2]]


def _measures(what: str, text: str, units: dict[str, float], least: float) -> Measures:
    match = _MEASURES.fullmatch(text)
    unit = (match[4] or match[2] or "in") if match else ""
    if not match or unit not in units or match[2] not in ("", unit):
        raise InputError(
            f"The {what} must be a width and a height, as in 7x10in or 170x240mm, not {text!r:.40}."
        )
    unit = "in" if units[unit] == INCH else unit
    width, height, each = _number(match[1]), _number(match[3]), units[unit]
    if not all(least - 1e-6 <= side * each <= _LARGEST for side in (width, height)):
        raise InputError(
            f"Each side of the {what} must be from {least / each:.4g} to {_LARGEST / each:.4g} "
            f"{unit}, unlike {text!r:.40}.{' With no unit, it is in inches.' * (unit == 'in')}"
        )
    return Measures(
        width * each, height * each, unit, f"{width:g}x{height:g}{unit * (unit != 'in')}"
    )


def _number(text: str) -> float:
    return float(text.replace(",", "."))
