"""Words the library's errors and notes for a reader of the studio, who types no flags."""

import re

from pcg._base.messages import Message, advice_to_try

BOARD_FILE, PATTERN_FILE = "pcg-board.txt", "pcg-pattern.txt"

# The screens' words for a remedy, by its option. They cannot offer any other.
_REMEDIES = {
    "board": "another board",
    "count": "fewer puzzles",
    "difficulty": "all the grades",
    "min-distance": "allowing results that are more alike",
}
_FLAG_NAMES = {"difficulty": "grade", "kdp": "KDP", "per-page": "puzzles on a page"}
_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]+)")


def plain_words(message: str) -> str:
    """The message in the screens' words, without advice that they cannot take."""
    if isinstance(message, Message):
        message = f"{message.plain_cause} {advice_to_try(_offered(message))}".strip()
    text = _FLAG.sub(lambda flag: _FLAG_NAMES.get(flag[1], flag[1].replace("-", " ")), message)
    text = text.replace(BOARD_FILE, "your board").replace(PATTERN_FILE, "your pattern")
    return text[:1].upper() + text[1:]


def _offered(message: Message) -> list[str]:
    offered = [_REMEDIES[option] for option in message.remedies if option in _REMEDIES]
    if not offered and "budget" in message.remedies:
        return ["another seed"]  # the nearest thing to a longer search
    return offered
