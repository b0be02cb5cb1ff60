"""Replaces the pack in a folder, and keeps whatever in it was edited by hand."""

import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from PIL import Image

from pcg._base import output_folder
from pcg._base.errors import InputError
from pcg._base.files import check_version, read_bytes, read_json, read_text
from pcg._base.inputs import own_files
from pcg._base.output_folder import OutputFolder
from pcg._base.writing import check_writable
from pcg._games.vgdl.files import MAX_BYTES
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import states_of
from pcg._levels.index import FORMAT, INDEX, Index, index_text, read_index
from pcg._levels.level_search import TestedLevel
from pcg._levels.pictures import level_image

SHEET = "sheet.png"

_FIELDS = ["file", "actions", "seed", "difficulty", "strong_wins", "random_wins"]


class PackFolder(OutputFolder):
    """The folder for a pack of the game `name`. Making one refuses a folder that is unfit."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path)
        self._name = name
        self._index = self._read_index()
        listed = self._index.files if self._index else set()
        for file in self._present():
            if file.endswith(".txt") and not (
                file in self.digests or file in listed or self._was_unlisted(file)
            ):
                raise InputError(f"{path} holds {file}, which a pack would replace. Name another.")
            check_writable(path / file)

    def replace(self, files: Mapping[str, bytes]) -> None:
        """Write a pack's files, and remove leftover levels, which would pass for this pack's."""
        present = self._present()
        levels = {Path(file).stem for file in present if file.endswith(".txt")}
        stale = [file for file in present if file not in files and Path(file).stem in levels]
        self.write(files, stale)

    def _present(self) -> list[str]:
        """The folder's files that have the name of a pack's file."""
        level = re.compile(rf"{re.escape(self._name)}_lvl\d+\.(txt|png|gif)")
        others = f"{self._name}.txt", SHEET, INDEX
        names = (file.name for file in self.path.iterdir() if file.exists())
        return sorted(name for name in names if name in others or level.fullmatch(name))

    def _read_index(self) -> Index | None:
        """The earlier pack's index. None if there is none, or if an edit has spoilt it."""
        path, document = self.path / INDEX, None
        try:
            return read_index(path) if path.exists() else None
        except InputError:
            if INDEX not in self.digests and not (self.path / SHEET).exists():
                raise  # nothing shows that a pack wrote it
        with own_files(), suppress(InputError):
            document = read_json(path)
        check_version(path, document, FORMAT)
        return None

    def _was_unlisted(self, file: str) -> bool:
        """Whether a file seems to be from a pack without digests, whose index has been edited."""
        stem = Path(file).stem if file != f"{self._name}.txt" else f"{self._name}_lvl0"
        beside = INDEX, SHEET, f"{stem}.png", f"{stem}.gif"
        return all((self.path / name).exists() for name in beside)

    def _is_as_written(self, file: str, data: bytes) -> bool:
        """Whether a file is as a pack wrote it. The first release wrote no digests."""
        if file in self.digests:
            return super()._is_as_written(file, data)
        if self._index is None:
            return file != INDEX and not file.endswith(".txt") and (self.path / INDEX).exists()
        with suppress(InputError, OSError, LookupError, TypeError, ValueError):
            if file == INDEX:
                return _is_consistent_index(self._index, data)
            return not file.endswith(".txt") or _is_consistent_level(self._index, file)
        return False


def _is_consistent_index(index: Index, data: bytes) -> bool:
    """Whether an index has the layout, the order, the figures and the levels that pcg gave it."""
    document, stem = json.loads(data), Path(index.game).stem
    entries = document["levels"]
    levels = [
        TestedLevel("", e["actions"], e["seed"], e["random_wins"], e["strong_wins"])
        for e in entries
    ]
    return (
        data == index_text(document)
        and list(document) == ["format", "game", "seed", "levels"]
        and all(list(entry) == _FIELDS for entry in entries)
        and [e["file"] for e in entries] == [f"{stem}_lvl{n}.txt" for n in range(len(entries))]
        and not (index.folder / f"{stem}_lvl{len(entries)}.txt").exists()
        and [e["difficulty"] for e in entries] == [level.difficulty for level in levels]
    )


def _is_consistent_level(index: Index, file: str) -> bool:
    """Whether a file is a level that its recorded win still wins, and that its picture shows."""
    entry = {entry.file: entry for entry in index.entries}[file]
    level = LevelText(*(read_text(index.folder / f, limit=MAX_BYTES) for f in (index.game, file)))
    *_, last = states_of(game := game_of(level), entry.seed, entry.actions)
    picture = read_bytes((index.folder / file).with_suffix(".png"), limit=output_folder.MAX_BYTES)
    is_shown = Image.open(io.BytesIO(picture)).tobytes() == level_image(level).tobytes()
    return is_shown and game.winner(last) == 0
