"""The pieces' colours: ours, or those of the user's own set."""

import re
from collections.abc import Mapping

from pcg._base.errors import InputError
from pcg._drawing.canvas import INK, PALETTE, PAPER
from pcg._drawing.colours import over, rgba_of
from pcg._drawing.shapes import tint
from pcg.domains._pentominoes.pieces import CONWAY, LETTERS

Colours = Mapping[str, str]  # letter -> #rrggbb

COLOURS: Colours = {p: tint(colour, 0.15) for p, colour in zip(LETTERS, PALETTE, strict=True)}

_EXAMPLE = 'as in "F=red, I=#3366cc"'
_NEXT_PIECE = re.compile(r"[,;\s]+(?=[^\s,;=:()]+\s*[=:])")


def colours_from(text: str) -> Colours:
    """Read text such as "F=red, I=#3366cc". A piece that it leaves out keeps our colour."""
    own: dict[str, str] = {}
    for entry in _NEXT_PIECE.split(text.strip(",; \t\r\n")):
        name, *rest = (part.strip() for part in re.split("[=:]", entry, maxsplit=1))
        letter = CONWAY.get(name.upper(), name.upper())
        if not rest:
            raise InputError(
                f"Give each piece's colour after its letter, {_EXAMPLE}, not {entry!r}."
            )
        if letter not in COLOURS:
            raise InputError(f"{name!r} is no piece to colour. They are {' '.join(LETTERS)}.")
        if letter in own:
            raise InputError(f"The {letter} piece is given two colours. Remove one.")
        colour = rgba_of(rest[0]) or rgba_of(re.sub(r"[\s-]", "", rest[0]))  # "light blue"
        if colour is None:
            raise InputError(
                f"{rest[0]!r}, for the {letter} piece, is not a colour. "
                f"Give a CSS name or a code, {_EXAMPLE}."
            )
        own[letter] = over(colour, PAPER)
    return {**COLOURS, **own}


def ink_on(colour: str) -> str:
    """Our ink or white, whichever has more contrast with the colour by the WCAG's measure."""
    ground = _luminance(colour) + 0.05
    return INK if ground / (_luminance(INK) + 0.05) >= 1.05 / ground else PAPER


def _luminance(colour: str) -> float:
    shares = (value / 255 for value in bytes.fromhex(colour[1:]))
    r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)
