"""Other programs' formats that pcg cannot read, so that an error can name them."""

import re

from pcg._base.errors import InputError

_SIGNS = {
    "a puzz.link address": r"^[^#\n]*?(puzz\.link|pzv\.jp)/\S*\?",
    "a nonogram in the .non format": r"^(width|height) +\d+\s*$(?s:.{0,2000}?)^(rows|columns)\s*$",
    "a Tiled map": r'^\s*<map\s|"tiledversion"|"type"\s*:\s*"map"',
    "an LDtk project": r'"fileType"\s*:\s*"LDtk',
    "an ipuz file": r"ipuz\.org/v",
}


def refuse_foreign(text: str, place: object, wanted: str) -> None:
    """`wanted` says what would do instead, as in "Give a level as text"."""
    for name, sign in _SIGNS.items():
        if found := re.search(sign, text, re.MULTILINE):
            line = text.count("\n", 0, found.end()) + 1
            where = f"{place}, line {line}," if "address" in name and "\n" in text else place
            raise InputError(f"{where} is {name}, which pcg cannot read. {wanted}.")
