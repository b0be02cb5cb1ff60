"""Replaces the pack in a folder, and keeps whatever in it was edited by hand."""

import io
import json
import os
import re
from collections.abc import Iterable, Mapping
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
from pcg._levels.pictures import level_image
from pcg._levels.views import FORMATS, SHEET, shared_names

COLLECTION = "levels.xsb"  # all the levels of a Sokoban pack

_FIELDS = ["file", "actions", "seed", "difficulty", "strong_wins", "random_wins"]


class ViewFolder(OutputFolder):
    """A folder for the pictures and maps of the game `name`."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path)
        self._name = name

    def formats(self) -> set[str]:
        """The formats of the maps that pcg has written here."""
        named = (file for file in self.digests if re.fullmatch(r"(?!.*_lvl\d).*\.tm[xj]", file))
        present = (file for file in (*self._views(), *named) if os.path.lexists(self.path / file))
        suffixes = {Path(file).suffix for file in present}
        return {name for name, format in FORMATS.items() if format.suffix in suffixes}

    def refuse_foreign(self, files: Iterable[str]) -> None:
        """Refuse to write these files if any of them is here, and was not written by pcg."""
        for file in sorted(files):
            if os.path.lexists(self.path / file) and not self._is_ours(file):
                raise InputError(
                    f"{self.path} holds {file}, which pcg did not write and would replace. Move "
                    f"it, or name another folder."
                )
            check_writable(self.path / file)

    def redraw(self, files: Mapping[str, bytes]) -> None:
        """Write pictures and maps, and remove those that no longer show a level."""
        self.refuse_foreign(files)
        stems = {Path(file).stem for file in files}
        old = (file for file in self._views() if file in self.digests or Path(file).stem in stems)
        self.write(files, [file for file in old if file not in files])

    def level_files(self) -> list[str]:
        """The folder's files that have the name of a level, of its picture or of its map."""
        level = re.compile(rf"{re.escape(self._name)}_lvl\d+\.(txt|png|gif|tmx|tmj)")
        files = (file for file in self.path.glob("*") if level.fullmatch(file.name))
        return sorted(file.name for file in files if file.exists())

    def _views(self) -> list[str]:
        """The pictures and maps of this game that pcg has written here."""
        names = [*self.level_files(), *sorted(shared_names(self._name, FORMATS, has_art=True))]
        present = (name for name in names if (self.path / name).exists())
        return [name for name in present if self._is_ours(name) and not name.endswith(".txt")]

    def _is_ours(self, file: str) -> bool:
        return file in self.digests


class PackFolder(ViewFolder):
    """The folder for a pack of the game `name`."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, name)
        self._index = self._read_index()
        self._present = self._first_files()

    def check(self) -> None:
        """Refuse a folder in which a new pack would replace a game or level of the user's."""
        listed = self._index.files if self._index else set()
        for file in self._present:
            if file.endswith(".txt") and not (
                file in self.digests or file in listed or self._was_unlisted(file)
            ):
                raise InputError(
                    f"{self.path} holds {file}, which a pack would replace. Name another."
                )
            check_writable(self.path / file)

    def replace(self, files: Mapping[str, bytes]) -> None:
        """Write a pack's files, and remove leftover ones, which would pass for this pack's."""
        self.check()
        self.refuse_foreign(files)
        levels = {Path(file).stem for file in self._present if file.endswith(".txt")}
        old = {file for file in self._present if Path(file).stem in levels}
        old |= self.digests.keys() & {*self._views(), COLLECTION}
        self.write(files, sorted(old - files.keys()))

    def redraw(self, files: Mapping[str, bytes]) -> None:
        # A level without a digest is known by its picture, which is about to change.
        for file in (f for f in self._present if f.endswith(".txt") and f not in self.digests):
            with own_files():
                if self._is_as_written(file, data := read_bytes(self.path / file, limit=MAX_BYTES)):
                    self.digests[file] = output_folder._digest(data)
        super().redraw(files)

    def _is_ours(self, file: str) -> bool:
        return file in self.digests or file in self._present

    def _first_files(self) -> list[str]:
        """The folder's files with a name that the first release wrote, and so may lack a digest."""
        levels = (file for file in self.level_files() if file.endswith((".txt", ".png", ".gif")))
        others = f"{self._name}.txt", SHEET, INDEX
        return sorted([*levels, *(name for name in others if (self.path / name).exists())])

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
            if not file.endswith(".txt"):
                return True
            is_redrawn = f"{Path(file).stem}.png" in self.digests
            return not is_redrawn and _is_consistent_level(self._index, file)
        return False


def _is_consistent_index(index: Index, data: bytes) -> bool:
    """Whether an index has the layout, order, figures and levels of the first release."""
    document, stem = json.loads(data), Path(index.game).stem
    entries = document["levels"]
    difficulties = [
        round(len(e["actions"]) * (2 - e["strong_wins"]) * (1 - e["random_wins"]), 1)
        for e in entries
    ]
    return (
        data == index_text(document)
        and list(document) == ["format", "game", "seed", "levels"]
        and all(list(entry) == _FIELDS for entry in entries)
        and [e["file"] for e in entries] == [f"{stem}_lvl{n}.txt" for n in range(len(entries))]
        and not (index.folder / f"{stem}_lvl{len(entries)}.txt").exists()
        and [e["difficulty"] for e in entries] == difficulties
    )


def _is_consistent_level(index: Index, file: str) -> bool:
    """Whether a file is a level that its recorded win still wins, and that its picture shows."""
    entry = {entry.file: entry for entry in index.entries}[file]
    level = LevelText(*(read_text(index.folder / f, limit=MAX_BYTES) for f in (index.game, file)))
    *_, last = states_of(game := game_of(level), entry.seed, entry.actions)
    picture = read_bytes((index.folder / file).with_suffix(".png"), limit=output_folder.MAX_BYTES)
    is_shown = Image.open(io.BytesIO(picture)).tobytes() == level_image(level).tobytes()
    return is_shown and game.winner(last) == 0
