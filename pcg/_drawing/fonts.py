"""Chooses fonts and measures text. The user's font comes first, then the family's, then DejaVu."""

import hashlib
import io
import re
import threading
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, shapeStr

from pcg._base.errors import InputError
from pcg._base.files import read_bytes
from pcg._base.messages import Message
from pcg._drawing.canvas import Font
from pcg._drawing.direction import directional_runs
from pcg._drawing.faces import DEJAVU, Face, Family

SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}

_BUILT_IN_ONLY = ("label", "mono")  # letters on pieces, and ids
_MAX_FONT_BYTES = 100_000_000
_SCALES: dict[str, float] = {}  # by the faces' names in reportlab

# reportlab shares each font among all documents, and changes it while it shapes or embeds.
REPORTLAB_LOCK = threading.RLock()

# From Hebrew to Myanmar, and Khmer and Mongolian, letters change shape with their neighbours.
_JOINING = re.compile("[\u05d0-\u065f\u066e-\u06ef\u06fa-\u109f\u1780-\u18af]")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class GlyphRun(NamedTuple):
    """Glyphs of one face, from left to right. The width is at size 1, before its face's scale."""

    face: str
    glyphs: str
    width: float

    @property
    def scale(self) -> float:
        return _SCALES.get(self.face, 1.0)


class Fonts(NamedTuple):
    own: str | None = None  # reportlab's name for the user's font, if there is one
    family: Family = DEJAVU

    def runs(self, text: str, font: Font) -> tuple[GlyphRun, ...]:
        return _runs(text, self._faces(font))

    def width(self, text: str, font: Font, size: float) -> float:
        return size * sum(run.width * run.scale for run in self.runs(text, font))

    def check(self, what: str, text: str) -> None:
        """Refuse text that would print as an empty box. Every font falls back on the regular."""
        for character in text:
            if not (_is_invisible(character) or _face_for(character, self._faces("regular"))):
                name = unicodedata.name(character, f"U+{ord(character):04X}")
                cause = f"The {what} has {character!r} ({name}), which the font cannot print."
                advised = f"{cause} Give --font a TrueType file that has it."
                raise InputError(Message(advised, plain_cause=f"{cause} Leave it out."))

    def _faces(self, font: Font) -> tuple[str, ...]:
        fallback = DEJAVU.face("bold" if font == "display" else font)
        built_in = (*map(registered, (self.family.face(font), fallback, DEJAVU.regular)),)
        return (self.own, *built_in) if self.own and font not in _BUILT_IN_ONLY else built_in


def fonts_with(path: Path, family: Family) -> Fonts:
    """Load the user's TrueType file, and return fonts that prefer it."""
    data = read_bytes(path, limit=_MAX_FONT_BYTES)
    name = f"pcg-{hashlib.sha256(data).hexdigest()[:16]}"
    try:
        font = TTFont(name, io.BytesIO(data))
        font.face.makeSubset([ord(" ")])  # a damaged file may load, and fail only here
    except Exception as error:
        cause = "its licence forbids embedding" if "embedding" in str(error) else "not TrueType"
        raise InputError(
            f"The font {path} cannot be used: {cause}. Give a .ttf or .ttc file with TrueType "
            f"outlines; most .otf files have the other kind."
        ) from None
    # reportlab merges fonts by their inner name, which another file may share.
    font.face.name += b"-" + name[-6:].encode()
    _register(font)
    return Fonts(name, family)


@cache
def registered(face: Face) -> str:
    """The face's name in reportlab, which loads it on first use."""
    _register(TTFont(name := f"pcg-{face.path.stem}", str(face.path)))
    _SCALES[name] = face.scale
    return name


def _register(font: TTFont) -> None:
    with REPORTLAB_LOCK:
        if font.fontName not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(font)


@lru_cache(maxsize=4096)
def _runs(text: str, faces: tuple[str, ...]) -> tuple[GlyphRun, ...]:
    # One face for the whole line looks better than a mixture.
    visible = {character for character in text if not _is_invisible(character)}
    faces = next(((n,) for n in faces if all(_face_for(c, (n,)) for c in visible)), faces)
    runs: list[GlyphRun] = []
    for words, is_rtl in [(text, False)] if text.isascii() else directional_runs(text):
        parts = [_run(part, name, is_rtl) for name, part in _by_face(words, faces)]
        runs += reversed(parts) if is_rtl else parts
    return tuple(run for run in runs if run.glyphs)


def _by_face(text: str, faces: tuple[str, ...]) -> list[tuple[str, str]]:
    """Split text by face, and by joining script, since HarfBuzz shapes one script at a time."""
    chosen, latest, script = [], faces[0], ""
    for character in text:
        is_attached = unicodedata.combining(character) or _is_invisible(character)
        latest = _face_for(character, (latest, *faces) if is_attached else faces) or latest
        if character.isalpha() and _JOINING.match(character):
            script = unicodedata.name(character, "").partition(" ")[0]
        chosen.append(((latest, script), character))
    grouped = groupby(chosen, key=lambda pair: pair[0])
    return [(name, "".join(character for _, character in run)) for (name, _), run in grouped]


def _run(text: str, name: str, is_rtl: bool) -> GlyphRun:
    if _JOINING.search(text) or any(map(unicodedata.combining, text)):
        with REPORTLAB_LOCK:
            glyphs = shapeStr(text, name, 10, force=True)  # this also reverses right-to-left text
        if shapes := getattr(glyphs, "__shapeData__", None):
            return GlyphRun(name, glyphs, sum(shape.x_advance for shape in shapes) / 1000)
    else:
        glyphs = "".join(character for character in text if not _is_invisible(character))
        glyphs = glyphs[::-1].translate(_MIRRORED) if is_rtl else glyphs
    return GlyphRun(name, glyphs, pdfmetrics.stringWidth(glyphs, name, 1))


def _face_for(character: str, faces: tuple[str, ...]) -> str | None:
    if unicodedata.category(character) == "Cc":  # some fonts map these to a box
        return None
    code = ord(character)
    return next((n for n in faces if pdfmetrics.getFont(n).face.charToGlyph.get(code)), None)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf"
