"""Paper sizes and margins. Lengths are in points."""

from typing import NamedTuple

INCH = 72.0
MM = INCH / 25.4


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
