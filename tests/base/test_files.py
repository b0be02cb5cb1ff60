"""Text files read the same however they were encoded."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcg._base.errors import InputError
from pcg._base.files import decoded

TITLES = ["", "Café\n", "6×10\n", "½ €5\n", "Задачи\n", "パズル\n", "\u05d7\u05d9\u05d3\u05d4\n"]
GRIDS = [
    title + "\n".join([between.join(mark * 5 + "V")] * rows) + end
    for title, mark, between, rows, end in product(TITLES, ".·█", ["", ";"], [1, 4], ["", "\r\n"])
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "utf-16-le", "utf-16-be"]
)
def test_a_short_file_is_never_taken_for_another_encoding(encoding):
    texts = [text for text in GRIDS if text.encode(encoding, "replace").decode(encoding) == text]
    if encoding.endswith(("le", "be")):  # with no mark, only mostly Latin text can be told
        texts = [text for text in texts if "█" not in text]
    assert len(texts) >= 64
    assert [decoded(text.encode(encoding), Path())[0] for text in texts] == texts


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"])))
def test_any_utf_8_is_read_as_utf_8(text):
    assert decoded(text.encode(), Path())[0] == text


@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_refusal(data):
    try:
        assert "\0" not in decoded(data, Path())[0]
    except InputError as error:
        assert "not a text file" in str(error)


def test_a_remark_in_another_code_page_does_not_spoil_a_file():
    assert decoded("# パズル、ü\n.....".encode("cp932", "replace"), Path())[0].endswith("\n.....")


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    with pytest.raises(InputError, match="not a text file"):
        decoded(b"BasicGame\n\0  SpriteSet\n ", Path())
