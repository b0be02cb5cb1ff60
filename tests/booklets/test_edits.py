"""A manifest that was edited by hand is never lost."""

import json
import shutil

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
    return lambda: pcg.booklet(tmp_path / "b.pdf", count=3, board="5x6", budget=500, seed=1)


def rewrite(path, edit, *, has_checksum):
    manifest = json.loads(path.read_text())
    edit(manifest)
    if not has_checksum:
        del manifest["checksum"]
    path.write_text(json.dumps(manifest, indent=2) + "\n", newline="\r\n")
    return path.read_bytes()


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("has_checksum", [True, False])
@pytest.mark.parametrize("command", ["booklet", "layout"])
@pytest.mark.slow_unless("booklet-False-(title|remark|cut)|layout-True-order")
def test_an_edit_is_kept_once_and_reported(make, tmp_path, caplog, command, has_checksum, edit):
    manifest = make().manifest
    edited = rewrite(manifest, EDITS[edit], has_checksum=has_checksum)
    for _ in range(2):
        make() if command == "booklet" else pcg.layout(manifest)
    assert [path.read_bytes() for path in tmp_path.glob("*edited*")] == [edited]
    assert "kept as" in caplog.text and "b-edited-1.json" in caplog.text


@pytest.mark.parametrize("has_checksum", [True, False])
def test_an_unedited_manifest_is_replaced_quietly(make, tmp_path, caplog, has_checksum):
    manifest = pcg.layout(make().manifest, paper="a5", nudges=True, saddle_stitch="long").manifest
    rewrite(manifest, len, has_checksum=has_checksum)
    make()
    assert not caplog.text and not list(tmp_path.glob("*edited*"))


def test_a_stored_manifest_without_its_pdf_is_replaced_quietly(make, tmp_path):
    shutil.copy(STORED.parent / "release" / "be5d275" / "files" / "book.json", tmp_path / "b.json")
    make()
    assert not list(tmp_path.glob("*edited*"))


@pytest.mark.parametrize("damage", [lambda text: text[:-99], lambda text: text.replace("P1-", "")])
def test_a_damaged_manifest_is_kept(make, tmp_path, caplog, damage):
    manifest = make().manifest
    manifest.write_text(damaged := damage(manifest.read_text()))
    make()
    assert (tmp_path / "b-edited-1.json").read_text() == damaged and "cannot be read" in caplog.text


@pytest.mark.slow
def test_pages_left_by_a_longer_booklet_are_reported(make, tmp_path):
    (tmp_path / "b-099.png").touch()
    [note] = pcg.layout(make().manifest, paper="a5", answers="none", png=tmp_path).notes
    assert "b-099.png is from an earlier run" in note
