"""Writes a pack's files: the game, its levels with their pictures and maps, and the index."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.files import FilePath, read_text
from pcg._base.inputs import own_files
from pcg._games.vgdl.art import art_of
from pcg._games.vgdl.description import describe
from pcg._games.vgdl.files import MAX_BYTES
from pcg._games.vgdl.level_text import LevelText
from pcg._levels.index import FORMAT, INDEX, index_text
from pcg._levels.pack_folder import COLLECTION, LevelFolder
from pcg._levels.views import (
    FORMATS,
    SHEET,
    ShownLevel,
    art_files,
    checked_formats,
    shared_names,
    view_files,
)
from pcg._workers.workers import Workers


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A written pack of levels, as in docs/formats.md. File names are relative to its folder."""

    game: str
    seed: int
    levels: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        """The contents of levels.json."""
        return {"format": FORMAT, **asdict(self)}


class PackLevel(NamedTuple):
    layout: str  # as in a VGDL level file
    actions: str  # a win, when played with `seed`
    seed: int
    figures: dict[str, Any]  # the rest of its entry in the index
    caption: str  # on the contact sheet


class PackWriter:
    """The writer of one pack. Making one checks how the pack is to be drawn and exported."""

    def __init__(
        self,
        game: Path,
        folder: Path,
        workers: Workers,
        tileset: FilePath | None,
        export: Sequence[str],
    ) -> None:
        self.folder, self.name = folder, game.stem
        self._formats = checked_formats(export)
        description = describe(read_text(game, limit=MAX_BYTES), str(game))
        with own_files():  # the art may be that of the pack which this one replaces
            self._art = art_of(game, description, tileset)

    def check_folder(self) -> None:
        """Refuse a folder that is unfit, before the work."""
        names = shared_names(self.name, self._formats, bool(self._art))
        names |= {INDEX, SHEET, f"{self.name}.txt"}
        suffixes = {".txt", ".png", ".gif", *(FORMATS[name].suffix for name in self._formats)}
        folder = LevelFolder(self.folder, self.name)
        names |= {file for file in folder.level_files() if Path(file).suffix in suffixes}
        folder.refuse_foreign(names | ({COLLECTION} if self.name == "sokoban" else set()))

    def write(
        self, rules: str, levels: Sequence[PackLevel], seed: int, others: Mapping[str, bytes] = {}
    ) -> Pack:
        """Write the pack and any `others` of its files, unless it has no level."""
        name = self.name
        files, entries, shown = {f"{name}.txt": rules.encode(), **others}, [], []
        for number, level in enumerate(levels):
            text, stem = LevelText(rules, level.layout), f"{name}_lvl{number}"
            files[f"{stem}.txt"] = level.layout.encode()
            caption, win = f"Level {number}: {level.caption}", (level.seed, level.actions)
            shown.append(ShownLevel(stem, text, caption, win, level.figures))
            entry = {"file": f"{stem}.txt", "actions": level.actions, "seed": level.seed}
            entries.append(entry | level.figures)
        pack = Pack(game=f"{name}.txt", seed=seed, levels=entries)
        if entries:
            files |= view_files(name, shown, self._art, self._formats) | art_files(name, self._art)
            files[INDEX] = index_text(pack.summary())
            LevelFolder(self.folder, name).replace(files, f"pack {name} {seed}")
        return pack
