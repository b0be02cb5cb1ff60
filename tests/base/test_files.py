"""Text files read the same however they were encoded."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcg._base.errors import InputError
from pcg._base.files import decoded, read_json

TITLES = ["", "Café\n", "6×10\n", "½ €5\n", "Задачи\n", "パズル\n", "\u05d7\u05d9\u05d3\u05d4\n"]
GRIDS = [
    title + "\n".join([between.join(mark * 5 + "V")] * rows) + end
    for title, mark, between, rows, end in product(TITLES, ".·█", ["", ";"], [1, 4], ["", "\r\n"])
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_unicode_file_is_never_taken_for_another_encoding(encoding, caplog):
    assert [decoded(text.encode(encoding), Path()) for text in GRIDS] == GRIDS
    assert not caplog.text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Mały Żółw/Łagodny Wąż"),
        ("cp1250", "Jiří Dvořák/Šárka Černá"),
        ("cp1251", "Иван Петров/Мария Соколова"),
        ("cp1252", "José Muñoz/María García/Lucía Fernández/Álvaro Pérez"),
        ("cp1252", "Zoé Lefèvre/François Côté"),
        ("cp1252", "Jürgen Müller/Jörg Weiß"),
        ("cp1252", "Seán O’Brien/Ann"),
        ("cp1253", "Νίκος Παππάς/Ελένη"),
        ("cp1254", "Çağla Yıldız/Gökhan Şahin"),  # noqa: RUF001
        ("cp932", "山田 太郎/佐藤 花子"),
        ("mac-roman", "Zoé Lefèvre/François Côté"),
        ("mac-roman", "Jürgen Müller/Jörg Weiß"),
    ],
)
def test_names_in_a_code_page_are_read_and_the_page_is_reported(encoding, names, caplog):
    text = "Name,Group\n" + "".join(f"{name},Red\n" for name in names.split("/"))
    assert decoded(text.encode(encoding), Path("class.csv")) == text
    assert "class.csv was read as" in caplog.text


def test_a_letter_at_the_end_of_a_long_file_counts():
    assert decoded((text := "12345\n" * 100_000 + "é").encode(), Path()) == text


@pytest.mark.parametrize("text", ['{"a": [1,\n2,]}', '[{"a": 1}\n{"a": 2}]'])
def test_a_slip_in_json_is_refused_with_its_line(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match=r"a\.json, line 2, is not valid JSON"):
        read_json(tmp_path / "a.json")


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"])))
def test_any_utf_8_is_read_as_utf_8(text):
    assert decoded(text.encode(), Path()) == text


@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_refusal(data):
    try:
        assert "\0" not in decoded(data, Path())
    except InputError as error:
        assert "not a text file" in str(error)


def test_a_remark_in_another_code_page_does_not_spoil_a_file():
    assert decoded("# パズル、ü\n.....".encode("cp932", "replace"), Path()).endswith("\n.....")


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    with pytest.raises(InputError, match="not a text file"):
        decoded(b"BasicGame\n\0  SpriteSet\n ", Path())
