"""A puzzle's address on a site, and its QR code."""

import base64
import hashlib
import re
from itertools import groupby

import segno

from pcg._base.errors import InputError
from pcg._base.messages import Message
from pcg._drawing.canvas import PAPER, Box, Contour, Drawing, Shape

_MAX_URL = 200
_QUIET = 4  # modules of white round a code, as the standard asks
_MODULE = 1.25  # points, or 0.44 mm


def key_of(puzzle_id: str) -> str:
    """A puzzle's name on a site. It comes from the id, so it outlasts any renumbering."""
    return base64.b32encode(hashlib.sha256(puzzle_id.encode()).digest())[:8].decode().lower()


def checked_url(text: object) -> str:
    """The address of a site's folder or page, as a reader's browser needs it."""
    if not isinstance(text, str) or len(text) > _MAX_URL:
        rule = f"must be text of at most {_MAX_URL} characters."
        raise InputError(Message(f"The url {rule}", plain_cause=f"The web address {rule}"))
    if (url := text.strip()) and not re.fullmatch(r"(?i)https?://[^\s#/]+[^\s#]*", url):
        raise InputError(
            f"Give the site's whole address, as in https://example.org/puzzles/, with no space "
            f"and no #, and not {url!r}."
        )
    return url


def qr_code(url: str, puzzle_id: str) -> Drawing:
    code = segno.make_qr(f"{url}#{key_of(puzzle_id)}", error="m", encoding="utf-8")
    side, bars = (len(code.matrix) + 2 * _QUIET) * _MODULE, []
    for y, row in enumerate(code.matrix, _QUIET):
        for is_dark, run in groupby(enumerate(row, _QUIET), lambda module: module[1]):
            columns = [x for x, _ in run]
            bars += [Box(columns[0], y, len(columns), 1)] * bool(is_dark)
    ground = Shape((_square(Box(0, 0, side / _MODULE, side / _MODULE)),), fill=PAPER)
    return Drawing(side, side, [ground, Shape(tuple(map(_square, bars)), fill="#000000")])


def _square(box: Box) -> Contour:
    left, top, width, height = (length * _MODULE for length in box)
    corners = (left + width, top), (left + width, top + height), (left, top + height)
    return Contour((left, top), tuple((corner,) for corner in corners), closed=True)
