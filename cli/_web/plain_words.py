"""Rewrites the library's messages, which name a command's flags, for a reader of the studio."""

import re

_REWRITES = (
    (r"(a larger --budget|\w+ --hints|a lower --min-quality)(, or |, | or )", ""),
    (r"(, or |, | or )(a larger --budget|\w+ --hints|a lower --min-quality)", ""),
    (r"a larger --budget", "another seed"),
    (r" More hints make easier puzzles; fewer hints and larger", " Larger"),
    (r"(?<=boards make harder )ones", "puzzles"),
    (r",?( with [\d to]+ hints?,)? in [\d,]+ evaluations", ""),
    (r"a lower --count", "fewer puzzles"),
    (r"give a --count of", "ask for"),
    (r"--difficulty mixed", "all the grades"),
    (r"--difficulty", "grade"),
    (r"(fewer|more) --per-page", r"\1 puzzles on a page"),
    (r"a lower --min-distance", "allowing results that are more alike"),
    (r"--kdp takes --paper", "KDP takes paper"),
    (r", --board ladder-\d+", ""),
    (r"Give --font a TrueType file that has it", "Leave it out"),
    (r"Type every row with the same spacing", "Draw squares that touch"),
    (r"The url", "The web address"),
    (r"\S*board\.txt", "your board"),
    (r"\S*pattern\.txt", "your pattern"),
    (r"(?<![\w-])--([a-z][a-z-]+)", lambda flag: flag[1].replace("-", " ")),
    (r"^your", "Your"),
)


def plain_words(message: str) -> str:
    """The message with the screens' words for flags, and without advice that they cannot take."""
    for pattern, words in _REWRITES:
        message = re.sub(pattern, words, message)
    return message
