"""Lines that mix directions are ordered as Unicode's algorithm orders them."""

import re

import pytest
from bidi import get_display
from hypothesis import given
from hypothesis import strategies as st

from pcg._drawing.direction import directional_runs
from pcg._drawing.fonts import Fonts

TYPED, SHOWN = "\u05d0\u05d1", "\u05d1\u05d0"


def visible(text):
    """Both brackets count as one sign, since only some versions of the library mirror them."""
    return re.findall("[^ \u2067\u2069]", text.replace(")", "("))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (f"{TYPED} 50%", f"50% {SHOWN}"),
        (f"{TYPED} $5", f"$5 {SHOWN}"),
        (f"{TYPED} (vol 2)", f"(vol 2) {SHOWN}"),
        (f"{TYPED} vol (ab)", f"vol (ab) {SHOWN}"),
        (f"vol ({TYPED}) 2", f"vol ({SHOWN}) 2"),
    ],
)
def test_signs_and_brackets_keep_to_their_words(typed, shown):
    assert "".join(run.glyphs for run in Fonts().runs(typed, "regular")) == shown


@given(st.text("ab 12%(),\u05d0\u05d1\u0628\u0661\u200f\u2067\u2069", min_size=1).map(str.strip))
def test_the_runs_spell_the_librarys_own_order(text):
    runs = directional_runs(text := text or "a")
    shown = "".join(words[:: -1 if is_leftward else 1] for words, is_leftward in runs)
    assert visible(shown) == visible(get_display(text))
