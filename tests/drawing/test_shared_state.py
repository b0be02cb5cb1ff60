"""reportlab and PDFium have global state, which other threads and other programs share."""

import subprocess
import sys

import pytest
from reportlab import rl_config

from pcg._drawing.canvas import Drawing, Text
from pcg._drawing.fonts import Fonts
from pcg._drawing.pdf import to_pdf

IN_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pcg._drawing.canvas import Drawing, Text
from pcg._drawing.png import to_png

def draw(n):
    fonts = enumerate(["regular", "bold", "display", "mono"], 1)
    return to_png(Drawing(60, 45, [Text(2, 10 * y, f"{n} \\u0643\\u0644", 9, f) for y, f in fonts]))

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(4) as threads:
    assert list(threads.map(draw, range(24))) == list(map(draw, range(24)))
"""


@pytest.mark.slow
def test_four_threads_draw_what_one_does():
    subprocess.run([sys.executable, "-c", IN_THREADS], check=True)


def test_the_pdf_writer_leaves_reportlabs_settings_alone():
    pdf = to_pdf([Drawing(9, 9, [Text(0, 5, "a", 5)])])
    assert rl_config.useA85 == 1 and b"ASCII85" not in pdf


def test_arabic_letters_join_beside_hebrew():
    def glyphs(text):
        return "".join(run.glyphs for run in Fonts().runs(text, "regular"))

    hebrew, arabic = "\u05e1\u05e4\u05e8", "\u0643\u062a\u0627\u0628"
    assert glyphs(f"{hebrew} {arabic}") == f"{glyphs(arabic)} {glyphs(hebrew)}"
