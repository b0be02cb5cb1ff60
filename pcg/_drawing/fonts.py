"""The fonts, and how much room text takes in them. They are the DejaVu faces of matplotlib."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from pcg._drawing.canvas import Font
from pcg._errors import InputError

_FACES: dict[Font, str] = {
    "regular": "DejaVuSans",
    "bold": "DejaVuSans-Bold",
    "display": "DejaVuSerif-Bold",
    "mono": "DejaVuSansMono",
}


@cache
def face(font: Font) -> str:
    """The font's name in reportlab, which loads it on first use."""
    spec = find_spec("matplotlib")  # importing it would cost a quarter of a second
    assert spec is not None and spec.origin is not None
    path = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{_FACES[font]}.ttf"
    pdfmetrics.registerFont(TTFont(f"pcg-{font}", str(path)))
    return f"pcg-{font}"


def text_width(text: str, font: Font, size: float) -> float:
    return float(pdfmetrics.stringWidth(text, face(font), size))


def wrap(text: str, font: Font, size: float, width: float) -> list[str]:
    """Break at spaces. A word wider than `width` gets a line to itself."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", font, size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def check_glyphs(what: str, text: str, *fonts: Font) -> None:
    for character in text:
        glyphs = (pdfmetrics.getFont(face(font)).face.charToGlyph for font in fonts)
        if not all(known.get(ord(character)) for known in glyphs):
            name = unicodedata.name(character, f"U+{ord(character):04X}")
            raise InputError(
                f"The {what} has {character!r} ({name}), which the font cannot print. "
                f"Use Latin, Greek or Cyrillic letters."
            )
