"""A book replaces only itself: an edit, another book and anybody's own files are kept."""

import json
import shutil
from functools import partial

import pytest
from places import STORED

import pcg

EDITS = {
    "title": lambda manifest: manifest.update(title="Mine"),
    "paper": lambda manifest: manifest.update(paper="a5"),
    "remark": lambda manifest: manifest["puzzles"][0].update(remark="good"),
    "field": lambda manifest: manifest.update(editor="me"),
    "grade": lambda manifest: manifest["puzzles"][0].update(difficulty="expert"),
    "order": lambda manifest: manifest["puzzles"].reverse(),
    "cut": lambda manifest: manifest["puzzles"].pop(),
}


@pytest.fixture
def make(tmp_path):
    return partial(pcg.booklet, tmp_path / "b.pdf", count=3, board="5x6", budget=500, seed=1)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("command", ["booklet", "layout"])
@pytest.mark.slow_unless("booklet-(title|remark|cut)|layout-order")
def test_an_edit_is_kept_once_and_reported(make, tmp_path, caplog, command, edit):
    path = make().manifest
    EDITS[edit](manifest := json.loads(path.read_text()))
    path.write_text(edited := json.dumps(manifest))
    for _ in range(2):
        make() if command == "booklet" else pcg.layout(path)
    assert [path.read_text() for path in tmp_path.glob("*edited*")] == [edited]
    assert "kept as" in caplog.text and "b-edited-1.json" in caplog.text


def test_the_same_book_is_replaced_quietly_with_all_that_no_longer_matches(make, tmp_path, caplog):
    pcg.layout(make().manifest, title="Again", paper="a5", answers="separate", svg=tmp_path)
    assert (tmp_path / "b-answers.pdf").exists() and (tmp_path / "b-answers-001.svg").exists()
    make(svg=tmp_path)
    assert not caplog.text and not list(tmp_path.glob("*answers*")) + list(tmp_path.glob("*kept*"))


def test_another_book_of_the_same_name_is_kept_whole(make, tmp_path, caplog):
    first = make(title="Volume 1", seed=None, answers="separate")
    files = {path: path.read_bytes() for path in (first.pdf, first.manifest, first.answers)}
    make(title="Volume 2", seed=first.seed + 1)
    assert files == {path: path.with_stem(f"{path.stem}-kept-1").read_bytes() for path in files}
    assert not first.answers.exists() and "kept as" in caplog.text


@pytest.mark.parametrize(
    ("name", "design"),
    [
        ("b.pdf", {}),
        ("b-answers.pdf", {"worksheet": True}),
        ("b-cover.pdf", {"kdp": True, "cover": True}),
    ],
)
def test_somebodys_own_pdf_is_kept(make, tmp_path, name, design):
    (path := tmp_path / name).write_text("mine")
    make(**design)
    assert path.with_stem(f"{path.stem}-kept-1").read_text() == "mine"


def test_somebodys_own_cover_is_left_alone_by_a_book_that_has_none(make, tmp_path):
    (tmp_path / "b-cover.pdf").write_text("mine")
    assert any("b-cover.pdf is not part" in note for note in make().notes)
    assert (tmp_path / "b-cover.pdf").read_text() == "mine"


def test_a_released_manifest_is_kept(make, tmp_path):
    shutil.copy(STORED / "manifest-1.json", tmp_path / "b.json")
    make()
    assert (tmp_path / "b-kept-1.json").read_bytes() == (STORED / "manifest-1.json").read_bytes()


@pytest.mark.parametrize("damage", [lambda text: text[:-99], lambda text: text.replace("P1-", "")])
def test_a_damaged_manifest_is_kept(make, tmp_path, damage):
    manifest = make().manifest
    manifest.write_text(damaged := damage(manifest.read_text()))
    make()
    assert (tmp_path / "b-edited-1.json").read_text() == damaged
