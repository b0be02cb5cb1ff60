"""Puzzle ids, such as P1-6X10-B6VCRR86E. Their format is permanent: see docs/formats.md."""

import math
import re
import zlib

from pcg._base.errors import InputError
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.grids import MAX_SIDE, OPEN, WALL, painted
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SIZE, form_of, letters_in, piece_set

VERSION = 1

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOK_ALIKES = str.maketrans("OIL×", "011X")
_PATTERN = re.compile(r"P([0-9]{1,3})-([0-9]{1,3})X([0-9]{1,3})-([0-9A-Z]{1,400})")
_PIECE_SETS = 1 << len(LETTERS)
_CHECKS = 1 << 10


def looks_like_id(text: str) -> bool:
    return _PATTERN.fullmatch(_tidy(text)) is not None


def id_of(challenge: Challenge) -> str:
    rows, columns = len(challenge.grid), len(challenge.grid[0])
    hints = challenge.hints
    fields = [(piece_set("".join(hints)), _PIECE_SETS)]
    for letter, cells in hints.items():
        fields.append((FORMS[letter].index(form_of(cells)), len(FORMS[letter])))
        fields.append((cells[0][0] * columns + cells[0][1], rows * columns))
    # The last two are zero for a rectangle with all twelve pieces, and then take no room.
    fields.append((_PIECE_SETS - 1 - piece_set(challenge.pieces), _PIECE_SETS))
    number = _rank_of_board("".join(challenge.grid))
    for value, radix in reversed(fields):
        number = number * radix + value
    number = number * _CHECKS + _check(rows, columns, number)
    digits = [_DIGITS[number >> shift & 31] for shift in range(0, max(1, number.bit_length()), 5)]
    return f"P{VERSION}-{rows}X{columns}-{''.join(reversed(digits))}"


def challenge_of(text: str) -> Challenge:
    match = _PATTERN.fullmatch(_tidy(text))
    if match and int(match[1]) > VERSION:
        raise InputError(f"The id {text} comes from a later version of pcg. Upgrade pcg.")
    try:
        if match:
            challenge = _decode(int(match[2]), int(match[3]), match[4])
            if id_of(challenge) == match[0]:  # this also tests the check digits
                return challenge
    except (ValueError, IndexError):
        pass
    raise InputError(f"{text!r} is not a valid puzzle id. Check it for a slip in copying.")


def _decode(rows: int, columns: int, digits: str) -> Challenge:
    if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE):
        raise ValueError("no such board")
    number = sum(_DIGITS.index(d) << 5 * place for place, d in enumerate(reversed(digits)))
    number, hinted = divmod(number // _CHECKS, _PIECE_SETS)
    hints = []
    for letter in letters_in(hinted):
        number, choice = divmod(number, len(FORMS[letter]))
        number, first = divmod(number, rows * columns)
        form = FORMS[letter][choice]
        top, left = first // columns, first % columns - form[0][1]
        hints.append((letter, [(top + r, left + c) for r, c in form]))
    rank, absent = divmod(number, _PIECE_SETS)
    pieces = letters_in(~absent)
    marks = _board_of_rank(rank, rows * columns, rows * columns - SIZE * len(pieces))
    board = tuple(marks[r * columns : (r + 1) * columns] for r in range(rows))
    return Challenge(painted(board, hints), pieces)


def _tidy(text: str) -> str:
    return re.sub(r"\s", "", re.sub("[\u2010-\u2015]", "-", text)).upper().translate(_LOOK_ALIKES)


def _check(rows: int, columns: int, number: int) -> int:
    return zlib.crc32(f"{rows}x{columns}:{number}".encode()) % _CHECKS


def _rank_of_board(marks: str) -> int:
    """The set of the walls' positions as one number, by the combinatorial number system."""
    walls = [position for position, mark in enumerate(marks) if mark == WALL]
    return sum(math.comb(position, n) for n, position in enumerate(walls, 1))


def _board_of_rank(rank: int, area: int, walls: int) -> str:
    marks = [OPEN] * area
    for position in reversed(range(area)):
        if walls > 0 and math.comb(position, walls) <= rank:
            rank -= math.comb(position, walls)
            marks[position] = WALL
            walls -= 1
    return "".join(marks)
