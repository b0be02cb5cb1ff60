"""Commands as text that a user can paste into a terminal."""

import os
import re
import shlex

IS_POWERSHELL = os.name == "nt"


def pasteable(*words: object, is_powershell: bool = IS_POWERSHELL) -> str:
    return " ".join(map(_powershell_word if is_powershell else shlex.quote, map(str, words)))


def _powershell_word(word: str) -> str:
    """PowerShell takes curly quotes for straight ones, and a doubled quote for the mark itself."""
    doubled = re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word)
    return word if re.fullmatch(r"-*[a-z][a-z-]*|[0-9]+", word) else f"'{doubled}'"
