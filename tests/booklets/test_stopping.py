"""Ctrl-C keeps a book's finished puzzles, and a book takes little memory for each."""

import gc
import json
import tracemalloc
from pathlib import Path

import pytest

import pcg
from pcg._base.progress import progress_to
from pcg._puzzles.books import pencil_batch
from pcg._puzzles.reading.type_registry import TypeRegistry

pytestmark = pytest.mark.usefixtures("cli")


def stopped(share, make):
    def stop(done):
        if done >= share:
            raise KeyboardInterrupt

    with progress_to(stop), pytest.raises(KeyboardInterrupt):
        make()
    return [entry["id"] for entry in json.loads(Path("b-unfinished.json").read_text())["puzzles"]]


def test_a_stopped_book_can_be_printed_or_resumed(monkeypatch, caplog):
    options = {"type": "sudoku:size=6", "count": 8, "difficulty": "easy", "title": "Mine"}
    ids = stopped(0.5, lambda: pcg.booklet("b.pdf", **options))
    assert len(ids) == 4 and "pcg layout b-unfinished.json" in caplog.text
    part = pcg.layout("b-unfinished.json", "part.pdf")
    assert [puzzle.id for puzzle in part.puzzles] == ids

    searched, real = [], pencil_batch._search
    monkeypatch.setattr(pencil_batch, "_search", lambda order: searched.append(1) or real(order))
    resumed = pcg.booklet("b.pdf", **options)
    assert len(searched) == 4 and not list(Path().glob("*unfinished*"))
    assert resumed.puzzles == pcg.booklet("whole.pdf", seed=part.seed, **options).puzzles


@pytest.mark.parametrize("board", ["6x10", "creatures-6"])
def test_a_stopped_book_of_pentominoes_keeps_its_puzzles(board):
    ids = stopped(0.3, lambda: pcg.booklet("b.pdf", board=board, count=20, seed=1))
    assert len(pcg.layout("b-unfinished.json").puzzles) == len(ids) > 0


def test_a_stopped_recipe_keeps_its_finished_sections():
    Path("b.toml").write_text('[[section]]\ntype = "sudoku:size=6"\npuzzles = "2 easy"\n' * 2)
    assert len(stopped(0.5, lambda: pcg.book("b.toml"))) == 2


def test_a_puzzle_in_a_book_holds_neither_its_model_nor_its_drawings():
    kind = TypeRegistry()["akari"]
    walls = [[int((r + 2 * c) % 5 == 0) for c in range(20)] for r in range(20)]

    def held(count):
        puzzles = [
            kind._examine({"walls": walls, "numbers": [[None] * 20] * 20}) for _ in range(count)
        ]
        assert all(puzzle.solutions and puzzle.board() and puzzle.answer() for puzzle in puzzles)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    held(1)
    tracemalloc.start()
    few, many = held(4), held(8)
    tracemalloc.stop()
    assert (many - few) / 4 < 40_000
